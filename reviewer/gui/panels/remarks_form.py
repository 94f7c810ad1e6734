"""The note, severity, owner and thread of the current finding. Each field is saved when it is left."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QResizeEvent, QTextCursor
from PySide6.QtWidgets import QFormLayout, QPlainTextEdit, QWidget

from reviewer.gui.panels.thread import ThreadView
from reviewer.gui.session import Session
from reviewer.gui.text import text_of
from reviewer.gui.widgets import DropDown
from reviewer.model.decision import SEVERITIES, JudgedFinding, State
from reviewer.review import triage
from reviewer.review.editing import cleaned
from reviewer.review.matching import is_same

_MOST_LINES = 20


class _Field(QPlainTextEdit):
    """Grows with its text. Enter leaves it, and Shift+Enter starts a new line."""

    left = Signal()
    entered = Signal()

    def __init__(self, name: str, placeholder: str = "") -> None:
        super().__init__(placeholderText=placeholder, tabChangesFocus=True)
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(1)
        self.document().documentLayout().documentSizeChanged.connect(self._fit, Qt.ConnectionType.QueuedConnection)
        self.document().setModified(False)  # from here on, that means the analyst has typed

    def _fit(self) -> None:
        document = self.document()
        blocks = map(document.findBlockByNumber, range(document.blockCount()))
        needed = round(sum(self.blockBoundingRect(block).height() for block in blocks))  # which lays them out
        most, policy = _MOST_LINES * self.fontMetrics().lineSpacing(), Qt.ScrollBarPolicy
        self.setVerticalScrollBarPolicy(policy.ScrollBarAsNeeded if needed > most else policy.ScrollBarAlwaysOff)
        self.setFixedHeight(min(max(needed, self.fontMetrics().lineSpacing()), most) + 13)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if is_enter and event.modifiers() & Qt.KeyboardModifier.ShiftModifier and not self.isReadOnly():
            self.insertPlainText("\n")
        elif is_enter or event.key() == Qt.Key.Key_Escape:
            self.entered.emit()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.left.emit()


class RemarksForm(QWidget):
    done = Signal()  # the analyst has finished with it

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._judged: JudgedFinding | None = None
        self.fields = {
            "note": _Field("Note"),
            "question": _Field("Question", "What to ask the author"),
            "owner": _Field("Owner", "Who will deal with it"),
        }
        self.severity = DropDown("Severity")
        for severity in ("", *SEVERITIES):
            self.severity.addItem(severity.capitalize() or "Not set", severity)
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setVerticalSpacing(4)
        for name, entry in self.fields.items():
            self._form.addRow(name.capitalize(), entry)
            entry.left.connect(self.commit)
            entry.entered.connect(self._finish)
        self._form.insertRow(2, "Severity", self.severity)
        self.thread_view = ThreadView(session)
        self._form.addRow(self.thread_view)
        self.severity.activated.connect(lambda: self._save(severity=self.severity.currentData()))
        session.finish_typing.connect(self.commit)
        session.moved.connect(self._lock)
        self._lock()

    def show_finding(self, judged: JudgedFinding) -> None:
        is_another = self._judged is None or not is_same(judged, self._judged)
        self._judged = judged
        is_confirmed, remarks = judged.state is State.CONFIRMED, judged.remarks
        self.thread_view.show_finding(judged)
        hint = "The authors read this" if judged.is_for_author else "Optional (Ctrl+Shift+N)"
        self.fields["note"].setPlaceholderText(hint)
        wanted = {"note": True, "owner": is_confirmed, "question": is_confirmed and judged.finding.tier == 3}
        for name, entry in self.fields.items():
            value = (judged.question or "") if name == "question" and wanted[name] else getattr(remarks, name)
            # Findings arrive while the analyst types, and must not wipe the typing.
            if (is_another or not entry.document().isModified()) and text_of(entry.document()) != value:
                entry.setPlainText(value)
                entry.document().setModified(False)
            self._form.setRowVisible(entry, wanted[name] or bool(value))
        self.severity.setCurrentIndex(max(0, self.severity.findData(remarks.severity)))
        self._form.setRowVisible(self.severity, is_confirmed or bool(remarks.severity))

    @property
    def has_unsaved_text(self) -> bool:
        return any(entry.document().isModified() for entry in self.fields.values())

    def _lock(self) -> None:
        """What cannot be stored is not taken in the first place."""
        is_locked = bool(self._session.review.file.read_only_because)
        self.severity.setEnabled(not is_locked)
        for entry in self.fields.values():
            entry.setReadOnly(is_locked)

    def start_typing(self) -> None:
        if self._session.refuses_typing():
            return
        self.fields["note"].setFocus()
        self.fields["note"].moveCursor(QTextCursor.MoveOperation.End)

    def commit(self) -> None:
        typed = {name: entry.document() for name, entry in self.fields.items() if entry.document().isModified()}
        for document in typed.values():
            document.setModified(False)
        if typed and not self._save(**{name: cleaned(text_of(document)).strip() for name, document in typed.items()}):
            for document in typed.values():
                document.setModified(True)

    def discard(self) -> None:
        for entry in self.fields.values():
            entry.document().setModified(False)

    def _finish(self) -> None:
        self.commit()
        self.done.emit()

    def _save(self, **remarks: str) -> bool:
        session = self._session
        return self._judged is None or session.attempt(triage.remark, session.review, [self._judged], **remarks)
