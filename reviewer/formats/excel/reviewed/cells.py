"""Makes the cells of the reviewed workbook: their looks, and text that stays text."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from typing import Any

from openpyxl.cell import Cell, WriteOnlyCell
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Alignment, Border, Color, Font, PatternFill, Side
from openpyxl.utils import get_column_letter

from reviewer.formats.writing.cell_text import cell_stretches, cell_text, escape
from reviewer.formats.writing.labels import HEADER_COLOUR, INPUT_COLOUR, LINE_COLOUR, PRODUCT, TIER_COLOURS
from reviewer.formats.writing.row_height import row_height
from reviewer.formats.writing.text import Value, plain

# openpyxl's write-only sheet borrows most of its attributes at run time, where the type stubs cannot see them.
Sheet = Any

_FONT, _SIZE = "Calibri", 10
_INDENT_WIDTH = 1.5
_LINE = Side(style="thin", color=LINE_COLOUR)
# Tiers differ in more than colour, for print and for colour-blind readers.
_RUN_FONTS = {
    None: InlineFont(rFont=_FONT, sz=_SIZE),
    1: InlineFont(rFont=_FONT, sz=_SIZE, color=Color(f"FF{TIER_COLOURS[1]}"), u="double", b=True),
    2: InlineFont(rFont=_FONT, sz=_SIZE, color=Color(f"FF{TIER_COLOURS[2]}"), u="single"),
    3: InlineFont(rFont=_FONT, sz=_SIZE, color=Color(f"FF{TIER_COLOURS[3]}"), u="single", i=True),
}
_FORMULA_STARTS = ("=", "+", "-", "@", "'")


@dataclass(frozen=True, slots=True)
class Look:
    header: bool = False
    editable: bool = False
    hidden: bool = False
    bold: bool = False
    indent: int = 0


class Cells:
    """Writes the cells of one sheet. Styling a cell is slow, so each look is made once and then copied."""

    def __init__(self, sheet: Sheet, widths: Sequence[int]) -> None:
        self._sheet = sheet
        self._widths = widths
        self._styles: dict[Look, Any] = {}
        self.rows = 0  # written so far
        for number, width in enumerate(widths, 1):
            sheet.column_dimensions[get_column_letter(number)].width = width

    def add_row(self, row: Sequence[tuple[Value | int, Look]]) -> None:
        height = row_height(
            (plain(value), width - look.indent * _INDENT_WIDTH)
            for (value, look), width in zip(row, self._widths, strict=False)
            if not isinstance(value, int)
        )
        self.rows += 1
        # Bare attributes, because a RowDimension would also fix the height, and the row would not grow with a reply.
        self._sheet.row_dimensions[self.rows] = {"ht": str(height)}
        self._sheet.append([None if look.hidden and not value else self._make(value, look) for value, look in row])
        del self._sheet.row_dimensions[self.rows]

    def _make(self, value: Value | int, look: Look) -> Cell:
        cell: Any = WriteOnlyCell(self._sheet)
        if look not in self._styles:
            self._styles[look] = _styled(WriteOnlyCell(self._sheet), look)._style
        cell._style = copy(self._styles[look])
        if isinstance(value, int):
            cell.value = value
        elif value:
            cell.value = content = _content(value)
            cell.data_type = "s"  # or "=1+1" would be a formula and "#N/A" an error
            if (content if isinstance(content, str) else str(content[0])).startswith(_FORMULA_STARTS):
                cell.quotePrefix = True  # and it stays text when someone edits the cell
        made: Cell = cell
        return made


def _content(value: Value) -> str | CellRichText:
    if isinstance(value, str):
        return escape(cell_text(value))
    pieces = cell_stretches(value)
    if all(piece.tier is None for piece in pieces):
        return escape(plain(pieces))
    return CellRichText([TextBlock(_RUN_FONTS[piece.tier], escape(piece.text)) for piece in pieces])


def _styled(cell: Any, look: Look) -> Any:
    cell.font = Font(name=_FONT, size=_SIZE, bold=look.header or look.bold, color="FFFFFFFF" if look.header else None)
    if look.hidden:  # not wrapped, or it would set the row's height
        return cell
    cell.alignment = Alignment(horizontal="left", vertical="top", wrap_text=True, indent=look.indent)
    cell.border = Border(left=_LINE, right=_LINE, top=_LINE, bottom=_LINE)
    if look.header or look.editable:
        cell.fill = PatternFill("solid", fgColor=f"FF{HEADER_COLOUR if look.header else INPUT_COLOUR}")
    if look.editable:
        cell.number_format = "@"  # so that a typed "1/2" does not become a date
    return cell


def declare_size(sheet: Sheet, cells: str) -> None:
    """A streamed sheet states no size unless told, and some programs that read it need one."""
    sheet.calculate_dimension = lambda: cells


def set_up_page(sheet: Sheet) -> None:
    sheet.page_setup.orientation = "landscape"
    sheet.page_setup.fitToWidth, sheet.page_setup.fitToHeight = 1, 0
    sheet.sheet_properties.pageSetUpPr.fitToPage = True
    sheet.page_margins.left = sheet.page_margins.right = 0.4
    sheet.page_margins.top, sheet.page_margins.bottom, sheet.page_margins.footer = 0.5, 0.7, 0.3
    sheet.oddFooter.left.text = "&F: &A"
    sheet.oddFooter.center.text = PRODUCT
    sheet.oddFooter.right.text = "Page &P of &N"
