"""The rules as a profile has them, and the changes that an analyst makes to them."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from reviewer.detectors.learning.metrics import Share
from reviewer.detectors.registry import rules_for
from reviewer.detectors.rules.measured import BLOCKING_PRECISION
from reviewer.model.decision import State
from reviewer.model.profile import Profile
from reviewer.model.rule_info import RuleInfo
from reviewer.review.tally import TallyKey

_LEAST_DECISIONS = 10

OWN_RULE = RuleInfo(
    id="analyst",
    title="Analyst's finding",
    tier=2,
    explanation="Added by the analyst, not by a rule.",
    advice="",
    provenance="",
)


def rules_in(profile: Profile) -> dict[str, RuleInfo]:
    """By id, in display order, with the profile's tiers."""
    rules = [replace(rule, tier=profile.tiers.get(rule.id, rule.tier)) for rule in rules_for(profile).values()]
    return {rule.id: rule for rule in sorted(rules, key=lambda rule: rule.tier)}


def disabled_rules(profile: Profile) -> frozenset[str]:
    rules = rules_for(profile).values()
    return frozenset(rule.id for rule in rules if not profile.switches.get(rule.id, rule.on_by_default))


def with_switch(profile: Profile, rule: str, on: bool) -> Profile:
    switches = {**profile.switches, rule: on}
    if on == rules_for(profile)[rule].on_by_default:
        del switches[rule]
    return replace(profile, switches=switches)


def with_tier(profile: Profile, rule: str, tier: int) -> Profile:
    tiers = {**profile.tiers, rule: tier}
    if tier == rules_for(profile)[rule].tier:
        del tiers[rule]
    return replace(profile, tiers=tiers)


def with_shown_in_full(profile: Profile, rule: str, in_full: bool) -> Profile:
    others = tuple(each for each in profile.shown_in_full if each != rule)
    return replace(profile, shown_in_full=(*others, rule) if in_full else others)


def track_record(counts: Counter[TallyKey]) -> dict[str, tuple[int, int]]:
    """How many findings of each rule were confirmed, and how many dismissed, in this project."""
    record: dict[str, tuple[int, int]] = {}
    for kind, count in counts.items():
        if kind.state in (State.CONFIRMED, State.DISMISSED) and not kind.is_light:
            confirmed, dismissed = record.get(kind.rule, (0, 0))
            is_hit = kind.state is State.CONFIRMED
            record[kind.rule] = (confirmed + count * is_hit, dismissed + count * (not is_hit))
    return record


def demotion_candidates(rules: Mapping[str, RuleInfo], counts: Counter[TallyKey]) -> dict[str, tuple[int, int]]:
    """The Tier 1 rules that are clearly too often wrong here: even the top of the 95% Wilson interval is too low."""
    blocking = Counter({kind: count for kind, count in counts.items() if kind.tier == 1})  # a doubtful one only advises
    return {
        rule: (confirmed, dismissed)
        for rule, (confirmed, dismissed) in track_record(blocking).items()
        if rule in rules
        and rules[rule].tier == 1
        and confirmed + dismissed >= _LEAST_DECISIONS
        and Share(confirmed, confirmed + dismissed).interval[1] < BLOCKING_PRECISION
    }
