"""Exact nearest neighbours in a matrix of unit vectors, which may be memory-mapped."""

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]
Rows = NDArray[np.intp]

_SCORES_AT_ONCE = 1 << 17  # so many stay in the processor's cache


def nearest(matrix: Vectors, queries: Vectors, count: int) -> tuple[Rows, Vectors]:
    """For each query, the `count` nearest rows and their cosines, best first."""
    count = min(count, len(matrix))
    rows = np.zeros((len(queries), count), np.intp)
    best = np.full((len(queries), count), -np.inf, np.float32)
    block = max(1024, _SCORES_AT_ONCE // max(1, len(queries)))
    for first in range(0, len(matrix), block):
        scores = queries @ matrix[first : first + block].T
        # After the first blocks few queries improve, so the search costs little more than the product.
        for query in np.flatnonzero(scores.max(axis=1) > best[:, -1]).tolist():
            own, kept = scores[query], list(zip(best[query].tolist(), rows[query].tolist(), strict=True))
            while own[top := int(own.argmax())] > kept[-1][0]:
                kept = sorted([*kept[:-1], (float(own[top]), first + top)], reverse=True)
                own[top] = -np.inf
            best[query], rows[query] = zip(*kept, strict=True)
    return rows, best
