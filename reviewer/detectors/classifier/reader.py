"""Reads texts with the shipped weights: a tagger on each word's embedding, and a linear model of the sentence."""

import functools
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import msgspec
import numpy as np

from reviewer.detectors.classifier.reading import DIMENSIONS, READER_FILE, Reading, WordScore, encode_reading, words_of
from reviewer.host.folders import resource
from reviewer.language.embeddings import Embedded, Embedder, Vectors

_SENTENCE_SCALE = 8  # a word's state is about this long, and the sentence's vector has length 1
_WORDS_KEPT = 6


@dataclass(frozen=True, slots=True)
class ReaderWeights:
    about: str
    # The tagger has one hidden layer. Its matrix is 16-bit floats, little-endian, a row for each input.
    hidden: bytes
    hidden_bias: Sequence[float]
    output: Sequence[float]
    output_bias: float
    bias: float
    vector: Sequence[float]
    terms: Mapping[str, float]


def terms_of(words: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each word, and the pair that it starts."""
    return ((word, f"{word} {following}") for word, following in pairwise([*words, ""]))


def term_value(length: int) -> float:
    """What one use of a term counts for, so that long texts do not outweigh short ones."""
    return 1 / math.sqrt(length + 5)


def tagger_input(text: str, embedded: Embedded) -> tuple[list[tuple[int, int]], Vectors]:
    """The places of the words, without signs and numbers, and each one's state beside the sentence's vector."""
    chosen = [number for number, (start, _) in enumerate(embedded.spans) if text[start].isalpha()]
    inputs = np.empty((len(chosen), 2 * DIMENSIONS), np.float32)
    inputs[:, :DIMENSIONS], inputs[:, DIMENSIONS:] = embedded.states[chosen], embedded.vector * _SENTENCE_SCALE
    return [embedded.spans[number] for number in chosen], inputs


class Reader:
    def __init__(self, weights: ReaderWeights) -> None:
        self._weights = weights
        self._hidden = np.frombuffer(weights.hidden, "<f2").reshape(2 * DIMENSIONS, -1).astype(np.float32)
        self._hidden_bias, self._output, self._vector = (
            np.array(values, np.float32) for values in (weights.hidden_bias, weights.output, weights.vector)
        )

    def read(self, text: str, embedded: Embedded) -> Reading:
        spans, inputs = tagger_input(text, embedded)
        scores = np.maximum(inputs @ self._hidden + self._hidden_bias, 0) @ self._output + self._weights.output_bias
        tagged = dict(zip(spans, ((1 + np.tanh(scores / 2)) / 2).tolist(), strict=True))
        words, terms = words_of(text), self._weights.terms
        value = term_value(len(words))
        weights = {
            (start, end): value * (terms.get(word, 0) + terms.get(pair, 0))
            for (start, end, _), (word, pair) in zip(words, terms_of([word[2] for word in words]), strict=True)
        }
        kept = {*sorted(tagged, key=tagged.__getitem__)[-_WORDS_KEPT:]}
        kept.update(sorted(tagged, key=weights.__getitem__)[-_WORDS_KEPT:])
        return Reading(
            packed_vector=embedded.vector.astype("<f2").tobytes(),
            sentence=self._weights.bias + float(embedded.vector @ self._vector) + sum(weights.values()),
            tagged=1 - math.prod(1 - probability for probability in tagged.values()),
            length=len(words),
            words=tuple(WordScore(*span, tagged[span], weights[span]) for span in sorted(kept)),
        )


@functools.cache
def _loaded(model_folder: Path) -> tuple[Embedder, Reader]:
    weights = msgspec.json.decode(resource(*READER_FILE).read_bytes(), type=ReaderWeights)
    return Embedder(model_folder), Reader(weights)


def read_texts(model_folder: Path, texts: Sequence[str]) -> list[bytes]:
    """Each text's reading, as the cache keeps it."""
    embedder, reader = _loaded(model_folder)
    return [encode_reading(reader.read(*pair)) for pair in zip(texts, embedder.embed_words(texts), strict=True)]
