"""The findings of the current row, the most important first. The current one also has its fixes, note and reasons."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLabel, QPushButton, QSizePolicy, QWidget

from reviewer.gui.dialogs.phrases import GlossaryTermDialog
from reviewer.gui.dialogs.settle_many import settle_phrase
from reviewer.gui.explanations import glossary_term, rule_of, who_decided, why_flagged
from reviewer.gui.icons import set_icon
from reviewer.gui.panels.finding_card import FindingCard
from reviewer.gui.panels.panel import CardAction, CardSection, Panel
from reviewer.gui.panels.remarks_form import RemarksForm
from reviewer.gui.session import Session
from reviewer.gui.text import difference, label, menu_text, shortened, show_text, tooltip
from reviewer.gui.widgets import button, column, scrolling
from reviewer.model.decision import JudgedFinding, State
from reviewer.model.wording import counted, quoted
from reviewer.review import restructuring

_MOST_CARDS = 25
_MOST_FIXES = 5
_LAYOUT_MS = 40  # until the card has grown


class _Details(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.sections: list[CardSection] = []
        self.links: list[tuple[CardAction, QPushButton]] = []
        self.difference = QLabel(wordWrap=True, textFormat=Qt.TextFormat.RichText)
        self.remarks = RemarksForm(session)
        self.why, self._decided = label(role="muted"), label(role="muted")
        self.link_box, self.body = column(spacing=0), column()
        self.why_button = button("Why this is flagged", self._toggle_why, "link")
        parts = (self.link_box, self.difference, self.body, self.remarks, self._decided, self.why_button, self.why)
        self.setLayout(column(*parts, spacing=4))
        self._toggle_why()

    def _toggle_why(self) -> None:
        self.why.setHidden(not self.why.isHidden())
        set_icon(self.why_button, "mdi6.chevron-right" if self.why.isHidden() else "mdi6.chevron-down", "accent")

    def show_finding(self, judged: JudgedFinding) -> None:
        rows = self._session.state.rows
        partner, own_text = rows.get(judged.finding.partner or ""), rows[judged.requirement].text
        self.difference.setVisible(partner is not None and partner.text != own_text)
        if partner:
            self.difference.setText(difference(shortened(partner.text, 1500), shortened(own_text, 1500)))
            self.difference.setToolTip(tooltip(f"Struck through: only in {partner.id}. Underlined: only here."))
        self.remarks.show_finding(judged)
        for section in self.sections:
            section.show_finding(judged)
        for action, link in self.links:
            link.setText(menu_text(text := action.text(judged)))
            link.setToolTip(tooltip(text))
            link.setVisible(bool(text))
        show_text(self._decided, who_decided(judged.decision) if judged.decision else "")
        self.why.setText(why_flagged(judged, rule_of(self._session.review, judged)))


class FindingsPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session, session.current_changed)
        self.cards: list[FindingCard] = []
        self.details = _Details(session)
        self.heading, self._lead_in, self.hint = label(role="strong"), label(role="muted"), label(role="muted")
        self._dismissed = button("", lambda: session.change_filter(show_dismissed=True), "link")
        self.less_likely = button("", lambda: session.change_filter(show_less_likely=True), "link")
        self._stack = column()
        hidden = column(self._dismissed, self.less_likely, spacing=0)
        parts = (self.heading, self._lead_in, self._stack, self.hint, hidden, None)
        self._scroller = scrolling(column(*parts, margin=8))
        self.setLayout(column(self._scroller))
        self._reveal = QTimer(self, singleShot=True, interval=0)
        self._reveal.timeout.connect(self._scroll_to_current)
        self.details.why_button.clicked.connect(lambda: QTimer.singleShot(_LAYOUT_MS, self, self._scroll_to_reasons))
        for number in range(_MOST_FIXES):
            self.add_action(CardAction(partial(_fix_title, number), partial(self._fix, number), "mdi6.auto-fix"))
        self.add_action(CardAction(self._partner_title, self._go_to_partner, "mdi6.arrow-right"))
        self.add_action(CardAction(self._glossary_title, self._add_to_glossary, "mdi6.book-plus-outline"))
        self.add_action(CardAction(self._group_title, self._settle_group, "mdi6.playlist-check"))

    def add_section(self, section: CardSection) -> None:
        self.details.sections.append(section)
        self.details.body.addWidget(section)
        self.mark_stale()

    def add_action(self, action: CardAction) -> None:
        session = self.session
        link = button("", lambda: session.finding and session.do(action.run, session.finding), "link")
        set_icon(link, action.icon, "accent")
        link.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.details.links.append((action, link))
        self.details.link_box.addWidget(link)
        self.mark_stale()

    def refresh(self) -> None:
        session, row = self.session, self.session.row
        every = session.findings.of(row.key, less_likely=True) if row else ()
        shown = session.shown_findings(row.key) if row else []
        place = next((number for number, judged in enumerate(shown) if judged is session.finding), 0)
        listed = shown[max(0, place - _MOST_CARDS + 1) :][:_MOST_CARDS]
        while len(self.cards) < len(listed):
            self.cards.append(FindingCard(session))
            self._stack.addWidget(self.cards[-1])
        for card, judged in zip(self.cards, listed, strict=False):
            card.show_finding(judged, judged is session.finding)
            if judged is session.finding:
                if self.details.parent() is not card:
                    card.body.addWidget(self.details)
                self.details.show_finding(judged)
        for number, card in enumerate(self.cards):
            card.setVisible(number < len(listed))
        self.heading.setText(shortened(row.id, 60) if row else "")
        lead_in = session.state.lead_in_of(row) if row else None
        show_text(self._lead_in, f"Continues: {shortened(lead_in.text, 200)}" if lead_in else "")
        self.hint.setText(self._hint(sum(judged.shown for judged in every), len(shown), len(listed)))
        dismissed = sum(judged.shown and not judged.stands and not session.filter.shows(judged) for judged in every)
        less_likely = sum(not judged.shown and judged.stands for judged in every)
        for link, count, kind, are_shown in (
            (self._dismissed, dismissed, "dismissed", session.filter.show_dismissed),
            (self.less_likely, less_likely, "less likely", session.filter.show_less_likely),
        ):
            link.setText(f"Show {counted(count, f'{kind} finding')}")
            link.setVisible(count > 0 and not are_shown)
        self._reveal.start()

    def _hint(self, every: int, shown: int, listed: int) -> str:
        row = self.session.row
        if row is None:
            return "Select a requirement to see its findings."
        if listed < shown:
            return f"{listed} of {shown:,} findings are listed. Ctrl+J steps through them all."
        if shown:
            return "D dismisses, C confirms, and F8 goes to the next open finding."
        if not self.session.findings.is_checked(row.key):
            return "This requirement has not been checked yet."
        if every:
            return "Its findings are dismissed or filtered out. F8 goes to the next open one."
        return "Nothing is flagged here, which does not prove it right. F8 goes to the next open finding."

    def _scroll_to_current(self) -> None:
        card, bar = self.details.parentWidget(), self._scroller.verticalScrollBar()
        if card and self.session.finding and not self.details.remarks.isAncestorOf(self.window().focusWidget()):
            overhang = card.geometry().bottom() + 8 - self._scroller.viewport().height()
            bar.setValue(max(0, min(overhang, card.y() - 8)))

    def _scroll_to_reasons(self) -> None:
        if self.details.why.isVisible():
            self._scroller.ensureWidgetVisible(self.details.why, 0, 16)

    def _fix(self, number: int, judged: JudgedFinding) -> None:
        restructuring.apply_fix(self.session.review, judged, judged.finding.fixes[number])

    def _partner_title(self, judged: JudgedFinding) -> str:
        partner = self.session.state.rows.get(judged.finding.partner or "")
        return f"Go to {shortened(partner.id, 30)}" if partner else ""

    def _go_to_partner(self, judged: JudgedFinding) -> None:
        self.session.go_to(judged.finding.partner or "")

    def _glossary_title(self, judged: JudgedFinding) -> str:
        term = glossary_term(self.session.review, judged)
        return f"Add {quoted(term, 20)} to the glossary…" if term else ""

    def _add_to_glossary(self, judged: JudgedFinding) -> None:
        answer = next((event.text for event in reversed(judged.thread) if event.is_reply), "")
        GlossaryTermDialog(
            self, self.session, glossary_term(self.session.review, judged), " ".join(answer.split())
        ).run()

    def _group_title(self, judged: JudgedFinding) -> str:
        rows = len(self.session.findings.rows_in_group(judged.finding.rule, judged.finding.phrase))
        return f"Settle it in all {rows:,} rows…" if rows > 1 and judged.state is State.OPEN else ""

    def _settle_group(self, judged: JudgedFinding) -> None:
        if settle_phrase(self, self.session, judged.finding.rule, judged.finding.phrase):
            self.session.next_wanted.emit(judged)


def _fix_title(number: int, judged: JudgedFinding) -> str:
    return judged.finding.fixes[number].title if number < len(judged.finding.fixes) else ""
