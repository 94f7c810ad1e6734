"""Keeps the ids in sight while the grid scrolls sideways, by painting them over its left edge."""

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QTableView, QWidget

from reviewer.gui.grid.delegate import PADDING, CellDelegate
from reviewer.gui.row_fitter import RowFitter
from reviewer.gui.theme import colours


class FrozenColumn(QWidget):
    def __init__(self, table: QTableView, delegate: CellDelegate, fitter: RowFitter) -> None:
        super().__init__(table)
        self._table = table
        self._delegate = delegate
        self._fitter = fitter
        self.hide()
        table.horizontalScrollBar().valueChanged.connect(self.follow)
        table.selectionModel().selectionChanged.connect(self.follow)
        fitter.fitted.connect(self.follow)

    def follow(self) -> None:
        table = self._table
        self.setGeometry(0, 0, table.columnWidth(0), table.viewport().geometry().bottom() + 1)
        self.setVisible(table.horizontalScrollBar().value() > 0)
        self.raise_()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        table, look, top = self._table, colours(), self._table.viewport().y()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(look.base))
            for number in self._fitter.rows_in_sight():
                cell = QRect(0, top + table.rowViewportPosition(number), self.width() - 1, table.rowHeight(number) - 1)
                is_selected = table.selectionModel().isSelected(table.model().index(number, 0))
                self._delegate.paint_cell(painter, cell, number, 0, is_selected)
                painter.fillRect(0, cell.bottom() + 1, self.width(), 1, QColor(look.line))
            painter.fillRect(0, 0, self.width(), top - 1, QColor(look.window))
            painter.fillRect(0, top - 1, self.width(), 1, QColor(look.line))
            painter.fillRect(self.width() - 1, 0, 1, self.height(), QColor(look.muted))
            painter.setPen(QColor(look.muted))
            painter.setFont(table.horizontalHeader().font())
            title = table.model().headerData(0, Qt.Orientation.Horizontal)
            painter.drawText(QRect(PADDING.x(), 0, self.width(), top), Qt.AlignmentFlag.AlignVCenter, title)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        table, y = self._table, round(event.position().y()) - self._table.viewport().y()
        if y < 0:
            table.horizontalHeader().sectionClicked.emit(0)
        elif (index := table.indexAt(QPoint(self.width(), y))).isValid():
            table.setCurrentIndex(index)
            table.setFocus()
