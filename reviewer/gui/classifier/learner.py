"""Learns from the analyst's decisions in the pauses between them, and says what moved."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication

from reviewer.gui.dialogs.settle_many import settle
from reviewer.gui.panels.panel import CardSection
from reviewer.gui.session import Banner
from reviewer.gui.text import label
from reviewer.gui.widgets import column
from reviewer.gui.workbench import Workbench
from reviewer.model.decision import JudgedFinding
from reviewer.review import learning
from reviewer.review.learning import LearningChoices, Move, move_of
from reviewer.review.state import Update

_PAUSE_MS = 600
_ROWS_AT_ONCE = 50  # so that a key press never waits for more than a few milliseconds
_WORTH_SAYING = 0.1  # of likelihood
_SAYS = {
    Move.HIDDEN: "{:,} moved to the less likely ones",
    Move.SHOWN: "{:,} came up from the less likely ones",
    Move.DOUBTED: "{:,} blocking could be dismissed",
}


class Learner(QObject):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self._workbench, self._session, self._review = workbench, workbench.session, workbench.review
        self.choices = learning.stored_choices(self._review.project)
        self._carried = learning.carried_lesson(self._review.project)
        self._taught = {one.key for one in learning.teaching_decisions(self._review.state, self.choices)}
        self._steps: Iterator[None] | None = None
        self._is_due = False
        self._spared: set[str] = set()  # rows that were current when a lesson came
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._step)
        self._session.updated.connect(self._follow)
        self._session.current_changed.connect(self._catch_up)
        self._session.closing.connect(self._timer.stop)

    @property
    def is_busy(self) -> bool:
        return self._timer.isActive()

    def switch(self) -> None:
        self._choose(replace(self.choices, is_on=not self.choices.is_on))

    def use_stored_model(self) -> None:
        self._carried = learning.carried_lesson(self._review.project)
        self._start_again()

    def review(self, move: Move) -> None:
        moved = [one for one in self._review.findings.everywhere(less_likely=True) if move_of(one) is move]
        titles = {
            Move.HIDDEN: "These are among the less likely findings, because you dismissed others like them",
            Move.DOUBTED: "These block until you dismiss them, as you did others like them",
        }
        settle(self._workbench, self._session, moved, titles[move])

    def _choose(self, choices: LearningChoices) -> None:
        self._session.store(lambda: self._review.file.remember(learning.STORED_CHOICES, choices))
        self.choices = choices
        self._start_again()

    def _undo(self, keys: set[str]) -> None:
        self._choose(replace(self.choices, ignored=self.choices.ignored | keys))

    def _start_again(self) -> None:
        self._steps, self._is_due = self._learn(is_asked=True), False
        self._timer.start(0)

    def _follow(self, update: Update) -> None:
        if update.by_analyst:
            self._learn_soon()

    def _catch_up(self) -> None:
        if self._spared - {self._session.row and self._session.row.key}:
            self._learn_soon()

    def _learn_soon(self) -> None:
        self._is_due = True
        self._timer.start(0 if self._steps else _PAUSE_MS)

    def _step(self) -> None:
        if QApplication.activeModalWidget() or QApplication.activePopupWidget():  # it may list findings
            self._timer.start(_PAUSE_MS)
            return
        if self._steps is None:
            self._steps, self._is_due = self._learn(is_asked=False), False
        if next(self._steps, True) is None:
            self._timer.start(0)
        else:
            self._steps = None
            if self._is_due:
                self._timer.start(_PAUSE_MS)

    def _learn(self, *, is_asked: bool) -> Iterator[None]:
        """Unless the analyst asked for this, the current row stays as it is until they leave it."""
        review, findings = self._review, self._review.findings
        decisions = learning.teaching_decisions(review.state, self.choices)
        yield
        lesson = learning.lesson_from(decisions, self.choices, self._carried)
        keys = list(review.state.order if lesson != findings.lesson or is_asked else self._spared)
        self._spared, moves = set(), Counter[Move]()
        for start in range(0, len(keys), _ROWS_AT_ONCE):
            yield
            some = set(keys[start : start + _ROWS_AT_ONCE])
            if not is_asked and self._session.row and self._session.row.key in some:
                self._spared.add(self._session.row.key)
            changed = findings.teach(lesson, some - self._spared)
            for key, before in changed.items():
                moves.update(learning.moves_between(before, findings.of(key, less_likely=True)))
            if changed:
                review.announce(Update(rows=set(changed)))
        known, self._taught = self._taught, {one.key for one in decisions} if lesson.decisions else set()
        self._tell(moves, set() if is_asked else self._taught - known)

    def _tell(self, moves: Counter[Move], new_decisions: set[str]) -> None:
        said = ", ".join(text.format(moves[move]) for move, text in _SAYS.items() if moves[move])
        if said and new_decisions:
            offers = {Move.HIDDEN: "See what moved…", Move.DOUBTED: "See the blocking ones…"}
            actions = [(text, partial(self.review, move)) for move, text in offers.items() if moves[move]]
            undo = ("Undo", partial(self._undo, new_decisions))
            text = f"Learned from your decisions. Of similar open findings, {said}."
            self._session.noticed.emit(Banner(text, (undo, *actions), is_passing=True))
        elif said:
            self._session.status_message.emit(f"Of the open findings, {said}.")


class LiftSection(CardSection):
    def __init__(self) -> None:
        super().__init__()
        self.text = label(role="muted")
        self.setLayout(column(self.text))

    def show_finding(self, judged: JudgedFinding) -> None:
        self.setVisible(judged.decision is None and (abs(judged.lift) >= _WORTH_SAYING or judged.is_moved))
        self.text.setText(f"Findings like this one were {'confirmed' if judged.lift > 0 else 'dismissed'} before.")
