import random
import tempfile
from dataclasses import replace
from pathlib import Path

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reviewer.extraction import read_file
from reviewer.model.action import Change
from reviewer.model.decision import Decision, Remarks, State
from reviewer.model.errors import ReviewerError
from reviewer.model.row import Status
from reviewer.model.specification import ImportChoices
from reviewer.review import columns, editing, restructuring, triage
from reviewer.review.filtering import ColumnFilter, RowFilter, RowIndex
from reviewer.review.importing import add_document, pull_in
from reviewer.review.merge_plan import Resolution
from reviewer.review.opening import create_project, open_project
from reviewer.review.revisions.revision import Revision
from tests.formats.word_files import accepted
from tests.review.projects import (
    PUMP,
    arrival_of,
    bring,
    everything,
    export,
    finding,
    planner_of,
    project_of,
    row,
    write_csv,
)  # fmt: skip
from tests.review.revisions.drafts import invented, numbered, revised, specification_of

LAMP = "The lamp shall glow green while the heater runs."


@pytest.fixture
def revise(pump, tmp_path):
    """Brings in the pump's specification with some rows changed, added or, with None, left out."""

    def run(changes, answer=None):
        rows = {shown_id: text for shown_id, text in (PUMP | changes).items() if text}
        return bring(pump, write_csv(tmp_path / "second.csv", rows), answer)

    return run


def listed(merge):
    return {entry.id: ", ".join(entry.what) for entry in merge.entries}


def texts(review):
    return [found.text for found in review.state.live_rows()]


def word_file(path, *paragraphs):
    made = docx.Document()
    for text in paragraphs:
        made.add_paragraph(text)
    made.save(path)
    return path


@given(seed=st.integers(0, 10**6), size=st.integers(3, 60), stable=st.booleans(), renumber=st.booleans())
def test_every_decision_on_an_unchanged_row_is_kept_and_none_lands_on_another(seed, size, stable, renumber):
    rows = invented(size + 8, seed)
    old = numbered(rows[:size], stable)
    new, truth = revised(old, [one for one in rows[size:] if not one.lead_in], random.Random(seed), share=0.2)
    new = numbered(new, stable) if renumber or not stable else new
    with (
        tempfile.TemporaryDirectory() as folder,
        create_project(Path(folder, "p.review"), specification_of(old), None) as review,
    ):
        decisions = (Decision(one.key, "wording", "", State.DISMISSED, remarks=Remarks(one.key)) for one in old)
        review.perform("Decide", [Change(None, decision) for decision in decisions])
        before, (document,) = everything(review), review.state.documents.values()
        Revision(review, document, specification_of(new), None)({}).perform(review)
        assert [(one.id, one.text) for one in review.state.live_rows()] == [(one.id, one.text) for one in new]
        was = {one.key: one for one in old}
        for arrived, stored in zip(new, review.state.live_rows(), strict=True):
            notes = [decision.remarks.note for decision in review.state.decisions.get(stored.key, {}).values()]
            origin = was.get(truth.get(arrived.key))
            assert notes in ([], [origin and origin.key])
            assert notes or not origin or origin.text != arrived.text
        review.undo()
        assert everything(review) == before


def test_the_review_carries_over_and_what_changed_stays_visible(pump, tmp_path):
    triage.decide(pump, [finding(pump, "R-1", "quickly")], State.DISMISSED, "Agreed with Bo")
    triage.add_finding(pump, row(pump, "R-6").key, 4, 11, "Which one?")
    editing.set_status(pump, [row(pump, "R-6").key], Status.NEEDS_WORK)
    triage.decide(pump, [finding(pump, "R-4", "TBD")], State.CONFIRMED)
    removed = row(pump, "R-4").key
    changed = PUMP["R-6"].replace("The battery", "When new, the battery")
    second = [("R-2", PUMP["R-2"]), ("R-3", PUMP["R-3"]), ("R-9", LAMP), ("R-5", PUMP["R-5"]), ("R-6", changed)]
    path = write_csv(tmp_path / "under another name.csv", [*second, ("R-1", PUMP["R-1"])])
    assert listed(bring(pump, path)) == {"R-9": "new", "R-4": "removed", "R-6": "changed", "R-1": "moved"}
    assert finding(pump, "R-1", "quickly").remarks.note == "Agreed with Bo"
    own = finding(pump, "R-6", "battery")
    assert (own.state, own.finding.start, row(pump, "R-6").status) == (State.CONFIRMED, 14, Status.NEEDS_WORK)
    assert arrival_of(pump, path).candidates[0].is_held
    pump.close()
    with open_project(pump.file.path) as again:
        wanted = RowFilter(columns={columns.CHANGE: ColumnFilter(contains="changed")})
        assert RowIndex(again).admitted(wanted) == [row(again, "R-6").key]
        assert [action.title[:7] for action in again.file.history(removed)] == ["Confirm", "Bring i"]
        (document,) = again.state.documents.values()
        assert (document.revision, again.source(document)) == (2, path.read_bytes())
        assert [one.requirement for one in again.passages(document) if one.requirement] == again.state.order


