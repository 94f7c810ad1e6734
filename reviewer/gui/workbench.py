"""An open review on the screen: three views between two side panels."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QSettings, Qt, QTimer, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QSplitter, QTabWidget, QWidget

from reviewer.gui.filter_bar import FilterBar, FilterSummary
from reviewer.gui.grid.mouse import GridMouse
from reviewer.gui.grid.view import Grid
from reviewer.gui.grid_menus import GridMenus
from reviewer.gui.notices import NoticeBar
from reviewer.gui.panels.blacklist import BlacklistPanel
from reviewer.gui.panels.findings import FindingsPanel
from reviewer.gui.panels.history import HistoryPanel
from reviewer.gui.panels.outline import OutlinePanel
from reviewer.gui.panels.panel import LazyTab
from reviewer.gui.panels.rules import RulesPanel
from reviewer.gui.panels.source import SourcePanel
from reviewer.gui.session import Session
from reviewer.gui.status_line import StatusLine
from reviewer.gui.widgets import column, holding, icon_button, named
from reviewer.model.decision import JudgedFinding
from reviewer.review.counts import acting_tier
from reviewer.review.navigation import next_open
from reviewer.review.review import Review
from reviewer.review.state import Update

VIEWS = REQUIREMENTS, FINDINGS, REPORT = "Requirements", "Findings", "Report"
_ZOOM_STEPS = range(-4, 13)
_ROOM_FOR_BOTH_PANELS = 1200  # pixels; in a narrower window the left one starts folded


class Panels:
    """The views and side panels by title. One that is looked up is built."""

    def __init__(self) -> None:
        self.tabs: dict[str, LazyTab] = {}

    def __getitem__(self, title: str) -> QWidget:
        return self.tabs[title].content


class Workbench(QSplitter):
    commands_stale = Signal()  # what can be done may have changed

    def __init__(self, review: Review, actions: Mapping[str, QAction], parent: QWidget) -> None:
        super().__init__(parent, childrenCollapsible=False, handleWidth=1)
        self.review, self.commands = review, actions
        self.session = session = Session(review, self)
        self.zoom = 0
        self.undo_title, self.redo_title = review.file.undo_and_redo_titles()
        self.panels = Panels()
        self.grid = Grid(session, actions)
        self.grid_menus = GridMenus(self.grid, session, actions)
        self.findings_panel = FindingsPanel(session)
        self.filter_bar, self.status_line = FilterBar(session), StatusLine(session)
        self.notice_bar = NoticeBar(session, actions["export"].trigger)
        self.left, self.middle, self.right = (named(QTabWidget(), name) for name in ("Browse", "Views", "This row"))
        self.folded = {self.left: False, self.right: False}
        self._lay_out()
        self._connect()

    def _lay_out(self) -> None:
        grid = self.grid
        grid_page = holding(column(FilterSummary(self.session, grid.rows), grid, grid.columns.bar, spacing=0))
        grid_page.setFocusProxy(grid)
        self.add_view(REQUIREMENTS, lambda _: grid_page)
        for tabs, panels in (
            (self.left, {"Outline": OutlinePanel, "Rules": RulesPanel, "Blacklist": BlacklistPanel}),
            (self.right, {"Details": lambda _: self.findings_panel, "Source": SourcePanel, "History": HistoryPanel}),
        ):
            for title, make in panels.items():
                self.add_tab(tabs, title, make)
        for title in (REQUIREMENTS, "Details"):  # these are there from the start
            self.panels[title].show()
        for tabs in (self.left, self.middle, self.right):
            named(tabs.tabBar(), tabs.accessibleName()).setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for side, name, corner in (
            (self.left, "left", Qt.Corner.TopLeftCorner),
            (self.right, "right", Qt.Corner.TopRightCorner),
        ):
            toggle = icon_button(f"mdi6.dock-{name}", f"Show or fold the {name} panel", partial(self.toggle, side))
            self.middle.setCornerWidget(toggle, corner)
        for part in (self.left, self.middle, self.right):
            self.addWidget(part)
        self.setStretchFactor(1, 1)
        self.left.setMinimumWidth(190)
        self.right.setMinimumWidth(270)
        self.setSizes([216, 830, 320])

    def _connect(self) -> None:
        session, grid, mouse = self.session, self.grid, GridMouse(self.grid, self.session)
        session.grid_wanted.connect(self.show_grid)
        for changed in (session.current_changed, session.counts_changed, session.progress_changed, session.noticed):
            changed.connect(self.commands_stale)
        grid.selectionModel().currentColumnChanged.connect(self.commands_stale)
        session.updated.connect(self._follow)
        session.next_wanted.connect(self.go_to_next)
        mouse.zoom_wanted.connect(self.zoom_by)
        mouse.finding_clicked.connect(self.grid_menus.open_for_finding)
        self.findings_panel.details.remarks.done.connect(self.focus_page)
        self.middle.tabBarClicked.connect(lambda _: QTimer.singleShot(0, self, self.focus_page))
        self.middle.currentChanged.connect(self._show_sides)
        self.middle.currentChanged.connect(self.commands_stale)

    def add_view(self, title: str, make: Callable[[Session], QWidget]) -> None:
        """`title` is one of VIEWS."""
        self.add_tab(self.middle, title, make, sum(other in self.panels.tabs for other in VIEWS[: VIEWS.index(title)]))

    def add_tab(self, tabs: QTabWidget, title: str, make: Callable[[Session], QWidget], place: int = -1) -> None:
        self.panels.tabs[title] = LazyTab(partial(make, self.session))
        tabs.insertTab(place, self.panels.tabs[title], title)

    def show_view(self, title: str) -> QWidget:
        """Bring a view or a side panel to the front, with the focus."""
        self.reveal(panel := self.panels[title])
        panel.setFocus()
        return panel

    def reveal(self, panel: QWidget) -> None:
        for tabs in (self.left, self.middle, self.right):
            for page in filter(None, map(tabs.widget, range(tabs.count()))):
                if page.isAncestorOf(panel):
                    tabs.setCurrentWidget(page)
                    if tabs.isHidden():
                        self.toggle(tabs)

    def toggle(self, side: QTabWidget) -> None:
        self.folded[side] = not side.isHidden()
        self.middle.setCurrentIndex(0)
        self._show_sides()

    def _show_sides(self) -> None:
        """They are about the grid, and give way to the other views."""
        for side, is_folded in self.folded.items():
            side.setHidden(is_folded or self.middle.currentIndex() > 0)

    def show_grid(self) -> None:
        self.middle.setCurrentIndex(0)
        self.grid.setFocus()

    def focus_page(self) -> None:
        self.middle.currentWidget().setFocus()

    def focus_next_pane(self, step: int) -> None:
        """Tab moves between cells, so this is the way out of the grid."""
        panes = [self.middle, self.right, self.notice_bar, self.filter_bar, self.left]
        panes, focus = [pane for pane in panes if pane.isVisible()], QApplication.focusWidget()
        place = next((number for number, pane in enumerate(panes) if focus and pane.isAncestorOf(focus)), -step)
        pane = panes[(place + step) % len(panes)]
        if pane is self.middle:
            self.focus_page()
        else:
            pane.setFocus(Qt.FocusReason.TabFocusReason)

    def go_to_next(self, start: JudgedFinding | None, *, backwards: bool = False) -> None:
        """To the open finding that follows `start`, or to the current row's first."""
        session, rows = self.session, self.grid.rows
        here = (rows.numbers.get(session.row.key if session.row else "", 0), start)
        all_tiers = session.view.visits_all_tiers
        found = next_open(session.findings, rows.keys, session.filter, here, backwards=backwards, all_tiers=all_tiers)
        if found is None:
            more = "The check is still running." if session.checker.unchecked else "The rules cannot find everything."
            session.status_message.emit(f"No finding in view is open. {more}")
            return
        is_on_blocking = start and acting_tier(start.finding) == 1 and not all_tiers
        if is_on_blocking and acting_tier(found.finding) > 1:
            session.status_message.emit("No blocking finding in view is open. Going on with advice and questions.")
        elif is_on_blocking and found == start:  # or the key would seem dead
            session.status_message.emit("Settle this finding to go on, or choose Finding > Visit all tiers in order.")
        session.go_to(found.requirement, found)

    def zoom_by(self, steps: int) -> None:
        self.zoom = min(max(self.zoom + steps, _ZOOM_STEPS[0]), _ZOOM_STEPS[-1])
        font = QApplication.font()
        font.setPointSizeF((font.pointSizeF() + (not self.grid.cells.is_compact)) * 1.1**self.zoom)
        self.grid.use_font(font)

    def restore_layout(self, stored: QSettings) -> None:
        if stored.contains("splitter"):
            self.restoreState(stored.value("splitter"))
        self.left.setCurrentIndex(int(str(stored.value("left_tab", 0))))
        self.folded[self.left] = bool(stored.value("left_hidden", self.window().width() < _ROOM_FOR_BOTH_PANELS, bool))
        self.folded[self.right] = bool(stored.value("right_hidden", False, bool))
        self._show_sides()
        self.grid.cells.is_compact = bool(stored.value("compact", False, bool))
        self.zoom_by(int(str(stored.value("zoom", 0))))

    def store_layout(self, stored: QSettings) -> None:
        stored.setValue("splitter", self.saveState())
        stored.setValue("left_tab", self.left.currentIndex())
        stored.setValue("left_hidden", self.folded[self.left])
        stored.setValue("right_hidden", self.folded[self.right])
        stored.setValue("compact", self.grid.cells.is_compact)
        stored.setValue("zoom", self.zoom)

    def _follow(self, update: Update) -> None:
        if update.by_analyst:
            self.undo_title, self.redo_title = self.review.file.undo_and_redo_titles()
            self.session.status_message.emit(f"Saved: {self.undo_title}" if self.undo_title else "")
            self.commands_stale.emit()
