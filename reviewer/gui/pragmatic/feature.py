"""The commands of the pragmatic check."""

from reviewer.gui.commands import Menu, has_row
from reviewer.gui.pragmatic.controller import PragmaticController
from reviewer.gui.pragmatic.page import ReadingsPage
from reviewer.gui.workbench import Workbench
from reviewer.model.finding import Origin

MENU = Menu("&Tools", "&Pragmatic check")
MENUS = (MENU,)
_PAGE = "Readings"


def attach(workbench: Workbench) -> None:
    controller = PragmaticController(workbench)
    controller.changed.connect(lambda: _add_page(workbench) if controller.is_running else None)
    controller.page_wanted.connect(lambda: pragmatic_readings(workbench))
    if controller.check.cached:
        _add_page(workbench)


def controller_of(workbench: Workbench) -> PragmaticController:
    return workbench.findChildren(PragmaticController)[0]


def _add_page(workbench: Workbench) -> None:
    if _PAGE not in workbench.panels:
        workbench.add_panel(workbench.middle, _PAGE, ReadingsPage(controller_of(workbench)))


def _is_running(workbench: Workbench) -> bool:
    return workbench.session.checker.scheduler.status(Origin.PRAGMATIC).is_running


@MENU.command("Check the &whole document", when=lambda workbench: not _is_running(workbench))
def pragmatic_check_all(workbench: Workbench) -> None:
    controller_of(workbench).start(workbench.session.state.order)


@MENU.command("Check the &selected rows", when=lambda workbench: has_row(workbench) and not _is_running(workbench))
def pragmatic_check_selection(workbench: Workbench) -> None:
    assert workbench.session.row
    controller_of(workbench).start(workbench.grid.selected_keys() or [workbench.session.row.key])


@MENU.command("&Cancel the check", when=_is_running)
def pragmatic_cancel(workbench: Workbench) -> None:
    workbench.session.cancel_checking(Origin.PRAGMATIC)


@MENU.command("Show the &readings and the rewrite", new_group=True)
def pragmatic_readings(workbench: Workbench) -> None:
    _add_page(workbench)
    workbench.reveal(workbench.panels[_PAGE])
    workbench.focus_page()


@MENU.command("Knowledge &bases…", new_group=True)
def pragmatic_bases(workbench: Workbench) -> None:
    controller_of(workbench).choose_bases()


@MENU.command("&Engine…")
def pragmatic_engine(workbench: Workbench) -> None:
    controller_of(workbench).choose_engine()
