"""The Edit menu: undo, the clipboard, finding, and the analyst's own columns."""

from collections.abc import Sequence

from reviewer.gui.commands import Menu, has_row
from reviewer.gui.dialogs.own_column import OwnColumnDialog
from reviewer.gui.dialogs.replace import ReplaceDialog
from reviewer.gui.grid import clipboard
from reviewer.gui.workbench import Workbench
from reviewer.model.action import Change
from reviewer.model.decision import Decision
from reviewer.review import columns, editing

MENU = Menu("&Edit")


def _show_place_of(workbench: Workbench, changes: Sequence[Change]) -> None:
    """Go to what was undone, so that the analyst sees it happen."""
    session = workbench.session
    keys = {change.requirement for change in changes if change.requirement in session.state.index}
    key = (
        session.row.key
        if session.row and session.row.key in keys
        else min(filter(None, keys), key=session.state.index.__getitem__, default=None)
    )
    if key is not None:
        decided = (change.record for change in changes if change.requirement == key)
        places = {(each.family, each.seen_start, each.seen_end) for each in decided if isinstance(each, Decision)}
        same = (j for j in session.shown_findings(key) if (j.finding.family, j.finding.start, j.finding.end) in places)
        session.go_to(key, next(same, None))


@MENU.command("&Undo", "Ctrl+Z", icon="mdi6.undo", when=lambda workbench: workbench.undo_title)
def undo(workbench: Workbench) -> None:
    title = workbench.undo_title
    _show_place_of(workbench, workbench.review.undo())
    workbench.session.status_message.emit(f"Undone: {title}")


@MENU.command("&Redo", "Ctrl+Y", "Ctrl+Shift+Z", icon="mdi6.redo", when=lambda workbench: workbench.redo_title)
def redo(workbench: Workbench) -> None:
    _show_place_of(workbench, workbench.review.redo())


@MENU.command("Cu&t", "Ctrl+X", "Shift+Del", icon="mdi6.content-cut", new_group=True, in_grid=True, when=has_row)
def cut(workbench: Workbench) -> None:
    copy(workbench)
    clear(workbench)


@MENU.command("&Copy", "Ctrl+C", "Ctrl+Ins", icon="mdi6.content-copy", in_grid=True, when=has_row)
def copy(workbench: Workbench) -> None:
    clipboard.copy(workbench.grid)


@MENU.command("&Paste", "Ctrl+V", "Ctrl+Shift+V", "Shift+Ins", icon="mdi6.content-paste", in_grid=True, when=has_row)
def paste(workbench: Workbench) -> None:
    editing.set_cells(workbench.review, clipboard.pasted_cells(workbench.grid), "Paste")


@MENU.command("C&lear the cells", "Del", when=has_row)
def clear(workbench: Workbench) -> None:
    editing.set_cells(workbench.review, workbench.grid.selected_cells(""))


@MENU.command("F&ill down", "Ctrl+D", in_grid=True, when=has_row)
def fill_down(workbench: Workbench) -> None:
    editing.set_cells(workbench.review, clipboard.filled_cells(workbench.grid), "Fill down")


@MENU.command("Select &all", "Ctrl+A", in_grid=True, when=has_row)
def select_all(workbench: Workbench) -> None:
    workbench.grid.selectAll()


@MENU.command("&Edit the cell", "F2", in_grid=True, when=has_row)
def edit_cell(workbench: Workbench) -> None:
    workbench.show_grid()
    workbench.grid.edit_current()


@MENU.command("&Search", "Ctrl+F", icon="mdi6.magnify", new_group=True)
def search(workbench: Workbench) -> None:
    workbench.show_grid()
    workbench.filter_bar.start_search()


@MENU.command("&Find and replace…", "Ctrl+H", icon="mdi6.find-replace")
def replace(workbench: Workbench) -> None:
    ReplaceDialog(workbench, workbench.session, workbench.grid.rows.keys).run()


def _is_on_own_column(workbench: Workbench) -> bool:
    return workbench.grid.current_column().is_own


@MENU.command("Add a c&olumn…", icon="mdi6.table-column-plus-after", new_group=True)
def add_column(workbench: Workbench) -> None:
    if OwnColumnDialog(workbench, workbench.session).run():
        workbench.grid.go_to_column(columns.OWN_PREFIX + workbench.session.state.own_columns.names[-1])


@MENU.command("Change this column's &name or pick list…", when=_is_on_own_column)
def change_column(workbench: Workbench) -> None:
    OwnColumnDialog(workbench, workbench.session, workbench.grid.current_column()).run()


@MENU.command("&Delete this column", when=_is_on_own_column)
def delete_column(workbench: Workbench) -> None:
    editing.delete_column(workbench.review, workbench.grid.current_column().title)
