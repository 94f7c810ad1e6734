"""Fits a model to an analyst's labels, and tries it against the current one on rows that neither has seen."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from scipy import optimize, sparse, special
from sklearn.feature_extraction import DictVectorizer
from sklearn.model_selection import StratifiedGroupKFold

from reviewer.detectors.classifier.model import (
    DEFAULT_SCORE,
    RISK_SCORE,
    ClassifierModel,
    correctable_signals,
    word_values,
)
from reviewer.detectors.classifier.reader import read_texts
from reviewer.detectors.classifier.reading import decode_reading
from reviewer.detectors.classifier.trial import FOLDS, TrainingExample, Trial, require_enough
from reviewer.detectors.classifier.verdict import AMBIGUOUS_FROM, RowFeatures
from reviewer.detectors.learning.folds import digest, near_copy_groups
from reviewer.detectors.learning.metrics import Confusion
from reviewer.detectors.rules.engine import check_rows
from reviewer.language.models import ENGLISH, MINILM, ensure_model
from reviewer.language.parser import load_parser
from reviewer.model.errors import ReviewerError
from reviewer.model.profile import Profile

# How far each kind of weight is expected to stray from 0. Few labels therefore leave the default model nearly as it is.
_SPREADS = {"bias": 1.5, DEFAULT_SCORE: 0.3, RISK_SCORE: 0.7, "length": 0.7}
_RULE_SPREAD = 0.7
_WORD_SPREAD = 1.5
_VECTOR_SPREAD = 1.0
_SMALLEST_WORD_WEIGHT = 0.02


def fit(rows: Sequence[RowFeatures], labels: Sequence[bool]) -> ClassifierModel:
    """Logistic regression that starts from the default model's log-odds."""
    described = [correctable_signals(row) for row in rows]
    signals, words = DictVectorizer(), DictVectorizer()
    blocks = [
        signals.fit_transform(described),
        words.fit_transform([word_values(row.text) | {"": 0.0} for row in rows]),  # it refuses to have no column
        sparse.csr_matrix([row.reading.vector for row in rows]),
    ]
    spreads = np.concatenate(
        [
            [_SPREADS.get(name, _RULE_SPREAD) for name in signals.feature_names_],
            np.full(blocks[1].shape[1], _WORD_SPREAD),
            np.full(blocks[2].shape[1], _VECTOR_SPREAD),
        ]
    )
    matrix = sparse.hstack(blocks, format="csr") @ sparse.diags(spreads)
    start, wanted = np.array([each[DEFAULT_SCORE] for each in described]), np.array(labels, float)

    def loss(weights: Any) -> tuple[float, Any]:
        scores = start + matrix @ weights
        misfit = np.logaddexp(0, scores).sum() - wanted @ scores
        return misfit + weights @ weights / 2, matrix.T @ (special.expit(scores) - wanted) + weights

    found = optimize.minimize(loss, np.zeros(len(spreads)), jac=True, method="L-BFGS-B").x
    weights = iter(np.round(found * spreads, 4).tolist())
    return ClassifierModel(
        labels=len(rows),
        signals={name: next(weights) for name in signals.feature_names_},
        words={word: weight for word in words.feature_names_ if abs(weight := next(weights)) >= _SMALLEST_WORD_WEIGHT},
        vector=list(weights),
    )


def train(rows: Sequence[RowFeatures], labels: Sequence[bool], current: ClassifierModel) -> Trial:
    """Each row is held back once, with its near copies. The model on offer then learns from all of them."""
    require_enough(labels)
    groups = near_copy_groups([row.text for row in rows])
    kinds = Counter(label for label, _ in set(zip(labels, groups, strict=True)))
    if len(set(groups)) < FOLDS or min(kinds.values()) < 2:
        raise ReviewerError(
            "The settled requirements are too much alike to hold some back for a fair test. "
            "Settle a few that are worded differently, of both kinds."
        )
    keys, new = [digest(row.text) for row in rows], [0.0] * len(rows)
    for seen, held in StratifiedGroupKFold(FOLDS).split(labels, labels, groups):
        model = fit([rows[index] for index in seen], [labels[index] for index in seen])
        for index in held:
            new[index] = model.rate(rows[index]).risk
    # The current model may have learned from some of these rows. For those, its answer from its own trial counts.
    old = [
        current.held_back[key] >= AMBIGUOUS_FROM if key in current.held_back else current.rate(row).is_at_risk
        for key, row in zip(keys, rows, strict=True)
    ]
    return Trial(
        replace(fit(rows, labels), held_back=dict(zip(keys, new, strict=True)), lesson=current.lesson),
        Confusion.of(zip(labels, old, strict=True)),
        Confusion.of(zip(labels, (chance >= AMBIGUOUS_FROM for chance in new), strict=True)),
    )


def train_on(examples: Sequence[TrainingExample], current: ClassifierModel, profile: Profile) -> Trial:
    unread = [example.row.text for example in examples if example.reading is None]
    unchecked = [example.row for example in examples if example.result is None]
    readings = map(decode_reading, read_texts(ensure_model(MINILM), unread) if unread else ())
    results = iter(check_rows(unchecked, profile, load_parser(ensure_model(ENGLISH))) if unchecked else ())
    rows = [
        RowFeatures.of(one.row.text, one.reading or next(readings), one.result or next(results)) for one in examples
    ]
    return train(rows, [example.is_ambiguous for example in examples], current)
