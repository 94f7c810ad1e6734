"""Starts the pragmatic check of one open project, once the analyst has agreed, and says how it ended."""

import contextlib
from collections.abc import Sequence

from PySide6.QtCore import QObject, Signal

from reviewer.detectors.pragmatic.consent import disclosure_of
from reviewer.detectors.pragmatic.detector import PragmaticCheck
from reviewer.detectors.pragmatic.job import Job
from reviewer.detectors.pragmatic.results import Verdict
from reviewer.detectors.pragmatic.settings import load_pragmatic_settings
from reviewer.gui.pragmatic.bases_dialog import BasesDialog
from reviewer.gui.pragmatic.consent import obtain_consent
from reviewer.gui.pragmatic.engine_dialog import EngineDialog
from reviewer.gui.session import Banner
from reviewer.gui.workbench import Workbench
from reviewer.model.errors import ReviewerError
from reviewer.model.wording import counted
from reviewer.review import editing

_UNFINISHED = "pragmatic rows to check"


class PragmaticController(QObject):
    changed = Signal()  # a run began or ended, or the settings changed
    page_wanted = Signal()

    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self.session = session = workbench.session
        self.check = session.checker.scheduler.detector(PragmaticCheck)
        self._queue = session.checker.scheduler.queue_of(PragmaticCheck)
        self._workbench = workbench
        self._job: Job | None = None
        self._wanted = workbench.review.file.recall(_UNFINISHED, list[str]) or []
        self._queue.set_aside(self._unfinished())
        # Resuming may send text, so it asks as starting does.
        workbench.status_line.progress[self.check.origin].resume = self.resume
        session.remedies[self.check.origin] = (("Resume", self.resume), ("Engine…", self.choose_engine))
        session.progress_changed.connect(self._follow)

    @property
    def is_running(self) -> bool:
        return self._job is not None

    def start(self, keys: Sequence[str], *, chosen: bool = True) -> None:
        """`chosen` is false for a recheck after an edit, which leaves an unfinished run to be resumed."""
        if self.is_running:
            raise ReviewerError("The pragmatic check is already running. Wait for it, or cancel it.")
        job = self.check.plan(keys, load_pragmatic_settings())
        if job.keys:
            obtain_consent(self._workbench, disclosure_of(job))
            self.session.fetch_models(self.check.title, job.settings.models)
            self._job = job
        else:
            self.session.status_message.emit("The pragmatic results for these rows are up to date.")
        if chosen:
            self._remember(list(job.keys))
        self._queue.set_aside([])
        self._queue.request(self.check.begin(job))
        self.session.progress_changed.emit()
        self.changed.emit()

    def resume(self) -> None:
        self.start(self._unfinished())

    def use_rewrite(self, key: str, text: str) -> None:
        """As it was offered, or as the analyst changed it."""
        if not text.strip():
            raise ReviewerError("A requirement cannot be empty.")
        if self.session.store(editing.edit_text, self._workbench.review, key, text) and self.check.of(key) is None:
            self._queue.give_up([key], "It has been rewritten since it was checked.")
        if not self.is_running and not load_pragmatic_settings().uses_server:  # a server's time may cost money
            self.start([key], chosen=False)

    def reject_rewrite(self, key: str) -> None:
        if rewrite := self.check.offered(key):
            editing.reject_rewrite(self._workbench.review, key, rewrite.text)

    def choose_engine(self) -> None:
        EngineDialog(self._workbench).run()
        self.changed.emit()

    def choose_bases(self) -> None:
        BasesDialog(self._workbench, self._workbench.review).run()
        self.changed.emit()

    def _follow(self) -> None:
        if not (job := self._job) or self._queue.pending:
            return
        failed, left = self.check.failed, self._queue.cancelled
        done = set(job.keys).difference(left, failed)
        if not left and (len(job.keys) > 1 or failed):
            ambiguous = sum(self.check.verdict(key) is Verdict.AMBIGUOUS for key in job.keys)
            said = f"The pragmatic check has questions on {ambiguous:,} of {counted(len(job.keys), 'requirement')}."
            said += f" {len(failed):,} could not be checked." * bool(failed)
            show = ("Show the readings", self.page_wanted.emit)
            self.session.noticed.emit(Banner(f"{said} {job.settings.method}", (show,)))
        self._job = None
        self.check.end()
        self._remember([key for key in self._wanted if key not in done])
        self._queue.set_aside(self._unfinished())
        self.session.progress_changed.emit()
        self.changed.emit()

    def _unfinished(self) -> list[str]:
        live = (key for key in self._wanted if key in self.session.state.index)
        return [key for key in live if self.check.verdict(key) is Verdict.NOT_CHECKED]

    def _remember(self, keys: list[str]) -> None:
        """So that Resume is still offered after the project was closed."""
        self._wanted = keys
        with contextlib.suppress(ReviewerError):  # a read-only project keeps its results until it is closed
            self._workbench.review.file.remember(_UNFINISHED, keys)
