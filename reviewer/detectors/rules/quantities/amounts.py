"""Numbers that state an amount, as against those that name something."""

import functools
import re

from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.segments import PARAMETER
from reviewer.language.syntax import Statement, Word
from reviewer.language.units import Amount, amounts_in

_DIGITS = re.compile(r"[-+±~−]?\d[\d,]*(?:\.\d+)?(?:[^\W\d]{1,4}|%)?")
_SIGNS = frozenset({"$", "€", "£", "+", "-", "−", "±", "~"})


@functools.lru_cache(maxsize=2)
def amounts(statement: Statement, vocabulary: Vocabulary) -> list[Amount]:
    """Every number outside quotes and code, with its unit if it has one."""
    prose = {place for word in statement.words for place in range(word.start, word.end)}
    return [amount for amount in amounts_in(statement.text, vocabulary["units"]) if amount.start in prose]


def is_amount(word: Word) -> bool:
    if word.text.isalpha():
        return word.tag == "CD"
    return bool(_DIGITS.fullmatch(word.text) or PARAMETER.fullmatch(word.text))


def amount_at(word: Word, vocabulary: Vocabulary) -> list[Word]:
    """The amount that starts at `word`, with its sign and unit; empty if none does."""
    words = [word, word.at(1)] if word.lower in _SIGNS else [word]
    if not is_amount(words[-1]):
        return []
    if words[-1].text.isalpha() and words[-1].at(1).lower == "-" and words[-1].at(2).tag == "CD":  # "twenty-four"
        words += words[-1].after(2)
    while len(words) < 5 and (vocabulary["units"].has(words[-1].at(1)) or words[-1].at(1).tag == "CD"):
        words.append(words[-1].at(1))
    return words


def has_measure(words: list[Word]) -> bool:
    """Whether any of the words is an amount that could settle a vague word nearby."""
    return any(is_amount(word) and word.lower != "one" and word.at(-1).pos != "PROPN" for word in words)
