"""Adds columns to the XML of one worksheet, to the right of all that it holds."""

from collections.abc import Iterator, Sequence
from copy import deepcopy

from openpyxl.utils import column_index_from_string, get_column_letter
from openpyxl.worksheet.cell_range import CellRange

from reviewer.formats.excel.copy.cell_styles import CellStyles
from reviewer.formats.excel.copy.drawings import last_covered_column
from reviewer.formats.reading.safe_xml import Element, local_name, whole_number
from reviewer.formats.writing.cell_text import cell_stretches, escape, row_height
from reviewer.formats.writing.labels import TIER_COLOURS
from reviewer.formats.writing.layout import ExportColumn
from reviewer.formats.writing.package import Package, add
from reviewer.formats.writing.text import Stretch, Value, plain
from reviewer.model.errors import ReviewerError

_LAST_COLUMN = 16_384
_USUAL_HEIGHT = "20"  # points; one line, with room to spare
_KEEP_SPACES = {"{http://www.w3.org/XML/1998/namespace}space": "preserve"}
_BEFORE_VALIDATIONS = {
    "sheetData", "sheetCalcPr", "sheetProtection", "protectedRanges", "scenarios", "autoFilter", "sortState",
    "dataConsolidate", "customSheetViews", "mergeCells", "phoneticPr", "conditionalFormatting",
}  # fmt: skip


def range_of(element: Element) -> CellRange | None:
    try:
        return CellRange(element.get("ref", ""))
    except (ValueError, TypeError):
        return None


class SheetPatch:
    def __init__(
        self, package: Package, part: str, styles: CellStyles, columns: Sequence[ExportColumn], numbers: set[int]
    ) -> None:
        """`numbers` are the rows that will be filled."""
        self.root = package.patch(part)
        self.tables = [
            package.patch(member)
            for kind, member in package.archive.related(part).values()
            if kind == "table" and member in package.archive
        ]
        self._styles, self._columns = styles, columns
        # Excel and LibreOffice state every height but the usual one. Other programs leave them all to be worked out.
        states_heights = package.patch(package.main).find("{*}fileVersion") is not None
        self._unstated_height = _USUAL_HEIGHT if states_heights else ""
        self._rows: dict[int, Element] = {}
        used = number = 0
        for row in self.root.iterfind("{*}sheetData/{*}row"):
            number = whole_number(row.get("r"), number + 1)
            self._rows[number] = row
            used = max([used, *(column for column, cell in _cells(row) if len(cell))])
        for area in filter(None, map(range_of, [*self.root.iterfind("{*}mergeCells/{*}mergeCell"), *self.tables])):
            if area.max_col > used and not numbers.isdisjoint(range(area.min_row, area.max_row + 1)):
                used = area.max_col
        used = max(used, last_covered_column(package.archive, part, self.root, min(numbers - {0}), max(numbers)))
        self.first = self.last = used + 1

    def lay_out(self, count: int, top: int, bottom: int) -> None:
        """Make room for `count` columns. Those past the shown ones are hidden."""
        self.last = self.first + count - 1
        if self.last > _LAST_COLUMN:
            raise ReviewerError("A sheet has no free columns left for the review. Export the reviewed workbook.")
        self._set_widths()
        for number, column in enumerate(self._columns, self.first):
            if column.choices:
                letter = get_column_letter(number)
                self._add_drop_down(column, f"{letter}{top}:{letter}{bottom}")
        for size in self.root.iterfind("{*}dimension"):
            old = range_of(size)
            size.set("ref", f"A1:{get_column_letter(max(self.last, old.max_col if old else 0))}{max(self._rows)}")

    def fill(self, number: int, values: Sequence[Value], is_header: bool = False) -> None:
        row = self._rows[number]
        beyond = [(column, cell) for column, cell in _cells(row) if column >= self.first]  # all are empty
        for column, cell in beyond:
            cell.set("r", f"{get_column_letter(column)}{number}")
            row.remove(cell)
        for at, value in enumerate(values):
            style = self._styles.header if is_header else self._style_of(at)
            _write(add(row, "c", r=f"{get_column_letter(self.first + at)}{number}", s=style), value)
        row.extend([cell for column, cell in beyond if column > self.last] + row.findall("{*}extLst"))
        row.attrib.pop("spans", "")
        if height := row.get("ht", self._unstated_height):  # also one set by hand, which would cut the findings off
            needed = row_height((plain(value), c.max_width) for value, c in zip(values, self._columns, strict=False))
            if needed > whole_number(height.partition(".")[0]):
                row.set("ht", str(needed))

    def _style_of(self, at: int) -> str:
        if at >= len(self._columns):
            return self._styles.hidden
        return self._styles.editable if self._columns[at].editable else self._styles.plain

    def _set_widths(self) -> None:
        spans = self.root.find("{*}cols")
        if spans is None:
            spans = add(self.root, "cols")
            next(self.root.iterfind("{*}sheetData")).addprevious(spans)
        for span in spans.findall("{*}col"):  # ranges may not overlap, so ours is cut out of theirs
            low, high = whole_number(span.get("min")), whole_number(span.get("max"))
            if low <= self.last and self.first <= high:
                spans.remove(span)
                for start, end in ((low, self.first - 1), (self.last + 1, high)):
                    if start <= end:
                        spans.append(rest := deepcopy(span))
                        rest.attrib.update({"min": str(start), "max": str(end)})
        for number, column in enumerate(self._columns, self.first):
            add(spans, "col", min=str(number), max=str(number), width=str(column.max_width), customWidth="1")
        add(spans, "col", min=str(self.first + len(self._columns)), max=str(self.last), width="12", hidden="1")
        spans[:] = sorted(spans, key=lambda span: whole_number(span.get("min")))

    def _add_drop_down(self, column: ExportColumn, cells: str) -> None:
        lists = self.root.find("{*}dataValidations")
        if lists is None:
            before = [child for child in self.root if local_name(child) in _BEFORE_VALIDATIONS]
            before[-1].addnext(lists := add(self.root, "dataValidations"))
        choice = add(lists, "dataValidation", type="list", allowBlank="1", sqref=cells)
        add(choice, "formula1", f'"{",".join(column.choices)}"')
        lists.set("count", str(len(lists)))


def _cells(row: Element) -> Iterator[tuple[int, Element]]:
    column = 0
    for cell in row.iterchildren("{*}c"):
        reference = cell.get("r")
        column = column_index_from_string(reference.rstrip("0123456789")) if reference else column + 1
        yield column, cell


def _write(cell: Element, value: Value) -> None:
    pieces = cell_stretches([Stretch(value)] if isinstance(value, str) else value)
    if not pieces[0].text:
        return
    cell.set("t", "inlineStr")
    string = add(cell, "is")
    if all(piece.tier is None for piece in pieces):
        add(string, "t", escape(plain(pieces)), **_KEEP_SPACES)
        return
    for piece in pieces:
        run = add(string, "r")
        font = add(run, "rPr")
        add(font, "rFont", val="Calibri")
        if piece.tier:
            add(font, "b")
            add(font, "color", rgb=f"FF{TIER_COLOURS[piece.tier]}")
        add(font, "sz", val="10")
        add(run, "t", escape(piece.text), **_KEEP_SPACES)
