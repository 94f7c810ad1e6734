"""Lists many findings in their sentences, and settles the ticked ones in one undo step."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from reviewer.gui.dialogs.phrases import never_flag
from reviewer.gui.explanations import in_its_sentence
from reviewer.gui.session import Session
from reviewer.gui.tables import LinesTable
from reviewer.gui.text import label
from reviewer.gui.widgets import Dialog, button, field, row, tick_links
from reviewer.model.decision import JudgedFinding, State
from reviewer.model.finding import Origin
from reviewer.model.wording import counted, quoted
from reviewer.review.rulebook import OWN_RULE


def _in_sight(session: Session, rule: str) -> list[JudgedFinding]:
    every = session.findings.everywhere(less_likely=session.filter.show_less_likely)
    return [judged for judged in every if judged.finding.rule == rule]


def settle_phrase(parent: QWidget, session: Session, rule: str, phrase: str) -> bool:
    found = [judged for judged in _in_sight(session, rule) if judged.finding.phrase == phrase]
    keys = {judged.requirement for judged in found if judged.state is State.OPEN}
    title = session.findings.rules.get(rule, OWN_RULE).title
    return settle(parent, session, found, f"{quoted(phrase)}, {counted(len(keys), 'row')}: {title}", is_one_phrase=True)


def settle_rule(parent: QWidget, session: Session, rule: str) -> None:
    found = _in_sight(session, rule)
    settle(parent, session, found, f"All open findings of {quoted(session.findings.rules.get(rule, OWN_RULE).title)}")


def settle(
    parent: QWidget, session: Session, findings: Sequence[JudgedFinding], title: str, *, is_one_phrase: bool = False
) -> bool:
    if still_open := [judged for judged in findings if judged.state is State.OPEN]:
        return SettleDialog(parent, session, still_open, title, is_one_phrase).run()
    session.status_message.emit("None of these findings is open.")
    return False


class SettleDialog(Dialog):
    def __init__(
        self, parent: QWidget, session: Session, findings: list[JudgedFinding], title: str, is_one_phrase: bool
    ) -> None:
        super().__init__(parent, "Settle several findings", "&Dismiss")
        self._session = session
        self._findings = findings
        self.table = LinesTable("Findings", {"ID": 150, "In its sentence": 0})
        self.table.show_lines([in_its_sentence(session.review, judged) for judged in findings], [True] * len(findings))
        self.table.wrap_lines()
        self.table.go_to_cell(0)
        self.note = field("Note", placeholder="A reason or note for all of them (optional)")
        self.confirm_button = button("", lambda: self._settle(State.CONFIRMED))
        self.never_button = button("&Never flag this phrase in this project…", self._blacklist)
        self.buttons.addButton(self.confirm_button, self.buttons.ButtonRole.ActionRole)
        ticks = tick_links(self.table.tick_all)
        ticks.addWidget(label("Space unticks a line; it then stays open.", "muted", wrap=False))
        first = findings[0]
        said = label(first.finding.message if is_one_phrase else "", "muted")
        self.lay_out(label(title, "strong"), said, self.table, ticks, row(self.note, self.never_button))
        self.never_button.setVisible(is_one_phrase and first.finding.origin is not Origin.ANALYST)
        self.table.lines.ticks_changed.connect(self._count)
        self._count()
        self.resize(900, 520)

    def _count(self) -> None:
        ticked = len(self.table.ticked())
        for each, verb in ((self.accept_button, "&Dismiss"), (self.confirm_button, "&Confirm")):
            each.setText(f"{verb} {counted(ticked, 'finding')}")
            each.setEnabled(ticked > 0)

    def accept(self) -> None:
        self._settle(State.DISMISSED)

    def _settle(self, state: State) -> None:
        chosen = [self._findings[number] for number in self.table.ticked()]
        if self._session.do(self._session.decide, chosen, state, self.note.text().strip() or None):
            super().accept()

    def _blacklist(self) -> None:
        if never_flag(self, self._session, self._findings[0]):
            super().accept()