def test_a_reworded_row_is_no_longer_accepted_and_a_reused_id_inherits_nothing(pump, revise):
    editing.edit_text(pump, row(pump, "R-3").key, "The logger shall keep 12 records.")
    editing.set_status(pump, pump.state.order, Status.ACCEPTED)
    triage.decide(pump, [finding(pump, "R-4", "TBD")], State.DISMISSED)
    brake = "The emergency brake shall engage within TBD seconds, if possible."
    merge = revise({"R-3": row(pump, "R-3").text, "R-4": brake, "R-6": PUMP["R-6"].replace("Celsius", "celsius")})
    assert [(doubt.id, doubt.answer) for doubt in merge.questions] == [("R-4", Resolution.DIFFERENT)]
    assert [one.id for one in pump.state.live_rows() if one.status is not Status.ACCEPTED] == ["R-4", "R-6"]
    assert finding(pump, "R-4", "TBD").state is State.OPEN


def test_the_items_of_a_reworded_lead_in_are_no_longer_accepted(tmp_path):
    rows = {"R-1": "The alert shall show:", "R-1.1": "the name", "R-1.2": "the date", "R-2": LAMP}
    with project_of(write_csv(tmp_path / "a.csv", rows)) as review:
        editing.set_status(review, review.state.order, Status.ACCEPTED)
        bring(review, write_csv(tmp_path / "a.csv", rows | {"R-1": "The alert shall not show:"}))
        assert [one.id for one in review.state.live_rows() if one.status is Status.ACCEPTED] == ["R-2"]


def test_a_local_rewrite_stands_unless_the_analyst_takes_theirs(pump, revise):
    for shown_id in ("R-1", "R-3", "R-6"):
        editing.edit_text(pump, row(pump, shown_id).key, f"{PUMP[shown_id]} Ours.")
    theirs = PUMP["R-1"].replace("door", "lid")
    changes = {"R-1": theirs, "R-3": f"{PUMP['R-3']} Ours."}
    merge = revise(changes)
    assert [(clash.id, clash.theirs) for clash in merge.questions] == [("R-1", theirs)]
    assert listed(merge) == {"R-1": "changed, yours kept", "R-3": "changed"}
    assert [one.id for one in pump.state.live_rows() if one.is_edited] == ["R-1", "R-6"]
    assert row(pump, "R-1").imported.text == theirs
    pump.undo()
    revise(changes, Resolution.THEIRS)
    assert row(pump, "R-1").text == theirs


def test_removing_a_rewritten_row_is_a_clash(pump, revise):
    editing.edit_text(pump, row(pump, "R-6").key, "The battery shall last a day.")
    assert listed(revise({"R-6": None})) == {"R-6": "removed, yours kept"}
    assert row(pump, "R-6").imported.anchors == ()
    pump.undo()
    revise({"R-6": None}, Resolution.THEIRS)
    assert len(texts(pump)) == 5


def test_splits_merges_deletions_and_added_rows_survive(pump, revise):
    parts = ["The display shall be user-friendly.", "The keypad shall be user-friendly."]
    restructuring.split_row(pump, row(pump, "R-2").key, parts)
    restructuring.merge_rows(pump, [row(pump, "R-3").key, row(pump, "R-4").key])
    restructuring.delete_rows(pump, [row(pump, "R-5").key])
    restructuring.add_row(pump, row(pump, "R-1").key, "The horn shall sound.")
    before = texts(pump)
    assert revise({"R-7": LAMP}).questions == []
    assert texts(pump) == [*before, LAMP]
    merge = revise({name: PUMP[name].replace("shall", "must") for name in ("R-2", "R-4", "R-5")})
    assert [(clash.id, clash.ours) for clash in merge.questions][1:] == [
        ("R-4", "(merged into R-3)"),
        ("R-5", "(deleted)"),
    ]
    assert "R-2-2" in merge.questions[0].what
    assert texts(pump) == before


