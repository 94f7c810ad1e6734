"""What is shown and what blocks, with the shipped models."""

import json

import pytest

from reviewer.cli.main import run
from reviewer.detectors.likelihood.usage import shifted
from reviewer.detectors.rules.engine import check_document, check_rows
from reviewer.detectors.rules.measured import figures
from reviewer.host.folders import resource
from reviewer.language.parser import load_parser
from reviewer.model.checks import Detections, DocumentInput, DocumentResult, DocumentRow, RowInput
from reviewer.model.decision import Decision, State
from reviewer.model.finding import UNCLEAR_PHRASE, Finding, Origin
from reviewer.model.profile import Profile, TeamRule
from reviewer.model.row import Row
from reviewer.model.specification import Requirement
from reviewer.review.judging import Judge
from tests.review.projects import write_csv

pytestmark = pytest.mark.weighed
TEXT = "The crane shall lift heavy loads."
ROW = Row.of(Requirement("R-1", TEXT), "crane", 1)
LIMITS = figures().thresholds
LOW, MIDDLING, HIGH = LIMITS.shown - 0.01, LIMITS.shown, LIMITS.blocking


def heavy(likelihood, rule="ambiguous-modifier", tier=1, **more):
    return Finding(rule, tier, 21, 26, "heavy", "How heavy?", likelihood=likelihood, **more)


def verdicts(*findings, profile=None, decisions=()):
    judged = Judge(profile or Profile(), DocumentResult(shifts={})).judge(ROW, findings, decisions)
    return [(one.finding.tier, one.shown, one.blocks) for one in judged]


@pytest.mark.parametrize(
    ("likelihood", "profile", "expected"),
    [
        (HIGH, Profile(), (1, True, True)),
        (MIDDLING, Profile(), (2, True, False)),
        (LOW, Profile(), (2, False, False)),
        (LOW, Profile(shown_in_full=("ambiguous-modifier",)), (2, True, False)),
        (LOW, Profile(tiers={"ambiguous-modifier": 1}), (1, True, True)),
        (HIGH, Profile(tiers={"ambiguous-modifier": 2}), (2, True, False)),
    ],
)
def test_the_likelihood_and_the_profile_decide(likelihood, profile, expected):
    assert verdicts(heavy(likelihood), profile=profile) == [expected]


@pytest.mark.parametrize(
    ("state", "expected"), [(State.CONFIRMED, (1, True, True)), (State.DISMISSED, (2, True, False))]
)
def test_a_decided_finding_is_shown_however_unlikely(state, expected):
    decision = Decision(ROW.key, "wording", "heavy", state, seen_text=TEXT, seen_start=21, seen_end=26)
    assert verdicts(heavy(LOW), decisions=[decision]) == [expected]


def test_a_rule_that_has_not_earned_it_blocks_only_on_a_certainty():
    assert "template-violation" not in LIMITS.trusted
    assert [verdicts(heavy(each, "template-violation"))[0][2] for each in (0.99, 1.0)] == [False, True]


def test_one_finding_speaks_for_the_same_words_unless_its_rule_is_off():
    both = heavy(0.9, "comparative", 2), heavy(0.8, "superlative", 2)
    assert [shown for _, shown, _ in verdicts(*both)] == [True, False]
    assert verdicts(*both, profile=Profile(switches={"comparative": False}))[1][1]


def test_until_the_document_is_read_a_finding_is_no_likelier_than_afterwards():
    finding = heavy(0.8, cues=("heavy", "heavy loads"))
    final = [shifted(finding, shifts).likelihood for shifts in ({}, {"heavy": -0.4}, {"heavy": -9, "heavy loads": -9})]
    assert final[0] == 0.8 > final[1] > final[2] == shifted(finding, None).likelihood


def read_whole(review):
    rows = tuple(
        DocumentRow(row.key, row.id, row.text, document=row.document, result=review.findings.result_of(row.key))
        for row in review.state.live_rows()
    )
    review.findings.take(Origin.RULE, Detections(document=check_document(DocumentInput(rows), review.state.profile)))
    return review


def likelihood_of(review, word):
    found = review.findings.of(review.state.order[0], less_likely=True)
    return next(one.finding.likelihood for one in found if word in one.finding.text)


def test_a_compound_that_the_document_keeps_using_is_less_likely_a_defect(new_review):
    texts = [f"The crane shall {verb} heavy loads." for verb in ("lift", "weigh", "turn", "lower", "count")]
    alone, usual = (read_whole(new_review(*some)) for some in (texts[:1], texts))
    assert likelihood_of(usual, "heavy") < likelihood_of(alone, "heavy")


