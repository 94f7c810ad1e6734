"""Compares rows by meaning: to show like ones that were judged, and to choose which to label next."""

from collections.abc import Sequence

import numpy as np

from reviewer.detectors.classifier.reading import DIMENSIONS, Reading
from reviewer.detectors.classifier.verdict import THRESHOLD
from reviewer.language.embeddings import Vectors

_LEAST_SIMILARITY = 0.3
_MOST_COMPARED = 1500  # every pair is compared, so a larger project is sampled evenly


class Neighbours:
    def __init__(self, readings: Sequence[Reading]) -> None:
        self._vectors = _vectors(readings)

    def nearest(self, reading: Reading, count: int) -> list[tuple[int, float]]:
        """Indices and cosines, nearest first. Unrelated rows are left out."""
        cosines = self._vectors @ _vectors([reading])[0]
        nearest = np.argsort(-cosines, kind="stable")[:count].tolist()
        return [(index, min(1.0, float(cosines[index]))) for index in nearest if cosines[index] >= _LEAST_SIMILARITY]

    def worth_labelling(self, readings: Sequence[Reading], probabilities: Sequence[float], count: int) -> list[int]:
        """The indices of rows that stand for many others which ours do not cover. Doubtful rows count double.

        Choosing by doubt alone teaches less than chance: where the team disagrees with the model, it is sure.
        """
        pool = np.linspace(0, len(readings) - 1, min(len(readings), _MOST_COMPARED)).round().astype(int)
        vectors, given = _vectors(readings)[pool], np.array(probabilities, np.float32)[pool]
        weights = 1 + np.minimum(given / THRESHOLD, (1 - given) / (1 - THRESHOLD))
        cosines, covered = vectors @ vectors.T, (vectors @ self._vectors.T).max(axis=1, initial=0)
        chosen: list[int] = []
        for _ in range(min(count, len(pool))):
            gains = np.maximum(cosines - covered, 0) @ weights
            gains[chosen] = -1
            chosen.append(int(gains.argmax()))
            covered = np.maximum(covered, cosines[chosen[-1]])
        return [int(pool[index]) for index in chosen]


def _vectors(readings: Sequence[Reading]) -> Vectors:
    packed = b"".join(reading.packed_vector for reading in readings)
    return np.frombuffer(packed, "<f2").reshape(-1, DIMENSIONS).astype(np.float32)
