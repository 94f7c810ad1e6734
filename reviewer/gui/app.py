"""Starts Qt and the window."""

import signal
import sys
import traceback
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from reviewer import __version__
from reviewer.gui.features import new_window
from reviewer.gui.main_window import MainWindow
from reviewer.gui.messages import PRODUCT, report_crash, reporting_errors, warn
from reviewer.gui.theme import apply_theme
from reviewer.host.log import log_crash
from reviewer.host.settings import load_settings
from reviewer.model.errors import ReviewerError


def run_window(file: Path | None) -> int:
    application = QApplication(qt_arguments())
    application.setApplicationName(PRODUCT)
    application.setApplicationVersion(__version__)
    application.setDesktopFileName("requirements-reviewer")
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would swallow Ctrl+C; nothing is ever unsaved
    _follow_theme()
    window = new_window()
    sys.excepthook = CrashReporter(window)
    application.styleHints().colorSchemeChanged.connect(_follow_theme)
    if sys.platform == "darwin":
        application.installEventFilter(_FinderRequests(window))
    window.show()
    if file:
        QTimer.singleShot(0, window, lambda: window.open(file))
    return application.exec()


def qt_arguments() -> list[str]:
    """macOS repeats Python's arguments as requests to open a file. Qt drops those that it finds among its own."""
    return sys.argv[:1] + (sys.orig_argv[1:] if sys.platform == "darwin" else [])


def _follow_theme() -> None:
    choice = "system"
    with reporting_errors(None):
        choice = load_settings().theme
    apply_theme(choice)


class CrashReporter:
    """Shows an error that no one caught. One that repeats, as in painting, gets a dialog only the first time."""

    def __init__(self, window: MainWindow) -> None:
        self._window = window
        self._shown: set[object] = set()

    def __call__(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        place = (kind, *((frame.f_code, line) for frame, line in traceback.walk_tb(trace)))
        if isinstance(error, ReviewerError):
            QTimer.singleShot(0, self._window, lambda: warn(self._window, str(error)))
        elif place in self._shown:
            log_crash(error)
            if workbench := self._window.workbench:
                workbench.session.status_message.emit(
                    "Something unexpected went wrong again. The details are in the error log."
                )
        else:
            self._shown.add(place)
            QTimer.singleShot(0, self._window, lambda: report_crash(self._window, error))


class _FinderRequests(QObject):
    """macOS names a file to open in an event, not in the arguments."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self._window.open(Path(event.file()))
        return False
