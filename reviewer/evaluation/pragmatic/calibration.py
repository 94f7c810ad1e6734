"""The paper's measures, each the mean over both classes, and its way to split rows and find a threshold."""

import math
import random
import statistics
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from reviewer.detectors.learning.folds import digest
from reviewer.detectors.learning.metrics import Confusion, Share, f_score
from reviewer.detectors.pragmatic.results import Outcome

Pair = tuple[bool, bool]  # the label, and whether it was flagged
_RESAMPLES = 1000
TUNING_SHARE = 0.6
FOLDS = 5
# The paper starts at 0.70, but MiniLM's cosines run lower than those of its embedder.
SWEEP = [step / 100 for step in range(30, 99)]


@dataclass(frozen=True, slots=True)
class Macro:
    rows: int
    accuracy: float
    precision: float
    recall: float
    f1: float
    f2: float
    mcc: float
    f2_interval: tuple[float, float]  # 95%, by resampling the rows


def macro_f(counts: Confusion, beta: int) -> float:
    return sum(f_score(each, beta) for each in _both_classes(counts)) / 2


def macro_of(pairs: Sequence[Pair]) -> Macro:
    counts, chance = Confusion.of(pairs), random.Random(0)
    resampled = sorted(macro_f(Confusion.of(chance.choices(pairs, k=len(pairs))), 2) for _ in range(_RESAMPLES))
    return Macro(
        len(pairs),
        Share(counts.hits + counts.passes, len(pairs)).value,
        sum(each.precision.value for each in _both_classes(counts)) / 2,
        sum(each.recall.value for each in _both_classes(counts)) / 2,
        macro_f(counts, 1),
        macro_f(counts, 2),
        counts.mcc,
        (resampled[_RESAMPLES // 40], resampled[-_RESAMPLES // 40 - 1]),
    )


def _both_classes(counts: Confusion) -> tuple[Confusion, Confusion]:
    return counts, Confusion(counts.passes, counts.misses, counts.false_alarms, counts.hits)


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
