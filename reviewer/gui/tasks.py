"""Runs long work off the window's thread, with progress and Cancel."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from reviewer.gui.text import label
from reviewer.gui.widgets import Dialog
from reviewer.model.errors import Cancelled
from reviewer.model.progress import Progress

T = TypeVar("T")
_SECONDS_WITHOUT_A_DIALOG = 0.25


def run_task(parent: QWidget, title: str, work: Callable[[Progress], T]) -> T:
    """Return what `work` returns, or raise what it raises; after Cancel, that is `Cancelled`.

    The window goes on painting, but takes no input. `work` must not touch a widget.
    """
    dialog = _ProgressDialog(parent, title)
    with ThreadPoolExecutor(1, thread_name_prefix="task") as thread:
        future = thread.submit(work, dialog.report)
        wait([future], _SECONDS_WITHOUT_A_DIALOG)
        if not future.done():
            dialog.watch(future.done)
    dialog.deleteLater()
    return future.result()


class _ProgressDialog(Dialog):
    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent, "Please wait")
        self.buttons.removeButton(self.accept_button)
        self._progress = (0, 0)
        self._is_cancelled = False
        self._title = label(f"{title}…")
        self._bar = QProgressBar(textVisible=False, maximum=0)
        self._bar.setAccessibleName(title)
        self.lay_out(self._title, self._bar)
        self.setMinimumWidth(380)

    def report(self, done: int, total: int) -> None:
        if self._is_cancelled:
            raise Cancelled
        self._progress = (done, total)

    def watch(self, is_done: Callable[[], bool]) -> None:
        def look() -> None:
            done, total = self._progress
            self._bar.setMaximum(1000 if total else 0)
            self._bar.setValue(1000 * done // total if total else 0)
            if is_done():
                self.accept()

        timer = QTimer(self, interval=30)
        timer.timeout.connect(look)
        timer.start()
        self.exec()
        timer.stop()

    def reject(self) -> None:
        """The dialog stays until the work has really stopped."""
        self._is_cancelled = True
        self._title.setText("Cancelling…")
        self.buttons.setEnabled(False)
