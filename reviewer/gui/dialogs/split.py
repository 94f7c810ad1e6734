"""Splits a requirement into several."""

import re

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from reviewer.gui.session import Session
from reviewer.gui.text import label, text_of
from reviewer.gui.widgets import Dialog
from reviewer.model.row import Row
from reviewer.review import restructuring

_BLANK_LINE = re.compile(r"\n\s*\n")
_SENTENCE_END = re.compile(r"(?<=[a-z0-9)]{2}[.!?])\s+(?=[A-Z])")


class SplitDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, row: Row, cursor: int | None) -> None:
        """It proposes a split at the editor's cursor, or else between sentences."""
        super().__init__(parent, "Split the requirement", "Split")
        self._session = session
        self._key = row.key
        is_inside = cursor is not None and 0 < cursor < len(row.text)
        parts = [row.text[:cursor], row.text[cursor:]] if is_inside else _SENTENCE_END.split(row.text)
        self.text = QPlainTextEdit("\n\n".join(part.strip() for part in parts), tabChangesFocus=True)
        self.text.setAccessibleName("The parts")
        hint = label(
            "Leave a blank line between the parts, and reword each to stand alone. Ctrl+Enter splits.", "muted"
        )
        self.lay_out(hint, self.text)
        self.text.textChanged.connect(self._count)
        self._count()
        self.resize(640, 340)

    def _parts(self) -> list[str]:
        return [part for part in _BLANK_LINE.split(text_of(self.text.document())) if part.strip()]

    def _count(self) -> None:
        count = len(self._parts())
        self.accept_button.setText(f"Split into {count}" if count > 1 else "Split")
        self.accept_button.setShortcut("Ctrl+Return")  # setting the text clears it
        self.accept_button.setEnabled(count > 1)

    def accept(self) -> None:
        if self._session.do(restructuring.split_row, self._session.review, self._key, self._parts()):
            super().accept()
