"""The terms, acronyms and units of the document, each with the requirements that use it."""

from reviewer.gui.panels.panel import Panel
from reviewer.gui.session import Session
from reviewer.gui.tables import LinesTable
from reviewer.gui.widgets import DropDown, column, field, row
from reviewer.review.terms import KINDS, TermUse, inventory


class TermsPage(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session, session.counts_changed)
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
        self.setLayout(column(row(self.kind, self._search, None), tables, margin=8))
        self.setFocusProxy(self.names)
        self.kind.currentIndexChanged.connect(self.refresh)
        self._search.textChanged.connect(self._list)
        self.names.selectionModel().currentRowChanged.connect(self._show_uses)
        self.uses.on_activate(self._go_to)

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
