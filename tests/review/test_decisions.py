"""A decision stays with its words through edits, and reopens when they change."""

from dataclasses import replace

import pytest

from reviewer.model.checks import Detections, RowResult
from reviewer.model.decision import State
from reviewer.model.finding import Finding, Origin
from reviewer.review import editing, restructuring, triage
from reviewer.review.opening import open_project
from reviewer.review.rulebook import demotion_candidates


def of_rule(review, rule, number=0):
    return [judged for judged in review.findings.of(review.state.order[number]) if judged.finding.rule == rule]


def states(review, rule, number=0):
    return [judged.state.value for judged in of_rule(review, rule, number)]


@pytest.fixture
def reword(recheck):
    def run(review, text):
        editing.edit_text(review, review.state.order[0], text)
        recheck(review)

    return run


@pytest.mark.parametrize(
    "edited",
    [
        "On any fault, the main pump should stop.",
        "The pump should stop within 2 s of the signal.",
        "The pump SHOULD  stop.",
        "When it overheats, a fan should start instead.",
    ],
)
def test_an_edit_elsewhere_keeps_the_decision(new_review, reword, edited):
    review = new_review("The pump should stop.")
    triage.decide(review, of_rule(review, "weak-modal"), State.DISMISSED, "a goal")
    reword(review, edited)
    assert [(j.state, j.remarks.note) for j in of_rule(review, "weak-modal")] == [(State.DISMISSED, "a goal")]


def test_changed_words_reopen_with_the_earlier_decision_and_undo_restores_it(new_review, reword, recheck):
    review = new_review("The pump should stop.")
    triage.decide(review, of_rule(review, "weak-modal"), State.CONFIRMED, "ask Operations")
    reword(review, "The pump might stop.")
    (reopened,) = of_rule(review, "weak-modal")
    assert (reopened.state, reopened.earlier.state, reopened.remarks.note) == ("open", "confirmed", "ask Operations")
    review.undo()
    recheck(review)
    assert states(review, "weak-modal") == ["confirmed"]


def test_a_new_occurrence_typed_earlier_does_not_take_the_decision(new_review, reword):
    review = new_review("The pump should stop. The valve should close.")
    triage.decide(review, of_rule(review, "weak-modal")[1:], State.DISMISSED)
    reword(review, "The lamp should flash. The pump should stop. The valve should close.")
    assert states(review, "weak-modal") == ["open", "open", "dismissed"]


def test_deleting_the_decided_occurrence_leaves_the_other_open(new_review, reword):
    review = new_review("The pump should stop. The valve should close.")
    triage.decide(review, of_rule(review, "weak-modal")[:1], State.DISMISSED)
    reword(review, "The valve should close.")
    assert states(review, "weak-modal") == ["open"]


def take(review, **changes):
    finding = replace(Finding("loophole", 1, 20, 27, "quickly", "Vague."), **changes)
    review.findings.take(Origin.RULE, Detections({review.state.order[0]: RowResult((finding,))}))
    return review.findings.of(review.state.order[0])[0]


def test_a_decision_and_a_blacklist_entry_outlive_a_change_of_rule_tier_and_message(new_review):
    review = new_review("The pump shall stop quickly.", check=False)
    triage.decide(review, [take(review)], State.DISMISSED)
    assert take(review, rule="weak-word", tier=2, message="Other.").state == "dismissed"
    assert take(review, rule="vague-time", tier=3).state == "open"
    review.undo()
    triage.blacklist(review, "Quickly", take(review).finding.family)
    assert take(review, rule="weak-word", tier=2).state == "blacklisted"
    assert take(review, rule="vague-time", tier=3).state == "open"


def test_a_finding_reopens_when_its_grounds_change(new_review):
    review = new_review("The pump shall stop quickly.", check=False)
    triage.decide(review, [take(review, basis="pump, valve")], State.DISMISSED)
    assert take(review, basis="pump, tank").earlier.state == "dismissed"
    assert take(review, basis="pump, tank").state == "open"
    assert take(review, basis="pump, valve").state == "dismissed"


def test_a_longer_blacklist_phrase_covers_only_the_findings_inside_it(new_review):
    review = new_review("The pump should stop. The valve should close.")
    triage.blacklist(review, "valve  should")
    assert states(review, "weak-modal") == ["open", "blacklisted"]
    triage.unblacklist(review, review.findings.entries_covering(of_rule(review, "weak-modal")[1]))
    assert states(review, "weak-modal") == ["open", "open"]


