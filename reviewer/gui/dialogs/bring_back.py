"""Lists what is not in the grid, deleted rows and passages that the import left out, and brings it in."""

from PySide6.QtWidgets import QCheckBox, QTextBrowser, QWidget

from reviewer.gui.row_history import history_page
from reviewer.gui.session import Session
from reviewer.gui.tables import LinesTable
from reviewer.gui.text import label, shortened
from reviewer.gui.widgets import Dialog, named
from reviewer.model.row import Document
from reviewer.review import importing, restructuring


def show_deleted(parent: QWidget, session: Session) -> None:
    rows = sorted((row for row in session.state.rows.values() if row.removed), key=lambda row: row.position)
    dialog = Dialog(parent, "Deleted requirements", "Restore the selected")
    table = LinesTable("Deleted requirements", {"ID": 130, "Requirement": 0}, "No requirement has been deleted.")
    table.show_lines([(row.id, row.text) for row in rows])
    history = named(QTextBrowser(openLinks=False), "Its history")
    history.setMaximumHeight(200)
    table.selectionModel().currentRowChanged.connect(lambda at: history.setHtml(history_page(session, rows[at.row()])))
    table.go_to_cell(0)
    dialog.accept_button.setEnabled(bool(rows))
    dialog.lay_out(table, history)
    dialog.resize(820, 540)
    if dialog.run():
        keys = [rows[number].key for number in table.selected_lines()]
        session.store(restructuring.restore_rows, session.review, keys)
        if keys:
            session.go_to(keys[0])


class LeftOutDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, document: Document) -> None:
        super().__init__(parent, "Notes on the import", "Pull in the selected")
        self._session = session
        self._document = document
        self._numbers: list[int] = []
        self._show_all = QCheckBox("Also list passages that have no “shall” or “must”")
        widths = {"Where": 130, "Passage that was left out": 0, "Why": 220}
        self.table = LinesTable("Left-out passages", widths, "No such passage was left out.")
        notes = (
            shortened("\n".join(f"• {note}" for note in (*document.doubts, *document.notes)), 1500)
            or "There are no notes on this import."
        )
        self.lay_out(label(document.name, "strong"), label(notes), self._show_all, self.table)
        self._show_all.toggled.connect(self._list)
        self.table.selectionModel().selectionChanged.connect(self._enable)
        self._list()
        self.resize(920, 560)

    def _list(self) -> None:
        review = self._session.review
        passages, taken = review.passages(self._document), importing.pulled_in(review, self._document)
        self._numbers = [
            number
            for number, passage in enumerate(passages)
            if passage.requirement is None
            and (passage.obliges or self._show_all.isChecked())
            and (passage.location, passage.text) not in taken
        ]
        self.table.show_lines([(passages[n].location, passages[n].text, passages[n].reason) for n in self._numbers])
        self._enable()

    def _enable(self) -> None:
        self.accept_button.setEnabled(bool(self.table.selected_lines()))

    def accept(self) -> None:
        chosen = {self._numbers[number] for number in self.table.selected_lines()}
        if self._session.do(importing.pull_in, self._session.review, self._document, chosen):
            super().accept()
