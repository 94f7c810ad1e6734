"""Logistic regression over named yes-or-no features. Applying it needs no library, and its weights are plain JSON."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

_SMALLEST_WEIGHT = 0.03  # smaller ones hardly change a verdict, and would double the file


class Scorer(Protocol):
    def probability(self, features: Sequence[str]) -> float: ...


@dataclass(frozen=True, slots=True)
class Example:
    features: Sequence[str]
    label: bool
    weight: float = 1.0


@dataclass(frozen=True, slots=True)
class LogisticModel:
    bias: float
    weights: Mapping[str, float]

    def probability(self, features: Sequence[str]) -> float:
        score = self.bias + sum(self.weights.get(feature, 0.0) for feature in dict.fromkeys(features))
        return (1 + math.tanh(score / 2)) / 2


def fit_logistic(
    examples: Iterable[Example], strength: float, scale: Callable[[str], float] = lambda _: 1.0
) -> LogisticModel:
    """`strength` is the inverse of the L2 penalty. A feature with a larger `scale` is penalised less."""
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.linear_model import LogisticRegression

    given = list(examples)
    labels = Counter(example.label for example in given)
    if len(labels) < 2:
        return LogisticModel(math.log((labels[True] + 1) / (labels[False] + 1)), {})
    scales = {name: scale(name) for name in {name for example in given for name in example.features}}
    columns = DictVectorizer()
    matrix = columns.fit_transform({name: scales[name] for name in example.features} for example in given)
    matrix.indices, matrix.indptr = matrix.indices.astype("int32"), matrix.indptr.astype("int32")  # for liblinear
    fitted = LogisticRegression(C=strength, solver="liblinear", random_state=0)
    fitted.fit(matrix, [example.label for example in given], [example.weight for example in given])
    named = zip(columns.feature_names_, fitted.coef_[0].tolist(), strict=True)
    weights = {name: round(weight * scales[name], 3) for name, weight in named}
    kept = {name: weight for name, weight in weights.items() if abs(weight) >= _SMALLEST_WEIGHT}
    return LogisticModel(round(float(fitted.intercept_[0]), 3), kept)
