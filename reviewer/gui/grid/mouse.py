"""What the mouse does in the grid, beyond selecting cells: findings, words, tooltips and the wheel."""

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QToolTip

from reviewer.gui.explanations import hover_text
from reviewer.gui.grid.keys import Modifier
from reviewer.gui.grid.view import Grid
from reviewer.gui.session import Session
from reviewer.gui.text import tooltip
from reviewer.review import columns

_NOTCH = 120  # of a wheel, in Qt's units


class GridMouse(QObject):
    finding_clicked = Signal(QPoint)  # the current finding, at a point of the screen
    zoom_wanted = Signal(int)

    def __init__(self, grid: Grid, session: Session) -> None:
        super().__init__(grid)
        self._grid, self._session = grid, session
        self._pressed_at: QPoint | None = None
        self._is_on_finding = False
        self._turned = 0
        grid.setMouseTracking(True)
        grid.viewport().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QWheelEvent):
            return self._turn(event)
        if isinstance(event, QHelpEvent) and event.type() is QEvent.Type.ToolTip:
            QToolTip.showText(event.globalPos(), self._tip_at(event.pos()), self._grid.viewport())
            return True
        if not isinstance(event, QMouseEvent):
            return False
        point, is_left = event.position().toPoint(), event.button() is Qt.MouseButton.LeftButton
        match event.type():
            case QEvent.Type.MouseButtonPress:
                return self._press(event)
            case QEvent.Type.MouseMove:
                self._move(point)
            case QEvent.Type.MouseButtonRelease:
                if is_left and self._is_on_finding and not self._is_dragged_to(point):
                    self.finding_clicked.emit(event.globalPosition().toPoint() + QPoint(-12, 14))
                self._pressed_at, self._is_on_finding = None, False
            case QEvent.Type.MouseButtonDblClick if is_left and self._grid.indexAt(point).isValid():
                self._grid.edit_current(self._grid.cells.offset_at(point))
                return True
        return False

    def _press(self, event: QMouseEvent) -> bool:
        grid, point = self._grid, event.position().toPoint()
        index, under = grid.indexAt(point), grid.cells.findings_at(point)
        grid.letters.reset()
        if not index.isValid() or not grid.editing.finish():
            return True  # the cursor and the selection stay
        if event.modifiers() == Modifier.ShiftModifier:
            grid.cell_cursor.go(index.row(), list(grid.columns.widths).index(index.column()), extends=True)
            return True
        grid.mousePressEvent(event)
        if event.button() is Qt.MouseButton.LeftButton:
            grid.cells.words = None
            self._pressed_at = None if event.modifiers() else point
        self._is_on_finding = bool(under and not event.modifiers())
        if self._is_on_finding:
            self._session.set_current(under[0].requirement, under[0])
        return True

    def _move(self, point: QPoint) -> None:
        grid, shapes = self._grid, Qt.CursorShape
        if self._pressed_at and self._is_dragged_to(point):
            grid.cells.words = grid.cells.words_between(self._pressed_at, point)
            grid.viewport().update()
        grid.viewport().setCursor(shapes.PointingHandCursor if grid.cells.findings_at(point) else shapes.ArrowCursor)

    def _is_dragged_to(self, point: QPoint) -> bool:
        return (point - (self._pressed_at or point)).manhattanLength() >= QApplication.startDragDistance()

    def _turn(self, event: QWheelEvent) -> bool:
        turn, held = event.angleDelta(), event.modifiers()
        is_sideways = held & Modifier.ShiftModifier or abs(turn.x()) > abs(turn.y())
        if not (is_sideways or held & Modifier.ControlModifier):
            return False
        self._turned += turn.x() or turn.y()  # a touchpad sends parts of a notch
        notches = int(self._turned / _NOTCH)
        self._turned -= notches * _NOTCH
        if is_sideways:
            self._grid.columns.bar.setValue(self._grid.columns.bar.value() - notches)
        elif notches:
            self.zoom_wanted.emit(notches)
        return True

    def _tip_at(self, point: QPoint) -> str:
        grid, index = self._grid, self._grid.indexAt(point)
        if under := grid.cells.findings_at(point):
            return hover_text(self._session.review, under)
        if not index.isValid() or (key := grid.rows.columns[index.column()].key) == columns.TEXT:
            return ""
        marks = (marker.text(grid.rows.row_at(index.row())) for marker in grid.cells.markers if key == columns.ID)
        return tooltip("\n".join(filter(None, (grid.rows.text_at(index.row(), index.column()), *marks))))
