"""Word and ReqIF exports that the author edited and sent back."""

import tempfile
from pathlib import Path

import docx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from reviewer.__main__ import main
from reviewer.extraction import load_source, read_file
from reviewer.formats.exports import write_report
from reviewer.model.decision import State
from reviewer.model.row import Status
from reviewer.model.specification import Requirement
from reviewer.review import editing, restructuring, triage
from reviewer.review.exporting import report_of
from reviewer.review.filtering import RowFilter
from reviewer.review.importing import add_document
from reviewer.review.incoming import examine
from reviewer.review.merge_plan import Resolution
from reviewer.review.opening import create_project, open_project
from reviewer.review.revisions.sources import source_faults
from tests.formats.builders import libreoffice
from tests.review.projects import PUMP, bring, everything, export, finding, project_of, row, with_replies, write_csv
from tests.review.revisions.drafts import specification_of

HEADERS = ("ID", "Requirement", "Section", "Rationale", "Priority")
ROWS = [
    ("R-1", "The lamp shall draw 5 mW.\nNote: it is never off.", "Power", "The battery is small.", "High"),
    ("R-2", "The pump shall stop quickly.", "Power", "", "Low"),
    ("R-3", "The buzzer shall sound for 3 s.", "Alarms", "", "High"),
    ("R-4", "The pump shall report a blocked inlet.", "Alarms", "", "Medium"),
    ("R-5", "The pump shall weigh under 4 kg.", "Alarms", "", "High"),
]
PUMPS = RowFilter(search="pump")
both_formats = pytest.mark.parametrize("suffix", ["docx", "reqif"])
with_and_without_record = pytest.mark.parametrize("recorded", [True, False])


@pytest.fixture
def review(tmp_path):
    with project_of(write_csv(tmp_path / "sheet.csv", ROWS, HEADERS)) as made:
        yield made


def send(review, suffix, only=None, recorded=True):
    path = review.file.path.with_name(f"sent.{suffix}")
    if recorded:
        return export(review, path, only=only)
    write_report(report_of(review, only, with_sources=True), path)
    return path


def retyped(path, old, new):
    if path.suffix == ".reqif":
        text = path.read_text("utf-8")
        assert old in text
        path.write_text(text.replace(old, new), "utf-8")
    else:
        copy = docx.Document(path)
        (element,) = (one for one in copy.element.iterfind(".//{*}t") if old in one.text)
        element.text = element.text.replace(old, new)
        copy.save(path)
    return path


def without(path, words):
    if path.suffix == ".reqif":
        root = etree.parse(path)
        (item,) = (one for one in root.iter("{*}SPEC-OBJECT") if words in "".join(one.itertext()))
        item.getparent().remove(item)
        root.write(path)
    else:
        copy = docx.Document(path)
        (paragraph,) = (one for one in copy.paragraphs if words in one.text)
        paragraph._p.getparent().remove(paragraph._p)
        copy.save(path)
    return path


def listed(merge):
    """All that the analyst is told."""
    entries = [f"{entry.id} {', '.join(entry.what)}" for entry in merge.entries]
    return entries + [f"{one.id}?" for one in merge.questions] + [f"not: {one.value}" for one in merge.problems]


def ids(review):
    return [one.id for one in review.state.live_rows()]


@both_formats
@with_and_without_record
@pytest.mark.parametrize("only", [None, PUMPS])
def test_one_changed_word_is_one_change(review, suffix, recorded, only):
    editing.set_status(review, review.state.order, Status.ACCEPTED)
    before = everything(review)
    back = retyped(send(review, suffix, only, recorded), "4 kg", "6 kg")
    assert listed(bring(review, back)) == ["R-5 changed"]
    documents, rows, _ = everything(review)
    (changed,) = (one for key, one in rows.items() if one != before[1][key])
    assert (changed.text, changed.status) == ("The pump shall weigh under 6 kg.", Status.UNREVIEWED)
    assert (documents, changed.imported) == (before[0], before[1][changed.key].imported)
    assert listed(bring(review, back)) == []
    review.undo()
    assert everything(review) == before


@both_formats
@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("5 mW", "5 MW", "R-1 changed"),
        ("buzzer", "siren", "R-3 changed"),
        ("is small", "is large", "R-1 changed"),
        ("R-2", "R-9", "R-9 renumbered"),
        ("Alarms", "Loud Alarms", "not: Loud Alarms"),
    ],
)
def test_no_change_of_words_goes_unnoticed(review, suffix, old, new, told):
    assert set(listed(bring(review, retyped(send(review, suffix), old, new)))) == {told}


