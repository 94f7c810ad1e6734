"""The menus that the grid opens: for a finding, selected words, a row, a header and a pick list."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint
from PySide6.QtGui import QAction, QContextMenuEvent
from PySide6.QtWidgets import QMenu

from reviewer.gui.dialogs.column_filter import filter_column
from reviewer.gui.finding_menu import ActionMenu, finding_menu
from reviewer.gui.grid.view import Grid
from reviewer.gui.session import Session
from reviewer.gui.text import menu_text
from reviewer.model.wording import quoted
from reviewer.review import columns, editing

# Commands by name; "" is a separator.
_WORDS_MENU = ("add_finding", "add_to_glossary", "never_flag")
_ROW_MENU = (
    *("cut", "copy", "paste", "", "reword", "comment", ""),
    *("mark_accepted", "mark_needs_work", "mark_rejected", "", "dismiss_rows", "confirm_rows", ""),
    *("add_row", "split", "merge", "revert", "delete_rows"),
)
_HEADER_MENU = (
    *("filter_this_column", "unsort", "clear_filter", "", "hide_column", "choose_columns", "freeze", "reset_columns"),
    *("", "add_column", "change_column", "delete_column"),
)


class GridMenus(QObject):
    def __init__(self, grid: Grid, session: Session, actions: Mapping[str, QAction]) -> None:
        super().__init__(grid)
        self._grid, self._session, self._actions = grid, session, actions
        grid.installEventFilter(self)
        grid.viewport().installEventFilter(self)
        grid.pick_list_wanted.connect(self.open_pick_list)
        grid.editing.menu_wanted.connect(self._open_in_editor)
        grid.horizontalHeader().sectionClicked.connect(lambda number: session.do(self.open_filter, number))
        grid.horizontalHeader().customContextMenuRequested.connect(self._open_for_header)

    def open_for_finding(self, point: QPoint) -> None:
        if self._session.finding:
            menu = finding_menu(self._grid, self._session, self._session.finding)
            menu.take_typing = self._grid.settle_by_letter
            menu.open_at(point)

    def open_filter(self, number: int) -> None:
        grid, header = self._grid, self._grid.horizontalHeader()
        grid.columns.scroll_to(number)
        corner = header.mapToGlobal(QPoint(header.sectionViewportPosition(number), header.height()))
        filter_column(grid, self._session, grid.rows.columns[number], corner, grid.rows.sort_by)

    def open_pick_list(self) -> None:
        """The choice goes into every selected cell of the column."""
        grid, session, column = self._grid, self._session, self._grid.current_column()
        menu = ActionMenu(grid, session)
        for choice in column.choices if column.key == columns.STATUS else (*column.choices, ""):
            cells = [(key, column.key, choice) for key in grid.selected_keys()]
            text = choice.capitalize() if column.key == columns.STATUS else choice or "(blank)"
            menu.offer(text, partial(editing.set_cells, session.review, cells))
        menu.take_typing = grid.keyPressEvent
        menu.open_at(grid.below())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QContextMenuEvent):
            return False
        grid, judged, point = self._grid, self._session.finding, event.globalPos()
        inside, words = grid.viewport().mapFromGlobal(point), grid.cells.words_in(self._session.row)
        is_selected = bool(words and words.phrase)
        if event.reason() is QContextMenuEvent.Reason.Keyboard:
            judged, point = (None, grid.below()) if is_selected else (judged, grid.below(judged))
        elif is_selected or not grid.cells.findings_at(inside):
            judged, grid.cells.words = None, words if is_selected else grid.cells.words_between(inside, inside)
            grid.viewport().update()
        if judged:
            self.open_for_finding(point)
        else:
            menu = ActionMenu(grid, self._session)
            if (words := grid.cells.words) and words.phrase:
                menu.addAction(menu_text(quoted(words.phrase, 40))).setEnabled(False)
                self._fill(menu, *_WORDS_MENU, "")
            self._fill(menu, *_ROW_MENU)
            menu.open_at(point)
        return True

    def _open_in_editor(self, point: QPoint) -> None:
        if editor := self._grid.editing.editor:
            menu = editor.createStandardContextMenu()
            menu.setParent(self._grid, menu.windowFlags())  # a command closes the editor
            menu.aboutToHide.connect(menu.deleteLater)
            first = menu.actions()[0]
            menu.insertActions(first, [self._actions[name] for name in _WORDS_MENU])
            menu.insertSeparator(first)
            menu.popup(point)

    def _open_for_header(self, point: QPoint) -> None:
        grid, header = self._grid, self._grid.horizontalHeader()
        if (number := header.logicalIndexAt(point)) >= 0:
            grid.go_to_cell(grid.currentIndex().row(), number)
        menu = ActionMenu(grid, self._session)
        self._fill(menu, *_HEADER_MENU)
        menu.open_at(header.mapToGlobal(point))

    def _fill(self, menu: QMenu, *names: str) -> None:
        for name in names:
            menu.addAction(self._actions[name]) if name else menu.addSeparator()
