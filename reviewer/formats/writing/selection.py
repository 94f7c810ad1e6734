"""Narrows a report to what one export holds."""

from dataclasses import dataclass, replace

from reviewer.model.decision import JudgedFinding
from reviewer.model.errors import ReviewerError
from reviewer.model.report import Report, ReportRow
from reviewer.model.row import Row


@dataclass(frozen=True, slots=True)
class ExportOptions:
    document: str | None = None  # a key: export this document alone
    all_findings: bool = False  # comment on open findings too
    with_comments: bool = False  # send the rows' comments to the authors


def of_document(report: Report, key: str | None) -> Report:
    if key is None:
        return report
    documents = tuple(document for document in report.documents if document.key == key)
    if not documents:
        raise ReviewerError("That document is not in this review.")
    rows = tuple(entry for entry in report.rows if entry.row.document == key)
    removed = tuple(row for row in report.removed_rows if row.document == key)
    filtered_out = tuple(row for row in report.filtered_out if row.document == key)
    gone = tuple(entry for entry in report.gone if entry.row.document == key)
    report = replace(report, gone=gone, less_likely=report.less_likely * (documents == report.documents))
    return replace(report, documents=documents, rows=rows, removed_rows=removed, filtered_out=filtered_out)


def source_of(report: Report) -> bytes:
    """The file that an annotated copy starts from."""
    (document,) = report.documents
    return report.sources[document.key]


def for_authors(report: Report, options: ExportOptions) -> Report:
    """Only what the analyst stands behind. The rest is taken out here, so that no writer can let it slip."""

    def is_sent(judged: JudgedFinding) -> bool:
        return judged.is_for_author or (options.all_findings and judged.stands and not judged.is_gone)

    def public(row: Row) -> Row:
        return replace(row, comment=row.comment if options.with_comments else "", own_cells={})

    def sent(entry: ReportRow) -> ReportRow:
        return replace(entry, row=public(entry.row), findings=tuple(filter(is_sent, entry.findings)))

    return replace(
        report,
        rows=tuple(map(sent, report.rows)),
        gone=tuple(entry for entry in map(sent, report.gone) if entry.findings),
        removed_rows=tuple(map(public, report.removed_rows)),
        filtered_out=tuple(map(public, report.filtered_out)),
        own_columns=(),
        notes=(),
        disabled_rules=frozenset(),
        scope=report.scope and "a part of the review",  # a filter names the analyst's columns and searches
    )
