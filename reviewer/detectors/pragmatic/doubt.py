"""The built-in engine's two models: does a requirement leave room for doubt, and is a term of it to blame?"""

import functools
import math
from dataclasses import dataclass
from itertools import pairwise

import msgspec
import numpy as np

from reviewer.detectors.pragmatic.knowledge.index import Vectors, nearest
from reviewer.detectors.pragmatic.specification import SpecificationBase
from reviewer.detectors.pragmatic.terms import required_words
from reviewer.detectors.pragmatic.wording import stems_of
from reviewer.detectors.rules.terms import is_name
from reviewer.host.folders import resource
from reviewer.language.syntax import Statement

ROW_WEIGHTS, TERM_WEIGHTS = "doubt.json", "terms.json"
WORDING = ("content words", "names", "and or", "amount", "vague word")
SUPPORT = ("notes", "is refined", "refines", "nearest prose", "familiar word pairs")
_CONTENT = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "ADV"})
_SETTLING_ROWS = 10  # the means of a shorter document say little, so its rows differ less from them


@dataclass(frozen=True, slots=True)
class DoubtModel:
    """A logistic regression."""

    bias: float
    weights: tuple[float, ...]
    about: str = ""
    fitted_to: str = ""  # the digests of the texts, so that a study can tell when it would flatter these weights

    def chance(self, features: Vectors) -> float:
        return (1 + math.tanh((float(features @ self.weights) + self.bias) / 2)) / 2


@functools.cache
def shipped(name: str) -> DoubtModel:
    return msgspec.json.decode(resource("pragmatic", name).read_bytes(), type=DoubtModel)


def support_in(base: SpecificationBase) -> Vectors:
    """How much the document says about each requirement, compared with its others."""
    count = len(base.entries)
    _, cosines = nearest(base.matrix[base.first_prose :], base.matrix[:count], 1)
    support = np.array(
        [
            [bool(entry.notes), entry.is_refined, entry.refines, cosine.sum(), _familiarity(entry.row.text, base)]
            for entry, cosine in zip(base.entries, cosines, strict=True)
        ],
        np.float32,
    )
    centred: Vectors = (support - support.mean(axis=0)) * (count / (count + _SETTLING_ROWS))
    return centred


def features_of(statement: Statement, is_vague: bool, support: Vectors, vector: Vectors) -> Vectors:
    """Of a requirement: `WORDING`, `SUPPORT` and its MiniLM vector."""
    words = list(required_words(statement))
    wording = [
        math.log1p(sum(word.pos in _CONTENT and word.lower != "able" for word in words)),
        any(is_name(word) for word in words),
        any(word.lower in ("and", "or") for word in words),
        any(word.is_number for word in words),
        is_vague,
    ]
    return np.array([*wording, *support, *vector], np.float32)


def _familiarity(text: str, base: SpecificationBase) -> float:
    before, _, after = text.partition(" shall ")
    pairs = list(pairwise(stems_of((after or before).removeprefix("be able to "))))
    return sum(math.log1p(base.word_pairs[pair]) for pair in pairs) / max(1, len(pairs))
