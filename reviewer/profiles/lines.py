"""Finds the line of a setting. No TOML library reports it, so ever shorter beginnings of the file are parsed."""

import bisect
import re
import tomllib
from typing import Any

Place = tuple[str | int, ...]  # keys and list positions, from the top of the file

_MAY_CLOSE = re.compile(r"[\]}]|\"\"\"|'''")
_MOST_TRIES = 20  # to find where one value ends


def line_of(text: str, place: Place) -> int:
    """Counted from 1. `text` is valid TOML."""
    lines = text.split("\n")
    first = bisect.bisect_left(range(len(lines)), True, key=lambda last: _is_set_by(lines, last, place))
    if first == len(lines):
        return 1
    # A list may run over many lines: go on to the one that shows the entry.
    value = _at(tomllib.loads(text), place)
    if isinstance(place[-1], int) and not isinstance(value, dict | list):
        shown = re.compile(rf"[\"']{re.escape(value)}[\"']" if isinstance(value, str) else rf"(?i)(?<!\w){value}\b")
        first = next((number for number in range(first, len(lines)) if shown.search(lines[number])), first)
    return first + 1


def _is_set_by(lines: list[str], last: int, place: Place) -> bool:
    """Whether the statements that begin on or before line `last` set the value."""
    ends = [last, *(number for number in range(last + 1, len(lines)) if _MAY_CLOSE.search(lines[number]))]
    for end in ends[:_MOST_TRIES]:
        try:
            return _at(tomllib.loads("\n".join(lines[: end + 1])), place) is not None
        except tomllib.TOMLDecodeError:
            continue
    return True


def _at(value: Any, place: Place) -> Any:
    try:
        for step in place:
            value = value[step]
    except (LookupError, TypeError):
        return None
    return value