@pytest.mark.parametrize(
    ("texts", "blocks"),
    [
        (["The mast shall be TBD m tall."], True),
        (["The mast shall carry two lamps."] * 2, True),
        (["The mast should carry two lamps."], True),
        (["The mast should carry two lamps.", "The mast shall be 12 m tall."], False),
        (["The portal shall be user-friendly."], True),
        (["The hatch shall be 1 m wide. Narrow hatches are not user-friendly."], False),
        (["The feeder shall reject a sheet that is too thick to bend."], False),
        (["The fan shall be highly reliable, with a life of 9,000 h."], False),
        (["The fan shall offer these speeds:", "- Low", "- High"], False),
        (["The clamp shall have a quick-change jaw."], False),
        (["The till shall use a secure (encrypted) line."], False),
        (["The guide shall be detailed enough to send to bidders."], False),
    ],
)
def test_what_fails_the_gate(new_review, texts, blocks):
    assert any(one.blocks for one in read_whole(new_review(*texts)).findings.everywhere()) == blocks


@pytest.mark.parametrize(
    "profile",
    [
        Profile(team_rules=(TeamRule("masts", ("mast",), "Say “pole”."),)),
        Profile(added_words={"weak-word": ("mast",)}),
    ],
)
def test_a_teams_own_word_is_never_doubted(english_model, profile):
    (result,) = check_rows([RowInput("The mast shall be 12 m tall.")], profile, load_parser(english_model))
    assert [one.likelihood for one in result.findings if one.text == "mast"] == [1.0]


def test_the_tagger_leaves_a_glossary_term_alone(english_model):
    def marked(profile):
        (result,) = check_rows(
            [RowInput("The depot shall keep a lean footprint.")], profile, load_parser(english_model)
        )
        return [one for one in result.findings if one.rule == UNCLEAR_PHRASE and "lean" in one.text]

    assert marked(Profile())
    assert not marked(Profile(glossary={"lean footprint": "At most 200 m²."}))


def test_check_lists_the_less_likely_findings_only_on_request(tmp_path, capsys):
    rows = {
        "R-1": "The gate shall open quickly.",
        "R-2": "The lamp should be red.",
        "R-3": "The bell shall ring twice.",
    }
    path = str(write_csv(tmp_path / "gate.csv", rows))

    def printed(*options):
        assert run(["check", path, *options], None) == 1
        return capsys.readouterr()

    assert "should" not in (plain := printed()).out
    assert "less likely (--all lists them)" in plain.err
    assert "R-2  The lamp «should» be red.\n  less likely: " in printed("--all").out
    findings = {
        one["text"]: one
        for row in json.loads(printed("--format", "json").out)["requirements"]
        for one in row["findings"]
    }
    assert (findings["quickly"]["shown"], findings["should"]["shown"]) == (True, False)
    assert findings["quickly"]["likelihood"] > findings["should"]["likelihood"]
    assert findings["should"]["fixes"][0]["replacement"] == "shall"
    results = json.loads(printed("--format", "sarif", "--all").out)["runs"][0]["results"]
    (modal,) = (one for one in results if one["ruleId"] == "weak-modal")
    assert (modal["level"], modal["properties"]["fixes"]) == ("note", findings["should"]["fixes"])
    assert "weak-modal" not in [
        one["ruleId"] for one in json.loads(printed("--format", "sarif").out)["runs"][0]["results"]
    ]


def test_the_sample_shows_every_tier_and_its_conflict(capsys):
    run(["check", str(resource("sample.csv")), "--format", "json"], None)
    rows = json.loads(capsys.readouterr().out)["requirements"]
    shown = [one for row in rows for one in row["findings"] if one["shown"]]
    assert {one["tier"] for one in shown} == {1, 2, 3}
    assert {"possible-conflict", "missing-unit", "not-well-formed"} <= {one["rule"] for one in shown}


def test_a_tbd_fails_the_gate_of_the_command_line(tmp_path):
    def status(height):
        return run(
            ["check", str(write_csv(tmp_path / "mast.csv", {"R-1": f"The mast shall be {height} m tall."}))], None
        )

    assert (status("TBD"), status("12")) == (1, 0)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("The depot shall weigh each parcel, inclding its pallet.", "inclding"),
        ("The hatch shall will close.", "shall will"),
        ("The vendor shall sweep the yard on an as-needed basis.", "as-needed"),
        ("The lid shall lock (check with the safety team).", "check with"),
    ],
)
def test_an_obvious_defect_is_shown(new_review, text, words):
    review = read_whole(new_review(text))
    assert [one for one in review.findings.of(review.state.order[0]) if one.shown and words in one.finding.text]
