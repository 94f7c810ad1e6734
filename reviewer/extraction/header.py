"""Finds a table's header under any titles, and names its columns."""

from collections import Counter
from dataclasses import dataclass, replace

from reviewer.formats.reading import wording
from reviewer.formats.reading.blocks import Table, column_letter
from reviewer.formats.reading.labels import is_id
from reviewer.formats.reading.names import ColumnRole, field_of, is_in

_MAX_TABLES = 50  # on one sheet
_SEARCHED_ROWS = 40
_SEARCHED_ROWS_ON_PAGE = 4


@dataclass(frozen=True, slots=True)
class Header:
    names: tuple[str, ...]  # one for each column, and unique
    given: tuple[str, ...]  # as the table has them: empty or repeated at times
    body: range  # the rows under it
    number: int = 0  # the header's row as the source counts it; 0 for none
    top: int = 0  # the first of the rows above the body that belong to it

    @property
    def first_row(self) -> int:
        return self.body.start


def find_header(table: Table, chosen: int | None = None, wanted: tuple[str, ...] = ()) -> Header:
    """`chosen` is the analyst's row number, and `wanted` are names that they expect in it."""
    if table.names is not None:
        return _named(table, table.names, 0, 0)
    if chosen is not None:
        first = sum(number <= chosen for number in table.numbers)
        found = first > 0 and table.numbers[first - 1] == chosen
        return _named(table, table.rows[first - 1] if found else [], first, chosen)
    row = _row_with(table, wanted)
    if row is None:
        row = _best_row(table)
    if row is None:
        return _named(table, [], 0, 0)
    for upper in (row, row - 1):
        if _is_two_rows(table, upper, upper == row):
            return _named(table, _stacked(table, upper), upper + 2, table.numbers[upper + 1])
    return _named(table, table.rows[row], row + 1, table.numbers[row])


def with_later_headers(table: Table, first: Header) -> list[Header]:
    """A sheet may hold further tables, with other columns, below the first. Not each has a header."""
    headers = [first]
    for row in first.body[1:]:
        cells, start = table.rows[row], headers[-1].first_row
        if len(cells) < 2 or len(headers) > _MAX_TABLES:
            continue
        is_set_off = table.numbers[row] > table.numbers[row - 1] + 1 or sum(map(bool, table.rows[row - 1])) == 1
        if _is_later_header(table, row) and cells != table.rows[start - 1]:
            header = _named(table, cells, row + 1, table.numbers[row])
        elif is_set_off and _is_shifted(cells, table.rows[max(start, row - _SEARCHED_ROWS_ON_PAGE) : row]):
            header = _named(table, [], row, 0)
        else:
            continue
        headers[-1:] = replace(headers[-1], body=range(start, row)), replace(header, top=row)
    return headers


def _is_later_header(table: Table, row: int) -> bool:
    cells = table.rows[row]
    if any(len(cell) > 40 or cell[-1:].isdigit() for cell in cells):
        return False
    named = len({field_of(cell)[0] for cell in cells} & {ColumnRole.TEXT, ColumnRole.ID})
    is_set_off = table.numbers[row] > table.numbers[row - 1] + 1 and sum(map(bool, cells)) > 1
    return named == 2 or bool(named and is_set_off and _differs_from_body(table, row))


def _is_shifted(cells: list[str], above: list[list[str]]) -> bool:
    """Both its id and its statement stand in columns where the rows above have none."""
    for test in (is_id, wording.is_statement):
        own, usual = ({at for row in rows for at, cell in enumerate(row) if test(cell)} for rows in ([cells], above))
        if not (own and usual) or own & usual:
            return False
    return True


def same_name(name: str) -> str:
    return " ".join(name.split()).casefold()


def _named(table: Table, cells: list[str], first_row: int, number: int) -> Header:
    width = max(len(cells), max(map(len, table.rows), default=0))
    given = [" ".join(cell.split()) for cell in cells] + [""] * (width - len(cells))
    names: dict[str, None] = {}
    repeats: Counter[str] = Counter()
    for column, name in enumerate(given):
        name = unique = name or f"Column {column_letter(column)}"
        while unique in names:
            repeats[name] += 1
            unique = f"{name} ({repeats[name] + 1})"
        names[unique] = None
    return Header(tuple(names), tuple(given), range(first_row, len(table.rows)), number)


