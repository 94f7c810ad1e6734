"""The results of one study, and the paper's tests on them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, stdev

import numpy as np
from scipy.stats import wilcoxon

from reviewer.detectors.classifier.reader import HYBRID, WORDS
from reviewer.evaluation.hybrid.experiments import Predictions, Setup
from reviewer.evaluation.hybrid.preprocessing import Split, cues_in
from reviewer.evaluation.labelled import LabelledFile, LabelledRow

PROPOSED: Setup = (HYBRID, "SVM")
BASELINE: Setup = ((WORDS,), "SVM")


@dataclass(frozen=True, slots=True)
class Study:
    file: LabelledFile
    seed: int
    is_grouped: bool
    splits: Sequence[Split]  # the 80:20 split, then the five folds
    outcomes: Mapping[Setup, Sequence[Predictions]]  # one for each split
    agreement: tuple[int, float] | None = None  # the rows labelled twice, and Cohen's kappa
    bert: tuple[str, Predictions] | None = None  # its description, and how it did on the 80:20 split

    def baselines(self) -> dict[str, list[Predictions]]:
        labels = np.array([row.label for row in self.file.rows])
        flags = {
            "Flag every row": np.ones(len(labels)),
            "Flag the cue words": np.array([bool(cues_in(row.text)) for row in self.file.rows], float),
        }
        return {
            name: [Predictions(labels[test], flag[test]) for _, test in self.splits] for name, flag in flags.items()
        }

    def wilcoxon(self) -> tuple[float, float, float]:
        """The hybrid SVM's mean gain in F1 over the TF-IDF SVM, and the two-sided and one-sided p."""
        gains = np.subtract(by_fold(self.outcomes[PROPOSED], "F1"), by_fold(self.outcomes[BASELINE], "F1"))
        if not gains.any():
            return 0.0, 1.0, 1.0
        return float(gains.mean()), float(wilcoxon(gains).pvalue), float(wilcoxon(gains, alternative="greater").pvalue)

    def errors(self, label: bool) -> list[tuple[float, LabelledRow]]:
        """The rows with that label which the hybrid SVM got wrong out of fold, surest first."""
        wrong = [
            (float(margin), self.file.rows[index])
            for (_, test), outcome in zip(self.splits[1:], self.outcomes[PROPOSED][1:], strict=True)
            for index, margin in zip(test, outcome.margins, strict=True)
            if self.file.rows[index].label == label != (margin > 0)
        ]
        return sorted(wrong, key=lambda error: -abs(error[0]))


def by_fold(outcomes: Sequence[Predictions], metric: str) -> list[float]:
    return [outcome.metrics[metric] for outcome in outcomes[1:]]


def mean_and_spread(outcomes: Sequence[Predictions], metric: str) -> tuple[float, float]:
    values = by_fold(outcomes, metric)
    return fmean(values), stdev(values)


def ablations() -> dict[str, Setup]:
    without = {f"Without {gone}": (tuple(name for name in HYBRID if name != gone), "SVM") for gone in HYBRID}
    return {"All three": PROPOSED, **without}
