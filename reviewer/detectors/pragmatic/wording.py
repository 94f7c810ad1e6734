"""Finds a term in other texts, whatever its case, hyphens and endings."""

import functools
import re
from collections.abc import Iterator

from reviewer.detectors.pragmatic.results import Span
from reviewer.detectors.rules.document.gist import stem
from reviewer.language.phrases import word_set
from reviewer.model.finding import normal_phrase

SMALL_WORDS = word_set(
    """a all an and any are as at be been by can each every for from has have if in is it its may must no not of on or
    shall should such that the their them these they this those to using was when which while will with"""
)
WORD = re.compile(r"[^\W_]+")

Stems = tuple[str, ...]


@functools.lru_cache(maxsize=100_000)
def _stem(word: str) -> str:
    return stem(re.sub(r"(?<=....)ly$|(?<=ing)s$", "", normal_phrase(word)))


def stems_of(text: str) -> Stems:
    return tuple(map(_stem, WORD.findall(text)))


def content_stems(text: str) -> Stems:
    return tuple(_stem(word) for word in WORD.findall(text) if word.lower() not in SMALL_WORDS)


def term_stems(term: str) -> Stems:
    """Without the small words at its start, so that "in real time" finds "real-time". Empty for "it" or "all"."""
    words = WORD.findall(term)
    first = next((place for place, word in enumerate(words) if word.lower() not in SMALL_WORDS), len(words))
    return tuple(map(_stem, words[first:]))


def mentions(stems: Stems, text: str) -> Iterator[Span]:
    words, found = list(WORD.finditer(text)), stems_of(text)
    for place in range(len(words) - len(stems) + 1) if stems else ():
        if found[place : place + len(stems)] == stems:
            yield words[place].start(), words[place + len(stems) - 1].end()


def around(term: str, text: str, length: int) -> str:
    """At most `length` characters of the text, with the term's first mention in them."""
    middle, _ = next(mentions(term_stems(term), text), (0, 0))
    start = max(0, min(middle - length // 3, len(text) - length))
    return text[start : start + length]
