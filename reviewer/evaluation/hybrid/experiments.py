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
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

from reviewer.detectors.learning.metrics import Confusion, f_score
from reviewer.evaluation.hybrid.preprocessing import Split
from reviewer.language.embeddings import Vectors
from reviewer.model.progress import Progress, silent

WORDS, CHARACTERS, EMBEDDING = HYBRID = ("TF-IDF", "Char", "SBERT")
COMBINATIONS = [chosen for size in (1, 2, 3) for chosen in combinations(HYBRID, size)]
# The paper's text gives neither the size of the word vocabulary nor these settings. They are the usual ones.
_WORD_FEATURES = 5000
_CHARACTER_FEATURES = 3000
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


def feature_blocks(rows: Rows, train: NDArray[np.intp]) -> dict[str, Any]:
    """Each kind of feature for all rows, at length 1. Vocabularies and IDF come from the training rows alone."""
    words = TfidfVectorizer(ngram_range=(1, 3), max_features=_WORD_FEATURES, token_pattern=r"\S+")
    characters = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 5), max_features=_CHARACTER_FEATURES)
    seen = [rows.cleaned[index] for index in train]
    return {
        WORDS: words.fit(seen).transform(rows.cleaned),
        CHARACTERS: characters.fit(seen).transform(rows.cleaned),
        EMBEDDING: sparse.csr_matrix(rows.vectors),
    }


def run_splits(
    rows: Rows, splits: Sequence[Split], seed: int, progress: Progress = silent
) -> dict[Setup, list[Predictions]]:
    outcomes: dict[Setup, list[Predictions]] = {(chosen, name): [] for chosen in COMBINATIONS for name in CLASSIFIERS}
    for train, test in splits:
        blocks = feature_blocks(rows, train)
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
