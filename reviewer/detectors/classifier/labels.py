"""Which rows the analyst holds sound. A label belongs to the wording that was judged, so it outlasts a fix."""

from dataclasses import dataclass

from reviewer.detectors.detector import Requirements
from reviewer.model.finding import Part
from reviewer.model.row import Row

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


def label_of(state: Requirements, row: Row) -> Label | None:
    """One confirmed finding makes a row ambiguous, and dismissals alone make it clear. Its own label outranks both."""
    if row.label:
        return Label(row.key, row.label.text, row.label.is_ambiguous)
    verdicts = [
        (was_right, decision.time, decision.seen_text)
        for decision in state.decisions.get(row.key, {}).values()
        if decision.part is Part.TEXT and (was_right := decision.was_right) is not None
    ]
    if not verdicts:
        return None
    was_right, _, text = max(verdicts)
    return Label(row.key, text, was_right)


def labels_in(state: Requirements) -> list[Label]:
    return [label for row in state.live_rows() if (label := label_of(state, row))]


def label_name(state: Requirements, row: Row) -> str:
    """Empty if the row was reworded since."""
    label = label_of(state, row)
    return NAMES[label.is_ambiguous] if label and label.text == row.text else ""
