"""A sheet of any spreadsheet format, as a table."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import replace

from reviewer.formats.reading import cell_markup
from reviewer.formats.reading.blocks import Table, column_letter
from reviewer.formats.reading.formatting import Font, Run, as_shown
from reviewer.formats.reading.limits import Meter
from reviewer.formats.reading.symbols import with_symbols
from reviewer.formats.reading.text import Text, clean

_TITLE_ROWS = 5  # that may stand above a tracker's header


class Formatted(str):
    """A cell's text where formatting changes it: without its struck words, and with superscripts and symbols."""

    text: Text  # anchored to offsets in the cell
    all_struck: bool


def formatted(runs: Iterable[tuple[str, Font]]) -> str:
    anchored: list[Run] = []
    offset = 0
    for value, font in runs:
        anchored.append((text := Text.at(clean(value), "", offset), font))
        offset += len(text.value)
    if any(font.struck or font.position or font.face for _, font in anchored):
        return _formatted(anchored)
    return "".join(text.value for text, _ in anchored)


def _formatted(runs: Sequence[Run]) -> Formatted:
    """A cell that is struck as a whole keeps its words, so that the preview can show what was left out."""
    all_struck = all(font.struck or not text.value.strip() for text, font in runs)
    text = as_shown(run for run in runs if not run[1].hidden and (all_struck or not run[1].struck))
    result = Formatted(text.value)
    result.text, result.all_struck = text, all_struck and bool(text.value.strip())
    return result


class Sheet(Table):
    is_sheet = True

    def __init__(self, name: str, meter: Meter, *, named: bool = True) -> None:
        super().__init__(name)
        self._meter = meter
        self._prefix = f"{name}!" if named else ""
        self._unstripped: dict[int, list[str]] = {}
        self._is_from_jira = False

    def add(self, number: int, cells: list[str], hidden: bool = False) -> None:
        """A row of cleaned cells, numbered from 1. An empty one is skipped."""
        stripped = [cell.strip() for cell in cells]
        row = len(self.rows)
        if self._is_from_jira or "<" in "".join(cells):
            cells = [self._without_markup(cell) for cell in cells]
        self._is_from_jira |= row <= _TITLE_ROWS and cell_markup.is_jira_header(stripped)
        if stripped != cells or Formatted in map(type, cells):
            self._unstripped[row] = cells
            self.struck.update(
                (row, at) for at, cell in enumerate(cells) if isinstance(cell, Formatted) and cell.all_struck
            )
        while stripped and not stripped[-1]:
            stripped.pop()
        if not stripped:
            self._unstripped.pop(row, None)
            return
        self._meter.count(sum(map(len, stripped)), len(cells))
        self.rows.append(stripped)
        self.numbers.append(number)
        if hidden:
            self.hidden_rows.add(row)

    def _without_markup(self, cell: str) -> str:
        if cell_markup.is_html(cell):
            return _formatted(list(cell_markup.html_runs(cell)))
        if self._is_from_jira and cell_markup.may_be_jira(cell):
            return _formatted(list(cell_markup.jira_runs(Text.at(cell, ""))))
        return cell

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
        cell = self._unstripped[row][column] if value and row in self._unstripped else value
        if isinstance(cell, Formatted):
            return Text(cell.text.value, tuple(replace(each, place=place) for each in cell.text.anchors)).stripped()
        text = Text.at(with_symbols(cell), place)
        return text if cell is value else text.stripped()

    def location(self, row: int, column: int) -> str:
        return f"{self._prefix}{column_letter(column)}{self.numbers[row]}"
