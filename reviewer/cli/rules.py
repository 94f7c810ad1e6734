"""`reviewer rules`"""

import argparse
from typing import Any

from reviewer.cli import output
from reviewer.cli.profile_option import add_profile_option, chosen_profile
from reviewer.model.profile import Profile
from reviewer.model.rule_info import Accuracy, RuleInfo
from reviewer.review.rulebook import disabled_rules, rules_in


def configure(parser: argparse.ArgumentParser) -> None:
    output.add_format_option(parser)
    add_profile_option(parser)


def run(arguments: argparse.Namespace) -> int:
    profile = chosen_profile(arguments) or Profile()
    rules, disabled = rules_in(profile).values(), disabled_rules(profile)
    if arguments.format == "json":
        output.say_json({"rules": [_as_json(rule, rule.id not in disabled) for rule in rules]})
        return 0
    width = max(len(rule.id) for rule in rules)
    output.say(f"{'Rule':{width}}  Tier  On   {'Our precision':17}  Published  Title")
    for rule in rules:
        switch = "no" if rule.id in disabled else "yes"
        ours = f"{rule.measured.precision:.2f} (n = {rule.measured.sample})" if rule.measured else "-"
        theirs = f"{rule.published.precision:.2f}" if rule.published else "-"
        output.say(f"{rule.id:{width}}  {rule.tier:<4}  {switch:3}  {ours:17}  {theirs:9}  {rule.title}")
    return 0


def _as_json(rule: RuleInfo, enabled: bool) -> dict[str, Any]:
    return {
        "id": rule.id,
        "tier": rule.tier,
        "enabled": enabled,
        "measured": _accuracy(rule.measured),
        "published": _accuracy(rule.published),
        "title": rule.title,
        "tier_note": rule.tier_note,
        "explanation": rule.explanation,
        "advice": rule.advice,
        "provenance": rule.provenance,
    }


def _accuracy(accuracy: Accuracy | None) -> dict[str, Any] | None:
    names = ("precision", "recall", "sample", "source")
    return {name: getattr(accuracy, name) for name in names} if accuracy else None
