"""Walks an OpenDocument spreadsheet, which stores each cell as it is shown."""

from collections.abc import Iterator

from reviewer.formats.reading.archive import Archive
from reviewer.formats.reading.blocks import Walk
from reviewer.formats.reading.limits import Meter, check_lines, look_ahead
from reviewer.formats.reading.safe_xml import Element, local_name, stream, whole_number
from reviewer.formats.reading.sheet import Sheet, formatted
from reviewer.formats.reading.text import clean

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_MAX_COLUMNS = 16_384
_Run = tuple[str, bool, str]


def walk(data: bytes, meter: Meter) -> Walk:
    archive = Archive(data)
    look_ahead(archive.chunks("content.xml"), b"</table:table-row>")
    book = _Book(meter)
    tags = (_STYLE + "style", _TABLE + "table-column", _TABLE + "table-row", _TABLE + "table")
    for element in stream(archive.chunks("content.xml", meter.walked), *tags, inside=(_TABLE + "table-cell",)):
        book.take(element)
    return Walk(list(book.sheets))


class _Book:
    def __init__(self, meter: Meter) -> None:
        self.sheets: list[Sheet] = []
        self._meter = meter
        self._struck: dict[str | None, bool] = {}
        self._positions: dict[str | None, str] = {}
        self._hidden: set[str | None] = set()
        self._start_sheet()

    def _start_sheet(self) -> None:
        self._sheet: Sheet | None = None
        self._number = 0
        self._column_styles: list[str | None] = []
        self._merges: list[tuple[int, int, int]] = []

    def take(self, element: Element) -> None:
        name = local_name(element)
        if name == "style":
            self._add_style(element)
        elif name == "table-column":
            room = _MAX_COLUMNS - len(self._column_styles)
            self._column_styles += [element.get(_TABLE + "default-cell-style-name")] * min(
                _repeats(element, "columns"), room
            )
        elif name == "table-row":
            self._add_row(element)
        elif self._sheet:
            for merge in self._merges:
                self._sheet.merge_down(*merge)
            self._sheet.hidden = element.get(_TABLE + "style-name") in self._hidden
            self._start_sheet()

    def _add_style(self, style: Element) -> None:
        name = style.get(_STYLE + "name")
        for properties in style:
            if line := properties.get(_STYLE + "text-line-through-style"):
                self._struck[name] = line != "none"
            if not (position := properties.get(_STYLE + "text-position", "0")).startswith("0"):
                self._positions[name] = "subscript" if position.startswith(("sub", "-")) else "superscript"
            if properties.get(_TABLE + "display") == "false":
                self._hidden.add(name)

    def _add_row(self, row: Element) -> None:
        if self._sheet is None:
            table = next(row.iterancestors(_TABLE + "table"), row)
            self.sheets.append(sheet := Sheet(clean(table.get(_TABLE + "name", "")), self._meter))
            self._sheet = sheet
        cells: list[str] = []
        column = 0
        for cell in row:
            repeats = _repeats(cell, "columns")
            if len(cell) and column < _MAX_COLUMNS and local_name(cell) == "table-cell":
                cells += [""] * (column - len(cells)) + [self._shown(cell, column)] * min(
                    repeats, _MAX_COLUMNS - column
                )
                if (rows := whole_number(cell.get(_TABLE + "number-rows-spanned"))) > 1:
                    self._merges.append((column, self._number + 1, self._number + rows))
            column += repeats
        repeats = _repeats(row, "rows")
        if any(map(str.strip, cells)):  # an empty row is often repeated a million times
            check_lines(repeats)
            for number in range(self._number + 1, self._number + repeats + 1):
                self._sheet.add(number, cells, (), row.get(_TABLE + "visibility", "visible") != "visible")
        self._number += repeats

    def _shown(self, cell: Element, column: int) -> str:
        if date := cell.get(_OFFICE + "date-value"):
            return date.replace("T", " ").removesuffix(" 00:00:00")
        style = cell.get(_TABLE + "style-name") or next(iter(self._column_styles[column : column + 1]), None)
        struck = self._struck.get(style, False)
        runs: list[_Run] = []
        for paragraph in cell.iterchildren(_TEXT + "p"):
            runs += [("\n", False, ""), *self._runs(paragraph, struck, "")]
        return formatted(runs[1:])

    def _runs(self, element: Element, struck: bool, position: str) -> Iterator[_Run]:
        style = element.get(_TEXT + "style-name")
        struck, position = self._struck.get(style, struck), self._positions.get(style, position)
        yield element.text or "", struck, position
        for child in element:
            spaces = " " * min(whole_number(child.get(_TEXT + "c"), 1), 100)
            if blank := {"s": spaces, "tab": "\t", "line-break": "\n"}.get(local_name(child)):
                yield blank, struck, ""
            else:
                yield from self._runs(child, struck, position)
            yield child.tail or "", struck, position


def _repeats(element: Element, of: str) -> int:
    return max(whole_number(element.get(f"{_TABLE}number-{of}-repeated")), 1)
