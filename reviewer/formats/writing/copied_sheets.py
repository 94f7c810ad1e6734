"""What a copy of the analyst's workbook or CSV adds to each line of its sheets."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from reviewer.formats.reading.blocks import Table, Walk, column_letter
from reviewer.formats.writing.layout import ExportColumn
from reviewer.formats.writing.line_keys import LineKey, ProjectKeys
from reviewer.formats.writing.placing import Placed, placed_rows
from reviewer.formats.writing.review_columns import IMPORTED_TEXT, ReviewColumns, Values, distinct_titles
from reviewer.formats.writing.selection import source_of
from reviewer.formats.writing.text import plain
from reviewer.model.report import Report
from reviewer.model.specification import Source

_CELL = re.compile(r"(?:(.*)!)?([A-Z]+)(\d+)", re.S)


@dataclass(frozen=True, slots=True)
class CopiedSheet:
    header_row: int  # 0 where the sheet has none
    text_column: str  # its letter
    columns: list[ExportColumn]
    values: dict[int, Values]  # by row number
    keys: dict[int, LineKey]  # likewise


def copied_sheets(report: Report, source: Walk, as_read: Callable[[str], str]) -> dict[str, CopiedSheet]:
    """By name; the one sheet of a CSV file is "". `as_read` gives what becomes of our text in the file."""
    groups: dict[str, dict[int, list[Placed]]] = defaultdict(lambda: defaultdict(list))
    letters: dict[str, Counter[str]] = defaultdict(Counter)
    for placed in placed_rows(report):
        if cell := _CELL.fullmatch(placed.entry.row.imported.anchors[0].place):
            groups[cell[1] or ""][int(cell[3])].append(placed)
            letters[cell[1] or ""][cell[2]] += 1
    (document,), review = report.documents, ReviewColumns(report)
    layouts = report.extract(Source(document.name, source_of(report)), document.choices).layout.tables
    project = ProjectKeys(report.project, report.secret)
    sheets = {}
    for name, rows in groups.items():
        table = next(block for block in source.blocks if isinstance(block, Table) and name in ("", block.name))
        header_row = next((found.header_row for found in layouts if name in ("", found.name)), 0)
        values = {number: review.values(group) for number, group in rows.items()}
        sheet = CopiedSheet(
            header_row, letters[name].most_common(1)[0][0], review.used_by(list(values.values())), values, {}
        )
        sheet.keys.update(_line_keys(project, table, sheet, rows, as_read))
        sheets[name] = sheet
    return sheets


def _line_keys(
    project: ProjectKeys, table: Table, sheet: CopiedSheet, rows: dict[int, list[Placed]], as_read: Callable[[str], str]
) -> dict[int, LineKey]:
    places = {number: row for row, number in enumerate(table.numbers)}
    width = max(map(len, table.rows))
    headers = [table.cell(places[sheet.header_row], at) if sheet.header_row in places else "" for at in range(width)]
    ours = [as_read(column.header) for column in sheet.columns]
    theirs = {at: title for at, title in distinct_titles(headers + ours).items() if at < width}
    subjects = [title for at, title in theirs.items() if column_letter(at) == sheet.text_column]
    ids = [theirs[at] for at in _id_columns(table, places, rows) if at in theirs and theirs[at] not in subjects]
    keys = {}
    for number, group in rows.items():
        cells = {title: text for at, title in theirs.items() if (text := table.shown(places[number], at))}
        cells |= {h: as_read(plain(sheet.values[number][c])) for h, c in zip(ours, sheet.columns, strict=True)}
        cells[IMPORTED_TEXT] = group[0].entry.row.imported.text
        keys[number] = project.seal(project.line([one.entry.row.key for one in group], cells, ids, subjects, ours))
    return keys


def _id_columns(table: Table, places: dict[int, int], rows: dict[int, list[Placed]]) -> Sequence[int]:
    """The one that most often holds the requirement's id, if any does."""
    found = Counter(
        at
        for number, group in rows.items()
        for at, cell in enumerate(table.rows[places[number]])
        if cell and cell == group[0].entry.row.imported.id
    )
    return [at for at, _ in found.most_common(1)]
