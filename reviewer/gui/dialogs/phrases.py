"""Puts a phrase on the blacklist, showing first what that silences, or into the glossary."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QCheckBox, QFormLayout, QWidget

from reviewer.gui.explanations import in_its_sentence, longer_phrases
from reviewer.gui.session import Session
from reviewer.gui.tables import LinesTable
from reviewer.gui.text import label, menu_text
from reviewer.gui.widgets import Dialog, button, field, row
from reviewer.model.decision import JudgedFinding, State
from reviewer.model.finding import normal_phrase
from reviewer.model.profile import BlacklistEntry, Profile
from reviewer.model.wording import counted, quoted
from reviewer.review import triage
from reviewer.review.editing import cleaned
from reviewer.review.judging import Judge


class NeverFlagDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, phrase: str, judged: JudgedFinding | None = None) -> None:
        """With a finding, the entry is for its kind of rule unless the analyst widens it."""
        super().__init__(parent, "Never flag a phrase in this project", "Never flag it")
        self._session, self._family = session, judged.finding.family if judged else None
        self._open: dict[str, list[JudgedFinding]] = {}
        for each in session.findings.everywhere(less_likely=session.filter.show_less_likely):
            if each.state is State.OPEN:
                self._open.setdefault(each.finding.phrase, []).append(each)
        self.phrase = field("Phrase", phrase, "A word or phrase")
        self.every_rule = QCheckBox("For &every rule, and not only this kind")
        self.every_rule.setChecked(judged is None)
        self.table = LinesTable("What it silences", {"ID": 130, "In its sentence": 0})
        self.table.wrap_lines()
        self.effect = label(role="strong")
        self.longer = [
            button(
                menu_text(f"{quoted(longer)} ({len(self._silenced(longer)):,})"),
                partial(self.phrase.setText, longer),
                "link",
            )
            for longer in (longer_phrases(session.review, judged) if judged else ())
        ]
        offers = row(label("Or only within", "muted", wrap=False), *self.longer, None) if self.longer else row()
        self.lay_out(self.phrase, offers, self.every_rule, self.effect, self.table)
        self.every_rule.setVisible(judged is not None)
        self.phrase.textChanged.connect(self._show)
        self.every_rule.toggled.connect(self._show)
        self._show()
        self.resize(820, 460)

    def _entry(self, phrase: str) -> BlacklistEntry:
        return BlacklistEntry(normal_phrase(phrase), None if self.every_rule.isChecked() else self._family)

    def _silenced(self, phrase: str) -> list[JudgedFinding]:
        entry, rows = self._entry(phrase), self._session.state.rows
        judge = Judge(Profile(blacklist=(entry,)))
        within = (judged for words, found in self._open.items() if words in entry.phrase for judged in found)
        return [judged for judged in within if judge.entries_covering(rows[judged.requirement], judged.finding)]

    def _show(self) -> None:
        silenced = self._silenced(self.phrase.text())
        self.effect.setText(f"This silences {counted(len(silenced), 'open finding')}, and any that come later.")
        self.table.show_lines([in_its_sentence(self._session.review, judged) for judged in silenced])
        self.accept_button.setEnabled(bool(self.phrase.text().strip()))

    def accept(self) -> None:
        entry = self._entry(self.phrase.text())
        if self._session.do(triage.blacklist, self._session.review, entry.phrase, entry.family):
            super().accept()


def never_flag(parent: QWidget, session: Session, judged: JudgedFinding) -> bool:
    return NeverFlagDialog(parent, session, judged.finding.text, judged).run()


class GlossaryTermDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, term: str, proposed: str = "") -> None:
        super().__init__(parent, "Add to the glossary", "Add")
        self._session = session
        self.term = field("Term", " ".join(term.split()))
        self.definition = field("Definition", session.state.profile.glossary.get(term) or proposed, "Optional")
        form = QFormLayout()
        form.addRow("&Term", self.term)
        form.addRow("&Definition", self.definition)
        self.lay_out(form, label("A glossary term is not flagged as vague, unexplained or misspelled.", "muted"))
        self.term.textChanged.connect(lambda text: self.accept_button.setEnabled(bool(text.strip())))
        self.accept_button.setEnabled(bool(term.strip()))
        (self.definition if term else self.term).setFocus()
        self.setMinimumWidth(520)

    def accept(self) -> None:
        session, profile = self._session, self._session.state.profile
        term, definition = " ".join(cleaned(self.term.text()).split()), cleaned(self.definition.text()).strip()
        term = next((known for known in profile.glossary if normal_phrase(known) == normal_phrase(term)), term)
        changed = replace(profile, glossary={**profile.glossary, term: definition or profile.glossary.get(term, "")})
        if session.do(triage.use_profile, session.review, changed, f"Add {quoted(term)} to the glossary"):
            super().accept()
