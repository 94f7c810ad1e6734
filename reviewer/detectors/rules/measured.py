"""Lays our own figures, from resources/measured.json, over what the rules say of themselves."""

import functools
from dataclasses import dataclass, replace

import msgspec

from reviewer.detectors.likelihood.weighing import Thresholds
from reviewer.host.folders import resource
from reviewer.model.profile import TEAM_RULE_PREFIX
from reviewer.model.rule_info import Accuracy, RuleInfo

BLOCKING_PRECISION = 0.70
FIGURES_FILE = "measured.json"


@dataclass(frozen=True, slots=True)
class Figures:
    thresholds: Thresholds
    rules: dict[str, Accuracy]


@functools.cache
def figures() -> Figures:
    return msgspec.json.decode(resource(FIGURES_FILE).read_bytes(), type=Figures)


def with_measurement(info: RuleInfo) -> RuleInfo:
    """With its figure. A rule that is not known to be right often enough to block is listed in Tier 2."""
    figure = figures().rules.get(info.id)
    if info.tier != 1 or info.id in figures().thresholds.trusted or info.id.startswith(TEAM_RULE_PREFIX):
        return replace(info, measured=figure)
    note = (
        f"Designed for Tier 1, but on whole specifications it has not shown the precision of {BLOCKING_PRECISION:.2f} "
        "that a rule needs to block. Only a certain finding blocks."
    )
    return replace(info, measured=figure, tier=2, tier_note=note)
