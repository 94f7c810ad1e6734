"""Decides which detector runs when, and yields what they find. Nothing here waits for a worker."""

import time
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from typing import TypeVar

from reviewer.analysis.cache import ResultCache
from reviewer.analysis.queue import WorkQueue
from reviewer.detectors.detector import Changes, Context, Detector, Trigger
from reviewer.detectors.registry import DETECTORS
from reviewer.language.models import AnyModel
from reviewer.model.checks import Detections
from reviewer.model.errors import ReviewerError
from reviewer.model.finding import Origin
from reviewer.project.file import ProjectFile

D = TypeVar("D", bound=Detector)
_SAVE_EVERY_SECONDS = 20
_MOST_HURRIED = 200  # more changed rows than this are no edit that someone is watching


@dataclass(frozen=True, slots=True)
class RunStatus:
    """How far the detectors of one origin are."""

    title: str
    total: int = 0
    left: int = 0
    is_busy: bool = False  # results are still to come, now or once the detectors before it are done
    is_running: bool = False  # it is its turn
    is_cancelled: bool = False
    missing_models: tuple[AnyModel, ...] = ()  # it cannot go on without these
    step: tuple[int, int] = (0, 0)  # how far a long first step is, such as reading the whole document


class Scheduler:
    def __init__(
        self, context: Context, project: ProjectFile | None, wake: Callable[[], None], optional: Collection[Origin]
    ) -> None:
        """Of the optional detectors, only those that are named run."""
        self.errors: dict[Origin, str] = {}  # why each was stopped; the caller takes them out
        kinds = [kind for kind in DETECTORS if kind.trigger is not Trigger.OPTIONAL or kind.origin in optional]
        self._caches = {origin: ResultCache(origin, project) for origin in dict.fromkeys(k.origin for k in kinds)}
        self.queues = [
            WorkQueue(kind(context, self._caches[kind.origin].results), self._caches[kind.origin], wake)
            for kind in kinds
        ]
        self._wake = wake
        self._reporting = set(self._caches)  # may have more to report
        self._saved_at = time.monotonic()
        everything = frozenset(context.state.order)
        self.follow(Changes(everything, everything, profile=True, documents=True))

    @property
    def origins(self) -> list[Origin]:
        return list(self._caches)

    def queue_of(self, kind: type[Detector]) -> WorkQueue:
        return next(queue for queue in self.queues if isinstance(queue.detector, kind))

    def detector(self, kind: type[D]) -> D:
        return next(queue.detector for queue in self.queues if isinstance(queue.detector, kind))

    def status(self, origin: Origin) -> RunStatus:
        first, *_ = queues = self._queues(origin)
        return RunStatus(
            first.detector.title,
            first.total,
            len(first.pending) + len(first.cancelled),
            is_busy=origin in self._reporting or any(queue.pending and not queue.missing_models for queue in queues),
            is_running=any(queue.pending and not (queue.missing_models or self._must_wait(queue)) for queue in queues),
            is_cancelled=any(queue.cancelled for queue in queues),
            missing_models=tuple(model for queue in queues for model in queue.missing_models),
            step=first.workers[0].progress if first.workers else (0, 0),
        )

    def follow(self, changes: Changes, after: Detector | None = None) -> None:
        """Tell the detectors what changed: all of them, or those behind the one whose findings did."""
        detectors = [queue.detector for queue in self.queues]
        for queue in self.queues[detectors.index(after) + 1 if after else 0 :]:
            queue.request(keys := list(queue.detector.follow(changes)))
            if len(keys) <= _MOST_HURRIED and not queue.detector.waits:
                queue.hurry(keys)
            self._reporting.add(queue.detector.origin)
        self._wake()

    def cancel(self, origin: Origin) -> None:
        for queue in self._queues(origin):
            queue.cancel()
        self._wake()

    def stop(self, origin: Origin, cause: str) -> None:
        self.errors[origin] = cause
        self.cancel(origin)

    def resume(self, origin: Origin) -> None:
        for queue in self._queues(origin):
            queue.resume()

    def poll(self) -> Iterator[tuple[Detector, Detections]]:
        reported: set[Origin] = set()
        for queue in self.queues:
            detector = queue.detector
            try:
                if not self._must_wait(queue):
                    queue.poll()
                elif any(each.is_computing for each in self._before(queue)):
                    queue.preload()
            except ReviewerError as error:
                self.stop(detector.origin, str(error))
            if detections := detector.report():
                reported.add(detector.origin)
                if detector.trigger is Trigger.ON_REQUEST:  # its results may have cost hours, or money
                    queue.cache.save()
                yield detector, detections
        self._reporting = reported
        if reported:
            self._wake()
        if time.monotonic() - self._saved_at > _SAVE_EVERY_SECONDS:
            self._saved_at = time.monotonic()
            for cache in self._caches.values():
                cache.save()

    def close(self) -> None:
        for queue in self.queues:
            queue.close()
        for origin, cache in self._caches.items():
            queues = self._queues(origin)
            is_done = not any(queue.pending or queue.cancelled for queue in queues)  # or some digests are not known
            kept = {digest for each in queues for digest in (*each.digests.values(), *each.detector.worth_keeping())}
            cache.save(kept if is_done else None)

    def _before(self, queue: WorkQueue) -> list[WorkQueue]:
        return self.queues[: self.queues.index(queue)]

    def _must_wait(self, queue: WorkQueue) -> bool:
        return queue.detector.waits and any(earlier.pending for earlier in self._before(queue))

    def _queues(self, origin: Origin) -> list[WorkQueue]:
        return [queue for queue in self.queues if queue.detector.origin is origin]
