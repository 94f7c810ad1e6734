"""Seven feature combinations by three classifiers, on each split."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
from imblearn.over_sampling import SMOTE
from numpy.typing import NDArray
from scipy import sparse
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

from reviewer.detectors.classifier.reader import EMBEDDING, HYBRID, feature_blocks, new_vectorizers
from reviewer.detectors.learning.metrics import Confusion, f_score
from reviewer.evaluation.hybrid.preprocessing import Split
from reviewer.language.embeddings import Vectors
from reviewer.model.progress import Progress, silent

COMBINATIONS = [chosen for size in (1, 2, 3) for chosen in combinations(HYBRID, size)]
# The paper's text does not give these settings. They are the usual ones.
_NEIGHBOURS = 5
CLASSIFIERS: dict[str, Callable[[int], Any]] = {
    "LR": lambda seed: LogisticRegression(max_iter=1000, random_state=seed),
    "RF": lambda seed: RandomForestClassifier(100, random_state=seed),
    "SVM": lambda seed: LinearSVC(max_iter=5000, random_state=seed),
}
METRICS = ("Accuracy", "Precision", "Recall", "F1", "Balanced accuracy", "MCC")

Setup = tuple[tuple[str, ...], str]  # the features, and the classifier


@dataclass(frozen=True, slots=True)
class Rows:
    cleaned: Sequence[str]
    vectors: Vectors
    labels: NDArray[np.bool_]


@dataclass(frozen=True, slots=True)
class Predictions:
    """What one model made of one split's test rows."""

    labels: NDArray[np.bool_]
    margins: NDArray[np.float64]  # above 0 for ambiguous

    @property
    def counts(self) -> Confusion:
        return Confusion.of(zip(self.labels.tolist(), (self.margins > 0).tolist(), strict=True))

    @property
    def metrics(self) -> dict[str, float]:
        counts = self.counts
        accuracy = (counts.hits + counts.passes) / len(self.labels)
        balanced = (counts.recall.value + counts.passes / max(1, counts.passes + counts.false_alarms)) / 2
        values = accuracy, counts.precision.value, counts.recall.value, f_score(counts), balanced, counts.mcc
        return dict(zip(METRICS, values, strict=True))


def blocks_for(rows: Rows, train: NDArray[np.intp]) -> dict[str, Any]:
    """Each kind of feature for all rows. Vocabularies and IDF come from the training rows alone."""
    seen = [rows.cleaned[index] for index in train]
    fitted = {family: vectorizer.fit(seen) for family, vectorizer in new_vectorizers().items()}
    return feature_blocks(fitted, rows.cleaned, rows.vectors)


def run_splits(
    rows: Rows, splits: Sequence[Split], seed: int, progress: Progress = silent
) -> dict[Setup, list[Predictions]]:
    outcomes: dict[Setup, list[Predictions]] = {(chosen, name): [] for chosen in COMBINATIONS for name in CLASSIFIERS}
    for train, test in splits:
        blocks = blocks_for(rows, train)
        smote = SMOTE(random_state=seed, k_neighbors=min(_NEIGHBOURS, np.bincount(rows.labels[train]).min() - 1))
        for chosen in COMBINATIONS:
            matrix = sparse.hstack([blocks[name] for name in chosen], format="csr")
            if chosen == (EMBEDDING,):
                matrix = matrix.toarray()
            balanced = smote.fit_resample(matrix[train], rows.labels[train])
            for name, make in CLASSIFIERS.items():
                progress(sum(map(len, outcomes.values())), len(outcomes) * len(splits))
                model = make(seed).fit(*balanced)
                if hasattr(model, "decision_function"):
                    margins = model.decision_function(matrix[test])
                else:
                    margins = model.predict_proba(matrix[test])[:, 1] - 0.5
                outcomes[chosen, name].append(Predictions(rows.labels[test], margins))
    return outcomes
