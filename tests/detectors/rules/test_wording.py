from dataclasses import replace

import pytest

from reviewer.detectors.rules import measured
from reviewer.detectors.rules.wording import loophole
from reviewer.model.finding import WORDING_RULES
from reviewer.model.rule_info import Accuracy


def wording(review, text):
    return [(finding.rule, finding.text) for finding in review(text)[0][0] if finding.rule in WORDING_RULES]


@pytest.mark.parametrize(
    ("defect", "innocent", "word"),
    [
        ("The archive shall store large files.", "The menu shall offer the size Large.", "large"),
        ("The manual shall be clear.", "The unit shall stop the fan and clear all counters.", "clear"),
        ("The tank shall hold about 40 l.", "The report shall give facts about 3 tanks.", "about"),
        ("The speed of the belt shall be high.", "The controller shall set the pin high.", "high"),
    ],
)
def test_context_tells_a_defect_from_an_innocent_use(review, defect, innocent, word):
    assert [text for _, text in wording(review, defect)] == [word]
    assert wording(review, innocent) == []


def test_a_likely_term_of_art_never_blocks(review):
    assert wording(review, "The lift shall be safe.") == [("subjective-language", "safe")]
    assert {rule for rule, _ in wording(review, "The unit shall report the safe rear position.")} <= {"weak-word"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [("The lamp shall be very bright.", ["very bright"]), ("The screen shall be larger.", ["larger"])],
)
def test_one_fault_gets_one_underline(review, text, expected):
    assert [finding.text for finding in review(text)[0][0]] == expected


@pytest.mark.parametrize(
    ("rule", "text", "readings"),
    [
        (
            "coordination-ambiguity",
            "The porter shall load sealed boxes and crates.",
            ["sealed boxes and sealed crates", "crates and sealed boxes"],
        ),
        (
            "attachment-ambiguity",
            "The guard shall photograph the vehicle with the lamp.",
            ["how to photograph", "describe “the vehicle”"],
        ),
    ],
)
def test_both_readings_are_spelled_out(found, rule, text, readings):
    (finding,) = found(rule, text)
    assert all(reading in finding.message for reading in readings)


@pytest.mark.parametrize(("precision", "tier"), [(0.69, 2), (0.70, 1)])
def test_a_rule_blocks_only_on_its_measured_precision(monkeypatch, precision, tier):
    figure = Accuracy(precision, "a sample", sample=50)
    monkeypatch.setattr(measured, "measured_figures", lambda: {"loophole": figure})
    info = measured.with_measurement(loophole.RULE).info
    assert replace(info, tier_note="") == replace(loophole.RULE.info, tier=tier, measured=figure)
    assert ("0.69" in info.tier_note) == (tier == 2)
