"""The Edit menu: undo, the clipboard, finding, and the analyst's own columns."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from reviewer.gui.commands import Menu, has_row
from reviewer.gui.dialogs.replace import ReplaceDialog
from reviewer.gui.grid import clipboard
from reviewer.gui.messages import ask_text
from reviewer.model.action import Change
from reviewer.model.decision import Decision
from reviewer.review import columns, editing

if TYPE_CHECKING:
    from reviewer.gui.workbench import Workbench

MENU = Menu("&Edit")


def _show_place_of(bench: "Workbench", changes: Sequence[Change]) -> None:
    """Go to what was undone, so that the analyst sees it happen."""
    session = bench.session
    keys = {change.requirement for change in changes if change.requirement in session.state.index}
    key = (
        session.row.key
        if session.row and session.row.key in keys
        else min(filter(None, keys), key=session.state.index.__getitem__, default=None)
    )
    if key is not None:
        decided = (change.record for change in changes if change.requirement == key)
        places = {(each.family, each.seen_start, each.seen_end) for each in decided if isinstance(each, Decision)}
        same = (j for j in session.findings.of(key) if (j.finding.family, j.finding.start, j.finding.end) in places)
        session.go_to(key, next(same, None))


@MENU.command("&Undo", "Ctrl+Z", icon="mdi6.undo", when=lambda bench: bench.undo_title)
def undo(bench: "Workbench") -> None:
    title = bench.undo_title
    _show_place_of(bench, bench.review.undo())
    bench.session.told.emit(f"Undone: {title}")


@MENU.command("&Redo", "Ctrl+Y", "Ctrl+Shift+Z", icon="mdi6.redo", when=lambda bench: bench.redo_title)
def redo(bench: "Workbench") -> None:
    _show_place_of(bench, bench.review.redo())


@MENU.command("Cu&t", "Ctrl+X", icon="mdi6.content-cut", new_group=True, in_grid=True, when=has_row)
def cut(bench: "Workbench") -> None:
    copy(bench)
    clear(bench)


@MENU.command("&Copy", "Ctrl+C", icon="mdi6.content-copy", in_grid=True, when=has_row)
def copy(bench: "Workbench") -> None:
    clipboard.copy(bench.grid)


@MENU.command("&Paste", "Ctrl+V", icon="mdi6.content-paste", in_grid=True, when=has_row)
def paste(bench: "Workbench") -> None:
    editing.set_cells(bench.review, clipboard.pasted_cells(bench.grid), "Paste")


@MENU.command("C&lear the cells", "Del", when=has_row)
def clear(bench: "Workbench") -> None:
    editing.set_cells(bench.review, clipboard.selected_cells(bench.grid, ""))


@MENU.command("Select &all", "Ctrl+A", in_grid=True, when=has_row)
def select_all(bench: "Workbench") -> None:
    bench.grid.selectAll()


@MENU.command("&Edit the cell", "F2", in_grid=True, when=has_row)
def edit_cell(bench: "Workbench") -> None:
    bench.show_grid()
    bench.grid.edit_current()


@MENU.command("&Search", "Ctrl+F", icon="mdi6.magnify", new_group=True)
def search(bench: "Workbench") -> None:
    bench.show_grid()
    bench.filter_bar.start_search()


@MENU.command("&Find and replace…", "Ctrl+H", icon="mdi6.find-replace")
def replace(bench: "Workbench") -> None:
    ReplaceDialog(bench, bench.session, bench.grid.rows.keys).run()


def _is_on_own_column(bench: "Workbench") -> bool:
    return bench.current_column().is_own


@MENU.command("Add a c&olumn…", "Ctrl+Shift+N", icon="mdi6.table-column-plus-after", new_group=True)
def add_column(bench: "Workbench") -> None:
    if name := ask_text(bench, "Add a column", "Name of the new column", accept_text="Add"):
        bench.session.store(editing.add_column, bench.review, name)
        bench.grid.go_to_column(columns.OWN_PREFIX + bench.session.state.own_columns.names[-1])


@MENU.command("Re&name this column…", "Shift+F2", when=_is_on_own_column)
def rename_column(bench: "Workbench") -> None:
    old = bench.current_column().title
    if name := ask_text(bench, "Rename the column", "New name", old, "Rename"):
        bench.session.store(editing.rename_column, bench.review, old, name)


@MENU.command("&Delete this column", "Ctrl+Shift+F2", when=_is_on_own_column)
def delete_column(bench: "Workbench") -> None:
    editing.delete_column(bench.review, bench.current_column().title)
