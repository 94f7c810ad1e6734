"""How alike two requirements or two documents are, and which of many rows are worth comparing."""

import math
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise, repeat
from typing import Literal

from reviewer.model.finding import normal_phrase

Words = frozenset[str]

_WORD = re.compile(r"\w+")
_TYPOGRAPHY = str.maketrans("“”„‘–—‐", '"""\'---')
_MODAL = re.compile(r"\b(?:shall|must|should|will|may|can)\b(?: (?:not|be able to|be|\w+ly)\b)* (\w+)")
_OBJECT_END = re.compile(r"\b(?:within|in|at|on|to|for|from|with|by|after|before|when|while|if|unless)\b")
# These name nothing in particular.
_GENERIC = {"the", "a", "an", "each", "every", "all", "any", "this", "it", "of", "and", "or", "system", "software"}
_STEM = 4  # letters
_SAMPLE = 12_000  # rows, which are enough to tell the common words
# These three bound the work for each row, which keeps matching linear.
_MOST_ROWS_PER_TERM = 24  # a term that more rows share says too little
_TERMS = 10
_CANDIDATES = 4
# For comparing documents.
_COMPARED_ROWS = 200
_FOUND_SHARE = 0.55  # of a row's phrases
_BOILERPLATE_SHARE = 0.1  # of the sampled rows


def plain(text: str) -> str:
    """The form in which texts count as equal: case, spacing, typography and a closing stop do not matter."""
    text = normal_phrase(text)
    return (text if text.isascii() else text.translate(_TYPOGRAPHY)).rstrip(" .;,") or text


def _words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


@dataclass(frozen=True, slots=True)
class Topic:
    """What a requirement is about, as the stems of its words. A guess from word order, since there is no parse here."""

    words: Words
    subject: Words = frozenset()
    verb: Words = frozenset()
    object: Words = frozenset()

    @classmethod
    def of(cls, text: str) -> "Topic":
        """`text` is `plain`."""
        for clause in re.split("[,;:]", text):
            if modal := _MODAL.search(clause):
                subject, rest = clause[: modal.start()], _OBJECT_END.split(clause[modal.end() :])[0]
                return cls(*map(_stems, (text, subject, modal[1], rest)))
        return cls(_stems(text))

    def differs_in(self, part: Literal["subject", "verb", "object"], other: "Topic") -> bool:
        """Both have that part, and neither has the other's anywhere, as it would after a change to the passive."""
        ours, theirs = getattr(self, part), getattr(other, part)
        return bool(ours and theirs) and not (ours & other.words or theirs & self.words)


def _stems(text: str) -> Words:
    return frozenset(word.removesuffix("s")[:_STEM] for word in _words(text) if word not in _GENERIC)


class IdfWeights:
    """Weighs a word by how few rows have it, so that a shared "The system shall" makes no two rows alike."""

    def __init__(self, texts: Sequence[str]) -> None:
        texts = texts[:: 1 + len(texts) // _SAMPLE]
        self._rarest = math.log(1 + len(texts) / 2)
        counts = Counter(chain.from_iterable(set(_words(text)) for text in texts))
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
            words = frozenset(map(sys.intern, _words(text)))  # or every row would hold its own copy of "the"
            self._weighed[text] = words, self._weight(words)
        return self._weighed[text]

    def _weight(self, words: Words) -> float:
        # fsum is exact, so the order of a set cannot matter.
        return math.fsum(map(self._weights.get, words, repeat(self._rarest)))


def candidate_pairs(old: Mapping[int, Iterable[str]], new: Mapping[int, str]) -> set[tuple[int, int]]:
    """For each new text, the few old ones that share most of its rarest words and pairs of words."""
    rows_by_term: dict[str, list[int]] = defaultdict(list)
    for number, texts in old.items():
        for term in set(chain.from_iterable(map(_terms, texts))):
            rows_by_term[term].append(number)
    found: set[tuple[int, int]] = set()
    for number, text in new.items():
        lists = (rows_by_term[term] for term in _terms(text) if term in rows_by_term)
        rarest = sorted((rows for rows in lists if len(rows) <= _MOST_ROWS_PER_TERM), key=len)[:_TERMS]
        best = Counter(chain.from_iterable(rarest)).most_common(_CANDIDATES)
        found.update((row, number) for row, shared in best if 2 * shared > best[0][1])  # the others are no rivals
    return found


def _terms(text: str) -> list[str]:
    words = _words(text)
    return list(dict.fromkeys(chain(words, map(" ".join, pairwise(words)))))


@dataclass(frozen=True, slots=True)
class Resemblance:
    kept: float  # the share of the old requirements that the new document still has, perhaps reworded
    known: float  # the share of the new ones that the old document had

    @property
    def score(self) -> float:
        return (self.kept + self.known) / 2

    @property
    def is_revision(self) -> bool:
        """An excerpt is none: it would remove most of the requirements."""
        return self.score >= 0.5 and self.kept >= 0.3

    @property
    def is_related(self) -> bool:
        return self.score >= 0.25


def resemblance(old: Sequence[str], new: Sequence[str]) -> Resemblance:
    """It is rough, and quick enough to try on every recent project."""
    return Resemblance(_share_found(old, new), _share_found(new, old))


def _share_found(texts: Sequence[str], among: Sequence[str]) -> float:
    sample = [set(_phrases(text)) for text in texts[:: 1 + len(texts) // _COMPARED_ROWS]]
    counts = Counter(phrase for phrases in sample for phrase in phrases)
    found = {phrase for text in among for phrase in _phrases(text) if phrase in counts}
    common = {phrase for phrase, count in counts.items() if count > max(2, _BOILERPLATE_SHARE * len(sample))}
    distinctive = [phrases - common or phrases for phrases in sample]
    return sum(len(phrases & found) >= _FOUND_SHARE * len(phrases) for phrases in distinctive) / max(1, len(sample))


def _phrases(text: str) -> Iterator[tuple[str, ...]]:
    words = _words(text)
    return zip(words, words[1:], words[2:], strict=False) if len(words) > 2 else iter([tuple(words)])
