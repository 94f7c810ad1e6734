"""A model: the default one, and what a team's labels add to it."""

import math
import operator
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from reviewer.detectors.classifier.reading import words_of
from reviewer.detectors.classifier.verdict import RowFeatures, default_weights, probability_of, strongest

DEFAULT_SCORE = "default"  # the signal that holds the default model's log-odds


@dataclass(frozen=True, slots=True)
class ClassifierModel:
    """Corrections to the default model's log-odds. With none, it is the default model.

    It is stored in projects and in files, so every new field needs a default.
    """

    labels: int = 0  # how many it learned from
    author: str = ""
    time: str = ""
    signals: Mapping[str, float] = field(default_factory=dict)
    words: Mapping[str, float] = field(default_factory=dict)
    vector: Sequence[float] = ()
    # By a text's digest, what it said of each of its labelled rows while that row was held back.
    held_back: Mapping[str, float] = field(default_factory=dict)

    @property
    def title(self) -> str:
        if not self.labels:
            return "the default model"
        return f"the model that {self.author or 'an analyst'} trained on {self.labels:,} labels on {self.time[:10]}"

    def probability(self, evidence: RowFeatures) -> float:
        if not self.labels:
            return probability_of(default_weights().score(evidence))
        signals = correctable_signals(evidence)
        return probability_of(
            signals[DEFAULT_SCORE]
            + sum(self.signals.get(name, 0.0) * value for name, value in signals.items())
            + sum(self.words.get(word, 0.0) * value for word, value in word_values(evidence.text).items())
            + sum(map(operator.mul, self.vector, evidence.reading.vector))
        )

    def drivers(self, evidence: RowFeatures) -> list[tuple[int, int]]:
        """The places of the words that raised the probability most, strongest first."""
        trust = 1 + self.signals.get(DEFAULT_SCORE, 0.0)
        pushes = [(span, trust * push) for span, push in default_weights().pushes(evidence).items()]
        values = word_values(evidence.text) if self.words else {}
        for start, end, word in words_of(evidence.text) if values else ():
            if word in values and word in self.words:
                pushes.append(((start, end), self.words[word] * values.pop(word)))
        return strongest(pushes)


def correctable_signals(evidence: RowFeatures) -> dict[str, float]:
    """Only those that keep their meaning when a later release refits the default model."""
    kept = {name: value for name, value in evidence.signals().items() if name not in ("context", "tagger", "sentence")}
    return kept | {DEFAULT_SCORE: default_weights().score(evidence)}


def word_values(text: str) -> dict[str, float]:
    words = dict.fromkeys(word for _, _, word in words_of(text) if word.isalpha())
    return dict.fromkeys(words, 1 / math.sqrt(len(words) + 5))
