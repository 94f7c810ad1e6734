"""Finds a page's tables: by their ruled lines or, where they have none, by their header."""

from bisect import bisect_right
from dataclasses import dataclass, field
from itertools import pairwise

from reviewer.formats.pdf.ink import Box, Page, PrintedWord
from reviewer.formats.pdf.lines import PrintedLine, printed_lines
from reviewer.formats.reading.names import ColumnRole, field_of

_NEAR = 3.5  # points
_TOUCHING = 1.6  # an underline comes nearly as close to a cell's border
_MAX_LINES = 600
_Rule = tuple[float, float, float]  # where it stands, and where it starts and ends


@dataclass(slots=True, eq=False)
class RuledTable:
    xs: list[float]
    ys: list[float]
    across: list[_Rule] | None = None  # None where every cell stands alone
    down: list[_Rule] = field(default_factory=list)
    cells: dict[tuple[int, int], list[PrintedWord]] = field(default_factory=dict)

    def take(self, word: PrintedWord) -> bool:
        """Puts the word into its cell, if it is in the table."""
        x = min(word.left + 2, (word.left + word.right) / 2)
        if not (self.xs[0] <= x < self.xs[-1] and self.ys[0] <= word.middle < self.ys[-1]):
            return False
        row, column = bisect_right(self.ys, word.middle) - 1, bisect_right(self.xs, x) - 1
        while column and self.across is not None and not _covers(self.down, self.xs[column], word.middle):
            column -= 1
        while self.is_open_above(row, column):
            row -= 1
        self.cells.setdefault((row, column), []).append(word)
        return True

    def is_open_above(self, row: int, column: int) -> bool:
        middle = (self.xs[column] + self.xs[column + 1]) / 2
        return row > 0 and self.across is not None and not _covers(self.across, self.ys[row], middle)

    def margin(self, row: int, column: int) -> float:
        """The right edge of the cell."""
        middle = (self.ys[row] + self.ys[row + 1]) / 2
        edges = self.xs[column + 1 :]
        return next((x for x in edges if self.across is None or _covers(self.down, x, middle)), edges[-1])


def ruled_grids(rules: list[Box]) -> list[RuledTable]:
    across = _merged(
        [((top + bottom) / 2, left, right) for left, top, right, bottom in rules if right - left > bottom - top]
    )
    down = _merged(
        [((left + right) / 2, top, bottom) for left, top, right, bottom in rules if right - left <= bottom - top]
    )
    if len(across) + len(down) > _MAX_LINES:
        return []
    groups: list[tuple[set[_Rule], list[_Rule]]] = []
    for rule in down:
        x, top, bottom = rule
        crossing = {
            o for o in across if top - _NEAR <= o[0] <= bottom + _NEAR and o[1] - _TOUCHING <= x <= o[2] + _TOUCHING
        }
        touched = [group for group in groups if group[0] & crossing]
        groups = [group for group in groups if not group[0] & crossing]
        groups.append((crossing.union(*(group[0] for group in touched)), [rule, *(r for g in touched for r in g[1])]))
    grids = []
    for crossing, uprights in groups:
        if len(crossing) >= 2:
            xs = _distinct([*(r[0] for r in uprights), min(r[1] for r in crossing), max(r[2] for r in crossing)])
            ys = _distinct([*(r[0] for r in crossing), min(r[1] for r in uprights), max(r[2] for r in uprights)])
            if len(xs) > 2 and len(ys) > 1:
                grids.append(RuledTable(xs, ys, list(crossing), uprights))
    return sorted(grids, key=lambda grid: grid.ys[-1] - grid.ys[0])  # an inner table takes its words first


def column_starts(line: PrintedLine) -> list[float]:
    """Where the columns begin, if the line is a header with an id and a text."""
    cells: list[list[PrintedWord]] = []
    for word in line.words:
        if cells and word.left - cells[-1][-1].right < 0.7 * word.height:
            cells[-1].append(word)
        else:
            cells.append([word])
    fields = {field_of(" ".join(word.text for word in cell))[0] for cell in cells} if len(cells) > 1 else set()
    return [cell[0].left - _NEAR for cell in cells] if {ColumnRole.ID, ColumnRole.TEXT} <= fields else []


def aligned_grids(page: Page, words: list[PrintedWord], carried: list[float]) -> tuple[list[RuledTable], list[float]]:
    """Tables without upright rules. `carried` are the columns of one that ran to the end of the last page."""
    grids: list[RuledTable] = []
    grid = RuledTable(carried, []) if carried else None
    for line in printed_lines(words, page.number):
        top, bottom = min(word.top for word in line.words), max(word.bottom for word in line.words)
        if starts := column_starts(line):
            grids.append(grid := RuledTable([*starts, 1e6], [top, bottom]))
        elif grid and _ends_table(line, grid):
            grid = None
        elif grid and not grid.ys:
            grid.ys = [top, bottom]
            grids.append(grid)
        elif grid:
            grid.ys[-1:] = [top, bottom] if line.words[0].left < grid.xs[1] else [bottom]
    return grids, grid.xs if grid else []


def _ends_table(line: PrintedLine, grid: RuledTable) -> bool:
    """Running text crosses the first column's edge, and a heading is bold throughout."""
    crosses = any(word.left < x - 1 and word.right > x + 1 for word in line.words for x in grid.xs[:2])
    return crosses or (line.words[0].left < grid.xs[1] and line.body.bold and line.words[-1].bold)


def same_columns(one: list[float], other: list[float]) -> bool:
    """Facing pages may shift a table sideways."""
    widths = [[right - left for left, right in pairwise(xs)] for xs in (one, other)]
    return len(one) == len(other) and all(abs(a - b) <= 2 * _NEAR for a, b in zip(*widths, strict=True))


def _covers(rules: list[_Rule], at: float, point: float) -> bool:
    return any(abs(place - at) <= _NEAR and start <= point <= end for place, start, end in rules)


def _distinct(values: list[float]) -> list[float]:
    kept: list[float] = []
    for value in sorted(values):
        if not kept or value - kept[-1] > _NEAR:
            kept.append(value)
    return kept


def _merged(rules: list[_Rule]) -> list[_Rule]:
    """Borders are drawn cell by cell; this makes whole lines of them."""
    places = _distinct([rule[0] for rule in rules])
    merged: list[_Rule] = []
    for place, start, end in sorted((places[bisect_right(places, at) - 1], start, end) for at, start, end in rules):
        if merged and merged[-1][0] == place and start <= merged[-1][2] + 2 * _TOUCHING:
            merged[-1] = (place, merged[-1][1], max(end, merged[-1][2]))
        else:
            merged.append((place, start, end))
    return merged
