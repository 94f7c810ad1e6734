"""The toolbar's search field and counts, each of which filters the grid, and the line that says what is filtered."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QIcon, QResizeEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QToolButton, QWidget

from reviewer.gui.grid.model import GridModel
from reviewer.gui.icons import TIER_ICONS, set_icon
from reviewer.gui.session import Session
from reviewer.gui.text import label, shortened
from reviewer.gui.widgets import button, field, row
from reviewer.model.decision import State
from reviewer.model.finding import TIER_NAMES
from reviewer.model.wording import counted
from reviewer.review.counts import counts_of
from reviewer.review.filtering import describe


class _Count(QToolButton):
    def __init__(self, noun: str, tip: str, look: tuple[str, str, float]) -> None:
        super().__init__(toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.setCheckable(True)
        self.setToolTip(tip)
        self.noun, self.count = noun, 0
        set_icon(self, *look)

    def show_count(self, in_words: bool) -> None:
        words = counted(self.count, self.noun) if self.noun == "question" else f"{self.count:,} {self.noun}"
        self.setText(words if in_words else f"{self.count:,}")
        self.setAccessibleName(words)


class FilterBar(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.setMinimumWidth(1)  # a toolbar hides whatever does not fit
        self.search = field("Search", placeholder="Search")
        self.search.setToolTip("Search the requirements (Ctrl+F)")
        self.search.setClearButtonEnabled(True)
        self.search.setMinimumWidth(100)
        self.search.setMaximumWidth(220)
        set_icon(self.search.addAction(QIcon(), QLineEdit.ActionPosition.LeadingPosition), "mdi6.magnify", "muted")
        self.tiers = {
            tier: _Count(name.lower(), f"{name}, and still open. Click to see only these.", TIER_ICONS[tier])
            for tier, name in TIER_NAMES.items()
        }
        self.confirmed = _Count("confirmed", "Confirmed. Click to see only these.", ("mdi6.flag", "confirmed", 1))
        self.dismissed = _Count("dismissed", "Dismissed. Click to show or hide them.", ("mdi6.eye-outline", "muted", 1))
        tip = "Less likely to matter, and in no other count. Click to show or hide them."
        self.less_likely = _Count("less likely", tip, ("mdi6.plus", "muted", 0.8))
        self.toggles = (*self.tiers.values(), self.confirmed, self.dismissed, self.less_likely)
        self._line = row(self.search, label("  To settle:", "muted", wrap=False), *self.toggles, None, spacing=0)
        self._line.insertSpacing(self._line.indexOf(self.confirmed), 18)
        self.setLayout(self._line)
        self.setFocusProxy(self.search)
        self._pause = QTimer(self, singleShot=True, interval=150)
        self._pause.timeout.connect(self._search)
        self.search.textChanged.connect(lambda: self._pause.start())
        self.search.returnPressed.connect(self._finish_search)
        for tier, toggle in self.tiers.items():
            toggle.clicked.connect(partial(self.toggle_tier, tier))
        self.confirmed.clicked.connect(lambda: self.toggle_state(State.CONFIRMED))
        self.dismissed.clicked.connect(lambda checked: self._filter(show_dismissed=checked))
        self.less_likely.clicked.connect(lambda checked: self._filter(show_less_likely=checked))
        session.filter_changed.connect(self._show_filter)
        session.counts_changed.connect(self._show_counts)
        self._show_filter()
        self._show_counts()

    def start_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def toggle_tier(self, tier: int, _checked: bool = False) -> None:
        tiers = tuple(sorted(set(self._session.filter.tiers) ^ {tier}))
        self._filter(tiers=tiers, state=State.OPEN if tiers else None)  # as the buttons count

    def toggle_state(self, state: State) -> None:
        self._filter(tiers=(), state=None if self._session.filter.state is state else state)

    def _filter(self, **changes: object) -> None:
        self._session.change_filter(**changes)
        self._session.grid_wanted.emit()

    def _search(self) -> None:
        self._pause.stop()
        self._session.change_filter(search=self.search.text().strip())

    def _finish_search(self) -> None:
        self._search()
        self._session.grid_wanted.emit()

    def _show_filter(self) -> None:
        chosen = self._session.filter
        if self.search.text().strip() != chosen.search:
            self.search.setText(chosen.search)
        for tier, toggle in self.tiers.items():
            toggle.setChecked(tier in chosen.tiers)
        self.confirmed.setChecked(chosen.state is State.CONFIRMED)
        self.dismissed.setChecked(chosen.show_dismissed)
        self.less_likely.setChecked(chosen.show_less_likely)

    def _show_counts(self) -> None:
        counts = counts_of(self._session.findings.counts())
        for tier, toggle in self.tiers.items():
            toggle.count = counts.open[tier]
        self.confirmed.count, self.dismissed.count = counts.confirmed, counts.dismissed
        self.less_likely.count = self._session.findings.less_likely_count()
        for toggle in (self.confirmed, self.dismissed, self.less_likely):
            toggle.setVisible(toggle.count > 0 or toggle.isChecked())
        self._fit()

    def _fit(self) -> None:
        """Where room is short, the buttons give up their words. "Less likely" does so last."""
        for in_words in (self.toggles, (*self.tiers.values(), self.less_likely), (self.less_likely,), ()):
            for toggle in self.toggles:
                toggle.show_count(toggle in in_words)
            if self._line.minimumSize().width() <= self.width():
                return

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()


class FilterSummary(QFrame):
    def __init__(self, session: Session, rows: GridModel) -> None:
        super().__init__()
        self.setObjectName("filterBar")
        self.hide()
        self._session, self._rows = session, rows
        self._text = label(wrap=False)
        self._text.setMinimumWidth(1)
        line = row(self._text, None, button("Clear the filter", session.filter_only, "link"))
        line.setContentsMargins(10, 1, 4, 1)
        self.setLayout(line)
        session.filter_changed.connect(self._show)
        rows.modelReset.connect(self._show)
        QTimer.singleShot(0, self, self._show)

    def _show(self) -> None:
        session, shown = self._session, len(self._rows.keys)
        described = shortened(describe(session.review, session.filter), 200)
        self._text.setText(f"{shown:,} of {counted(len(session.state.order), 'requirement')}: {described}")
        self.setVisible(session.filter.is_narrowing)
