"""Turns a project's decisions into a lesson, which moves similar open findings."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from reviewer.detectors.classifier.model_file import STORED_MODELS, latest_model
from reviewer.detectors.learning.lesson import Lesson, learn
from reviewer.detectors.rules.measured import figures
from reviewer.model.decision import Decision, JudgedFinding, State
from reviewer.model.errors import ReviewerError
from reviewer.model.finding import Finding, Origin
from reviewer.project.file import ProjectFile
from reviewer.review.state import ReviewState

STORED_CHOICES = "learning"
_MOST_DECISIONS = 2000  # the latest; this bounds the time that learning takes
_UNWEIGHED = 0.5  # the likelihood of a finding that no model weighed


class Move(Enum):
    HIDDEN = auto()  # among the less likely findings
    SHOWN = auto()
    DOUBTED = auto()  # it would be hidden, but it blocks


@dataclass(frozen=True, slots=True)
class LearningChoices:
    """Stored as JSON, so every field needs a default."""

    is_on: bool = True
    ignored: frozenset[str] = frozenset()  # the keys of decisions whose teaching was undone


def stored_choices(project: ProjectFile | None) -> LearningChoices:
    with contextlib.suppress(ReviewerError):
        return (project and project.recall(STORED_CHOICES, LearningChoices)) or LearningChoices()
    return LearningChoices()


def carried_lesson(project: ProjectFile | None) -> Lesson:
    with contextlib.suppress(ReviewerError):  # the classifier reports a damaged model
        return latest_model(project.recall(STORED_MODELS, list[str]) if project else None).lesson
    return Lesson()


def teaching_decisions(state: ReviewState, choices: LearningChoices) -> list[Decision]:
    """Oldest first."""
    decisions = [
        decision
        for of_row in state.decisions.values()
        for decision in of_row.values()
        if decision.key not in choices.ignored and decision.was_right is not None
    ]
    decisions.sort(key=lambda one: (one.time, state.index.get(one.requirement, -1), one.seen_start, one.key))
    return decisions[-_MOST_DECISIONS:]


def lesson_from(decisions: list[Decision], choices: LearningChoices, carried: Lesson) -> Lesson:
    return learn(_verdicts(decisions), carried) if choices.is_on else Lesson()


def lesson_of(state: ReviewState, project: ProjectFile | None) -> Lesson:
    choices = stored_choices(project)
    return lesson_from(teaching_decisions(state, choices), choices, carried_lesson(project))


def move_of(judged: JudgedFinding) -> Move | None:
    """What the lesson has done to an open finding."""
    if judged.state is not State.OPEN:
        return None
    if judged.is_moved:
        return Move.SHOWN if judged.shown else Move.HIDDEN
    has_sunk = judged.lift < 0 and judged.finding.likelihood + judged.lift < figures().thresholds.shown
    return Move.DOUBTED if judged.blocks and has_sunk else None


def moves_between(before: Sequence[JudgedFinding], after: Sequence[JudgedFinding]) -> Iterator[Move]:
    """Of one row's findings under two lessons."""
    for old, new in zip(before, after, strict=True):
        if new.state is State.OPEN and old.shown != new.shown:
            yield Move.SHOWN if new.shown else Move.HIDDEN
        elif move_of(new) is Move.DOUBTED and move_of(old) is None:
            yield Move.DOUBTED


def _verdicts(decisions: list[Decision]) -> Iterator[tuple[Finding, bool]]:
    for decision in decisions:
        finding = decision.said
        if finding is None or finding.origin is Origin.ANALYST:  # a project of format 1 kept only the words
            finding = Finding(decision.family, 2, 0, 0, decision.phrase, "", likelihood=_UNWEIGHED)
        yield finding, bool(decision.was_right)
