"""What the three tables of the reviewed workbook hold, apart from how they look."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from reviewer.formats.writing import labels, layout
from reviewer.formats.writing.finding_keys import finding_place
from reviewer.formats.writing.layout import ExportColumn
from reviewer.formats.writing.text import Value, in_context, marked, rewritten
from reviewer.model.decision import JudgedFinding
from reviewer.model.feedback import Field, FindingPlace
from reviewer.model.finding import TIER_NAMES, Part
from reviewer.model.report import Report, ReportRow


@dataclass(frozen=True, slots=True)
class TableLine:
    values: dict[str, Value]  # by header
    requirement: str  # a key
    finding: FindingPlace | None = None
    depth: int = 0


@dataclass(frozen=True, slots=True)
class SheetTable:
    title: str
    columns: tuple[ExportColumn, ...]
    lines: list[TableLine] = field(default_factory=list)

    def shown_columns(self) -> list[ExportColumn]:
        return [
            column
            for column in self.columns
            if not column.optional or any(line.values.get(column.header) for line in self.lines)
        ]


def tables_of(report: Report) -> tuple[SheetTable, SheetTable, SheetTable]:
    source_names = dict.fromkeys(name for document in report.documents for name in document.columns)
    source_headers, own_headers = layout.extra_headers(source_names, report.own_columns)
    extra_columns = (
        *(ExportColumn(header, 40, wraps=False) for header in source_headers.values()),
        *(ExportColumn(header, 32, 14, field=Field.OWN_CELL) for header in own_headers.values()),
    )
    requirements = SheetTable(layout.REQUIREMENTS_SHEET, layout.REQUIREMENT_COLUMNS + extra_columns)
    findings = SheetTable(layout.FINDINGS_SHEET, layout.FINDING_COLUMNS)
    questions = SheetTable(layout.QUESTIONS_SHEET, layout.QUESTION_COLUMNS)

    for entry, identity in _identified(report, report.rows):
        row = entry.row
        values = identity | _requirement_values(report, entry)
        values |= {source_headers[name]: value for name, value in row.imported.columns if name in source_headers}
        values |= {header: row.own_cells.get(name, "") for name, header in own_headers.items()}
        requirements.lines.append(TableLine(values, row.key, depth=entry.depth))
    for entry, identity in _identified(report, report.with_gone()):
        row = entry.row
        for judged in entry.findings:
            line = TableLine(identity | _finding_values(entry, judged), row.key, finding_place(row, judged))
            findings.lines.append(line)
            if labels.is_asked(judged):
                questions.lines.append(line)
    return requirements, findings, questions


def _identified(report: Report, entries: Iterable[ReportRow]) -> Iterator[tuple[ReportRow, dict[str, Value]]]:
    """Each row with the cells that say which it is."""
    names = labels.document_names(report)
    for entry in entries:
        yield entry, {layout.ID.header: entry.row.id, layout.DOCUMENT.header: names.get(entry.row.document, "")}


def _requirement_values(report: Report, entry: ReportRow) -> dict[str, Value]:
    row = entry.row
    original, revised = rewritten(entry) if row.is_edited else (marked(entry), [])
    return {
        layout.SECTION.header: row.imported.section,
        layout.LEAD_IN.header: entry.lead_in_id or "",
        layout.ORIGINAL_TEXT.header: original,
        layout.REVISED_TEXT.header: revised,
        layout.RATIONALE.header: marked(entry, Part.RATIONALE),
        layout.FINDINGS.header: labels.findings_in_brief(report, entry),
        layout.STATUS.header: row.status.value,
        layout.COMMENT.header: row.comment,
        layout.OTHER_IDS.header: ", ".join(row.imported.aliases),
    }


def _finding_values(entry: ReportRow, judged: JudgedFinding) -> dict[str, Value]:
    finding, remarks = judged.finding, judged.remarks
    return {
        layout.NUMBER.header: judged.number or "",
        layout.TIER.header: TIER_NAMES[finding.tier],
        layout.RULE.header: finding.rule,
        layout.FLAGGED_TEXT.header: finding.text,
        layout.CONTEXT.header: in_context(entry, judged),
        layout.MESSAGE.header: finding.message,
        layout.MARKS.header: labels.marks_of(judged),
        layout.DECISION.header: labels.decision_of(judged).value,
        layout.SEVERITY.header: remarks.severity,
        layout.OWNER.header: remarks.owner,
        layout.NOTE.header: remarks.note,
        layout.RESPONSE.header: judged.response,
        layout.STAGE.header: labels.stage_of(judged),
        layout.HISTORY.header: labels.history_of(judged),
        layout.QUESTION.header: judged.question or "",
        layout.CHOSEN.header: "yes" if remarks.send else "",
        layout.ANSWER.header: judged.answer,
    }