@pytest.mark.parametrize(("saved_as", "only"), [("docx", None), ("odt", PUMPS)])
def test_saved_by_libreoffice(review, tmp_path, saved_as, only):
    triage.decide(review, [finding(review, "R-2", "quickly")], State.CONFIRMED)
    editing.edit_text(review, row(review, "R-2").key, "The pump shall always stop quickly.")
    back = without(retyped(send(review, "docx", only), "4 kg", "6 kg"), "blocked")
    (saved,) = libreoffice([back], saved_as, tmp_path / "saved")
    assert listed(bring(review, saved)) == ["R-5 changed", "R-4 removed"]


@both_formats
def test_a_filter_removes_nothing_but_a_deletion_does(review, suffix):
    assert listed(bring(review, without(send(review, suffix, PUMPS), "blocked"))) == ["R-4 removed"]
    assert ids(review) == ["R-1", "R-2", "R-3", "R-5"]


@both_formats
def test_a_filtered_export_holds_both_parts_of_a_split_and_knows_that_it_did(review, suffix):
    restructuring.split_row(review, row(review, "R-4").key, ["The pump shall report.", "The inlet shall be clear."])
    back = retyped(send(review, suffix, PUMPS), "be clear", "be open")
    assert listed(bring(review, back)) == ["R-4-2 changed"]


def test_a_word_document_is_known_without_its_title_lines(review):
    back = send(review, "docx", PUMPS)
    copy = docx.Document(back)
    for paragraph in (one for one in copy.paragraphs if one.style.name in ("Title", "Subtitle")):
        paragraph._p.getparent().remove(paragraph._p)
    copy.save(back)
    assert listed(bring(review, retyped(back, "The pump shall report a blocked inlet.", ""))) == ["R-4 removed"]


@both_formats
def test_with_no_record_a_deletion_counts_only_where_it_is_certain(review, suffix):
    merge = bring(review, without(send(review, suffix, PUMPS, recorded=False), "blocked"))
    assert (listed(merge), "no record" in merge.notes[0]) == ([], True)
    back = without(send(review, suffix, recorded=False), "blocked")
    restructuring.add_row(review, None, "The fan shall turn.")
    assert listed(bring(review, back)) == ["R-4 removed", "NEW-1?"]
    assert ids(review) == ["R-1", "R-2", "R-3", "R-5", "NEW-1"]


@both_formats
@with_and_without_record
def test_work_since_the_export_is_not_reverted(review, tmp_path, suffix, recorded):
    editing.edit_text(review, row(review, "R-2").key, "The pump shall stop within 2 s.")
    back = retyped(send(review, suffix, recorded=recorded), "4 kg", "6 kg")
    review.undo()
    second = [(name, text.replace("3 s", "9 s"), *rest) for name, text, *rest in ROWS]
    bring(review, write_csv(tmp_path / "sheet.csv", second, HEADERS))
    restructuring.delete_rows(review, [row(review, "R-4").key])
    editing.edit_text(review, row(review, "R-5").key, "The pump shall weigh under 3 kg.")
    before = everything(review)
    assert listed(bring(review, back)) == ["R-5?"]
    assert everything(review) == before
    assert listed(bring(review, back, Resolution.THEIRS)) == ["R-5 changed", "R-5?"]


@both_formats
def test_the_same_file_does_not_overrule_a_value_that_was_put_back(review, suffix):
    bring(review, back := retyped(send(review, suffix), "4 kg", "6 kg"))
    editing.edit_text(review, row(review, "R-5").key, ROWS[4][1])
    assert listed(bring(review, back)) == ["R-5?"]


def test_a_rejected_rewrite_is_a_clash(review):
    editing.edit_text(review, row(review, "R-5").key, "The pump shall weigh under 3 kg.")
    copy = docx.Document(back := send(review, "docx"))
    inserted = copy.element.find(".//{*}ins//{*}t")
    inserted.text = inserted.text.replace("3", "4")
    copy.save(back)
    assert listed(bring(review, back)) == ["R-5?"]


