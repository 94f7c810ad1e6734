"""Finds the numbers and names in a rewrite that come from nowhere."""

import re
from collections.abc import Iterable, Iterator

from reviewer.detectors.pragmatic.results import Span
from reviewer.detectors.pragmatic.wording import SMALL_WORDS
from reviewer.language.numbers import numbers_in
from reviewer.language.phrases import word_set
from reviewer.model.finding import normal_phrase

_TOKEN = re.compile(r"\d+(?:[.,:]\d+)*|[^\W\d_]+")
_GAP = re.compile(r"(?<=\[)TBD\b[:\s]*\w*")  # with its first word, which may have a capital
_OPENERS = SMALL_WORDS | word_set("after before during once upon where within whenever unless only otherwise")


def invented_in(rewrite: str, sources: Iterable[str]) -> tuple[Span, ...]:
    known = {meaning for source in sources for _, meaning in _meanings(source)}
    masked = _GAP.sub(lambda gap: " " * len(gap[0]), rewrite)
    return tuple(
        span
        for span, meaning in _meanings(masked)
        if meaning not in known
        and (meaning[0].isdigit() or (masked[slice(*span)] != masked[slice(*span)].lower() and meaning not in _OPENERS))
    )


def _meanings(text: str) -> Iterator[tuple[Span, str]]:
    """Each word and number, with one spelling for "1,000", "1000" and "one thousand"."""
    numbers = {number.start: number for number in numbers_in(text)}
    reached = 0
    for token in _TOKEN.finditer(text):
        if token.start() < reached:
            continue
        if (number := numbers.get(token.start())) and number.end >= token.end():
            reached = number.end
            yield (number.start, number.end), f"{number.value:.15g}"
        else:
            yield token.span(), normal_phrase(token[0]) or token[0]