def test_the_blacklist_does_not_hide_a_confirmed_finding(new_review):
    review = new_review("The pump should stop.", "The valve should close.")
    triage.decide(review, of_rule(review, "weak-modal"), State.CONFIRMED)
    triage.blacklist(review, "should")
    assert states(review, "weak-modal", 0) + states(review, "weak-modal", 1) == ["confirmed", "blacklisted"]


def test_a_held_finding_is_decided_as_it_stands_now(new_review):
    review = new_review("The pump should stop.")
    held = of_rule(review, "weak-modal")
    triage.remark(review, held, note="kept")
    triage.decide(review, held, State.CONFIRMED)
    assert [(j.state, j.remarks.note) for j in of_rule(review, "weak-modal")] == [("confirmed", "kept")]
    assert len(review.state.decisions[review.state.order[0]]) == 1


def test_a_tier_override_decides_the_gate_and_the_question(new_review):
    review = new_review("The pump should stop.")
    assert of_rule(review, "weak-modal")[0].blocks
    triage.move_rule(review, "weak-modal", 3)
    (judged,) = of_rule(review, "weak-modal")
    assert not judged.blocks
    assert "“should”" in judged.question


def test_decisions_and_own_findings_follow_a_split_and_a_merge(new_review, recheck):
    review = new_review("The pump should stop. The valve should close.")
    key = review.state.order[0]
    triage.decide(review, of_rule(review, "weak-modal")[1:], State.DISMISSED)
    triage.add_finding(review, key, 26, 31, "Which valve?", is_question=True)
    restructuring.split_row(review, key, ["The pump should stop.", "The valve should close."])
    recheck(review)
    assert [states(review, "weak-modal", n) for n in (0, 1)] == [["open"], ["dismissed"]]
    assert [states(review, "analyst", n) for n in (0, 1)] == [[], ["confirmed"]]
    restructuring.merge_rows(review, review.state.order)
    recheck(review)
    assert states(review, "weak-modal") == ["open", "dismissed"]
    assert [(j.finding.text, j.state) for j in of_rule(review, "analyst")] == [("valve", "confirmed")]


def test_an_own_finding_is_never_lost_with_its_words(new_review, reword):
    review = new_review("The big pump shall stop.")
    triage.add_finding(review, review.state.order[0], 3, 8, "How big?")
    assert of_rule(review, "analyst")[0].finding.text == "big"
    reword(review, "The pump shall stop.")
    review.close()
    with open_project(review.file.path) as reopened:
        assert [judged.finding.message for judged in of_rule(reopened, "analyst")] == ["How big?"]


@pytest.mark.parametrize(("confirmed", "dismissed", "offered"), [(0, 9, False), (2, 10, True), (7, 5, False)])
def test_demotion_is_offered_only_when_a_rule_is_clearly_wrong(new_review, confirmed, dismissed, offered):
    review = new_review(*(f"Pump {number} shall stop if possible." for number in range(confirmed + dismissed)))
    found = [judged for judged in review.findings.everywhere() if judged.finding.rule == "loophole"]
    triage.decide(review, found[:confirmed], State.CONFIRMED)
    triage.decide(review, found[confirmed:], State.DISMISSED)
    expected = {"loophole": (confirmed, dismissed)} if offered else {}
    assert demotion_candidates(review.findings.rules, review.findings.counts()) == expected
    assert review.findings.rules["loophole"].tier == 1


def test_pasted_text_with_half_a_character_is_stored(new_review):
    review, pasted, stored = new_review("The gate shall be user-friendly."), "Ask \ud83d", "Ask \ufffd"
    (key,), (judged, *_) = review.state.order, review.findings.everywhere()
    triage.decide(review, [judged], State.CONFIRMED, pasted)
    triage.remark(review, [judged], owner=pasted, send=True)
    remarks = review.findings.of(key)[0].remarks
    assert (remarks.note, remarks.owner, remarks.send) == (stored, stored, True)
    triage.add_finding(review, key, 4, 8, pasted)
    assert review.state.rows[key].own_findings[0].message == stored
    assert triage.blacklist(review, pasted)
