"""The View menu: pages, panels, filters, columns and zoom."""

from functools import partial

from PySide6.QtCore import QPoint

from reviewer.gui.commands import Menu
from reviewer.gui.dialogs.column_filter import filter_column
from reviewer.gui.finding_menu import ActionMenu
from reviewer.gui.grid.column_layout import ALWAYS_SHOWN
from reviewer.gui.text import menu_text
from reviewer.gui.workbench import Workbench
from reviewer.model.decision import State
from reviewer.model.finding import TIER_NAMES
from reviewer.review import columns

MENU = Menu("&View")
PANELS = Menu("&View", "Side &panels")
COLUMNS = Menu("&View", "&Columns")
FILTERS = Menu("&View")
_PAGES = ("&Requirements", "&Questions", "Re&port", "&Terms")
_PANELS = ("&Outline", "&Rules", "&Groups", "&Blacklist", "&Details", "&History", "&Source")


def _open(title: str, workbench: Workbench) -> None:
    workbench.show_view(title)


for _menu, _texts, _modifier in ((MENU, _PAGES, "Ctrl"), (PANELS, _PANELS, "Alt")):
    for _number, _text in enumerate(_texts, 1):
        _title = _text.replace("&", "")
        _menu.command(_text, f"{_modifier}+{_number}", name=f"open_{_title.lower()}")(partial(_open, _title))


@PANELS.command("&Act on the notice", "F4", new_group=True, when=lambda workbench: workbench.notice_bar.notices)
def act_on_notice(workbench: Workbench) -> None:
    workbench.notice_bar.act_on_first()


@PANELS.command("&Close the notice", "Shift+F4", when=lambda workbench: workbench.notice_bar.notices)
def close_notice(workbench: Workbench) -> None:
    workbench.notice_bar.close_first()


@PANELS.command("Show the &left panel", "F9", new_group=True, checked=lambda workbench: workbench.left.isVisible())
def toggle_left(workbench: Workbench) -> None:
    workbench.left.setVisible(not workbench.left.isVisible())


@PANELS.command("Show the r&ight panel", "Shift+F9", checked=lambda workbench: workbench.right.isVisible())
def toggle_right(workbench: Workbench) -> None:
    workbench.right.setVisible(not workbench.right.isVisible())


def _sort(workbench: Workbench, column: str | None, descending: bool) -> None:
    workbench.session.change_view(sort_column=column, descending=descending)
    workbench.grid.rows.refilter()
    if column and workbench.grid.rows.keys:
        workbench.session.go_to(workbench.grid.rows.keys[0])


@COLUMNS.command("Sort &ascending", "Ctrl+Shift+Up", icon="mdi6.sort-ascending", in_grid=True)
def sort_ascending(workbench: Workbench) -> None:
    _sort(workbench, workbench.current_column().key, False)


@COLUMNS.command("Sort &descending", "Ctrl+Shift+Down", icon="mdi6.sort-descending", in_grid=True)
def sort_descending(workbench: Workbench) -> None:
    _sort(workbench, workbench.current_column().key, True)


@COLUMNS.command(
    "Back to the document's &order", "Ctrl+Shift+O", when=lambda workbench: workbench.session.view.sort_column
)
def unsort(workbench: Workbench) -> None:
    _sort(workbench, None, False)


@COLUMNS.command("&Filter this column…", "Alt+Down", icon="mdi6.filter-outline", new_group=True, in_grid=True)
def filter_this_column(workbench: Workbench) -> None:
    if workbench.current_column().key == columns.FINDINGS:
        workbench.filter_bar.state.showPopup()
    else:
        filter_column(workbench, workbench.session, workbench.current_column())


@COLUMNS.command(
    "&Hide this column", "Ctrl+Shift+H", new_group=True, when=lambda b: b.current_column().key not in ALWAYS_SHOWN
)
def hide_column(workbench: Workbench) -> None:
    workbench.grid.columns.show_column(workbench.current_column().key, False)
    workbench.grid.go_to_column(columns.TEXT)


