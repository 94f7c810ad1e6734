"""Says where each row of a review belongs in its source, for the formats that annotate a copy."""

import heapq
from collections import defaultdict
from dataclasses import dataclass, field, replace

from reviewer.formats.writing.labels import some_of
from reviewer.model.report import Report, ReportRow
from reviewer.model.row import Row


@dataclass(frozen=True, slots=True)
class Placed:
    """A requirement that stands in the source."""

    entry: ReportRow
    added: list[ReportRow] = field(default_factory=list)  # what the analyst added or split off below it


def with_relatives(report: Report) -> Report:
    """A split or a merge moves words between rows, so a filter that takes one of them takes the others' wording too."""
    if not report.filtered_out:
        return report
    inside = [*(entry.row for entry in report.rows), *report.removed_rows]
    keys = _related({row.key for row in inside}, [*inside, *report.filtered_out])
    taken = [_wording_of(row) for row in report.filtered_out if row.key in keys]
    return replace(
        report,
        rows=tuple(_interleaved(report, [ReportRow(row) for row in taken if not row.removed])),
        removed_rows=(*report.removed_rows, *(row for row in taken if row.removed)),
        filtered_out=tuple(row for row in report.filtered_out if row.key not in keys),
    )


def placed_rows(report: Report) -> list[Placed]:
    """The rows that the source holds, those that the analyst deleted included."""
    return _place(report)[0]


def placing_warning(report: Report) -> list[str]:
    lost = [entry.row.id for entry in _place(report)[1]]
    return [f"These requirements have no place in the source and are left out: {some_of(lost)}."] if lost else []


def _related(keys: set[str], rows: list[Row]) -> set[str]:
    """`keys`, and those of all rows that a chain of splits and merges joins to them."""
    removed = {row.key for row in rows if row.removed}
    links = defaultdict(list)
    for row in rows:
        for origin in row.derived_from:
            # Once the source has the split-off row, or the merged one is restored, each stands alone.
            if not row.imported.text or origin in removed:
                links[row.key].append(origin)
                links[origin].append(row.key)
    found, waiting = set(keys), list(keys)
    while waiting:
        new = set(links[waiting.pop()]) - found
        found |= new
        waiting += new
    return found


def _wording_of(row: Row) -> Row:
    return replace(row, comment="", own_cells={})


def _interleaved(report: Report, others: list[ReportRow]) -> list[ReportRow]:
    def position(entry: ReportRow) -> float:
        return entry.row.position

    return list(heapq.merge(report.rows, sorted(others, key=position), key=position))


def _place(report: Report) -> tuple[list[Placed], list[ReportRow]]:
    """A new row goes below the row above it. If that is outside the filter, it is given as the source has it."""
    report = with_relatives(report)
    outside = {
        row.key: ReportRow(replace(_wording_of(row), text=row.imported.text, rationale=row.imported.rationale))
        for row in report.filtered_out
        if row.imported.anchors and not row.removed
    }
    placed: list[Placed] = []
    unplaced = []
    for entry in _interleaved(report, [*_deleted(report), *outside.values()]):
        if entry.row.imported.anchors:
            placed.append(Placed(entry))
        elif placed and not entry.row.imported.text:
            placed[-1].added.append(entry)
        else:
            unplaced.append(entry)
    return [each for each in placed if each.added or each.entry.row.key not in outside], unplaced


def _deleted(report: Report) -> list[ReportRow]:
    """What the analyst deleted. A row that a revision dropped has no anchors, and another may hold a row's place."""
    living = [*(entry.row for entry in report.rows), *(row for row in report.filtered_out if not row.removed)]
    claimed = {(), *(row.imported.anchors for row in living)}
    by_place = {row.imported.anchors: row for row in report.removed_rows}
    return [ReportRow(row) for place, row in by_place.items() if place not in claimed]
