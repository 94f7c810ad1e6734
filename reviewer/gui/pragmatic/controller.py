"""Starts, follows, cancels and resumes the check of one open project."""

import contextlib
from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QProgressBar

from reviewer.detectors.pragmatic.consent import disclosure_of
from reviewer.detectors.pragmatic.job import Job
from reviewer.detectors.pragmatic.results import Verdict
from reviewer.detectors.pragmatic.settings import load_pragmatic_settings
from reviewer.gui.pragmatic.feature import NAME, RUNNING
from reviewer.gui.pragmatic.page import ReadingsPage
from reviewer.gui.pragmatic.permission import fetch_models, obtain_consent
from reviewer.gui.session import Notice
from reviewer.gui.text import label
from reviewer.gui.waker import Waker
from reviewer.gui.widgets import button, holding, named, row
from reviewer.model.errors import ReviewerError
from reviewer.review.pragmatics.contents import contents_of
from reviewer.review.pragmatics.results import Results
from reviewer.review.pragmatics.running import BackgroundRun, Run
from reviewer.review.wording import counted

if TYPE_CHECKING:
    from reviewer.gui.workbench import Workbench

_UNFINISHED = "pragmatic rows to check"


class Controller(QObject):
    changed = Signal()  # a run began or ended, or the settings changed

    def __init__(self, workbench: "Workbench") -> None:
        super().__init__(workbench, objectName=NAME)
        self.session = session = workbench.session
        self.results = Results(workbench.review)
        self.page: ReadingsPage | None = None
        self._workbench = workbench
        self._running: BackgroundRun | None = None
        self._wanted = workbench.review.file.recall(_UNFINISHED, list[str]) or []
        self.activity = label(wrap=False)
        self._bar = named(QProgressBar(textVisible=False), "Progress of the pragmatic check")
        self._bar.setMaximumWidth(140)
        self.cancel_button = button("Cancel", self.cancel, "link")
        self.resume_button = button("Resume", lambda: session.do(self.resume), "link")
        self._status = holding(row(self.activity, self._bar, self.cancel_button, self.resume_button))
        workbench.status_line.add(self._status)
        self._waker = Waker(self)
        self._waker.woken.connect(self._poll)
        session.closing.connect(self._close)
        self._show_progress()

    @property
    def is_running(self) -> bool:
        return self._running is not None

    def add_page(self) -> ReadingsPage:
        if self.page is None:
            self.page = ReadingsPage(self)
            self._workbench.add_panel(self._workbench.middle, "Readings", self.page)
        return self.page

    def show_page(self) -> None:
        self._workbench.reveal(self.add_page())
        self._workbench.focus_page()

    def start(self, keys: Sequence[str], *, chosen: bool = True) -> None:
        """`chosen` is false for a recheck after an edit, which leaves an unfinished run to be resumed."""
        review, settings = self._workbench.review, load_pragmatic_settings()
        if self.is_running:
            raise ReviewerError("The pragmatic check is already running. Wait for it, or cancel it.")
        live = tuple(key for key in keys if key in review.state.index)
        # The job gets no further than `obtain_consent` unless the analyst agrees.
        run = Run(self.results, Job(contents_of(review), live, review.state.profile, settings, may_send=True))
        if run.left:
            obtain_consent(self._workbench, disclosure_of(run.job))
            fetch_models(self._workbench, settings)
        self.add_page()
        if chosen:
            self._remember(list(run.left))
        if run.left:
            self._running = BackgroundRun(run, self._waker.wake)
        else:
            self.session.status_message.emit("The pragmatic results for these rows are up to date.")
        self._announce()

    def recheck_if_free(self, key: str) -> None:
        """After a rewrite. A server's time may cost money, so that waits for the analyst."""
        if not self.is_running and not load_pragmatic_settings().uses_server:
            self.start([key], chosen=False)

    def resume(self) -> None:
        self.start(self._unfinished())

    def cancel(self) -> None:
        if running := self._running:
            self._close()
            done = set(running.run.job.keys).difference(running.run.left, running.run.failed)
            self._remember([key for key in self._wanted if key not in done])
            self._announce()

    def choose_engine(self) -> None:
        from reviewer.gui.pragmatic.engine_dialog import EngineDialog

        EngineDialog(self._workbench).run()
        self.changed.emit()

    def choose_bases(self) -> None:
        from reviewer.gui.pragmatic.bases_dialog import BasesDialog

        BasesDialog(self._workbench, self._workbench.review).run()
        self.changed.emit()

    def _poll(self) -> None:
        if not (running := self._running):
            return
        try:
            goes_on = running.poll()
        except ReviewerError as error:
            self.cancel()
            actions = (("Resume", self.resume), ("Engine…", self.choose_engine))
            self.session.noticed.emit(Notice(f"The pragmatic check stopped. {error}", actions))
            return
        if goes_on:
            self._show_progress()
            return
        self.cancel()
        if len(keys := running.run.job.keys) > 1 or running.run.failed:
            ambiguous = sum(self.results.verdict(key) is Verdict.AMBIGUOUS for key in keys)
            said = f"The pragmatic check has questions on {ambiguous:,} of {counted(len(keys), 'requirement')}."
            said += f" {len(running.run.failed):,} could not be checked." * bool(running.run.failed)
            show = ("Show the readings", self.show_page)
            self.session.noticed.emit(Notice(f"{said} {running.run.job.settings.method}", (show,)))

    def _close(self) -> None:
        if self._running:
            self._running.close()
            self._running = None

    def _unfinished(self) -> list[str]:
        live = (key for key in self._wanted if key in self.session.state.index)
        return [key for key in live if self.results.verdict(key) is Verdict.NOT_CHECKED]

    def _remember(self, keys: list[str]) -> None:
        """So that Resume is still offered after the project was closed."""
        self._wanted = keys
        with contextlib.suppress(ReviewerError):  # a read-only project keeps its results for this sitting
            self._workbench.review.file.remember(_UNFINISHED, keys)

    def _announce(self) -> None:
        self._workbench.setProperty(RUNNING, self.is_running)
        self._workbench.commands_stale.emit()
        self._show_progress()
        self.changed.emit()

    def _show_progress(self) -> None:
        left = 0 if self._running else len(self._unfinished())
        if running := self._running:
            total = len(running.run.job.keys)
            done = total - len(running.run.left)
            self.activity.setText(f"Pragmatic check: {done:,} of {total:,}" if done else "Reading the document")
            far, end = (done, total) if done else running.reading
            self._bar.setRange(0, end)
            self._bar.setValue(far)
        else:
            self.activity.setText(f"Pragmatic check: {left:,} not checked")
        self._status.setVisible(self.is_running or left > 0)
        self._bar.setVisible(self.is_running)
        self.cancel_button.setVisible(self.is_running)
        self.resume_button.setVisible(not self.is_running)
