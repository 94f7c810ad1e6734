"""An open review on the screen: the grid between its panels."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QPoint, QSettings, Qt, QTimer, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QFrame, QSplitter, QTabWidget, QWidget

from reviewer.gui.filter_bar import FilterBar
from reviewer.gui.finding_menu import ActionMenu, finding_menu
from reviewer.gui.grid.view import Grid
from reviewer.gui.notices import NoticeBar
from reviewer.gui.pages.questions import QuestionsPage
from reviewer.gui.pages.terms import TermsPage
from reviewer.gui.panels.blacklist import BlacklistPanel
from reviewer.gui.panels.findings import FindingsPanel
from reviewer.gui.panels.groups import GroupsPanel
from reviewer.gui.panels.history import HistoryPanel
from reviewer.gui.panels.outline import OutlinePanel
from reviewer.gui.panels.panel import LazyTab
from reviewer.gui.panels.rules import RulesPanel
from reviewer.gui.panels.source import SourcePanel
from reviewer.gui.session import Session
from reviewer.gui.status_line import StatusLine
from reviewer.gui.text import label, shortened
from reviewer.gui.widgets import button, column, holding, named, row
from reviewer.review.columns import Column
from reviewer.review.filtering import describe
from reviewer.review.review import Review
from reviewer.review.state import Update

VIEWS = REQUIREMENTS, FINDINGS, REPORT = "Requirements", "Findings", "Report"
_ZOOM_STEPS = range(-4, 13)
# Commands by name; "" is a separator.
_STATUS_MENU = ("mark_accepted", "mark_needs_work", "mark_rejected", "mark_unreviewed")
_ROW_MENU = (
    *("reword", "comment", "add_finding", "", *_STATUS_MENU, "", "dismiss_rows", "confirm_rows", ""),
    *("copy", "paste", "", "add_row", "split", "merge", "revert", "delete_rows"),
)
_HEADER_MENU = (
    *("sort_ascending", "sort_descending", "unsort", "", "filter_this_column", "clear_filter", ""),
    *("hide_column", "choose_columns", "reset_columns", "", "add_column", "rename_column", "delete_column"),
)


class Panels(dict[str, QWidget]):
    """The views and side panels by title. One that is looked up is built."""

    def __init__(self) -> None:
        self.tabs: dict[str, LazyTab] = {}

    def __missing__(self, title: str) -> QWidget:
        return self.tabs[title].content


class Workbench(QSplitter):
    commands_stale = Signal()  # what can be done may have changed

    def __init__(self, review: Review, actions: Mapping[str, QAction], parent: QWidget) -> None:
        super().__init__(parent, childrenCollapsible=False, handleWidth=1)
        self.review = review
        self.session = session = Session(review, self)
        self.zoom = 0
        self.undo_title, self.redo_title = review.file.undo_and_redo_titles()
        self.panels = Panels()
        self.grid = Grid(session)
        self.findings_panel = FindingsPanel(session)
        self.filter_bar, self.status_line, self.notice_bar = FilterBar(session), StatusLine(session), NoticeBar(session)
        self.left, self.middle, self.right = (
            named(QTabWidget(), name) for name in ("Left panel", "Pages", "Right panel")
        )
        self._actions = actions
        self._header_column: int | None = None
        self._scope = label(wrap=False)
        self._scope_bar = QFrame()
        self._scope_bar.setObjectName("filterBar")
        self._lay_out()
        self._connect()
        self._show_scope()
        self.notice_bar.refresh()

    def _lay_out(self) -> None:
        session = self.session
        scope = row(self._scope, None, button("Clear the filter", session.filter_only, "link"))
        scope.setContentsMargins(10, 1, 4, 1)
        self._scope_bar.setLayout(scope)
        self._scope.setMinimumWidth(1)
        grid_page = holding(column(self.notice_bar, self._scope_bar, self.grid, spacing=0))
        grid_page.setFocusProxy(self.grid)
        for tabs, panels in (
            (
                self.left,
                {"Outline": OutlinePanel, "Rules": RulesPanel, "Groups": GroupsPanel, "Blacklist": BlacklistPanel},
            ),
            (
                self.middle,
                {
                    "Requirements": lambda _: grid_page,
                    "Questions": QuestionsPage,
                    "Terms": TermsPage,
                },
            ),
            (self.right, {"Details": lambda _: self.findings_panel, "History": HistoryPanel, "Source": SourcePanel}),
        ):
            tabs.tabBar().setFocusPolicy(Qt.FocusPolicy.TabFocus)
            self.addWidget(tabs)
            for title, make in panels.items():
                self.add_tab(tabs, title, make)
        self.panels.update({title: self.panels[title] for title in (REQUIREMENTS, "Details")})
        self.setStretchFactor(1, 1)
        self.left.setMinimumWidth(180)
        self.right.setMinimumWidth(270)
        self.setSizes([250, 780, 336])

    def _connect(self) -> None:
        session, grid = self.session, self.grid
        session.grid_wanted.connect(self.show_grid)
        for changed in (session.current_changed, session.counts_changed, session.progress_changed, session.noticed):
            changed.connect(self.commands_stale)
        grid.selectionModel().currentColumnChanged.connect(self.commands_stale)
        session.updated.connect(self._follow)
        session.filter_changed.connect(self._show_scope)
        grid.rows.modelReset.connect(self._show_scope)
        grid.zoom_wanted.connect(self.zoom_by)
        grid.finding_menu_wanted.connect(self._open_finding_menu)
        grid.row_menu_wanted.connect(lambda point: self._open_menu(_ROW_MENU, point))
        grid.status_menu_wanted.connect(lambda point: self._open_menu(_STATUS_MENU, point))
        header = grid.horizontalHeader()
        header.sectionClicked.connect(self._open_header_menu)
        header.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        header.customContextMenuRequested.connect(lambda point: self._open_header_menu(header.logicalIndexAt(point)))
        self.findings_panel.details.remarks.done.connect(self.focus_page)
        self.middle.tabBarClicked.connect(lambda _: QTimer.singleShot(0, self, self.focus_page))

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

    def add_panel(self, tabs: QTabWidget, title: str, panel: QWidget) -> None:
        """`tabs` is `left`, `middle` or `right`."""
        self.panels[title] = panel
        tabs.addTab(panel, title)

    def reveal(self, panel: QWidget) -> None:
        for tabs in (self.left, self.middle, self.right):
            for page in filter(None, map(tabs.widget, range(tabs.count()))):
                if page.isAncestorOf(panel):
                    tabs.show()
                    tabs.setCurrentWidget(page)

    def show_grid(self) -> None:
        self.middle.setCurrentIndex(0)
        self.grid.setFocus()

    def focus_page(self) -> None:
        self.middle.currentWidget().setFocus()

    def current_column(self) -> Column:
        """The one whose header was clicked, or else that of the current cell."""
        number = self.grid.current_column() if self._header_column is None else self._header_column
        return self.grid.rows.columns[min(number, len(self.grid.rows.columns) - 1)]

    def zoom_by(self, steps: int) -> None:
        self.zoom = min(max(self.zoom + steps, _ZOOM_STEPS[0]), _ZOOM_STEPS[-1])
        font = QApplication.font()
        font.setPointSizeF((font.pointSizeF() + 1) * 1.1**self.zoom)
        self.grid.use_font(font)

    def restore_layout(self, stored: QSettings) -> None:
        if stored.contains("splitter"):
            self.restoreState(stored.value("splitter"))
        self.left.setCurrentIndex(int(str(stored.value("left_tab", 0))))
        for name, tabs in (("left", self.left), ("right", self.right)):
            tabs.setHidden(bool(stored.value(f"{name}_hidden", False, bool)))
        self.zoom_by(int(str(stored.value("zoom", 0))))

    def store_layout(self, stored: QSettings) -> None:
        stored.setValue("splitter", self.saveState())
        stored.setValue("left_tab", self.left.currentIndex())
        stored.setValue("left_hidden", self.left.isHidden())
        stored.setValue("right_hidden", self.right.isHidden())
        stored.setValue("zoom", self.zoom)

    def _follow(self, update: Update) -> None:
        if update.by_analyst:
            self.undo_title, self.redo_title = self.review.file.undo_and_redo_titles()
            self.session.status_message.emit(f"Saved: {self.undo_title}" if self.undo_title else "")
            self.commands_stale.emit()

    def _show_scope(self) -> None:
        chosen, shown, total = self.session.filter, len(self.grid.rows.keys), len(self.session.state.order)
        self._scope.setText(f"{shown:,} of {total:,} requirements: {shortened(describe(self.review, chosen), 200)}")
        self._scope_bar.setVisible(chosen.is_narrowing)

    def _open_finding_menu(self, point: QPoint) -> None:
        if self.session.finding:
            finding_menu(self, self.session, self.session.finding).open_at(point)

    def _open_menu(self, names: Sequence[str], point: QPoint) -> ActionMenu:
        menu = ActionMenu(self, self.session)
        for name in names:
            menu.addAction(self._actions[name]) if name else menu.addSeparator()
        menu.open_at(point)
        return menu

    def _open_header_menu(self, number: int) -> None:
        if number < 0:
            return
        header, self._header_column = self.grid.horizontalHeader(), number
        self.commands_stale.emit()
        corner = QPoint(max(0, header.sectionViewportPosition(number)), header.height())
        menu = self._open_menu(_HEADER_MENU, header.mapToGlobal(corner))
        menu.destroyed.connect(lambda: setattr(self, "_header_column", None))
