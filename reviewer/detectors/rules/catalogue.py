"""Finds the rules. A file in one of this package's folders is registered by defining RULE."""

import functools
import importlib
import pkgutil
from dataclasses import replace

import reviewer.detectors.rules
from reviewer.detectors.rules.rule import Rule
from reviewer.detectors.rules.team import team_rule
from reviewer.model.profile import Profile


@functools.cache
def shipped_rules() -> tuple[Rule, ...]:
    names = [
        module.name for module in pkgutil.walk_packages(reviewer.detectors.rules.__path__, "reviewer.detectors.rules.")
    ]
    modules = [importlib.import_module(name) for name in names if name.count(".") > 3]
    rules = [module.RULE for module in modules if hasattr(module, "RULE")]
    return tuple(sorted(rules, key=display_order))


def display_order(rule: Rule) -> tuple[int, bool, str]:
    return rule.info.tier, not rule.info.on_by_default, rule.info.title


def all_rules(profile: Profile) -> tuple[Rule, ...]:
    """Every rule that the profile knows, in display order. Its template's rule is on by default."""
    chosen = f"{profile.template}-template"
    shipped = [
        replace(rule, info=replace(rule.info, on_by_default=True)) if rule.info.id == chosen else rule
        for rule in shipped_rules()
    ]
    return (*shipped, *map(team_rule, profile.team_rules))


def running_rules(profile: Profile) -> list[Rule]:
    """A default rule runs even while it is switched off, so that switching it back needs no new parse."""
    return [rule for rule in all_rules(profile) if rule.info.on_by_default or profile.switches.get(rule.info.id)]
