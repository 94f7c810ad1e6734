"""Draws one table on a sheet: headers, widths, filters, drop-downs and the hidden columns."""

from collections.abc import Callable

from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation

from reviewer.formats.excel.reviewed.cells import Cells, Look, Sheet, declare_size, set_up_page
from reviewer.formats.excel.reviewed.tables import SheetTable, TableLine
from reviewer.formats.writing import layout
from reviewer.formats.writing.layout import ExportColumn
from reviewer.formats.writing.text import plain

_FILTER_BUTTON_WIDTH = 4
_MAX_INDENT = 6
_HIDDEN, _PLAIN, _EDITABLE = Look(hidden=True), Look(), Look(editable=True)


def draw_table(sheet: Sheet, table: SheetTable, line_done: Callable[[], None]) -> None:
    columns = table.shown_columns()
    hidden_headers = [*table.key_headers, *(layout.exported_header(c.header) for c in columns if c.has_twin)]
    cells = Cells(sheet, [_width(column, table.lines) for column in columns])
    _set_up(sheet, table, columns, len(hidden_headers))
    headers = [(column.header, Look(header=True)) for column in columns]
    cells.add_row(headers + [(header, _HIDDEN) for header in hidden_headers])
    for line in table.lines:
        shown = [(line.values.get(column.header, ""), _look(column, line)) for column in columns]
        hidden = [*line.keys, *(plain(line.values.get(column.header, "")) for column in columns if column.has_twin)]
        cells.add_row(shown + [(value, _HIDDEN) for value in hidden])
        line_done()


def _look(column: ExportColumn, line: TableLine) -> Look:
    # A change to these two is merged, but they are not tinted: rewrites are invited in the column beside them.
    if column is layout.ORIGINAL_TEXT:
        return Look(indent=min(line.depth, _MAX_INDENT))
    return _EDITABLE if column.editable and column is not layout.RATIONALE else _PLAIN


def _set_up(sheet: Sheet, table: SheetTable, columns: list[ExportColumn], hidden_count: int) -> None:
    last_row = len(table.lines) + 1
    for number, column in enumerate(columns, 1):
        letter = get_column_letter(number)
        if column.choices and table.lines:
            sheet.data_validations.append(_drop_down(column, f"{letter}2:{letter}{last_row}"))
    for number in range(len(columns) + 1, len(columns) + hidden_count + 1):
        sheet.column_dimensions[get_column_letter(number)].hidden = True
    # The filter spans the hidden columns, so that sorting moves the keys with their rows.
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(columns) + hidden_count)}{last_row}"
    declare_size(sheet, sheet.auto_filter.ref)
    sheet.freeze_panes = "B2"
    sheet.print_title_rows = "1:1"
    # With the source's other columns, which may be dozens, a page would shrink past reading.
    printed = columns.index(layout.COMMENT) + 1 if layout.COMMENT in columns else len(columns)
    sheet.print_area = f"A1:{get_column_letter(printed)}{last_row}"
    set_up_page(sheet)


def _width(column: ExportColumn, lines: list[TableLine]) -> int:
    longest = max((len(plain(line.values.get(column.header, ""))) for line in lines), default=0)
    wanted = max(longest + 2, len(column.header) + _FILTER_BUTTON_WIDTH, column.min_width)
    return min(wanted, column.max_width)


def _drop_down(column: ExportColumn, cells: str) -> DataValidation:
    return DataValidation(
        type="list",
        formula1=f'"{",".join(column.choices)}"',
        sqref=cells,
        allow_blank=True,
        showErrorMessage=True,
        errorTitle=column.header,
        error=f"Choose one of: {', '.join(column.choices)}.",
    )