def _row_with(table: Table, wanted: tuple[str, ...]) -> int | None:
    names = {same_name(name) for name in wanted if len(name) > 2 or not name.isalpha()}
    rows = enumerate(table.rows[:_SEARCHED_ROWS] if names else ())
    return next((row for row, cells in rows if names <= set(map(same_name, cells))), None)


def _is_labels(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    if not filled or (is_id(filled[0]) and field_of(filled[0])[0] is not ColumnRole.ID and _known(cells) < 4):
        return False
    odd = sum(
        field_of(cell)[0] is None and (len(cell) > 80 or (wording.is_statement(cell) and wording.word_count(cell) > 3))
        for cell in filled
    )
    return odd == 0 or (odd <= (len(filled) + 1) // 4 and _known(cells) >= (2 if len(filled) > 3 else 3))


def _known(cells: list[str]) -> float:
    fields = [field_of(cell)[0] for cell in cells[:100] if not cell.endswith(".") or len(cell) < 12]
    return sum(field is not None for field in fields) + (ColumnRole.ID in fields) + (ColumnRole.TEXT in fields)


def _best_row(table: Table) -> int | None:
    head = table.rows[: _SEARCHED_ROWS if table.is_sheet else _SEARCHED_ROWS_ON_PAGE]
    filled = [sum(map(bool, cells)) for cells in table.rows[: 5 * _SEARCHED_ROWS]]
    usual = sorted(filled)[len(filled) * 2 // 3] if filled else 0
    best, best_score = None, 0.0
    statements = 0
    for row, cells in enumerate(head):
        if not _is_labels(cells):
            statements += filled[row] >= (usual if best is None else 2) and any(map(wording.is_statement, cells))
            settled = best_score >= 3 and statements and any(map(is_id, cells))
            if statements >= 3 or settled:
                break
            continue
        known = _known(cells)
        if filled[row] * 2 <= usual and filled[row] < 2:
            continue  # a title
        if known >= 2 or (known and filled[row] >= max(usual, 2)):
            score = known + filled[row] / 10 - 2 * statements
        elif filled[row] >= max(usual, 2) and not statements and _differs_from_body(table, row):
            score = 0.5
        else:
            continue
        if score > best_score + (0 if best is None or usual < 2 or best_score < 4 else 1):
            best, best_score = row, score
    return best


def _differs_from_body(table: Table, row: int) -> bool:
    """A header in words that we do not know still stands over ids or sentences."""
    below = range(row + 1, min(row + 11, len(table.rows)))
    if not below or any(wording.word_count(cell) > 4 for cell in table.rows[row]):
        return False
    return any(
        name
        and sum(is_id(cell := table.cell(at, column)) or wording.word_count(cell) > 6 for at in below) > len(below) / 2
        for column, name in enumerate(table.rows[row][:100])
    )


def _is_two_rows(table: Table, upper: int, upper_is_best: bool) -> bool:
    if upper < 0 or upper + 2 >= len(table.rows) or table.numbers[upper] + 1 != table.numbers[upper + 1]:
        return False
    top, bottom = table.rows[upper], table.rows[upper + 1]
    if upper_is_best and not table.cell(upper + 1, 0) and sum(is_in("stem", cell) for cell in bottom[:100]) > 1:
        return True  # "The system shall allow" and "to" stand under "Requirement"
    if not (_is_labels(top) and _is_labels(bottom)) or min(sum(map(bool, top)), sum(map(bool, bottom))) < 2:
        return False
    spans = any(cell and not table.cell(upper, column) for column, cell in enumerate(bottom))
    reaches_down = any(cell and not table.cell(upper + 1, column) for column, cell in enumerate(top))
    return (
        spans and (reaches_down or (upper_is_best and _known(bottom) >= 3)) and all(len(cell) < 60 for cell in bottom)
    )


def _stacked(table: Table, upper: int) -> list[str]:
    width = max(len(table.rows[upper]), len(table.rows[upper + 1]))
    return [table.cell(upper + 1, column) or table.cell(upper, column) for column in range(width)]
