"""Finds the numbers in a text, whether in digits or in words."""

import functools
import re
from collections.abc import Iterator
from typing import NamedTuple

import text_to_num  # type: ignore[import-untyped]

_DIGITS = re.compile(
    r"(?<![\w.])(?P<digits>(?:(?<![^\s(])[-−])?(?:\d{1,3}(?:,\d{3}){1,5}|\d{1,15})(?:\.\d{1,15})?(?!\d|\.\d))"
    r"(?: (?P<scale>hundred|thousand|[mb]illion)\b)?"
)
_TOKEN = re.compile(r"\w+|[^\s-]")
_RANGE_OPENS = re.compile(r"\bbetween (?:(?!and\b)[\w-]+ ){1,6}$", re.I)


class Number(NamedTuple):
    start: int
    end: int
    value: float


def numbers_in(text: str) -> list[Number]:
    """From left to right. "25", "twenty-five" and "2.5 million" are one number each; ordinals are none."""
    numbers: list[Number] = []
    for number in sorted([*_in_digits(text), *_in_words(text)]):
        if not numbers or number.start >= numbers[-1].end:
            numbers.append(number)
    return numbers


def _in_digits(text: str) -> Iterator[Number]:
    for found in _DIGITS.finditer(text):
        scale = text_to_num.text2num(found["scale"], "en") if found["scale"] else 1
        yield Number(*found.span(), float(found["digits"].replace(",", "").replace("−", "-")) * scale)


def _in_words(text: str) -> Iterator[Number]:
    if any(map(_is_number_word, _TOKEN.findall(text))):
        tokens = [_Token(found) for found in _TOKEN.finditer(text)]
        for number in text_to_num.find_numbers(tokens, "en", 0):
            yield Number(tokens[number.start].found.start(), tokens[number.end - 1].found.end(), number.value)


class _Token:
    """As text_to_num reads it."""

    def __init__(self, found: re.Match[str]) -> None:
        self.found = found

    def text(self) -> str:
        return self.found[0]

    def nt_separated(self, previous: "_Token") -> bool:
        return "\n" in self.found.string[previous.found.end() : self.found.start()]

    def not_a_number_part(self) -> bool:
        """Keeps "a thirty-second delay" from being an ordinal, and "between one hundred and two hundred" apart."""
        word, start = self.found[0].lower(), self.found.start()
        if word == "and":
            return bool(_RANGE_OPENS.search(self.found.string, max(0, start - 80), start))
        return word != "point" and not _is_number_word(word)


@functools.lru_cache(maxsize=2**14)
def _is_number_word(word: str) -> bool:
    """The library reads speech, so it would also take the letter "o" and the "hundreds" of "hundreds of users"."""
    if len(word) == 1 or word[-1] in "sS" or not (word.isascii() and word.isalpha()):
        return False
    try:
        text_to_num.text2num(word, "en")
    except ValueError:
        return False
    return True
