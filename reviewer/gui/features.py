"""Puts the window together from its menus and its features."""

from PySide6.QtWidgets import QWidget

from reviewer.gui import opening, sample
from reviewer.gui.actions import edit, file, findings, requirements, tools, view
from reviewer.gui.actions import help as help_menu
from reviewer.gui.classifier import feature as classifier
from reviewer.gui.findings_view import feature as findings_view
from reviewer.gui.main_window import MainWindow
from reviewer.gui.merging import feature as merging
from reviewer.gui.pragmatic import feature as pragmatic
from reviewer.gui.profiles import feature as profiles
from reviewer.gui.session import Session
from reviewer.gui.workbench import REPORT, Workbench

# Each lives in a package of its own, and has MENUS and `attach(workbench)`.
FEATURES = (profiles, findings_view, merging, classifier, pragmatic)
_MENUS = (file.MENU, edit.MENU, findings.MENU, requirements.MENU, *view.MENUS)


def new_window() -> MainWindow:
    added = (menu for feature in FEATURES for menu in feature.MENUS)
    return MainWindow((*_MENUS, *added, tools.MENU, help_menu.MENU), _attach_features, opening.open_path)


def _attach_features(workbench: Workbench) -> None:
    for feature in FEATURES:
        feature.attach(workbench)
    workbench.notice_bar.sources.insert(0, lambda: file.import_doubts(workbench))
    sample.teach(workbench)
    workbench.add_view(REPORT, _report_page)


def _report_page(session: Session) -> QWidget:
    from reviewer.gui.pages.report import ReportPage  # a review opens sooner without the templates' library

    return ReportPage(session)
