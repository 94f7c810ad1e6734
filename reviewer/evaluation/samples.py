"""Random samples of findings from the corpus documents, and the verdicts on them.

A label holds a row's digest and never its text, which belongs to other people.
"""

import csv
import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from reviewer.evaluation.documents import CheckedRow
from reviewer.host.folders import resource
from reviewer.learning.folds import digest
from reviewer.learning.metrics import Share
from reviewer.model.finding import Finding

TUNING, FRESH = "tuning", "fresh"
Place = tuple[str, str, int, int]  # rule, row digest, start, end


@dataclass(frozen=True, slots=True)
class Label:
    document: str
    row: str
    place: Place
    is_right: bool


def place_of(row: CheckedRow, finding: Finding) -> Place:
    return finding.rule, digest(row.statement.text), finding.start, finding.end


def read_labels(sample: str) -> list[Label]:
    with resource("labels", f"{sample}.csv").open(encoding="utf-8", newline="") as file:
        return [
            Label(
                line["document"],
                line["row"],
                (line["rule"], line["digest"], int(line["start"]), int(line["end"])),
                line["verdict"] == "right",
            )
            for line in csv.DictReader(file)
        ]


def draw(
    rows: Sequence[CheckedRow], rule: str, size: int, without: Iterable[Label] = ()
) -> list[tuple[CheckedRow, Finding]]:
    """Up to `size` of a rule's findings, from rows on which it has no label yet. A repeated row counts once.

    A Tier 1 rule is judged on the findings that can fail the gate, so its light ones are left out.
    """
    used = {label.place[:2] for label in without}
    own = ((row, found) for row in rows for found in row.findings if found.rule == rule)
    places = {place_of(row, found): (row, found) for row, found in own if not (found.tier == 1 and found.is_light)}
    open_places = sorted(place for place in places if place[:2] not in used)
    return [places[place] for place in random.Random(rule).sample(open_places, min(size, len(open_places)))]


def precisions(labels: Iterable[Label]) -> dict[str, Share]:
    verdicts = defaultdict(list)
    for label in labels:
        verdicts[label.place[0]].append(label.is_right)
    return {rule: Share.of(verdicts[rule]) for rule in sorted(verdicts)}


def still_found(labels: Iterable[Label], rows: Sequence[CheckedRow]) -> list[Label]:
    """The labels whose finding the rules still report."""
    places = {place_of(row, finding) for row in rows for finding in row.findings}
    return [label for label in labels if label.place in places]
