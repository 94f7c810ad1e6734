"""The lines below the view for what is said once about a review, and what they say."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QWidget

from reviewer.detectors.rules.measured import BLOCKING_PRECISION
from reviewer.gui.dialogs.groups import GroupsDialog
from reviewer.gui.dialogs.settle_many import settle_phrase
from reviewer.gui.session import Banner, Session
from reviewer.gui.text import label, menu_text, shortened, tooltip
from reviewer.gui.widgets import button, column, icon_button, row
from reviewer.model.wording import quoted
from reviewer.profiles.shipped import shipped_profile, with_shipped
from reviewer.review import triage
from reviewer.review.counts import counts_of
from reviewer.review.rulebook import demotion_candidates

_FEWEST_ROWS_IN_A_GROUP = 10
_MOST_LINES = 6
_PASSING_MS = 12_000


class NoticeLine(QWidget):
    def __init__(self, act: Callable[[int], None], close: Callable[[], None], expand: Callable[[], None]) -> None:
        super().__init__()
        self.text = label()
        self.buttons = [button("", partial(act, number), "link") for number in range(3)]
        self.more, self.closer = button("", expand, "link"), icon_button("mdi6.close", "Close this notice", close)
        line = row(self.text, *self.buttons, self.more, self.closer, spacing=4)
        line.setContentsMargins(10, 2, 4, 2)
        line.setStretch(0, 1)
        self.setLayout(line)

    def show_notice(self, notice: Banner, more: int) -> None:
        self.text.setText(shortened(notice.text, 400))
        self.text.setToolTip(tooltip(notice.text))
        self.more.setText(f"{more} more")
        self.more.setVisible(more > 0)
        for number, each in enumerate(self.buttons):
            each.setVisible(number < len(notice.actions))
            each.setText(menu_text(notice.actions[number][0]) if number < len(notice.actions) else "")
        self.setFocusProxy(self.buttons[0] if notice.actions else self.closer)


class NoticeBar(QFrame):
    def __init__(self, session: Session, export: Callable[[], None]) -> None:
        super().__init__()
        self.setObjectName("notice")
        self.notices: list[Banner] = []
        self.sources: list[Callable[[], Iterable[Banner]]] = [self._standing]  # asked anew as the review changes
        self.lines: list[NoticeLine] = []
        self._session, self._export = session, export
        self._posted: list[Banner] = []  # newest first
        self._closed: set[str] = set()
        self._is_expanded = False
        self._stack = column(spacing=0)
        self.setLayout(self._stack)
        self.passing = QTimer(self, singleShot=True, interval=_PASSING_MS)
        self.passing.timeout.connect(self._let_pass)
        session.noticed.connect(self._add)
        session.counts_changed.connect(self.refresh)

    def refresh(self) -> None:
        closed = self._closed.union(self._session.view.said)
        standing = (each for source in self.sources for each in source() if (each.key or each.text) not in closed)
        self.notices = [*(notice for notice in self._posted if notice.key not in closed), *standing]
        self._is_expanded &= len(self.notices) > 1
        listed = self.notices[: _MOST_LINES if self._is_expanded else 1]
        for place in range(len(self.lines), len(listed)):
            self.lines.append(NoticeLine(partial(self.act, place), partial(self.close_notice, place), self._expand))
            self._stack.addWidget(self.lines[place])
            self.setFocusProxy(self.lines[0])
        for place, line in enumerate(self.lines):
            line.setVisible(place < len(listed))
            if place < len(listed):
                line.show_notice(listed[place], 0 if self._is_expanded else len(self.notices) - 1)
        self.setVisible(bool(listed))
        if any(map(self._passes, listed)) and not self.passing.isActive():  # only the time in sight counts
            self.passing.start()

    def act(self, place: int, number: int = 0) -> None:
        action = self.notices[place].actions[number][1]
        self.close_notice(place)
        self._session.do_later(action)

    def close_notice(self, place: int) -> None:
        if (notice := self.notices[place]) in self._posted:
            self._posted.remove(notice)
        else:
            self._closed.add(notice.text)
        if notice.key:
            self._session.change_view(said=(*self._session.view.said, notice.key))
        self.refresh()

    def _passes(self, notice: Banner) -> bool:
        return notice in self._posted and (notice.is_passing or not notice.actions)

    def _let_pass(self) -> None:
        if not self.underMouse():  # or it is being read
            gone = list(filter(self._passes, self.notices[: _MOST_LINES if self._is_expanded else 1]))
            self._posted = [notice for notice in self._posted if notice not in gone]
        self.refresh()

    def _expand(self) -> None:
        self._is_expanded = True
        self.refresh()

    def _add(self, notice: Banner) -> None:
        """A passing offer, such as Undo, is about the last action, so it replaces the one before."""
        kept = (old for old in self._posted if old.text != notice.text and not (old.is_passing and notice.is_passing))
        self._posted = [notice, *kept]
        self.passing.stop()
        self.refresh()

    def _offer_profile(self, name: str) -> tuple[str, Callable[[], object]]:
        review, title = self._session.review, f"Use the {shipped_profile(name).name} profile"
        return title, lambda: triage.use_profile(review, with_shipped(review.state.profile, name), title)

    def _standing(self) -> Iterator[Banner]:
        session, findings, window = self._session, self._session.findings, self.window()
        if reason := session.review.file.read_only_because:
            yield Banner(f"This project is read-only: {reason}.", (("Save a copy…", session.continue_elsewhere),))
        for rule, (confirmed, dismissed) in demotion_candidates(findings.rules, findings.counts()).items():
            yield Banner(
                f"You confirmed {confirmed:,} of {confirmed + dismissed:,} blocking findings of "
                f"{quoted(findings.rules[rule].title)}. "
                f"A rule that blocks should be right at least {BLOCKING_PRECISION:.0%} of the time.",
                (("Make it advisory in this project", partial(triage.move_rule, session.review, rule, 2)),),
                f"demote {rule}",
            )
        yield from (Banner(text) for text in findings.failure_notices())
        for notice in findings.document_notices():
            offer = (self._offer_profile(notice.profile),) if notice.profile else ()
            yield Banner(notice.message, offer, f"rule {notice.rule} {notice.message[:40]}")
        counts = counts_of(findings.counts())
        if counts.total and not counts.open.total() and not session.checker.unchecked:
            yield Banner("Every finding that is shown is settled.", (("Export…", self._export),), "all settled")
        for rule, phrase, rows in findings.groups(_FEWEST_ROWS_IN_A_GROUP)[:1] if not session.checker.unchecked else ():
            actions = (
                ("Settle them together…", partial(settle_phrase, window, session, rule, phrase)),
                ("All repeated phrases…", lambda: GroupsDialog(window, session).run()),
            )
            yield Banner(f"{quoted(phrase)} is flagged in {rows:,} rows.", actions, "groups")
