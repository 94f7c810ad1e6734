"""Lists the phrases that one rule flags in many rows, so that a habit is settled once."""

from PySide6.QtWidgets import QWidget

from reviewer.gui.dialogs.settle_many import settle_phrase
from reviewer.gui.session import Session
from reviewer.gui.tables import LinesTable
from reviewer.gui.text import label
from reviewer.gui.widgets import Dialog
from reviewer.review.rulebook import OWN_RULE

_LEAST_ROWS = 2


class GroupsDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Repeated phrases", None)
        self._session = session
        self.table = LinesTable(
            "Repeated phrases", {"Phrase": 0, "Rule": 260, "Rows": 60}, "No open phrase is repeated."
        )
        self.table.on_activate(self._settle, single_click=True)
        self.lay_out(label("Choose a phrase to read its sentences and settle them together."), self.table)
        self._list()
        self.resize(640, 480)

    def _list(self) -> None:
        rules, self._groups = self._session.findings.rules, self._session.findings.groups(_LEAST_ROWS)
        self.table.show_lines([(phrase, rules.get(rule, OWN_RULE).title, rows) for rule, phrase, rows in self._groups])
        self.table.go_to_cell(max(0, self.table.currentIndex().row()))

    def _settle(self, number: int) -> None:
        self._session.do(settle_phrase, self, self._session, *self._groups[number][:2])
        self._list()
