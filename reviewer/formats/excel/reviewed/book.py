"""Writes the reviewed workbook: its tables with their widths, filters, drop-downs and hidden column."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from openpyxl import Workbook
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation

from reviewer import __version__
from reviewer.formats.excel.reviewed.cells import CellStyle, RowWriter, Sheet, StyledValue, named_style, set_up_page
from reviewer.formats.excel.reviewed.summary_sheet import draw_summary
from reviewer.formats.excel.reviewed.tables import SheetTable, TableLine, tables_of
from reviewer.formats.writing import layout
from reviewer.formats.writing.cell_text import cell_text, cut_warning, fits
from reviewer.formats.writing.labels import PRODUCT, findings_in_brief, history_of
from reviewer.formats.writing.layout import ExportColumn
from reviewer.formats.writing.line_keys import ProjectKeys
from reviewer.formats.writing.steps import watched
from reviewer.formats.writing.text import clean, plain
from reviewer.model.errors import ReviewerError
from reviewer.model.progress import Progress
from reviewer.model.report import Report, ReportRow

MAX_ROWS = 1_048_575  # below the header
_FILTER_BUTTON_WIDTH = 4
_MAX_INDENT = 6
_SCREEN_WIDTH = 174  # in units of column width, on a screen of 1,280 pixels


def warnings(report: Report) -> tuple[str, ...]:
    return cut_warning([entry.row.id for entry in report.with_gone() if not all(map(fits, _texts(report, entry)))])


def write(report: Report, path: Path, progress: Progress) -> None:
    tables = tables_of(report)
    total, done = sum(len(table.lines) for table in tables), 0
    with new_book(report, path, max(len(table.lines) for table in tables)) as book:
        draw_summary(book.create_sheet(layout.SUMMARY_SHEET), report)
        for table in tables:
            write_table(book, report, table, lambda line, _: progress(done + line, total))  # noqa: B023
            done += len(table.lines)


@contextlib.contextmanager
def new_book(report: Report, path: Path, most_lines: int) -> Iterator[Workbook]:
    """It is saved when the block ends."""
    if most_lines > MAX_ROWS:
        raise ReviewerError(f"A sheet holds at most {MAX_ROWS:,} rows. Export a filtered part of the review, or CSV.")
    book = Workbook(write_only=True)
    book.properties.title = clean(f"Review of {report.title}")
    book.properties.creator = clean(report.analyst) or PRODUCT
    book.properties.description = f"{PRODUCT} {__version__}, workbook format {layout.FORMAT_VERSION}"
    for style in CellStyle:
        book.add_named_style(named_style(style))
    try:
        yield book
    except BaseException:
        with contextlib.suppress(Exception):  # the first error is the one to report
            book.save(path)  # only saving deletes openpyxl's temporary files, which hold the user's text
        raise
    book.save(path)


def _texts(report: Report, entry: ReportRow) -> Iterator[str]:
    row = entry.row
    yield from (row.id, row.text, row.imported.text, row.imported.section, row.rationale, row.comment)
    yield findings_in_brief(report, entry)
    yield from (value for _, value in row.imported.columns)
    yield from row.own_cells.values()
    for judged in entry.findings:
        remarks = judged.remarks
        yield from (judged.finding.message, remarks.note, judged.response, remarks.question, judged.answer)
        yield history_of(judged)


def write_table(book: Workbook, report: Report, table: SheetTable, progress: Progress) -> None:
    sheet, columns = book.create_sheet(table.title), table.shown_columns()
    keys = ProjectKeys(report.project, report.secret)
    about = layout.AUTHOR_SUBJECT_COLUMNS if layout.PROBLEM in columns else layout.SUBJECT_COLUMNS
    ids, subjects = ([c.header for c in group if c in columns] for group in (layout.ID_COLUMNS, about))
    widths = [_width(column, table.lines) for column in columns]
    if layout.PROBLEM in columns:  # long ids must not push the authors' two columns out of sight
        sheet.sheet_view.zoomScale = min(100, 100 * _SCREEN_WIDTH // sum(widths))
    writer = RowWriter(sheet, widths)
    _set_up(sheet, table, columns)
    _set_up_printing(sheet, table, columns, report.title)
    headers = [StyledValue(column.header, CellStyle.HEADER) for column in columns]
    writer.add_row([*headers, StyledValue(layout.KEY_HEADER, CellStyle.HIDDEN)])
    for line in watched(table.lines, progress):
        texts = {c.header: cell_text(plain(value)) for c in columns if (value := line.values.get(c.header))}
        key = keys.seal(keys.line([line.requirement], texts, ids, subjects, finding=line.finding))
        writer.add_row(
            [*(_styled(column, line) for column in columns), StyledValue(key.as_braille(), CellStyle.HIDDEN)]
        )


def _styled(column: ExportColumn, line: TableLine) -> StyledValue:
    # A change to these two is merged, but they are not tinted: rewrites are invited in the column beside them.
    is_input = column.editable and column not in (layout.ORIGINAL_TEXT, layout.RATIONALE)
    indent = min(line.depth, _MAX_INDENT) if column is layout.ORIGINAL_TEXT else 0
    style = CellStyle.INPUT if is_input else CellStyle.TEXT if column.wraps else CellStyle.ASIDE
    return StyledValue(line.values.get(column.header, ""), style, indent)


def _set_up(sheet: Sheet, table: SheetTable, columns: list[ExportColumn]) -> None:
    last_row = len(table.lines) + 1
    for number, column in enumerate(columns, 1):
        letter = get_column_letter(number)
        if column.choices and table.lines:
            sheet.data_validations.append(_drop_down(column, f"{letter}2:{letter}{last_row}"))
    key_letter = get_column_letter(len(columns) + 1)
    sheet.column_dimensions[key_letter].hidden = True
    # The filter spans the hidden column, so that sorting moves the keys with their rows.
    sheet.auto_filter.ref = f"A1:{key_letter}{last_row}"
    # A streamed sheet states no size unless told, and some programs that read it need one.
    sheet.calculate_dimension = lambda: sheet.auto_filter.ref
    sheet.freeze_panes = f"{get_column_letter(columns.index(layout.ID) + 2)}2"


def _set_up_printing(sheet: Sheet, table: SheetTable, columns: list[ExportColumn], title: str) -> None:
    """The source's other columns, which may be dozens, are left out. Findings take two pages side by side."""
    printed = columns.index(layout.COMMENT) + 1 if layout.COMMENT in columns else len(columns)
    sheet.print_area = f"A1:{get_column_letter(printed)}{len(table.lines) + 1}"
    sheet.print_title_rows = "1:1"
    set_up_page(sheet)
    sheet.oddHeader.left.text = '&"-,Bold"Review of ' + clean(title)[:100].replace("&", "&&")
    if layout.DECISION in columns:
        sheet.page_setup.fitToWidth, sheet.page_setup.pageOrder = 2, "overThenDown"
        sheet.print_title_cols = f"A:{get_column_letter(columns.index(layout.NUMBER) + 1)}"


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
