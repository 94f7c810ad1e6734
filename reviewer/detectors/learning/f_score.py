"""Precision and recall as one figure."""

from reviewer.detectors.learning.metrics import Confusion


def f_score(counts: Confusion, beta: float = 1) -> float:
    """Recall counts `beta` times as much as precision."""
    found = (1 + beta**2) * counts.hits
    return found / (found + beta**2 * counts.misses + counts.false_alarms) if counts.hits else 0.0