def test_an_author_who_takes_over_a_split_leaves_no_duplicate(pump, revise):
    parts = ["The display shall be user-friendly.", "The keypad shall be user-friendly."]
    triage.decide(pump, [finding(pump, "R-2", "user-", 1)], State.DISMISSED)
    restructuring.split_row(pump, row(pump, "R-2").key, parts)
    assert revise({"R-2": parts[0], "R-7": parts[1]}).questions == []
    assert len(texts(pump)) == 7
    assert not any(one.is_edited for one in pump.state.live_rows())
    assert finding(pump, "R-7", "user-").state is State.DISMISSED


def test_a_removed_requirement_comes_back_with_its_decisions(pump, revise):
    triage.decide(pump, [finding(pump, "R-1", "quickly")], State.DISMISSED)
    revise({"R-1": None})
    assert listed(revise({"R-1": None, "R-7": LAMP})) == {"R-7": "new"}
    assert listed(revise({"R-7": LAMP})) == {"R-1": "restored"}
    assert finding(pump, "R-1", "quickly").state is State.DISMISSED


def test_the_analyst_settles_a_doubtful_pair(pump, revise):
    editing.set_status(pump, [row(pump, "R-6").key], Status.NEEDS_WORK)
    changes = {"R-6": None, "R-8": PUMP["R-6"].replace("8", "9")}
    merge = revise(changes)
    assert [(doubt.id, doubt.their_id) for doubt in merge.questions] == [("R-6", "R-8")]
    assert row(pump, "R-8").status is Status.UNREVIEWED
    pump.undo()
    assert listed(revise(changes, Resolution.SAME)) == {"R-8": "changed, renumbered"}
    assert row(pump, "R-8").status is Status.NEEDS_WORK


def test_a_pulled_in_passage_stays_and_exports_use_the_new_source(tmp_path):
    aside = "Operators find the old pump far too noisy at night."
    lines = [f"{shown_id}\t{text}" for shown_id, text in PUMP.items()]
    with project_of(word_file(tmp_path / "pump.docx", aside, *lines)) as review:
        (document,) = review.state.documents.values()
        pull_in(review, document, [0])
        key = review.state.order[0]
        editing.edit_text(review, key, "The pump shall be quiet.")
        second = [f"R-9\t{LAMP}", *lines[1:3], aside, *lines[3:]]
        merge = bring(review, word_file(tmp_path / "pump.docx", *second))
        assert (listed(merge)["R-1"], merge.questions) == ("removed", [])
        assert review.state.order.index(key) == 3
        second[3] = "The pump shall be quiet."
        assert accepted(export(review, tmp_path / "out.docx")) == second


def test_items_point_at_their_lead_ins_rows(tmp_path):
    rows = [("R-1", "The alert shall show:"), ("R-1.1", "the name"), ("R-1.2", "the date"), ("R-2", LAMP)]
    with project_of(write_csv(tmp_path / "a.csv", rows)) as review:
        bring(review, write_csv(tmp_path / "a.csv", [*rows[:3], ("R-1.3", "the site"), rows[3]]))
        assert review.state.items_of(row(review, "R-1").key) == review.state.order[1:4]


def test_the_stored_choices_are_used_again_while_they_fit(tmp_path):
    rows = [(shown_id, text, f"Check by hand that item {shown_id} holds") for shown_id, text in PUMP.items()]
    headers = ("ID", "Requirement", "Test")
    with project_of(write_csv(tmp_path / "a.csv", rows, headers), choices=ImportChoices(text_column="Test")) as review:
        assert listed(bring(review, write_csv(tmp_path / "b.csv", rows[1:], headers))) == {"R-1": "removed"}
        merge = planner_of(review, write_csv(tmp_path / "b.csv", PUMP))({})
        assert "guessed anew" in merge.notes[0]


def test_one_document_of_several_is_revised_in_its_place(pump, tmp_path, revise):
    other = write_csv(tmp_path / "lamp.csv", {"L-1": LAMP})
    add_document(pump, read_file(other), other)
    revise({f"R-{n}": f"The unit shall log event {n}." for n in range(7, 12)})
    assert [one.id for one in pump.state.live_rows()] == [*(f"R-{n}" for n in range(1, 12)), "L-1"]


def test_a_file_with_no_requirements_removes_none(pump, tmp_path):
    (document,) = pump.state.documents.values()
    with pytest.raises(ReviewerError, match="No requirements"):
        Revision(pump, document, replace(read_file(tmp_path / "pump.csv"), requirements=()), None)
