"""Precision, recall and their uncertainty."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

_Z = 1.96  # for 95%


@dataclass(frozen=True, slots=True)
class Share:
    part: int
    whole: int

    @classmethod
    def of(cls, outcomes: Iterable[bool]) -> "Share":
        counts = Counter(outcomes)
        return cls(counts[True], counts.total())

    @property
    def value(self) -> float:
        return self.part / self.whole if self.whole else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which stays honest for small samples and for shares near 0 or 1."""
        if not self.whole:
            return 0.0, 1.0
        centre = self.part + _Z**2 / 2
        spread = _Z * math.sqrt(self.part * (1 - self.value) + _Z**2 / 4)
        total = self.whole + _Z**2
        return max(0.0, (centre - spread) / total), min(1.0, (centre + spread) / total)

    def __str__(self) -> str:
        low, high = self.interval
        return f"{self.value:.2f} ({low:.2f}-{high:.2f}, n = {self.whole})" if self.whole else "-"


@dataclass(frozen=True, slots=True)
class Confusion:
    hits: int
    false_alarms: int
    misses: int
    passes: int

    @classmethod
    def of(cls, pairs: Iterable[tuple[bool, bool]]) -> "Confusion":
        """From (label, flagged) pairs."""
        counts = Counter(pairs)
        return cls(counts[True, True], counts[False, True], counts[True, False], counts[False, False])

    @property
    def precision(self) -> Share:
        return Share(self.hits, self.hits + self.false_alarms)

    @property
    def recall(self) -> Share:
        return Share(self.hits, self.hits + self.misses)

    @property
    def mcc(self) -> float:
        """Matthews' correlation: 0 for guessing, whatever the share of positive labels."""
        quiet, clear = self.misses + self.passes, self.false_alarms + self.passes
        spread = math.sqrt(self.precision.whole * self.recall.whole * quiet * clear)
        return (self.hits * self.passes - self.false_alarms * self.misses) / spread if spread else 0.0


def f_score(counts: Confusion, beta: float = 1) -> float:
    """Recall counts `beta` times as much as precision."""
    found = (1 + beta**2) * counts.hits
    return found / (found + beta**2 * counts.misses + counts.false_alarms) if counts.hits else 0.0
