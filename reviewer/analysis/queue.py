"""One detector's rows on their way through the cache and the workers. Used from one thread only."""

import os
from collections import OrderedDict
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from itertools import islice
from typing import Any

from reviewer.analysis import pool
from reviewer.analysis.cache import ResultCache
from reviewer.analysis.worker import SHARED_AT_ONCE, Worker, WorkerDied
from reviewer.detectors.detector import Detector, Trigger
from reviewer.language.models import AnyModel, find_model
from reviewer.model.errors import ReviewerError

WORKERS_VARIABLE = "REVIEWER_WORKERS"
_MOST_WORKERS = 4  # each holds a parser of about 150 MB
_TASKS_WORTH_A_WORKER = 400  # a worker needs about as long to start as to check these
_MOST_DEATHS_IN_A_ROW = 5
_MOST_LOOKUPS_A_POLL = 200  # so that a large project does not hold up the window

Batch = dict[str, Any]  # the tasks' inputs, by digest


class WorkQueue:
    def __init__(self, detector: Detector, cache: ResultCache, wake: Callable[[], None]) -> None:
        """`wake` is called, perhaps on another thread, whenever `poll` has something to do."""
        self.detector = detector
        self.cache = cache
        self.pending: set[str] = set()  # the keys that were asked for and have no result yet
        self.cancelled: dict[str, None] = {}
        self.total = 0  # how many keys were asked for since the queue was last empty
        self.digests: dict[str, str] = {}  # of each key's latest task; a result for any other is stale
        self.missing_models: list[AnyModel] = []
        self.restarts = 0
        self.workers: list[Worker] = []
        self._wake = wake
        self._cores = _usable_cores(detector.context.is_interactive)
        self._due: OrderedDict[str, None] = OrderedDict()  # keys that are yet to be looked up in the cache
        self._queued: OrderedDict[str, Any] = OrderedDict()
        self._waiting: dict[str, set[str]] = {}  # the keys that wait for each digest
        self._running: dict[Worker, tuple[Future[list[bytes]], Batch]] = {}
        self._suspects: set[str] = set()  # were in a batch whose worker died
        self._deaths_in_a_row = 0
        self._preloaded = 0

    @property
    def is_computing(self) -> bool:
        return bool(self._running)

    def request(self, keys: Iterable[str], *, is_counted: bool = True) -> None:
        keys = list(keys)
        if keys and not (self.pending or self.cancelled):
            self.total = 0
        for key in keys:
            self._withdraw(key)
            self._due[key] = None
        if is_counted:
            self.pending.update(keys)
            self.total = max(self.total, len(self.pending) + len(self.cancelled))
        if keys:
            self._wake()

    def hurry(self, keys: Iterable[str]) -> None:
        for key in reversed(list(keys)):
            if key in self._due:
                self._due.move_to_end(key, last=False)
                self._look_up(1)
            if (digest := self.digests.get(key, "")) in self._queued:
                self._queued.move_to_end(digest, last=False)

    def cancel(self) -> None:
        left = [*(key for keys in self._waiting.values() for key in keys), *self._due]
        self.cancelled.update(dict.fromkeys(key for key in left if key in self.pending))
        for each in (self.pending, self._due, self._queued, self._waiting, self.missing_models):
            each.clear()
        if self.detector.is_slow:
            self.release_workers()

    def set_aside(self, keys: Iterable[str]) -> None:
        """Count just these as cancelled, as when a project opens with a run unfinished."""
        self.cancelled = dict.fromkeys(keys)

    def resume(self) -> None:
        self.request(self.cancelled)

    def give_up(self, keys: Iterable[str], reason: str) -> None:
        """Record that these rows were not checked, and why."""
        for key in list(keys):
            self._withdraw(key)
            if task := self.detector.task(key):
                self._deliver(key, task.digest, self.detector.failure(reason))
        self._wake()

    def poll(self) -> None:
        """Give the detector what is ready, and the workers more to do."""
        for worker, (future, batch) in list(self._running.items()):
            if future.done():
                del self._running[worker]
                self._collect(future, batch)
        self._look_up(_MOST_LOOKUPS_A_POLL)
        if self._due:
            self._wake()
        self.missing_models = []
        if self._queued:
            self._dispatch()
        elif self.detector.trigger is Trigger.ON_REQUEST and not self.pending:
            self.release_workers()

    def warm_up(self) -> None:
        """Start a worker now, so that the first edit need not wait for a model to load."""
        if not self.workers and all(map(find_model, self.detector.models())):
            self._submit(self._new_worker(), {})

    def preload(self) -> None:
        """While the detector waits for another: send its worker the shared values that are ready."""
        if (ready := len(self.detector.shared())) > self._preloaded:
            self._preloaded = ready + SHARED_AT_ONCE
            self._submit(self.workers[0] if self.workers else self._new_worker(), {})

    def release_workers(self) -> None:
        detector = self.detector
        for worker in self.workers:
            if detector.trigger is Trigger.ON_REQUEST or (detector.is_slow and worker in self._running):
                worker.close()
            else:
                pool.put_back(type(detector), worker)
        self.workers, self._running = [], {}

    def close(self) -> None:
        self._wake = lambda: None
        self.release_workers()

    def _withdraw(self, key: str) -> None:
        self.pending.discard(key)
        self.cancelled.pop(key, None)
        self._due.pop(key, None)
        if keys := self._waiting.get(digest := self.digests.get(key, "")):
            keys.discard(key)
            if not keys:
                del self._waiting[digest]
                self._queued.pop(digest, None)

    def _look_up(self, most: int) -> None:
        running = {digest for _, batch in self._running.values() for digest in batch}
        for key in list(islice(self._due, most)):
            del self._due[key]
            old, task = self.digests.pop(key, ""), self.detector.task(key)
            if task is None:
                self.pending.discard(key)
                continue
            self.digests[key] = task.digest
            if old != task.digest and not self.detector.keeps_old_results:
                self.cache.results.pop(old, None)
            if task.may_reuse and task.digest in self.cache.results:
                self._deliver(key, task.digest, self.cache.results[task.digest])
                continue
            self._waiting.setdefault(task.digest, set()).add(key)
            if task.digest not in running:
                self._queued[task.digest] = task.input

    def _deliver(self, key: str, digest: str, result: bytes) -> None:
        self.pending.discard(key)
        if (kept := self.detector.take(key, result)) is not None:
            self.cache.put(digest, kept)

    def _collect(self, future: Future[list[bytes]], batch: Batch) -> None:
        try:
            results = dict(zip(batch, future.result(), strict=True))
            self._deaths_in_a_row = 0
        except WorkerDied as error:
            results = dict.fromkeys(self._recover(batch), self.detector.failure(str(error)))
        for digest, result in results.items():
            for key in self._waiting.pop(digest, ()):
                self._deliver(key, digest, result)

    def _recover(self, batch: Batch) -> set[str]:
        """Retry the tasks one by one, so that one which kills its worker costs only itself. Return those that did."""
        self.restarts += 1
        self._deaths_in_a_row += 1
        if self._deaths_in_a_row >= _MOST_DEATHS_IN_A_ROW:
            self._deaths_in_a_row = 0
            raise ReviewerError("The analysis process keeps stopping. The computer may be short of memory.")
        killers = self._suspects.intersection(batch)
        for digest, given in reversed(batch.items()):
            if digest in self._waiting and digest not in killers:
                self._queued[digest] = given
                self._queued.move_to_end(digest, last=False)
        self._suspects ^= set(batch)
        return killers

    def _dispatch(self) -> None:
        if not self.workers and (missing := [model for model in self.detector.models() if not find_model(model)]):
            self.missing_models = [] if self._due else missing  # what the cache holds is shown first
            return
        most = self._cores if self.detector.is_parallel else 1
        while len(self.workers) < min(most, 1 + len(self._queued) // _TASKS_WORTH_A_WORKER):
            self._new_worker()
        for worker in self.workers:
            if self._queued and worker not in self._running:
                digests = list(islice(self._queued, self.detector.batch_size))
                digests = [digest for digest in digests if digest in self._suspects][:1] or digests
                batch = {digest: self._queued.pop(digest) for digest in digests}
                self._running[worker] = (future := self._submit(worker, batch)), batch
                future.add_done_callback(lambda _: self._wake())

    def _new_worker(self) -> Worker:
        is_alone = not (self.detector.is_parallel or self.detector.context.is_interactive)
        self.workers.append(pool.take(type(self.detector), threads=self._cores if is_alone else 1))
        return self.workers[-1]

    def _submit(self, worker: Worker, batch: Batch) -> Future[list[bytes]]:
        detector = self.detector
        return worker.submit_batch(detector.runner(), list(batch.values()), detector.shared(), detector.unpack)


def _usable_cores(is_interactive: bool) -> int:
    chosen = os.environ.get(WORKERS_VARIABLE, "").strip()
    if chosen and not chosen.isdecimal():
        raise ReviewerError(f"The variable {WORKERS_VARIABLE} must be a whole number, not “{chosen}”.")
    free = (os.cpu_count() or 1) - is_interactive  # the window keeps one
    return max(1, int(chosen) if chosen else min(_MOST_WORKERS, free))
