"""Horizontal bars that are a list underneath, so that the keyboard and screen readers reach them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QRect, QSize, QStringListModel, Qt
from PySide6.QtGui import QBrush, QColor, QHelpEvent, QKeyEvent, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QToolTip

from reviewer.gui.tables import Index
from reviewer.gui.text import tooltip
from reviewer.gui.theme import colours, tinted

LEGEND = "Solid: open. Hatched: confirmed. Grey: dismissed. Click a bar to see its requirements."


@dataclass(frozen=True, slots=True)
class Bar:
    title: str
    colour: str
    counts: tuple[int, int, int]  # drawn solid, hatched and grey
    choose: Callable[[], object]
    figure: str = ""  # shown beside it; by default the open findings of all

    @property
    def caption(self) -> str:
        return self.figure or f"{self.counts[0]:,} of {sum(self.counts):,}"


class BarChart(QListView):
    def __init__(self, name: str) -> None:
        super().__init__(uniformItemSizes=True)
        self.setAccessibleName(name)
        self.setMouseTracking(True)
        self.bars: Sequence[Bar] = ()
        self.longest = 1
        self._names = QStringListModel(self)
        self.setModel(self._names)
        self.setItemDelegate(_BarDelegate(self))
        self.setProperty("role", "flush")
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(lambda index: self.bars[index.row()].choose())

    def show_bars(self, bars: Sequence[Bar]) -> None:
        self.bars, self.longest = bars, max((sum(bar.counts) for bar in bars), default=0) or 1
        if (names := [f"{bar.title}: {bar.caption}" for bar in bars]) != self._names.stringList():
            self._names.setStringList(names)
        self.viewport().update()

    def bar_height(self) -> int:
        return self.fontMetrics().height() + 8

    def viewportEvent(self, event: QEvent) -> bool:
        """A long title is cut short beside its bar."""
        if not isinstance(event, QHelpEvent) or event.type() is not QEvent.Type.ToolTip:
            return super().viewportEvent(event)
        QToolTip.showText(event.globalPos(), tooltip(self.indexAt(event.pos()).data() or ""), self.viewport())
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentIndex().isValid():
            self.bars[self.currentIndex().row()].choose()
        else:
            super().keyPressEvent(event)


class _BarDelegate(QStyledItemDelegate):
    def __init__(self, chart: BarChart) -> None:
        super().__init__(chart)
        self._chart = chart

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, self._chart.bar_height())

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        bar, look, metrics = self._chart.bars[index.row()], colours(), option.fontMetrics
        if option.state & (QStyle.StateFlag.State_MouseOver | QStyle.StateFlag.State_HasFocus):
            painter.fillRect(option.rect, QColor(look.selection))
        room = option.rect.adjusted(2, 0, -4, 0)
        title_width, caption_width = (
            round(room.width() * 0.42),
            metrics.horizontalAdvance(f" {self._chart.longest:,} of ") * 2 - 8,
        )
        middle = Qt.AlignmentFlag.AlignVCenter
        painter.setPen(QColor(look.text))
        painter.drawText(room, middle, metrics.elidedText(bar.title, Qt.TextElideMode.ElideRight, title_width - 6))
        painter.setPen(QColor(look.muted))
        painter.drawText(room, middle | Qt.AlignmentFlag.AlignRight, bar.caption)
        left, scale = room.left() + title_width, (room.width() - title_width - caption_width) / self._chart.longest
        fills = (QColor(bar.colour), tinted(bar.colour, 0.25), tinted(look.muted, 0.3))
        for number, (count, fill) in enumerate(zip(bar.counts, fills, strict=True)):
            piece = QRect(left, room.top() + 5, max(round(count * scale), 2 if count else 0), room.height() - 10)
            painter.fillRect(piece, fill)
            if number == 1:
                painter.fillRect(piece, QBrush(QColor(bar.colour), Qt.BrushStyle.BDiagPattern))
            left += piece.width()
