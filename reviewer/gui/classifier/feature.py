"""The commands for learning and for the classifier."""

from reviewer.gui.classifier.controller import ClassifierController
from reviewer.gui.classifier.learner import LiftSection
from reviewer.gui.commands import Menu
from reviewer.gui.workbench import Workbench
from reviewer.review.learning import Move

MENU = Menu("&Tools", "&Learning")
MENUS = (MENU,)


def attach(workbench: Workbench) -> None:
    ClassifierController(workbench)
    workbench.findings_panel.add_section(LiftSection())


def controller_of(workbench: Workbench) -> ClassifierController:
    return workbench.findChildren(ClassifierController)[0]


@MENU.command("&Learn from my decisions", checked=lambda workbench: controller_of(workbench).learner.choices.is_on)
def switch_learning(workbench: Workbench) -> None:
    controller_of(workbench).learner.switch()


@MENU.command("Findings that learning moved &down…")
def review_moved(workbench: Workbench) -> None:
    controller_of(workbench).learner.review(Move.HIDDEN)


@MENU.command("Blocking findings like those I dis&missed…")
def review_doubted(workbench: Workbench) -> None:
    controller_of(workbench).learner.review(Move.DOUBTED)


@MENU.command("Order the rows by &risk", new_group=True)
def order_by_risk(workbench: Workbench) -> None:
    controller_of(workbench).order_by_risk()


@MENU.command("&Train the risk on my decisions")
def train_classifier(workbench: Workbench) -> None:
    controller_of(workbench).train()


@MENU.command("&Export what was learned…", new_group=True)
def export_model(workbench: Workbench) -> None:
    controller_of(workbench).export_model()


@MENU.command("&Import a team's model…")
def import_model(workbench: Workbench) -> None:
    controller_of(workbench).import_model()


@MENU.command("Take the model &back")
def take_model_back(workbench: Workbench) -> None:
    controller_of(workbench).take_back()
