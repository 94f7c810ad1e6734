"""Starts the pragmatic check of one open project, once the analyst has agreed, and says how it ended."""

import contextlib
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject

from reviewer.detectors.pragmatic.consent import disclosure_of
from reviewer.detectors.pragmatic.detector import PragmaticCheck
from reviewer.detectors.pragmatic.job import Job
from reviewer.detectors.pragmatic.reporting import RULE
from reviewer.detectors.pragmatic.results import Verdict
from reviewer.detectors.pragmatic.settings import WHAT_BASES_ADD, WHAT_IT_DOES, load_pragmatic_settings
from reviewer.gui.pragmatic.consent import obtain_consent
from reviewer.gui.session import Banner
from reviewer.gui.workbench import Workbench
from reviewer.model.decision import State
from reviewer.model.errors import ReviewerError
from reviewer.model.wording import counted

_UNFINISHED = "pragmatic rows to check"


class PragmaticController(QObject):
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
        session.remedies[self.check.origin] = (("Resume", self.resume), ("Model server…", self.choose_engine))
        session.progress_changed.connect(self._follow)

    @property
    def is_running(self) -> bool:
        return self._job is not None

    def start(self, keys: Sequence[str]) -> None:
        if self.is_running:
            raise ReviewerError("The pragmatic check is already running. Wait for it, or cancel it.")
        job = self.check.plan(keys, load_pragmatic_settings())
        if job.keys:
            obtain_consent(self._workbench, disclosure_of(job))
            self.session.fetch_models(self.check.title, job.settings.models)
            self._job = job
        else:
            self.session.status_message.emit("The pragmatic results for these rows are up to date.")
        self._remember(list(job.keys))
        self._queue.set_aside([])
        self._queue.request(self.check.begin(job))
        self.session.progress_changed.emit()

    def resume(self) -> None:
        self.start(self._unfinished())

    def choose_engine(self) -> None:
        from reviewer.gui.pragmatic.engine_dialog import EngineDialog  # both dialogs import numpy

        EngineDialog(self._workbench).run()

    def choose_bases(self) -> None:
        from reviewer.gui.pragmatic.bases_dialog import BasesDialog

        BasesDialog(self._workbench, self._workbench.review).run()

    def _follow(self) -> None:
        if not (job := self._job) or self._queue.pending:
            return
        done = set(job.keys).difference(self._queue.cancelled, self.check.failed)
        if not self._queue.cancelled:
            self.session.noticed.emit(self._summary(job))
        self._job = None
        self.check.end()
        self._remember([key for key in self._wanted if key not in done])
        self._queue.set_aside(self._unfinished())
        self.session.progress_changed.emit()

    def _summary(self, job: Job) -> Banner:
        every = self.session.findings.everywhere(less_likely=True)
        asked = [one for one in every if one.finding.rule == RULE.id and one.state is State.OPEN]
        said, show = [WHAT_IT_DOES, self.check.summary(asked)], partial(self.session.filter_only, rule=RULE.id)
        actions: list[tuple[str, Callable[[], None]]] = []
        if any(one.shown for one in asked):
            actions.append(("Show them", partial(show, show_less_likely=False)))
        if not all(one.shown for one in asked):
            actions.append(("Show the less likely too", partial(show, show_less_likely=True)))
        if failed := self.check.failed:
            said.append(f"{counted(len(failed), 'requirement')} could not be checked. {list(failed.values())[-1]}")
        elif not job.settings.bases:
            said.append(WHAT_BASES_ADD)
            actions.append(("Knowledge bases…", self.choose_bases))
        return Banner(" ".join(said), tuple(actions))

    def _unfinished(self) -> list[str]:
        live = (key for key in self._wanted if key in self.session.state.index)
        return [key for key in live if self.check.verdict(key) is Verdict.NOT_CHECKED]

    def _remember(self, keys: list[str]) -> None:
        """So that Resume is still offered after the project was closed."""
        self._wanted = keys
        with contextlib.suppress(ReviewerError):  # a read-only project keeps its results until it is closed
            self._workbench.review.file.remember(_UNFINISHED, keys)
