"""Records the figures in resources/measured.json and in the tables of docs/figures.md.

From a checkout: `python -m reviewer.evaluation.record CORPUS`
"""

import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import msgspec

from reviewer.detectors.learning.metrics import Confusion
from reviewer.evaluation.corpus import (
    FR_NFR,
    QURE,
    RULE_OF_SET,
    Measurement,
    exempted_comparatives,
    generalisation,
    measure,
)
from reviewer.evaluation.held_out import Split
from reviewer.evaluation.rule_figures import rule_figures
from reviewer.evaluation.samples import FRESH, TOP_UP, TUNING, precisions, read_labels
from reviewer.evaluation.scores import ANY_RULE, BLOCKING_WORDING, CALM, CULPRIT, FLAG_ALL, Scores
from reviewer.host.folders import resource
from reviewer.language.models import ENGLISH, ensure_model
from reviewer.language.parser import load_parser

Cells = Sequence[object]
_FEWEST_ROWS = 20  # smaller documents are tool samples, not specifications
_WORDING = (
    ("QuRE, Tier 1 wording", QURE, BLOCKING_WORDING),
    ("QuRE, any tier", QURE, ANY_RULE),
    ("FR-NFR, Tier 1 wording", FR_NFR, BLOCKING_WORDING),
)


def record(corpus: Path, page: Path) -> None:
    parser = load_parser(ensure_model(ENGLISH))
    measured = measure(corpus, parser)
    if measured.unreadable:
        sys.exit("\n".join(measured.unreadable.values()))
    right = Counter(label.place[0] for labels in measured.labels.values() for label in labels if label.is_right)
    data = {
        "rules": rule_figures(measured),
        "figures": measured.figures(),
        "right_findings": dict(sorted(right.items())),
    }
    resource("measured.json").write_bytes(msgspec.json.format(msgspec.json.encode(data)) + b"\n")
    tables = {
        "public": _public(measured),
        "rows": _rows(measured),
        "unseen": _unseen(measured, generalisation(corpus, parser)),
        "samples": _samples(measured),
        "clauses": _clauses(measured),
        "exemption": _exemption(measured),
        "documents": _documents(measured),
    }
    text = page.read_text("utf-8")
    for name, rows in tables.items():
        place = re.search(rf"<!-- table: {name} -->\n((?:\|.*\n)*)", text)
        if place is None:
            sys.exit(f"{page} has no place for the table {name}.")
        text = text[: place.start(1)] + _markdown(rows) + text[place.end(1) :]
    page.write_text(text, "utf-8", newline="\n")


def _markdown(rows: Iterable[Cells]) -> str:
    header, *body = rows
    return "".join(f"| {' | '.join(map(str, cells))} |\n" for cells in (header, ["---"] * len(header), *body))


def _pair(counts: Confusion) -> str:
    return f"{counts.precision.value:.2f} at {counts.recall.value:.2f}"


def _public(measured: Measurement) -> Iterator[Cells]:
    yield "Measure", "Precision", "Recall", "MCC", "Unread quarter: precision at recall", "Flagging everything"
    for name, file, key in (*_WORDING, *((f"`{rule}`", file, rule) for file, rule in RULE_OF_SET.items())):
        whole, unread = measured.scores[file], measured.unread[file]
        counts = (whole.groups | whole.rules)[key]
        quarter = "-" if file == QURE else _pair((unread.groups | unread.rules)[key])
        yield name, counts.precision, counts.recall, f"{counts.mcc:.2f}", quarter, _pair(whole.groups[FLAG_ALL])


def _rows(measured: Measurement) -> Iterator[Cells]:
    yield "FR-NFR", "All rows", "Unread quarter"
    for name in (CULPRIT, CALM):
        yield name.capitalize(), measured.scores[FR_NFR].shares[name], measured.unread[FR_NFR].shares[name]


def _unseen(measured: Measurement, splits: dict[Split, dict[str, Scores]]) -> Iterator[Cells]:
    yield "Precision at recall", "Unseen sentences", "Unseen words", "Fitted to the other set only"
    for name, file, key in _WORDING:
        yield name, *(_pair(scores[file].groups[key]) for scores in (measured.scores, *splits.values()))


def _samples(measured: Measurement) -> Iterator[Cells]:
    yield "Rule", "Before tuning", "Fresh, as drawn", "Top-up, as drawn", "Fresh and top-up, still reported"
    columns = [precisions(read_labels(sample)) for sample in (TUNING, FRESH, TOP_UP)]
    now = precisions([*measured.labels[FRESH], *measured.labels[TOP_UP]])
    for rule in sorted({rule for column in columns for rule in column}):
        counts = (f"{column[rule].part} of {column[rule].whole}" if rule in column else "-" for column in columns)
        yield f"`{rule}`", *counts, now.get(rule, "-")


def _clauses(measured: Measurement) -> Iterator[Cells]:
    yield "Words within", "Precision", "Recall", "Baseline: from the marker to the next comma"
    for kind, scores in measured.clauses.items():
        yield kind.capitalize(), scores.parser.precision, scores.parser.recall, _pair(scores.baseline)


def _exemption(measured: Measurement) -> Iterator[Cells]:
    every, bare = exempted_comparatives([row for rows in measured.documents.values() for row in rows])
    yield "Comparatives in the documents", "Share within a condition"
    yield "All", every
    yield "Those with no baseline, which would otherwise be flagged", bare


def _documents(measured: Measurement) -> Iterator[Cells]:
    yield "Document", "Rows", "Findings a row", "Of full weight", "Blocking"
    for name, rows in measured.documents.items():
        if len(rows) >= _FEWEST_ROWS:
            every = [finding for row in rows for finding in row.findings]
            full = [finding for finding in every if not finding.is_light]
            counts = (len(every), len(full), sum(finding.tier == 1 for finding in full))
            yield name, len(rows), *(f"{count / len(rows):.2f}" for count in counts)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    record(Path(sys.argv[1]), resource().parent / "docs" / "figures.md")