@both_formats
def test_a_row_typed_over_with_something_else_inherits_nothing(review, suffix):
    triage.decide(review, [finding(review, "R-2", "quickly")], State.DISMISSED)
    back = retyped(send(review, suffix), "pump shall stop", "emergency brake shall engage")
    assert listed(bring(review, back)) == ["R-2 removed", "R-2 new", "R-2?"]
    assert finding(review, "R-2", "quickly").state is State.OPEN
    assert listed(bring(review, back)) == []


def test_what_is_typed_in_or_moved_is_taken_or_listed(review):
    copy = docx.Document(back := send(review, "docx"))
    first, second, third, *_ = (one for one in copy.paragraphs if one.style.name == "Requirement")
    third.insert_paragraph_before("R-8 The horn shall sound twice.")
    copy.add_paragraph("The fan must turn.")
    copy.add_paragraph("Call me about these.")
    first._p.addprevious(second._p)
    copy.save(back)
    told = ["R-8 new", "NEW-1 new", "not: Call me about these.", "not: moved to the top"]
    assert listed(bring(review, back)) == told
    assert ids(review) == ["R-1", "R-8", "R-2", "R-3", "R-4", "R-5", "NEW-1"]
    assert bring(review, back).changes == []


@with_and_without_record
def test_other_reqif_attributes_that_changed_are_listed(review, recorded):
    editing.set_status(review, [row(review, "R-2").key], Status.NEEDS_WORK)
    back = retyped(retyped(send(review, "reqif", None, recorded), "Medium", "Top"), "needs work", "agreed")
    assert listed(bring(review, back)) == ["not: agreed", "not: Top"]


def test_edits_replies_and_new_comments_come_in_as_one_step(review, tmp_path):
    triage.decide(review, [finding(review, "R-2", "quickly")], State.CONFIRMED, "fast")
    before = everything(review)
    copy = docx.Document(sent := retyped(send(review, "docx"), "pump shall stop", "pump shall halt"))
    copy.add_comment(copy.paragraphs[-1].runs, "Dry weight?", author="Bo")
    copy.save(sent)
    merge = bring(review, with_replies(sent, tmp_path / "back.docx", {"Note: fast": "Two seconds."}))
    assert merge.summary() == "1 changed, 2 replies"
    assert row(review, "R-2").text == "The pump shall halt quickly."
    assert review.state.live_rows()[-1].comment == "Bo: Dry weight?"
    assert finding(review, "R-2", "quickly").response == "Bo: Two seconds."
    review.undo()
    assert everything(review) == before


@both_formats
def test_even_as_a_revision_it_replaces_no_source(review, suffix):
    back = retyped(send(review, suffix, PUMPS), "4 kg", "6 kg")
    merge = examine(review, load_source(back), None, as_revision=True).feedback({})
    assert (listed(merge), merge.revision) == (["R-5 changed"], None)


@both_formats
@with_and_without_record
def test_an_export_of_several_documents_returns_to_each(review, tmp_path, suffix, recorded):
    valves = {"V-1": "The valve shall close within 7 s.", "V-2": "The valve shall open within 6 s."}
    add_document(review, read_file(second := write_csv(tmp_path / "valves.csv", valves)), second)
    back = retyped(without(send(review, suffix, None, recorded), "buzzer"), "7 s", "8 s")
    assert listed(bring(review, back)) == ["V-1 changed", "R-3 removed"]


@both_formats
def test_a_project_that_began_from_an_export_takes_its_next_version_as_a_revision(review, suffix):
    with project_of(sent := send(review, suffix)) as other:
        assert bring(other, retyped(sent, "4 kg", "6 kg")).revision


def test_the_export_of_an_unrelated_project_is_a_further_document(review, tmp_path):
    with project_of(write_csv(tmp_path / "other.csv", PUMP)) as other:
        incoming = examine(review, load_source(send(other, "docx")), None)
    assert (incoming.feedback, incoming.candidates[0].is_revision) == (None, False)


@both_formats
@settings(max_examples=15)
@given(
    texts=st.lists(
        st.text(st.sampled_from("ab 1.\t\n\r\x07\xa0\u200b\u2028<&ﬁ²😀"), max_size=12), min_size=1, max_size=4
    )
)
def test_writing_and_reading_alone_change_nothing(suffix, texts):
    rows = [Requirement(f"R-{n}", f"It shall {text}", rationale=text) for n, text in enumerate(texts)]
    with (
        tempfile.TemporaryDirectory() as folder,
        create_project(Path(folder, "p.review"), specification_of(rows), None) as review,
    ):
        assert listed(examine(review, load_source(send(review, suffix)), None, as_revision=True).feedback({})) == []


