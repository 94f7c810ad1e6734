"""The classifier's commands."""

from reviewer.gui.classifier.controller import ClassifierController
from reviewer.gui.classifier.panel import ClassifierPanel
from reviewer.gui.commands import Menu, has_row
from reviewer.gui.workbench import Workbench

MENU = Menu("&Tools", "C&lassifier")
MENUS = (MENU,)
_PANEL = "Classifier"


def attach(workbench: Workbench) -> None:
    controller = ClassifierController(workbench)
    workbench.session.progress_changed.connect(lambda: _add_panel(workbench) if controller.classifier.scores else None)


def controller_of(workbench: Workbench) -> ClassifierController:
    return workbench.findChildren(ClassifierController)[0]


def _add_panel(workbench: Workbench) -> None:
    if _PANEL not in workbench.panels:
        workbench.add_panel(workbench.right, _PANEL, ClassifierPanel(controller_of(workbench)))


@MENU.command("Show &why")
def show_classifier(workbench: Workbench) -> None:
    controller_of(workbench).need_model()
    _add_panel(workbench)
    workbench.reveal(workbench.panels[_PANEL])


@MENU.command("Label as &ambiguous", when=has_row, new_group=True)
def label_ambiguous(workbench: Workbench) -> None:
    controller_of(workbench).label(True)


@MENU.command("Label as &clear", when=has_row)
def label_clear(workbench: Workbench) -> None:
    controller_of(workbench).label(False)


@MENU.command("&Remove the label", when=has_row)
def remove_label(workbench: Workbench) -> None:
    controller_of(workbench).label(None)


@MENU.command("Go to the &next row worth labelling")
def next_to_label(workbench: Workbench) -> None:
    show_classifier(workbench)
    controller_of(workbench).go_to_suggestion()


@MENU.command("Import &labels…")
def import_labels(workbench: Workbench) -> None:
    controller_of(workbench).import_labels()


@MENU.command("&Train on my labels", new_group=True)
def train_classifier(workbench: Workbench) -> None:
    controller_of(workbench).train()


@MENU.command("Take the model &back")
def take_model_back(workbench: Workbench) -> None:
    controller_of(workbench).take_back()


@MENU.command("&Export the model…")
def export_model(workbench: Workbench) -> None:
    controller_of(workbench).export_model()


@MENU.command("&Import a model…")
def import_model(workbench: Workbench) -> None:
    controller_of(workbench).import_model()
