from dataclasses import replace

import openpyxl
import pytest

from reviewer.formats.writing.line_keys import LineKey
from reviewer.model.decision import State
from reviewer.model.errors import ReviewerError
from reviewer.model.row import Status
from reviewer.review import editing, follow_up, restructuring, triage
from reviewer.review.merge_plan import NotOurs, Resolution
from reviewer.review.opening import open_project
from tests.formats.builders import libreoffice
from tests.review.projects import (
    PUMP,
    Book,
    arrival_of,
    bring,
    check,
    everything,
    export,
    finding,
    planner_of,
    project_of,
    row,
    write_csv,
)  # fmt: skip

REWRITE = "The battery shall last 9 hours at 20 degrees Celsius."


@pytest.fixture
def book(pump, tmp_path):
    editing.add_column(pump, "Release")
    return Book(export(pump, tmp_path / "out.xlsx"))


@pytest.fixture
def back(tmp_path):
    return tmp_path / "back.xlsx"


def fill_in(book):
    book.cell("Findings", "Decision", "R-1", "quickly").value = " Confirmed "
    book.cell("Findings", "Severity", "R-1", "quickly").value = "MAJOR"
    book.cell("Findings", "Author's response", "R-1", "quickly").value = "Two seconds.\nAt most."
    book.cell("Findings", "Decision", "R-2", "user-friendly", 1).value = "dismiss"
    book.cell("Findings", "Note", "R-2", "user-friendly", 1).value = "See style guide"
    book.cell("Questions", "Answer", "R-3").value = 12
    book.cell("Requirements", "Revised text", "R-6").value = REWRITE
    book.cell("Requirements", "Status", "R-6").value = "Needs Work"
    book.cell("Requirements", "Release", "R-4").value = "2.1"


def assert_filled_in(review, merge):
    quickly = finding(review, "R-1", "quickly")
    assert (quickly.state, quickly.remarks.severity) == (State.CONFIRMED, "major")
    assert quickly.response == "Two seconds.\nAt most."
    first, second = (finding(review, "R-2", "user-friendly", number) for number in (0, 1))
    assert (first.state, second.state, second.remarks.note) == (State.OPEN, State.DISMISSED, "See style guide")
    assert finding(review, "R-3", "up to").answer == "12"
    assert (row(review, "R-6").text, row(review, "R-6").status) == (REWRITE, Status.NEEDS_WORK)
    assert row(review, "R-4").own_cells == {"Release": "2.1"}
    assert (len(merge.entries), merge.questions) == (9, [])


def test_what_the_reader_changed_is_one_undo_step_and_comes_in_once(pump, book, back):
    before = everything(pump)
    fill_in(book)
    merge = bring(pump, book.save(back))
    assert_filled_in(pump, merge)
    assert merge.problems == merge.notes == []
    again = bring(pump, back)
    assert again.changes == again.questions == []
    pump.undo()
    assert everything(pump) == before


def test_an_untouched_workbook_changes_nothing_whatever_happened_since(pump, tmp_path):
    editing.edit_text(pump, row(pump, "R-6").key, " =1+1 _x000D_ shall\u00a0be\v  soft\u00adly <b> ")
    path = export(pump, tmp_path / "out.xlsx")
    triage.decide(pump, [finding(pump, "R-1", "quickly")], State.DISMISSED)
    merge = bring(pump, path)
    assert merge.changes == merge.questions == merge.problems == []


def test_sorted_cut_down_widened_and_in_capitals(pump, book, back):
    fill_in(book)
    book.book["Requirements"].delete_rows(book.cell("Requirements", "ID", "R-5").row)
    for name in ("Requirements", "Findings", "Questions"):
        book.reverse(name)
        sheet = book.book[name]
        for header in sheet[1]:
            header.value = header.value.upper()
        sheet.insert_cols(1)
        sheet["A1"] = "Due"
        sheet.insert_rows(1)
        sheet["B1"] = "For the supplier"
        sheet.title = f"My {name}"
    book.book["My Findings"]["A3"] = "Friday"
    merge = bring(pump, book.save(back))
    assert_filled_in(pump, merge)
    assert [(problem.value, problem.where[-3:]) for problem in merge.problems] == [("Friday", "Due")]


