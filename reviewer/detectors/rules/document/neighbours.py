"""Finds the sets that are most alike without comparing all pairs: a forest of min-hashes.

Each round sorts the sets by a few min-hashes, so that sets with much in common tend to lie side by side, and takes only
those neighbours. The work is a sort a round, however many sets are alike.
"""

import zlib
from collections.abc import Collection, Sequence
from itertools import chain

_ROUNDS = 20
_HASHES = 4  # a round; of 16 bits each, so that together they make one sort key
_WINDOW = 2  # neighbours on each side
_LEAST_AGREEMENT = 0.15  # the share of equal min-hashes estimates the Jaccard similarity
_MOST_NEIGHBOURS = 3


def likely_pairs(sets: Sequence[Collection[str]]) -> list[tuple[int, int]]:
    """Each set's nearest few, as positions, the lower first. No set is empty."""
    if len(sets) < 2:
        return []
    import numpy as np

    numbers = {token: number for number, token in enumerate(dict.fromkeys(chain.from_iterable(sets)))}
    members = np.fromiter(map(numbers.__getitem__, chain.from_iterable(sets)), np.intp)
    starts = np.cumsum([0, *map(len, sets[:-1])])
    codes = np.array([zlib.crc32(token.encode("utf-8", "replace")) for token in numbers], np.uint64)
    signatures = np.empty((len(sets), _ROUNDS * _HASHES), np.uint16)
    for column in range(_ROUNDS * _HASHES):
        codes = (codes ^ (codes >> np.uint64(29))) * np.uint64(0xBF58476D1CE4E5B9) + np.uint64(column)
        least = np.minimum.reduceat((codes >> np.uint64(32)).astype(np.uint32)[members], starts)
        signatures[:, column] = least.astype(np.uint16)  # the low bits: the high ones of a minimum are mostly zero
    totals = np.add.reduceat(codes[members], starts)  # equal for equal sets, which must always meet
    keys = [totals, *signatures.view(np.uint64).T]

    found = []
    for key in keys:
        order = np.argsort(key, kind="stable")
        for step in range(1, _WINDOW + 1):
            one, other = order[:-step], order[step:]
            agreement = (signatures[one] == signatures[other]).sum(axis=1, dtype=np.int16)
            agreement += totals[one] == totals[other]
            close = agreement >= _LEAST_AGREEMENT * signatures.shape[1]
            # One number holds a set, its distance and its neighbour, so that one sort ranks every set's neighbours.
            distance = (255 - agreement[close].astype(np.int64)) << 24
            found += [one[close] << 32 | distance | other[close], other[close] << 32 | distance | one[close]]
        ranked = np.sort(np.concatenate(found))
        ranked = ranked[np.diff(ranked, prepend=-1) != 0]
        owners = ranked >> 32
        found = [ranked[np.arange(len(ranked)) - np.searchsorted(owners, owners) < _MOST_NEIGHBOURS]]
    pairs = zip((found[0] >> 32).tolist(), (found[0] & 0xFFFFFF).tolist(), strict=True)
    return sorted({(one, other) if one < other else (other, one) for one, other in pairs})
