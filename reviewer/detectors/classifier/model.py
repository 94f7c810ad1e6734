"""A model: the default one, and what a team's decisions and labels add to it."""

import math
import operator
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from reviewer.detectors.classifier.reading import Question, words_of
from reviewer.detectors.classifier.verdict import AMBIGUOUS_FROM, AT_RISK_FROM, RowFeatures, Signals, default_weights
from reviewer.detectors.learning.lesson import Lesson
from reviewer.detectors.likelihood.model import chance_of
from reviewer.model.finding import WORDING_RULES
from reviewer.model.wording import counted

DEFAULT_SCORE = "default"  # the signal that holds the default model's log-odds of ambiguity
RISK_SCORE = "risk"  # and how far those of a defect lie above them
_MOST_DRIVERS = 3
_LEAST_PUSH = 0.2  # naming a weaker word would only mislead


@dataclass(frozen=True, slots=True)
class Rating:
    ambiguity: float
    risk: float
    is_at_risk: bool

    @property
    def is_ambiguous(self) -> bool:
        return self.ambiguity >= AMBIGUOUS_FROM


@dataclass(frozen=True, slots=True)
class ClassifierModel:
    """Corrections to the default model's log-odds. With none, it is the default model.

    It is stored in projects and in files, so every new field needs a default.
    """

    labels: int = 0  # how many rows it learned from
    author: str = ""
    time: str = ""
    signals: Mapping[str, float] = field(default_factory=dict)
    words: Mapping[str, float] = field(default_factory=dict)
    vector: Sequence[float] = ()
    # By a text's digest, what it said of each of its labelled rows while that row was held back.
    held_back: Mapping[str, float] = field(default_factory=dict)
    lesson: Lesson = field(default_factory=Lesson)  # about findings, from the project that exported it

    @property
    def title(self) -> str:
        sources = [counted(*each) for each in ((self.labels, "label"), (self.lesson.decisions, "decision")) if each[0]]
        if not sources:
            return "the default model"
        return f"the model that {self.author or 'an analyst'} trained on {' and '.join(sources)} on {self.time[:10]}"

    def rate(self, row: RowFeatures) -> Rating:
        """A team draws one line between sound rows and others, so its model answers both questions alike."""
        signals = correctable_signals(row)
        if not self.labels:
            risk = chance_of(signals[DEFAULT_SCORE] + signals[RISK_SCORE])
            return Rating(chance_of(signals[DEFAULT_SCORE]), risk, risk >= AT_RISK_FROM)
        chance = chance_of(
            signals[DEFAULT_SCORE]
            + sum(self.signals.get(name, 0.0) * value for name, value in signals.items())
            + sum(self.words.get(word, 0.0) * value for word, value in word_values(row.text).items())
            + sum(map(operator.mul, self.vector, row.reading.vector))
        )
        return Rating(chance, chance, chance >= AMBIGUOUS_FROM)

    def drivers(self, row: RowFeatures) -> list[tuple[int, int]]:
        """The places of the most suspect words, strongest first."""
        pushes = [(finding.likelihood, finding.start, finding.end) for finding in row.pointers]
        values = word_values(row.text) if self.words else {}
        for start, end, word in words_of(row.text) if values else ():
            pushes.append((self.words.get(word, 0.0) * values.pop(word, 0.0), start, end))
        spans: list[tuple[int, int]] = []
        for push, start, end in sorted(pushes, reverse=True):
            if len(spans) < _MOST_DRIVERS and push >= _LEAST_PUSH and all(end <= a or b <= start for a, b in spans):
                spans.append((start, end))
        return spans


def correctable_signals(row: RowFeatures) -> Signals:
    """Only those that keep their meaning when a later release refits the default model."""
    weights, signals = default_weights(), row.signals()
    ambiguity, risk = (weights.log_odds(question, signals) for question in Question)
    rules = {f"rule {finding.rule}": 1.0 for finding in row.findings if finding.rule not in WORDING_RULES}
    return {"bias": 1.0, "length": signals["length"], DEFAULT_SCORE: ambiguity, RISK_SCORE: risk - ambiguity, **rules}


def word_values(text: str) -> dict[str, float]:
    words = dict.fromkeys(word for _, _, word in words_of(text) if word.isalpha())
    return dict.fromkeys(words, 1 / math.sqrt(len(words) + 5))
