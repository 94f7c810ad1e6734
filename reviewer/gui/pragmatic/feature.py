"""The commands of the pragmatic check."""

from functools import partial

from reviewer.gui.commands import Menu, has_row
from reviewer.gui.panels.panel import CardAction
from reviewer.gui.pragmatic.card import TermSection, define_term, define_text
from reviewer.gui.pragmatic.controller import PragmaticController
from reviewer.gui.pragmatic.rewriting import Rewriter
from reviewer.gui.workbench import Workbench
from reviewer.model.finding import Origin

MENU = Menu("&Tools", "&Pragmatic check")
MENUS = (MENU,)


def attach(workbench: Workbench) -> None:
    check, panel = PragmaticController(workbench).check, workbench.findings_panel
    rewriter = Rewriter(workbench, check)
    panel.add_section(TermSection(workbench.session, check))
    define = partial(define_text, workbench, check), partial(define_term, workbench, check)
    panel.add_action(CardAction(*define, "mdi6.book-plus-outline"))
    panel.add_action(CardAction(rewriter.offer_text, rewriter.offer, "mdi6.file-compare"))
    panel.add_action(CardAction(rewriter.suggest_text, rewriter.suggest, "mdi6.creation"))


def controller_of(workbench: Workbench) -> PragmaticController:
    return workbench.findChildren(PragmaticController)[0]


def _is_running(workbench: Workbench) -> bool:
    return workbench.session.checker.scheduler.status(Origin.PRAGMATIC).is_running


@MENU.command("Find unspecified terms in the &whole document", when=lambda workbench: not _is_running(workbench))
def pragmatic_check_all(workbench: Workbench) -> None:
    controller_of(workbench).start(workbench.session.state.order)


@MENU.command("Find them in the &selected rows", when=lambda bench: has_row(bench) and not _is_running(bench))
def pragmatic_check_selection(workbench: Workbench) -> None:
    assert workbench.session.row
    controller_of(workbench).start(workbench.grid.selected_keys() or [workbench.session.row.key])


@MENU.command("&Cancel the check", when=_is_running)
def pragmatic_cancel(workbench: Workbench) -> None:
    workbench.session.cancel_checking(Origin.PRAGMATIC)


@MENU.command("Knowledge &bases…", new_group=True)
def pragmatic_bases(workbench: Workbench) -> None:
    controller_of(workbench).choose_bases()


@MENU.command("&Model server…")
def pragmatic_engine(workbench: Workbench) -> None:
    controller_of(workbench).choose_engine()
