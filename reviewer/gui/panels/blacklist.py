"""The phrases that are never flagged in this project."""

from reviewer.gui.dialogs.phrases import NeverFlagDialog
from reviewer.gui.explanations import family_names
from reviewer.gui.panels.panel import Panel
from reviewer.gui.session import Session
from reviewer.gui.tables import LinesTable
from reviewer.gui.widgets import button, column, row
from reviewer.model.profile import BlacklistEntry
from reviewer.review import triage

_WHEN_EMPTY = "Phrases listed here are never flagged. Add one here, or from a finding's menu."


class BlacklistPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session, session.counts_changed)
        self._entries: list[BlacklistEntry] = []
        self.table = LinesTable("Blacklist", {"Phrase": 0, "For": 104}, _WHEN_EMPTY)
        self.table.setProperty("role", "side")
        self.add_button = button("Add…", lambda: NeverFlagDialog(self, session, "").run())
        self.remove_button = button("Remove", self._remove)
        self.table.selectionModel().selectionChanged.connect(self._enable)
        self.setLayout(column(self.table, row(self.add_button, self.remove_button, margin=8), spacing=0))
        self.setFocusProxy(self.table)

    def refresh(self) -> None:
        names = family_names(self.session.findings.rules.values())
        self._entries = sorted(self.session.state.profile.blacklist, key=lambda entry: entry.phrase)
        self.table.show_lines([(entry.phrase, names.get(entry.family, "")) for entry in self._entries])
        self._enable()

    def _enable(self) -> None:
        self.remove_button.setEnabled(bool(self.table.selected_lines()))

    def _remove(self) -> None:
        chosen = [self._entries[line] for line in self.table.selected_lines()]
        self.session.do(triage.unblacklist, self.session.review, chosen)
        self.refresh()
