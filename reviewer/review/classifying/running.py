"""Embeds what the scores wait for: at once for the command line, or in a worker process for the window."""

import os
import time
from collections.abc import Callable
from concurrent.futures import Future
from itertools import islice
from pathlib import Path
from typing import Any

from reviewer.analysis.worker import Worker, WorkerDied
from reviewer.detectors.classifier.trial import Trial
from reviewer.language.models import MINILM, ensure_model, find_model
from reviewer.model.errors import ReviewerError
from reviewer.model.progress import Progress, silent
from reviewer.review.classifying import jobs, learning
from reviewer.review.classifying.scores import Scores
from reviewer.review.review import Review

_SMALL_BATCH, _LARGE_BATCH = 64, 256  # a small one shows results sooner; a large one needs less padding
_MOST_THREADS = 4
_MOST_ROWS_A_POLL = 300  # so that a large cached project does not hold up the window
_SAVE_EVERY_SECONDS = 20
_STOPPED = "The classifier's process stopped unexpectedly. The computer may be short of memory."


def classify_fully(review: Review, progress: Progress = silent, download_progress: Progress = silent) -> Scores:
    """Score every row that the rules have checked. The embedding model is needed only for texts that are new."""
    scores = Scores(review)
    scores.refresh()
    if texts := sorted(scores.unread, key=len):  # like lengths waste least in a batch
        folder = ensure_model(MINILM, download_progress)
        threads = 0 if "OMP_NUM_THREADS" in os.environ else min(_MOST_THREADS, os.cpu_count() or 1)
        try:
            for start in range(0, len(texts), _LARGE_BATCH):
                progress(start, len(texts))
                batch = texts[start : start + _LARGE_BATCH]
                scores.take_readings(zip(batch, jobs.read(folder, batch, threads), strict=True))
        finally:
            scores.save(tidy=True)
        scores.refresh()
    return scores


class Background:
    """Used from one thread. `wake` is called, perhaps on another, whenever `poll` has something to do."""

    def __init__(self, scores: Scores, wake: Callable[[], None]) -> None:
        self.model_folder: Path | None = find_model(MINILM)
        self.is_paused = False
        self._scores = scores
        self._wake = wake
        self._reader: Worker | None = None
        self._reading: tuple[list[str], Future[Any]] | None = None
        self._training: tuple[Worker, Future[Any]] | None = None
        self._saved_at = time.monotonic()

    @property
    def is_busy(self) -> bool:
        can_read = self.model_folder is not None and not self.is_paused
        return bool(self._scores.stale or self._reading or (can_read and self._scores.unread))

    @property
    def is_training(self) -> bool:
        return self._training is not None

    def poll(self, *, rules_are_busy: bool) -> None:
        if self._reading and self._reading[1].done():
            (texts, future), self._reading = self._reading, None
            self.is_paused, was_paused = True, self.is_paused  # so that a fault is not met again and again
            self._scores.take_readings(zip(texts, _result(future), strict=True))
            self.is_paused = was_paused
        self._scores.refresh(_MOST_ROWS_A_POLL)
        if self._scores.stale:
            self._wake()
        if self.model_folder and self._scores.unread and not (self._reading or self.is_paused or rules_are_busy):
            self._reader = self._reader or Worker()
            texts = list(islice(self._scores.unread, _SMALL_BATCH))
            self._reading = texts, self._submit(self._reader, jobs.read, self.model_folder, texts)
        if time.monotonic() - self._saved_at > _SAVE_EVERY_SECONDS:
            self._saved_at = time.monotonic()
            self._scores.save()

    def start_training(self) -> None:
        scores = self._scores
        lessons = learning.lessons(scores)
        self.cancel_training()
        worker = Worker()
        self._training = worker, self._submit(worker, jobs.train, lessons, scores.model, scores.review.state.profile)

    def finished_trial(self) -> Trial | None:
        if not (self._training and self._training[1].done()):
            return None
        future = self._training[1]
        self.cancel_training()
        trial: Trial = _result(future)
        return trial

    def cancel_training(self) -> None:
        if self._training:
            self._training[0].close()
            self._training = None

    def close(self) -> None:
        self.cancel_training()
        if self._reader:
            self._reader.close()
            self._scores.save(tidy=True)

    def _submit(self, worker: Worker, job: Callable[..., Any], *arguments: object) -> Future[Any]:
        future = worker.submit(job, *arguments)
        future.add_done_callback(lambda _: self._wake())
        return future


def _result(future: Future[Any]) -> Any:
    try:
        return future.result()
    except WorkerDied as error:
        raise ReviewerError(_STOPPED) from error
