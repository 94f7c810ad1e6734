"""Runs the rules across requirements in a worker of their own, so that they never hold up an edited row."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from typing import Any

import msgspec

from reviewer.analysis import jobs, standby
from reviewer.analysis.cache import ResultCache, digest_of
from reviewer.analysis.standby import Duty
from reviewer.analysis.worker import WorkerDied
from reviewer.model.checks import DocumentResult, DocumentRow
from reviewer.model.errors import ReviewerError
from reviewer.model.profile import Profile
from reviewer.rules.engine import fingerprint

_ROWS_A_PART = 2000


class DocumentAnalyser:
    def __init__(self, cache: ResultCache, wake: Callable[[], None]) -> None:
        self.digest = ""  # of the latest result
        self.restarts = 0
        self._cache = cache
        self._wake = wake
        self._worker = standby.take(Duty.DOCUMENT)
        # Rows are encoded as they change, so that a rerun costs the caller's thread almost nothing.
        self._rows: dict[str, bytes] = {}
        self._context = b"[]"
        self._running: Future[Any] | None = None
        self._running_is_stale = False
        self._is_due = self._is_warm = False

    @property
    def is_busy(self) -> bool:
        return self._is_due or self._running is not None

    def update(self, rows: Iterable[DocumentRow]) -> None:
        self._rows.update((row.key, msgspec.json.encode(row)) for row in rows)
        self.invalidate()

    def use_context(self, passages: Sequence[str]) -> None:
        self._context = msgspec.json.encode(passages)
        self.invalidate()

    def invalidate(self) -> None:
        self._is_due = self._running_is_stale = True

    def warm_up(self) -> None:
        """Start the worker while the rows are still being parsed."""
        if not self._is_warm:
            self._is_warm = True
            self._worker.submit(jobs.warm_up_document_rules)

    def cancel(self) -> None:
        self._is_due = False

    def start(self, order: Sequence[str], profile: Profile) -> None:
        if self._is_due and self._running is None:
            self._is_due = self._running_is_stale = False
            rows = [self._rows[key] for key in order]
            self._running = self._worker.run_beside(self._check, rows, self._context, profile)
            self._running.add_done_callback(lambda _: self._wake())

    def poll(self) -> DocumentResult | None:
        if self._running is None or not self._running.done():
            return None
        finished, self._running = self._running, None
        try:
            digest, data = finished.result()
        except WorkerDied as error:
            raise ReviewerError("The check across requirements keeps stopping. Memory may be short.") from error
        if self._running_is_stale:
            return None
        result = msgspec.json.decode(data, type=DocumentResult)
        if digest != self.digest:
            self._cache.forget(self.digest)
        if not result.failed and self._cache.get(digest) is None:
            self._cache.put(digest, data)
        self.digest = digest
        return result

    def close(self) -> None:
        self._wake = lambda: None
        if self._running:
            self._worker.close()
        else:
            standby.put_back(Duty.DOCUMENT, self._worker)

    def _check(self, rows: list[bytes], context: bytes, profile: Profile) -> tuple[str, bytes]:
        digest = digest_of(fingerprint(profile), context, *rows)
        if (known := self._cache.get(digest)) is not None:
            return digest, known
        try:
            return digest, self._send(rows, context, profile)
        except WorkerDied:
            self.restarts += 1
            return digest, self._send(rows, context, profile)

    def _send(self, rows: list[bytes], context: bytes, profile: Profile) -> bytes:
        """In parts, so that neither process holds further copies of a large document."""
        for first in range(0, max(len(rows), 1), _ROWS_A_PART):
            self._worker.call(jobs.take_rows, first, rows[first : first + _ROWS_A_PART])
        result: bytes = self._worker.call(jobs.check_document, profile, context)
        return result
