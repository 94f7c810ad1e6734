"""Splits labelled rows and finds a threshold, as the paper does."""

import math
import statistics
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from reviewer.detectors.learning.folds import digest
from reviewer.detectors.learning.metrics import Confusion
from reviewer.detectors.pragmatic.results import Outcome
from reviewer.evaluation.pragmatic.macro import macro_f

TUNING_SHARE = 0.6
FOLDS = 5
# The paper starts at 0.70, but MiniLM's cosines run lower than those of its embedder.
SWEEP = [step / 100 for step in range(30, 99)]


@dataclass(frozen=True, slots=True)
class Sample:
    document: str
    key: str
    text: str
    label: bool


def split(samples: Sequence[Sample]) -> tuple[list[Sample], list[Sample]]:
    """60:40 within each document and label. Ordered by content, so it is the same on every run."""
    strata: dict[tuple[str, bool], list[Sample]] = defaultdict(list)
    for sample in sorted(samples, key=lambda sample: digest(sample.text)):
        strata[sample.document, sample.label].append(sample)
    tuned = {digest(each.text) for rows in strata.values() for each in rows[: round(TUNING_SHARE * len(rows))]}
    return [s for s in samples if digest(s.text) in tuned], [s for s in samples if digest(s.text) not in tuned]


def lowest_agreement(outcome: Outcome, *, literal: bool = False) -> float:
    """The row is ambiguous at every threshold from this one up."""
    agreements = []
    for question in (question for question in outcome.questions if question.answer is None):
        agreement = None
        if (compared := question.comparison) is not None:
            agreement = compared.literal_agreement if literal else compared.agreement
        agreements.append(-math.inf if agreement is None else agreement)
    return min(agreements, default=math.inf)


def calibrated(rows: Sequence[tuple[bool, float]]) -> float:
    """From each row's label and lowest agreement: the mean of the best thresholds with one of five folds left out."""
    stratified = sorted(rows, key=lambda row: row[0])
    parts = ([row for place, row in enumerate(stratified) if place % FOLDS != fold] for fold in range(FOLDS))
    return round(statistics.fmean(map(_best_threshold, parts)), 2)


def _best_threshold(rows: Sequence[tuple[bool, float]]) -> float:
    """Of several that score alike, the middle one leaves the widest margin."""
    scores = {at: macro_f(Confusion.of((label, lowest <= at) for label, lowest in rows), 2) for at in SWEEP}
    best = max(scores.values())
    return statistics.median_low(at for at, score in scores.items() if score == best)
