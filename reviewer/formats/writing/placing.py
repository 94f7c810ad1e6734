"""Says where each row of a review belongs in its source, for the formats that annotate a copy."""

from dataclasses import dataclass, field

from reviewer.formats.writing.labels import some_of
from reviewer.formats.writing.selection import source_of
from reviewer.model.report import Report, ReportRow
from reviewer.model.specification import Source, Specification


@dataclass(frozen=True, slots=True)
class Placed:
    """A requirement that stands in the source."""

    entry: ReportRow
    added: list[ReportRow] = field(default_factory=list)  # what the analyst added or split off below it


def reread(report: Report) -> Specification:
    (document,) = report.documents
    return report.extract(Source(document.name, source_of(report)), document.choices)


def placed_rows(report: Report) -> list[Placed]:
    """The rows that the source holds, those that the analyst deleted included."""
    return _place(report)[0] + [Placed(entry) for entry in _deleted(report)]


def placing_warning(report: Report) -> list[str]:
    lost = [entry.row.id for entry in _place(report)[1]]
    return [f"These requirements have no place in the source and are left out: {some_of(lost)}."] if lost else []


def _place(report: Report) -> tuple[list[Placed], list[ReportRow]]:
    placed: list[Placed] = []
    by_key: dict[str, Placed] = {}
    unplaced = []
    for entry in report.rows:
        row = entry.row
        if row.imported.anchors:
            placed.append(by_key.setdefault(row.key, Placed(entry)))
            continue
        # Under a filter the row above may be far away, so only the row that it was split from will do.
        neighbour = placed[-1] if placed and not report.scope else None
        above = neighbour or next((by_key[key] for key in row.derived_from if key in by_key), None)
        if above and not row.imported.text:
            by_key[row.key] = above
            above.added.append(entry)
        else:
            unplaced.append(entry)
    return placed, unplaced


def _deleted(report: Report) -> list[ReportRow]:
    """What the analyst deleted. A row counts only if the stored source still has its text at its anchors."""
    if not any(row.imported.anchors for row in report.removed_rows):
        return []
    unclaimed = {(found.text, found.anchors) for found in reread(report).requirements if found.anchors}
    unclaimed -= {(entry.row.imported.text, entry.row.imported.anchors) for entry in report.rows}
    by_place = {(row.imported.text, row.imported.anchors): row for row in report.removed_rows}
    return [ReportRow(row) for place, row in by_place.items() if place in unclaimed]
