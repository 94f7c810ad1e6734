from dataclasses import replace

import docx
import pytest

from reviewer.extraction import load_source
from reviewer.formats.exports import write_report
from reviewer.model.decision import State
from reviewer.review import editing, restructuring, triage
from reviewer.review.exporting import report_of
from reviewer.review.incoming import examine
from reviewer.review.merge_plan import NotOurs
from reviewer.review.opening import open_project
from tests.formats.builders import libreoffice, members
from tests.review.projects import (
    PUMP,
    W,
    arrival_of,
    bring,
    everything,
    export,
    finding,
    project_of,
    row,
    with_replies,
    write_csv,
)  # fmt: skip
from tests.review.revisions.drafts import specification_of

REPLIES = {"Note: fast": "Two seconds.", "Note: keypad": "Will fix.", "Note: twelve": "Yes, 12 too."}


@pytest.fixture
def review(tmp_path):
    source = docx.Document()
    for shown_id, text in PUMP.items():
        source.add_paragraph(f"{shown_id}\t{text}")
    source.add_comment(source.paragraphs[5].runs, "An old remark", author="Cy")
    source.save(tmp_path / "pump.docx")
    with project_of(tmp_path / "pump.docx") as made:
        for place, note in (
            (("R-1", "quickly"), "fast"),
            (("R-2", "user-", 1), "keypad"),
            (("R-3", "up to"), "twelve"),
        ):
            triage.decide(made, [finding(made, *place)], State.CONFIRMED, note)
        yield made


@pytest.fixture
def sent(review, tmp_path):
    return export(review, tmp_path / "sent.docx")


def assert_answered(review):
    assert finding(review, "R-1", "quickly").response == "Bo: Two seconds."
    assert [finding(review, "R-2", "user-", number).response for number in (0, 1)] == ["", "Bo: Will fix."]
    assert finding(review, "R-3", "up to").answer == "Bo: Yes, 12 too."


@pytest.mark.parametrize("threaded", [True, False])
def test_replies_come_in_once_as_one_undo_step(review, sent, tmp_path, threaded):
    before = everything(review)
    back = with_replies(sent, tmp_path / "back.docx", REPLIES, threaded)
    merge = bring(review, back)
    assert_answered(review)
    assert merge.summary() == "3 changes"
    assert bring(review, back).changes == []
    review.undo()
    assert everything(review) == before


def test_saved_by_libreoffice(review, sent, tmp_path):
    back = with_replies(sent, tmp_path / "back.docx", REPLIES, threaded=False)
    (saved,) = libreoffice([back], "docx", tmp_path / "saved")
    assert bring(review, saved).summary() == "3 changes"
    assert_answered(review)


def test_replies_of_several_people_add_up(review, sent, tmp_path):
    for name in ("One.", "Two."):
        bring(review, with_replies(sent, tmp_path / "back.docx", {"Note: fast": name}))
    assert finding(review, "R-1", "quickly").response == "Bo: One.\nBo: Two."


def test_replies_need_no_findings_and_survive_an_edit(review, sent, tmp_path):
    editing.edit_text(review, row(review, "R-2").key, f"At night, {PUMP['R-2']}")
    review.close()
    with open_project(review.file.path) as unchecked:
        bring(unchecked, with_replies(sent, tmp_path / "back.docx", REPLIES))
        assert_answered(unchecked)


def test_a_reply_on_an_open_finding_leaves_it_open(review, tmp_path):
    sent = export(review, tmp_path / "sent.docx", all_findings=True)
    message = finding(review, "R-4", "TBD").finding.message
    bring(review, with_replies(sent, tmp_path / "back.docx", {message: "Five."}))
    judged = finding(review, "R-4", "TBD")
    assert (judged.state, judged.response) == (State.OPEN, "Bo: Five.")


def test_words_typed_into_our_comment_count_and_a_new_comment_becomes_a_remark(review, sent):
    copy = docx.Document(sent)
    next(comment for comment in copy.comments if "Note: fast" in comment.text).add_paragraph("Agreed.")
    copy.add_comment(copy.paragraphs[4].runs, "Drop this one?", author="Bo")
    copy.save(sent)
    merge = bring(review, sent)
    assert finding(review, "R-1", "quickly").response == "Bo: Agreed."
    assert (merge.problems, row(review, "R-5").comment) == ([], "Bo: Drop this one?")
    assert not bring(review, sent).is_change


