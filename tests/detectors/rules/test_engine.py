import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reviewer.detectors.rules.catalogue import shipped_rules
from reviewer.detectors.rules.engine import check_rows, check_statement, fingerprint
from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.model.checks import RowInput
from reviewer.model.finding import Part
from reviewer.model.profile import Profile

SOUP = (
    "The pump shall should not be if when so that and or and/or it they only all up to 12 by May between than faster "
    'best easy TBD <X> ??? ( ) , ; : . " - \n • 🚨 é \u202e \x00 İ ß with the files described in manual above no able'
)


def test_importing_the_rules_loads_no_heavy_library():
    code = (
        "import sys; from reviewer.detectors.rules import engine, catalogue; catalogue.shipped_rules();"
        "sys.exit(bool({'spacy', 'numpy', 'sklearn'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def assert_sound(parser, row):
    (result,) = check_rows([row], Profile(), parser)
    assert not result.failed
    for finding in result.findings:
        text = row.text if finding.part is Part.TEXT else row.rationale
        assert finding.text
        assert text[finding.start : finding.end] == finding.text
        assert all(0 <= fix.start <= fix.end <= len(text) for fix in finding.fixes)


texts = st.lists(st.sampled_from(SOUP.split(" ")), max_size=25).map(" ".join) | st.text(max_size=60)


@given(texts, texts, st.lists(texts, max_size=2), st.booleans())
def test_any_text_is_checked_and_offsets_select_the_finding(parser, text, rationale, lead_ins, has_items):
    assert_sound(parser, RowInput(text, rationale, tuple(lead_ins), has_items))


@pytest.mark.parametrize("piece", ["it and ", "(", "x", "if a, ", "<a ", "\ud800 ", "shall "])
def test_a_very_long_row_is_checked(parser, piece):
    assert_sound(parser, RowInput("The pump shall " + piece * 1500))


def test_a_rule_that_fails_is_named_and_the_others_still_run(parser):
    rules = {rule.info.id: rule for rule in shipped_rules()}
    broken = replace(rules["loophole"], check=lambda *_: 1 / 0)
    (statement,) = parser.parse([RowInput("The pump should run.")])
    result = check_statement(statement, None, [broken, rules["weak-modal"]], Vocabulary(Profile()))
    assert result.failed == ("loophole",)
    assert [finding.text for finding in result.findings] == ["should"]


def test_findings_in_a_rationale_are_light(parser):
    row = RowInput("The lid shall open quickly so that the box is easy to use.", "It should be user-friendly.")
    (result,) = check_rows([row], Profile(), parser)
    weights = {finding.text: (finding.part, finding.is_light) for finding in result.findings if finding.tier == 1}
    assert weights == {
        "quickly": (Part.TEXT, False),
        "easy to use": (Part.TEXT, True),
        "user-friendly": (Part.RATIONALE, True),
    }


@pytest.mark.parametrize(
    "text",
    [
        "Deleted",
        "[Reserved]",
        "The app shall call `should_run(fast)`.",
        "The app shall link to [the shop](https://example.org/easy/fast).",
    ],
)
def test_code_links_and_retired_rows_are_not_checked(review, text):
    assert review(text)[0] == [[]]


def test_an_item_ends_its_lead_in(review):
    (lead_in, first, second), _ = review("The barrier shall: ¶ - close within 3 s ¶ - open quickly")
    assert (lead_in, first) == ([], [])
    assert [finding.text for finding in second] == ["quickly"]


def test_an_item_of_a_condition_is_exempt_like_the_condition(found):
    assert not found("comparative", "The pump shall stop if: ¶ - the outlet pressure is lower")


def test_a_repeat_under_another_lead_in_is_told_apart(found):
    item = "- the name of the holder"
    (elsewhere,) = found("exact-duplicate", f"The badge shall show: ¶ {item} ¶ The log shall show: ¶ {item}")
    (here,) = found("exact-duplicate", f"The badge shall show: ¶ {item} ¶ {item}")
    assert (elsewhere.kind == "elsewhere", here.kind == "elsewhere") == (True, False)


def test_a_document_without_obligations_gets_one_finding_and_a_notice(review):
    findings, notices = review(" ¶ ".join(f"The clerk prints form {number}." for number in range(6)))
    assert not [finding for row in findings for finding in row if finding.rule == "template-violation"]
    assert [finding.rule for row in findings for finding in row if finding.tier == 1] == ["weak-modal"]
    assert [notice.message[:11] for notice in notices if notice.rule == "template-violation"] == ["6 of 6 rows"]


def test_a_parameter_is_no_placeholder_once_it_is_defined(found):
    text = "The log shall hold <LOG_SIZE> entries."
    assert found("placeholder", text)
    assert not found("placeholder", text, context=["<LOG_SIZE> denotes a value that each site sets."])
    assert not found("placeholder", text, profile=Profile(glossary={"LOG_SIZE": ""}))


@pytest.mark.parametrize(
    ("text", "rule", "profile", "by_default"),
    [
        ("The gate should open.", "weak-modal", Profile(obligation_words=("shall", "should")), True),
        (
            "The horn shall sound. ¶ Verify that the gate opens.",
            "template-violation",
            Profile(obligation_words=("verify that",)),
            True,
        ),
        (
            "The gate shall read cards such as passes.",
            "weak-word",
            Profile(removed_words={"weak-word": ("such as",)}),
            True,
        ),
        ("The gate shall open quickly.", "ambiguous-modifier", Profile(glossary={"Quickly": "within 2 s"}), True),
        (
            "The gate shall be intuitive.",
            "subjective-language",
            Profile(removed_words={"subjective-language": ("intuitive",)}),
            True,
        ),
        (
            "The gate shall be snazzy.",
            "subjective-language",
            Profile(added_words={"subjective-language": ("snazzy",)}),
            False,
        ),
    ],
)
def test_the_profile_changes_what_is_found(found, text, rule, profile, by_default):
    assert bool(found(rule, text)) == by_default
    assert bool(found(rule, text, profile=profile)) != by_default
    assert fingerprint(profile) != fingerprint(Profile())


def test_a_filter_leaves_the_fingerprint_alone():
    assert fingerprint(Profile(switches={"loophole": False}, tiers={"loophole": 2})) == fingerprint(Profile())
