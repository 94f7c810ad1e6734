"""What merging adds to the window."""

from typing import TYPE_CHECKING

from reviewer.gui.commands import Menu
from reviewer.gui.merging.revision_page import TITLE, RevisionPage, show_revision
from reviewer.gui.merging.source_watch import SourceWatch
from reviewer.review.state import Update

if TYPE_CHECKING:
    from reviewer.gui.workbench import Workbench

MENU = Menu("&View")
MENUS = (MENU,)


def _is_revised(workbench: "Workbench") -> bool:
    return any(document.revision > 1 for document in workbench.session.state.documents.values())


@MENU.command("&What the last revision changed", new_group=True, when=_is_revised)
def show_last_revision(workbench: "Workbench") -> None:
    show_revision(workbench)


def attach(workbench: "Workbench") -> None:
    page = None

    def follow(update: Update) -> None:
        """The page is there while the project has a revision, which Undo may take back."""
        nonlocal page
        if update.documents and page is None and _is_revised(workbench):
            workbench.add_panel(workbench.middle, TITLE, page := RevisionPage(workbench.session))
        elif update.documents and page is not None:
            if not _is_revised(workbench) and workbench.middle.currentWidget() is page:
                workbench.show_grid()
            workbench.middle.setTabVisible(workbench.middle.indexOf(page), _is_revised(workbench))

    workbench.session.updated.connect(follow)
    follow(Update(documents=True))
    SourceWatch(workbench)
