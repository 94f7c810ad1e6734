"""The paper's measures: each is the mean over the ambiguous and the clear class."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from reviewer.detectors.learning.f_score import f_score
from reviewer.detectors.learning.metrics import Confusion, Share

Pair = tuple[bool, bool]  # the label, and whether it was flagged
_RESAMPLES = 1000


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
