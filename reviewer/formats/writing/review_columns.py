"""The columns that carry a review into the analyst's own workbook, CSV or ReqIF."""

from collections.abc import Iterator, Sequence

from reviewer.formats.writing import labels
from reviewer.formats.writing.layout import ExportColumn, free_header, normal_header
from reviewer.formats.writing.placing import Placed
from reviewer.formats.writing.text import Stretch, marked
from reviewer.model.decision import JudgedFinding, State
from reviewer.model.finding import TIER_NAMES
from reviewer.model.report import Report, ReportRow
from reviewer.model.row import Status

PREFIX = "Review: "
DELETED = "deleted"

FINDINGS = ExportColumn(f"{PREFIX}Findings", 60, identifies=True)
REVISED_TEXT = ExportColumn(f"{PREFIX}Revised text", 45, editable=True)
REVISED_RATIONALE = ExportColumn(f"{PREFIX}Revised rationale", 36, editable=True, optional=True)
ADDED = ExportColumn(f"{PREFIX}Added below", 45, optional=True)
STATUS = ExportColumn(f"{PREFIX}Status", 17, editable=True, choices=tuple(status.value for status in Status))
COMMENT = ExportColumn(f"{PREFIX}Comment", 32, editable=True)
_FIXED = (FINDINGS, REVISED_TEXT, REVISED_RATIONALE, ADDED, STATUS, COMMENT)

Values = dict[ExportColumn, list[Stretch]]


class ReviewColumns:
    def __init__(self, report: Report) -> None:
        taken = {normal_header(column.header) for column in _FIXED}
        self._own = {
            name: ExportColumn(free_header(PREFIX + name, "own", taken), 24, editable=True)
            for name in report.own_columns
        }
        self.all = (*_FIXED, *self._own.values())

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
        kind = TIER_NAMES[finding.tier] + (", confirmed" if judged.state is State.CONFIRMED else "")
        remarks = "".join(f" {name}: {value}" + "." * value[-1].isalnum() for name, value in labels.remarks_of(judged))
        return [
            Stretch(labels.quoted(finding.text), finding.tier),
            Stretch(f" ({kind}) {judged.question or finding.message}{remarks}"),
        ]
