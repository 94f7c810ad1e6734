"""Weighs a reading together with what the rules and their tagger made of the row."""

import functools
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import msgspec

from reviewer.detectors.classifier.reading import Question, Reading, words_of
from reviewer.detectors.likelihood.features import LONGEST_POINTER
from reviewer.host.folders import resource
from reviewer.model.checks import RowResult, Tagged
from reviewer.model.finding import WORDING_FAMILY, Finding, Part

WEIGHTS_FILE = ("classifier", "verdict.json")
# F1 is highest when a calibrated probability is cut at half of that F1, which is about 0.8.
AMBIGUOUS_FROM = 0.4
AT_RISK_FROM = 0.6  # so that its own findings are right as often as those that the rules show
_SUREST = 0.99
_LONGEST = 80  # words and signs; the training data has few longer rows, so length counts no further
_CONVENTIONS = ("weak-modal", "template-violation")  # only the whole document tells whether these matter

Signals = dict[str, float]


@dataclass(frozen=True, slots=True)
class RowFeatures:
    text: str
    reading: Reading
    tagged: Tagged
    findings: Sequence[Finding]  # also the less likely ones, and those of rules that are switched off

    @classmethod
    def of(cls, text: str, reading: Reading, result: RowResult) -> "RowFeatures":
        return cls(text, reading, result.facts.tagged, [one for one in result.findings if one.part is Part.TEXT])

    @property
    def length(self) -> float:
        return math.log(min(len(words_of(self.text)) + 1, _LONGEST) / 20)

    @property
    def pointers(self) -> list[Finding]:
        """The findings that blame a few words."""
        return [one for one in self.findings if one.rule not in _CONVENTIONS and _is_short(one)]

    def signals(self) -> Signals:
        """The first word of a name is its source."""
        wording = [one for one in self.findings if one.family == WORDING_FAMILY]
        others = [one for one in self.findings if one.family != WORDING_FAMILY and one.rule not in _CONVENTIONS]
        return {
            "bias": 1.0,
            "length": self.length,
            "hybrid ambiguity": self.reading.ambiguity,
            "hybrid risk": self.reading.risk,
            **{f"tagger {name}": score for name, score in self.tagged._asdict().items()},
            "findings on wording": _doubt(wording),
            "findings of other rules": _doubt(others),
        }


@dataclass(frozen=True, slots=True)
class Weights:
    """A logistic regression for each question. They are calibrated, since they saw only out-of-fold scores."""

    about: str
    signals: Mapping[Question, Mapping[str, float]]

    def log_odds(self, question: Question, signals: Signals) -> float:
        return sum(weight * signals[name] for name, weight in self.signals[question].items())


@functools.cache
def default_weights() -> Weights:
    return msgspec.json.decode(resource(*WEIGHTS_FILE).read_bytes(), type=Weights)


def _is_short(finding: Finding) -> bool:
    return len(finding.text.split()) <= LONGEST_POINTER


def _doubt(findings: Sequence[Finding]) -> float:
    """It grows with the chance that at least one of them is right."""
    return math.sqrt(sum(-math.log(1 - min(finding.likelihood, _SUREST)) for finding in findings))
