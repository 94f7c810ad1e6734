"""Fits the built-in engine's weights."""

from collections.abc import Sequence

import numpy as np

from reviewer.detectors.pragmatic.assembly import cascade_for
from reviewer.detectors.pragmatic.built_in import BuiltInEngine
from reviewer.detectors.pragmatic.doubt import SUPPORT, WORDING, DoubtModel
from reviewer.detectors.pragmatic.job import Contents, Job, JobRow
from reviewer.detectors.pragmatic.knowledge.index import Vectors
from reviewer.detectors.pragmatic.settings import PragmaticSettings
from reviewer.evaluation.labelled import read_labelled
from reviewer.host.folders import resource
from reviewer.model.checks import RowInput
from reviewer.model.profile import Profile

Example = tuple[Vectors, bool]

_STRENGTH = 3.0
_NAMED_SPREAD = 0.2  # a named feature may weigh about as much as sixteen of the vector's 384 numbers
_OWN_WEIGHT = 0.75


def own_examples() -> list[Example]:
    """Model-written requirements from many domains. Without them the weights learn one domain's subjects."""
    rows = read_labelled(resource("pragmatic", "model-labelled.csv")).rows
    entries = tuple(JobRow(str(number), str(number), RowInput(row.text)) for number, row in enumerate(rows))
    cascade = cascade_for(Job(Contents(entries), (), Profile(), PragmaticSettings()))
    assert isinstance(cascade.engine, BuiltInEngine)
    features = np.array([cascade.engine.features(subject) for subject in cascade.subjects(entries)])
    features[:, len(WORDING) : len(WORDING) + len(SUPPORT)] = 0  # they belong to no document
    return list(zip(features, (row.label for row in rows), strict=True))


def fit_doubt(labelled: Sequence[Example], own: Sequence[Example]) -> DoubtModel:
    from sklearn.linear_model import LogisticRegression

    features, labels = (np.array(column) for column in zip(*labelled, *own, strict=True))
    share = np.clip(labels[: len(labelled)].mean(), 0.05, 0.95)
    weights = np.where(labels, 0.5 / share, 0.5 / (1 - share))
    weights[len(labelled) :] = _OWN_WEIGHT
    named, scales = len(WORDING) + len(SUPPORT), np.ones(features.shape[1])
    scales[:named] = _NAMED_SPREAD / np.maximum(features[: len(labelled), :named].std(axis=0), 0.05)
    fitted = LogisticRegression(C=_STRENGTH, max_iter=1000, tol=1e-6).fit(features * scales, labels, weights)
    return DoubtModel(round(float(fitted.intercept_[0]), 3), tuple(np.round(fitted.coef_[0] * scales, 3).tolist()))
