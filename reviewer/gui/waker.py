"""Lets any thread ask for a call on the window's thread."""

import threading

from PySide6.QtCore import QObject, Qt, Signal


class Waker(QObject):
    """However often `wake` is called meanwhile, `woken` is emitted once."""

    woken = Signal()
    _asked = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._is_due = threading.Event()
        self._asked.connect(self._answer, Qt.ConnectionType.QueuedConnection)

    def wake(self) -> None:
        if not self._is_due.is_set():
            self._is_due.set()
            self._asked.emit()

    def _answer(self) -> None:
        self._is_due.clear()
        self.woken.emit()
