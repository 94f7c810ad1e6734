"""The window: the menus and the toolbar around the start screen or one open review."""

import contextlib
import json
from collections.abc import Callable, Iterable
from datetime import date
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QSettings, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon, QKeyEvent
from PySide6.QtWidgets import QMainWindow, QMenu, QSizePolicy, QStackedWidget, QToolBar

from reviewer.gui.commands import Menu
from reviewer.gui.icons import recolour_icons
from reviewer.gui.menu_bar import MenuBar
from reviewer.gui.messages import PRODUCT, choose, reporting_errors
from reviewer.gui.start_screen import StartScreen
from reviewer.gui.text import menu_text, shortened, tooltip
from reviewer.gui.widgets import column, holding, row
from reviewer.gui.workbench import Workbench
from reviewer.host.folders import data_folder, resource
from reviewer.host.settings import change_settings, load_settings
from reviewer.model.errors import ReviewerError
from reviewer.review.counts import counts_of
from reviewer.review.review import Review

_TOOLS = {"open_file": "Open", "export": "Export", "undo": "Undo", "redo": "Redo", "next_finding": "Next"}
_MOST_RECENT = 8
_FIRST_SIZE = QSize(1366, 768)
_FRAME_PIXELS = 60


class MainWindow(QMainWindow):
    """Made by `features.new_window`. Commands act on the window, so they are handed to it and not imported here."""

    def __init__(
        self,
        menus: Iterable[Menu],
        attach_features: Callable[[Workbench], None],
        open_path: Callable[["MainWindow", Path], None],
    ) -> None:
        super().__init__()
        self._attach_features, self._open_path = attach_features, open_path
        self.setAcceptDrops(True)
        self.setWindowIcon(QIcon(str(resource("icon.svg"))))
        self.workbench: Workbench | None = None
        self._stored = QSettings(str(data_folder() / "window.ini"), QSettings.Format.IniFormat, self)
        self.commands = MenuBar(self, menus, lambda: self.workbench)
        actions = self.commands.actions
        self.start = StartScreen(actions["open_file"].trigger, actions["sample"].trigger, self.open)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.start)
        self._centre = column(self._pages, spacing=0)
        self._centre.setStretch(0, 1)
        self.setCentralWidget(holding(self._centre))
        self._recent_menu = QMenu("Open &recent", self)
        self.commands.menus["&File",].insertMenu(self.commands.menus["&File",].actions()[1], self._recent_menu)
        self._filters = row()
        self._toolbar = self._make_toolbar()
        if not (self._stored.contains("geometry") and self.restoreGeometry(self._stored.value("geometry"))):
            room = self.screen().availableSize()
            self.resize(_FIRST_SIZE.boundedTo(room))
            if room.height() < _FIRST_SIZE.height() + _FRAME_PIXELS:
                self.setWindowState(Qt.WindowState.WindowMaximized)
        self._show_start()

    def _make_toolbar(self) -> QToolBar:
        toolbar = self.addToolBar("Toolbar")
        toolbar.setMovable(False)
        toolbar.setIconSize(QSize(18, 18))
        toolbar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        toolbar.toggleViewAction().setVisible(False)
        for name, text in _TOOLS.items():
            self.commands.actions[name].setIconText(text)
            toolbar.addAction(self.commands.actions[name])
        toolbar.addSeparator()
        slot = holding(self._filters)
        slot.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        toolbar.addWidget(slot)
        return toolbar

    def open(self, path: Path) -> None:
        with reporting_errors(self):
            self._open_path(self, path)

    def is_showing(self, project: Path) -> bool:
        with contextlib.suppress(OSError):
            return self.workbench is not None and project.samefile(self.workbench.review.file.path)
        return False

    def show_review(self, review: Review) -> None:
        try:
            if not self.close_review():
                review.close()
                return
            self.workbench = workbench = Workbench(review, self.commands.actions, self)
        except BaseException:
            review.close()
            raise
        self._pages.addWidget(workbench)
        self._pages.setCurrentWidget(workbench)
        self._centre.addWidget(workbench.notice_bar)  # below, so that no row moves when a notice comes or goes
        self._filters.addWidget(workbench.filter_bar)
        self.statusBar().addWidget(workbench.status_line, 1)
        self.commands.add_grid_keys(workbench.grid)
        workbench.commands_stale.connect(self._refresh_commands)
        self._attach_features(workbench)
        workbench.restore_layout(self._stored)
        workbench.notice_bar.refresh()
        workbench.session.moved.connect(self._name_project)
        self._toolbar.show()
        self.statusBar().show()
        self._refresh_commands()
        workbench.show_grid()
        self._name_project()

    def _name_project(self) -> None:
        if self.workbench:
            file = self.workbench.review.file
            self.setWindowTitle(f"{file.path.stem}{' (read-only)' if file.read_only_because else ''} – {PRODUCT}")
            self._note_recent(file.path)

    def close_review(self) -> bool:
        """Return False if the analyst chose to stay, because what they were typing could not be saved."""
        workbench = self.workbench
        if workbench is None:
            return True
        workbench.session.finish_typing.emit()
        is_unsaved = workbench.grid.editing.editor or workbench.findings_panel.details.remarks.has_unsaved_text
        if is_unsaved and choose(self, "The text that you typed is not saved.", "Discard it") is None:
            return False
        workbench.grid.editing.finish(keep=False)
        workbench.findings_panel.details.remarks.discard()
        workbench.store_layout(self._stored)
        self._note_visit(workbench)
        workbench.session.close()
        self.workbench = None
        self._pages.removeWidget(workbench)
        self.statusBar().removeWidget(workbench.status_line)
        for part in (workbench.filter_bar, workbench.status_line, workbench.notice_bar, workbench):
            part.hide()
            part.deleteLater()
        self._show_start()
        return True

    def _show_start(self) -> None:
        self.setWindowTitle(PRODUCT)
        self._toolbar.hide()
        self.statusBar().hide()
        self._list_recent()
        self._refresh_commands()
        self.start.setFocus()

    def _refresh_commands(self) -> None:
        self.commands.refresh()
        titles = (self.workbench.undo_title, self.workbench.redo_title) if self.workbench else (None, None)
        for verb, title in zip(("Undo", "Redo"), titles, strict=True):
            action = self.commands.actions[verb.lower()]
            action.setText(f"&{verb}: {menu_text(shortened(title, 60))}" if title else f"&{verb}")
            action.setToolTip(tooltip(f"{verb}: {title}" if title else verb))

    def _note_recent(self, project: Path) -> None:
        with contextlib.suppress(ReviewerError):  # a list of recent files is not worth an error message
            recent = dict.fromkeys((str(project), *load_settings().recent_projects))
            change_settings(recent_projects=tuple(recent)[:_MOST_RECENT])
        self._list_recent()

    def _visits(self) -> dict[str, tuple[str, str]]:
        """Kept here and not read from the projects, since a share that is away would hold up the start."""
        with contextlib.suppress(ValueError):
            return dict(json.loads(str(self._stored.value("visits", "{}"))))
        return {}

    def _note_visit(self, workbench: Workbench) -> None:
        visits, path = self._visits(), str(workbench.review.file.path)
        visits.pop(path, None)
        is_counted = not workbench.session.checker.unchecked
        progress = counts_of(workbench.review.findings.counts()).progress if is_counted else "Not yet checked in full"
        visits[path] = (progress, f"{date.today():%d %b %Y}")
        self._stored.setValue("visits", json.dumps(dict(list(visits.items())[-_MOST_RECENT:])))

    def _list_recent(self) -> None:
        projects: tuple[str, ...] = ()
        with contextlib.suppress(ReviewerError):
            projects = load_settings().recent_projects
        self.start.show_recent(projects, self._visits())
        self._recent_menu.clear()
        self._recent_menu.setEnabled(bool(projects))
        for number, project in enumerate(projects, 1):
            entry = self._recent_menu.addAction(f"&{number}  {menu_text(project)}")
            entry.triggered.connect(partial(self._open_soon, Path(project)))

    def _open_soon(self, path: Path, _checked: bool = False) -> None:
        """Once the menu or the drag has ended: opening shows dialogs, and rebuilds that menu."""
        QTimer.singleShot(0, self, partial(self.open, path))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() is QEvent.Type.PaletteChange:
            recolour_icons()
        super().changeEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.workbench:
            self.workbench.focus_page()
        else:
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.setDropAction(Qt.DropAction.CopyAction)  # after a move, the file manager would delete the file
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self._open_soon(Path(next(url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile())))

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.close_review())
        self._stored.setValue("geometry", self.saveGeometry())
        self._stored.sync()
