"""The terms, acronyms and units of the document, each with the requirements that use it."""

from PySide6.QtWidgets import QWidget

from reviewer.gui.dialogs.phrases import GlossaryTermDialog
from reviewer.gui.session import Session
from reviewer.gui.tables import LinesTable
from reviewer.gui.widgets import Dialog, DropDown, button, field, row
from reviewer.review.terms import KINDS, TermUse, inventory


class TermsDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Terms, acronyms and units", None)
        self.session = session
        self._entries: list[TermUse] = []
        self._listed: list[TermUse] = []
        self._uses: list[str] = []
        self.kind = DropDown("What to list", [kind.capitalize() for kind in KINDS])
        self._search = field("Find a term", placeholder="Find")
        self.names = LinesTable("Terms", {"Name": 0, "Rows": 56}, "None were found.")
        self.uses = LinesTable("Uses", {"ID": 90, "Requirement": 0}, "Select an entry to see where it is used.")
        tables = row(self.names, self.uses, spacing=8)
        tables.setStretch(0, 1)
        tables.setStretch(1, 2)
        self.lay_out(row(self.kind, self._search, None, button("Add to the &glossary…", self._add)), tables)
        self.kind.currentIndexChanged.connect(self.refresh)
        self._search.textChanged.connect(self._list)
        self.names.selectionModel().currentRowChanged.connect(self._show_uses)
        self.uses.on_activate(self._go_to)
        self.refresh()
        self.resize(920, 540)

    def refresh(self) -> None:
        kind = KINDS[self.kind.currentIndex()]
        self._entries = inventory(self.session.state.order, self.session.findings.result_of, kind)
        self._list()

    def _list(self) -> None:
        wanted, glossary = self._search.text().casefold(), {t.casefold() for t in self.session.state.profile.glossary}
        self._listed = [entry for entry in self._entries if wanted in entry.name.casefold()]
        self.names.show_lines(
            [(e.name + (" (glossary)" if e.name.casefold() in glossary else ""), len(e.rows)) for e in self._listed]
        )
        self._show_uses()

    def _show_uses(self) -> None:
        number, rows = self.names.currentIndex().row(), self.session.state.rows
        self._uses = [key for key in self._listed[number].rows if key in rows] if number >= 0 else []
        self.uses.show_lines([(rows[key].id, rows[key].text) for key in self._uses])

    def _go_to(self, number: int) -> None:
        self.session.go_to(self._uses[number])
        self.session.grid_wanted.emit()
        self.accept()

    def _add(self) -> None:
        number = self.names.currentIndex().row()
        if GlossaryTermDialog(self, self.session, self._listed[number].name if number >= 0 else "").run():
            self._list()
