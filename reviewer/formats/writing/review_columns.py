"""The columns that carry a review into the analyst's own workbook, CSV or ReqIF."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from reviewer.formats.reading.blocks import column_letter
from reviewer.formats.writing.labels import standing_of
from reviewer.formats.writing.layout import (
    HIDDEN_PREFIX,
    ExportColumn,
    free_header,
    header_key,
    is_hidden_header,
    normal_header,
)
from reviewer.formats.writing.placing import Placed
from reviewer.formats.writing.text import Stretch, marked
from reviewer.model.decision import JudgedFinding
from reviewer.model.feedback import Field
from reviewer.model.report import Report, ReportRow
from reviewer.model.row import Status
from reviewer.model.wording import quoted

PREFIX = "Review: "
DELETED = "deleted"

FINDINGS = ExportColumn(f"{PREFIX}Findings", 60)
REVISED_TEXT = ExportColumn(f"{PREFIX}Revised text", 45, field=Field.TEXT)
REVISED_RATIONALE = ExportColumn(f"{PREFIX}Revised rationale", 36, field=Field.RATIONALE, optional=True)
ADDED = ExportColumn(f"{PREFIX}Added below", 45, optional=True)
STATUS = ExportColumn(f"{PREFIX}Status", 17, field=Field.STATUS, choices=tuple(status.value for status in Status))
COMMENT = ExportColumn(f"{PREFIX}Comment", 32, field=Field.COMMENT)
FIXED = (FINDINGS, REVISED_TEXT, REVISED_RATIONALE, ADDED, STATUS, COMMENT)
IMPORTED_TEXT = f"{HIDDEN_PREFIX}imported text"  # no column, but a line's key holds its digest as if it were

Values = dict[ExportColumn, list[Stretch]]


def own_columns(names: Iterable[str]) -> dict[str, ExportColumn]:
    taken = {normal_header(column.header) for column in FIXED}
    return {name: ExportColumn(free_header(PREFIX + name, "own", taken), 24, field=Field.OWN_CELL) for name in names}


def is_review_header(header: str) -> bool:
    return header_key(header).startswith(PREFIX.casefold())


def distinct_titles(headers: Sequence[str]) -> dict[int, str]:
    """A title for each column but our hidden ones. In a copy of a copy, the rightmost of ours count."""
    titles, seen = {}, Counter[str]()
    for at in sorted(range(len(headers)), key=lambda at: -at if is_review_header(headers[at]) else at):
        if not is_hidden_header(headers[at]):
            title = headers[at] or f"column {column_letter(at)}"
            seen[key := header_key(title)] += 1
            titles[at] = title if seen[key] == 1 else f"{title} ({seen[key]})"
    return dict(sorted(titles.items()))


class ReviewColumns:
    def __init__(self, report: Report) -> None:
        self._own = own_columns(report.own_columns)
        self.all = (*FIXED, *self._own.values())

    def used_by(self, lines: Sequence[Values]) -> list[ExportColumn]:
        return [column for column in self.all if not column.optional or any(line[column] for line in lines)]

    def values(self, group: Sequence[Placed]) -> Values:
        """One line of the source. Where it holds several requirements, each value starts with the id."""
        values: Values = {column: [] for column in self.all}
        for placed in group:
            for column, entry, pieces in self._parts(placed):
                if any(piece.text for piece in pieces):
                    name = f"{entry.row.id}: " if len(group) > 1 or entry is not placed.entry else ""
                    values[column] += [Stretch("\n" * bool(values[column]) + name), *pieces]
        return values

    def _parts(self, placed: Placed) -> Iterator[tuple[ExportColumn, ReportRow, list[Stretch]]]:
        own, row = placed.entry, placed.entry.row
        yield STATUS, own, [Stretch(DELETED if row.removed else row.status.value)]
        if row.is_edited and not row.removed:
            yield REVISED_TEXT, own, marked(own)
        if row.rationale != row.imported.rationale:
            yield REVISED_RATIONALE, own, [Stretch(row.rationale)]
        for entry in (own, *placed.added):
            if entry is not own:
                yield ADDED, entry, marked(entry)
            yield COMMENT, entry, [Stretch(entry.row.comment)]
            for name, column in self._own.items():
                yield column, entry, [Stretch(entry.row.own_cells.get(name, ""))]
            for judged in entry.findings:
                if judged.stands:
                    yield FINDINGS, entry, self._finding(judged)

    def _finding(self, judged: JudgedFinding) -> list[Stretch]:
        finding = judged.finding
        kind = ", ".join(filter(None, (judged.number, *standing_of(judged))))
        said = {"Owner": judged.remarks.owner, "Note": judged.remarks.note}
        said |= {"Author's response": judged.response, "Answer": judged.answer}
        remarks = "".join(f" {name}: {text}" + "." * text[-1].isalnum() for name, text in said.items() if text)
        return [
            Stretch(quoted(finding.text), finding.tier),
            Stretch(f" ({kind}) {judged.question or finding.message}{remarks}"),
        ]
