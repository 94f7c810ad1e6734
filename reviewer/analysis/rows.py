"""Schedules the rules for single requirements over worker processes. Used from one thread only."""

from collections import OrderedDict
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Future
from itertools import islice
from pathlib import Path
from typing import Any

import msgspec

from reviewer.analysis import jobs, standby
from reviewer.analysis.cache import ResultCache, digest_of
from reviewer.analysis.standby import Duty
from reviewer.analysis.worker import Worker, WorkerDied
from reviewer.detectors.rules.catalogue import rules_for
from reviewer.detectors.rules.engine import fingerprint
from reviewer.model.checks import RowInput, RowResult
from reviewer.model.errors import ReviewerError
from reviewer.model.profile import Profile

_ROWS_WORTH_A_WORKER = 400  # a worker needs about as long to start as to check these
_MOST_DEATHS_IN_A_ROW = 5
_MOST_RESULTS_A_POLL = 200  # so that a large cached project does not hold up the window

Batch = dict[str, RowInput]  # by digest


class RowAnalyser:
    def __init__(
        self, cache: ResultCache, profile: Profile, *, most_workers: int, batch_size: int, wake: Callable[[], None]
    ) -> None:
        """`wake` is called on another thread when `poll` has something to collect."""
        self.model_folder: Path | None = None  # nothing is parsed until this is set
        self.restarts = 0
        self._cache = cache
        self._profile = profile
        self._fingerprint = fingerprint(profile)
        self._most_workers = most_workers
        self._batch_size = batch_size
        self._wake = wake
        self._workers: list[Worker] = []
        self._running: dict[Worker, tuple[Future[Any], Batch]] = {}
        self._wanted: dict[str, str] = {}  # each key's latest digest; a result for any other is stale
        self._waiting: dict[str, set[str]] = {}  # the keys that wait for each digest
        self._queue: OrderedDict[str, RowInput] = OrderedDict()
        self._ready: OrderedDict[str, bytes] = OrderedDict()
        self._suspects: set[str] = set()  # were in a batch whose worker died
        self._deaths_in_a_row = 0

    @property
    def digests(self) -> Iterable[str]:
        return self._wanted.values()

    @property
    def worker_ids(self) -> list[int]:
        return [worker.pid for worker in self._workers if worker.pid]

    def use_profile(self, profile: Profile) -> bool:
        """Return whether the rows must be checked again."""
        old, self._fingerprint = self._fingerprint, fingerprint(profile)
        self._profile = profile
        return old != self._fingerprint

    def request(self, rows: Mapping[str, RowInput]) -> None:
        running = {digest for _, batch in self._running.values() for digest in batch}
        for key, row in rows.items():
            self.withdraw(key)
            digest = self._wanted[key] = digest_of(self._fingerprint, msgspec.json.encode(row))
            if (known := self._cache.get(digest)) is not None:
                self._ready[key] = known
                continue
            self._waiting.setdefault(digest, set()).add(key)
            if digest not in running:
                self._queue[digest] = row

    def withdraw(self, key: str) -> None:
        self._ready.pop(key, None)
        digest = self._wanted.pop(key, "")
        if keys := self._waiting.get(digest):
            keys.discard(key)
            if not keys:
                del self._waiting[digest]
                self._queue.pop(digest, None)

    def hurry(self, keys: Iterable[str]) -> None:
        for key in reversed(list(keys)):
            if key in self._ready:
                self._ready.move_to_end(key, last=False)
            elif (digest := self._wanted.get(key, "")) in self._queue:
                self._queue.move_to_end(digest, last=False)

    def cancel(self) -> None:
        self._queue.clear()
        self._waiting.clear()

    @property
    def is_busy(self) -> bool:
        return bool(self._waiting or self._ready)

    @property
    def is_parsing(self) -> bool:
        return bool(self._running)

    @property
    def needs_model(self) -> bool:
        return bool(self._queue) and self.model_folder is None

    def warm_up(self) -> None:
        """Start a worker now, so that the first edit need not wait for the parser to load."""
        if self.model_folder and not self._workers:
            self._workers.append(standby.take(Duty.ROWS))
            self._workers[0].submit(jobs.warm_up, self.model_folder)

    def poll(self) -> dict[str, bytes]:
        """Collect what has finished, by key and as `jobs.decode_result` takes it, and hand out more work."""
        for worker, (future, batch) in list(self._running.items()):
            if future.done():
                del self._running[worker]
                self._collect(future, batch)
        self._dispatch()
        keys = list(islice(self._ready, _MOST_RESULTS_A_POLL))
        if len(keys) < len(self._ready):
            self._wake()
        return {key: self._ready.pop(key) for key in keys}

    def close(self) -> None:
        self._wake = lambda: None
        while self._workers:
            standby.put_back(Duty.ROWS, self._workers.pop())

    def _collect(self, future: Future[Any], batch: Batch) -> None:
        try:
            encoded = future.result()
        except WorkerDied:
            self._recover(batch)
            return
        self._deaths_in_a_row = 0
        for digest, data in zip(batch, encoded, strict=True):
            if not jobs.decode_result(data).failed:  # a rule that could not run is tried again next time
                self._cache.put(digest, data)
            self._deliver(digest, data)

    def _deliver(self, digest: str, result: bytes) -> None:
        for key in self._waiting.pop(digest, ()):
            self._ready[key] = result

    def _recover(self, batch: Batch) -> None:
        """Retry the rows one by one, so that a row which kills its worker costs only itself."""
        self.restarts += 1
        self._deaths_in_a_row += 1
        if self._deaths_in_a_row >= _MOST_DEATHS_IN_A_ROW:
            self._deaths_in_a_row = 0
            raise ReviewerError("The analysis process keeps stopping. The computer may be short of memory.")
        for digest, row in reversed(batch.items()):
            if digest in self._suspects:
                self._deliver(digest, msgspec.json.encode(RowResult(failed=tuple(rules_for(self._profile)))))
            elif digest in self._waiting:
                self._queue[digest] = row
                self._queue.move_to_end(digest, last=False)
        self._suspects ^= set(batch)

    def _dispatch(self) -> None:
        if self.model_folder is None or not self._queue:
            return
        while len(self._workers) < min(self._most_workers, 1 + len(self._queue) // _ROWS_WORTH_A_WORKER):
            self._workers.append(standby.take(Duty.ROWS))
        for worker in self._workers:
            if self._queue and worker not in self._running:
                batch = self._next_batch()
                future = worker.submit(jobs.check_rows, self.model_folder, self._profile, list(batch.values()))
                self._running[worker] = (future, batch)
                future.add_done_callback(lambda _: self._wake())

    def _next_batch(self) -> Batch:
        digests = list(islice(self._queue, self._batch_size))
        if suspect := next((digest for digest in digests if digest in self._suspects), None):
            digests = [suspect]
        return {digest: self._queue.pop(digest) for digest in digests}
