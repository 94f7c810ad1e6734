"""Makes the cells of the reviewed workbook: their styles, and text that stays text."""

import functools
from collections.abc import Sequence
from enum import StrEnum
from typing import Any, NamedTuple, cast

from openpyxl.cell import Cell, WriteOnlyCell
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Alignment, Border, Color, Font, NamedStyle, PatternFill, Side
from openpyxl.utils import get_column_letter

from reviewer.formats.writing.cell_text import cell_stretches, cell_text, escape, row_height
from reviewer.formats.writing.labels import HEADER_COLOUR, INPUT_COLOUR, LINE_COLOUR, PRODUCT, TIER_COLOURS
from reviewer.formats.writing.text import Emphasis, Value, plain

# openpyxl's write-only sheet borrows most of its attributes at run time, where the type stubs cannot see them.
Sheet = Any

_FONT, _SIZE = "Calibri", 10
_INDENT_WIDTH = 1.5
_LINE = Side(style="thin", color=LINE_COLOUR)
# Tiers differ in more than colour, for print and for colour-blind readers.
_RUN_FONTS: dict[int | Emphasis | None, InlineFont] = {
    None: InlineFont(rFont=_FONT, sz=_SIZE),
    1: InlineFont(rFont=_FONT, sz=_SIZE, color=Color(f"FF{TIER_COLOURS[1]}"), u="double", b=True),
    2: InlineFont(rFont=_FONT, sz=_SIZE, color=Color(f"FF{TIER_COLOURS[2]}"), u="single"),
    3: InlineFont(rFont=_FONT, sz=_SIZE, color=Color(f"FF{TIER_COLOURS[3]}"), u="single", i=True),
    Emphasis.BOLD: InlineFont(rFont=_FONT, sz=_SIZE, b=True),
    # Not struck through: whoever reads a sheet, our own import included, takes struck words for deleted ones.
    Emphasis.REMOVED: InlineFont(rFont=_FONT, sz=_SIZE, color=Color("FFB0306A"), b=True, i=True),
    Emphasis.ADDED: InlineFont(rFont=_FONT, sz=_SIZE, color=Color("FF1A7437"), b=True),
}
_FORMULA_STARTS = ("=", "+", "-", "@", "'")


class CellStyle(StrEnum):
    """The workbook's named styles, as Excel lists them."""

    HEADER = "Review header"
    LABEL = "Review label"
    TEXT = "Review text"
    INPUT = "Review input"
    ASIDE = "Review aside"  # on one line, so that what is far out of sight makes no row tall
    HIDDEN = "Review hidden"


class StyledValue(NamedTuple):
    value: Value | int
    style: CellStyle = CellStyle.TEXT
    indent: int = 0


class RowWriter:
    def __init__(self, sheet: Sheet, widths: Sequence[int]) -> None:
        self._sheet = sheet
        self._widths = widths
        self.rows = 0  # written so far
        for number, width in enumerate(widths, 1):
            sheet.column_dimensions[get_column_letter(number)].width = width

    def add_row(self, row: Sequence[StyledValue]) -> None:
        height = row_height(
            (plain(cell.value), width - cell.indent * _INDENT_WIDTH)
            for cell, width in zip(row, self._widths, strict=False)
            if not isinstance(cell.value, int) and cell.style not in (CellStyle.ASIDE, CellStyle.HIDDEN)
        )
        self.rows += 1
        # Bare attributes, because a RowDimension would also fix the height, and the row would not grow with a reply.
        self._sheet.row_dimensions[self.rows] = {"ht": str(height)}
        self._sheet.append([self._cell(*cell) for cell in row])
        del self._sheet.row_dimensions[self.rows]

    def _cell(self, value: Value | int, style: CellStyle, indent: int) -> Cell:
        cell: Any = WriteOnlyCell(self._sheet)
        cell.style = style.value
        if indent:
            cell.alignment = _alignment(indent)
        if isinstance(value, int):
            cell.value = value
        elif value:
            cell.value = content = _content(value)
            cell.data_type = "s"  # or "=1+1" would be a formula and "#N/A" an error
            if (content if isinstance(content, str) else str(content[0])).startswith(_FORMULA_STARTS):
                cell.quotePrefix = True  # and it stays text when someone edits the cell
        return cast(Cell, cell)


def _content(value: Value) -> str | CellRichText:
    if isinstance(value, str):
        return escape(cell_text(value))
    pieces = cell_stretches(value)
    if not any(piece.tier or piece.emphasis for piece in pieces):
        return escape(plain(pieces))
    return CellRichText([TextBlock(_RUN_FONTS[one.tier or one.emphasis], escape(one.text)) for one in pieces])


def named_style(name: CellStyle) -> NamedStyle:
    is_header = name is CellStyle.HEADER
    font = Font(
        name=_FONT, size=_SIZE, bold=is_header or name is CellStyle.LABEL, color="FFFFFFFF" if is_header else None
    )
    style = NamedStyle(name.value, font)
    if name is not CellStyle.HIDDEN:  # wrapped, it would set the row's height
        style.alignment = Alignment(vertical="top") if name is CellStyle.ASIDE else _alignment(0)
        style.border = Border(left=_LINE, right=_LINE, top=_LINE, bottom=_LINE)
    if name in (CellStyle.HEADER, CellStyle.INPUT):
        style.fill = PatternFill("solid", fgColor=f"FF{HEADER_COLOUR if is_header else INPUT_COLOUR}")
    if name is CellStyle.INPUT:
        style.number_format = "@"  # so that a typed "1/2" does not become a date
    return style


@functools.cache
def _alignment(indent: int) -> Alignment:
    return Alignment(horizontal="left", vertical="top", wrap_text=True, indent=indent)


def set_up_page(sheet: Sheet) -> None:
    sheet.page_setup.orientation = "landscape"
    sheet.page_setup.fitToWidth, sheet.page_setup.fitToHeight = 1, 0
    sheet.sheet_properties.pageSetUpPr.fitToPage = True
    sheet.page_margins.left = sheet.page_margins.right = 0.4
    sheet.page_margins.top = sheet.page_margins.bottom = 0.7
    sheet.page_margins.header = sheet.page_margins.footer = 0.3
    sheet.oddFooter.left.text = "&F: &A"
    sheet.oddFooter.center.text = PRODUCT
    sheet.oddFooter.right.text = "Page &P of &N"
