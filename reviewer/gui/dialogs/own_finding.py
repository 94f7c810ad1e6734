"""Adds a finding of the analyst's own on the words that they select."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QCheckBox, QPlainTextEdit, QWidget

from reviewer.gui.session import Session
from reviewer.gui.text import label, selection_of, to_qt
from reviewer.gui.widgets import Dialog, DropDown, field, named
from reviewer.gui.widgets import row as side_by_side
from reviewer.model.decision import SEVERITIES
from reviewer.model.row import Row
from reviewer.review import triage


class OwnFindingDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, row: Row, selection: tuple[int, int] | None) -> None:
        super().__init__(parent, "Add a finding", "Add")
        self._session = session
        self._row = row
        self.words = named(QPlainTextEdit(row.text, readOnly=True, tabChangesFocus=True), "The requirement")
        flags = Qt.TextInteractionFlag
        self.words.setTextInteractionFlags(flags.TextSelectableByMouse | flags.TextSelectableByKeyboard)
        self.message = field("What is wrong", placeholder="What is wrong, or what you want to ask")
        self.is_question = QCheckBox("It is a &question for the author")
        hint = label(
            "Select the words with the mouse or Shift and the arrow keys. With none, it is about the whole text.",
            "muted",
        )
        self.severity = DropDown("Severity", ["No severity", *map(str.capitalize, SEVERITIES)])
        self.lay_out(self.words, hint, self.message, side_by_side(self.severity, self.is_question, None, spacing=14))
        self.message.textChanged.connect(lambda text: self.accept_button.setEnabled(bool(text.strip())))
        self.accept_button.setEnabled(False)
        if selection and selection[0] < selection[1]:
            cursor = self.words.textCursor()
            cursor.setPosition(to_qt(row.text, selection[0]))
            cursor.setPosition(to_qt(row.text, selection[1]), QTextCursor.MoveMode.KeepAnchor)
            self.words.setTextCursor(cursor)
            self.message.setFocus()
        self.resize(620, 300)

    def accept(self) -> None:
        start, end = selection_of(self.words.textCursor())
        span = (start, end) if start < end else (0, len(self._row.text))
        session, message, is_question = self._session, self.message.text().strip(), self.is_question.isChecked()
        severity = ("", *SEVERITIES)[self.severity.currentIndex()]
        session.ask_name()
        if session.do(
            triage.add_finding,
            session.review,
            self._row.key,
            *span,
            message,
            is_question=is_question,
            severity=severity,
        ):
            super().accept()
