"""Moves the cursor and the selection as Excel does. Qt's own Ctrl moves the cursor and leaves the selection behind."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QItemSelection, QItemSelectionModel
from PySide6.QtGui import QKeyEvent

from reviewer.gui.grid.column_layout import ColumnLayout
from reviewer.gui.grid.keys import ARROWS, Key, Modifier, edge_of_data, step_of
from reviewer.gui.grid.model import GridModel
from reviewer.gui.tables import PlainTable


class Cursor:
    """A line counts the rows in view. A place counts the shown columns from the left."""

    def __init__(
        self, table: PlainTable, model: GridModel, layout: ColumnLayout, height_of: Callable[[int], int]
    ) -> None:
        self._table, self._model, self._layout, self._height_of = table, model, layout, height_of
        self._tabbed_from: dict[tuple[int, int], int] = {}  # where a run of Tabs has led, and the place it began at

    def selected_numbers(self) -> list[int]:
        """The selected columns, from left to right."""
        ranges = self._table.selectionModel().selection()
        chosen = {n for at in range(ranges.size()) for n in range(ranges.at(at).left(), ranges.at(at).right() + 1)}
        return [number for number in self._layout.widths if number in chosen]

    def follow(self, event: QKeyEvent) -> bool:
        """Return whether the key is one that moves or selects."""
        key, held, (line, place) = event.key(), event.modifiers(), self._here()
        is_far, extends = bool(held & Modifier.ControlModifier), bool(held & Modifier.ShiftModifier)
        last_line, last_place = len(self._model.keys) - 1, len(self._layout.widths) - 1
        if held & Modifier.AltModifier:
            return False
        if (step := step_of(event)) and not is_far:
            self._step(*step)
        elif key in ARROWS:
            down, right = ARROWS[key]
            distance = self._distance_to_edge(down, right) if is_far else 1
            self.go(line + down * distance, place + right * distance, extends)
        elif key == Key.Key_Home:
            self.go(0 if is_far else line, 0, extends)
        elif key == Key.Key_End:
            self.go(last_line if is_far else line, last_place, extends)
        elif key in (Key.Key_PageUp, Key.Key_PageDown) and not is_far:
            self.go(self._a_page_from(line, 1 if key == Key.Key_PageDown else -1), place, extends)
        elif key == Key.Key_Space and (is_far or extends):
            lines, numbers = self._table.selected_lines() or [line], self.selected_numbers()
            self._select(
                *((0, last_line) if is_far else (lines[0], lines[-1])),
                list(self._layout.widths) if extends else numbers,
            )
        else:
            return False
        return True

    def _step(self, down: int, right: int) -> None:
        """Past the end of a row, Tab goes on in the next. After Tabs, Enter returns to the column of the first."""
        line, place = self._here()
        start = self._tabbed_from.get((line, place), place)
        wrapped, place = divmod(start if down > 0 else place + right, len(self._layout.widths))
        if 0 <= line + down + wrapped < len(self._model.keys):
            self.go(line + down + wrapped, place)
            self._tabbed_from = {self._here(): start} if right and not wrapped else {}

    def _a_page_from(self, line: int, down: int) -> int:
        """Rows differ in height, and none may go by unseen."""
        room, end = self._table.viewport().height(), line + down
        while 0 <= end < len(self._model.keys) and (room := room - self._height_of(end)) >= 0:
            end += down
        return end if end == line + down else end - down

    def go(self, line: int, place: int, extends: bool = False) -> None:
        shown, self._tabbed_from = list(self._layout.widths), {}
        line, place = min(max(line, 0), len(self._model.keys) - 1), min(max(place, 0), len(shown) - 1)
        if not extends:
            self._table.go_to_cell(line, shown[place])
            return
        old_line, old_place = self._here()
        top, bottom = sorted((line, _far_end(self._table.selected_lines(), old_line)))
        left, right = sorted((place, _far_end([shown.index(n) for n in self.selected_numbers()], old_place)))
        self._table.selectionModel().setCurrentIndex(
            self._model.index(line, shown[place]), QItemSelectionModel.SelectionFlag.NoUpdate
        )
        self._select(top, bottom, shown[left : right + 1])

    def _here(self) -> tuple[int, int]:
        index, shown = self._table.currentIndex(), list(self._layout.widths)
        return index.row(), shown.index(index.column()) if index.column() in shown else 0

    def _select(self, top: int, bottom: int, numbers: Sequence[int]) -> None:
        selection = QItemSelection()
        for number in numbers:
            selection.select(self._model.index(top, number), self._model.index(bottom, number))
        self._table.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)

    def _distance_to_edge(self, down: int, right: int) -> int:
        (line, place), shown, model = self._here(), list(self._layout.widths), self._model
        if right:
            return edge_of_data([model.is_filled(line, number) for number in shown[place::right]])
        return edge_of_data([model.is_filled(at, shown[place]) for at in range(len(model.keys))[line::down]])


def _far_end(selected: Sequence[int], cursor: int) -> int:
    """Where a selection started, given the end that the cursor is at."""
    if selected and cursor in (selected[0], selected[-1]):
        return selected[0] + selected[-1] - cursor
    return cursor
