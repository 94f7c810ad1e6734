import random
from dataclasses import replace

import pytest

from reviewer.extraction import read_file
from reviewer.model.checks import Detections
from reviewer.model.decision import State
from reviewer.model.finding import Origin
from reviewer.model.thread import Closure
from reviewer.review import editing, follow_up, restructuring, triage
from reviewer.review.merge_plan import Resolution
from reviewer.review.opening import open_project
from reviewer.review.revisions.outcomes import outcome_of
from reviewer.review.revisions.revision import Revision
from tests.review.projects import PUMP, bring, check, everything, finding, planner_of, project_of, row, write_csv


def confirm(review, *place):
    triage.decide(review, [finding(review, *place)], State.CONFIRMED)
    return finding(review, *place)


def revise(review, tmp_path, **changes):
    rows = PUMP | {name.replace("R", "R-"): text for name, text in changes.items()}
    return bring(review, write_csv(tmp_path / "pump.csv", {name: text for name, text in rows.items() if text}))


def record(review):
    return [(judged.number, judged.finding.text, judged.stage) for judged in review.findings.on_record()]


def test_a_number_is_never_given_twice(pump):
    assert confirm(pump, "R-1", "quickly").number == "F-1"
    pump.undo()
    assert confirm(pump, "R-4", "TBD").number == "F-2"
    triage.decide(pump, [finding(pump, "R-4", "TBD")], State.OPEN)
    assert (record(pump), confirm(pump, "R-4", "TBD").number) == ([], "F-2")
    pump.close()
    with open_project(pump.file.path) as again:
        check(again)
        assert confirm(again, "R-1", "quickly").number == "F-3"


def test_the_number_and_the_thread_follow_the_words_through_a_split_a_merge_and_back(pump):
    follow_up.add_response(pump, confirm(pump, "R-2", "user-friendly", 1), "Yes", "Bo")
    confirm(pump, "R-4", "TBD")
    before = everything(pump)

    def places():
        check(pump)
        return [(one.number, pump.state.rows[one.requirement].id, one.response) for one in pump.findings.on_record()]

    halves = ["The display shall be user-friendly.", "the keypad shall be user-friendly."]
    restructuring.split_row(pump, row(pump, "R-2").key, halves)
    restructuring.merge_rows(pump, [row(pump, "R-3").key, row(pump, "R-4").key])
    assert (places(), pump.findings.gone()) == ([("F-1", "R-2-2", "Bo: Yes"), ("F-2", "R-3", "")], [])
    editing.revert(pump, [row(pump, "R-2").key, row(pump, "R-3").key])
    assert (places(), pump.findings.gone()) == ([("F-1", "R-2", "Bo: Yes"), ("F-2", "R-4", "")], [])
    for _ in range(3):
        pump.undo()
    assert everything(pump) == before


def test_what_was_confirmed_or_written_on_outlives_its_rule(pump):
    said = confirm(pump, "R-1", "quickly").finding
    triage.remark(pump, [finding(pump, "R-4", "TBD")], note="Ask Bo")
    triage.decide(pump, [finding(pump, "R-4", "if possible")], State.DISMISSED)
    silent = {key: replace(pump.findings.result_of(key), findings=()) for key in pump.state.order}
    pump.findings.take(Origin.RULE, Detections(silent))
    quickly, tbd = pump.findings.everywhere()
    assert (quickly.finding.message, quickly.state, tbd.remarks.note) == (said.message, State.CONFIRMED, "Ask Bo")
    triage.switch_rule(pump, said.rule, False)
    assert finding(pump, "R-1", "quickly").number == "F-1"


@pytest.mark.parametrize(
    ("words", "outcome"),
    [
        ("within 2 s", "fixed"),
        ("within two seconds", "fixed"),
        ("promptly", "reworded, perhaps still vague"),
        ("to the liking of the team", "reworded, perhaps still vague"),
        ("quickly and stay off", "still there"),
        (None, "requirement deleted"),
    ],
)
def test_what_a_revision_did_is_told_apart(pump, tmp_path, words, outcome):
    confirm(pump, "R-1", "quickly")
    confirm(pump, "R-4", "TBD")
    revise(pump, tmp_path, R1=words and PUMP["R-1"].replace("quickly", words))
    quickly, tbd = pump.findings.on_record()
    assert (quickly.stage, outcome_of(pump, quickly)) == ("changed", outcome)
    assert (tbd.stage, tbd.thread[-1].title) == ("confirmed", "Revision 2 left the requirement as it was")


@pytest.mark.parametrize(
    ("ending", "outcome"),
    [(" or empty.", "fixed"), (" and empty.", "fixed"), (", empty or the like.", "reworded, perhaps still vague")],
)
def test_an_open_list_is_fixed_by_ending_it(pump, tmp_path, ending, outcome):
    start = "The pump shall stop when the tank is hot, leaking"
    revise(pump, tmp_path, R1=f"{start}, empty, etc.")
    confirm(pump, "R-1", "etc")
    revise(pump, tmp_path, R1=start + ending)
    assert [outcome_of(pump, judged) for judged in pump.findings.on_record()] == [outcome]


def test_a_finding_that_was_closed_as_fixed_stands_again_when_its_words_come_back(pump, tmp_path):
    confirm(pump, "R-4", "TBD")
    revise(pump, tmp_path, R4=PUMP["R-4"].replace("TBD", "5"))
    follow_up.close(pump, pump.findings.on_record())
    assert [(one.closure, one.stands) for one in pump.findings.gone()] == [(Closure.FIXED, False)]
    revise(pump, tmp_path)
    assert (record(pump), finding(pump, "R-4", "TBD").blocks) == ([("F-1", "TBD", "reopened")], True)


