"""What goes into training, and what comes out: a new model, and how it and the current one did on held-back rows."""

from collections.abc import Sequence
from dataclasses import dataclass

from reviewer.detectors.classifier.model import ClassifierModel
from reviewer.detectors.classifier.reading import Reading
from reviewer.detectors.learning.metrics import Confusion, f_score
from reviewer.model.checks import RowInput, RowResult
from reviewer.model.errors import ReviewerError

FOLDS = 5
LEAST_LABELS = 20
LEAST_OF_A_KIND = 5


@dataclass(frozen=True, slots=True)
class TrainingExample:
    """A labelled text. What is not known of it, as after an edit of its row, is worked out again."""

    row: RowInput
    is_ambiguous: bool
    reading: Reading | None
    result: RowResult | None


@dataclass(frozen=True, slots=True)
class Trial:
    model: ClassifierModel
    current: Confusion
    new: Confusion

    @property
    def is_better(self) -> bool:
        """F1 alone would reward a model that merely flags more."""
        return f_score(self.new) > f_score(self.current) and self.new.mcc > self.current.mcc

    @property
    def summary(self) -> str:
        verdict = "did better" if self.is_better else "did no better"
        return (
            f"The new model {verdict} on your {self.model.labels:,} settled rows, each held back from its training "
            f"in turn. It {_described(self.new)}. The current one {_described(self.current)}."
        )


def require_enough(labels: Sequence[bool]) -> None:
    ambiguous, clear = sum(labels), len(labels) - sum(labels)
    if len(labels) < LEAST_LABELS or min(ambiguous, clear) < LEAST_OF_A_KIND:
        raise ReviewerError(
            f"Too few rows are settled to train a model and test it: {ambiguous:,} with a confirmed finding or "
            f"labelled ambiguous, and {clear:,} with only dismissed ones or labelled clear. "
            f"It takes at least {LEAST_OF_A_KIND} of each, and {LEAST_LABELS} in all."
        )


def _described(counts: Confusion) -> str:
    return f"found {counts.hits:,} of {counts.recall.whole:,} and was wrong about {counts.false_alarms:,} others"
