"""Takes the manual's screenshots by following the guide's review of the sample: `python docs/images/make.py`."""

import os
import shutil
import tempfile
from pathlib import Path

import openpyxl
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from reviewer.formats.exports import format_for
from reviewer.formats.writing.selection import ExportOptions
from reviewer.gui.dialogs.export import ExportDialog
from reviewer.gui.dialogs.settle_many import SettleDialog
from reviewer.gui.features import new_window
from reviewer.gui.import_preview.dialog import ImportPreview
from reviewer.gui.merging.bringing import bring_in
from reviewer.gui.merging.preview import MergePreview
from reviewer.gui.theme import apply_theme
from reviewer.host.folders import HOME_VARIABLE, resource
from reviewer.host.settings import change_settings
from reviewer.language.models import ENGLISH, FOLDER_VARIABLE, ensure_model
from reviewer.model.decision import State
from reviewer.model.row import Status
from reviewer.review import editing, exporting, follow_up, triage
from reviewer.review.revisions.outcomes import Outcome, outcome_of

FOLDER = Path(__file__).parent
# By the finding's number: the response, and the proposed wording.
REPLIES = {
    "F-1": ("We will reword this.", None),
    "F-5": ("There are no other cases.", None),
    "F-6": ("Agreed.", "within 2 seconds"),
    "F-7": ("Security asks for 15 minutes.", "15"),
}
REWORDINGS = {
    "user-friendly": "convenient",
    ", oversized, etc.": " or oversized.",
    "quickly to a collection code": "to a collection code within 2 seconds",
    "TBD": "15",
    "periodically if possible": "every 10 minutes",
}


def wait(milliseconds=400):
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def save(widget, name, size=None):
    if size:
        widget.resize(*size)
    wait()
    widget.grab().save(str(FOLDER / f"{name}.png"))


def answer(kind, name=None, size=None, *, accept=True):
    """Waits for the next dialog of that kind, takes its picture if it has a name, and closes it."""
    dialog = QApplication.activeModalWidget()
    if not isinstance(dialog, kind):
        QTimer.singleShot(200, lambda: answer(kind, name, size, accept=accept))
        return
    if name:
        save(dialog, name, size)
    (dialog.accept if accept else dialog.reject)()


def finish_check(workbench):
    wait()
    while workbench.session.checker.is_busy:
        wait(100)


def settle(window):
    workbench = window.workbench
    review, session = workbench.review, workbench.session
    keys = {row.id: row.key for row in review.state.live_rows()}

    def findings(*phrases):
        found = list(review.findings.everywhere(less_likely=True))
        return [judged for phrase in phrases for judged in found if judged.finding.text == phrase]

    session.go_to(keys["PL-2"], findings("if possible")[0])
    answer(SettleDialog, "group", (800, 330), accept=False)
    window.commands.actions["settle_group"].trigger()

    triage.decide(review, findings("user-friendly", "if possible", "etc"), State.CONFIRMED)
    editing.set_status(review, [keys["PL-1"], keys["PL-3"], keys["PL-4"]], Status.ACCEPTED)
    editing.set_status(review, [keys["PL-2"], keys["PL-5"]], Status.NEEDS_WORK)
    session.go_to(keys["PL-13"], findings("easy to read")[0])
    workbench.grid.scrollToTop()
    save(window, "window")

    triage.decide(review, findings("quickly", "TBD"), State.CONFIRMED)
    triage.remark(review, findings("quickly", "TBD"), severity="major", owner="Software")


def send_and_reply(workbench, path):
    answer(ExportDialog, "export", accept=False)
    workbench.commands["export"].trigger()
    review = workbench.review
    export = (review, exporting.report_of(review), path, format_for(path, "author-xlsx"), ExportOptions())
    exporting.export(*export)
    exporting.note_as_sent(*export)

    book = openpyxl.load_workbook(path)
    for number, *_, response, wording, _key in book["Findings"].iter_rows(min_row=2):
        response.value, wording.value = REPLIES.get(number.value, (None, None))
    book.properties.lastModifiedBy = "Bo Ek"
    book.save(path)
    answer(MergePreview, "replies", (1000, 500))
    bring_in(workbench, path)
    follow_up.mark_read(review, review.findings.on_record())


def revise(workbench, source):
    text = source.read_text("utf-8")
    for old, new in REWORDINGS.items():
        text = text.replace(old, new)
    revision = source.with_stem(f"{source.stem} v2")
    revision.write_text(text, "utf-8")
    answer(MergePreview)
    bring_in(workbench, revision)
    finish_check(workbench)


def take_pictures(folder):
    change_settings(analyst="Ann Lee")
    apply_theme("light")
    window = new_window()
    window.showNormal()
    window.resize(1366, 768)
    source = shutil.copyfile(resource("sample.csv"), folder / "Parcel locker.csv")
    answer(ImportPreview, "preview", (1100, 520))
    window.open(source)
    workbench = window.workbench
    finish_check(workbench)
    settle(window)
    send_and_reply(workbench, folder / "Parcel locker - findings.xlsx")
    revise(workbench, source)
    save(window, "findings", (1366, 600))

    review = workbench.review
    follow_up.close(review, [one for one in review.findings.on_record() if outcome_of(review, one) is Outcome.FIXED])
    workbench.commands["open_report"].trigger()
    save(window, "report", (1200, 750))
    window.close()


if __name__ == "__main__":
    application = QApplication([])
    os.environ[FOLDER_VARIABLE] = str(ensure_model(ENGLISH))
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryDirectory() as documents:
        os.environ[HOME_VARIABLE] = home
        take_pictures(Path(documents))
