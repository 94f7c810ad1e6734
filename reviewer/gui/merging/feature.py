"""What merging adds to the window. It is imported at every start, so the rest is imported when it is needed."""

from typing import TYPE_CHECKING

from reviewer.gui.commands import Menu
from reviewer.gui.merging.source_watch import SourceWatch
from reviewer.review.state import Update

if TYPE_CHECKING:
    from reviewer.gui.workbench import Workbench

MENU = Menu("&View")
MENUS = (MENU,)


def _is_revised(bench: "Workbench") -> bool:
    return any(document.revision > 1 for document in bench.session.state.documents.values())


@MENU.command("&What the last revision changed", "Ctrl+U", new_group=True, when=_is_revised)
def show_last_revision(bench: "Workbench") -> None:
    from reviewer.gui.merging.revision_page import show_revision

    show_revision(bench)


def attach(bench: "Workbench") -> None:
    page = None

    def follow(update: Update) -> None:
        """The page is there while the project has a revision, which Undo may take back."""
        nonlocal page
        if update.documents and page is None and _is_revised(bench):
            from reviewer.gui.merging.revision_page import TITLE, RevisionPage

            bench.add_panel(bench.middle, TITLE, page := RevisionPage(bench.session))
        elif update.documents and page is not None:
            if not _is_revised(bench) and bench.middle.currentWidget() is page:
                bench.show_grid()
            bench.middle.setTabVisible(bench.middle.indexOf(page), _is_revised(bench))

    bench.session.updated.connect(follow)
    follow(Update(documents=True))
    SourceWatch(bench)
