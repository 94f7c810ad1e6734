"""What the check adds to a finding's card, be it its own or a rule's."""

from markupsafe import Markup
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from reviewer.detectors.pragmatic.detector import PragmaticCheck
from reviewer.detectors.pragmatic.knowledge.library import Expertise
from reviewer.detectors.pragmatic.results import Evidence, Question
from reviewer.detectors.pragmatic.wording import around
from reviewer.gui.dialogs.phrases import GlossaryTermDialog
from reviewer.gui.explanations import glossary_term
from reviewer.gui.panels.panel import CardSection
from reviewer.gui.session import Session
from reviewer.gui.text import html, muted, titled
from reviewer.gui.theme import colours
from reviewer.gui.widgets import column
from reviewer.gui.workbench import Workbench
from reviewer.model.decision import JudgedFinding
from reviewer.model.finding import Finding, Origin, Part
from reviewer.model.wording import quoted

_EXCERPT = 220  # characters
_MOST_ROWS = 40


class TermSection(CardSection):
    def __init__(self, session: Session, check: PragmaticCheck) -> None:
        super().__init__()
        self._session, self._check = session, check
        self.text = QLabel(wordWrap=True, textFormat=Qt.TextFormat.RichText)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextBrowserInteraction)
        self.text.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.text.linkActivated.connect(lambda key: session.do_later(lambda: session.go_to(key)))
        self.setLayout(column(self.text))

    def show_finding(self, judged: JudgedFinding) -> None:
        question = question_on(judged, self._check)
        self.text.setText(self._said_of(question, judged.finding) if question else "")
        self.setVisible(bool(self.text.text()))

    def _said_of(self, asked: Question, found: Finding) -> str:
        if asked.answer:
            return "" if asked.answer.text in found.message else quotations("The answer", [asked.answer], asked.term)
        state = self._session.state
        keys = [key for key in asked.rows if key in state.index]
        parts: list[str] = []
        if not asked.rule and found.origin is not Origin.PRAGMATIC:
            parts.append(titled("The pragmatic check asks", asked.question))
        if keys:
            link = '<a href="{}" style="color:{}">{}</a>'
            links = Markup(", ").join(
                html(link, key, colours().accent, state.rows[key].id) for key in keys[:_MOST_ROWS]
            )
            parts.append(html("<p><b>Go to</b> {}{}</p>", links, "…" * (len(keys) > _MOST_ROWS)))
        parts.append(quotations("The document only mentions it", list(asked.mentions), asked.term))
        for level, reading in zip(Expertise, asked.comparison.readings if asked.comparison else (), strict=False):
            parts.append(quotations(f"{level.name.capitalize()} reader", [reading] if reading else [], asked.term))
        return html("{}", parts)


def question_on(judged: JudgedFinding, check: PragmaticCheck) -> Question | None:
    """The check's question about the words of this finding, unless that is about a whole clause."""
    found = judged.finding
    if found.part is not Part.TEXT or judged.is_gone or len(found.text.split()) > 8:
        return None
    questions = check.carried(judged.requirement).questions
    return next((asked for asked in questions if asked.start < found.end and found.start < asked.end), None)


def define_text(workbench: Workbench, check: PragmaticCheck, judged: JudgedFinding) -> str:
    """On a rule's card that stands in for the check's own question, and has no such link."""
    asked = question_on(judged, check)
    if not asked or asked.rule or asked.answer or not judged.stands or glossary_term(workbench.review, judged):
        return ""
    return f"Add {quoted(asked.term, 20)} to the glossary…"


def define_term(workbench: Workbench, check: PragmaticCheck, judged: JudgedFinding) -> None:
    if asked := question_on(judged, check):
        GlossaryTermDialog(workbench, workbench.session, asked.term).run()


def quotations(title: str, evidence: list[Evidence], term: str) -> str:
    parts = []
    for each in evidence:
        whole = " ".join(each.text.split())
        part = around(term, whole, _EXCERPT)
        text = "…" * (not whole.startswith(part)) + part + "…" * (not whole.endswith(part))
        parts.append(html("“{}” {}", text, muted(f"({each.source})")))
    return titled(title, *parts) if parts else ""
