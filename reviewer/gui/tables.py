"""A plain table of text for lists and previews. It copes with any number of lines."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QItemSelectionModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from reviewer.gui.row_fitter import RowFitter
from reviewer.gui.text import shortened, tooltip
from reviewer.gui.theme import colours

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
Role = Qt.ItemDataRole
Line = Sequence[str | int]


class LinesModel(QAbstractTableModel):
    ticks_changed = Signal()

    def __init__(self, headers: Sequence[str]) -> None:
        super().__init__()
        self.lines: Sequence[Line] = ()
        self.ticks: list[bool] | None = None
        self._headers = headers

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.lines)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._headers)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        return self._headers[section] if role == Role.DisplayRole and orientation is Qt.Orientation.Horizontal else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        tickable = self.ticks is not None and index.column() == 0
        return super().flags(index) | Qt.ItemFlag.ItemIsUserCheckable if tickable else super().flags(index)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        value = self.lines[index.row()][index.column()]
        if role == Role.DisplayRole:
            return f"{value:,}" if isinstance(value, int) else " ".join(shortened(value, 400).splitlines())
        if role == Role.ToolTipRole and isinstance(value, str):
            return tooltip(value)
        if role == Role.TextAlignmentRole and isinstance(value, int):
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        if role == Role.CheckStateRole and self.ticks is not None and index.column() == 0:
            return Qt.CheckState.Checked if self.ticks[index.row()] else Qt.CheckState.Unchecked
        return None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if role != Role.CheckStateRole or self.ticks is None:
            return False
        self.tick([index.row()], Qt.CheckState(value) is Qt.CheckState.Checked)
        return True

    def tick(self, numbers: Sequence[int], ticked: bool) -> None:
        if self.ticks is not None and numbers:
            for number in numbers:
                self.ticks[number] = ticked
            self.dataChanged.emit(self.index(min(numbers), 0), self.index(max(numbers), 0))
            self.ticks_changed.emit()

    def replace(self, lines: Sequence[Line], ticks: list[bool] | None) -> None:
        """Keeps the selection and the scroll position when the number of lines is the same."""
        if lines and len(lines) == len(self.lines):
            self.lines, self.ticks = lines, ticks
            self.dataChanged.emit(self.index(0, 0), self.index(len(lines) - 1, len(self._headers) - 1))
        else:
            self.beginResetModel()
            self.lines, self.ticks = lines, ticks
            self.endResetModel()
        self.ticks_changed.emit()


class PlainTable(QTableView):
    """A table that says what to do next while it is empty, and leaves Tab to move the focus."""

    def __init__(self, name: str, when_empty: str = "") -> None:
        super().__init__()
        self.when_empty = when_empty
        self.setAccessibleName(name)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.horizontalHeader().setHighlightSections(False)  # it would ask about every selected cell
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)

    def go_to_cell(self, line: int, column: int = 0) -> None:
        """Qt's own ways would extend the selection while the Shift of a shortcut is still down."""
        flags = QItemSelectionModel.SelectionFlag
        whole = flags.Rows if self.selectionBehavior() is QTableView.SelectionBehavior.SelectRows else flags.NoUpdate
        self.selectionModel().setCurrentIndex(self.model().index(line, column), flags.ClearAndSelect | whole)

    def selected_lines(self) -> list[int]:
        ranges = self.selectionModel().selection()
        return sorted(
            {line for at in range(ranges.size()) for line in range(ranges.at(at).top(), ranges.at(at).bottom() + 1)}
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.model().rowCount() == 0:
            with QPainter(self.viewport()) as painter:
                painter.setPen(QColor(colours().muted))
                flags = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop | Qt.TextFlag.TextWordWrap
                painter.drawText(self.viewport().rect().adjusted(16, 32, -16, 0), flags, self.when_empty)


class LinesTable(PlainTable):
    def __init__(
        self,
        name: str,
        widths: dict[str, int],
        when_empty: str = "",
        *,
        headers: bool = True,
        model: type[LinesModel] = LinesModel,
    ) -> None:
        """`widths` gives each header its width in pixels; 0 takes the room that is left."""
        super().__init__(name, when_empty)
        self.lines = model(list(widths))
        self._activate: Callable[[int], object] | None = None
        self.setModel(self.lines)
        self.setWordWrap(False)
        self.setShowGrid(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 10)
        self.horizontalHeader().setVisible(headers)
        self.horizontalHeader().setMinimumSectionSize(16)
        for number, width in enumerate(widths.values()):
            if width:
                self.setColumnWidth(number, width)
            else:
                self.horizontalHeader().setSectionResizeMode(number, QHeaderView.ResizeMode.Stretch)

    def show_lines(self, lines: Sequence[Line], ticks: list[bool] | None = None) -> None:
        self.lines.replace(lines, ticks)

    def ticked(self) -> list[int]:
        return [number for number, is_ticked in enumerate(self.lines.ticks or ()) if is_ticked]

    def wrap_lines(self) -> None:
        """Show each line whole, for sentences that are to be judged."""
        self.setWordWrap(True)
        self.lines.dataChanged.connect(RowFitter(self, lambda line: self.sizeHintForRow(line) + 8).invalidate)

    def tick_all(self, ticked: bool) -> None:
        self.lines.tick(range(len(self.lines.lines)), ticked)

    def on_activate(self, action: Callable[[int], object], *, single_click: bool = False) -> None:
        """Call `action` with a line's number on Enter, and on a click or a double click."""
        self._activate = action
        (self.clicked if single_click else self.doubleClicked).connect(lambda index: action(index.row()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        current, ticks = self.currentIndex().row(), self.lines.ticks
        if current >= 0 and self._activate and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._activate(current)
        elif current >= 0 and ticks is not None and event.key() == Qt.Key.Key_Space:
            self.lines.tick(self.selected_lines() or [current], not ticks[current])
        else:
            super().keyPressEvent(event)
