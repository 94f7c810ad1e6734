"""Writes the workbook for the authors: what is asked of them, and two columns to reply in."""

from collections.abc import Iterator
from pathlib import Path

from reviewer.formats.excel.reviewed.book import new_book, write_table
from reviewer.formats.excel.reviewed.cells import CellStyle, RowWriter, Sheet, StyledValue, set_up_page
from reviewer.formats.excel.reviewed.tables import SheetTable, TableLine
from reviewer.formats.writing import labels, layout
from reviewer.formats.writing.cell_text import cut_warning, fits
from reviewer.formats.writing.finding_keys import finding_place
from reviewer.formats.writing.summary import provenance
from reviewer.formats.writing.text import Emphasis, Stretch, Value, excerpt, plain
from reviewer.model.decision import JudgedFinding
from reviewer.model.finding import Part
from reviewer.model.progress import Progress
from reviewer.model.report import Report
from reviewer.model.row import Row
from reviewer.model.spans import carried, compare
from reviewer.model.wording import quoted

_REACH, _LEAD_IN_REACH, _SUGGESTION_REACH = 600, 120, 30  # characters of context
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
        lead_in = present.get(row.imported.lead_in or "")
        for judged in entry.findings:
            values = identity | _finding_values(report, judged, entry.row, row, lead_in)
            yield TableLine(values, row.key, finding_place(entry.row, judged))
        if row.comment and entry.row is present.get(row.key):
            values = identity | {layout.AUTHOR_TEXT.header: row.imported.text or row.text}
            yield TableLine(values | {layout.PROBLEM.header: _paragraphs(("Comment", row.comment))}, row.key)


def _finding_values(
    report: Report, judged: JudgedFinding, seen: Row, row: Row, lead_in: Row | None
) -> dict[str, Value]:
    """`seen` is the row as it read when the finding was raised."""
    finding, part = judged.finding, judged.finding.part
    theirs = row.imported.text if part is Part.TEXT else row.imported.rationale
    # The authors know their own wording, so that is the one to mark wherever it has the words.
    moved = carried(finding, seen.part(part), theirs)
    text, words = (theirs, moved) if moved else (seen.part(part), finding)
    name = "Rationale" if part is Part.RATIONALE else "" if moved or judged.is_gone else "As suggested"
    opening = excerpt(lead_in.text, len(lead_in.text), len(lead_in.text), _LEAD_IN_REACH) if lead_in else ""
    return {
        layout.NUMBER.header: judged.number or "",
        layout.AUTHOR_TEXT.header: _paragraphs(("", opening), (name, excerpt(text, words.start, words.end, _REACH, 1))),
        layout.PROBLEM.header: _paragraphs(
            *labels.analyst_says(judged), (labels.rule_title(report, finding.rule), finding.message)
        ),
        layout.ASKED.header: _paragraphs(
            ("", labels.what_is_asked(report, judged)),
            ("Suggested", _suggestion(text, "" if row.removed else row.part(part))),
        ),
        layout.AUTHOR_SEVERITY.header: judged.remarks.severity or ("question" if judged.question else ""),
    }


def _suggestion(old: str, new: str) -> Value:
    """What the analyst's rewrite changes."""
    if old == new or not new:
        return "" if new else "Delete it."
    changes = [piece for piece in compare(old, new) if not piece.same]
    if not any(new[one.new_start : one.new_end].strip() for one in changes):  # then there is nothing to mark
        gone = filter(None, (old[one.old_start : one.old_end].strip(" ,") for one in changes))
        return f"Delete {words}." if (words := " and ".join(map(quoted, gone))) else new
    return excerpt(new, changes[0].new_start, changes[-1].new_end, _SUGGESTION_REACH, emphasis=Emphasis.ADDED)


def _paragraphs(*named: tuple[str, Value]) -> list[Stretch]:
    pieces: list[Stretch] = []
    for name, value in named:
        if value:
            pieces += [Stretch("\n")] * bool(pieces) + [Stretch(f"{name}: ", emphasis=Emphasis.BOLD)] * bool(name)
            pieces += [Stretch(value)] if isinstance(value, str) else value
    return pieces


def _write_about(sheet: Sheet, report: Report) -> None:
    sheet.sheet_view.showGridLines = False
    set_up_page(sheet)
    cells = RowWriter(sheet, (18, 90))
    for name, value in (("How to reply", _HOW_TO_REPLY), *provenance(report)):
        cells.add_row([StyledValue(name, CellStyle.LABEL), StyledValue(value)])
