"""Finds the entries of a word list among parsed words."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from reviewer.language.syntax import Word, spell

_ENTRY_WORD = re.compile(r"[^\s-]+")


@dataclass(frozen=True, slots=True)
class Match:
    entry: str
    words: list[Word]

    @property
    def first(self) -> Word:
        return self.words[0]

    @property
    def last(self) -> Word:
        return self.words[-1]

    @property
    def text(self) -> str:
        return spell(self.words)


class PhraseList:
    """Entries match whatever their case and hyphens. A noun or verb in its base form also matches its other forms."""

    def __init__(self, entries: Iterable[str]) -> None:
        self.entries = frozenset(entry.strip().lower() for entry in entries)
        self._by_first: dict[str, list[tuple[list[str], str]]] = {}
        for entry in sorted(self.entries, key=lambda entry: (-len(entry), entry)):
            if parts := [_bare(part) for part in _ENTRY_WORD.findall(entry)]:
                self._by_first.setdefault(parts[0], []).append((parts, entry))
        self._starts = frozenset(start + stop for start in self._by_first for stop in ("", "."))

    def __contains__(self, text: object) -> bool:
        return text in self.entries

    def has(self, word: Word) -> bool:
        return word.lower in self.entries or _base(word) in self.entries

    def match(self, word: Word) -> Match | None:
        """The longest entry that starts at `word`."""
        best: Match | None = None
        written, base = _bare(word.lower), _base(word)
        second = word.at(2) if word.at(1).lower == "-" else word.at(1)
        seconds = (_bare(second.lower), _base(second))
        for key in (written,) if base == written else (written, base):
            for parts, entry in self._by_first.get(key, ()):
                words = _follow(word, parts) if len(parts) == 1 or parts[1] in seconds else None
                if words and (best is None or len(words) > len(best.words)):
                    best = Match(entry, words)
        return best

    def find(self, words: Iterable[Word]) -> Iterator[Match]:
        """The matches that start at any of `words`, from left to right, without overlaps."""
        reached, starts = 0, self._starts
        for word in words:
            # Dozens of lists are tried on every word, and almost none starts with it.
            is_likely = word.lower in starts or word.lemma in starts
            if is_likely and word.start >= reached and (match := self.match(word)):
                reached = match.last.end
                yield match


def word_set(words: str) -> frozenset[str]:
    """A closed class of words that belongs to a rule's grammar. Words that a team may edit go in a word list."""
    return frozenset(words.split())


def _bare(text: str) -> str:
    return text.rstrip(".") or text


def _base(word: Word) -> str:
    # "Faster" is not a form of "fast" here: it has a rule of its own.
    return word.lemma if word.pos in ("NOUN", "VERB", "AUX") else word.lower


def _follow(first: Word, parts: list[str]) -> list[Word] | None:
    words = [first]
    for part in parts[1:]:
        word = words[-1].at(1)
        if word.lower == "-":
            words.append(word)
            word = word.at(1)
        if word.own != first.own or part not in (_bare(word.lower), _base(word)):
            return None
        words.append(word)
    return words
