"""The Tools menu's own entries. The detectors and the profile editor add theirs."""

from reviewer.gui.commands import Menu
from reviewer.gui.dialogs.terms import TermsDialog
from reviewer.gui.workbench import Workbench

MENU = Menu("&Tools")


@MENU.command("&Terms, acronyms and units…")
def show_terms(workbench: Workbench) -> None:
    TermsDialog(workbench, workbench.session).run()


@MENU.command("Ca&ncel the check", new_group=True, when=lambda workbench: workbench.session.checker.is_busy)
def cancel_check(workbench: Workbench) -> None:
    workbench.session.cancel_checking()


@MENU.command("&Resume the check", when=lambda workbench: workbench.session.checker.is_cancelled)
def resume_check(workbench: Workbench) -> None:
    workbench.session.resume_checking()
