"""Table cells that wrap, and that can mark words or show a difference."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QAbstractTextDocumentLayout, QPainter, QTextDocument
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from reviewer.gui.row_fitter import RowFitter
from reviewer.gui.tables import Index, Role

HTML_ROLE = Role.UserRole  # a cell that has nothing in this role is painted as usual
_MARGIN = 5
_MOST_LINES = 6


class RichCells(QStyledItemDelegate):
    def __init__(self, table: QTableView) -> None:
        super().__init__(table)
        self._table = table
        table.setItemDelegate(self)
        self.fitter = RowFitter(table, self._height_of)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if (markup := index.data(HTML_ROLE)) is None:
            super().paint(painter, option, index)
            return
        self.initStyleOption(blank := QStyleOptionViewItem(option), index)
        blank.text = ""
        self._table.style().drawControl(QStyle.ControlElement.CE_ItemViewItem, blank, painter, self._table)
        context = QAbstractTextDocumentLayout.PaintContext()
        context.palette = self._table.palette()
        painter.save()
        painter.translate(option.rect.topLeft())
        painter.setClipRect(QRectF(0, 0, option.rect.width(), option.rect.height() - _MARGIN))
        document = self._document(markup, option.rect.width())  # its layout does not keep it alive
        document.documentLayout().draw(painter, context)
        painter.restore()

    def _height_of(self, number: int) -> int:
        table, model = self._table, self._table.model()
        least = self._document("X", 100).size().toSize()
        places = range(model.columnCount())
        widths = [table.columnWidth(at) for at in places] if table.columnSpan(number, 0) == 1 else [table.width()]
        cells = ((model.index(number, at).data(HTML_ROLE), width) for at, width in zip(places, widths, strict=False))
        sizes: list[QSize] = [self._document(text, width).size().toSize() for text, width in cells if text and width]
        most = (least.height() - 2 * _MARGIN) * _MOST_LINES + 2 * _MARGIN
        return min(max(size.height() for size in (least, *sizes)), most) + 1

    def _document(self, markup: str, width: int) -> QTextDocument:
        document = QTextDocument()
        document.setDefaultFont(self._table.font())
        document.setDocumentMargin(_MARGIN)
        document.setHtml(markup)
        document.setTextWidth(width)
        return document
