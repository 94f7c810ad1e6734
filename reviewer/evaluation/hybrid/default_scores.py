"""The default model's figures, beside its parts and the trivial baselines."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

import numpy as np

from reviewer.detectors.classifier.verdict import THRESHOLD, RowFeatures, probability_of
from reviewer.detectors.learning.metrics import Confusion, f_score
from reviewer.evaluation.hybrid.markdown import table
from reviewer.evaluation.hybrid.preprocessing import SEED

_BANDS = (0, 0.1, 0.2, 0.4, 0.6, 0.8, 1.001)
_RESAMPLES = 1000


@dataclass(frozen=True, slots=True)
class OutOfFold:
    file: str
    label: bool
    evidence: RowFeatures
    probability: float
    probability_with_cut_lists: float


_JUDGES: dict[str, Callable[[OutOfFold], float]] = {
    "Flag every row": lambda _: 1,
    "Flag every row with a listed word": lambda row: bool(row.evidence.suspects),
    "Sentence model alone": lambda row: probability_of(row.evidence.reading.sentence),
    "Tagger alone": lambda row: row.evidence.reading.tagged,
    "Listed words alone": lambda row: 1 - math.prod(1 - suspect[2] for suspect in row.evidence.suspects),
    "Default model": lambda row: row.probability,
    "Default model, lists cut back": lambda row: row.probability_with_cut_lists,
}


def report(rows: Sequence[OutOfFold]) -> str:
    files = {name: [row for row in rows if row.file == name] for name in dict.fromkeys(row.file for row in rows)}
    scores = [(name, judge, *_scores(some, judge)) for name, some in files.items() for judge in _JUDGES]
    bands = [(name, *band) for name, some in files.items() for band in _calibration(some)]
    return "\n\n".join(
        [
            table(["File", "Judge", "Precision", "Recall", "F1", "95% interval of F1", "MCC"], scores),
            table(["File", "Probability", "Rows", "Mean probability", "Share labelled ambiguous"], bands),
        ]
    )


def _scores(rows: Sequence[OutOfFold], judge: str) -> tuple[float, float, float, str, float]:
    counts = Confusion.of((row.label, _JUDGES[judge](row) >= THRESHOLD) for row in rows)
    shares = np.array([counts.hits, counts.false_alarms, counts.misses, counts.passes]) / len(rows)
    resampled = np.random.default_rng(SEED).multinomial(len(rows), shares, _RESAMPLES).tolist()
    low, high = np.percentile([f_score(Confusion(*drawn)) for drawn in resampled], [2.5, 97.5])
    return counts.precision.value, counts.recall.value, f_score(counts), f"{low:.2f}-{high:.2f}", counts.mcc


def _calibration(rows: Sequence[OutOfFold]) -> Iterator[tuple[str, int, float, float]]:
    for low, high in pairwise(_BANDS):
        if band := [row for row in rows if low <= row.probability < high]:
            mean, share = fmean(row.probability for row in band), fmean(row.label for row in band)
            yield f"{low:.1f}-{high:.1f}", len(band), mean, share
