"""Random samples of findings from the corpus documents, and the verdicts on them.

A label holds a row's digest and never its text, which belongs to other people. To print a sample for labelling:
`python -m reviewer.evaluation.samples RULE DOCUMENT ...`
"""

import csv
import random
import sys
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from reviewer.detectors.learning.folds import digest
from reviewer.detectors.learning.metrics import Share
from reviewer.detectors.registry import rules_for
from reviewer.evaluation.documents import CheckedRow, check_file
from reviewer.host.folders import resource
from reviewer.language.models import ENGLISH, ensure_model
from reviewer.language.parser import load_parser
from reviewer.model.finding import Finding
from reviewer.model.profile import Profile

TUNING, FRESH, TOP_UP = "tuning", "fresh", "top-up"
_LARGEST = 100
Place = tuple[str, str, int, int]  # rule, row digest, start, end


@dataclass(frozen=True, slots=True)
class SampleLabel:
    document: str
    row: str
    place: Place
    is_right: bool


def place_of(text: str, finding: Finding) -> Place:
    return finding.rule, digest(text), finding.start, finding.end


def read_labels(sample: str) -> list[SampleLabel]:
    with resource("labels", f"{sample}.csv").open(encoding="utf-8", newline="") as file:
        return [
            SampleLabel(
                line["document"],
                line["row"],
                (line["rule"], line["digest"], int(line["start"]), int(line["end"])),
                line["verdict"] == "right",
            )
            for line in csv.DictReader(file)
        ]


def draw(
    rows: Sequence[CheckedRow], rule: str, size: int, without: Iterable[SampleLabel] = (), *, full_weight: bool = False
) -> list[tuple[CheckedRow, Finding]]:
    """Up to `size` of a rule's findings, from rows on which it has no label yet. A repeated row counts once.

    A Tier 1 rule is judged on the findings that can fail the gate, which is what `full_weight` is for.
    """
    used = {label.place[:2] for label in without}
    own = ((row, found) for row in rows for found in row.findings if found.rule == rule)
    places = {
        place_of(row.statement.text, found): (row, found) for row, found in own if not (full_weight and found.is_light)
    }
    open_places = sorted(place for place in places if place[:2] not in used)
    return [places[place] for place in random.Random(rule).sample(open_places, min(size, len(open_places)))]


def precisions(labels: Iterable[SampleLabel]) -> dict[str, Share]:
    verdicts = defaultdict(list)
    for label in labels:
        verdicts[label.place[0]].append(label.is_right)
    return {rule: Share.of(verdicts[rule]) for rule in sorted(verdicts)}


def _print_sample(rule: str, paths: Sequence[Path]) -> None:
    """In the columns of a label file, and then the text, to judge by and to delete."""
    parser, info = load_parser(ensure_model(ENGLISH)), rules_for(Profile())[rule]
    rows = [row for path in paths for row in check_file(path, parser)]
    out = csv.writer(sys.stdout, lineterminator="\n")
    out.writerow(["rule", "document", "row", "digest", "start", "end", "verdict", "flagged", "text"])
    for row, found in draw(
        rows, rule, _LARGEST, read_labels(TUNING), full_weight=info.tier == 1 or bool(info.tier_note)
    ):
        text = row.statement.text
        out.writerow([rule, row.document, row.id, *place_of(text, found)[1:], "", found.text, text])


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    _print_sample(sys.argv[1], [Path(name) for name in sys.argv[2:]])
