"""Writes the findings as CSV: a line for each, and one for each requirement that has none."""

import csv
import re
from pathlib import Path

from reviewer.formats.writing import labels
from reviewer.formats.writing.steps import watched
from reviewer.formats.writing.text import clean
from reviewer.model.decision import JudgedFinding
from reviewer.model.finding import TIER_NAMES
from reviewer.model.progress import Progress
from reviewer.model.report import Report

_ROW_HEADERS = ("ID", "Document", "Section", "Lead-in", "Requirement", "Revised text", "Status", "Comment")
_FINDING_HEADERS = (
    "Tier", "Rule", "Text", "Message", "Question", "Marks", "Decision", "Severity", "Owner", "Note",
    "Author's response", "Answer",
)  # fmt: skip
HEADERS = _ROW_HEADERS + _FINDING_HEADERS  # those that every release writes
_LIFE_HEADERS = ("No.", "Stage")
_SIGNS = "=+\\-@＝＋－＠"
_FORMULA = re.compile(rf"\s*[{_SIGNS}]|[\t\n]")
# Where the list separator is ";", Excel starts a new cell after each ";" and line break, even inside our quotes.
_LATER_FORMULA = re.compile(r'(?<=[;\t\n])(?=[ "]*(?:=|[+\-@](?:[^;\n]*\||\w+\()))')
_GUARD = re.compile(rf"(?:^|(?<=[;\t\n]))'(?=[\s\"]*[{_SIGNS}])")


def inert(text: str) -> str:
    """Text that a spreadsheet will not run: an apostrophe stands before whatever it would take for a formula."""
    text = _LATER_FORMULA.sub("'", clean(text))
    return f"'{text}" if _FORMULA.match(text) else text


def unguarded(text: str) -> str:
    """Without the apostrophes that `inert` adds."""
    return _GUARD.sub("", text)


def warnings(report: Report) -> tuple[str, ...]:
    return ()


def write(report: Report, path: Path, progress: Progress) -> None:
    names = {document.key: document.name for document in report.documents}
    # The byte order mark tells Excel that it is UTF-8.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        table = csv.writer(file, quoting=csv.QUOTE_ALL)
        table.writerow((*HEADERS, *_LIFE_HEADERS))
        present = {row.key: row for row in (*(entry.row for entry in report.rows), *report.removed_rows)}
        for entry in watched(list(report.with_gone()), progress):
            row = present.get(entry.row.key, entry.row)
            place = (row.id, names.get(row.document, ""), row.imported.section, entry.lead_in_id or "")
            texts = (row.imported.text, row.text if row.is_edited else "", row.status.value, row.comment)
            start = [inert(cell) for cell in (*place, *texts)]
            endings = list(map(_finding_cells, entry.findings)) or [[""] * len(_FINDING_HEADERS + _LIFE_HEADERS)]
            table.writerows(start + ending for ending in endings)


def _finding_cells(judged: JudgedFinding) -> list[str]:
    finding, remarks = judged.finding, judged.remarks
    found = (TIER_NAMES[finding.tier], finding.rule, finding.text, finding.message, judged.question or "")
    decided = (labels.marks_of(judged), labels.decision_of(judged).value, remarks.severity, remarks.owner)
    said = (remarks.note, judged.response, judged.answer, judged.number or "", labels.stage_of(judged))
    return [inert(cell) for cell in (*found, *decided, *said)]
