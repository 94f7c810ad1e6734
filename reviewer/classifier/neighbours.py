"""Compares rows by meaning: to show like ones that were judged, and to choose which to label next."""

from collections.abc import Sequence

import numpy as np

from reviewer.classifier.reading import DIMENSIONS, Reading
from reviewer.classifier.verdict import THRESHOLD
from reviewer.language.embeddings import Vectors

_LEAST_SIMILARITY = 0.3


def most_similar(reading: Reading, others: Sequence[Reading], count: int) -> list[tuple[int, float]]:
    """The indices of the nearest `others`, with their cosines. Unrelated ones are left out."""
    cosines = _vectors(others) @ _vectors([reading])[0]
    nearest = np.argsort(-cosines, kind="stable")[:count].tolist()
    return [(index, min(1.0, float(cosines[index]))) for index in nearest if cosines[index] >= _LEAST_SIMILARITY]


def worth_labelling(
    readings: Sequence[Reading], probabilities: Sequence[float], labelled: Sequence[Reading], count: int
) -> list[int]:
    """The indices of rows that the model is unsure of, and that are unlike the labelled ones and each other."""
    vectors, given = _vectors(readings), np.array(probabilities)
    doubt = 0.05 + np.minimum(given / THRESHOLD, (1 - given) / (1 - THRESHOLD))
    nearest = np.zeros(len(readings))
    for vector in _vectors(labelled):
        nearest = np.maximum(nearest, vectors @ vector)
    chosen: list[int] = []
    for _ in range(min(count, len(readings))):
        worth = doubt * (1 - nearest)
        worth[chosen] = -1
        chosen.append(int(worth.argmax()))
        nearest = np.maximum(nearest, vectors @ vectors[chosen[-1]])
    return chosen


def _vectors(readings: Sequence[Reading]) -> Vectors:
    packed = b"".join(reading.packed_vector for reading in readings)
    return np.frombuffer(packed, "<f2").reshape(-1, DIMENSIONS).astype(np.float32)
