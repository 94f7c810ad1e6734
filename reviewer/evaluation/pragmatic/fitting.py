"""Fits the built-in engine's weights."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import msgspec
import numpy as np

from reviewer.detectors.pragmatic.assembly import cascade_for
from reviewer.detectors.pragmatic.built_in import BuiltInEngine
from reviewer.detectors.pragmatic.doubt import SUPPORT, WORDING, DoubtModel
from reviewer.detectors.pragmatic.job import Contents, Job, JobRow
from reviewer.detectors.pragmatic.knowledge.index import Vectors
from reviewer.detectors.pragmatic.settings import PragmaticSettings
from reviewer.evaluation.labelled import read_labelled
from reviewer.host.files import replacing
from reviewer.host.folders import resource
from reviewer.language.embeddings import DIMENSIONS
from reviewer.model.checks import RowInput
from reviewer.model.profile import Profile

Example = tuple[Vectors, bool]

_STRENGTH = 3.0
_NAMED_SPREAD = 0.2  # a named feature may weigh about as much as sixteen of the vector's 384 numbers
_OWN_WEIGHT = 0.75
_FACT_SCALE, _SENTENCE_SCALE = 0.3, 0.7  # beside the term's own vector; a smaller one is penalised more


def own_examples() -> list[Example]:
    """Model-written requirements from many domains. Without them the weights learn one domain's subjects."""
    rows = read_labelled(resource("pragmatic", "model-labelled.csv")).rows
    entries = tuple(JobRow(str(number), str(number), RowInput(row.text)) for number, row in enumerate(rows))
    cascade = cascade_for(Job(Contents(entries), (), Profile(), PragmaticSettings()))
    assert isinstance(cascade.engine, BuiltInEngine)
    features = np.array([cascade.engine.row_features(subject) for subject in cascade.subjects(entries)])
    features[:, len(WORDING) : len(WORDING) + len(SUPPORT)] = 0  # they belong to no document
    return list(zip(features, (row.label for row in rows), strict=True))


def fit_doubt(labelled: Sequence[Example], own: Sequence[Example]) -> DoubtModel:
    features, labels = (np.array(column) for column in zip(*labelled, *own, strict=True))
    share = np.clip(labels[: len(labelled)].mean(), 0.05, 0.95)
    weights = np.where(labels, 0.5 / share, 0.5 / (1 - share))
    weights[len(labelled) :] = _OWN_WEIGHT
    named, scales = len(WORDING) + len(SUPPORT), np.ones(features.shape[1])
    scales[:named] = _NAMED_SPREAD / np.maximum(features[: len(labelled), :named].std(axis=0), 0.05)
    return _fit(features, scales, labels, weights, _STRENGTH)


def fit_terms(examples: Sequence[tuple[Vectors, float]]) -> DoubtModel:
    """Each term comes with how far it counts as a defect, from 0 to 1."""
    both = [(features, label, share) for features, p in examples for label, share in ((1, p), (0, 1 - p)) if share]
    features, labels, weights = (np.array(column) for column in zip(*both, strict=True))
    counts = [features.shape[1] - 2 * DIMENSIONS, DIMENSIONS, DIMENSIONS]
    return _fit(features, np.repeat([_FACT_SCALE, 1, _SENTENCE_SCALE], counts), labels, weights, 1.0)


def write_weights(model: DoubtModel, labels: str, target: Path) -> None:
    about = f"Fitted to {labels}. docs/figures.md credits the labels and gives the command that refits these weights."
    with replacing(target) as draft:
        draft.write_bytes(msgspec.json.format(msgspec.json.encode(replace(model, about=about)), indent=1) + b"\n")


def _fit(
    features: np.ndarray, scales: np.ndarray, labels: np.ndarray, weights: np.ndarray, strength: float
) -> DoubtModel:
    from sklearn.linear_model import LogisticRegression

    fitted = LogisticRegression(C=strength, max_iter=1000, tol=1e-5).fit(features * scales, labels, weights)
    return DoubtModel(round(float(fitted.intercept_[0]), 3), tuple(np.round(fitted.coef_[0] * scales, 3).tolist()))
