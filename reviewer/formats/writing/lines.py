"""What goes on which line of the source's sheets."""

import re
from dataclasses import dataclass

from reviewer.formats.writing.layout import ExportColumn
from reviewer.formats.writing.placing import Placed, placed_rows, reread
from reviewer.formats.writing.review_columns import ReviewColumns, Values
from reviewer.model.report import Report

_CELL = re.compile(r"(?:(.*)!)?([A-Z]+)(\d+)", re.S)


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
