"""Fails when a figure falls below its recorded value. docs/figures.md says how to record new ones."""

import json
from collections import Counter

import pytest

from reviewer.evaluation.corpus import measure
from reviewer.evaluation.rule_figures import rule_figures
from reviewer.evaluation.samples import FRESH, TOP_UP, read_labels
from reviewer.host.folders import resource
from reviewer.language.parser import load_parser

pytestmark = pytest.mark.timeout(900)
TOLERANCE = 0.01  # a fit differs a little between machines
RECORDED = json.loads(resource("measured.json").read_bytes())


def test_no_figure_falls_below_its_recorded_value(corpus, english_model):
    measured = measure(corpus, load_parser(english_model))
    now = measured.figures()
    assert {name: now[name] for name, value in RECORDED["figures"].items() if now[name] < value - TOLERANCE} == {}

    # A document that needs a missing program takes its labels with it.
    unseen = [
        label for sample in (FRESH, TOP_UP) for label in read_labels(sample) if label.document in measured.unreadable
    ]
    partial = {label.place[0] for label in unseen}
    figures = rule_figures(measured)
    for rule, recorded in RECORDED["rules"].items():
        assert rule in partial or figures[rule].precision >= recorded["precision"] - TOLERANCE, rule
    right = Counter(
        label.place[0] for labels in (*measured.labels.values(), unseen) for label in labels if label.is_right
    )
    assert {rule: right[rule] for rule, count in RECORDED["right_findings"].items() if right[rule] < 0.9 * count} == {}

    rows = [row for rows in measured.documents.values() for row in rows]
    assert sum(len(row.findings) for row in rows) < 2 * len(rows)
    matrix = [finding.rule for row in measured.documents["va-aware-rtm.xlsx"] for finding in row.findings]
    assert matrix.count("template-violation") <= 15
