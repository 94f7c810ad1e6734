"""How alike two requirements read, and which of many are worth comparing."""

import math
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, pairwise, repeat

from reviewer.model.finding import normal_phrase

Words = frozenset[str]

_WORD = re.compile(r"\w+")
_TYPOGRAPHY = str.maketrans("“”„‘–—‐", '"""\'---')
_SAMPLE = 12_000  # rows, which are enough to tell the common words
# These three bound the work for each row, which keeps matching linear.
_COMMONEST_CLUE = 24  # a clue that more rows share says too little
_CLUES = 10
_CANDIDATES = 4


def plain(text: str) -> str:
    """The form in which texts count as equal: case, spacing, typography and a closing stop do not matter."""
    text = normal_phrase(text)
    return (text if text.isascii() else text.translate(_TYPOGRAPHY)).rstrip(" .;,")


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


class IdfWeights:
    """Weighs a word by how few rows have it, so that a shared "The system shall" makes no two rows alike."""

    def __init__(self, texts: Sequence[str]) -> None:
        texts = texts[:: 1 + len(texts) // _SAMPLE]
        self._rarest = math.log(1 + len(texts) / 2)
        counts = Counter(chain.from_iterable(set(words_of(text)) for text in texts))
        # A word that both revisions keep is counted twice, so two is as rare as one.
        self._weights = {word: math.log(1 + len(texts) / max(count, 2)) for word, count in counts.items()}
        self._weighed: dict[str, tuple[Words, float]] = {}

    def similarity(self, one: str, other: str) -> float:
        """From 0 to 1. Words that were only added, as when a vague phrase is spelt out, cost less than lost ones."""
        (first, first_weight), (second, second_weight) = self._weigh(one), self._weigh(other)
        if not (shared := self._weight(first & second)):
            return float(one == other)
        return shared / (0.7 * min(first_weight, second_weight) + 0.3 * max(first_weight, second_weight))

    def _weigh(self, text: str) -> tuple[Words, float]:
        if text not in self._weighed:
            words = frozenset(map(sys.intern, words_of(text)))  # or every row would hold its own copy of "the"
            self._weighed[text] = words, self._weight(words)
        return self._weighed[text]

    def _weight(self, words: Words) -> float:
        return math.fsum(
            map(self._weights.get, words, repeat(self._rarest))
        )  # exact, so the order of a set cannot matter


def candidates(old: Mapping[int, Iterable[str]], new: Mapping[int, str]) -> set[tuple[int, int]]:
    """For each new text, the few old ones that share most of its rarest words and pairs of words."""
    holders: dict[str, list[int]] = defaultdict(list)
    for number, texts in old.items():
        for clue in set(chain.from_iterable(map(_clues, texts))):
            holders[clue].append(number)
    found: set[tuple[int, int]] = set()
    for number, text in new.items():
        lists = (holders[clue] for clue in _clues(text) if clue in holders)
        rarest = sorted((rows for rows in lists if len(rows) <= _COMMONEST_CLUE), key=len)[:_CLUES]
        best = Counter(chain.from_iterable(rarest)).most_common(_CANDIDATES)
        found.update((row, number) for row, shared in best if 2 * shared > best[0][1])  # the others are no rivals
    return found


def _clues(text: str) -> list[str]:
    words = words_of(text)
    return list(dict.fromkeys(chain(words, map(" ".join, pairwise(words)))))
