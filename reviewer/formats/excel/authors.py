"""Writes the workbook for the authors: what is asked of them, and two columns to reply in."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from reviewer.formats.excel.reviewed.book import new_book, write_table
from reviewer.formats.excel.reviewed.cells import CellStyle, RowWriter, Sheet, StyledValue, set_up_page
from reviewer.formats.excel.reviewed.tables import SheetTable, TableLine
from reviewer.formats.writing import labels, layout
from reviewer.formats.writing.cell_text import cut_warning, fits
from reviewer.formats.writing.finding_keys import finding_place
from reviewer.formats.writing.summary import provenance
from reviewer.formats.writing.text import Emphasis, Stretch, Value, in_context, plain
from reviewer.model.decision import JudgedFinding
from reviewer.model.finding import Part
from reviewer.model.progress import Progress
from reviewer.model.report import Report, ReportRow
from reviewer.model.row import Row
from reviewer.model.spans import carried

_REACH = 600  # characters on each side of the marked words
_HOW_TO_REPLY = (
    "On the sheet Findings, type your reply under Response and any new text of the whole requirement under Proposed "
    "wording. Then send the workbook back. You may sort and filter; keep the headers and the hidden column."
)


def warnings(report: Report) -> tuple[str, ...]:
    long = (line for line in _lines(report) if not all(fits(plain(value)) for value in line.values.values()))
    return cut_warning([plain(line.values[layout.ID.header]) for line in long])


def write(report: Report, path: Path, progress: Progress) -> None:
    table = SheetTable(layout.FINDINGS_SHEET, layout.AUTHOR_COLUMNS, list(_lines(report)))
    with new_book(report, path, len(table.lines)) as book:
        write_table(book, report, table, progress)
        _write_about(book.create_sheet(layout.ABOUT_SHEET), report)


def _lines(report: Report) -> Iterator[TableLine]:
    names, present = labels.document_names(report), {entry.row.key: entry.row for entry in report.rows}
    for entry in report.with_gone():
        row = present.get(entry.row.key, entry.row)
        identity: dict[str, Value] = {layout.ID.header: row.id, layout.DOCUMENT.header: names.get(row.document, "")}
        for judged in entry.findings:
            values = identity | _finding_values(report, entry, judged, row)
            yield TableLine(values, row.key, finding_place(entry.row, judged))
        if entry.row is row and row.comment and not any(judged.is_gone for judged in entry.findings):
            values = identity | {layout.AUTHOR_TEXT.header: row.imported.text or row.text}
            yield TableLine(values | {layout.PROBLEM.header: _paragraphs(("Comment", row.comment))}, row.key)


def _finding_values(report: Report, entry: ReportRow, judged: JudgedFinding, row: Row) -> dict[str, Value]:
    finding, part = judged.finding, judged.finding.part
    theirs = row.imported.text if part is Part.TEXT else row.imported.rationale
    shown = entry.row.part(part)
    # The authors know their own wording, so that is the one to mark wherever it has the words.
    if moved := carried(finding, shown, theirs):
        entry, shown = ReportRow(replace(row, text=theirs, rationale=theirs)), theirs
    marked = in_context(entry, replace(judged, finding=replace(moved or finding, tier=1)), _REACH)
    rewrite = "" if row.removed or row.part(part) == shown else row.part(part)
    return {
        layout.NUMBER.header: judged.number or "",
        layout.AUTHOR_TEXT.header: [Stretch("Rationale: ")] * (part is Part.RATIONALE) + marked,
        layout.PROBLEM.header: _paragraphs(
            *labels.analyst_says(judged), (labels.rule_title(report, finding.rule), finding.message)
        ),
        layout.ASKED.header: _paragraphs(
            ("", labels.what_is_asked(report, judged)),
            ("Suggested", "Delete this requirement." if row.removed else rewrite),
        ),
        layout.AUTHOR_SEVERITY.header: judged.remarks.severity or ("question" if judged.question else ""),
    }


def _paragraphs(*named: tuple[str, str]) -> list[Stretch]:
    pieces: list[Stretch] = []
    for name, text in named:
        if text:
            pieces += [Stretch("\n")] * bool(pieces) + [Stretch(f"{name}: ", emphasis=Emphasis.BOLD)] * bool(name)
            pieces.append(Stretch(text))
    return pieces


def _write_about(sheet: Sheet, report: Report) -> None:
    sheet.sheet_view.showGridLines = False
    set_up_page(sheet)
    cells = RowWriter(sheet, (18, 90))
    for name, value in (("How to reply", _HOW_TO_REPLY), *provenance(report)):
        cells.add_row([StyledValue(name, CellStyle.LABEL), StyledValue(value)])
