"""The analyst's labels. A label belongs to the wording that was judged, so it still teaches after the row is fixed."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from reviewer.detectors.rules.classified.likely_ambiguous import RULE
from reviewer.model.action import Change
from reviewer.model.decision import Decision, State
from reviewer.model.row import Row, RowLabel
from reviewer.review.review import Review
from reviewer.review.wording import counted

LABELS = {
    **dict.fromkeys(("ambiguous", "1", "1.0", "yes", "true"), True),
    **dict.fromkeys(("clear", "0", "0.0", "no", "false"), False),
}
NAMES = {True: "ambiguous", False: "clear"}


@dataclass(frozen=True, slots=True)
class Label:
    key: str
    text: str  # as it read when it was judged
    is_ambiguous: bool
    is_marked: bool  # otherwise it follows from a decision on the classifier's finding


def decisions_on(review: Review, key: str) -> list[Decision]:
    """Those on the classifier's finding, latest first."""
    decisions = (each for each in review.state.decisions.get(key, {}).values() if each.family == RULE.info.id)
    return sorted(decisions, key=lambda decision: decision.time, reverse=True)


def label_of(review: Review, row: Row) -> Label | None:
    if row.label:
        return Label(row.key, row.label.text, row.label.is_ambiguous, is_marked=True)
    for decision in decisions_on(review, row.key) if row.key in review.state.decisions else ():
        if decision.state is not State.OPEN:
            return Label(row.key, decision.seen_text, decision.state is State.CONFIRMED, is_marked=False)
    return None


def current_label(review: Review, row: Row) -> Label | None:
    """The row's label, unless the row was reworded since."""
    label = label_of(review, row)
    return label if label and label.text == row.text else None


def labels_in(review: Review) -> list[Label]:
    return [label for row in review.state.live_rows() if (label := label_of(review, row))]


def mark(review: Review, keys: Iterable[str], is_ambiguous: bool | None) -> bool:
    """One undo step. None takes the marks away."""
    marks = dict.fromkeys(keys, is_ambiguous)
    what = review.state.rows[next(iter(marks))].id if len(marks) == 1 else counted(len(marks), "requirement")
    title = f"Remove the label of {what}" if is_ambiguous is None else f"Label {what} as {NAMES[is_ambiguous]}"
    return set_labels(review, marks, title)


def set_labels(review: Review, marks: Mapping[str, bool | None], title: str) -> bool:
    rows = review.state.rows
    return review.perform(title, [Change(rows[key], _marked(rows[key], value)) for key, value in marks.items()])


def _marked(row: Row, is_ambiguous: bool | None) -> Row:
    return replace(row, label=None if is_ambiguous is None else RowLabel(row.text, is_ambiguous))
