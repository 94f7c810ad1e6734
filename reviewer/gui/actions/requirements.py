"""The Requirement menu: a row's status and comment, and adding, deleting, splitting and merging rows."""

from functools import partial
from typing import TYPE_CHECKING

from reviewer.gui.commands import Menu, has_row
from reviewer.gui.dialogs.bring_back import show_deleted
from reviewer.gui.dialogs.split import SplitDialog
from reviewer.gui.grid.delegate import STATUS_LOOKS
from reviewer.model.row import Status
from reviewer.review import columns, editing, restructuring

if TYPE_CHECKING:
    from reviewer.gui.workbench import Workbench

MENU = Menu("&Requirement")
_STATUS_COMMANDS = {
    Status.ACCEPTED: ("Mark as &accepted", "A"),
    Status.NEEDS_WORK: ("Mark as needs &work", "W"),
    Status.REJECTED: ("Mark as &rejected", "R"),
    Status.UNREVIEWED: ("Mark as &unreviewed", "U"),
}
STATUS_NAMES = tuple(f"mark_{status.name.lower()}" for status in _STATUS_COMMANDS)


def _mark(status: Status, bench: "Workbench") -> None:
    editing.set_status(bench.review, bench.grid.selected_keys(), status)


for (_status, _entry), _name in zip(_STATUS_COMMANDS.items(), STATUS_NAMES, strict=True):
    MENU.command(*_entry, name=_name, icon=STATUS_LOOKS[_status][0], when=has_row)(partial(_mark, _status))


@MENU.command("Write a co&mment", "M", when=has_row)
def comment(bench: "Workbench") -> None:
    bench.show_grid()
    bench.grid.edit_in_passing(columns.COMMENT)


@MENU.command("R&eword it", "E", icon="mdi6.pencil-outline", new_group=True, when=has_row)
def reword(bench: "Workbench") -> None:
    bench.show_grid()
    bench.grid.go_to_column(columns.TEXT)
    bench.grid.edit_current()


@MENU.command("Re&vert to the imported text", "Ctrl+R", when=has_row)
def revert(bench: "Workbench") -> None:
    if not editing.revert(bench.review, bench.grid.selected_keys()):
        bench.session.told.emit("There is no change to revert.")


@MENU.command("Add &one below", "Ins", "Ctrl+N", icon="mdi6.table-row-plus-after", new_group=True)
def add_row(bench: "Workbench") -> None:
    session = bench.session
    session.go_to(restructuring.add_row(bench.review, session.row.key if session.row else None))
    reword(bench)


@MENU.command("&Split…", "Ctrl+T", icon="mdi6.call-split", when=has_row)
def split(bench: "Workbench") -> None:
    if row := bench.session.row:
        selection = bench.grid.editing.selection_in(row.key)
        SplitDialog(bench, bench.session, row, selection[0] if selection else None).run()


@MENU.command("Mer&ge the selected", "Ctrl+J", icon="mdi6.call-merge", when=has_row)
def merge(bench: "Workbench") -> None:
    keys = bench.grid.selected_keys()
    restructuring.merge_rows(bench.review, keys)
    bench.session.go_to(next(key for key in keys if key in bench.session.state.index))


@MENU.command("&Delete the selected", "Ctrl+Del", icon="mdi6.delete-outline", in_grid=True, when=has_row)
def delete_rows(bench: "Workbench") -> None:
    restructuring.delete_rows(bench.review, bench.grid.selected_keys())


@MENU.command("Deleted re&quirements…", "Ctrl+Shift+Del")
def deleted_rows(bench: "Workbench") -> None:
    show_deleted(bench, bench.session)
