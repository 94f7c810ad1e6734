from pathlib import Path

from reviewer.detectors.reference import reference


def test_the_rule_reference_is_current():
    written = (Path(__file__).parents[3] / "docs" / "rules.md").read_text("utf-8")
    assert written == reference(), "Run: python -m reviewer.detectors.reference docs/rules.md"
