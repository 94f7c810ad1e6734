"""The Help menu."""

from reviewer import __version__
from reviewer.formats.writing.labels import CAVEAT
from reviewer.gui.commands import Menu
from reviewer.gui.dialogs.manual import ManualWindow
from reviewer.gui.dialogs.reference import show_keys, show_rules
from reviewer.gui.main_window import MainWindow
from reviewer.gui.messages import PRODUCT, inform
from reviewer.gui.sample import open_sample
from reviewer.model.profile import Profile
from reviewer.review.rulebook import rules_in

MENU = Menu("&Help")


@MENU.command("&User guide", "F1", icon="mdi6.help-circle-outline", for_window=True)
def guide(window: MainWindow) -> None:
    manual = window.findChild(ManualWindow) or ManualWindow(window)
    manual.fit_screen()
    manual.show()
    manual.activateWindow()


@MENU.command("&Keyboard shortcuts", icon="mdi6.keyboard-outline", for_window=True)
def keys(window: MainWindow) -> None:
    show_keys(window, window.commands.listing())


@MENU.command("The &rules", icon="mdi6.book-open-outline", for_window=True)
def rules(window: MainWindow) -> None:
    session = window.workbench.session if window.workbench else None
    first = session.finding.finding.rule if session and session.finding else ""
    show_rules(window, rules_in(session.state.profile if session else Profile()).values(), first)


@MENU.command("Open the &sample", for_window=True)
def sample(window: MainWindow) -> None:
    open_sample(window)


@MENU.command("&About", new_group=True, for_window=True)
def about(window: MainWindow) -> None:
    inform(
        window,
        f"{PRODUCT} {__version__}\n\n{CAVEAT}\n\nNo text leaves this computer unless you ask for it.\n\n"
        "Free software under the MIT licence. It uses Qt and PySide6 (LGPL 3), spaCy (MIT) and Material Design "
        "Icons (Apache 2.0).",
    )
