"""A sheet of any spreadsheet format, as a table."""

import html
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable

from reviewer.formats.reading.blocks import Table, column_letter
from reviewer.formats.reading.limits import Meter
from reviewer.formats.reading.text import Text, clean, join, lowered, raised

_HTML_CELL = re.compile(r"<(?:p|div|html|ul|ol)[ >].*>$", re.S)
_MARKUP = re.compile(r"(<[^<>]*>|&#?\w+;)")


class Formatted(str):
    """A cell's text where formatting changes it: without its struck words, and with superscripts."""

    pieces: tuple[tuple[str, int | None], ...]  # each with its offset in the cell; None for what we added
    all_struck: bool


def formatted(runs: Iterable[tuple[str, bool, str]]) -> str:
    """The text of runs given as (text, struck, "superscript" or "subscript" or "")."""
    cleaned = [(clean(text), struck, position) for text, struck, position in runs]
    if not any(struck or position for _, struck, position in cleaned):
        return "".join(text for text, _, _ in cleaned)
    all_struck = all(struck or not text.strip() for text, struck, _ in cleaned)
    pieces: list[tuple[str, int | None]] = []
    offset = 0
    for text, struck, position in cleaned:
        if all_struck or not struck:
            shown = raised(text) if position == "superscript" else lowered(text) if position == "subscript" else text
            added = len(shown) - len(text)
            pieces += [(shown[:added], None), (shown[added:], offset)]
        offset += len(text)
    result = Formatted("".join(text for text, _ in pieces))
    result.pieces, result.all_struck = tuple(pieces), all_struck
    return result


def _without_tags(value: str, place: str) -> Text:
    """Trackers export formatted text as HTML."""
    pieces = []
    offset = 0
    for at, part in enumerate(_MARKUP.split(value)):
        if at % 2 == 0:
            pieces.append(Text.at(part, place, offset))
        elif part.startswith("&"):
            pieces.append(Text(clean(html.unescape(part))))
        elif re.match(r"<(?:br|p|div|li|tr)\b", part):
            pieces.append(Text("\n• " if part.startswith("<li") else "\n"))
        offset += len(part)
    return join(pieces).stripped()


class Sheet(Table):
    is_sheet = True

    def __init__(self, name: str, meter: Meter, *, named: bool = True) -> None:
        super().__init__(name)
        self._meter = meter
        self._prefix = f"{name}!" if named else ""
        self._unstripped: dict[int, list[str]] = {}

    def add(self, number: int, cells: list[str], struck: Iterable[int] = (), hidden: bool = False) -> None:
        """A row of cleaned cells, numbered from 1. An empty one is skipped."""
        stripped = [cell.strip() for cell in cells]
        row = len(self.rows)
        if stripped != cells or Formatted in map(type, cells):
            self._unstripped[row] = cells
            struck = [
                *struck,
                *(at for at, cell in enumerate(cells) if isinstance(cell, Formatted) and cell.all_struck),
            ]
        while stripped and not stripped[-1]:
            stripped.pop()
        if not stripped:
            self._unstripped.pop(row, None)
            return
        self._meter.count(sum(map(len, stripped)), len(cells))
        self.rows.append(stripped)
        self.numbers.append(number)
        for column in struck:
            self.struck.add((row, column))
        if hidden:
            self.hidden_rows.add(row)

    def merge_down(self, column: int, first: int, last: int) -> None:
        """Record, once all rows are in, a merged cell between those row numbers."""
        top = bisect_left(self.numbers, first)
        if top < len(self.rows) and self.numbers[top] == first and self.cell(top, column):
            for row in range(top + 1, bisect_right(self.numbers, last)):
                if (row, column) in self.merged_up:  # ranges that overlap are damage
                    break
                self._meter.tick()
                self.merged_up[row, column] = top
                if column < len(self.rows[row]):  # some programs keep a value under the merge
                    self.rows[row][column] = ""

    def text(self, row: int, column: int) -> Text:
        value, place = self.cell(row, column), self.location(row, column)
        if value.startswith("<") and _HTML_CELL.match(value):
            return _without_tags(value, place)
        if not value or row not in self._unstripped:
            return Text.at(value, place)
        cell = self._unstripped[row][column]
        pieces = cell.pieces if isinstance(cell, Formatted) else ((cell, 0),)
        return join(Text(text) if at is None else Text.at(text, place, at) for text, at in pieces).stripped()

    def location(self, row: int, column: int) -> str:
        return f"{self._prefix}{column_letter(column)}{self.numbers[row]}"
