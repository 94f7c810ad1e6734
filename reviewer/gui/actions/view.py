"""The View menu: views, panels, filters, columns and zoom."""

from functools import partial

from PySide6.QtCore import QPoint

from reviewer.gui.commands import Menu
from reviewer.gui.finding_menu import ActionMenu
from reviewer.gui.grid.column_layout import ALWAYS_SHOWN
from reviewer.gui.text import menu_text
from reviewer.gui.workbench import Workbench
from reviewer.model.decision import State
from reviewer.review import columns

MENU = Menu("&View")
PANELS = Menu("&View", "Side &panels")
COLUMNS = Menu("&View", "&Columns")
FILTERS = Menu("&View", "F&ilter")
SIZE = Menu("&View")
MENUS = (MENU, PANELS, COLUMNS, FILTERS, SIZE)


def _open(title: str, workbench: Workbench) -> None:
    workbench.show_view(title)


for _menu, _texts in (
    (MENU, ("&Requirements", "&Findings", "Repor&t")),
    (PANELS, ("&Outline", "&Rules", "&Blacklist", "&Details", "&Source", "&History")),
):
    for _text in _texts:
        _title = _text.replace("&", "")
        _menu.command(_text, name=f"open_{_title.lower()}")(partial(_open, _title))


def _turn(step: int, workbench: Workbench) -> None:
    workbench.middle.setCurrentIndex((workbench.middle.currentIndex() + step) % workbench.middle.count())
    workbench.focus_page()


MENU.command("&Next view", "Ctrl+PgDown", name="next_view", new_group=True)(partial(_turn, 1))
MENU.command("Pre&vious view", "Ctrl+PgUp", name="previous_view")(partial(_turn, -1))


@MENU.command("Next p&ane", "F6")
def next_pane(workbench: Workbench) -> None:
    workbench.focus_next_pane(1)


@MENU.command("Pr&evious pane", "Shift+F6")
def previous_pane(workbench: Workbench) -> None:
    workbench.focus_next_pane(-1)


@PANELS.command("Show the &left panel", new_group=True, checked=lambda workbench: workbench.left.isVisible())
def toggle_left(workbench: Workbench) -> None:
    workbench.toggle(workbench.left)


@PANELS.command("Show the r&ight panel", checked=lambda workbench: workbench.right.isVisible())
def toggle_right(workbench: Workbench) -> None:
    workbench.toggle(workbench.right)


@COLUMNS.command("Sort or &filter this column…", icon="mdi6.filter-outline")
def filter_this_column(workbench: Workbench) -> None:
    workbench.show_grid()
    workbench.grid_menus.open_filter(workbench.grid.current_number())


@COLUMNS.command("Open the cell's &pick list, or else the filter", "Alt+Down", in_grid=True)
def drop_down(workbench: Workbench) -> None:
    if workbench.grid.current_column().choices and workbench.session.row:
        workbench.grid_menus.open_pick_list()
    else:
        filter_this_column(workbench)


@COLUMNS.command("Back to the document's &order", when=lambda workbench: workbench.session.view.sort_column)
def unsort(workbench: Workbench) -> None:
    workbench.grid.rows.sort_by(None, False)


@COLUMNS.command("&Hide this column", new_group=True, when=lambda b: b.grid.current_column().key not in ALWAYS_SHOWN)
def hide_column(workbench: Workbench) -> None:
    workbench.grid.columns.show_column(workbench.grid.current_column().key, False)
    workbench.grid.go_to_column(columns.TEXT)


@COLUMNS.command("&Choose columns…")
def choose_columns(workbench: Workbench) -> None:
    grid, menu = workbench.grid, ActionMenu(workbench, workbench.session)
    for number, column in enumerate(grid.rows.columns):
        entry = menu.addAction(menu_text(column.title))
        entry.setCheckable(True)
        entry.setChecked(number in grid.columns.widths)
        entry.setEnabled(column.key not in ALWAYS_SHOWN)
        entry.toggled.connect(partial(grid.columns.show_column, column.key))
    menu.open_at(grid.mapToGlobal(QPoint(grid.width() // 2, grid.viewport().y())))


@COLUMNS.command("Free&ze the requirement", checked=lambda workbench: workbench.session.view.freezes_text)
def freeze(workbench: Workbench) -> None:
    workbench.session.change_view(freezes_text=not workbench.session.view.freezes_text)
    workbench.grid.columns.fit()


def _move_column(step: int, workbench: Workbench) -> None:
    workbench.grid.columns.move(workbench.grid.current_number(), step)


def _resize_column(pixels: int, workbench: Workbench) -> None:
    layout, number = workbench.grid.columns, workbench.grid.current_number()
    layout.resize(number, layout.widths[number] + pixels)


COLUMNS.command("Move it &left", name="column_left", new_group=True)(partial(_move_column, -1))
COLUMNS.command("Move it &right", name="column_right")(partial(_move_column, 1))
COLUMNS.command("Make it &narrower", name="narrower")(partial(_resize_column, -40))
COLUMNS.command("Make it &wider", name="wider")(partial(_resize_column, 40))


@COLUMNS.command("R&eset the columns")
def reset_columns(workbench: Workbench) -> None:
    workbench.grid.columns.reset()


def _toggle_state(state: State, workbench: Workbench) -> None:
    workbench.filter_bar.toggle_state(state)


def _has_state(state: State, workbench: Workbench) -> bool:
    return workbench.session.filter.state is state


for _state in (State.OPEN, State.CONFIRMED, State.DISMISSED):
    _declare = FILTERS.command(f"With &{_state} findings", name=f"only_{_state}", checked=partial(_has_state, _state))
    _declare(partial(_toggle_state, _state))


@FILTERS.command("&Show dismissed findings", new_group=True, checked=lambda b: b.session.filter.show_dismissed)
def show_dismissed(workbench: Workbench) -> None:
    workbench.session.change_filter(show_dismissed=not workbench.session.filter.show_dismissed)


@FILTERS.command("Show &less likely findings", checked=lambda workbench: workbench.session.filter.show_less_likely)
def show_less_likely(workbench: Workbench) -> None:
    workbench.session.change_filter(show_less_likely=not workbench.session.filter.show_less_likely)


def _is_filtered(workbench: Workbench) -> bool:
    return workbench.session.filter.is_narrowing


@FILTERS.command("&Apply the filter again", new_group=True, when=_is_filtered)
def refilter(workbench: Workbench) -> None:
    workbench.grid.rows.refilter()


@FILTERS.command("Cl&ear the filter", "Ctrl+Shift+L", icon="mdi6.filter-remove-outline", when=_is_filtered)
def clear_filter(workbench: Workbench) -> None:
    workbench.session.filter_only()


@SIZE.command("Co&mpact rows", new_group=True, checked=lambda workbench: workbench.grid.cells.is_compact)
def compact_rows(workbench: Workbench) -> None:
    workbench.grid.cells.is_compact = not workbench.grid.cells.is_compact
    workbench.zoom_by(0)


@SIZE.command("&Zoom in\tCtrl+wheel", icon="mdi6.magnify-plus-outline")
def zoom_in(workbench: Workbench) -> None:
    workbench.zoom_by(1)


@SIZE.command("Zoom o&ut", icon="mdi6.magnify-minus-outline")
def zoom_out(workbench: Workbench) -> None:
    workbench.zoom_by(-1)


@SIZE.command("Normal &size")
def zoom_reset(workbench: Workbench) -> None:
    workbench.zoom_by(-workbench.zoom)
