"""Paints the cells. It asks the review directly, since each call through Qt's model costs more than the painting."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from reviewer.gui.grid import underlines
from reviewer.gui.grid.column_layout import ColumnLayout
from reviewer.gui.grid.model import GridModel
from reviewer.gui.icons import icon
from reviewer.gui.session import Session
from reviewer.gui.tables import Index
from reviewer.gui.text import shortened
from reviewer.gui.theme import TIER_GLYPHS, colours, tinted
from reviewer.model.decision import JudgedFinding
from reviewer.model.finding import Part
from reviewer.model.row import Row, Status
from reviewer.review import columns
from reviewer.review.counts import counts_in

PARTS = {columns.TEXT: Part.TEXT, columns.RATIONALE: Part.RATIONALE}
STATUS_LOOKS = {
    Status.UNREVIEWED: ("mdi6.circle-outline", "muted"),
    Status.ACCEPTED: ("mdi6.check", "good"),
    Status.NEEDS_WORK: ("mdi6.wrench-outline", "tier2"),
    Status.REJECTED: ("mdi6.close", "tier1"),
}
_INDENT = 18
_DEEPEST_INDENT = 5
_LONGEST_PLAIN_CELL = 600
_MARKER = 14
_WORD = re.compile(r"\w+(?:[-'’/.]\w+)*")


@dataclass(frozen=True, slots=True)
class RowMarker:
    """An icon beside a row's id. `text` is its tooltip, and gives "" for a row that has no such mark."""

    icon: str
    text: Callable[[Row], str]


@dataclass(frozen=True, slots=True)
class Words:
    """What is selected in a requirement, with the mouse or in its editor. It lapses when the text changes."""

    key: str
    text: str
    start: int
    end: int

    @property
    def phrase(self) -> str:
        return self.text[self.start : self.end].strip()


