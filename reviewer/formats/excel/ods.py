"""Walks an OpenDocument spreadsheet, which stores each cell as it is shown."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from reviewer.formats.reading.archive import Archive
from reviewer.formats.reading.blocks import Walk
from reviewer.formats.reading.formatting import PLAIN, Font, Position
from reviewer.formats.reading.limits import Meter, check_lines, look_ahead
from reviewer.formats.reading.safe_xml import Element, local_name, stream, whole_number
from reviewer.formats.reading.sheet import Sheet, formatted
from reviewer.formats.reading.symbols import symbol_face
from reviewer.formats.reading.text import clean

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_MAX_COLUMNS = 16_384


def walk(data: bytes, meter: Meter) -> Walk:
    archive = Archive(data)
    look_ahead(archive.chunks("content.xml"), b"</table:table-row>")
    book = _Book(meter)
    if "styles.xml" in archive:
        for style in stream(archive.chunks("styles.xml"), _STYLE + "style"):
            book.take(style)
    tags = (_STYLE + "style", _TABLE + "table-column", _TABLE + "table-row", _TABLE + "table")
    for element in stream(archive.chunks("content.xml", meter.walked), *tags, inside=(_TABLE + "table-cell",)):
        book.take(element)
    return Walk(list(book.sheets))


class _Book:
    def __init__(self, meter: Meter) -> None:
        self.sheets: list[Sheet] = []
        self._meter = meter
        self._fonts: dict[str | None, dict[str, Any]] = {}  # by style: the fields of a font that it sets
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
        font = dict(self._fonts.get(style.get(_STYLE + "parent-style-name"), {}))
        self._fonts[name or ""] = font
        for properties in style:
            # Programs write either of the two, or both.
            lines = [
                line for part in ("style", "type") if (line := properties.get(f"{_STYLE}text-line-through-{part}"))
            ]
            if lines:
                font["struck"] = "none" not in lines
            if position := properties.get(_STYLE + "text-position"):
                shifted = Position.LOWERED if position.startswith(("sub", "-")) else Position.RAISED
                font["position"] = Position.ON_LINE if position.startswith("0") else shifted
            if face := properties.get(_STYLE + "font-name"):
                font["face"] = symbol_face(face.rstrip("0123456789"))  # a second declaration of it is "Symbol1"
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
                self._sheet.add(number, cells, row.get(_TABLE + "visibility", "visible") != "visible")
        self._number += repeats

    def _shown(self, cell: Element, column: int) -> str:
        if date := cell.get(_OFFICE + "date-value"):
            return date.replace("T", " ").removesuffix(" 00:00:00")
        style = cell.get(_TABLE + "style-name") or next(iter(self._column_styles[column : column + 1]), None)
        font = self._styled(PLAIN, style)
        runs: list[tuple[str, Font]] = []
        for paragraph in cell.iterchildren(_TEXT + "p"):
            runs += [("\n", PLAIN), *self._runs(paragraph, font)]
        return formatted(runs[1:])

    def _styled(self, font: Font, style: str | None) -> Font:
        return replace(font, **changes) if (changes := self._fonts.get(style)) else font

    def _runs(self, element: Element, font: Font) -> Iterator[tuple[str, Font]]:
        font = self._styled(font, element.get(_TEXT + "style-name"))
        yield element.text or "", font
        for child in element:
            spaces = " " * min(whole_number(child.get(_TEXT + "c"), 1), 100)
            if blank := {"s": spaces, "tab": "\t", "line-break": "\n"}.get(local_name(child)):
                yield blank, font
            else:
                yield from self._runs(child, font)
            yield child.tail or "", font


def _repeats(element: Element, of: str) -> int:
    return max(whole_number(element.get(f"{_TABLE}number-{of}-repeated")), 1)
