"""The line above the grid for what is said once about a review, and what it says."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QFrame, QPushButton

from reviewer.detectors.rules.measured import BLOCKING_PRECISION
from reviewer.gui.dialogs.bring_back import LeftOutDialog
from reviewer.gui.dialogs.settle_many import settle_phrase
from reviewer.gui.session import Banner, Session
from reviewer.gui.text import label, menu_text, shortened, tooltip
from reviewer.gui.widgets import button, icon_button, row
from reviewer.model.wording import counted, quoted
from reviewer.profiles.shipped import shipped_profile, with_shipped
from reviewer.review import triage
from reviewer.review.rulebook import demotion_candidates

_FEWEST_ROWS_IN_A_GROUP = 10


class NoticeBar(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setObjectName("notice")
        self.notices: list[Banner] = []
        self._session = session
        self._passing: list[Banner] = []  # events, newest first; the rest follow from the state of the review
        self._closed: set[str] = set()
        self.text, self._more = label(), label(role="muted", wrap=False)
        self.buttons: list[QPushButton] = [button("", partial(self._act, number), "link") for number in range(3)]
        closer = icon_button("mdi6.close", "Close this notice (Shift+F4)", self.close_first)
        line = row(self.text, *self.buttons, self._more, closer, spacing=8)
        line.setContentsMargins(10, 2, 4, 2)
        line.setStretch(0, 1)
        self.setLayout(line)
        session.noticed.connect(self._add)
        session.counts_changed.connect(self.refresh)

    def refresh(self) -> None:
        closed = self._closed.union(self._session.view.said)
        standing = (notice for notice in self._standing() if (notice.key or notice.text) not in closed)
        self.notices = [*(notice for notice in self._passing if notice.key not in closed), *standing]
        self.setVisible(bool(self.notices))
        if not self.notices:
            return
        first = self.notices[0]
        self.text.setText(shortened(first.text, 400))
        self.text.setToolTip(tooltip(first.text))
        self._more.setText(f"{len(self.notices) - 1} more" if len(self.notices) > 1 else "")
        for number, each in enumerate(self.buttons):
            each.setVisible(number < len(first.actions))
            each.setText(menu_text(first.actions[number][0]) if number < len(first.actions) else "")

    def close_first(self) -> None:
        if self.notices:
            self._close(self.notices[0])

    def act_on_first(self) -> None:
        self._act(0)

    def _close(self, notice: Banner) -> None:
        if notice in self._passing:
            self._passing.remove(notice)
        else:
            self._closed.add(notice.text)
        if notice.key:
            self._session.change_view(said=(*self._session.view.said, notice.key))
        self.refresh()

    def _act(self, number: int) -> None:
        if self.notices and number < len((notice := self.notices[0]).actions):
            self._close(notice)
            self._session.do_later(notice.actions[number][1])

    def _add(self, notice: Banner) -> None:
        self._passing = [notice, *(old for old in self._passing if old.text != notice.text)]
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
                f"You confirmed {confirmed:,} of {confirmed + dismissed:,} findings of "
                f"{quoted(findings.rules[rule].title)}. "
                f"A rule that blocks should be right at least {BLOCKING_PRECISION:.0%} of the time.",
                (("Make it advisory in this project", partial(triage.move_rule, session.review, rule, 2)),),
                f"demote {rule}",
            )
        yield from (Banner(text) for text in findings.failure_notices())
        for notice in findings.document_notices():
            offer = (self._offer_profile(notice.profile),) if notice.profile else ()
            yield Banner(notice.message, offer, f"rule {notice.rule} {notice.message[:40]}")
        for document in session.state.documents.values():
            if document.notes:
                others = f" And {counted(len(document.notes) - 1, 'more note')}." if len(document.notes) > 1 else ""
                show = ("Show the notes", lambda shown=document: LeftOutDialog(window, session, shown).run())
                yield Banner(f"{document.name}: {document.notes[0]}{others}", (show,), f"notes {document.revision_key}")
        for rule, phrase, rows in findings.groups(_FEWEST_ROWS_IN_A_GROUP)[:1] if not session.checker.unchecked else ():
            settle = ("Settle them together", partial(settle_phrase, window, session, rule, phrase))
            text = f"{quoted(phrase)} is flagged in {rows:,} rows. The Groups panel lists all repeated phrases."
            yield Banner(text, (settle,), "groups")