class CellDelegate(QStyledItemDelegate):
    def __init__(self, table: QTableView, model: GridModel, layout: ColumnLayout, session: Session) -> None:
        super().__init__(table)
        self.markers = [RowMarker("mdi6.comment-text-outline", lambda row: row.comment)]
        self.words: Words | None = None
        self.is_compact = False
        self._table, self._model, self._layout, self._session = table, model, layout, session
        self._opened: set[tuple[str, str]] = set()  # the cells that are shown whole for now, by row and column
        self.restyle()

    def restyle(self) -> None:
        self._colours = colours()
        self._font = self._table.font().toString()
        self._line = self._table.fontMetrics().height()
        self.padding = QPoint(8, 1 if self.is_compact else 4)

    def follow_cursor(self) -> bool:
        """Open the cursor's cell, and the rationale that holds the current finding. Return whether rows may change."""
        row, judged, number = self._session.row, self._session.finding, self._table.currentIndex().column()
        keys = {column.key for column in self._model.columns[number : number + 1]} - {columns.TEXT}
        keys |= {columns.RATIONALE} if judged and judged.finding.part is Part.RATIONALE else set()
        old, self._opened = self._opened, {(row.key, key) for key in keys if row}
        if self.words and self.words_in(row) is None:
            self.words = None
        return old != self._opened

    def words_in(self, row: Row | None) -> Words | None:
        return self.words if self.words and row and (self.words.key, self.words.text) == (row.key, row.text) else None

    def indent_of(self, row: Row, column: str) -> int:
        if column != columns.TEXT or row.imported.lead_in is None:
            return 0
        return _INDENT * min(len(self._session.state.lead_ins_of(row)), _DEEPEST_INDENT)

    def text_in(self, number: int, column_number: int) -> tuple[underlines.WrappedText, QPoint]:
        """A cell's text, and where it starts within the cell."""
        row, column = self._model.row_at(number), self._model.columns[column_number]
        indent, text = self.indent_of(row, column.key), column.value(row)
        width = self._layout.widths.get(column_number, 0) - 2 * self.padding.x() - indent
        width -= _MARKER * len(self._marks(row)) if column.key == columns.ID else 0
        text = text if column.key in PARTS else shortened(text, _LONGEST_PLAIN_CELL)
        return underlines.wrapped(text, self._font, width), self.padding + QPoint(indent, 0)

    def height_of(self, number: int) -> int:
        """The requirement and an opened cell are whole. An id or a comment may ask for two lines, unless compact."""
        key, height = self._model.keys[number], 0
        for at in self._layout.widths:
            column = self._model.columns[at].key
            if column == columns.TEXT or ((key, column) in self._opened and column not in columns.PAINTED):
                height = max(height, self.text_in(number, at)[0].height)
            elif column in (columns.ID, columns.COMMENT) and not self.is_compact:
                height = max(height, min(self.text_in(number, at)[0].height, 2 * (self._line + underlines.LINE_GAP)))
        return height + 2 * self.padding.y() - (0 if self.is_compact else 2)

    def findings_in(self, row: Row, column: str) -> list[JudgedFinding]:
        part = PARTS.get(column)
        return [each for each in self._session.shown_findings(row.key) if each.finding.part is part] if part else []

    def findings_at(self, position: QPoint) -> list[JudgedFinding]:
        """Those under a point of the viewport, the shortest first."""
        if not (index := self._table.indexAt(position)).isValid():
            return []
        text, point = self._within(index, position)
        under = [
            judged
            for judged in self.findings_in(self._model.row_at(index.row()), self._model.columns[index.column()].key)
            for box in text.boxes(judged.finding.start, judged.finding.end)
            if box.adjusted(0, 0, 0, underlines.LINE_GAP - 1).contains(point)
        ]
        return sorted(under, key=lambda judged: (judged.finding.end - judged.finding.start, judged.importance))

    def offset_at(self, position: QPoint) -> int:
        text, point = self._within(self._table.indexAt(position), position)
        return text.offset_at(point)

    def words_between(self, one: QPoint, other: QPoint) -> Words | None:
        """The whole words that two points of the viewport span, if both are in one requirement's text."""
        index = self._table.indexAt(one)
        if index != self._table.indexAt(other) or index.column() != self._model.column_number(columns.TEXT):
            return None
        row, (start, end) = self._model.row_at(index.row()), sorted(map(self.offset_at, (one, other)))
        touched = [
            word for word in _WORD.finditer(row.text) if word.start() < max(end, start + 1) and start < word.end()
        ]
        return Words(row.key, row.text, touched[0].start(), touched[-1].end()) if touched else None

    def _within(self, index: Index, position: QPoint) -> tuple[underlines.WrappedText, QPointF]:
        text, origin = self.text_in(index.row(), index.column())
        return text, QPointF(position - self._table.visualRect(index).topLeft() - origin)

    def _marks(self, row: Row) -> list[str]:
        return [marker.icon for marker in self.markers if marker.text(row)]

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        number, cell, look = index.row(), option.rect, self._colours
        row, column = self._model.row_at(number), self._model.columns[index.column()]
        is_selected = bool(option.state & QStyle.StateFlag.State_Selected)
        if is_selected or row is self._session.row:
            painter.fillRect(cell, QColor(look.selection if is_selected else look.current_row))
        if column.key == columns.FINDINGS or column.value(row):
            painter.save()
            painter.setClipRect(cell)
            if column.key == columns.FINDINGS:
                self._paint_counts(painter, cell, row)
            elif column.key == columns.STATUS:
                self._paint_status(painter, cell, row.status)
            elif column.key == columns.GRADE:
                letter, _, provisional = column.value(row).partition(",")
                painter.setPen(QColor(look.muted if provisional else look.text))
                painter.drawText(cell.translated(self.padding), f"({letter})" if provisional else letter)
            else:
                self._paint_text(painter, cell, number, index.column())
            painter.restore()
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.setPen(QPen(QColor(look.accent), 1))
            painter.drawRect(cell.adjusted(0, 0, -1, -1))

    def _paint_text(self, painter: QPainter, cell: QRect, number: int, column_number: int) -> None:
        row, column, look = self._model.row_at(number), self._model.columns[column_number], self._colours
        text, origin = self.text_in(number, column_number)
        if column.key == columns.TEXT and row.is_edited:  # a change bar, as in Word
            painter.fillRect(QRect(cell.left() + 1, cell.top() + 3, 3, cell.height() - 6), QColor(look.good))
        for place, name in enumerate(self._marks(row) if column.key == columns.ID else (), 1):
            corner = QPoint(cell.right() - 1 - place * _MARKER, cell.top() + origin.y() + 2)
            icon(name, "accent").paint(painter, corner.x(), corner.y(), _MARKER, _MARKER)
        painter.setPen(QColor(look.muted))
        if origin.x() > self.padding.x():
            painter.drawText(QRect(cell.topLeft() + origin - QPoint(13, 0), cell.size()), "–")
        if text.height > cell.height() + underlines.LINE_GAP:  # show whole lines only, and that there is more
            pitch = self._line + underlines.LINE_GAP
            whole = (cell.height() + underlines.LINE_GAP - origin.y()) // pitch * pitch + origin.y()
            painter.drawText(
                cell.adjusted(0, 0, -1, 0), Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom, "…"
            )
            painter.setClipRect(QRect(cell.left(), cell.top(), cell.width(), whole - 2))
        painter.translate(cell.topLeft() + origin)
        if column.key == columns.TEXT and (words := self.words_in(row)):
            for box in text.boxes(words.start, words.end):
                painter.fillRect(box, tinted(look.accent, 0.3))
        findings = self.findings_in(row, column.key)
        if findings:
            underlines.draw_highlights(painter, text.boxes, findings, self._session.finding, look)
        painter.setPen(QColor(look.text if column.is_editable and column.key != columns.RATIONALE else look.muted))
        text.draw(painter)
        if findings:
            underlines.draw_underlines(painter, text.boxes, findings, look)

    def _paint_counts(self, painter: QPainter, cell: QRect, row: Row) -> None:
        """The confirmed findings on a badge, and then the open ones by tier."""
        counts, look, metrics = counts_in(self._session.findings.of(row.key)), self._colours, painter.fontMetrics()
        slot = QRect(cell.topLeft() + self.padding - QPoint(2, 0), cell.size())
        if not counts.total and not self._session.findings.is_checked(row.key):
            painter.setPen(QColor(look.muted))
            painter.drawText(slot, "not checked" if self._session.checker.is_cancelled else "…")
        if counts.confirmed:
            badge = QRectF(slot.x(), slot.y(), metrics.horizontalAdvance(f"{counts.confirmed}") + 19, self._line)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(look.confirmed))
            painter.drawRoundedRect(badge, 4, 4)
            icon("mdi6.flag", "base").paint(painter, slot.x() + 1, slot.y(), _MARKER, self._line)
            painter.setPen(QColor(look.base))
            painter.drawText(slot.translated(15, 0), f"{counts.confirmed}")
            slot.translate(round(badge.width()) + 4, 0)
        for tier, glyph in TIER_GLYPHS.items():
            if counts.open[tier]:
                painter.setPen(QColor(look.of_tier(tier)))
                painter.drawText(slot, text := f"{glyph}\u200a{counts.open[tier]}")
                slot.translate(metrics.horizontalAdvance(text) + 5, 0)

    def _paint_status(self, painter: QPainter, cell: QRect, status: Status) -> None:
        if status is Status.UNREVIEWED:
            return
        name, role = STATUS_LOOKS[status]
        corner = cell.topLeft() + self.padding
        icon(name, role).paint(painter, QRect(corner.x() - 3, corner.y(), self._line, self._line))
        painter.setPen(QColor(getattr(self._colours, role)))
        painter.drawText(QRect(corner + QPoint(self._line - 1, 0), cell.size()), status.value.capitalize())
