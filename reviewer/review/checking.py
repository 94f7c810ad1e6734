"""Keeps a review's findings current. The detectors run in worker processes; nothing here waits for them."""

import contextlib
import os
import threading
import time
from collections.abc import Callable, Iterable
from pathlib import Path

from reviewer.analysis.cache import ResultCache
from reviewer.analysis.document import DocumentAnalyser
from reviewer.analysis.jobs import decode_result
from reviewer.analysis.rows import RowAnalyser
from reviewer.language.models import ENGLISH, ensure_model, find_model
from reviewer.model.checks import DocumentRow, RowResult
from reviewer.model.errors import ReviewerError
from reviewer.model.finding import Origin
from reviewer.model.progress import Progress, silent
from reviewer.model.row import Row
from reviewer.review.review import Review
from reviewer.review.state import Update

WORKERS_VARIABLE = "REVIEWER_WORKERS"
_DRAFT = "draft"  # stands for a key while a row is being typed
_SAVE_EVERY_SECONDS = 20
_MOST_WORKERS = 4  # each holds a parser of about 150 MB
_SMALL_BATCH, _LARGE_BATCH = 16, 128  # a small one lets an edited row overtake; a large one parses faster


class Checker:
    """Used from one thread. `wake` is called on another whenever `poll` has something to collect."""

    def __init__(self, review: Review, wake: Callable[[], None], *, interactive: bool = True) -> None:
        self._review = review
        self._wake = wake
        self._cache = ResultCache(Origin.RULE, review.project)
        self._rows = RowAnalyser(
            self._cache,
            review.state.profile,
            most_workers=_most_workers(interactive),
            batch_size=_SMALL_BATCH if interactive else _LARGE_BATCH,
            wake=wake,
        )
        self._rows.model_folder = find_model(ENGLISH)
        self._document = DocumentAnalyser(self._cache, wake)
        self._unchecked: set[str] = set()
        self._is_cancelled = False
        self._saved_at = time.monotonic()
        self._draft_listener: Callable[[RowResult], None] | None = None
        self._read_context()
        self._request(review.state.order)
        review.subscribe(self._follow)

    @property
    def is_busy(self) -> bool:
        return bool(self._unchecked and self._rows.is_busy) or self._document.is_busy

    @property
    def unchecked(self) -> int:
        return len(self._unchecked)

    @property
    def is_cancelled(self) -> bool:
        return self._is_cancelled

    @property
    def restarts(self) -> int:
        """How often a worker died and was started again."""
        return self._rows.restarts + self._document.restarts

    @property
    def worker_ids(self) -> list[int]:
        return self._rows.worker_ids

    @property
    def needs_model(self) -> bool:
        return self._rows.needs_model

    def use_model(self, folder: Path) -> None:
        self._rows.model_folder = folder
        self._wake()

    def warm_up(self) -> None:
        self._rows.warm_up()

    def hurry(self, keys: Iterable[str]) -> None:
        self._rows.hurry(keys)

    def check_draft(self, draft: Row, listener: Callable[[RowResult], None]) -> None:
        """Check a text that is still being typed. Only the latest draft is answered."""
        self._draft_listener = listener
        self._rows.request({_DRAFT: self._review.state.input_of(draft)})
        self._rows.hurry([_DRAFT])
        self._wake()

    def drop_draft(self) -> None:
        self._draft_listener = None
        self._rows.withdraw(_DRAFT)

    def cancel(self) -> None:
        self._is_cancelled = True
        self._rows.cancel()
        self._document.cancel()

    def resume(self) -> None:
        self._is_cancelled = False
        self._document.invalidate()
        self._request([key for key in self._review.state.order if key in self._unchecked])

    def poll(self) -> None:
        try:
            changed = self._collect()
        except ReviewerError:
            self.cancel()
            raise
        if changed is not None:
            self._review.announce(Update(rows=changed))
        if time.monotonic() - self._saved_at > _SAVE_EVERY_SECONDS:
            self._save()

    def close(self) -> None:
        self._rows.close()
        self._document.close()
        self._save(keep_only={*self._rows.digests, self._document.digest})

    def _collect(self) -> set[str] | None:
        state, findings = self._review.state, self._review.findings
        encoded = self._rows.poll()
        results = {key: decode_result(result) for key, result in encoded.items()}
        if (drafted := results.pop(_DRAFT, None)) and self._draft_listener:
            self._draft_listener(drafted)
        changed = set(results) if results else None
        if results:
            findings.take_row_results(results)
            self._unchecked.difference_update(results)
            self._document.update((self._document_row(state.rows[key]), encoded[key]) for key in results)
        if (across := self._document.poll()) is not None:
            changed = (changed or set()) | findings.take_document_result(across)
        if self._rows.is_parsing:
            self._document.get_ready()
        if not self._unchecked:
            self._is_cancelled = False
            self._document.start(state.order, state.profile)
        elif self._is_cancelled:
            self._document.cancel()
        return changed

    def _follow(self, update: Update) -> None:
        if not update.by_analyst:
            return
        state = self._review.state
        if update.documents:
            self._read_context()
        if update.profile and self._rows.use_profile(state.profile):
            self._request(state.order)
        if update.reworded:
            for gone in update.reworded.difference(state.index):
                self._rows.withdraw(gone)
                self._unchecked.discard(gone)
            live = sorted((key for key in update.reworded if key in state.index), key=state.index.__getitem__)
            self._request(live)
            self._rows.hurry(live)

    def _request(self, keys: list[str]) -> None:
        state = self._review.state
        self._unchecked.update(keys)
        self._document.invalidate()
        self._rows.request({key: state.input_of(state.rows[key]) for key in keys})
        self._wake()

    def _read_context(self) -> None:
        documents = self._review.state.documents_in_order()
        self._document.use_context([text for document in documents for text in self._review.context(document)])

    def _document_row(self, row: Row) -> DocumentRow:
        lead_in, imported = self._review.state.lead_in_of(row), row.imported
        return DocumentRow(
            row.key,
            row.id,
            row.text,
            imported.section,
            lead_in.key if lead_in else None,
            imported.aliases,
            imported.id_is_stable,
            row.document,
        )

    def _save(self, keep_only: set[str] | None = None) -> None:
        self._saved_at = time.monotonic()
        with contextlib.suppress(ReviewerError):  # results can be computed again, so a full disk need not stop us
            self._cache.save(keep_only)


def _most_workers(interactive: bool) -> int:
    chosen = os.environ.get(WORKERS_VARIABLE, "").strip()
    if chosen and not chosen.isdecimal():
        raise ReviewerError(f"The variable {WORKERS_VARIABLE} must be a whole number, not “{chosen}”.")
    free_cores = (os.cpu_count() or 1) - interactive  # the window keeps one
    return max(1, int(chosen) if chosen else min(_MOST_WORKERS, free_cores))


def check_fully(review: Review, progress: Progress = silent, download_progress: Progress = silent) -> int:
    """Wait until every rule has run. Returns how often a worker had to be started again."""
    woken = threading.Event()
    with contextlib.closing(Checker(review, woken.set, interactive=False)) as checker:
        total = len(review.state.order)
        while checker.is_busy:
            if checker.needs_model:
                checker.use_model(ensure_model(ENGLISH, download_progress))
            woken.wait(1)  # with no limit, Ctrl+C would go unnoticed on Windows
            woken.clear()
            checker.poll()
            progress(total - checker.unchecked, total)
        return checker.restarts
