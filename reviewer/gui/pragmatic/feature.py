"""The commands of the pragmatic check. Its own code is imported only once a project uses it."""

from typing import TYPE_CHECKING

from reviewer.gui.commands import Menu, has_row
from reviewer.model.finding import Origin

if TYPE_CHECKING:
    from reviewer.gui.pragmatic.controller import Controller
    from reviewer.gui.workbench import Workbench

MENU = Menu("&Tools", "&Pragmatic check")
MENUS = (MENU,)
NAME = "pragmatic"
RUNNING = "pragmatic check is running"  # a property of the workbench, so that the menu needs no controller


def attach(workbench: "Workbench") -> None:
    if workbench.review.file.results(Origin.PRAGMATIC):
        controller_of(workbench).add_page()


def controller_of(workbench: "Workbench") -> "Controller":
    from reviewer.gui.pragmatic.controller import Controller

    return workbench.findChild(Controller, NAME) or Controller(workbench)


def _is_running(workbench: "Workbench") -> bool:
    return bool(workbench.property(RUNNING))


@MENU.command("Check the &whole document", "F12", when=lambda workbench: not _is_running(workbench))
def pragmatic_check_all(workbench: "Workbench") -> None:
    controller_of(workbench).start(workbench.session.state.order)


@MENU.command(
    "Check the &selected rows", "Shift+F12", when=lambda workbench: has_row(workbench) and not _is_running(workbench)
)
def pragmatic_check_selection(workbench: "Workbench") -> None:
    assert workbench.session.row
    controller_of(workbench).start(workbench.grid.selected_keys() or [workbench.session.row.key])


@MENU.command("&Cancel the check", "Ctrl+F12", when=_is_running)
def pragmatic_cancel(workbench: "Workbench") -> None:
    controller_of(workbench).cancel()


@MENU.command("Show the &readings and the rewrite", "P", new_group=True)
def pragmatic_readings(workbench: "Workbench") -> None:
    controller_of(workbench).show_page()


@MENU.command("Knowledge &bases…", "Ctrl+B", new_group=True)
def pragmatic_bases(workbench: "Workbench") -> None:
    controller_of(workbench).choose_bases()


@MENU.command("&Engine…", "Ctrl+Shift+B")
def pragmatic_engine(workbench: "Workbench") -> None:
    controller_of(workbench).choose_engine()
