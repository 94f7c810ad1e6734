"""The paper's hybrid model: TF-IDF of words, character n-grams and the sentence embedding, side by side."""

import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer

from reviewer.detectors.classifier.reading import READER_FILE, Question, Reading, encode_reading
from reviewer.host.folders import resource
from reviewer.language.embeddings import Embedder, Vectors

WORDS, CHARACTERS, EMBEDDING = HYBRID = ("TF-IDF", "Char", "SBERT")
Vectorizers = Mapping[str, TfidfVectorizer]


@dataclass(frozen=True, slots=True)
class ReaderWeights:
    about: str
    idf: Mapping[str, Mapping[str, float]]  # by family and term, in the order of the columns
    weights: Mapping[Question, Sequence[float]]  # one for each column of all three families, and then the bias


def new_vectorizers() -> Vectorizers:
    """The paper does not give the size of its word vocabulary."""
    return {
        WORDS: TfidfVectorizer(ngram_range=(1, 3), max_features=5000, token_pattern=r"[^\W_]+"),
        CHARACTERS: TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 5), max_features=3000),
    }


def feature_blocks(vectorizers: Vectorizers, texts: Sequence[str], vectors: Vectors) -> dict[str, Any]:
    """By family. A row has length 1 in each."""
    blocks = {family: vectorizer.transform(texts) for family, vectorizer in vectorizers.items()}
    return blocks | {EMBEDDING: sparse.csr_matrix(vectors)}


class Reader:
    def __init__(self, stored: ReaderWeights) -> None:
        self._vectorizers = new_vectorizers()
        for family, vectorizer in self._vectorizers.items():
            vectorizer.set_params(vocabulary=list(stored.idf[family]))
            vectorizer.idf_ = np.array(list(stored.idf[family].values()))
        self._weights = np.array([stored.weights[question] for question in Question]).T

    def read(self, texts: Sequence[str], vectors: Vectors) -> list[Reading]:
        matrix = sparse.hstack(list(feature_blocks(self._vectorizers, texts, vectors).values()), format="csr")
        scores = (matrix @ self._weights[:-1] + self._weights[-1]).tolist()
        return [Reading(vector.astype("<f2").tobytes(), *its) for vector, its in zip(vectors, scores, strict=True)]


@functools.cache
def shipped_reader() -> Reader:
    return Reader(msgspec.json.decode(resource(*READER_FILE).read_bytes(), type=ReaderWeights))


_embedder = functools.cache(Embedder)


def read_texts(model_folder: Path, texts: Sequence[str]) -> list[bytes]:
    """Each text's reading, as the cache keeps it."""
    return list(map(encode_reading, shipped_reader().read(texts, _embedder(model_folder).embed(texts))))
