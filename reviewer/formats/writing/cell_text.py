"""Fits text into a spreadsheet cell so that it reads back as it was."""

import re

from reviewer.formats.writing.labels import some_of
from reviewer.formats.writing.text import Stretch, clean, plain

CELL_LIMIT = 32_767  # in UTF-16 units
CUT_MARK = " [cut: too long for a cell]"

# Excel reads "_x000D_" as a character code. LibreOffice also takes fewer digits.
_LOOKS_ESCAPED = re.compile(r"_(?=x[0-9A-Fa-f]{1,4}_)")
_ESCAPED_UNDERSCORE = "_x005F_"


def escape(text: str) -> str:
    return _LOOKS_ESCAPED.sub(_ESCAPED_UNDERSCORE, text)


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
            kept.append(Stretch(whole[start:position], piece.tier))
            start = position
    rest = whole[start:]
    if kept and not rest.strip():
        return [*kept[:-1], Stretch(kept[-1].text + rest, kept[-1].tier)]
    return [*kept, Stretch(rest)]


def _units(text: str) -> int:
    """openpyxl counts the escaped text and Excel counts UTF-16, so both must fit."""
    return len(escape(text).encode("utf-16-le")) // 2
