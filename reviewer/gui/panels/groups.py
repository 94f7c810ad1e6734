"""Phrases that one rule flags in many rows, so that a habit is settled once."""

from reviewer.gui.dialogs.settle_many import settle_phrase
from reviewer.gui.panels.panel import Panel
from reviewer.gui.session import Session
from reviewer.gui.tables import LinesTable
from reviewer.gui.text import label
from reviewer.gui.theme import TIER_GLYPHS
from reviewer.gui.widgets import column
from reviewer.review.rulebook import OWN_RULE

_LEAST_ROWS = 3
_MOST_GROUPS = 300


class GroupsPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session, session.counts_changed)
        self._groups: list[tuple[str, str, int]] = []
        self.table = LinesTable("Repeated phrases", {"Phrase": 0, "Rows": 52}, "No open phrase is repeated.")
        self.table.setProperty("role", "side")
        self.table.on_activate(self._settle, single_click=True)
        hint = label("Click a phrase to read its sentences and settle them together.", "muted")
        self.setLayout(column(self.table, column(hint, margin=8), spacing=0))
        self.setFocusProxy(self.table)

    def refresh(self) -> None:
        rules = self.session.findings.rules
        self._groups = self.session.findings.groups(_LEAST_ROWS)[:_MOST_GROUPS]
        named = ((rules.get(rule, OWN_RULE), phrase, rows) for rule, phrase, rows in self._groups)
        self.table.show_lines(
            [(f"{TIER_GLYPHS[rule.tier]} {phrase} – {rule.title}", rows) for rule, phrase, rows in named]
        )

    def _settle(self, number: int) -> None:
        rule, phrase, _ = self._groups[number]
        self.session.do(settle_phrase, self.window(), self.session, rule, phrase)