def test_a_sort_that_left_the_hidden_columns_behind_puts_nothing_on_another_row(pump, book, back):
    fill_in(book)
    for name in ("Requirements", "Findings", "Questions"):
        book.reverse(name, visible_only=True)
    merge = bring(pump, book.save(back))
    assert finding(pump, "R-1", "quickly").state is State.CONFIRMED
    assert [found.id for found in pump.state.live_rows() if found.is_edited] == ["R-6"]
    assert {entry.id for entry in merge.entries} == {"R-1", "R-3", "R-4", "R-6"}
    assert [problem.value for problem in merge.problems] == ["dismiss | See style guide"]  # one of two that read alike


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_saved_by_libreoffice(pump, book, back, tmp_path, suffix):
    fill_in(book)
    book.reverse("Findings")
    saved, untouched = libreoffice([book.save(back), tmp_path / "out.xlsx"], suffix, tmp_path / "saved")
    assert planner_of(pump, untouched)({}).summary() == "0 changes"
    assert_filled_in(pump, bring(pump, saved))


def test_several_copies_merge_in_turn_and_a_clash_is_the_analysts_to_settle(pump, book, tmp_path):
    paths = []
    for name, decision in (("Ann", "confirmed"), ("Bo", "dismissed")):
        copy = Book(tmp_path / "out.xlsx")
        copy.cell("Findings", "Decision", "R-1", "quickly").value = decision
        copy.cell("Findings", "Note", "R-1", "quickly").value = f"From {name}"
        copy.cell("Requirements", "Comment", f"R-{len(name)}").value = name
        paths.append(copy.save(tmp_path / f"{name}.xlsx"))
    assert bring(pump, paths[0]).questions == []
    decision, note = bring(pump, paths[1]).questions
    assert (decision.ours, decision.theirs, note.ours, note.theirs) == ("confirmed", "dismissed", "From Ann", "From Bo")
    assert finding(pump, "R-1", "quickly").state is State.CONFIRMED
    assert (row(pump, "R-3").comment, row(pump, "R-2").comment) == ("Ann", "Bo")
    planner_of(pump, paths[1])({decision.key: Resolution.THEIRS, note.key: Resolution.BOTH}).perform(pump)
    quickly = finding(pump, "R-1", "quickly")
    assert (quickly.state, quickly.remarks.note) == (State.DISMISSED, "From Ann\nFrom Bo")
    assert bring(pump, paths[1]).summary() == "0 changes"


def test_a_colleague_decides_under_their_name_and_overwrites_no_note_or_response(pump, tmp_path, back):
    triage.decide(pump, [finding(pump, "R-1", "quickly")], State.CONFIRMED, "Mine")
    follow_up.add_response(pump, finding(pump, "R-1", "quickly"), "Soon", "Bo")
    book = Book(export(pump, tmp_path / "out.xlsx"))
    for header, value in {"Decision": "dismissed", "Note": "Theirs", "Author's response": "Bo: Soon\nNever"}.items():
        book.cell("Findings", header, "R-1", "quickly").value = value
    book.cell("Findings", "Decision", "R-4", "TBD").value = "confirmed"
    book.book.properties.lastModifiedBy = "Ann"
    bring(pump, book.save(back))
    judged = finding(pump, "R-1", "quickly")
    assert (judged.decision.author, judged.remarks.note) == ("Ann", "Mine\nTheirs")
    assert (judged.response, finding(pump, "R-4", "TBD").number) == ("Bo: Soon\nAnn: Never", "F-2")
    assert bring(pump, back).summary() == "0 changes"


def test_a_value_that_the_analyst_put_back_is_not_taken_again(pump, book, back):
    book.cell("Findings", "Decision", "R-1", "quickly").value = "dismissed"
    bring(pump, book.save(back))
    triage.decide(pump, [finding(pump, "R-1", "quickly")], State.OPEN)
    merge = bring(pump, back)
    assert (merge.changes, len(merge.questions)) == ([], 1)


