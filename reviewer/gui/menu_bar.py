"""Makes the menus from the declared commands, and keeps their entries enabled and ticked."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QWidget

from reviewer.gui.commands import Command, Menu
from reviewer.gui.icons import set_icon
from reviewer.gui.messages import reporting_errors
from reviewer.gui.workbench import Workbench

TITLES = ("&File", "&Edit", "Fi&nding", "&Requirement", "&View", "&Tools", "&Help")
_MACOS_ROLES = {
    "settings": QAction.MenuRole.PreferencesRole,
    "about": QAction.MenuRole.AboutRole,
    "leave": QAction.MenuRole.QuitRole,
}


class MenuBar:
    def __init__(self, window: QMainWindow, menus: Iterable[Menu], workbench: Callable[[], Workbench | None]) -> None:
        self.actions: dict[str, QAction] = {}
        self.menus: dict[tuple[str, ...], QMenu] = {(title,): window.menuBar().addMenu(title) for title in TITLES}
        self._window, self._workbench = window, workbench
        self._is_running = False
        self._commands: list[tuple[Menu, Command]] = []
        for menu in menus:
            if menu.path not in self.menus:
                self.menus[menu.path] = self.menus[menu.path[:-1]].addMenu(menu.path[-1])
            for command in menu.commands:
                self._add(menu, command)
        for shown in self.menus.values():
            shown.aboutToShow.connect(self.refresh)

    def _add(self, menu: Menu, command: Command) -> None:
        assert command.name not in self.actions, command.name
        action = self.actions[command.name] = QAction(command.text, self._window)
        action.setShortcuts([QKeySequence(key) for key in command.keys])
        action.setCheckable(command.checked is not None)
        action.setMenuRole(_MACOS_ROLES.get(command.name, QAction.MenuRole.NoRole))
        action.setAutoRepeat(not command.in_grid)  # a key held down must not add a page of rows
        if command.icon:
            set_icon(action, command.icon)
        if command.in_grid:
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        action.setToolTip(f"{action.iconText()} ({_keys_of(action)})".removesuffix(" ()"))
        action.triggered.connect(partial(self._run, command))
        if command.new_group:
            self.menus[menu.path].addSeparator()
        self.menus[menu.path].addAction(action)
        self._commands.append((menu, command))

    def _run(self, command: Command, _checked: bool = False) -> None:
        workbench = self._workbench()
        if command.for_window:
            with reporting_errors(self._window):
                command.run(self._window)
        elif workbench:
            self._is_running = True
            try:  # committing what is being typed may take away what the command would act on
                workbench.session.do(lambda: (not command.when or command.when(workbench)) and command.run(workbench))
            finally:
                self._is_running = False
        self.refresh()

    def add_grid_keys(self, grid: QWidget) -> None:
        """The grid takes bare letters itself. As shortcuts, they would also act from behind its open menus."""
        keyed = (command for _, command in self._commands if command.in_grid and len(command.keys[0]) > 1)
        grid.addActions([self.actions[command.name] for command in keyed])

    def refresh(self) -> None:
        if self._is_running:  # each step of a command would ask for this, and its end does
            return
        workbench = self._workbench()
        for _, command in self._commands:
            action = self.actions[command.name]
            applies = workbench is not None and (command.when is None or bool(command.when(workbench)))
            action.setEnabled(applies or (command.for_window and command.when is None))
            if command.checked:
                action.setChecked(workbench is not None and bool(command.checked(workbench)))

    def listing(self) -> list[tuple[str, str, str]]:
        """The menu, the text and the keys of every command that has some."""
        ordered = sorted(self._commands, key=lambda pair: TITLES.index(pair[0].path[0]))
        return [
            (
                " > ".join(menu.path).replace("&", ""),
                command.text.replace("&", ""),
                _keys_of(self.actions[command.name]),
            )
            for menu, command in ordered
            if command.keys
        ]


def _keys_of(action: QAction) -> str:
    return " or ".join(key.toString(QKeySequence.SequenceFormat.NativeText) for key in action.shortcuts())
