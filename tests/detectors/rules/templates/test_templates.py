from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reviewer.detectors.rules.catalogue import shipped_rules
from reviewer.detectors.rules.engine import check_document, check_rows
from reviewer.model.checks import DocumentInput, DocumentRow, RowInput
from reviewer.model.profile import Profile
from reviewer.profiles.shipped import shipped_profile


@pytest.mark.parametrize(
    ("profile", "text", "pattern"),
    [
        ("ears", "The winder shall count each turn.", "Ubiquitous"),
        ("ears", "When the reel is full, the winder shall stop.", "Event-driven"),
        ("ears", "WHILE the guard is open, the winder SHALL idle.", "State-driven"),
        ("ears", "If the belt slips, then the winder shall stop.", "Unwanted behaviour"),
        ("ears", "Where a brake is fitted, the winder shall test the brake.", "Optional feature"),
        ("ears", "While the guard is shut, when the reel is full, the winder shall stop.", "Complex"),
        ("ears", "The winder shall log when the reel was changed.", "Ubiquitous"),
        ("ears", "If the belt slips, the winder shall stop.", "Lacks “then”"),
        ("ears", "When the reel is full, shall stop.", "Lacks the system's name"),
        ("ears", "When, the winder shall stop.", "Lacks the trigger"),
        ("ears", "When the reel is full, the winder shall", "Lacks the response"),
        ("ears", "The winder stops.", "Lacks “shall”"),
        ("ears", "The winder must stop.", "Lacks “shall”"),
        ("rupp", "The kiosk will print a map.", "Autonomous"),
        ("rupp", "The kiosk should provide the visitor with the ability to print a map.", "User interaction"),
        ("rupp", "The kiosk shall be able to receive bookings.", "Interface"),
        ("user-story", "As a guide, I'd like a map so that I can plan.", "User story"),
        ("user-story", "As a guide, I want a map.", "Lacks the benefit"),
        ("checklist", "Verify that the map is current.", "Check"),
    ],
)
def test_a_row_has_its_pattern_or_what_it_lacks(parser, profile, text, pattern):
    assert check_rows([RowInput(text)], shipped_profile(profile), parser)[0].facts.pattern == pattern
    assert not check_rows([RowInput(text)], Profile(), parser)[0].facts.pattern


def test_the_fix_for_a_missing_then_makes_the_row_fit(found):
    text, ears = "If the belt slips, the winder shall stop.", shipped_profile("ears")
    fix = found("ears-template", text, profile=ears)[0].fixes[0]
    assert text[: fix.start] + fix.replacement + text[fix.end :] == "If the belt slips, then the winder shall stop."


HABITS = {
    "user-story": ["As a guide, I want map {}, so that I can plan the tour."],
    "checklist": ["Verify that exit {} has a sign."],
    "rfc-2119": ["The peer MUST sign frame {}.", "The peer SHOULD log frame {}."],
    "rupp": ["The kiosk shall provide the guide with the ability to print map {}.", "The kiosk should sell map {}."],
    "informal": ["The kiosk should sell map {}."],
}


def document(profile):
    return " ¶ ".join(row.format(number) for row in HABITS[profile] for number in range(6))


def of_form(findings, profile):
    rules = [rule for rule in ("template-violation", "weak-modal") if profile.switches.get(rule, True)]
    return [each for row in findings for each in row if each.rule in rules]


@pytest.mark.parametrize(
    ("name", "flagged"),
    [("user-story", 0), ("checklist", 0), ("rfc-2119", 0), ("rupp", 6), ("informal", 1)],
)
def test_another_convention_is_one_suggestion_and_its_profile_is_content(review, name, flagged):
    findings, notices = review(document(name))
    assert ([notice.profile for notice in notices], len(of_form(findings, Profile()))) == ([name], flagged)
    findings, notices = review(document(name), shipped_profile(name))
    assert (notices, of_form(findings, shipped_profile(name))) == ((), [])
    assert not [each for row in findings for each in row if each.rule.endswith("-template")]


@pytest.mark.parametrize("name", HABITS)
def test_a_strict_team_has_every_row_flagged(review, name):
    findings, notices = review(document(name), Profile(flag_every_row=True))
    assert not notices
    assert len(of_form(findings, Profile())) >= 6


def blocking(findings):
    return [each for row in findings for each in row if each.tier == 1 and not each.is_light]


@pytest.mark.parametrize("count", [1, 2, 4, 5, 12])
@pytest.mark.parametrize(
    ("row", "blocks"),
    [
        ("The kiosk should sell map {}.", True),
        ("The kiosk will sell map {}.", True),
        ("The kiosk may sell map {}.", True),
        ("The kiosk sells map {}.", True),
        ("The kiosk should provide the guide with the ability to print map {}.", True),
        ("Der Kiosk muss die Karte {} an den Gast verkaufen.", True),
        ("As a guide, I should get map {}, so that I can plan the tour.", False),
        ("Verify that exit {} has a sign.", False),
        ("The peer SHOULD log frame {}.", False),
    ],
)
def test_the_gate_does_not_depend_on_the_number_of_rows(review, row, blocks, count):
    rows = " ¶ ".join(row.format(number) for number in range(count))
    found = blocking(review(rows)[0])
    assert bool(found) == blocks
    assert count < 5 or len(found) == blocks
    assert blocking(review(rows, Profile(flag_every_row=True))[0]) or not blocks


@pytest.mark.parametrize("name", ["user-story", "checklist", "rfc-2119"])
def test_a_convention_excuses_only_the_rows_that_follow_it(review, name):
    findings, _ = review(document(name) + " ¶ The gate should close.")
    assert [each.text for each in blocking(findings)] == [each.text for each in blocking(findings[-1:])] == ["should"]


def test_a_few_slips_are_no_convention(review):
    rows = [f"The kiosk {'should' if number < 5 else 'shall'} sell map {number}." for number in range(12)]
    findings, notices = review(" ¶ ".join(rows))
    assert (notices, len(of_form(findings, Profile()))) == ((), 5)


def test_rupp_allows_be_able_to_even_under_incose(found):
    text, incose = "The kiosk shall be able to receive bookings.", shipped_profile("incose")
    assert found("superfluous-infinitive", text, profile=incose)
    assert not found("superfluous-infinitive", text, profile=replace(incose, template=shipped_profile("rupp").template))


PIECES = [
    "If",
    "when",
    "while",
    "where",
    "then",
    ",",
    "shall",
    "must",
    "be",
    "able",
    "to",
    "provide",
    "with",
    "the",
    "ability",
    "as",
    "a",
    "I",
    "want",
    "verify",
    "that",
    "(",
    ")",
    "/",
    ".5",
    "all",
    ":",
    "\n",
    "5",
    "m",
]


@given(st.lists(st.sampled_from(PIECES), max_size=14).map(" ".join), st.booleans())
def test_every_rule_copes_with_any_row(parser, text, is_item):
    profile = Profile(switches={rule.info.id: True for rule in shipped_rules()})
    (result,) = check_rows([RowInput(text, "", ("If armed, the pump shall:",) * is_item)], profile, parser)
    whole = check_document(DocumentInput((DocumentRow("1", "R1", text, result=result),)), profile)
    assert (result.failed, whole.failed) == ((), ())
    assert all(each.text == text[each.start : each.end] != "" for each in result.findings)
