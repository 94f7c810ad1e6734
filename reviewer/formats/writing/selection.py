"""Narrows a report to what one export holds."""

from dataclasses import dataclass, replace

from reviewer.model.decision import JudgedFinding, State
from reviewer.model.errors import ReviewerError
from reviewer.model.report import Report


@dataclass(frozen=True, slots=True)
class ExportOptions:
    document: str | None = None  # a key: export this document alone
    all_findings: bool = False  # comment on open findings too


def of_document(report: Report, key: str | None) -> Report:
    if key is None:
        return report
    documents = tuple(document for document in report.documents if document.key == key)
    if not documents:
        raise ReviewerError("That document is not in this review.")
    rows = tuple(entry for entry in report.rows if entry.row.document == key)
    removed = tuple(row for row in report.removed_rows if row.document == key)
    filtered_out = tuple(row for row in report.filtered_out if row.document == key)
    return replace(report, documents=documents, rows=rows, removed_rows=removed, filtered_out=filtered_out)


def source_of(report: Report) -> bytes:
    """The file that an annotated copy starts from."""
    (document,) = report.documents
    return report.sources[document.key]


def for_comments(report: Report, all_findings: bool, notes: list[str]) -> Report:
    """An author should get what the analyst stands behind: confirmed findings and chosen questions."""

    def is_sent(judged: JudgedFinding) -> bool:
        return judged.stands and (all_findings or judged.state is State.CONFIRMED or judged.remarks.send)

    rows = tuple(replace(entry, findings=tuple(filter(is_sent, entry.findings))) for entry in report.rows)
    if not any(entry.findings for entry in rows) and any(j.stands for entry in report.rows for j in entry.findings):
        notes.append(
            "No finding is confirmed and no question is chosen, so none becomes a comment. "
            "Confirm some, or export with all findings."
        )
    return replace(report, rows=rows)
