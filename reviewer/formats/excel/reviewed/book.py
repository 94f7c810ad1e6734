"""Writes the reviewed workbook."""

import contextlib
import itertools
from collections.abc import Iterator
from pathlib import Path

from openpyxl import Workbook

from reviewer import __version__
from reviewer.formats.excel.reviewed.cells import Sheet
from reviewer.formats.excel.reviewed.summary_sheet import draw_summary
from reviewer.formats.excel.reviewed.table_sheet import draw_table
from reviewer.formats.excel.reviewed.tables import tables_of
from reviewer.formats.writing import layout
from reviewer.formats.writing.cell_text import cut_warning, fits
from reviewer.formats.writing.labels import PRODUCT, findings_in_brief
from reviewer.formats.writing.text import clean
from reviewer.model.errors import ReviewerError
from reviewer.model.progress import Progress
from reviewer.model.report import Report, ReportRow

MAX_ROWS = 1_048_575  # below the header
_PROGRESS_STEP = 200


def warnings(report: Report) -> tuple[str, ...]:
    return cut_warning([entry.row.id for entry in report.rows if not all(map(fits, _texts(report, entry)))])


def write(report: Report, path: Path, progress: Progress) -> None:
    if max(len(report.rows), sum(len(entry.findings) for entry in report.rows)) > MAX_ROWS:
        raise ReviewerError(f"A sheet holds at most {MAX_ROWS:,} rows. Export a filtered part of the review, or CSV.")
    tables = tables_of(report)
    total, counter = sum(len(table.lines) for table in tables), itertools.count(1)

    def line_done() -> None:
        if (done := next(counter)) % _PROGRESS_STEP == 0:
            progress(done, total)

    progress(0, total)
    with _streamed_workbook() as book:
        book.properties.title = clean(f"Review of {report.title}")
        book.properties.creator = clean(report.analyst) or PRODUCT
        book.properties.description = f"{PRODUCT} {__version__}, workbook format {layout.FORMAT_VERSION}"
        for table in tables:
            draw_table(book.create_sheet(table.title), table, line_done)
        draw_summary(book.create_sheet(layout.SUMMARY_SHEET), report)
        book.save(path)
    progress(total, total)


@contextlib.contextmanager
def _streamed_workbook() -> Iterator[Workbook]:
    """openpyxl streams each sheet to a temporary file. Those hold the user's text, so a failure must not leave them."""
    book = Workbook(write_only=True)
    try:
        yield book
    except BaseException:
        for sheet in book.worksheets:
            _discard(sheet)
        raise


def _discard(sheet: Sheet) -> None:
    with contextlib.suppress(Exception):  # the first error is the one to report
        if not sheet.closed:
            sheet.close()
    with contextlib.suppress(Exception):
        sheet._writer.cleanup()


def _texts(report: Report, entry: ReportRow) -> Iterator[str]:
    row = entry.row
    yield from (row.id, row.text, row.imported.text, row.imported.section, row.rationale, row.comment)
    yield findings_in_brief(report, entry)
    yield from (value for _, value in row.imported.columns)
    yield from row.own_cells.values()
    for judged in entry.findings:
        remarks = judged.remarks
        yield from (judged.finding.message, remarks.note, remarks.response, remarks.question, remarks.answer)
