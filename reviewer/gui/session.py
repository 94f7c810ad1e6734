"""An open review as the window sees it: the current row and finding, the filter, and signals for every panel."""

import contextlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ParamSpec, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from reviewer.gui.fetching import fetch_models
from reviewer.gui.file_dialogs import ask_for_target, documents_folder
from reviewer.gui.messages import ask_text, choose, reporting_errors, warn
from reviewer.gui.tasks import run_task
from reviewer.gui.waker import Waker
from reviewer.host.files import free_name
from reviewer.host.settings import change_settings, load_settings
from reviewer.language.models import AnyModel
from reviewer.model.decision import JudgedFinding, State
from reviewer.model.errors import Cancelled, CannotStore, ReviewerError
from reviewer.model.finding import Origin
from reviewer.model.row import Row
from reviewer.review import triage
from reviewer.review.checking import Checker
from reviewer.review.filtering import RowFilter
from reviewer.review.matching import is_same
from reviewer.review.review import Review
from reviewer.review.state import Update
from reviewer.review.view import recall_view, remember_view

P = ParamSpec("P")
T = TypeVar("T")
_COUNTS_DELAY_MS = 120
_COUNTS_DELAY_WHILE_CHECKING_MS = 700
_VIEW_DELAY_MS = 2000
_FILE_NEWS_MS = 1000
_WARM_UP_DELAY_MS = 300  # the first paint goes first


@dataclass(frozen=True, slots=True)
class Banner:
    """A line below the view. One with a `key` stays closed once the analyst has closed it."""

    text: str
    actions: tuple[tuple[str, Callable[[], object]], ...] = ()
    key: str = ""
    is_passing: bool = False  # it goes by itself, though it has actions; one without any always does


