"""Chooses the one figure that each rule shows: from public labels where there are any, or else from a sample."""

from collections import Counter

from reviewer.detectors.learning.metrics import Share
from reviewer.evaluation.corpus import FR_NFR, QURE, RULE_OF_SET, Measurement
from reviewer.evaluation.samples import FRESH, TOP_UP, precisions, read_labels
from reviewer.model.finding import WORDING_RULES
from reviewer.model.rule_info import Accuracy

_SMALLEST_SAMPLE = 5
_WORDING_SOURCE = "QuRE's reviews and the model-labelled FR-NFR set, out of fold"
_SET_SOURCES = {
    "pronouns.csv": "ReqEval 2020",
    "coordination.csv": "MAANA's candidates",
    "attachment.csv": "MAANA's candidates",
}
_SAMPLE_SOURCE = "a model-labelled random sample of findings in public requirements"


def rule_figures(measurement: Measurement) -> dict[str, Accuracy]:
    figures = {}
    drawn = Counter(label.place[0] for sample in (FRESH, TOP_UP) for label in read_labels(sample))
    sampled = precisions([*measurement.labels[FRESH], *measurement.labels[TOP_UP]])
    for rule, share in sampled.items():
        changed = "; the rule was corrected after it was drawn" if share.whole < drawn[rule] else ""
        figures[rule] = _accuracy(share, _SAMPLE_SOURCE + changed)

    as_drawn = precisions(read_labels(FRESH))

    def beside(rule: str) -> str:
        """Public sets hold chosen candidates, so they can flatter a rule."""
        share = as_drawn.get(rule)
        return f"; {share.value:.0%} in a model-labelled sample from whole specifications" if share else ""

    for rule in WORDING_RULES:
        parts = [measurement.scores[file].rules[rule].precision for file in (QURE, FR_NFR)]
        pooled = Share(sum(share.part for share in parts), sum(share.whole for share in parts))
        figures[rule] = _accuracy(pooled, _WORDING_SOURCE + beside(rule))
    for file, rule in RULE_OF_SET.items():
        counts = measurement.scores[file].rules[rule]
        figures[rule] = _accuracy(counts.precision, _SET_SOURCES[file] + beside(rule), round(counts.recall.value, 3))
    return {rule: figures[rule] for rule in sorted(figures) if (figures[rule].sample or 0) >= _SMALLEST_SAMPLE}


def _accuracy(precision: Share, source: str, recall: float | None = None) -> Accuracy:
    return Accuracy(round(precision.value, 3), source, recall, precision.whole)
