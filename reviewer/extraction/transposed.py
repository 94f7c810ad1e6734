"""Turns a table that has a column for each requirement into one that has a row for each."""

from itertools import zip_longest

from reviewer.formats.reading import names, wording
from reviewer.formats.reading.blocks import Table
from reviewer.formats.reading.labels import is_id
from reviewer.formats.reading.names import ColumnRole
from reviewer.formats.reading.text import Text
from reviewer.formats.writing.line_keys import LOOKS_LIKE_KEY

_MAX_FIELDS = 60


class Transposed(Table):
    def __init__(self, source: Table) -> None:
        super().__init__(source.name)
        self._source = source
        self.is_sheet, self.hidden = source.is_sheet, source.hidden
        # An annotated copy that comes back has our cells, and last our key, at the end of the statements' row.
        untouched = [cells for cells in source.rows if not any(map(LOOKS_LIKE_KEY.match, cells[-1:]))]
        width = max(map(len, untouched or source.rows))
        self.rows = [list(cells) for cells in zip_longest(*source.rows, fillvalue="")][:width]
        self.numbers = list(range(1, len(self.rows) + 1))
        self.struck = {(column, row) for row, column in source.struck}

    def text(self, row: int, column: int) -> Text:
        return self._source.text(column, row)

    def location(self, row: int, column: int) -> str:
        return self._source.location(column, row)


def runs_across(table: Table) -> bool:
    """One row has more statements than any column, and either its name or a row of ids shows that they are peers."""
    if table.names is not None or len(table.rows) > _MAX_FIELDS or max(map(len, table.rows), default=0) < 3:
        return False
    stating = [[wording.is_statement(cell) for cell in cells] for cells in table.rows]
    count, cells = max(zip(map(sum, stating), table.rows, strict=True))
    if count <= max(map(sum, zip_longest(*stating, fillvalue=False))):
        return False
    is_named = names.field_of(next(filter(None, cells), ""))[0] is ColumnRole.TEXT
    ids = max(sum(map(is_id, other)) for other in table.rows if other is not cells) if table.rows[1:] else 0
    return is_named + (ids >= count) + (count > 2) > 1