@pytest.mark.parametrize("header", ["Requirement", "Revised text"])
def test_a_local_rewrite_is_never_overwritten_silently(pump, book, back, header):
    editing.edit_text(pump, row(pump, "R-6").key, "Ours.")
    book.cell("Requirements", header, "R-6").value = REWRITE
    (clash,) = bring(pump, book.save(back)).questions
    assert (clash.ours, clash.theirs, row(pump, "R-6").text) == ("Ours.", REWRITE, "Ours.")
    bring(pump, back, Resolution.THEIRS)
    assert row(pump, "R-6").text == REWRITE


def test_a_rewritten_row_is_no_longer_accepted(pump, tmp_path, back):
    editing.set_status(pump, [row(pump, "R-6").key], Status.ACCEPTED)
    book = Book(export(pump, tmp_path / "out.xlsx"))
    book.cell("Requirements", "Revised text", "R-6").value = REWRITE
    book.cell("Requirements", "Revised text", "R-1").value = "The pump shall stop within 2 s."
    book.cell("Requirements", "Status", "R-1").value = "accepted"
    bring(pump, book.save(back))
    assert (row(pump, "R-6").status, row(pump, "R-1").status) == (Status.UNREVIEWED, Status.ACCEPTED)
    assert bring(pump, back).summary() == "0 changes"


def test_clearing_a_rewrite_returns_to_the_original(pump, tmp_path, back):
    editing.edit_text(pump, row(pump, "R-6").key, REWRITE)
    book = Book(export(pump, tmp_path / "out.xlsx"))
    book.cell("Requirements", "Revised text", "R-6").value = None
    bring(pump, book.save(back))
    assert row(pump, "R-6").text == PUMP["R-6"]


def test_what_cannot_be_taken_is_reported_with_its_value(pump, tmp_path, back):
    triage.blacklist(pump, "if possible")
    book = Book(export(pump, tmp_path / "out.xlsx"))
    book.cell("Findings", "Decision", "R-1", "quickly").value = "maybe"
    book.cell("Findings", "Decision", "R-4", "if possible").value = "open"
    book.cell("Requirements", "Status", "R-2").value = True
    book.cell("Requirements", "Requirement", "R-3").value = None
    book.book["Requirements"].append(["R-7", "The lamp shall glow."])
    book.book.create_sheet("Ideas").append(["More"])
    merge = bring(pump, book.save(back))
    values = sorted(problem.value for problem in merge.problems)
    assert values == ["", "R-7 | The lamp shall glow.", "TRUE", "maybe", "open"]
    assert "Ideas" in merge.notes[0]
    assert merge.changes == []


def test_retyped_ids_source_cells_and_cell_comments_are_reported(tmp_path, back):
    rows = [(*item, "High") for item in PUMP.items()]
    with project_of(write_csv(tmp_path / "a.csv", rows, ("ID", "Requirement", "Priority"))) as review:
        book = Book(export(review, tmp_path / "out.xlsx"))
        first, second = (book.cell("Requirements", "ID", shown_id) for shown_id in ("R-1", "R-2"))
        first.value, second.value = "R-2", "R-1"
        book.cell("Requirements", "Priority", "R-3").value = "Low"
        book.cell("Findings", "Note", "R-1").comment = openpyxl.comments.Comment("Ask Bo", "Ann")
        merge = bring(review, book.save(back))
        assert [problem.value for problem in merge.problems] == ["Ask Bo", "R-2", "R-1", "Low"]
        assert merge.changes == []


def test_decisions_need_no_findings(pump, book, back):
    fill_in(book)
    book.cell("Findings", "Decision", "R-5", "it").value = "dismissed"  # it rests on the pronoun's antecedents
    pump.close()
    with open_project(pump.file.path) as unchecked:
        assert not list(unchecked.findings.everywhere())
        assert len(bring(unchecked, book.save(back)).entries) == 10
        assert finding(unchecked, "R-5", "it").state is State.DISMISSED
        assert finding(unchecked, "R-2", "user-friendly", 1).state is State.DISMISSED


