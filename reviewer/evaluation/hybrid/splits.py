"""The paper's two ways to split the rows."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold, train_test_split

SEED = 42
FOLDS = 5

Split = tuple[NDArray[np.intp], NDArray[np.intp]]  # the rows to train on, and those to test on


def eighty_twenty(labels: Sequence[bool], seed: int = SEED) -> Split:
    train, test = train_test_split(np.arange(len(labels)), test_size=0.2, stratify=labels, random_state=seed)
    return train, test


def five_folds(labels: Sequence[object], seed: int = SEED, groups: Sequence[int] | None = None) -> list[Split]:
    """The paper has no `groups`. With them, the rows of a group stay in one fold."""
    kind = StratifiedKFold if groups is None else StratifiedGroupKFold
    return list(kind(FOLDS, shuffle=True, random_state=seed).split(np.zeros(len(labels)), labels, groups))