@pytest.fixture(params=["docx", "reqif"])
def copied(request, review):
    """A review whose source is in a format that is exported as a copy, and that format's suffix."""
    source = review.file.path.with_name(f"source.{request.param}")
    if request.param == "docx":
        made = docx.Document()
        for name, text, *_ in ROWS[1:]:
            made.add_paragraph(f"{name}\t{text}")
        made.save(source)
    else:
        text = send(review, "reqif", recorded=False).read_text("utf-8")
        source.write_text(text.replace("Review: ", "Our ").replace("_review-", "_our-"), "utf-8")
    with project_of(source) as made:
        triage.decide(made, [finding(made, "R-2", "quickly")], State.CONFIRMED)
        yield made, request.param


@with_and_without_record
def test_a_filtered_copy_is_a_revision_with_just_the_authors_change(copied, recorded):
    review, suffix = copied
    (before,) = review.state.documents.values()
    merge = bring(review, retyped(send(review, suffix, PUMPS, recorded), "4 kg", "6 kg"))
    assert (listed(merge), merge.revision[0].columns) == (["R-5 changed"], before.columns)


@with_and_without_record
def test_tracked_changes_that_the_analyst_took_back_do_not_return_with_a_copy(copied, recorded):
    review, suffix = copied
    rewritten, deleted = row(review, "R-3"), row(review, "R-4")
    editing.edit_text(review, rewritten.key, "The buzzer shall sound for 9 s.")
    restructuring.delete_rows(review, [deleted.key])
    back = retyped(send(review, suffix, None, recorded), "4 kg", "6 kg")
    editing.edit_text(review, rewritten.key, rewritten.text)
    restructuring.restore_rows(review, [deleted.key])
    bring(review, back)
    assert [one.text for one in review.state.live_rows()][-3:] == [
        rewritten.text,
        deleted.text,
        "The pump shall weigh under 6 kg.",
    ]


def test_two_copies_of_one_export_do_not_revert_each_other(copied, tmp_path):
    review, suffix = copied
    sent, second = send(review, suffix), tmp_path / f"second.{suffix}"
    second.write_bytes(sent.read_bytes())
    bring(review, retyped(sent, "4 kg", "6 kg"))
    assert listed(bring(review, retyped(second, "3 s", "9 s"))) == ["R-3 changed"]
    assert row(review, "R-5").text == "The pump shall weigh under 6 kg."


@pytest.mark.parametrize("copied", ["reqif"], indirect=True)
def test_what_is_written_into_our_attributes_of_a_copy_is_listed(copied):
    review, _ = copied
    editing.set_status(review, [row(review, "R-2").key], Status.NEEDS_WORK)
    assert listed(bring(review, retyped(send(review, "reqif"), "needs work", "agreed"))) == ["not: agreed"]


@pytest.mark.parametrize("copied", ["docx"], indirect=True)
def test_a_new_document_that_was_saved_over_the_source_can_become_the_source(copied, tmp_path):
    review, _ = copied
    source = export(review, tmp_path / "plain.docx", "plain-docx").replace(tmp_path / "source.docx")
    incoming = examine(review, load_source(source), None, as_revision=True)
    incoming.revision(review, incoming.candidates[0], source)({}).perform(review)
    assert source_faults(review) == ([], [])


@pytest.mark.parametrize("consent", [["--accept"], ["--as", "revision"]])
def test_edits_in_a_word_file_wait_until_they_are_accepted(review, tmp_path, consent):
    triage.decide(review, [finding(review, "R-2", "quickly")], State.CONFIRMED, "How fast")
    edited = without(retyped(send(review, "docx"), "quickly", "within 2 s"), "buzzer")
    back = with_replies(edited, tmp_path / "back.docx", {"How fast": "Done."})
    review.close()
    for options, text, count in (([], ROWS[1][1], 5), (consent, "The pump shall stop within 2 s.", 4)):
        assert main(["import", str(back), "--project", str(review.file.path), *options]) == 0
        with open_project(review.file.path) as merged:
            assert (row(merged, "R-2").text, len(ids(merged))) == (text, count)
            assert merged.findings.on_record()[0].response == "Bo: Done."
