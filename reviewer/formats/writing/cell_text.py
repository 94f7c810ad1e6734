"""Fits text into a spreadsheet cell so that it reads back as it was, and estimates the height that it needs."""

import functools
import math
import re
from collections.abc import Iterable
from dataclasses import replace

from reviewer.formats.writing.labels import some_of
from reviewer.formats.writing.text import Stretch, clean, plain

CELL_LIMIT = 32_767  # in UTF-16 units
CUT_MARK = " [cut: too long for a cell]"

# Excel reads "_x000D_" as a character code. LibreOffice also takes fewer digits.
_LOOKS_ESCAPED = re.compile(r"_(?=x[0-9A-Fa-f]{1,4}_)")
_ESCAPED_UNDERSCORE = "_x005F_"

_LINE_POINTS = 12.75  # of 10-point type
_PADDING_POINTS = 3
_MAX_POINTS = 409  # Excel's limit
_FIRST_WIDE_CHARACTER = "\u2e80"
# Calibri's widths, in digits. Type of 10 points is a little narrower than the unit of a column's width.
_WIDTHS = {0.45: " '", 0.5: ",.:;Iijl", 0.6: "!()-J[]f", 0.7: "rt", 0.8: '"/Lcsz', 0.92: "?FSZagkvxy", 1.15: "ABCRVDGH"}
_WIDTHS |= {1.3: "&NOQU", 1.4: "%w", 1.6: "m", 1.75: "MW@"}
_WIDTH_OF = {character: width for width, characters in _WIDTHS.items() for character in characters}
_USUAL, _WIDE, _SCALE = 1.03, 2.1, 0.94


def escape(text: str) -> str:
    return _LOOKS_ESCAPED.sub(_ESCAPED_UNDERSCORE, text) if "_x" in text else text


def fits(text: str) -> bool:
    # Escaping makes a text at most three times as long.
    return len(text) <= CELL_LIMIT // 3 or _units(clean(text)) <= CELL_LIMIT


def cut_warning(ids: list[str]) -> tuple[str, ...]:
    note = f"A cell holds at most {CELL_LIMIT:,} characters, so text is cut, and marked as cut, in {some_of(ids)}."
    return (note,) if ids else ()


def cell_text(text: str) -> str:
    """The text as a cell will show it: cleaned, and cut with a visible mark if it is too long."""
    text = clean(text)
    if fits(text):
        return text
    room = CELL_LIMIT - len(CUT_MARK)
    text = text[:room]
    while (excess := _units(text) - room) > 0:
        text = text[: -max(1, excess // len(_ESCAPED_UNDERSCORE))]
    return text + CUT_MARK


def cell_stretches(pieces: list[Stretch]) -> list[Stretch]:
    """The same for marked text. No stretch is left blank, because a blank run is lost when the file is read."""
    whole = cell_text(plain(pieces))
    end = len(whole) - len(CUT_MARK) if whole.endswith(CUT_MARK) else len(whole)
    kept: list[Stretch] = []
    start = position = 0
    for piece in pieces:
        position = min(position + len(clean(piece.text)), end)
        if whole[start:position].strip():
            kept.append(Stretch(whole[start:position], piece.tier, piece.emphasis))
            start = position
    rest = whole[start:]
    if kept and not rest.strip():
        return [*kept[:-1], replace(kept[-1], text=kept[-1].text + rest)]
    return [*kept, Stretch(rest)]


def _units(text: str) -> int:
    """openpyxl counts the escaped text and Excel counts UTF-16, so both must fit."""
    return len(escape(text).encode("utf-16-le")) // 2


def row_height(cells: Iterable[tuple[str, float]]) -> int:
    """In points, for each cell's text and its column's width. File previews do not work it out themselves."""
    lines = max((_lines(line, (width - 0.7) / _SCALE) for line, width in cells if line), default=1)
    return min(math.ceil(lines * _LINE_POINTS) + _PADDING_POINTS, _MAX_POINTS)


@functools.lru_cache(maxsize=256)  # most cells repeat one from a row close above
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
            used += width - breaks * room + _WIDTH_OF[" "]
    return count


@functools.lru_cache(maxsize=8192)
def _width(word: str) -> float:
    return sum(_WIDTH_OF.get(one, _WIDE if one >= _FIRST_WIDE_CHARACTER else _USUAL) for one in word)
