"""The grid: keeps its place through every change, and turns the keys into edits and requests."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QPoint, Qt, Signal
from PySide6.QtGui import QAction, QFont, QKeyEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QTableView

from reviewer.gui.grid.column_layout import ColumnLayout
from reviewer.gui.grid.cursor import Cursor
from reviewer.gui.grid.delegate import PARTS, CellDelegate
from reviewer.gui.grid.editing import CellEditing
from reviewer.gui.grid.header import FilterHeader
from reviewer.gui.grid.keys import COMMAND_COLUMNS, Key, typed_text
from reviewer.gui.grid.letters import Letters
from reviewer.gui.grid.model import GridModel
from reviewer.gui.row_fitter import RowFitter
from reviewer.gui.session import Session
from reviewer.gui.tables import Index, PlainTable
from reviewer.model.decision import JudgedFinding
from reviewer.review import columns
from reviewer.review.editing import Cell
from reviewer.review.state import Update

_NO_MATCH = "No requirement matches the filter.\nClear it with Ctrl+Shift+L."
_NO_ROWS = "There are no requirements.\nAdd one with the Insert key, or undo with Ctrl+Z."


class Grid(PlainTable):
    pick_list_wanted = Signal()  # for the current cell

    def __init__(self, session: Session, actions: Mapping[str, QAction]) -> None:
        super().__init__("Requirements")
        self._session = session
        self._place: tuple[int, str, int] | None = None  # row, column and height on screen, across a reset
        self._selected: tuple[list[str], list[tuple[str, int, int]]] = ([], [])  # rows in view; column, top and bottom
        self.rows = GridModel(session)
        self.setHorizontalHeader(FilterHeader(self.rows, session))
        self.setModel(self.rows)
        self.setProperty("role", "flush")
        self.setTabKeyNavigation(True)
        self.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # or the text would rewrap as it came
        self.verticalHeader().setMinimumSectionSize(16)
        self.verticalHeader().setDefaultSectionSize(48)
        self.columns = ColumnLayout(self, self.rows, session)
        self.cells = CellDelegate(self, self.rows, self.columns, session)
        self.setItemDelegate(self.cells)
        self.cell_cursor = Cursor(self, self.rows, self.columns, self.cells.height_of)
        self.fitter = RowFitter(self, lambda number: max(self.cells.height_of(number), self.editing.height_in(number)))
        self.editing = CellEditing(self, self.rows, self.cells, self.fitter, session)
        self.letters = Letters(self, self.rows, self.fitter, session, actions)
        self.columns.apply()
        # A click on a header opens its filter; selecting the column as well would ask about every row.
        self.horizontalHeader().sectionPressed.disconnect()
        self.horizontalHeader().sectionEntered.disconnect()
        self.columns.bar.valueChanged.connect(lambda: self.editing.finish())  # its column may go out of sight
        self.fitter.fitted.connect(self._hurry)
        self.rows.modelAboutToBeReset.connect(self._note_place)
        self.rows.modelReset.connect(self._return_to_place)
        session.updated.connect(self._follow)
        session.row_wanted.connect(self._go_to)
        session.finding_wanted.connect(self._scroll_to_finding)
        session.filter_changed.connect(self.viewport().update)
        session.current_changed.connect(self._open_current_cell)
        if session.view.row in session.state.index:
            self._go_to(session.view.row)  # even though the findings that the filter asks for are yet to load
        else:
            self._go_to_number(0)

    def selected_keys(self) -> list[str]:
        """The cursor's row is always one of them."""
        lines = {*self.selected_lines(), self.currentIndex().row()}
        return [self.rows.keys[line] for line in sorted(lines) if line >= 0]

    def selected_cells(self, value: str) -> list[Cell]:
        """`value` for each selected cell that can be edited."""
        ranges, model = self.selectionModel().selection(), self.rows
        return [
            (model.keys[line], model.columns[number].key, value)
            for at in range(ranges.size())
            for number in range(ranges.at(at).left(), ranges.at(at).right() + 1)
            if model.columns[number].is_editable and number in self.columns.widths
            for line in range(ranges.at(at).top(), ranges.at(at).bottom() + 1)
        ]

    def current_number(self) -> int:
        number = self.currentIndex().column()
        return number if number in self.columns.widths else self.rows.column_number(columns.TEXT)

    def current_column(self) -> columns.Column:
        return self.rows.columns[self.current_number()]

    def go_to_column(self, key: str) -> None:
        if self.rows.column_number(key) not in self.columns.widths:
            self.columns.show_column(key, True)
        self.go_to_cell(self.currentIndex().row(), self.rows.column_number(key))

    def edit_in_passing(self, key: str) -> None:
        """Edit another column of this row, and come back afterwards."""
        home = self.current_column().key
        self.go_to_column(key)
        self.edit_current()
        if editor := self.editing.editor:
            editor.moved_on.disconnect(self.cell_cursor.follow)
            editor.closed.connect(lambda: self.go_to_column(home))

    def edit_current(self, cursor_at: int | None = None, typed: str | None = None) -> None:
        """What is `typed` replaces the cell's text."""
        index, column = self.currentIndex(), self.current_column()
        if not index.isValid():
            return
        self.scrollTo(index)
        if column.choices and typed is None:
            self.pick_list_wanted.emit()
        elif column.key == columns.FINDINGS:
            self.go_to_column(columns.TEXT)
            self.edit_current()
        elif not column.is_editable:
            self._session.status_message.emit(f"“{column.title}” cannot be changed. For your own values, add a column.")
        else:
            finding = self._session.finding.finding if self._session.finding else None
            if cursor_at is None and finding and finding.part is PARTS.get(column.key):
                cursor_at = finding.end
            if editor := self.editing.begin(index.row(), index.column(), cursor_at, typed):
                editor.moved_on.connect(self.cell_cursor.follow)
                editor.fill_wanted.connect(lambda: self.editing.finish(others=self.selected_cells(editor.text)))

    def point_of(self, judged: JudgedFinding) -> QPoint:
        """On the finding's first word, within the viewport."""
        index = self._cell_of(judged)
        text, origin = self.cells.text_in(index.row(), index.column())
        box = next(text.boxes(judged.finding.start, judged.finding.end), None)
        inside = QPoint(round(box.left()) + 2, round(box.center().y())) if box else QPoint()
        return self.visualRect(index).topLeft() + origin + inside

    def below(self, judged: JudgedFinding | None = None) -> QPoint:
        """Where a menu about the finding, or else the current cell, opens on the screen."""
        point = self.point_of(judged) + QPoint(0, 14) if judged else self.visualRect(self.currentIndex()).bottomLeft()
        return self.viewport().mapToGlobal(point)

    def use_font(self, font: QFont) -> None:
        self.setFont(font)
        self.horizontalHeader().setFont(QApplication.font())
        self.cells.restyle()
        self.columns.apply()
        self.fitter.invalidate()

    def _cell_of(self, judged: JudgedFinding) -> Index:
        key = next(key for key, part in PARTS.items() if part is judged.finding.part)
        return self.rows.index(self.rows.numbers[judged.requirement], self.rows.column_number(key))

    def _scroll_to_finding(self) -> None:
        """It may lie in a column off to the side, or far down a row that is taller than the window."""
        judged = self._session.finding
        if self.current_column().key not in COMMAND_COLUMNS:  # so that D and C settle it
            self.go_to_column(columns.TEXT)
        if judged is None or (cell := self._cell_of(judged)).column() not in self.columns.widths:
            return
        self.columns.bar.setValue(0)
        self.scrollTo(cell)
        room, y = self.viewport().height(), self.point_of(judged).y()
        if y > room - self.fontMetrics().height():
            self.fitter.scroll_to(cell.row(), self.rowViewportPosition(cell.row()) - y + room // 2)

    def _go_to(self, key: str) -> None:
        if key not in self.rows.numbers:
            self.rows.admit({key})
        self._go_to_number(self.rows.numbers[key])

    def _go_to_number(self, number: int, column: int | None = None) -> None:
        self.when_empty = _NO_MATCH if self._session.state.order else _NO_ROWS
        index = self.rows.index(number, self.current_number() if column is None else column)
        if index.isValid():
            self.fitter.scroll_to(number)  # first, or Qt would put the row at the very edge
        self.go_to_cell(index.row(), index.column())
        if not index.isValid():
            self._session.set_current(None)

    def _note_place(self) -> None:
        number = self.currentIndex().row()
        self._place = (number, self.current_column().key, self.rowViewportPosition(number))
        ranges = self.selectionModel().selection()
        blocks = [
            (self.rows.columns[column].key, ranges.at(at).top(), ranges.at(at).bottom())
            for at in range(ranges.size())
            for column in range(ranges.at(at).left(), ranges.at(at).right() + 1)
        ]
        self._selected = (self.rows.keys, blocks)

    def _return_to_place(self) -> None:
        old_number, column, top = self._place or (0, columns.TEXT, 0)
        row, state, finding = self._session.row, self._session.state, self._session.finding
        if self.rows.columns is not self.columns.applied_to:
            self.columns.apply()
        was_deleted = row is not None and row.key not in state.index
        key = row.key if row else self._session.view.row  # the last one outlasts a filter that matched nothing
        number = self.rows.numbers.get(key or "", min(old_number, len(self.rows.keys) - 1) * was_deleted)
        self._go_to_number(number, at if (at := self.rows.column_number(column)) >= 0 else None)
        if self.rows.keys and 0 <= top < self.viewport().height():
            self.fitter.scroll_to(number, top)
        self._session.set_current(self.rows.keys[number] if self.rows.keys else None, finding)
        self._select_again()

    def _select_again(self) -> None:
        """A check in the background can bring a column, which must not cost the analyst their selection."""
        (keys, blocks), selection = self._selected, QItemSelection()
        for key, top, bottom in blocks if keys == self.rows.keys else ():
            if (number := self.rows.column_number(key)) >= 0:
                selection.select(self.rows.index(top, number), self.rows.index(bottom, number))
        if selection.contains(self.currentIndex()):
            self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)

    def _follow(self, update: Update) -> None:
        if update.by_analyst:
            self.fitter.invalidate()
        if update.by_analyst or any(self.rows.keys[number] in update.rows for number in self.fitter.rows_in_sight()):
            self.viewport().update()

    def _open_current_cell(self) -> None:
        if self.cells.follow_cursor():
            self.fitter.invalidate()
        self.viewport().update()

    def _hurry(self) -> None:
        self._session.checker.hurry(self.rows.keys[number] for number in self.fitter.rows_in_sight())

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if (
            previous.isValid()
            and current.column() != previous.column()
            and self.current_column().key in (columns.ID, columns.TEXT)
        ):
            self.columns.bar.setValue(0)  # the findings belong beside the requirement
        key = self.rows.keys[current.row()] if current.isValid() else None
        if key and (self._session.row is None or key != self._session.row.key):
            self._session.finish_typing.emit()
            self._session.set_current(key)
        elif key:
            self._open_current_cell()

    def scrollTo(self, index: Index, hint: QTableView.ScrollHint = QTableView.ScrollHint.EnsureVisible) -> None:
        if not index.isValid():
            return
        self.columns.scroll_to(index.column())
        top, height = self.rowViewportPosition(index.row()), self.cells.height_of(index.row())
        lowest = max(0, self.viewport().height() - height)
        is_clicked = QApplication.mouseButtons() is not Qt.MouseButton.NoButton
        if not 0 <= top <= lowest and not (is_clicked and height > self.viewport().height()):
            self.fitter.scroll_to(index.row(), min(max(top, 0), lowest))

    def settle_by_letter(self, event: QKeyEvent) -> None:
        """For a letter that was typed at a finding's menu."""
        if self.current_column().key not in COMMAND_COLUMNS:
            self.go_to_column(columns.TEXT)
        self.letters.take(event)

    def event(self, event: QEvent) -> bool:
        """Before Qt looks a key up among the shortcuts, keep for the grid whatever types."""
        if isinstance(event, QKeyEvent) and event.type() is QEvent.Type.ShortcutOverride:
            if typed_text(event):
                event.accept()
                return True
            if event.key() not in (Key.Key_Shift, Key.Key_Backspace):
                self.letters.reset()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        typed, takes_commands = typed_text(event), self.current_column().key in COMMAND_COLUMNS
        if self.rows.keys and self.cell_cursor.follow(event):
            return
        if typed and takes_commands:
            self.letters.take(event)
        elif (typed or event.key() == Key.Key_Backspace) and not takes_commands:
            self.edit_current(typed=typed)
        else:
            event.ignore()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.columns.fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        self.cells.restyle()
        super().paintEvent(event)
