"""Gives a table's rows the height of their wrapped text, measuring only those in sight."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtWidgets import QTableView

_ROWS_ABOVE = 4  # measured ahead, so that scrolling up does not make the text jump
_PIXELS_A_STEP = 24


class RowFitter(QObject):
    fitted = Signal()

    def __init__(self, table: QTableView, measure: Callable[[int], int]) -> None:
        super().__init__(table)
        self._table = table
        self._measure = measure
        self._measured: set[int] = set()
        self._is_fitting = False
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self.fit)
        table.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        table.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        table.verticalScrollBar().setSingleStep(_PIXELS_A_STEP)
        table.verticalScrollBar().valueChanged.connect(self.fit)
        table.horizontalHeader().sectionResized.connect(self.invalidate)
        table.model().modelReset.connect(self.invalidate)
        table.viewport().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Show):
            self._soon.start()
        return False

    def invalidate(self) -> None:
        self._measured.clear()
        self._soon.start()

    def rows_in_sight(self) -> range:
        table = self._table
        last = table.rowAt(table.viewport().height() - 1)
        return range(max(table.rowAt(0), 0), last + 1 if last >= 0 else table.model().rowCount())

    def fit(self) -> None:
        if self._is_fitting:
            return
        self._is_fitting = True
        try:
            self._fit()
        finally:
            self._is_fitting = False
        self.fitted.emit()

    def _fit(self) -> None:
        table, bar = self._table, self._table.verticalScrollBar()
        count, first = table.model().rowCount(), max(table.rowAt(0), 0)
        was_at_end = 0 < bar.maximum() == bar.value()
        grown_above = sum(map(self._fit_row, range(max(0, first - _ROWS_ABOVE), first)))
        number, grown = first, abs(grown_above)
        room = table.viewport().height() - (table.rowViewportPosition(first) - grown_above)
        while number < count and room > 0:
            grown += abs(self._fit_row(number))
            room -= table.rowHeight(number)
            number += 1
        if grown:
            table.updateGeometries()
            wanted = bar.maximum() if was_at_end else bar.value() + grown_above
            bar.setValue(wanted)
            self._fit()  # other rows may have come into sight

    def _fit_row(self, number: int) -> int:
        """Return how much it grew."""
        if number in self._measured:
            return 0
        self._measured.add(number)
        old = self._table.rowHeight(number)
        self._table.setRowHeight(number, self._measure(number))
        return self._table.rowHeight(number) - old

    def scroll_to(self, number: int, top: int | None = None) -> None:
        """Bring a row into sight with some of what follows, or put it `top` pixels below the header."""
        table, room = self._table, self._table.viewport().height()
        if top is None:
            place = table.rowViewportPosition(number)
            if number in self._measured and place >= 0 and place + table.rowHeight(number) <= room:
                return
            top = max(0, min(room // 4, room - self._measure(number)))
        self._fit_row(number)
        above, covered = number, 0
        while above > 0 and covered < room:
            above -= 1
            self._fit_row(above)
            covered += table.rowHeight(above)
        below, covered = number, 0
        while below < table.model().rowCount() and covered < room:
            self._fit_row(below)
            covered += table.rowHeight(below)
            below += 1
        table.updateGeometries()
        table.verticalScrollBar().setValue(table.verticalHeader().sectionPosition(number) - top)
        self.fit()
