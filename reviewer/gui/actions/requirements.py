"""The Requirement menu: a row's status and comment, and adding, deleting, splitting and merging rows."""

from functools import partial

from reviewer.gui.commands import Menu, has_row
from reviewer.gui.dialogs.bring_back import show_deleted
from reviewer.gui.dialogs.split import SplitDialog
from reviewer.gui.grid.delegate import STATUS_LOOKS
from reviewer.gui.workbench import Workbench
from reviewer.model.row import Status
from reviewer.review import columns, editing, restructuring

MENU = Menu("&Requirement")
_STATUS_COMMANDS = {
    Status.ACCEPTED: "Mark as &accepted",
    Status.NEEDS_WORK: "Mark as needs &work",
    Status.REJECTED: "Mark as &rejected",
    Status.UNREVIEWED: "Mark as &unreviewed",
}


def _mark(status: Status, workbench: Workbench) -> None:
    editing.set_status(workbench.review, workbench.grid.selected_keys(), status)


for _status, _entry in _STATUS_COMMANDS.items():
    _name = f"mark_{_status.name.lower()}"
    MENU.command(_entry, name=_name, icon=STATUS_LOOKS[_status][0], when=has_row)(partial(_mark, _status))


@MENU.command("Write a co&mment", "Shift+F2", when=has_row)
def comment(workbench: Workbench) -> None:
    workbench.show_grid()
    workbench.grid.edit_in_passing(columns.COMMENT)


@MENU.command("R&eword it", icon="mdi6.pencil-outline", new_group=True, when=has_row)
def reword(workbench: Workbench) -> None:
    workbench.show_grid()
    workbench.grid.go_to_column(columns.TEXT)
    workbench.grid.edit_current()


@MENU.command("Re&vert to the imported text", when=has_row)
def revert(workbench: Workbench) -> None:
    if not editing.revert(workbench.review, workbench.grid.selected_keys()):
        workbench.session.status_message.emit("There is no change to revert.")


@MENU.command("Add &one below", "Ins", icon="mdi6.table-row-plus-after", new_group=True)
def add_row(workbench: Workbench) -> None:
    session = workbench.session
    session.go_to(restructuring.add_row(workbench.review, session.row.key if session.row else None))
    reword(workbench)


@MENU.command("&Split…", icon="mdi6.call-split", when=has_row)
def split(workbench: Workbench) -> None:
    if row := workbench.session.row:
        words = workbench.grid.cells.words_in(row)
        SplitDialog(workbench, workbench.session, row, words.start if words else None).run()


@MENU.command("Mer&ge the selected", icon="mdi6.call-merge", when=has_row)
def merge(workbench: Workbench) -> None:
    keys = workbench.grid.selected_keys()
    restructuring.merge_rows(workbench.review, keys)
    workbench.session.go_to(next(key for key in keys if key in workbench.session.state.index))


@MENU.command("&Delete the selected", icon="mdi6.delete-outline", when=has_row)
def delete_rows(workbench: Workbench) -> None:
    restructuring.delete_rows(workbench.review, workbench.grid.selected_keys())


@MENU.command("Deleted re&quirements…")
def deleted_rows(workbench: Workbench) -> None:
    show_deleted(workbench, workbench.session)
