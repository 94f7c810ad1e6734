"""Takes the manual's screenshots from the sample specification: `python docs/images/make.py`."""

import os
import tempfile
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from reviewer.gui.features import new_window
from reviewer.gui.sample import open_sample
from reviewer.gui.theme import apply_theme
from reviewer.host.folders import HOME_VARIABLE
from reviewer.host.settings import change_settings
from reviewer.language.models import ENGLISH, FOLDER_VARIABLE, ensure_model
from reviewer.model.decision import State
from reviewer.model.row import Status
from reviewer.review import editing, triage

FOLDER = Path(__file__).parent


def wait(milliseconds=400):
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def save(widget, name):
    wait()
    widget.grab().save(str(FOLDER / f"{name}.png"))


def take_pictures():
    change_settings(analyst="Analyst")
    apply_theme("light")
    window = new_window()
    window.showNormal()
    window.resize(1366, 768)
    open_sample(window)
    review, session, actions = window.workbench.review, window.workbench.session, window.commands.actions
    while session.checker.is_busy:
        wait(100)
    window.workbench.notice_bar.sources.pop(0)  # the sample's lesson
    keys = {row.id: row.key for row in review.state.live_rows()}

    def finding(words):
        return next(judged for judged in review.findings.everywhere(less_likely=True) if judged.finding.text == words)

    def save_dialog():
        save(dialog := QApplication.activeModalWidget(), "group")
        dialog.reject()

    session.go_to(finding("if possible").requirement, finding("if possible"))
    QTimer.singleShot(300, save_dialog)
    actions["settle_group"].trigger()

    editing.set_status(review, [keys["PL-1"]], Status.ACCEPTED)
    editing.set_status(review, [keys["PL-6"]], Status.NEEDS_WORK)
    editing.set_cells(review, [(keys["PL-6"], "comment", "Ask the depot how long people wait.")])
    triage.decide(review, [finding("quickly")], State.CONFIRMED)
    session.go_to(keys["PL-2"], finding("if possible"))
    window.workbench.show_grid()
    save(window, "window")

    triage.decide(review, [finding("TBD"), finding("user-friendly"), finding("if possible")], State.CONFIRMED)
    triage.remark(review, [finding("TBD"), finding("quickly")], severity="major", owner="Software")
    actions["open_findings"].trigger()
    save(window, "findings")

    apply_theme("dark")
    actions["open_report"].trigger()
    save(window, "report")
    window.close()


if __name__ == "__main__":
    application = QApplication([])
    os.environ[FOLDER_VARIABLE] = str(ensure_model(ENGLISH))
    with tempfile.TemporaryDirectory() as home:
        os.environ[HOME_VARIABLE] = home
        take_pictures()
