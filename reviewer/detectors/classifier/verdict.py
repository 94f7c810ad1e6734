"""Weighs a reading together with what the rules found."""

import functools
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import msgspec

from reviewer.detectors.classifier.reading import Reading
from reviewer.host.folders import resource
from reviewer.model.checks import RowResult, Suspect
from reviewer.model.finding import WORDING_RULES, Part

WEIGHTS_FILE = ("classifier", "verdict.json")
# F1 is highest when a calibrated probability is cut at half of that F1, which is about 0.8.
THRESHOLD = 0.4
_SUREST = 0.9975  # no single source counts as surer than this, either way
_LONGEST = 80  # words and signs; the training data has few longer rows, so length counts no further
_MOST_DRIVERS = 3
_LEAST_PUSH = 0.5  # in log-odds; naming a weaker word would only mislead
_LEAST_SHARE = 0.25  # of the strongest word's push


@dataclass(frozen=True, slots=True)
class RowFeatures:
    text: str
    reading: Reading
    suspects: Sequence[Suspect]
    rules: frozenset[str]  # those that flag it, whether or not they are switched on

    @classmethod
    def of(cls, text: str, reading: Reading, result: RowResult) -> "RowFeatures":
        # The wording rules count through `suspects`, which a change of their thresholds leaves alone.
        rules = frozenset(finding.rule for finding in result.findings if finding.part is Part.TEXT) - WORDING_RULES
        return cls(text, reading, result.facts.suspects, rules.union(result.facts.fixed_phrases))

    def signals(self) -> dict[str, float]:
        return {
            "bias": 1.0,
            "context": _strength(1 - math.prod(1 - probability for _, _, probability in self.suspects)),
            "tagger": _strength(self.reading.tagged),
            "sentence": self.reading.sentence,
            "length": math.log(min(self.reading.length + 1, _LONGEST) / 20),
            **{f"rule {rule}": 1.0 for rule in sorted(self.rules)},
        }


@dataclass(frozen=True, slots=True)
class Weights:
    """Logistic regression on `Evidence.signals`. It is calibrated, since it saw only out-of-fold scores."""

    about: str
    signals: Mapping[str, float]

    def score(self, evidence: RowFeatures) -> float:
        return sum(self.signals.get(name, 0.0) * value for name, value in evidence.signals().items())

    def pushes(self, evidence: RowFeatures) -> dict[tuple[int, int], float]:
        """How much of the score each word accounts for. A source's part is shared out by how sure it is of each."""
        signals, words = evidence.signals(), evidence.reading.words
        pushes = {(word.start, word.end): self.signals["sentence"] * word.weight for word in words}
        for name, scored in (("context", evidence.suspects), ("tagger", [word[:3] for word in words])):
            doubts = {(start, end): -math.log(1 - min(p, _SUREST)) for start, end, p in scored if p > 0}
            for span, doubt in doubts.items():
                part = self.signals[name] * signals[name] * doubt / sum(doubts.values())
                pushes[span] = pushes.get(span, 0.0) + part
        return pushes


@functools.cache
def default_weights() -> Weights:
    return msgspec.json.decode(resource(*WEIGHTS_FILE).read_bytes(), type=Weights)


def probability_of(score: float) -> float:
    """To three places, so that what is shown and what is flagged agree."""
    return round((1 + math.tanh(score / 2)) / 2, 3)


def strongest(pushes: Iterable[tuple[tuple[int, int], float]]) -> list[tuple[int, int]]:
    """The places of the words that push most towards "ambiguous", strongest first. Overlapping ones are joined."""
    joined: dict[tuple[int, int], float] = {}
    last = (0, 0)
    for span, push in sorted(pushes):
        if span[0] < last[1]:
            span, push = (last[0], max(last[1], span[1])), push + joined.pop(last)
        joined[span], last = push, span
    ranked = sorted(joined, key=joined.__getitem__, reverse=True)[:_MOST_DRIVERS]
    return [span for span in ranked if joined[span] >= max(_LEAST_PUSH, _LEAST_SHARE * joined[ranked[0]])]


def _strength(probability: float) -> float:
    """Log-odds, counted from those of a source that has seen nothing."""
    held = min(max(probability, 1 - _SUREST), _SUREST)
    return math.log(held / (1 - held)) + math.log(_SUREST / (1 - _SUREST))
