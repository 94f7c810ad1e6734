"""What can be done about one finding. Each entry says how far it reaches."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu, QWidget

from reviewer.gui.dialogs.phrases import GlossaryTermDialog, never_flag
from reviewer.gui.dialogs.settle_many import settle_phrase, settle_rule
from reviewer.gui.explanations import glossary_term, rule_of
from reviewer.gui.grid.keys import typed_text
from reviewer.gui.icons import finding_icon, icon
from reviewer.gui.messages import ask_text
from reviewer.gui.session import Session
from reviewer.gui.text import menu_text, shortened
from reviewer.model.decision import JudgedFinding, State
from reviewer.model.finding import Origin
from reviewer.model.wording import quoted
from reviewer.review import restructuring, triage
from reviewer.review.rulebook import with_shown_in_full


class ActionMenu(QMenu):
    """A menu that is built for one showing. Its entries run as actions of the analyst's."""

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent)
        self._session = session
        self.take_typing: Callable[[QKeyEvent], None] | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def offer(self, text: str, action: Callable[[], object], key: str = "", symbol: str = "") -> None:
        entry = self.addAction(menu_text(text) + (f"\t{key}" if key else ""))
        if symbol:
            entry.setIcon(icon(symbol))
        # Queued, so that the menu has gone before the action opens a dialog.
        session = self._session
        entry.triggered.connect(lambda: session.do_later(action))

    def open_at(self, point: QPoint) -> None:
        self.popup(point)
        self.setActiveAction(next(entry for entry in self.actions() if entry.isEnabled()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.take_typing and typed_text(event).strip():
            self.close()
            self.take_typing(event)
        else:
            super().keyPressEvent(event)


def reopen(session: Session, judged: JudgedFinding) -> None:
    if judged.state is State.BLACKLISTED:
        triage.unblacklist(session.review, session.findings.entries_covering(judged))
    else:
        triage.decide(session.review, [judged], State.OPEN)


def dismiss_with_reason(parent: QWidget, session: Session, judged: JudgedFinding) -> bool:
    prompt = f"Why is {quoted(judged.finding.text)} fine here? (optional)"
    reason = ask_text(parent, "Dismiss this finding", prompt, judged.remarks.note, "Dismiss")
    return reason is not None and session.decide([judged], State.DISMISSED, reason)


def offer_fixes(menu: ActionMenu, session: Session, judged: JudgedFinding) -> None:
    for fix in judged.finding.fixes:
        action = partial(restructuring.apply_fix, session.review, judged, fix)
        menu.offer(shortened(fix.title, 80), action, symbol="mdi6.auto-fix")


def offer_in_full(menu: ActionMenu, session: Session, rule: str) -> None:
    in_full, title = rule not in session.state.profile.shown_in_full, quoted(session.findings.rules[rule].title)
    text = "Show {} in full, with its less likely findings" if in_full else "Hide the less likely findings of {}"
    profile = with_shown_in_full(session.state.profile, rule, in_full)
    action = partial(triage.use_profile, session.review, profile, text.format(title))
    menu.offer(text.format("this rule"), action, symbol="mdi6.eye-outline")


def finding_menu(parent: QWidget, session: Session, judged: JudgedFinding) -> ActionMenu:
    review, finding, menu = session.review, judged.finding, ActionMenu(parent, session)
    rule, words = rule_of(review, judged), quoted(finding.text, 30)
    menu.addAction(finding_icon(judged), menu_text(f"{rule.title}: {words}")).setEnabled(False)
    menu.addSeparator()
    if judged.stands:
        menu.offer("Dismiss this finding", lambda: session.decide([judged], State.DISMISSED), "D", "mdi6.close")
        menu.offer("Dismiss it with a reason…", lambda: dismiss_with_reason(parent, session, judged), "Ctrl+Shift+R")
    if judged.state is not State.CONFIRMED:
        menu.offer("Confirm this finding", lambda: session.decide([judged], State.CONFIRMED), "C", "mdi6.check")
    if judged.state is not State.OPEN:
        text = f"Flag {words} again in this project" if judged.state is State.BLACKLISTED else "Set it back to open"
        menu.offer(text, lambda: reopen(session, judged), symbol="mdi6.restore")
    menu.addSeparator()
    offer_fixes(menu, session, judged)
    if partner := session.state.rows.get(finding.partner or ""):
        menu.offer(f"Go to {shortened(partner.id, 30)}", lambda: session.go_to(partner.key), symbol="mdi6.arrow-right")
    if term := glossary_term(review, judged):
        add = partial(GlossaryTermDialog, parent, session, term)
        menu.offer(f"Add {quoted(term, 30)} to the glossary…", lambda: add().run(), symbol="mdi6.book-plus-outline")
    menu.addSeparator()
    if finding.origin is Origin.ANALYST:
        menu.offer("Delete this finding", lambda: triage.delete_finding(review, judged), symbol="mdi6.delete-outline")
        return menu
    if (rows := len(session.findings.rows_in_group(finding.rule, finding.phrase))) > 1:
        text = f"Settle {words} in {rows:,} rows…"
        menu.offer(text, lambda: settle_phrase(parent, session, finding.rule, finding.phrase), "Ctrl+Shift+D")
    menu.offer("Settle all findings of this rule…", lambda: settle_rule(parent, session, finding.rule))
    menu.addSeparator()
    never = partial(never_flag, parent, session, judged)
    menu.offer("Never flag this phrase in this project…", never, "Ctrl+Shift+B", "mdi6.playlist-remove")
    if finding.rule not in session.findings.rules:  # it is on record from a rule that has gone
        return menu
    offer_in_full(menu, session, finding.rule)
    turn_off = partial(triage.switch_rule, review, finding.rule, False)
    menu.offer("Turn this rule off in this project", turn_off, symbol="mdi6.toggle-switch-off-outline")
    return menu