@pytest.mark.parametrize("has_our_comments", [True, False])
@pytest.mark.parametrize("words", ["", " It shall be sealed."])
def test_a_new_comment_becomes_a_remark_whatever_else_the_file_holds(review, sent, tmp_path, has_our_comments, words):
    copy = docx.Document(sent if has_our_comments else tmp_path / "pump.docx")
    copy.add_comment(copy.paragraphs[4].runs, "Drop this one?", author="Bo")
    copy.paragraphs[-1].add_run(words)
    copy.save(tmp_path / "back.docx")
    merge = bring(review, tmp_path / "back.docx")
    assert (merge.problems, len(merge.entries)) == ([], 1 + bool(words and not has_our_comments))
    assert [(one.id, one.comment) for one in review.state.live_rows() if one.comment] == [("R-5", "Bo: Drop this one?")]


def test_words_typed_among_our_own_lines_are_listed(review, sent):
    copy = docx.Document(sent)
    comment = next(comment for comment in copy.comments if "Note: fast" in comment.text)
    comment.paragraphs[-1].insert_paragraph_before("No, it is fine.")
    copy.save(sent)
    assert [problem.value for problem in bring(review, sent).problems] == ["No, it is fine."]


def test_a_revision_lists_the_replies_that_were_not_merged(review, sent, tmp_path):
    back = with_replies(sent, tmp_path / "back.docx", {"Note: fast": "Two seconds."})

    def not_taken():
        return [one.value for one in examine(review, load_source(back), None, as_revision=True).not_taken]

    assert not_taken() == ["Bo: Two seconds."]
    bring(review, back)
    assert not_taken() == []


def test_a_change_of_letter_case_makes_an_annotated_copy_a_revision(review, sent):
    copy = docx.Document(sent)
    run = next(run for run in copy.paragraphs[-1].runs if "Celsius" in run.text)
    run.text = run.text.replace("Celsius", "celsius")
    copy.save(sent)
    assert bring(review, sent).summary() == "1 changed"


def test_our_own_copy_is_no_revision_until_the_author_changes_the_text(review, tmp_path):
    editing.edit_text(review, row(review, "R-6").key, "The battery shall last 9 hours.")
    sent = export(review, tmp_path / "sent.docx")
    assert bring(review, sent).summary() == "0 changes"
    copy = docx.Document(sent)
    copy.add_paragraph("R-7\tThe lamp shall glow green.")
    copy.save(sent)
    arrival = arrival_of(review, sent)
    assert (arrival.is_also_revision, arrival.feedback({}).is_change) == (True, False)
    assert arrival_of(review, with_replies(sent, tmp_path / "back.docx", REPLIES)).is_also_revision


def test_another_projects_copy_is_recognised(sent, tmp_path):
    back = with_replies(sent, tmp_path / "back.docx", REPLIES)
    with project_of(write_csv(tmp_path / "twin.csv", PUMP)) as other, pytest.raises(NotOurs, match="another project"):
        arrival_of(other, back)


def test_a_changed_rationale_makes_an_annotated_copy_a_revision(tmp_path):
    source = docx.Document()
    for shown_id, text in PUMP.items():
        source.add_paragraph(f"{shown_id}\t{text}")
    source.add_paragraph("Rationale: A shift is 8 hours.")
    source.save(tmp_path / "pump.docx")
    with project_of(tmp_path / "pump.docx") as review:
        triage.decide(review, [finding(review, "R-1", "quickly")], State.CONFIRMED, "fast")
        copy = docx.Document(export(review, tmp_path / "sent.docx"))
        assert bring(review, tmp_path / "sent.docx").summary() == "0 changes"
        copy.paragraphs[-1].add_run(" Nights are longer.")
        copy.save(tmp_path / "back.docx")
        bring(review, tmp_path / "back.docx")
        assert row(review, "R-6").rationale == "A shift is 8 hours. Nights are longer."


