import pytest

from reviewer.detectors.rules.catalogue import shipped_rules
from reviewer.model.profile import Profile
from reviewer.profiles.reading import parse_profile
from reviewer.profiles.shipped import NAMES, shipped_profile
from reviewer.review.rulebook import rules_in
from tests.detectors.rules.examples import example_rows

RULES = shipped_rules()
EXAMPLES = [
    pytest.param(rule, example, id=f"{rule.info.id}-{number}")
    for rule in RULES
    for number, example in enumerate(rule.flags + rule.passes)
]


@pytest.mark.parametrize(("rule", "example"), EXAMPLES)
def test_a_rule_underlines_exactly_what_its_example_marks(review, rule, example):
    findings, _ = review(example, Profile(switches={rule.info.id: True}))
    for row, found in zip(example_rows(example), findings, strict=True):
        own = [finding for finding in found if finding.rule == rule.info.id]
        assert sorted((f.start, f.text) for f in own) == [(start, row.text[start:end]) for start, end in row.underlines]
        assert all(("?" in (finding.question or "")) == (rule.info.tier == 3) for finding in own)


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.info.id)
def test_a_rule_documents_itself(rule):
    info = rule.info
    assert all([info.title, info.explanation, info.advice, info.provenance])
    assert (rule.flags and rule.passes) or not (rule.check or rule.check_document)
    assert all("[[" in example for example in rule.flags)
    assert not any("[[" in example for example in rule.passes)


@pytest.mark.parametrize("name", NAMES)
def test_a_shipped_rule_blocks_only_once_it_is_measured_at_070(name):
    blocking = [rule for rule in rules_in(shipped_profile(name)).values() if rule.tier == 1]
    assert blocking
    assert [rule.id for rule in blocking if rule.measured is None or rule.measured.precision < 0.70] == []


@pytest.mark.parametrize("tier", [1, 2])
def test_a_team_keeps_the_tier_that_it_chose_for_an_unmeasured_rule(tier):
    profile = parse_profile(f"format = 1\n[tiers]\nmissing-unit = {tier}\n", "team.toml")
    assert rules_in(profile)["missing-unit"].tier == tier
