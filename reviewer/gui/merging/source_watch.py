"""Notices that a source changed on disk: when the review opens, and whenever the analyst comes back to the window."""

import contextlib
import threading
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication

from reviewer.gui.session import Banner
from reviewer.gui.workbench import Workbench
from reviewer.model.errors import ReviewerError
from reviewer.model.row import Document
from reviewer.review.review import Review
from reviewer.review.revisions.sources import ChangedSource, compare_sources

_RETRY_MS = 1000


class SourceWatch(QObject):
    _found = Signal(list)

    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self._workbench = workbench
        self._announced: set[str] = set()
        self._is_looking = False
        self._found.connect(self._announce, Qt.ConnectionType.QueuedConnection)
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.applicationStateChanged.connect(self._follow)
        self.look()

    def look(self) -> None:
        """On a thread that nobody waits for, because a share that is away can take a minute to say so."""
        if not self._is_looking:
            self._is_looking = True
            review, documents = self._workbench.review, self._workbench.session.state.documents_in_order()
            threading.Thread(target=self._compare, args=(review, documents), daemon=True).start()

    def _follow(self, state: Qt.ApplicationState) -> None:
        if state is Qt.ApplicationState.ApplicationActive:
            self.look()

    def _compare(self, review: Review, documents: list[Document]) -> None:
        changed = []
        with contextlib.suppress(ReviewerError):  # the project is busy or closed
            changed = compare_sources(review, documents).changed
        with contextlib.suppress(RuntimeError):  # the review was closed meanwhile
            self._found.emit(changed)

    def _announce(self, changed: list[ChangedSource]) -> None:
        if changed and QGuiApplication.modalWindow():  # the analyst may be bringing that very file in
            QTimer.singleShot(_RETRY_MS, self, partial(self._announce, changed))
            return
        self._is_looking = False
        session = self._workbench.session
        for source in changed:
            document, path, key = source.document, source.path, f"source {source.sha256}"
            is_current = session.state.documents.get(document.key) == document
            if is_current and key not in self._announced and key not in session.view.said:
                self._announced.add(key)
                actions = (
                    ("Bring it in as a revision…", partial(self._bring_in, source)),
                    ("Ignore this version", partial(self._ignore, key)),
                )
                session.noticed.emit(Banner(f"{path.name} has changed since it was brought in.", actions))

    def _bring_in(self, source: ChangedSource) -> None:
        from reviewer.gui.merging.bringing import bring_in  # slow to import, and a review opens without it

        bring_in(self._workbench, source.path, source.document)

    def _ignore(self, key: str) -> None:
        session = self._workbench.session
        session.change_view(said=(*session.view.said, key))
