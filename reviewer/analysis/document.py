"""Runs the rules across requirements in a worker of their own, so that they never hold up an edited row."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from itertools import chain
from typing import Any

import msgspec

from reviewer.analysis import jobs, standby
from reviewer.analysis.cache import ResultCache, digest_of
from reviewer.analysis.jobs import PackedRow
from reviewer.analysis.standby import Duty
from reviewer.analysis.worker import WorkerDied
from reviewer.detectors.rules.engine import fingerprint
from reviewer.model.checks import DocumentResult, DocumentRow
from reviewer.model.errors import ReviewerError
from reviewer.model.profile import Profile

_ROWS_A_PART = 500


class DocumentAnalyser:
    def __init__(self, cache: ResultCache, wake: Callable[[], None]) -> None:
        self.digest = ""  # of the latest result
        self.restarts = 0
        self._cache = cache
        self._wake = wake
        self._worker = standby.take(Duty.DOCUMENT)
        # Rows are encoded as they change, so that a rerun costs the caller's thread almost nothing.
        self._rows: dict[str, PackedRow] = {}
        self._fresh: dict[str, PackedRow] = {}  # those that are not yet on their way to the worker
        self._sent: dict[str, PackedRow] = {}  # those that the worker holds; only its thread changes this
        self._context = b"[]"
        self._running: Future[Any] | None = None
        self._running_is_stale = False
        self._is_due = self._is_warm = False

    @property
    def is_busy(self) -> bool:
        return self._is_due or self._running is not None

    def update(self, rows: Iterable[tuple[DocumentRow, bytes]]) -> None:
        """Each row comes without its result, which stands beside it."""
        for row, result in rows:
            self._rows[row.key] = self._fresh[row.key] = (msgspec.json.encode(row), result)
        self.invalidate()

    def use_context(self, passages: Sequence[str]) -> None:
        self._context = msgspec.json.encode(passages)
        self.invalidate()

    def invalidate(self) -> None:
        self._is_due = self._running_is_stale = True

    def get_ready(self) -> None:
        """While rows are still being parsed: start the worker, and send it those that are done."""
        if not self._is_warm:
            self._is_warm = True
            self._worker.run_beside(self._call, jobs.warm_up_document_rules)
        if len(self._fresh) >= _ROWS_A_PART:
            self._worker.run_beside(self._send, self._fresh)
            self._fresh = {}

    def cancel(self) -> None:
        self._is_due = False

    def start(self, order: Sequence[str], profile: Profile) -> None:
        if self._is_due and self._running is None:
            self._is_due = self._running_is_stale = False
            rows, self._fresh = {key: self._rows[key] for key in order}, {}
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
            if self._is_warm or self._sent:
                self._worker.submit(jobs.keep_rows, [])
            standby.put_back(Duty.DOCUMENT, self._worker)

    def _check(self, rows: dict[str, PackedRow], context: bytes, profile: Profile) -> tuple[str, bytes]:
        digest = digest_of(fingerprint(profile), context, *chain.from_iterable(rows.values()))
        if (known := self._cache.get(digest)) is not None:
            return digest, known
        try:
            return digest, self._ask(rows, context, profile)
        except WorkerDied:
            self.restarts += 1
            return digest, self._ask(rows, context, profile)

    def _ask(self, rows: dict[str, PackedRow], context: bytes, profile: Profile) -> bytes:
        self._send(rows)
        self._sent = rows  # the worker drops the others
        result: bytes = self._call(jobs.check_document, list(rows), profile, context)
        return result

    def _send(self, rows: dict[str, PackedRow]) -> None:
        """In parts, so that neither process holds further copies of a large document."""
        unsent = [row for key, row in rows.items() if self._sent.get(key) is not row]
        for first in range(0, len(unsent), _ROWS_A_PART):
            self._call(jobs.take_rows, unsent[first : first + _ROWS_A_PART])
        self._sent.update(rows)

    def _call(self, function: Callable[..., Any], *arguments: object) -> Any:
        try:
            return self._worker.call(function, *arguments)
        except WorkerDied:
            self._sent = {}
            raise
