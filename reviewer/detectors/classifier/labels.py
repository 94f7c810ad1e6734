"""The analyst's labels. A label belongs to the wording that was judged, so it still teaches after the row is fixed."""

from dataclasses import dataclass

from reviewer.detectors.detector import Requirements
from reviewer.model.decision import Decision, State
from reviewer.model.row import Row

LABELS = {
    **dict.fromkeys(("ambiguous", "1", "1.0", "yes", "true"), True),
    **dict.fromkeys(("clear", "0", "0.0", "no", "false"), False),
}
RULE_ID = "likely-ambiguous"
NAMES = {True: "ambiguous", False: "clear"}


@dataclass(frozen=True, slots=True)
class Label:
    key: str
    text: str  # as it read when it was judged
    is_ambiguous: bool
    is_marked: bool  # otherwise it follows from a decision on the classifier's finding


def decisions_on(state: Requirements, key: str) -> list[Decision]:
    """Those on the classifier's finding, latest first."""
    decisions = (each for each in state.decisions.get(key, {}).values() if each.family == RULE_ID)
    return sorted(decisions, key=lambda decision: decision.time, reverse=True)


def label_of(state: Requirements, row: Row) -> Label | None:
    if row.label:
        return Label(row.key, row.label.text, row.label.is_ambiguous, is_marked=True)
    for decision in decisions_on(state, row.key) if row.key in state.decisions else ():
        if decision.state is not State.OPEN:
            return Label(row.key, decision.seen_text, decision.state is State.CONFIRMED, is_marked=False)
    return None


def current_label(state: Requirements, row: Row) -> Label | None:
    """The row's label, unless the row was reworded since."""
    label = label_of(state, row)
    return label if label and label.text == row.text else None


def labels_in(state: Requirements) -> list[Label]:
    return [label for row in state.live_rows() if (label := label_of(state, row))]


def label_name(state: Requirements, row: Row) -> str:
    label = current_label(state, row)
    return NAMES[label.is_ambiguous] if label else ""
