"""The Tools menu's own entries. The detectors and the profile editor add theirs."""

from reviewer.gui.commands import Menu
from reviewer.gui.workbench import Workbench

MENU = Menu("&Tools")


@MENU.command("Ca&ncel the check", "Shift+F5", when=lambda workbench: workbench.session.checker.is_busy)
def cancel_check(workbench: Workbench) -> None:
    workbench.session.cancel_checking()


@MENU.command("&Resume the check", "F5", when=lambda workbench: workbench.session.checker.is_cancelled)
def resume_check(workbench: Workbench) -> None:
    workbench.session.resume_checking()
