"""The phrases that are never flagged in this project."""

from reviewer.gui.panels.panel import Panel
from reviewer.gui.session import Session
from reviewer.gui.tables import LinesTable
from reviewer.gui.widgets import DropDown, button, column, field, row
from reviewer.model.finding import WORDING_FAMILY, family_of
from reviewer.model.profile import BlacklistEntry
from reviewer.review import triage

_WHEN_EMPTY = "Phrases listed here are never flagged. Type one below, or press B on a finding."


class BlacklistPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session, session.counts_changed)
        self._entries: list[BlacklistEntry] = []
        self.table = LinesTable("Blacklist", {"Phrase": 0, "For": 96}, _WHEN_EMPTY)
        self.table.setProperty("role", "side")
        self.entry = field("Phrase to blacklist", placeholder="A word or phrase")
        self.entry.returnPressed.connect(self._add)
        self.scope = DropDown("For which rule")
        self.scope.setMinimumContentsLength(10)
        self.scope.setSizeAdjustPolicy(DropDown.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.remove_button = button("Remove", self._remove)
        self.table.selectionModel().selectionChanged.connect(self._enable)
        controls = column(self.entry, self.scope, row(button("Add", self._add), self.remove_button), margin=8)
        self.setLayout(column(self.table, controls, spacing=0))
        self.setFocusProxy(self.entry)

    def refresh(self) -> None:
        names = {None: "Every rule", WORDING_FAMILY: "Wording rules"}
        names |= {rule.id: rule.title for rule in self.session.findings.rules.values() if family_of(rule.id) == rule.id}
        if self.scope.count() != len(names):
            self.scope.clear()
            for family, name in names.items():
                self.scope.addItem(name, family)
        self._entries = sorted(self.session.state.profile.blacklist, key=lambda entry: entry.phrase)
        self.table.show_lines([(entry.phrase, names.get(entry.family, entry.family or "")) for entry in self._entries])
        self._enable()

    def _enable(self) -> None:
        self.remove_button.setEnabled(bool(self.table.selected_lines()))

    def _add(self) -> None:
        if self.session.do(triage.blacklist, self.session.review, self.entry.text(), self.scope.currentData()):
            self.entry.clear()
            self.refresh()

    def _remove(self) -> None:
        self.session.do(
            triage.unblacklist, self.session.review, [self._entries[n] for n in self.table.selected_lines()]
        )
        self.refresh()
