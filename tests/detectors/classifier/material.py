"""Requirements of a team to which "park" and "stage" are ambiguous, as no default model could know."""

import csv

from reviewer.review import triage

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


def silence_rules(review, key):
    """Switch off the rules that flag the row, so that only the classifier is left."""
    for rule in {judged.finding.rule for judged in review.findings.of(key)} - {"likely-ambiguous"}:
        triage.switch_rule(review, rule, False)
