"""Runs the check: in this process for the command line, or in a worker while the window goes on."""

import queue
import threading
from collections.abc import Callable, Sequence
from dataclasses import replace

from reviewer import __version__
from reviewer.analysis.worker import Worker, WorkerDied
from reviewer.detectors.pragmatic.job import Job
from reviewer.detectors.pragmatic.knowledge.library import bases_named
from reviewer.detectors.pragmatic.knowledge.store import key_of
from reviewer.detectors.pragmatic.results import Outcome
from reviewer.detectors.pragmatic.settings import PragmaticSettings
from reviewer.detectors.rules.engine import fingerprint
from reviewer.language.models import ENGLISH, MINILM, RERANKER, AnyModel, find_model
from reviewer.model.errors import ReviewerError
from reviewer.model.progress import Progress
from reviewer.review.pragmatics.results import Results

_WAIT_SECONDS = 0.3


def missing_models(settings: PragmaticSettings) -> list[AnyModel]:
    needed: list[AnyModel] = [ENGLISH]
    needed += [] if settings.embeds_on_server else [MINILM]
    needed += [] if settings.uses_server else [RERANKER]
    return [model for model in needed if find_model(model) is None]


def fingerprint_of(job: Job) -> str:
    """Of all that an outcome depends on."""
    settings, profile = job.settings, job.profile
    bases = bases_named(settings.bases).key if settings.bases else ""
    server = (settings.address, settings.context_tokens, settings.embedding_tokens) if settings.uses_server else ()
    engine = (settings.pairing, settings.threshold, server, bases)
    return key_of(__version__, engine, fingerprint(profile), profile.switches, job.contents)


class Run:
    """A job, less the rows whose stored outcome still holds."""

    def __init__(self, results: Results, job: Job) -> None:
        self._results = results
        self._fingerprint = fingerprint_of(job)
        self._defined = results.defined  # the analyst may define a term while the job runs
        self._entries = job.contents.by_key
        self.job = replace(job, keys=tuple(key for key in job.keys if not self._holds(results.of(key))))
        self.left = dict.fromkeys(self.job.keys)
        self.failed: list[str] = []

    def take(self, outcomes: Sequence[tuple[str, Outcome]]) -> None:
        for key, outcome in outcomes:
            self.left.pop(key, None)
            self.failed += [key] if outcome.fault else []
        stamped = ((key, replace(outcome, fingerprint=self._fingerprint)) for key, outcome in outcomes)
        self._results.take(((key, self._entries[key].row.text, outcome) for key, outcome in stamped), self._defined)

    def wait(self, reading: Progress, checking: Progress) -> None:
        """Do it all in this process."""
        from reviewer.detectors.pragmatic.assembly import run_job

        done: list[tuple[str, Outcome]] = []

        def deliver(key: str, outcome: Outcome) -> None:
            done.append((key, outcome))
            checking(len(done), len(self.job.keys))

        try:
            if self.job.keys:
                run_job(self.job, deliver, reading)
        finally:
            self.take(done)

    def _holds(self, outcome: Outcome | None) -> bool:
        is_whole = outcome is not None and not (outcome.fault or outcome.rewrite_fault)
        return outcome is not None and is_whole and outcome.fingerprint == self._fingerprint


class BackgroundRun:
    """Used from one thread. `wake` is called on another whenever `poll` has something to collect."""

    def __init__(self, run: Run, wake: Callable[[], None]) -> None:
        self.run = run
        self.reading = (0, 0)  # how far the specification is embedded
        self._wake = wake
        self._worker = Worker()
        self._ask(_begin, run.job)

    def poll(self) -> bool:
        """Whether it goes on. Raises the error that ended it; what it had found until then is kept."""
        if not self._pending.done():
            return True
        try:
            outcomes, self.reading, is_over = self._pending.result()
        except WorkerDied as error:
            raise ReviewerError("The pragmatic check stopped unexpectedly.") from error
        if outcomes:
            self.run.take(outcomes)
        if not is_over:
            self._ask(_collect)
        return not is_over

    def close(self) -> None:
        """Ends the process, so Cancel does not wait for a server."""
        self._worker.close()

    def _ask(self, function: Callable[..., "_News"], *arguments: object) -> None:
        self._pending = self._worker.submit(function, *arguments)
        self._pending.add_done_callback(lambda _: self._wake())


# The rest runs in the worker.

_News = tuple[list[tuple[str, Outcome]], tuple[int, int], bool]


class _Work(threading.Thread):
    def __init__(self, job: Job) -> None:
        super().__init__(daemon=True)
        self.outcomes: queue.SimpleQueue[tuple[str, Outcome]] = queue.SimpleQueue()
        self.reading = (0, 0)
        self.error: Exception | None = None
        self._job = job

    def run(self) -> None:
        from reviewer.detectors.pragmatic.assembly import run_job

        try:
            run_job(self._job, lambda *found: self.outcomes.put(found), lambda *far: setattr(self, "reading", far))
        except Exception as error:
            self.error = error


_work: _Work


def _begin(job: Job) -> _News:
    global _work
    _work = _Work(job)
    _work.start()
    return _collect()


def _collect() -> _News:
    _work.join(_WAIT_SECONDS)
    has_ended = not _work.is_alive()
    outcomes = [_work.outcomes.get() for _ in range(_work.outcomes.qsize())]
    if has_ended and _work.error and not outcomes:
        raise _work.error
    return outcomes, _work.reading, has_ended and not _work.error
