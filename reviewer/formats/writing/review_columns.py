"""The columns that carry a review into the analyst's own workbook, CSV or ReqIF."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from reviewer.formats.writing import labels
from reviewer.formats.writing.layout import ExportColumn, free_header, normal_header
from reviewer.formats.writing.placing import Placed, placed_rows, reread
from reviewer.formats.writing.text import Stretch, marked
from reviewer.model.decision import JudgedFinding, State
from reviewer.model.feedback import Field
from reviewer.model.finding import TIER_NAMES
from reviewer.model.report import Report, ReportRow
from reviewer.model.row import Status

PREFIX = "Review: "
DELETED = "deleted"

FINDINGS = ExportColumn(f"{PREFIX}Findings", 60, identifies=True)
REVISED_TEXT = ExportColumn(f"{PREFIX}Revised text", 45, field=Field.TEXT)
REVISED_RATIONALE = ExportColumn(f"{PREFIX}Revised rationale", 36, field=Field.RATIONALE, optional=True)
ADDED = ExportColumn(f"{PREFIX}Added below", 45, optional=True)
STATUS = ExportColumn(f"{PREFIX}Status", 17, field=Field.STATUS, choices=tuple(status.value for status in Status))
COMMENT = ExportColumn(f"{PREFIX}Comment", 32, field=Field.COMMENT)
FIXED = (FINDINGS, REVISED_TEXT, REVISED_RATIONALE, ADDED, STATUS, COMMENT)
_CELL = re.compile(r"(?:(.*)!)?([A-Z]+)(\d+)", re.S)

Values = dict[ExportColumn, list[Stretch]]


class ReviewColumns:
    def __init__(self, report: Report) -> None:
        taken = {normal_header(column.header) for column in FIXED}
        self._own = {
            name: ExportColumn(free_header(PREFIX + name, "own", taken), 24, field=Field.OWN_CELL)
            for name in report.own_columns
        }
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
        kind = TIER_NAMES[finding.tier] + (", confirmed" if judged.state is State.CONFIRMED else "")
        remarks = "".join(f" {name}: {value}" + "." * value[-1].isalnum() for name, value in labels.remarks_of(judged))
        return [
            Stretch(labels.quoted(finding.text), finding.tier),
            Stretch(f" ({kind}) {judged.question or finding.message}{remarks}"),
        ]


@dataclass(frozen=True, slots=True)
class SheetLines:
    header_row: int  # 0 where the sheet has none
    text_column: str  # its letter
    columns: list[ExportColumn]
    values: dict[int, Values]  # by row number
    keys: dict[int, str]  # likewise, of the requirements on that row


def lines_by_sheet(report: Report) -> dict[str, SheetLines]:
    """The one sheet of a CSV file has the name ""."""
    groups: dict[str, dict[int, list[Placed]]] = {}
    letters: dict[str, str] = {}
    for placed in placed_rows(report):
        if cell := _CELL.fullmatch(placed.entry.row.imported.anchors[0].place):
            groups.setdefault(cell[1] or "", {}).setdefault(int(cell[3]), []).append(placed)
            letters.setdefault(cell[1] or "", cell[2])
    tables = reread(report).layout.tables
    review = ReviewColumns(report)
    sheets = {}
    for name, rows in groups.items():
        header_row = next((table.header_row for table in tables if name in ("", table.name)), 0)
        values = {number: review.values(group) for number, group in rows.items()}
        keys = {number: " ".join(placed.entry.row.key for placed in group) for number, group in rows.items()}
        sheets[name] = SheetLines(header_row, letters[name], review.used_by(list(values.values())), values, keys)
    return sheets
