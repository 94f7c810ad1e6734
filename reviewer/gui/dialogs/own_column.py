"""Adds or changes a column of the analyst's own: its name and its pick list."""

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from reviewer.gui.session import Session
from reviewer.gui.text import label
from reviewer.gui.widgets import Dialog, field, named
from reviewer.review import editing
from reviewer.review.columns import Column


class OwnColumnDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, column: Column | None = None) -> None:
        super().__init__(parent, "Change the column" if column else "Add a column", "Change" if column else "Add")
        self._session, self._column = session, column
        self.name = field("Name", column.title if column else "")
        self.choices = named(QPlainTextEdit(tabChangesFocus=True, placeholderText="One value to a line"), "Pick list")
        self.choices.setPlainText("\n".join(column.choices) if column else "")
        self.lay_out(label("Name"), self.name, label("Pick list. Leave it empty to allow any text."), self.choices)
        self.name.selectAll()
        self.resize(400, 320)

    def accept(self) -> None:
        session, name, choices = self._session, self.name.text(), self.choices.toPlainText().splitlines()
        if self._column:
            is_done = session.do(editing.change_column, session.review, self._column.title, name, choices)
        else:
            is_done = session.do(editing.add_column, session.review, name, choices)
        if is_done:
            super().accept()
