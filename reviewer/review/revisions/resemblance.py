"""How much two documents have in common. It is rough, and quick enough to try on every recent project."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from reviewer.review.revisions.similarity import words_of

_SAMPLE = 200
_FOUND_SHARE = 0.55  # of a row's phrases
_BOILERPLATE_SHARE = 0.1  # of the sampled rows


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
    return Resemblance(_share_found(old, new), _share_found(new, old))


def _share_found(texts: Sequence[str], among: Sequence[str]) -> float:
    sample = [set(_phrases(text)) for text in texts[:: 1 + len(texts) // _SAMPLE]]
    counts = Counter(phrase for phrases in sample for phrase in phrases)
    found = {phrase for text in among for phrase in _phrases(text) if phrase in counts}
    common = {phrase for phrase, count in counts.items() if count > max(2, _BOILERPLATE_SHARE * len(sample))}
    telling = [phrases - common or phrases for phrases in sample]
    return sum(len(phrases & found) >= _FOUND_SHARE * len(phrases) for phrases in telling) / max(1, len(sample))


def _phrases(text: str) -> Iterator[tuple[str, ...]]:
    words = words_of(text)
    return zip(words, words[1:], words[2:], strict=False) if len(words) > 2 else iter([tuple(words)])
