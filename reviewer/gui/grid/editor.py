"""Edits one cell in place, with underlines that follow the typing."""

from collections.abc import Callable, Iterator

from PySide6.QtCore import QPoint, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QTextBlockFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QTextEdit, QWidget

from reviewer.gui.grid import underlines
from reviewer.gui.grid.delegate import PARTS
from reviewer.gui.grid.keys import ARROWS, Key, Modifier, step_of, typed_text
from reviewer.gui.session import Session
from reviewer.gui.text import text_of, to_qt
from reviewer.gui.theme import colours
from reviewer.model.checks import RowResult
from reviewer.model.decision import JudgedFinding
from reviewer.model.row import Row
from reviewer.review import editing
from reviewer.review.columns import TEXT, Column

_PAUSE_MS = 90  # of typing, before the draft is checked
_BORDER = 2
_KEEPS_EDITING = (
    Qt.FocusReason.PopupFocusReason,
    Qt.FocusReason.MenuBarFocusReason,
    Qt.FocusReason.ActiveWindowFocusReason,
)


class CellEditor(QTextEdit):
    closed = Signal()
    moved_on = Signal(QKeyEvent)  # with that key, once the text is saved
    fill_wanted = Signal()  # of every selected cell with this text
    menu_wanted = Signal(QPoint)
    rechecked = Signal()

    def __init__(
        self, parent: QWidget, session: Session, row: Row, column: Column, finish: Callable[[bool], bool]
    ) -> None:
        """`finish` closes it, told whether to keep the text, and says whether that went well."""
        super().__init__(parent)
        self._finish, self._padding = finish, QPoint()
        self._is_entering = False  # opened by typing; as in Excel, the arrow keys then move on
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
        self.document().setDocumentMargin(0)
        self._fill(column.value(row))
        self._opened_with = self.text  # as Qt holds it, so that its own conversions never count as an edit
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._check)
        if column.key in PARTS:
            self.textChanged.connect(self._follow_typing)
            self._underline()

    def start(self, padding: QPoint, cursor_at: int | None, typed: str | None) -> None:
        self._padding, self._is_entering = padding, typed is not None
        self.setViewportMargins(padding.x() - _BORDER - 1, max(0, padding.y() - _BORDER), padding.x() - _BORDER, 0)
        cursor, end = self.textCursor(), self.document().characterCount() - 1
        cursor.setPosition(end if cursor_at is None else min(end, to_qt(self.text, cursor_at)))
        self.setTextCursor(cursor)
        if typed is not None:
            self.selectAll()
            self.insertPlainText(typed)
            self._complete()

    def _complete(self) -> None:
        """Offer the rest of the first value of the pick list that starts so."""
        typed = self.text.casefold()
        choice = next((each for each in self.column.choices if each.casefold().startswith(typed)), None)
        if choice and typed and self.textCursor().atEnd():
            cursor = self.textCursor()
            start = cursor.position()
            cursor.insertText(choice[len(self.text) :])
            cursor.setPosition(start, QTextCursor.MoveMode.KeepAnchor)
            self.setTextCursor(cursor)

    def _fill(self, text: str) -> None:
        self.setPlainText(text)
        spacing = QTextBlockFormat()
        spacing.setLineHeight(underlines.LINE_GAP, QTextBlockFormat.LineHeightTypes.LineDistanceHeight.value)
        cursor = self.textCursor()
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.mergeBlockFormat(spacing)
        self.document().clearUndoRedoStacks()

    @property
    def text(self) -> str:
        return text_of(self.document())

    @property
    def is_changed(self) -> bool:
        return self.text != self._opened_with

    def wanted_height(self) -> int:
        return round(self.document().size().height()) + 2 * max(self._padding.y(), _BORDER)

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
        judged = self._session.findings.of_draft(
            self._draft(), self._checked, less_likely=self._session.filter.show_less_likely
        )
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
        key, held = event.key(), event.modifiers()
        is_enter = key in (Key.Key_Return, Key.Key_Enter)
        moves_on = step_of(event) or (self._is_entering and key in ARROWS)
        if is_enter and held & Modifier.AltModifier:
            self.insertPlainText("\n")
        elif is_enter and held & Modifier.ControlModifier:
            self.fill_wanted.emit()
        elif key == Key.Key_Escape:
            self._finish(False)
        elif key == Key.Key_F2:
            self._is_entering = not self._is_entering
        elif not moves_on:
            super().keyPressEvent(event)
            if typed_text(event):
                self._complete()
        elif self._finish(True):
            self.moved_on.emit(event)
        event.accept()  # or the grid would act on the keys that the editor has no use for

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.column.key == TEXT:
            self.menu_wanted.emit(event.globalPos())
        else:
            super().contextMenuEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in _KEEPS_EDITING:
            self._finish(True)
