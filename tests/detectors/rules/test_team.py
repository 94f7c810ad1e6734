import pytest

from reviewer.detectors.registry import rules_for
from reviewer.detectors.rules.engine import fingerprint
from reviewer.model.profile import Profile, TeamRule


def profile_with(*phrases, **fields):
    return Profile(team_rules=(TeamRule("ours", phrases, "We do not say that.", **fields),))


@pytest.mark.parametrize(
    ("phrase", "text", "flagged"),
    [
        ("lift cage", "The Lift-Cages shall stop.", ["Lift-Cages"]),
        ("cage", "The birdcage shall stay shut.", []),
        ("cage", "The sign shall read “Cage”.", []),
        ("and/or", "The lift shall ring and/or flash.", ["and/or"]),
        ("C++", "The lift shall run C++ and C.", ["C++"]),
        ("the * may", "The porter may ring and the lift shall come.", ["The porter may"]),
        ("(a+)+$", "The lift shall ring " + "a" * 50 + "!", []),
    ],
)
def test_phrases_match_as_words(found, phrase, text, flagged):
    assert [finding.text for finding in found("team-ours", text, profile=profile_with(phrase))] == flagged


def test_a_rule_has_exceptions_a_fix_and_a_tier(found):
    profile = profile_with("cabin", unless=("cabin * supplier",), replacement="car", tier=3)
    (finding,) = found("team-ours", "Cabin lamps shall come from the cabin lamp supplier.", profile=profile)
    assert (finding.start, finding.tier, finding.fixes[0].replacement) == (0, 3, "Car")
    assert finding.question.endswith("?")
    assert "team-ours" in rules_for(profile)
    assert fingerprint(profile) != fingerprint(profile_with("cabin"))


def test_no_shipped_rule_takes_a_team_id():
    assert not [rule for rule in rules_for(Profile()) if rule.startswith("team-")]


def test_a_glossary_acronym_does_not_define_the_word(found):
    assert found("subjective-language", "The panel shall be easy.", profile=Profile(glossary={"EASY": "A bus."}))