def test_a_comment_outside_the_requirements_is_listed_and_our_own_is_no_remark(review, tmp_path):
    editing.set_cells(review, [(row(review, "R-1").key, "comment", "Why stop?")])
    copy = docx.Document(export(review, tmp_path / "sent.docx", with_comments=True))
    copy.add_comment(copy.paragraphs[0].insert_paragraph_before("Pump", "Title").runs, "Old title", author="Bo")
    copy.save(tmp_path / "back.docx")
    merge = bring(review, tmp_path / "back.docx")
    assert ([one.value for one in merge.problems], row(review, "R-1").comment) == (["Bo: Old title"], "Why stop?")


@pytest.fixture
def rewritten(review, tmp_path):
    """Our copy with a rewrite, a split and a deletion, to which the author added a requirement."""
    editing.edit_text(review, row(review, "R-1").key, PUMP["R-1"].replace("quickly", "within 2 s"))
    halves = ["The display shall be user-friendly.", "The keypad shall be user-friendly."]
    restructuring.split_row(review, row(review, "R-2").key, halves)
    restructuring.delete_rows(review, [row(review, "R-4").key])
    copy = docx.Document(export(review, tmp_path / "sent.docx"))
    copy.add_paragraph("R-7\tThe lamp shall glow green.")
    return copy


@pytest.mark.parametrize("is_resaved", [False, True])
def test_our_pending_changes_do_not_come_back_as_the_authors(review, rewritten, tmp_path, is_resaved):
    rewritten.save(back := tmp_path / "back.docx")
    if is_resaved:
        (back,) = libreoffice([back], "docx", tmp_path / "saved")
    merge = bring(review, back)
    assert ([(one.id, *one.what) for one in merge.entries], merge.questions) == ([("R-7", "new")], [])
    assert [one.id for one in review.state.live_rows() if one.is_edited] == ["R-1", "R-2", "R-2-2"]
    assert {one.stage for one in review.findings.on_record()} == {"confirmed"}
    assert arrival_of(review, back).candidates[0].is_held
    again = members(export(review, tmp_path / "again.docx"))["word/document.xml"].decode()
    assert again.count("within 2 s") == 1


def test_the_second_half_of_a_split_keeps_its_id_once_the_author_accepts_it(review, rewritten, tmp_path):
    for change in list(rewritten.element.iter(f"{W}ins", f"{W}del")):
        for run in list(change) if change.tag == f"{W}ins" else ():
            change.addprevious(run)
        change.getparent().remove(change)
    rewritten.save(tmp_path / "back.docx")
    bring(review, tmp_path / "back.docx")
    assert [one.id for one in review.state.live_rows()] == ["R-1", "R-2", "R-2-2", "R-3", "R-5", "R-6", "R-7"]
    assert not any(one.is_edited for one in review.state.live_rows())


def test_a_mere_count_does_not_replace_the_id_of_a_splits_second_half(tmp_path):
    halves = ["The display shall be user-friendly.", "The keypad shall be user-friendly."]

    def saved(*texts):
        source = docx.Document()
        for text in (PUMP["R-1"], *texts, PUMP["R-3"]):
            source.add_paragraph(text)
        source.save(tmp_path / "pump.docx")
        return tmp_path / "pump.docx"

    with project_of(saved(PUMP["R-2"])) as review:
        restructuring.split_row(review, review.state.order[1], halves)
        second = review.state.live_rows()[2]
        for first in ([], [PUMP["R-6"]]):
            assert bring(review, saved(*first, *halves)).questions == []
            assert review.state.rows[second.key].id == second.id


def test_a_deletion_is_tracked_although_the_source_would_now_be_read_into_other_rows(review, tmp_path):
    restructuring.delete_rows(review, [row(review, "R-6").key])
    report = replace(report_of(review, with_sources=True), extract=lambda *_: specification_of([]))
    write_report(report, tmp_path / "sent.docx")
    assert "20 degrees" in "".join(
        one.text for one in docx.Document(tmp_path / "sent.docx").element.iter(f"{W}delText")
    )
