"""What an analyst's decisions say of similar findings.

A Bayesian logistic regression that starts from each finding's likelihood, and takes the decisions in one pass.
"""

import functools
import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from reviewer.detectors.learning.folds import digest
from reviewer.model.finding import CERTAIN, Finding, Sign, family_of

FEWEST_DECISIONS = 3
# The prior variance of each kind of weight, in log-odds.
_RULE, _PATTERN, _SIGN, _PHRASE, _WORDS = 0.1, 0.2, 0.3, 2.0, 1.5
_LEAST_LIFT = 0.25  # a smaller one comes from findings that are hardly alike
_CLEAR_RISE = 0.2  # above the threshold; findings that only just came up were mostly wrong
_SUREST = 0.95
_MOST_WORDS = 8
_STEM = 6  # letters
_WORD = re.compile(r"[^\W_]+")


@dataclass(frozen=True, slots=True)
class Lesson:
    weights: Mapping[str, float] = field(default_factory=dict)  # by trait
    decisions: int = 0

    def lift(self, finding: Finding) -> float:
        """What it adds to the finding's likelihood."""
        if not self.weights:
            return 0.0
        shift = sum([self.weights.get(trait, 0.0) for trait, _ in _traits_of(finding)])
        if abs(shift) < _LEAST_LIFT:
            return 0.0
        return round(_chance(finding, shift) - _chance(finding, 0), 2)


def learn(verdicts: Iterable[tuple[Finding, bool]], carried: Lesson) -> Lesson:
    """From findings and whether each was right, oldest first, on top of what other projects taught."""
    weights, variances, count = dict(carried.weights), dict[str, float](), 0
    for finding, is_right in verdicts:
        traits = {trait: variances.get(trait, prior) for trait, prior in _traits_of(finding)}
        chance = _chance(finding, sum([weights.get(trait, 0.0) for trait in traits]))
        slope = chance * (1 - chance)
        gain = 1 / (1 + slope * sum(traits.values()))
        for trait, variance in traits.items():
            weights[trait] = weights.get(trait, 0.0) + variance * gain * (is_right - chance)
            variances[trait] = variance * (1 - variance * gain * slope)
        count += 1
    return Lesson(weights, carried.decisions + count) if count >= FEWEST_DECISIONS else carried


def showing_after(
    lifts: Sequence[float],
    findings: Sequence[Finding],
    before: Sequence[bool],
    showing: Callable[[Sequence[Finding]], list[bool]],
) -> list[bool]:
    """Which of a row's findings are shown. One that sinks does not make room for another on the same words."""
    moves = (lift if was else max(0.0, lift - _CLEAR_RISE) for lift, was in zip(lifts, before, strict=True))
    pairs = list(zip(findings, moves, strict=True))
    lifted = [
        one if one.likelihood == CERTAIN else replace(one, likelihood=min(one.likelihood + move, 0.99))
        for one, move in pairs
    ]
    return [now and (was or move > 0) for now, was, (_, move) in zip(showing(lifted), before, pairs, strict=True)]


def _chance(finding: Finding, shift: float) -> float:
    start = min(max(finding.likelihood, 1 - _SUREST), _SUREST)
    return (1 + math.tanh((math.log(start / (1 - start)) + shift) / 2)) / 2


def _traits_of(finding: Finding) -> tuple[tuple[str, float], ...]:
    return _traits(finding.rule, finding.kind, finding.signs, finding.text)


@functools.lru_cache(maxsize=20_000)
def _traits(rule: str, kind: str, signs: tuple[Sign, ...], text: str) -> tuple[tuple[str, float], ...]:
    """Each with its prior variance. They are digests, so that a lesson can leave the project without its words."""
    words = _WORD.findall(text.casefold())
    traits = {f"rule {rule}": _RULE, f"pattern {rule} / {kind}": _PATTERN, f"phrase {family_of(rule)} {text}": _PHRASE}
    traits |= {f"sign {sign}": _SIGN for sign in signs}
    if len(words) <= _MOST_WORDS:
        traits |= {f"word {word[:_STEM]}": _WORDS / len(words) for word in words}
    return tuple((digest(name), variance) for name, variance in traits.items())
