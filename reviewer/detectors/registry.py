"""The list of detectors. Each hears of the findings of those before it."""

from reviewer.detectors.classifier.detector import Classifier
from reviewer.detectors.detector import Detector
from reviewer.detectors.pragmatic.detector import PragmaticCheck
from reviewer.detectors.rules.catalogue import all_rules, display_order, shipped_rules
from reviewer.detectors.rules.detector import DocumentRules, RowRules
from reviewer.detectors.rules.rule import Rule
from reviewer.model.profile import Profile
from reviewer.model.rule_info import RuleInfo

DETECTORS: tuple[type[Detector], ...] = (RowRules, DocumentRules, Classifier, PragmaticCheck)


def documented_rules() -> list[Rule]:
    """All that the shipped detectors report under, in display order."""
    others = (Rule(info, flags=(), passes=()) for kind in DETECTORS for info in kind.rules)
    return sorted([*shipped_rules(), *others], key=display_order)


def rules_for(profile: Profile) -> dict[str, RuleInfo]:
    """By id, in display order, with the shipped tiers. The profile adds its team's rules."""
    return {rule.info.id: rule.info for rule in (*documented_rules(), *all_rules(profile))}