class Session(QObject):
    updated = Signal(Update)
    counts_changed = Signal()  # follows `updated` after a pause, for what is slow to refresh
    progress_changed = Signal()
    filter_changed = Signal()
    current_changed = Signal()  # another row or finding is current, or that row changed
    row_wanted = Signal(str)  # asks the grid to go there
    finding_wanted = Signal()  # asks the grid to bring the current finding's words into sight
    next_wanted = Signal(JudgedFinding)  # that one is settled: on to the next open finding
    grid_wanted = Signal()  # asks for the grid's page, with the focus
    finish_typing = Signal()  # asks every field to commit what it holds
    noticed = Signal(Banner)
    status_message = Signal(str)
    moved = Signal()  # the project may have another path, or have become read-only
    closing = Signal()  # the project is still open, for whatever must stop or be saved

    def __init__(self, review: Review, parent: QWidget) -> None:
        super().__init__(parent)
        self._waker = Waker(self)
        self.review = review
        self.state = review.state
        self.findings = review.findings
        self.view = recall_view(review)
        self.row: Row | None = None
        self.finding: JudgedFinding | None = None
        # False when it is merely the row's first, so that "next finding" does not skip it.
        self.is_finding_chosen = False
        # What to offer when a detector stops, where trying again is not all that it takes.
        self.remedies: dict[Origin, tuple[tuple[str, Callable[[], object]], ...]] = {}
        self._widget = parent
        self._is_closed = False
        self._is_fetching = False
        self._has_name = False
        self._restarts_reported = 0
        self._counts_timer = QTimer(self, singleShot=True)
        self._counts_timer.timeout.connect(self.counts_changed)
        self._view_timer = QTimer(self, singleShot=True, interval=_VIEW_DELAY_MS)
        self._view_timer.timeout.connect(lambda: remember_view(review, self.view))
        self._file_timer = QTimer(self, interval=_FILE_NEWS_MS)
        self._file_timer.timeout.connect(self._hear_from_file)
        self._file_timer.start()
        self._waker.woken.connect(self._poll)
        self.checker = Checker(review, self._waker.wake, optional=list(Origin))
        QTimer.singleShot(_WARM_UP_DELAY_MS, self, lambda: None if self._is_closed else self.checker.warm_up())
        review.subscribe(self._follow)

    def close(self) -> None:
        self.closing.emit()
        self._is_closed = True
        for timer in (self._counts_timer, self._view_timer, self._file_timer):
            timer.stop()
        remember_view(self.review, self.view)
        self.checker.close()
        file = self.review.file
        with contextlib.closing(self.review), reporting_errors(self._widget):
            run_task(self._widget, f"Saving {file.path.name}", lambda _: file.publish())
            for text in file.take_notices():
                warn(self._widget, text)

    def do(self, action: Callable[P, object], /, *arguments: P.args, **options: P.kwargs) -> bool:
        """Run an action of the analyst's, after committing what is being typed. Return whether it went well."""
        self.finish_typing.emit()
        return self.attempt(action, *arguments, **options)

    def do_later(self, action: Callable[[], object]) -> None:
        """For a widget that the action would remove or rebuild."""
        QTimer.singleShot(0, self, lambda: None if self._is_closed else self.do(action))

    def attempt(self, action: Callable[P, object], /, *arguments: P.args, **options: P.kwargs) -> bool:
        with reporting_errors(self._widget):
            self.store(action, *arguments, **options)
            return True
        return False

    def store(self, action: Callable[P, T], /, *arguments: P.args, **options: P.kwargs) -> T:
        """If the project cannot take the change, offer a copy and run `action` again there.

        A command calls this after its dialog. Otherwise it would be run again whole, and ask for everything anew.
        """
        try:
            return action(*arguments, **options)
        except CannotStore as error:
            if choose(self._widget, f"{error}\n\nNothing done so far is lost.", "Save a copy elsewhere…") is None:
                raise Cancelled from error
        self.continue_elsewhere()
        return action(*arguments, **options)

    def decide(self, findings: Iterable[JudgedFinding], state: State, note: str | None = None) -> bool:
        self.ask_name()
        return self.store(triage.decide, self.review, findings, state, note)

    @property
    def needs_name(self) -> bool:
        with contextlib.suppress(ReviewerError):  # settings that cannot be read must not hold up a decision
            self._has_name = self._has_name or bool(load_settings().analyst)
            return not (self._has_name or self.review.file.read_only_because)
        return False

    def ask_name(self) -> None:
        """Before the first decision on this computer. Without an answer, the login name stands for good."""
        if self.needs_name:
            self._has_name, review = True, self.review
            prompt = "Your name, as it will stand on your decisions and in exports. File > Settings changes it."
            review.analyst = ask_text(self._widget, "Your name", prompt, review.analyst) or review.analyst
            with contextlib.suppress(ReviewerError):
                change_settings(analyst=review.analyst)

    def refuses_typing(self) -> bool:
        """Whether the project is read-only, which the analyst is then told."""
        if reason := self.review.file.read_only_because:
            self.status_message.emit(f"This project cannot be changed: {reason}.")
        return bool(reason)

    def continue_elsewhere(self) -> None:
        file = self.review.file
        proposal = free_name(documents_folder() / file.path.name, "copy")
        if (target := ask_for_target(self._widget, "Save a copy and continue there", proposal, "Project")) is None:
            raise Cancelled
        run_task(self._widget, f"Saving {target.name}", lambda _: file.continue_in(target))
        self.moved.emit()
        self.counts_changed.emit()

    def _hear_from_file(self) -> None:
        for text in self.review.file.take_notices():
            self.noticed.emit(Banner(text, (("Save a copy…", self.continue_elsewhere),)))
            self.moved.emit()

    @property
    def filter(self) -> RowFilter:
        return self.view.filter

    def change_view(self, **changes: Any) -> None:
        if (view := replace(self.view, **changes)) != self.view:
            self.view = view
            self._view_timer.start()

    def change_filter(self, **changes: Any) -> None:
        self._use_filter(replace(self.filter, **changes))

    def filter_only(self, **chosen: Any) -> None:
        """Drop every other filter, and show the result."""
        self._use_filter(replace(self.filter.cleared(), **chosen))
        self.grid_wanted.emit()

    def _use_filter(self, chosen: RowFilter) -> None:
        if chosen != self.filter:
            self.finish_typing.emit()
            self.change_view(filter=chosen)
            self.filter_changed.emit()
            self.set_current(self.row.key if self.row else None, self.finding)

    def shown_findings(self, key: str) -> list[JudgedFinding]:
        """Those in sight, the most important first."""
        found = self.findings.of(key, less_likely=self.filter.show_less_likely)
        return sorted(filter(self.filter.shows, found), key=lambda judged: judged.importance)

    def set_current(self, key: str | None, finding: JudgedFinding | None = None) -> None:
        """Without a finding that is in sight, the row's gravest open one becomes current."""
        self.row = self.state.rows[key] if key is not None and key in self.state.index else None
        shown = self.shown_findings(self.row.key) if self.row else []
        wanted = next((judged for judged in shown if finding and is_same(judged, finding)), None)
        if wanted is None or finding is not self.finding:
            self.is_finding_chosen = wanted is not None
        self.finding = wanted or min(shown, key=lambda judged: judged.state is not State.OPEN, default=None)
        if self.row:
            self.change_view(row=key)
        self.current_changed.emit()

    def go_to(self, key: str, finding: JudgedFinding | None = None) -> None:
        self.finish_typing.emit()
        if key in self.state.index:
            self.set_current(key, finding)
            self.row_wanted.emit(key)
            self.is_finding_chosen = finding is not None
            if finding:
                self.finding_wanted.emit()

    def resume_checking(self, origin: Origin = Origin.RULE) -> None:
        self.checker.scheduler.resume(origin)
        self.progress_changed.emit()

    def cancel_checking(self, origin: Origin = Origin.RULE) -> None:
        self.checker.scheduler.cancel(origin)
        self.progress_changed.emit()

    def fetch_models(self, title: str, models: Sequence[AnyModel]) -> None:
        self._is_fetching = True
        try:
            fetch_models(self._widget, title, models)
        finally:
            self._is_fetching = False
            self._waker.wake()

    def _follow(self, update: Update) -> None:
        self.updated.emit(update)
        if self.row and (update.profile or self.row.key in update.rows):
            self.set_current(self.row.key, self.finding)
        is_calm = update.by_analyst or not self.checker.is_busy
        delay = _COUNTS_DELAY_MS if is_calm else _COUNTS_DELAY_WHILE_CHECKING_MS
        if not 0 <= self._counts_timer.remainingTime() <= delay:
            self._counts_timer.start(delay)

    def _poll(self) -> None:
        if self._is_closed or self._is_fetching:
            return
        scheduler = self.checker.scheduler
        try:
            if (rules := scheduler.status(Origin.RULE)).missing_models:
                self.fetch_models(rules.title, rules.missing_models)
        except (ReviewerError, Cancelled) as error:
            scheduler.stop(
                Origin.RULE, str(error) or "Nothing can be checked until the language model has been fetched."
            )
        self.checker.poll()
        while scheduler.errors:
            origin, cause = scheduler.errors.popitem()
            actions = self.remedies.get(origin, (("Try again", partial(self.resume_checking, origin)),))
            self.noticed.emit(Banner(f"The {scheduler.status(origin).title.lower()} stopped. {cause}", actions))
        if self.checker.restarts > self._restarts_reported:
            self._restarts_reported = self.checker.restarts
            self.noticed.emit(
                Banner("The analysis stopped unexpectedly and was restarted. None of your work was lost.")
            )
        self.progress_changed.emit()
