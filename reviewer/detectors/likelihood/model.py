"""Logistic regression on a finding's features. Applying it needs no library, and its weights are plain JSON."""

import functools
import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

import msgspec

from reviewer.detectors.likelihood.features import Features, pattern_of
from reviewer.host.folders import resource
from reviewer.model.finding import CERTAIN, WORDING_FAMILY, Finding, Sign
from reviewer.model.profile import TEAM_RULE_PREFIX

WEIGHTS_FILE = ("weights", "likelihood.json")
# These state a fact that no reader's judgement changes, by rule and kind.
_FACTS = {
    ("placeholder", "mark"),
    ("incomplete-reference", "broken"),
    ("exact-duplicate", "copy"),
    ("weak-modal", "document"),
}
_UNKNOWN = 0.6  # a pattern that never came up in the inspected documents is new or rare, and gets the benefit of doubt
_WITH_CRITERION = 0.25  # such a word is no defect to an inspector, but too rare in the labels for the fit to learn it
_SUREST_GUESS = 0.99


@dataclass(frozen=True, slots=True)
class LikelihoodModel:
    about: str
    weights: Mapping[str, float]

    def log_odds(self, features: Features) -> float:
        weights = self.weights
        return sum([weights.get(name, 0.0) * value for name, value in features.items()])

    def weighed(self, finding: Finding, features: Features) -> Finding:
        if is_certain(finding):
            return replace(finding, likelihood=CERTAIN)
        likelihood = min(chance_of(self.log_odds(features)), _SUREST_GUESS)
        if pattern_of(finding) not in self.weights:
            likelihood = max(likelihood, _UNKNOWN)
        if Sign.CRITERION in finding.signs and finding.family == WORDING_FAMILY:
            likelihood = min(likelihood, _WITH_CRITERION)
        return replace(finding, likelihood=likelihood)


def chance_of(log_odds: float) -> float:
    return round((1 + math.tanh(log_odds / 2)) / 2, 3)


def is_certain(finding: Finding) -> bool:
    """A fact, or a word that the team itself has ruled out."""
    return (
        (finding.rule, finding.kind) in _FACTS or finding.kind == "added" or finding.rule.startswith(TEAM_RULE_PREFIX)
    )


@functools.cache
def shipped_model() -> LikelihoodModel:
    return msgspec.json.decode(resource(*WEIGHTS_FILE).read_bytes(), type=LikelihoodModel)
