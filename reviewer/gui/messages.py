"""Message boxes. Their text is never read as HTML."""

import contextlib
from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from reviewer.gui.text import label, menu_text
from reviewer.gui.widgets import Dialog, field
from reviewer.host.files import explaining_refusals
from reviewer.host.log import describe_crash, log_crash
from reviewer.model.errors import Cancelled, ReviewerError

PRODUCT = "Requirements Reviewer"


def _box(parent: QWidget | None, kind: QMessageBox.Icon, text: str) -> QMessageBox:
    box = QMessageBox(kind, PRODUCT, "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    return box


def _run(box: QMessageBox) -> None:
    box.exec()
    box.deleteLater()


def inform(parent: QWidget, text: str) -> None:
    _run(_box(parent, QMessageBox.Icon.Information, text))


def warn(parent: QWidget | None, text: str) -> None:
    _run(_box(parent, QMessageBox.Icon.Warning, text))


def choose(parent: QWidget, text: str, *choices: str) -> int | None:
    """The number of the choice, or None for Cancel. Enter takes the first."""
    box = _box(parent, QMessageBox.Icon.Question, text)
    buttons = [box.addButton(menu_text(choice), QMessageBox.ButtonRole.AcceptRole) for choice in choices]
    box.addButton(QMessageBox.StandardButton.Cancel)
    box.setDefaultButton(buttons[0])
    _run(box)
    return next((number for number, each in enumerate(buttons) if each is box.clickedButton()), None)


def ask_text(parent: QWidget, title: str, prompt: str, text: str = "", accept_text: str = "OK") -> str | None:
    dialog, entry = Dialog(parent, title, accept_text), field(prompt, text)
    dialog.lay_out(label(prompt), entry)
    dialog.setMinimumWidth(420)
    entry.selectAll()
    return entry.text().strip() if dialog.run() else None


def report_crash(parent: QWidget | None, error: BaseException) -> None:
    text = (
        "Something unexpected went wrong. All the work that was shown as done is saved.\n\n"
        f"The details hold no requirement text, so they are safe to send on. They are also in {log_crash(error)}."
    )
    box = _box(parent, QMessageBox.Icon.Critical, text)
    box.setDetailedText(describe_crash(error))
    _run(box)


@contextlib.contextmanager
def reporting_errors(parent: QWidget | None) -> Iterator[None]:
    try:
        with explaining_refusals():
            yield
    except Cancelled:
        pass
    except ReviewerError as error:
        warn(parent, str(error))
