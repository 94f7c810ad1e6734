"""The classifier's commands. This is imported at every start, so the rest is imported once it is needed."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer

from reviewer.gui.commands import Menu, has_row

if TYPE_CHECKING:
    from reviewer.gui.classifier.controller import Controller
    from reviewer.gui.workbench import Workbench

MENU = Menu("&Tools", "C&lassifier")
MENUS = (MENU,)
_START_DELAY_MS = 200  # the grid is painted first


def attach(workbench: "Workbench") -> None:
    timer = QTimer(workbench, singleShot=True, interval=_START_DELAY_MS)
    timer.timeout.connect(partial(controller_of, workbench))
    workbench.session.closing.connect(timer.stop)
    timer.start()


def controller_of(workbench: "Workbench") -> "Controller":
    from reviewer.gui.classifier.controller import Controller

    return workbench.findChild(Controller) or Controller(workbench)


@MENU.command("Show &why", "F3")
def show_classifier(workbench: "Workbench") -> None:
    controller_of(workbench).show_panel()


@MENU.command("Label as &ambiguous", "L", when=has_row, new_group=True)
def label_ambiguous(workbench: "Workbench") -> None:
    controller_of(workbench).label(True)


@MENU.command("Label as &clear", "K", when=has_row)
def label_clear(workbench: "Workbench") -> None:
    controller_of(workbench).label(False)


@MENU.command("&Remove the label", "Shift+K", when=has_row)
def remove_label(workbench: "Workbench") -> None:
    controller_of(workbench).label(None)


@MENU.command("Go to the &next row worth labelling", "Y")
def next_to_label(workbench: "Workbench") -> None:
    controller_of(workbench).go_to_suggestion()


@MENU.command("Import &labels…", "Shift+L")
def import_labels(workbench: "Workbench") -> None:
    controller_of(workbench).teaching.import_labels()


@MENU.command("&Train on my labels", "Ctrl+F3", new_group=True)
def train_classifier(workbench: "Workbench") -> None:
    controller_of(workbench).train()


@MENU.command("Take the model &back", "Ctrl+Shift+F3")
def take_model_back(workbench: "Workbench") -> None:
    controller_of(workbench).teaching.take_back()


@MENU.command("&Export the model…", "Ctrl+Shift+K")
def export_model(workbench: "Workbench") -> None:
    controller_of(workbench).teaching.export_model()


@MENU.command("&Import a model…", "Ctrl+Shift+Y")
def import_model(workbench: "Workbench") -> None:
    controller_of(workbench).teaching.import_model()
