import pytest

from reviewer.detectors.rules.catalogue import shipped_rules
from reviewer.model.profile import Profile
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
