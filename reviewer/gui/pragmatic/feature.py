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


def attach(bench: "Workbench") -> None:
    if bench.review.file.results(Origin.PRAGMATIC):
        controller_of(bench).add_page()


def controller_of(bench: "Workbench") -> "Controller":
    from reviewer.gui.pragmatic.controller import Controller

    return bench.findChild(Controller, NAME) or Controller(bench)


def _is_running(bench: "Workbench") -> bool:
    return bool(bench.property(RUNNING))


@MENU.command("Check the &whole document", "F12", when=lambda bench: not _is_running(bench))
def pragmatic_check_all(bench: "Workbench") -> None:
    controller_of(bench).start(bench.session.state.order)


@MENU.command("Check the &selected rows", "Shift+F12", when=lambda bench: has_row(bench) and not _is_running(bench))
def pragmatic_check_selection(bench: "Workbench") -> None:
    assert bench.session.row
    controller_of(bench).start(bench.grid.selected_keys() or [bench.session.row.key])


@MENU.command("&Cancel the check", "Ctrl+F12", when=_is_running)
def pragmatic_cancel(bench: "Workbench") -> None:
    controller_of(bench).cancel()


@MENU.command("Show the &readings and the rewrite", "P", new_group=True)
def pragmatic_readings(bench: "Workbench") -> None:
    controller_of(bench).show_page()


@MENU.command("Knowledge &bases…", "Ctrl+B", new_group=True)
def pragmatic_bases(bench: "Workbench") -> None:
    controller_of(bench).choose_bases()


@MENU.command("&Engine…", "Ctrl+Shift+B")
def pragmatic_engine(bench: "Workbench") -> None:
    controller_of(bench).choose_engine()
