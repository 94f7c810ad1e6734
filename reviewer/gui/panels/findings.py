"""The findings of the current row. The current one also shows its fixes, remarks and reasons."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLabel, QPushButton, QSizePolicy, QWidget

from reviewer.gui.explanations import accuracy_of, rule_of, who_decided
from reviewer.gui.icons import set_icon
from reviewer.gui.panels.finding_card import FindingCard
from reviewer.gui.panels.panel import CardAction, CardSection, Panel
from reviewer.gui.panels.remarks_form import RemarksForm
from reviewer.gui.session import Session
from reviewer.gui.text import difference, label, menu_text, shortened, tooltip
from reviewer.gui.widgets import button, column, scrolling
from reviewer.model.decision import JudgedFinding
from reviewer.model.wording import counted
from reviewer.review import restructuring

_MOST_CARDS = 25
_MOST_FIXES = 5


class _Details(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.fix_buttons = [self._link(number) for number in range(_MOST_FIXES)]
        self.partner_button = button("", self._go_to_partner, "link")
        set_icon(self.partner_button, "mdi6.arrow-right", "accent")
        self.difference = QLabel(wordWrap=True, textFormat=Qt.TextFormat.RichText)
        self.remarks = RemarksForm(session)
        self._advice, self._why, self._accuracy = label(), label(role="muted"), label(role="muted")
        self._decided = label(role="muted")
        self.sections: list[CardSection] = []
        self.links: list[tuple[CardAction, QPushButton]] = []
        self.link_box = links = column(*self.fix_buttons, self.partner_button, spacing=0)
        self.body, self.deeper = column(), column()
        texts = (self._decided, self._advice, self._why, self._accuracy)
        self.setLayout(column(links, self.difference, self.body, self.remarks, *texts, self.deeper))

    def _link(self, number: int) -> QPushButton:
        link = button("", lambda: self._apply_fix(number), "link")
        set_icon(link, "mdi6.auto-fix", "accent")
        link.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        return link

    def show_finding(self, judged: JudgedFinding) -> None:
        finding, rule, state = judged.finding, rule_of(self._session.review, judged), self._session.state
        for number, link in enumerate(self.fix_buttons):
            link.setVisible(number < len(finding.fixes))
            if number < len(finding.fixes):
                link.setText(menu_text(finding.fixes[number].title))
                link.setToolTip(tooltip(f"{finding.fixes[number].title} (X)"))
        partner = state.rows.get(finding.partner or "")
        own_text = state.rows[judged.requirement].text
        self.partner_button.setVisible(partner is not None)
        self.difference.setVisible(partner is not None and partner.text != own_text)
        if partner:
            self.partner_button.setText(menu_text(f"Go to {shortened(partner.id, 30)}"))
            self.difference.setText(difference(shortened(partner.text, 1500), shortened(own_text, 1500)))
            self.difference.setToolTip(tooltip(f"Struck through: only in {partner.id}. Underlined: only here."))
        self.remarks.show_finding(judged)
        for section in self.sections:
            section.show_finding(judged)
        for action, link in self.links:
            link.setText(menu_text(action.text(judged)))
            link.setVisible(bool(link.text()))
        is_said = judged.question and finding.message != judged.question
        for shown, text in (
            (self._decided, who_decided(judged.decision) if judged.decision else ""),
            (self._advice, rule.advice),
            (self._why, f"{shortened(finding.message, 400)} {rule.explanation}" if is_said else rule.explanation),
            (self._accuracy, accuracy_of(rule)),
        ):
            shown.setText(text)
            shown.setVisible(bool(text))

    def _apply_fix(self, number: int) -> None:
        if judged := self._session.finding:
            self._session.do(restructuring.apply_fix, self._session.review, judged, judged.finding.fixes[number])

    def _go_to_partner(self) -> None:
        if (judged := self._session.finding) and judged.finding.partner:
            self._session.go_to(judged.finding.partner)


class FindingsPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session, session.current_changed)
        self.cards: list[FindingCard] = []
        self.details = _Details(session)
        self.heading, self._lead_in, self.hint = label(role="strong"), label(role="muted"), label(role="muted")
        self._hidden = button("", lambda: session.change_filter(show_dismissed=True), "link")
        self._stack, self._row_sections = column(), column()
        content = column(
            self.heading, self._lead_in, self._stack, self.hint, self._hidden, self._row_sections, None, margin=8
        )
        self._scroller = scrolling(content)
        self.setLayout(column(self._scroller))
        self._reveal = QTimer(self, singleShot=True, interval=0)
        self._reveal.timeout.connect(self._scroll_to_current)

    def add_section(self, section: CardSection, *, deeper: bool = False) -> None:
        """On the current finding's card, or with `deeper` behind its "Why this is flagged"."""
        self.details.sections.append(section)
        (self.details.deeper if deeper else self.details.body).addWidget(section)
        self.mark_stale()

    def add_action(self, action: CardAction) -> None:
        session = self.session
        link = button("", lambda: session.finding and session.do(action.run, session.finding), "link")
        set_icon(link, action.icon, "accent")
        self.details.links.append((action, link))
        self.details.link_box.addWidget(link)
        self.mark_stale()

    def add_row_section(self, section: QWidget) -> None:
        """Below the cards, for what concerns the whole requirement."""
        self._row_sections.addWidget(section)

    def refresh(self) -> None:
        session, row = self.session, self.session.row
        every = session.findings.of(row.key) if row else ()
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
        self.heading.setText(f"{shortened(row.id, 60)}: {counted(len(shown), 'finding')}" if row else "")
        lead_in = session.state.lead_in_of(row) if row else None
        self._lead_in.setText(f"Continues: {shortened(lead_in.text, 200)}" if lead_in else "")
        self._lead_in.setVisible(lead_in is not None)
        self.hint.setText(self._hint(len(every), len(shown), len(listed)))
        dismissed = sum(not judged.stands and not session.filter.shows(judged) for judged in every)
        self._hidden.setText(f"Show {counted(dismissed, 'dismissed finding')}")
        self._hidden.setVisible(dismissed > 0 and not session.filter.show_dismissed)
        self._reveal.start()

    def _hint(self, every: int, shown: int, listed: int) -> str:
        row = self.session.row
        if row is None:
            return "Select a requirement to see its findings."
        if listed < shown:
            return f"{listed} of them are listed. F7 steps through them all."
        if shown:
            return "D dismisses, C confirms, and F8 goes to the next open finding."
        if not self.session.findings.is_checked(row.key):
            return "This requirement has not been checked yet."
        if every:
            return "Its findings are dismissed or filtered out. F8 goes to the next open one."
        return "The rules found nothing here, which does not prove it right. F8 goes to the next open finding."

    def _scroll_to_current(self) -> None:
        card, bar = self.details.parentWidget(), self._scroller.verticalScrollBar()
        if card and self.session.finding and not self.details.remarks.isAncestorOf(self.window().focusWidget()):
            overhang = card.geometry().bottom() + 8 - self._scroller.viewport().height()
            bar.setValue(max(0, min(overhang, card.y() - 8)))
