"""Estimates how high a row of wrapped cells must be. LibreOffice and file previews do not always work it out."""

import math
from collections.abc import Iterable

_LINE_POINTS = 13  # of 10-point type
_PADDING_POINTS = 4
_MAX_POINTS = 409  # Excel's limit
_FIRST_WIDE_CHARACTER = "\u2e80"
# In units of column width, and on the wide side: a spare line does less harm than a hidden one.
_LETTER, _CAPITAL, _WIDE, _SPACE = 0.9, 1.15, 2.0, 0.45


def row_height(cells: Iterable[tuple[str, float]]) -> int:
    """In points, for each cell's text and its column's width."""
    lines = max((_lines(line, width - 1) for line, width in cells if line), default=1)
    return min(lines * _LINE_POINTS + _PADDING_POINTS, _MAX_POINTS)


def _lines(text: str, room: float) -> int:
    count = 0
    for paragraph in text.split("\n"):
        count += 1
        used = 0.0
        for word in paragraph.split(" "):
            width = _width(word)
            if used and used + width > room:
                count, used = count + 1, 0
            breaks = max(math.ceil(width / room) - 1, 0)
            count += breaks
            used += width - breaks * room + _SPACE
    return count


def _width(word: str) -> float:
    if not word.isascii() and max(word) >= _FIRST_WIDE_CHARACTER:
        return len(word) * _WIDE
    return len(word) * (_CAPITAL if word.isupper() else _LETTER)
