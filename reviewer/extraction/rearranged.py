"""Turns a table that has a column, or two rows, for each requirement into one that has a row for each."""

from itertools import zip_longest

from reviewer.formats.reading import names, wording
from reviewer.formats.reading.blocks import Table
from reviewer.formats.reading.labels import is_id
from reviewer.formats.reading.names import ColumnRole
from reviewer.formats.reading.text import NO_TEXT, Text
from reviewer.formats.writing.line_keys import LOOKS_LIKE_KEY

_MAX_FIELDS = 60
_SAMPLE = 200


def rearranged(table: Table) -> Table:
    return Transposed(table) if _runs_across(table) else Paired(table) if _alternates(table) else table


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


class Paired(Table):
    """Each row of an id is joined with the row below. Where both fill a column, one cell moves to a new column."""

    def __init__(self, source: Table) -> None:
        super().__init__(source.name)
        self._source, self.is_sheet, self.hidden = source, source.is_sheet, source.hidden
        self._cells: list[dict[int, tuple[int, int]]] = []  # by row and column: the place in the source
        self.hidden_rows = source.hidden_rows  # only counted
        width, is_lower = max(map(len, source.rows)), False
        for row, cells in enumerate(source.rows):
            own = {column: (row, column) for column, cell in enumerate(cells) if cell}
            if is_lower := row > 0 and not is_lower and _is_pair(source, row - 1):
                upper = self._cells.pop()
                for at, column in enumerate(sorted(own.keys() & upper.keys())):
                    own[width + at] = (own if is_id(source.cell(row - 1, column)) else upper).pop(column)
                own |= upper
            self._cells.append(own)
        for row, own in enumerate(self._cells):
            self.rows.append([source.cell(*own[at]) if at in own else "" for at in range(max(own, default=0) + 1)])
            self.numbers.append(source.numbers[max(own.values())[0]] if own else 0)
            self.struck.update((row, column) for column, place in own.items() if place in source.struck)

    def text(self, row: int, column: int) -> Text:
        return self._source.text(*place) if (place := self._cells[row].get(column)) else NO_TEXT

    def location(self, row: int, column: int) -> str:
        return self._source.location(*(self._cells[row].get(column) or max(self._cells[row].values())))


def _is_pair(table: Table, row: int) -> bool:
    column = next((at for at, cell in enumerate(table.rows[row]) if is_id(cell)), None)
    has_id_alone = column is not None and not is_id(table.cell(row + 1, column))
    return has_id_alone and not any(map(wording.is_statement, table.rows[row]))


def _alternates(table: Table) -> bool:
    """From the first one on, nearly every statement stands right under a row that has only its id and attributes."""
    if not table.is_sheet or table.names is not None or table.merged_up:
        return False
    stating = (row for row, cells in enumerate(table.rows[:_SAMPLE]) if any(map(wording.is_statement, cells)))
    paired = [row > 0 and _is_pair(table, row - 1) for row in stating]
    return len(paired) > 1 and paired[0] and sum(paired) >= 0.8 * len(paired)


def _runs_across(table: Table) -> bool:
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