def test_decisions_follow_words_that_were_edited_split_off_or_merged(pump, tmp_path, back):
    editing.edit_text(pump, row(pump, "R-1").key, "The main pump shall stop quickly.")
    check(pump)
    book = Book(export(pump, tmp_path / "out.xlsx"))
    for place in (("R-1", "quickly"), ("R-2", "user-friendly", 1), ("R-4", "TBD")):
        book.cell("Findings", "Decision", *place).value = "dismissed"
    editing.edit_text(pump, row(pump, "R-1").key, "On request, each main pump shall stop quickly.")
    parts = ["The display shall be user-friendly.", "The keypad shall be user-friendly."]
    restructuring.split_row(pump, row(pump, "R-2").key, parts)
    restructuring.merge_rows(pump, [row(pump, "R-3").key, row(pump, "R-4").key])
    bring(pump, book.save(back))
    places = (("R-1", "quickly"), ("R-2", "user-friendly"), ("R-2-2", "user-friendly"), ("R-3", "TBD"))
    assert [finding(pump, *place).state.value for place in places] == ["dismissed", "open", "dismissed", "dismissed"]


def test_a_decision_on_words_that_are_gone_waits_for_them(pump, book, back):
    book.cell("Findings", "Decision", "R-1", "quickly").value = "dismissed"
    editing.edit_text(pump, row(pump, "R-1").key, "The pump shall stop within 2 s when the door opens.")
    (entry,) = bring(pump, book.save(back)).entries
    assert "rewritten" in entry.remark
    assert bring(pump, back).changes == []
    editing.revert(pump, [row(pump, "R-1").key])
    check(pump)
    assert finding(pump, "R-1", "quickly").state is State.DISMISSED


def test_a_workbook_still_merges_after_a_revision_renumbered_the_rows(pump, book, back, tmp_path):
    book.cell("Findings", "Decision", "R-1", "quickly").value = "dismissed"
    texts = ["The lamp shall glow green.", *PUMP.values()]
    bring(pump, write_csv(tmp_path / "pump.csv", {f"R-{n}": text for n, text in enumerate(texts, 1)}))
    bring(pump, book.save(back))
    assert finding(pump, "R-2", "quickly").state is State.DISMISSED


def test_another_projects_workbook_is_recognised(book, back, tmp_path):
    with project_of(write_csv(tmp_path / "twin.csv", PUMP)) as other, pytest.raises(NotOurs, match="another project"):
        arrival_of(other, book.save(back))


def test_a_workbook_without_its_hidden_columns_is_not_taken_for_a_revision(pump, book, back):
    for sheet in book.book:
        for cell in reversed(sheet[1]):
            if str(cell.value).startswith("reviewer:"):
                sheet.delete_cols(cell.column)
    with pytest.raises(NotOurs, match="hidden columns were deleted"):
        arrival_of(pump, book.save(back))


def test_a_later_format_is_refused(pump, book, back):
    cell = book.cell("Findings", "reviewer:key", "R-1")
    cell.value = replace(LineKey.parse(cell.value), version=3).as_braille()
    with pytest.raises(ReviewerError, match="newer"):
        arrival_of(pump, book.save(back))


def test_the_analysts_own_workbook_brings_feedback_or_a_revision(tmp_path, back):
    source = openpyxl.Workbook()
    for line in [("ID", "Requirement", "Priority"), *((*item, "High") for item in PUMP.items())]:
        source.active.append(line)
    source.save(tmp_path / "own.xlsx")
    with project_of(tmp_path / "own.xlsx") as review:
        book = Book(export(review, tmp_path / "copy.xlsx", "own-xlsx"))
        assert bring(review, tmp_path / "copy.xlsx").summary() == "0 changes"
        book.cell("Sheet", "Requirement", "R-6").value = REWRITE
        assert arrival_of(review, book.save(back)).feedback is None
        book.cell("Sheet", "Review: Status", "R-1").value = "rejected"
        arrival = arrival_of(review, book.save(back))
        assert arrival.is_also_revision
        assert arrival.candidates[0].specification.columns == ("Priority",)
        assert bring(review, back).summary() == "1 change, 1 not taken"
        assert row(review, "R-1").status is Status.REJECTED
