"""The search field and the tier and state filters of the toolbar."""

from collections import Counter
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QIcon, QResizeEvent
from PySide6.QtWidgets import QLineEdit, QToolButton, QWidget

from reviewer.gui.icons import TIER_ICONS, set_icon
from reviewer.gui.session import Session
from reviewer.gui.widgets import DropDown, field, row
from reviewer.model.decision import State
from reviewer.model.finding import TIER_NAMES

_STATES = {
    None: "All requirements",
    State.OPEN: "With open findings",
    State.CONFIRMED: "With confirmed findings",
    State.DISMISSED: "With dismissed findings",
}


class FilterBar(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._counts = Counter[int]()
        self.setMinimumWidth(1)  # a toolbar hides whatever does not fit
        self.search = field("Search", placeholder="Search (Ctrl+F)")
        self.search.setClearButtonEnabled(True)
        self.search.setMinimumWidth(100)
        self.search.setMaximumWidth(240)
        set_icon(self.search.addAction(QIcon(), QLineEdit.ActionPosition.LeadingPosition), "mdi6.magnify", "muted")
        self.tiers = {tier: self._toggle(name) for tier, name in TIER_NAMES.items()}
        for tier, toggle in self.tiers.items():
            set_icon(toggle, *TIER_ICONS[tier])
            toggle.setToolTip(
                f"{TIER_NAMES[tier]}: the open findings, less the light ones. Click to see only those ({tier})"
            )
            toggle.clicked.connect(partial(self.toggle_tier, tier))
        self.state = DropDown("Which requirements to show", _STATES.values())
        self.dismissed = self._toggle("Show dismissed")
        set_icon(self.dismissed, "mdi6.eye-outline", "muted")
        self.dismissed.setToolTip("Show dismissed findings (H)")
        self._line = row(self.search, *self.tiers.values(), self.state, self.dismissed, None, spacing=5)
        self.setLayout(self._line)
        self._pause = QTimer(self, singleShot=True, interval=150)
        self._pause.timeout.connect(self._search)
        self.search.textChanged.connect(lambda: self._pause.start())
        self.search.returnPressed.connect(self._finish_search)
        self.state.activated.connect(self._choose_state)
        self.dismissed.clicked.connect(lambda checked: session.change_filter(show_dismissed=checked))
        session.filter_changed.connect(self._show_filter)
        session.counts_changed.connect(self._show_counts)
        self._show_filter()

    def _toggle(self, text: str) -> QToolButton:
        toggle = QToolButton()
        toggle.setText(text)
        toggle.setAccessibleName(text)
        toggle.setCheckable(True)
        toggle.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        return toggle

    def start_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def toggle_tier(self, tier: int, _checked: bool = False) -> None:
        tiers = tuple(sorted(set(self._session.filter.tiers) ^ {tier}))
        self._session.change_filter(tiers=tiers, is_light=False if tiers else None)  # as the buttons count
        self._session.grid_wanted.emit()

    def _choose_state(self, number: int) -> None:
        self._session.change_filter(state=list(_STATES)[number])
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
        self.state.setCurrentIndex(list(_STATES).index(chosen.state))
        self.dismissed.setChecked(chosen.show_dismissed)

    def _show_counts(self) -> None:
        counts = Counter[int]()
        for kind, count in self._session.findings.counts().items():
            counts[kind.tier] += count if kind.state is State.OPEN and not kind.is_light else 0
        self._counts = counts
        for tier, toggle in self.tiers.items():
            toggle.setAccessibleName(f"{TIER_NAMES[tier]} {counts[tier]:,}")
        self._fit()

    def _fit(self) -> None:
        """Where room is short, the buttons give up their words: first the last one, then the tiers."""
        for names_dismissed, names_tiers in ((True, True), (False, True), (False, False)):
            self.dismissed.setText(self.dismissed.accessibleName() if names_dismissed else "")
            for tier, toggle in self.tiers.items():
                toggle.setText(toggle.accessibleName() if names_tiers else f"{self._counts[tier]:,}")
            if self._line.minimumSize().width() <= self.width():
                return

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
