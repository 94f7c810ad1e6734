"""Exact nearest neighbours in a matrix of unit vectors, which may be memory-mapped."""

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]
Rows = NDArray[np.intp]

_BLOCK = 4096  # a block's scores stay in the processor's cache


def nearest(matrix: Vectors, queries: Vectors, count: int) -> tuple[Rows, Vectors]:
    """For each query, the `count` nearest rows and their cosines, best first."""
    count = min(count, len(matrix))
    rows = np.zeros((len(queries), count), np.intp)
    best = np.full((len(queries), count), -np.inf, np.float32)
    for first in range(0, len(matrix), _BLOCK):
        scores = queries @ matrix[first : first + _BLOCK].T
        # After the first blocks few queries improve, so the search costs little more than the product.
        for query in np.flatnonzero(scores.max(axis=1) > best[:, -1]):
            better = np.flatnonzero(scores[query] > best[query, -1])
            merged = np.concatenate([best[query], scores[query, better]])
            order = np.argsort(-merged, kind="stable")[:count]
            rows[query] = np.concatenate([rows[query], better + first])[order]
            best[query] = merged[order]
    return rows, best