def test_a_finding_accepted_as_it_is_blocks_no_more(pump):
    follow_up.close(pump, [confirm(pump, "R-4", "TBD")])
    judged = finding(pump, "R-4", "TBD")
    assert (judged.closure, judged.blocks, judged.is_for_author) == (Closure.ACCEPTED, False, False)
    assert confirm(pump, "R-4", "TBD").stage == "reopened"


@pytest.mark.parametrize("words", ["promptly", "agreeably to the team"])
def test_reopening_moves_a_finding_to_the_new_words(pump, tmp_path, words):
    confirm(pump, "R-1", "quickly")
    revise(pump, tmp_path, R1=PUMP["R-1"].replace("quickly", words))
    follow_up.reopen(pump, pump.findings.on_record())
    (judged,) = pump.findings.on_record()
    assert (judged.stage, judged.is_gone, judged.is_for_author) == ("reopened", False, True)
    assert judged.finding.text in words


def test_the_analysts_own_finding_is_closed_and_reopened(pump, tmp_path):
    triage.add_finding(pump, row(pump, "R-6").key, 23, 30, "At which load?")
    revise(pump, tmp_path, R6=PUMP["R-6"].replace("8 hours", "one shift"))
    follow_up.close(pump, pump.findings.on_record())
    assert (record(pump), row(pump, "R-6").own_findings) == ([("F-1", "8 hours", "closed")], ())
    follow_up.reopen(pump, pump.findings.on_record())
    assert (record(pump), pump.findings.gone()) == ([("F-1", "one shift", "reopened")], [])


def test_a_revisions_changes_can_be_left_out(pump, tmp_path):
    rows = PUMP | {"R-1": PUMP["R-1"].replace("door", "lid"), "R-7": "The lamp shall glow green."}
    del rows["R-6"]
    planner = planner_of(pump, write_csv(tmp_path / "pump.csv", rows))
    merge = planner({entry.key: Resolution.OURS for entry in planner({}).entries})
    merge.perform(pump)
    assert (merge.taken, {one.id: one.text for one in pump.state.live_rows()}) == ([], PUMP)
    assert row(pump, "R-1").imported.text == rows["R-1"]


def test_a_finding_follows_its_paragraph_into_another_row(tmp_path):
    rows = {"R-1": f"{PUMP['R-6']}\n{PUMP['R-4']}", "R-2": PUMP["R-3"]}
    with project_of(source := write_csv(tmp_path / "a.csv", rows)) as review:
        follow_up.add_response(review, confirm(review, "R-1", "TBD"), "Soon", "Bo")
        thread, before = finding(review, "R-1", "TBD").thread, everything(review)
        assert not Revision(review, *review.state.documents.values(), read_file(source), source)({}).is_change
        bring(review, write_csv(source, rows | {"R-1": PUMP["R-6"], "R-3": PUMP["R-4"]}))
        assert (record(review), finding(review, "R-3", "TBD").thread) == ([("F-1", "TBD", "answered")], thread)
        review.undo()
        assert everything(review) == before


@pytest.mark.parametrize("seed", range(3))
def test_no_restructuring_loses_a_number_or_gives_one_to_two_findings(pump, seed):
    chance, state = random.Random(seed), pump.state
    for judged in list(pump.findings.everywhere()):
        triage.decide(pump, [judged], State.CONFIRMED)
    before = everything(pump)
    numbers, steps = set(state.numbered), 0
    for _ in range(25):
        key, other = chance.choice(state.order), chance.choice(state.order)
        words = state.rows[key].text.split()
        at = chance.randrange(len(words))
        if chance.random() < 0.3:
            steps += editing.revert(pump, [key])
        elif chance.random() < 0.5 and key != other:
            steps += restructuring.merge_rows(pump, [key, other])
        elif at:
            steps += restructuring.split_row(pump, key, [" ".join(words[:at]), " ".join(words[at:])])
        stored = [one.number for of_row in state.decisions.values() for one in of_row.values() if one.number]
        assert sorted(stored) == sorted(state.numbered)
        assert numbers <= set(stored)
    for _ in range(steps):
        pump.undo()
    assert (everything(pump), set(state.numbered)) == (before, numbers)


def test_a_change_elsewhere_in_the_requirement_does_not_close_a_finding_as_fixed(pump, tmp_path):
    confirm(pump, "R-4", "TBD")
    revise(pump, tmp_path, R4=PUMP["R-4"].replace("close", "shut"))
    follow_up.close(pump, pump.findings.on_record())
    assert finding(pump, "R-4", "TBD").closure is Closure.ACCEPTED


@pytest.mark.parametrize("is_deleted", [False, True])
def test_the_analysts_change_fixes_a_sent_finding_only_once_the_author_takes_it_over(pump, tmp_path, is_deleted):
    follow_up.mark_sent(pump, [confirm(pump, "R-4", "TBD")], "out.xlsx")
    key, text = row(pump, "R-4").key, None if is_deleted else PUMP["R-4"].replace("TBD", "5")
    assert restructuring.delete_rows(pump, [key]) if is_deleted else editing.edit_text(pump, key, text)
    revise(pump, tmp_path, R6=None)
    assert outcome_of(pump, *pump.findings.on_record()) == "changed only in the review"
    revise(pump, tmp_path, R4=text)
    assert outcome_of(pump, *pump.findings.on_record()) == ("requirement deleted" if is_deleted else "fixed")


@pytest.mark.parametrize("note", ["", "Which valve?"])
def test_a_reason_for_dismissing_does_not_become_the_note_that_the_authors_read(pump, note):
    triage.remark(pump, [finding(pump, "R-4", "TBD")], note=note)
    triage.decide(pump, [finding(pump, "R-4", "TBD")], State.DISMISSED, "Not worth a fight with them")
    assert confirm(pump, "R-4", "TBD").remarks.note == note
