"""The list of detectors. Each hears of the findings of those before it."""

from dataclasses import replace

from reviewer.detectors.classifier.detector import Classifier
from reviewer.detectors.detector import Detector
from reviewer.detectors.pragmatic.detector import PragmaticCheck
from reviewer.detectors.rules.catalogue import all_rules, display_order, shipped_rules
from reviewer.detectors.rules.detector import DocumentRules, RowRules
from reviewer.detectors.rules.measured import with_measurement
from reviewer.detectors.rules.rule import Rule
from reviewer.model.profile import Profile
from reviewer.model.rule_info import RuleInfo

DETECTORS: tuple[type[Detector], ...] = (RowRules, DocumentRules, Classifier, PragmaticCheck)


def documented_rules() -> list[Rule]:
    """All that the shipped detectors report under, in display order."""
    others = (Rule(info, flags=(), passes=()) for kind in DETECTORS for info in kind.rules)
    measured = (replace(rule, info=with_measurement(rule.info)) for rule in shipped_rules())
    return sorted([*measured, *others], key=display_order)


def rules_for(profile: Profile) -> dict[str, RuleInfo]:
    """By id, in display order, with the shipped tiers. The profile adds its team's rules."""
    documented = {rule.info.id: rule.info for rule in documented_rules()}
    return documented | {rule.info.id: with_measurement(rule.info) for rule in all_rules(profile)}
