"""Lays our own figures, from resources/measured*.json, over what the rules say of themselves."""

import functools
from dataclasses import dataclass, field, replace

import msgspec

from reviewer.detectors.rules.rule import Rule
from reviewer.host.folders import resource
from reviewer.model.rule_info import Accuracy

BLOCKING_PRECISION = 0.70


@dataclass(frozen=True, slots=True)
class Thresholds:
    """The likelihoods from which a finding is shown, and from which one of a Tier 1 rule blocks."""

    shown: float = 0.4
    blocking: float = 0.7


def thresholds() -> Thresholds:
    return Thresholds()


@dataclass(frozen=True, slots=True)
class _Figures:
    rules: dict[str, Accuracy] = field(default_factory=dict)


@functools.cache
def measured_figures() -> dict[str, Accuracy]:
    files = sorted(resource().glob("measured*.json"))
    decoded = [msgspec.json.decode(path.read_bytes(), type=_Figures) for path in files]
    return {rule: figure for figures in decoded for rule, figure in figures.rules.items()}


def with_measurement(rule: Rule) -> Rule:
    """The rule with its figure. One that is not known to be right often enough to block moves to Tier 2."""
    figure = measured_figures().get(rule.info.id)
    info = replace(rule.info, measured=figure)
    if info.tier == 1 and (figure is None or figure.precision < BLOCKING_PRECISION):
        why = f"its measured precision is {figure.precision:.2f}" if figure else "its precision has not been measured"
        note = f"Designed for Tier 1, but {why}, and a rule may block only from {BLOCKING_PRECISION:.2f}."
        info = replace(info, tier=2, tier_note=note)
    return replace(rule, info=info)
