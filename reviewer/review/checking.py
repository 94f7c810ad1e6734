"""Keeps a review's findings current: its changes go to the scheduler, and the detectors' results come back."""

import contextlib
import threading
from collections.abc import Callable, Collection, Iterable
from typing import Any

from reviewer.analysis.scheduler import Scheduler
from reviewer.detectors.detector import Changes, Context
from reviewer.detectors.rules.detector import DRAFT, RowRules
from reviewer.language.models import ensure_model
from reviewer.model.checks import RowResult
from reviewer.model.errors import ReviewerError
from reviewer.model.finding import Origin
from reviewer.model.progress import Progress, silent
from reviewer.model.row import Row
from reviewer.review.review import Review
from reviewer.review.state import Update


def context_of(review: Review, *, is_interactive: bool = False) -> Context:
    def recall(name: str, kind: Any) -> Any:
        return review.project.recall(name, kind) if review.project else None

    return Context(review.state, review.read_passages, review.findings.is_flagged, recall, is_interactive)


class Checker:
    """Used from one thread. With `wake`, which says from any thread that `poll` is due, it serves a window."""

    def __init__(
        self, review: Review, wake: Callable[[], None] | None = None, optional: Collection[Origin] = ()
    ) -> None:
        self._review = review
        self._woken = threading.Event()
        context = context_of(review, is_interactive=wake is not None)
        self.scheduler = Scheduler(context, review.project, wake or self._woken.set, optional)
        self._rules = self.scheduler.queue_of(RowRules)
        self._draft_listener: Callable[[RowResult], None] | None = None
        review.subscribe(self._follow)

    @property
    def is_busy(self) -> bool:
        """This and the next two speak of the rules."""
        return self.scheduler.status(Origin.RULE).is_busy

    @property
    def is_cancelled(self) -> bool:
        return self.scheduler.status(Origin.RULE).is_cancelled

    @property
    def unchecked(self) -> int:
        return self.scheduler.status(Origin.RULE).left

    @property
    def restarts(self) -> int:
        """How often a worker died and was started again."""
        return sum(queue.restarts for queue in self.scheduler.queues)

    def warm_up(self) -> None:
        self._rules.warm_up()

    def hurry(self, keys: Iterable[str]) -> None:
        self._rules.hurry(keys)

    def check_draft(self, draft: Row, listener: Callable[[RowResult], None]) -> None:
        """Check a text that is still being typed. Only the latest draft is answered."""
        self._draft_listener, self.scheduler.detector(RowRules).draft = listener, draft
        self._rules.request([DRAFT], is_counted=False)
        self._rules.hurry([DRAFT])

    def drop_draft(self) -> None:
        self._draft_listener = self.scheduler.detector(RowRules).draft = None
        self._rules.request([DRAFT], is_counted=False)

    def poll(self) -> None:
        findings, update, is_news = self._review.findings, Update(), False
        columns = len(findings.columns)
        for detector, detections in self.scheduler.poll():
            if (drafted := detections.rows.get(DRAFT)) and self._draft_listener:
                self._draft_listener(drafted)
            changed = findings.take(detector.origin, detections)
            if changed or detections.document:
                self.scheduler.follow(Changes(changed), after=detector)
                update.rows |= changed
                is_news = True
        update.columns = len(findings.columns) > columns
        if is_news:
            self._review.announce(update)

    def wait(self, origin: Origin, progress: Progress = silent, fetching: Progress | None = silent) -> None:
        """Until those detectors are done. With no `fetching`, or until they need a model that is not there."""
        while (status := self.scheduler.status(origin)).is_busy or (status.missing_models and fetching):
            for model in status.missing_models if fetching else ():
                ensure_model(model, fetching or silent)
                self._woken.set()
            self._woken.wait(1)  # with no limit, Ctrl+C would go unnoticed on Windows
            self._woken.clear()
            self.poll()
            progress(status.total - status.left, status.total)
        if error := self.scheduler.errors.pop(origin, None):
            raise ReviewerError(error)

    def close(self) -> None:
        self._review.unsubscribe(self._follow)
        self.scheduler.close()

    def _follow(self, update: Update) -> None:
        if update.by_analyst:
            self.scheduler.follow(Changes(update.rows, update.reworded, update.profile, update.documents))


def check_fully(review: Review, optional: Collection[Origin] = ()) -> Scheduler:
    """Run the rules and those optional detectors to their end. The scheduler that is returned has the detectors."""
    with contextlib.closing(Checker(review, optional=optional)) as checker:
        for origin in checker.scheduler.origins:
            checker.wait(origin)
    return checker.scheduler
