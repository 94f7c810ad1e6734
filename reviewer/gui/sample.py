"""Opens the sample specification, and teaches the first three steps on it."""

import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from reviewer.gui.main_window import MainWindow
from reviewer.gui.opening import open_path
from reviewer.gui.session import Banner
from reviewer.gui.workbench import Workbench
from reviewer.host.files import cannot_write
from reviewer.host.folders import data_folder, resource


def open_sample(window: MainWindow) -> None:
    """A copy is opened, so that its project does not land among the program's own files."""
    copy = _folder() / "Sample - parcel locker.csv"
    try:
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(resource("sample.csv"), copy)
    except OSError as error:
        raise cannot_write(copy, error) from error
    open_path(window, copy, preview=False)


def _folder() -> Path:
    return data_folder() / "sample"


def teach(workbench: Workbench) -> None:
    if workbench.review.file.path.parent == _folder():
        workbench.notice_bar.sources.insert(0, partial(_next_step, workbench))
        for changed in (workbench.session.current_changed, workbench.session.finding_wanted):
            changed.connect(workbench.notice_bar.refresh)


def _next_step(workbench: Workbench) -> Iterator[Banner]:
    session = workbench.session
    if any(session.state.decisions.values()):
        text = "Step 3 of 3. When the findings are settled, export the review for a colleague or for the authors."
        if not session.review.file.exports():
            yield Banner(text, (("Export…", workbench.commands["export"].trigger),), "sample")
    elif session.is_finding_chosen:
        text = "Step 2 of 3. Read the card. Press C if the problem is real, or D if the words are fine. Ctrl+Z undoes."
        yield Banner(text)
    else:
        text = "Step 1 of 3. Doubtful words are underlined. Press F8 to go to the first finding."
        yield Banner(text, (("Go there", partial(workbench.go_to_next, None)),))