@COLUMNS.command("&Choose columns…", "Ctrl+Shift+C")
def choose_columns(workbench: Workbench) -> None:
    grid, menu = workbench.grid, ActionMenu(workbench, workbench.session)
    for number, column in enumerate(grid.rows.columns):
        entry = menu.addAction(menu_text(column.title))
        entry.setCheckable(True)
        entry.setChecked(not grid.isColumnHidden(number))
        entry.setEnabled(column.key not in ALWAYS_SHOWN)
        entry.toggled.connect(partial(grid.columns.show_column, column.key))
    menu.open_at(grid.mapToGlobal(QPoint(grid.width() // 2, grid.viewport().y())))


def _move_column(step: int, workbench: Workbench) -> None:
    workbench.grid.columns.move(workbench.grid.current_column(), step)


def _resize_column(pixels: int, workbench: Workbench) -> None:
    number = workbench.grid.current_column()
    workbench.grid.setColumnWidth(number, workbench.grid.columnWidth(number) + pixels)


COLUMNS.command("Move it &left", "Alt+Left", name="column_left", in_grid=True)(partial(_move_column, -1))
COLUMNS.command("Move it &right", "Alt+Right", name="column_right", in_grid=True)(partial(_move_column, 1))
COLUMNS.command("Make it &narrower", "Alt+Shift+Left", name="narrower", in_grid=True)(partial(_resize_column, -40))
COLUMNS.command("Make it &wider", "Alt+Shift+Right", name="wider", in_grid=True)(partial(_resize_column, 40))


@COLUMNS.command("R&eset the columns", "Ctrl+Shift+R")
def reset_columns(workbench: Workbench) -> None:
    workbench.grid.columns.reset()


def _toggle_tier(tier: int, workbench: Workbench) -> None:
    workbench.filter_bar.toggle_tier(tier)


def _has_tier(tier: int, workbench: Workbench) -> bool:
    return tier in workbench.session.filter.tiers


for _tier, _name in TIER_NAMES.items():
    _options = {"new_group": _tier == 1, "checked": partial(_has_tier, _tier)}
    FILTERS.command(f"Filter: {_name}", str(_tier), name=f"tier_{_tier}", **_options)(partial(_toggle_tier, _tier))


@FILTERS.command(
    "Filter: with open findings", "4", checked=lambda workbench: workbench.session.filter.state is State.OPEN
)
def only_open(workbench: Workbench) -> None:
    workbench.session.change_filter(state=None if workbench.session.filter.state is State.OPEN else State.OPEN)


@FILTERS.command("Show &dismissed findings", "H", checked=lambda workbench: workbench.session.filter.show_dismissed)
def show_dismissed(workbench: Workbench) -> None:
    workbench.session.change_filter(show_dismissed=not workbench.session.filter.show_dismissed)


@FILTERS.command("&Hide light findings", "Shift+H", checked=lambda workbench: workbench.session.filter.hide_light)
def hide_light(workbench: Workbench) -> None:
    workbench.session.change_filter(hide_light=not workbench.session.filter.hide_light)


@FILTERS.command(
    "Apply the filter a&gain", "Ctrl+Shift+L", when=lambda workbench: workbench.session.filter.is_narrowing
)
def refilter(workbench: Workbench) -> None:
    workbench.grid.rows.refilter()


@FILTERS.command(
    "C&lear the filter", "Ctrl+L", icon="mdi6.filter-remove-outline", when=lambda b: b.session.filter.is_narrowing
)
def clear_filter(workbench: Workbench) -> None:
    workbench.session.filter_only()


@FILTERS.command("Zoom &in", "Ctrl++", "Ctrl+=", icon="mdi6.magnify-plus-outline", new_group=True)
def zoom_in(workbench: Workbench) -> None:
    workbench.zoom_by(1)


@FILTERS.command("Zoom o&ut", "Ctrl+-", icon="mdi6.magnify-minus-outline")
def zoom_out(workbench: Workbench) -> None:
    workbench.zoom_by(-1)


@FILTERS.command("&Normal size", "Ctrl+0")
def zoom_reset(workbench: Workbench) -> None:
    workbench.zoom_by(-workbench.zoom)
