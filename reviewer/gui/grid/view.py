"""The grid: keeps its place through every change, and turns the mouse and the keys into requests."""

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFont,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QTableView, QToolTip

from reviewer.gui.explanations import hover_text
from reviewer.gui.grid.column_layout import ColumnLayout
from reviewer.gui.grid.delegate import PARTS, CellDelegate
from reviewer.gui.grid.editing import CellEditing
from reviewer.gui.grid.frozen_column import FrozenColumn
from reviewer.gui.grid.model import GridModel
from reviewer.gui.row_fitter import RowFitter
from reviewer.gui.session import Session
from reviewer.gui.tables import Index, PlainTable
from reviewer.gui.text import tooltip
from reviewer.model.decision import JudgedFinding
from reviewer.review import columns
from reviewer.review.state import Update

_NO_MATCH = "No requirement matches the filter.\nClear it with Ctrl+L."
_NO_ROWS = "There are no requirements.\nAdd one with the Insert key, or undo with Ctrl+Z."


class Grid(PlainTable):
    finding_menu_wanted = Signal(QPoint)  # for the current finding, at a point of the screen
    row_menu_wanted = Signal(QPoint)
    status_menu_wanted = Signal(QPoint)
    zoom_wanted = Signal(int)

    def __init__(self, session: Session) -> None:
        super().__init__("Requirements")
        self._session = session
        self._pressed_at: QPoint | None = None
        self._place: tuple[int, int, int] | None = None  # row, column and height on screen, across a reset
        self.rows = GridModel(session)
        self.cells = CellDelegate(self, self.rows, session)
        self.setModel(self.rows)
        self.setItemDelegate(self.cells)
        self.setProperty("role", "flush")
        self.setMouseTracking(True)
        self.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # or the text would rewrap as it came
        self.verticalHeader().setMinimumSectionSize(16)
        self.verticalHeader().setDefaultSectionSize(52)
        self.fitter = RowFitter(self, lambda number: max(self.cells.height_of(number), self.editing.height_in(number)))
        self.editing = CellEditing(self, self.rows, self.cells, self.fitter, session)
        self.columns = ColumnLayout(self, self.rows, session)
        self.frozen_ids = FrozenColumn(self, self.cells, self.fitter)
        self.columns.apply()
        # A click on a header opens its menu; selecting the column as well would ask about every row.
        self.horizontalHeader().sectionPressed.disconnect()
        self.horizontalHeader().sectionEntered.disconnect()
        self.fitter.fitted.connect(self._hurry)
        self.rows.modelAboutToBeReset.connect(self._note_place)
        self.rows.modelReset.connect(self._return_to_place)
        session.updated.connect(self._follow)
        session.row_wanted.connect(self._go_to)
        session.finding_wanted.connect(self._scroll_to_finding)
        session.filter_changed.connect(self._repaint)
        session.current_changed.connect(self._repaint)
        if session.view.row in session.state.index:
            self._go_to(session.view.row)  # even though the findings that the filter asks for are yet to load
        else:
            self._go_to_number(0)

    def selected_keys(self) -> list[str]:
        lines = self.selected_lines() or ([self.currentIndex().row()] if self.currentIndex().isValid() else [])
        return [self.rows.keys[number] for number in lines]

    def current_column(self) -> int:
        number = self.currentIndex().column()
        return number if number >= 0 and not self.isColumnHidden(number) else self.rows.column_number(columns.TEXT)

    def go_to_column(self, key: str) -> None:
        if self.isColumnHidden(self.rows.column_number(key)):
            self.columns.show_column(key, True)
        self.go_to_cell(self.currentIndex().row(), self.rows.column_number(key))

    def edit_in_passing(self, key: str) -> None:
        """Edit another column of this row, and come back afterwards."""
        home = self.rows.columns[self.current_column()].key
        self.go_to_column(key)
        self.edit_current()
        if self.editing.editor:
            self.editing.editor.finished.connect(lambda: None if self.editing.editor else self.go_to_column(home))

    def edit_current(self, cursor_at: int | None = None) -> None:
        index = self.currentIndex()
        if not index.isValid():
            return
        column = self.rows.columns[index.column()]
        if column.key == columns.STATUS:
            self.status_menu_wanted.emit(self.viewport().mapToGlobal(self.visualRect(index).bottomLeft()))
        elif column.key == columns.FINDINGS:
            self.go_to_column(columns.TEXT)
            self.edit_current()
        elif not column.is_editable:
            self._session.status_message.emit(
                f"“{column.title}” comes from the source. For your own values, add a column."
            )
        else:
            finding = self._session.finding.finding if self._session.finding else None
            if cursor_at is None and finding and finding.part is PARTS.get(column.key):
                cursor_at = finding.end
            self.scrollTo(index)
            self.editing.begin(index.row(), index.column(), cursor_at)

    def point_of(self, judged: JudgedFinding) -> QPoint:
        """On the finding's first word, within the viewport."""
        index = self._cell_of(judged)
        text, origin = self.cells.text_in(index.row(), index.column())
        box = next(text.boxes(judged.finding.start, judged.finding.end), None)
        inside = QPoint(round(box.left()) + 2, round(box.center().y())) if box else QPoint()
        return self.visualRect(index).topLeft() + origin + inside

    def below(self, judged: JudgedFinding) -> QPoint:
        """Where a menu about the finding opens, on the screen."""
        return self.viewport().mapToGlobal(self.point_of(judged)) + QPoint(0, 14)

    def _cell_of(self, judged: JudgedFinding) -> Index:
        key = next(key for key, part in PARTS.items() if part is judged.finding.part)
        return self.rows.index(self.rows.numbers[judged.requirement], self.rows.column_number(key))

    def _scroll_to_finding(self) -> None:
        """It may lie in a column off to the side, or far down a row that is taller than the window."""
        judged = self._session.finding
        if judged is None or self.isColumnHidden((cell := self._cell_of(judged)).column()):
            return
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
        index = self.rows.index(number, self.current_column() if column is None else column)
        if index.isValid():
            self.fitter.scroll_to(number)  # first, or Qt would put the row at the very edge
        self.go_to_cell(index.row(), index.column())
        if not index.isValid():
            self._session.set_current(None)

    def _note_place(self) -> None:
        number = self.currentIndex().row()
        self._place = (number, self.current_column(), self.rowViewportPosition(number))

    def _return_to_place(self) -> None:
        old_number, column, top = self._place or (0, 1, 0)
        row, state, finding = self._session.row, self._session.state, self._session.finding
        if self.rows.columns is not self.columns.applied_to:
            self.columns.apply()
        was_deleted = row is not None and row.key not in state.index
        key = row.key if row else self._session.view.row  # the last one outlasts a filter that matched nothing
        number = self.rows.numbers.get(key or "", min(old_number, len(self.rows.keys) - 1) * was_deleted)
        self._go_to_number(number, min(column, len(self.rows.columns) - 1))
        if self.rows.keys and 0 <= top < self.viewport().height():
            self.fitter.scroll_to(number, top)
        self._session.set_current(self.rows.keys[number] if self.rows.keys else None, finding)

    def _follow(self, update: Update) -> None:
        if update.by_analyst:
            self.fitter.invalidate()
        if update.by_analyst or any(self.rows.keys[number] in update.rows for number in self.fitter.rows_in_sight()):
            self._repaint()

    def _repaint(self) -> None:
        self.viewport().update()
        self.frozen_ids.update()

    def _hurry(self) -> None:
        self._session.checker.hurry(self.rows.keys[number] for number in self.fitter.rows_in_sight())

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        key = self.rows.keys[current.row()] if current.isValid() else None
        if key and (self._session.row is None or key != self._session.row.key):
            self._session.finish_typing.emit()
            self._session.set_current(key)

    def scrollTo(self, index: Index, hint: QTableView.ScrollHint = QTableView.ScrollHint.EnsureVisible) -> None:
        """Sideways only as far as needed, and never under the frozen ids."""
        if not index.isValid():
            return
        bar, left = self.horizontalScrollBar(), self.horizontalHeader().sectionPosition(index.column())
        right = left + self.columnWidth(index.column()) - self.viewport().width()
        bar.setValue(min(max(bar.value(), right), max(0, left - self.columnWidth(0))))
        top, height = self.rowViewportPosition(index.row()), self.cells.height_of(index.row())
        lowest = max(0, self.viewport().height() - height)
        if not 0 <= top <= lowest and not (self._pressed_at and height > self.viewport().height()):
            self.fitter.scroll_to(index.row(), min(max(top, 0), lowest))

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands here."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.edit_current()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.columns.fill_width()

    def use_font(self, font: QFont) -> None:
        self.setFont(font)
        self.horizontalHeader().setFont(QApplication.font())
        self.cells.restyle()
        self.columns.apply()
        self.fitter.invalidate()

    def paintEvent(self, event: QPaintEvent) -> None:
        self.cells.restyle()
        super().paintEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier and event.angleDelta().y():
            self.zoom_wanted.emit(1 if event.angleDelta().y() > 0 else -1)
        else:
            super().wheelEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = event.position().toPoint()
        under = self.cells.findings_at(self._pressed_at)
        super().mousePressEvent(event)
        if under and not event.modifiers():
            self._session.set_current(under[0].requirement, under[0])
        else:
            self._pressed_at = None

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        pressed_at, self._pressed_at = self._pressed_at, None
        is_click = pressed_at is not None and (event.position().toPoint() - pressed_at).manhattanLength() < 5
        if is_click and event.button() is Qt.MouseButton.LeftButton:
            self.finding_menu_wanted.emit(event.globalPosition().toPoint() + QPoint(-12, 14))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        is_on_finding = bool(self.cells.findings_at(event.position().toPoint()))
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if is_on_finding else Qt.CursorShape.ArrowCursor)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        if index.isValid() and event.button() is Qt.MouseButton.LeftButton:
            text, origin = self.cells.text_in(index.row(), index.column())
            offset = text.offset_at(event.position() - QPointF(self.visualRect(index).topLeft() + origin))
            self.setCurrentIndex(index)
            self.edit_current(offset)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        finding = self._session.finding
        if event.reason() is QContextMenuEvent.Reason.Keyboard and finding:
            self.finding_menu_wanted.emit(self.below(finding))
        elif self.cells.findings_at(event.pos()):
            self.finding_menu_wanted.emit(event.globalPos())
        else:
            self.row_menu_wanted.emit(event.globalPos())

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent) or event.type() is not QEvent.Type.ToolTip:
            return super().viewportEvent(event)
        index, under = self.indexAt(event.pos()), self.cells.findings_at(event.pos())
        shown = hover_text(self._session.review, under)
        if not under and index.isValid() and self.rows.columns[index.column()].key not in PARTS:
            shown = tooltip(self.rows.text_at(index.row(), index.column()))
        QToolTip.showText(event.globalPos(), shown, self.viewport())
        return True
