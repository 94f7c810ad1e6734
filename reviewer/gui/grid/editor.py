"""Edits one cell in place, with underlines that follow the typing."""

from collections.abc import Iterator

from PySide6.QtCore import QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPainter, QPaintEvent, QTextBlockFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit, QWidget

from reviewer.gui.grid import underlines
from reviewer.gui.grid.delegate import PADDING, PARTS
from reviewer.gui.session import Session
from reviewer.gui.text import text_of, to_qt
from reviewer.gui.theme import colours
from reviewer.model.checks import RowResult
from reviewer.model.decision import JudgedFinding
from reviewer.model.row import Row
from reviewer.review import editing
from reviewer.review.columns import Column

_PAUSE_MS = 90  # of typing, before the draft is checked
_BORDER = 2
_KEEPS_EDITING = (
    Qt.FocusReason.PopupFocusReason,
    Qt.FocusReason.MenuBarFocusReason,
    Qt.FocusReason.ActiveWindowFocusReason,
)


class CellEditor(QTextEdit):
    finished = Signal(bool)  # whether to keep the text
    rechecked = Signal()

    def __init__(self, parent: QWidget, session: Session, row: Row, column: Column, cursor_at: int | None) -> None:
        super().__init__(parent)
        self.key, self.column = row.key, column
        self.findings: list[JudgedFinding] = []
        self._session = session
        self._checked: tuple[Row, RowResult] | None = None
        self.setObjectName("cellEditor")
        self.setAccessibleName(f"{column.title} of {row.id}")
        self.setFont(parent.font())
        self.setAcceptRichText(False)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setViewportMargins(PADDING.x() - _BORDER - 1, PADDING.y() - _BORDER, PADDING.x() - _BORDER, 0)
        self.document().setDocumentMargin(0)
        self._fill(column.value(row), cursor_at)
        self._opened_with = self.text  # as Qt holds it, so that its own conversions never count as an edit
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._check)
        if column.key in PARTS:
            self.textChanged.connect(self._follow_typing)
            self._underline()

    def _fill(self, text: str, cursor_at: int | None) -> None:
        self.setPlainText(text)
        spacing = QTextBlockFormat()
        spacing.setLineHeight(underlines.LINE_GAP, QTextBlockFormat.LineHeightTypes.LineDistanceHeight.value)
        cursor = self.textCursor()
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.mergeBlockFormat(spacing)
        self.document().clearUndoRedoStacks()
        end = self.document().characterCount() - 1
        cursor.setPosition(end if cursor_at is None else min(end, to_qt(text, cursor_at)))
        self.setTextCursor(cursor)

    @property
    def text(self) -> str:
        return text_of(self.document())

    @property
    def is_changed(self) -> bool:
        return self.text != self._opened_with

    def wanted_height(self) -> int:
        return round(self.document().size().height()) + 2 * PADDING.y()

    def stop_checking(self) -> None:
        self._pause.stop()
        self._session.checker.drop_draft()

    def _draft(self) -> Row:
        row = self._session.state.rows[self.key]
        return editing.with_value(row, self.column.key, editing.cleaned(self.text))

    def _follow_typing(self) -> None:
        self._underline()
        self._pause.start()

    def _check(self) -> None:
        draft = self._draft()

        def take(result: RowResult) -> None:
            self._checked = (draft, result)
            self._underline()
            self.rechecked.emit()

        self._session.checker.check_draft(draft, take)

    def _underline(self) -> None:
        judged = self._session.findings.of_draft(self._draft(), self._checked)
        part = PARTS[self.column.key]
        self.findings = [each for each in judged if each.finding.part is part and each.stands]
        self.viewport().update()

    def _boxes(self, start: int, end: int) -> Iterator[QRectF]:
        text = self.text
        start, end = to_qt(text, start), to_qt(text, end)
        block = self.document().findBlock(start)
        while block.isValid() and block.position() < end:
            yield from underlines.boxes_in(block.layout(), start - block.position(), end - block.position())
            block = block.next()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            painter.translate(0, -self.verticalScrollBar().value())
            underlines.draw_underlines(painter, self._boxes, self.findings, colours())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        modifiers = Qt.KeyboardModifier
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if event.modifiers() & (modifiers.AltModifier | modifiers.ShiftModifier):
                self.insertPlainText("\n")
            else:
                self.finished.emit(True)
        elif event.key() in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab, Qt.Key.Key_Escape):
            self.finished.emit(event.key() != Qt.Key.Key_Escape)
        else:
            super().keyPressEvent(event)
        event.accept()  # or the grid would act on the keys that the editor has no use for

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in _KEEPS_EDITING:
            self.finished.emit(True)
