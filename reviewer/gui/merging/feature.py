"""What merging adds to the window."""

from reviewer.gui.commands import Menu
from reviewer.gui.merging.source_watch import SourceWatch
from reviewer.gui.workbench import Workbench
from reviewer.review import columns
from reviewer.review.filtering import ColumnFilter

MENU = Menu("&View")
MENUS = (MENU,)


def _is_revised(workbench: Workbench) -> bool:
    return any(document.revision > 1 for document in workbench.session.state.documents.values())


@MENU.command("&What the last revision changed", new_group=True, when=_is_revised)
def show_last_revision(workbench: Workbench) -> None:
    if marks := {row.last_revision.summary for row in workbench.session.state.live_rows()} - {""}:
        workbench.session.filter_only(columns={columns.CHANGE: ColumnFilter(values=tuple(sorted(marks)))})
    else:
        workbench.session.status_message.emit("The last revision changed none of these requirements.")


def attach(workbench: Workbench) -> None:
    SourceWatch(workbench)
