"""Requirements of a team to which "park" and "stage" are ambiguous, as no default model could know."""

import csv

from reviewer.detectors.rules.measured import figures
from reviewer.model.checks import Detections, RowResult
from reviewer.model.finding import Finding, Origin
from reviewer.review import triage
from reviewer.review.label_file import LabelLine, take_labels
from reviewer.review.state import Update

VAGUE = "The screen shall be user-friendly and intuitive."
EXACT = "The pump shall stop within 2 seconds of the alarm."
_THINGS = (
    *("crane", "pallet"), *("kiosk", "receipt"),
    *("router", "packet"), *("printer", "invoice"), *("drone", "photograph"),
    *("robot", "carton"), *("scanner", "passport"), *("server", "message"), *("tractor", "trailer"),
    *("clerk", "voucher"), *("ferry", "lorry"), *("oven", "tray"), *("planner", "shift"), *("lift", "trolley"),
    *("camera", "frame"),
)  # fmt: skip
_PAIRS = list(zip(_THINGS[::2], _THINGS[1::2], strict=True))
_CLEAR_VERBS = ("count", "weigh", "number", "delete", "list")
# The texts, each with its label.
HOUSE = {
    **{f"The {who} shall {('park', 'stage')[n % 2]} the {what}.": True for n, (who, what) in enumerate(_PAIRS)},
    **{f"The {who} shall {_CLEAR_VERBS[n % 5]} the {_PAIRS[n - 1][1]}.": False for n, (who, _) in enumerate(_PAIRS)},
}
UNSEEN = "The gantry shall park the container."


def write_rows(path, *rows, encoding="utf-8", delimiter=","):
    with path.open("w", newline="", encoding=encoding) as file:
        csv.writer(file, delimiter=delimiter).writerows(rows)
    return path


def write_labels(path, labelled):
    return write_rows(path, ("text", "label"), *((text, int(label)) for text, label in labelled.items()))


def label(review, labelled):
    take_labels(review, [LabelLine("", "", *each) for each in labelled.items()], "labels.csv")


def silence_rules(review, key):
    """Switch off the rules that flag the row, so that only the classifier is left."""
    for rule in {judged.finding.rule for judged in review.findings.of(key)} - {"likely-ambiguous"}:
        triage.switch_rule(review, rule, False)


def made_up(text, words, likelihood=0.0, rule="weak-word", tier=2):
    """By default it is just likely enough to be shown. Its origin keeps the tests from taking it as certain."""
    start, likelihood = text.index(words), likelihood or figures().thresholds.shown + 0.03
    return Finding(
        rule, tier, start, start + len(words), words, "Unclear.", origin=Origin.PRAGMATIC, likelihood=likelihood
    )


def flag(review, words, *settings, **more):
    """Puts a finding on those words in the rows that have them, whatever the shipped models make of them."""
    chosen = [row for row in review.state.live_rows() if words in row.text]
    results = {row.key: RowResult((made_up(row.text, words, *settings, **more),)) for row in chosen}
    review.announce(Update(rows=review.findings.take(f"made up: {words}", Detections(results))))


def on_words(review, words):
    return [judged for judged in review.findings.everywhere(less_likely=True) if judged.finding.text == words]
