"""Paints the cells. It asks the review directly, since each call through Qt's model costs more than the painting."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QPoint, QPointF, QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from reviewer.gui.grid import underlines
from reviewer.gui.grid.model import GridModel
from reviewer.gui.icons import icon
from reviewer.gui.session import Session
from reviewer.gui.tables import Index
from reviewer.gui.text import shortened
from reviewer.gui.theme import TIER_GLYPHS, colours, tinted
from reviewer.model.decision import JudgedFinding, State
from reviewer.model.finding import Part
from reviewer.model.row import Row, Status
from reviewer.review import columns

PADDING = QPoint(8, 6)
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


@dataclass(frozen=True, slots=True)
class RowMarker:
    """An icon beside a row's id. `text` is its tooltip, and gives "" for a row that has no such mark."""

    icon: str
    text: Callable[[Row], str]


class CellDelegate(QStyledItemDelegate):
    def __init__(self, table: QTableView, model: GridModel, session: Session) -> None:
        super().__init__(table)
        self._table = table
        self._model = model
        self._session = session
        self.markers = [RowMarker("mdi6.comment-text-outline", lambda row: row.comment)]
        self.restyle()

    def restyle(self) -> None:
        self._colours = colours()
        self._font = self._table.font().toString()
        self._line = self._table.fontMetrics().height()

    def indent_of(self, row: Row, column: str) -> int:
        if column != columns.TEXT or row.imported.lead_in is None:
            return 0
        return _INDENT * min(len(self._session.state.lead_ins_of(row)), _DEEPEST_INDENT)

    def text_in(self, number: int, column_number: int) -> tuple[underlines.WrappedText, QPoint]:
        """A cell's text, and where it starts within the cell."""
        row, column = self._model.row_at(number), self._model.columns[column_number]
        indent, text = self.indent_of(row, column.key), column.value(row)
        width = self._table.columnWidth(column_number) - 2 * PADDING.x() - indent
        text = text if column.key in PARTS else shortened(text, _LONGEST_PLAIN_CELL)
        return underlines.wrapped(text, self._font, width), PADDING + QPoint(indent, 0)

    def height_of(self, number: int) -> int:
        """The statement and its rationale are shown whole; an id or a comment may ask for three lines."""
        one_line = self._line + underlines.LINE_GAP
        height = one_line
        for at, column in enumerate(self._model.columns):
            if column.key in (*PARTS, columns.ID, columns.COMMENT) and not self._table.isColumnHidden(at):
                wanted = self.text_in(number, at)[0].height
                height = max(height, wanted if column.key in PARTS else min(wanted, 3 * one_line))
        return height + 2 * PADDING.y() - 2

    def findings_in(self, row: Row, column: str) -> list[JudgedFinding]:
        part = PARTS.get(column)
        return [each for each in self._session.shown_findings(row.key) if each.finding.part is part] if part else []

    def findings_at(self, position: QPoint) -> list[JudgedFinding]:
        """Those under a point of the viewport, the shortest first."""
        index = self._table.indexAt(position)
        if not index.isValid():
            return []
        text, origin = self.text_in(index.row(), index.column())
        point = QPointF(position - self._table.visualRect(index).topLeft() - origin)
        under = [
            judged
            for judged in self.findings_in(self._model.row_at(index.row()), self._model.columns[index.column()].key)
            for box in text.boxes(judged.finding.start, judged.finding.end)
            if box.adjusted(0, 0, 0, underlines.LINE_GAP - 1).contains(point)
        ]
        return sorted(under, key=lambda judged: (judged.finding.end - judged.finding.start, judged.finding.tier))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        is_selected = bool(option.state & QStyle.StateFlag.State_Selected)
        self.paint_cell(painter, option.rect, index.row(), index.column(), is_selected)
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.setPen(QPen(QColor(self._colours.accent), 1))
            painter.drawRect(option.rect.adjusted(0, 0, -1, -1))

    def paint_cell(self, painter: QPainter, cell: QRect, number: int, column_number: int, is_selected: bool) -> None:
        row, column = self._model.row_at(number), self._model.columns[column_number]
        if is_selected or row is self._session.row:
            painter.fillRect(cell, QColor(self._colours.selection if is_selected else self._colours.current_row))
        if column.key != columns.FINDINGS and not column.value(row):
            return
        painter.save()
        painter.setClipRect(cell)
        if column.key == columns.FINDINGS:
            self._paint_counts(painter, cell, row)
        elif column.key == columns.STATUS:
            self._paint_status(painter, cell, row.status)
        else:
            self._paint_text(painter, cell, number, column_number)
        painter.restore()

    def _paint_text(self, painter: QPainter, cell: QRect, number: int, column_number: int) -> None:
        row, column, look = self._model.row_at(number), self._model.columns[column_number], self._colours
        text, origin = self.text_in(number, column_number)
        if column.key == columns.TEXT and row.is_edited:  # a change bar, as in Word
            painter.fillRect(QRect(cell.left() + 1, cell.top() + 3, 3, cell.height() - 6), QColor(look.good))
        if origin.x() > PADDING.x():
            painter.setPen(QColor(look.muted))
            painter.drawText(QRect(cell.topLeft() + origin - QPoint(13, 0), cell.size()), "–")
        if text.height > cell.height():  # show whole lines only, and that there is more
            pitch = self._line + underlines.LINE_GAP
            whole = (cell.height() - PADDING.y()) // pitch * pitch + PADDING.y()
            painter.setPen(QColor(look.muted))
            painter.drawText(
                cell.adjusted(0, 0, -3, 0), Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom, "…"
            )
            painter.setClipRect(QRect(cell.left(), cell.top(), cell.width(), whole - 2))
        painter.translate(cell.topLeft() + origin)
        findings = self.findings_in(row, column.key)
        if findings:
            underlines.draw_highlights(painter, text.boxes, findings, self._session.finding, look)
        painter.setPen(QColor(look.text if column.is_editable and column.key != columns.RATIONALE else look.muted))
        text.draw(painter)
        if findings:
            underlines.draw_underlines(painter, text.boxes, findings, look)

    def _paint_counts(self, painter: QPainter, cell: QRect, row: Row) -> None:
        slot = QRect(cell.topLeft() + PADDING, cell.size())
        hides_light = self._session.filter.hide_light
        every = self._session.findings.of(row.key)
        standing = [judged for judged in every if judged.stands and not (hides_light and judged.finding.is_light)]
        if not standing and not self._session.findings.is_checked(row.key):
            painter.setPen(QColor(self._colours.muted))
            painter.drawText(slot, "not checked" if self._session.checker.is_cancelled else "…")
        for tier, glyph in TIER_GLYPHS.items():
            if in_tier := [judged for judged in standing if judged.finding.tier == tier]:
                is_pressing = any(judged.state is State.OPEN and not judged.finding.is_light for judged in in_tier)
                painter.setPen(tinted(self._colours.of_tier(tier), 1.0 if is_pressing else 0.55))
                painter.drawText(slot, f"{glyph}\u2009{len(in_tier)}")
            slot.translate((cell.width() - PADDING.x()) // 3, 0)

    def _paint_status(self, painter: QPainter, cell: QRect, status: Status) -> None:
        if status is Status.UNREVIEWED:
            return
        name, role = STATUS_LOOKS[status]
        corner = cell.topLeft() + PADDING
        icon(name, role).paint(painter, QRect(corner.x() - 2, corner.y(), self._line, self._line))
        painter.setPen(QColor(getattr(self._colours, role)))
        painter.drawText(QRect(corner + QPoint(self._line + 1, 0), cell.size()), status.value.capitalize())
