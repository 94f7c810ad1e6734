import json

import pytest

from reviewer.__main__ import main
from reviewer.model.decision import State
from reviewer.review import editing, follow_up, triage
from reviewer.review.merge_plan import NotOurs, Resolution
from reviewer.review.opening import open_project
from tests.review.projects import PUMP, Book, arrival_of, bring, check, export, finding, planner_of, row, write_csv

WITHIN = PUMP["R-1"].replace("quickly", "within 2 s")


@pytest.fixture
def book(pump, tmp_path):
    places = (("R-1", "quickly"), ("R-3", "up to"), ("R-4", "TBD"), ("R-4", "if possible"))
    triage.decide(pump, [finding(pump, *place) for place in places], State.CONFIRMED, "Mine")
    made = Book(export(pump, tmp_path / "out.xlsx", "author-xlsx"))
    follow_up.mark_sent(pump, pump.findings.on_record(), "out.xlsx")
    return made


def reply(book, shown_id, number=0, response=None, wording=None):
    book.cell("Findings", "Response", shown_id, number=number).value = response
    book.cell("Findings", "Proposed wording", shown_id, number=number).value = wording


def test_a_response_joins_the_thread_and_a_wording_waits(pump, book, tmp_path):
    reply(book, "R-1", 0, "Agreed", WITHIN)
    reply(book, "R-3", 0, 12)
    book.book.properties.lastModifiedBy = "Bo"
    merge = bring(pump, back := book.save(tmp_path / "back.xlsx"))
    assert (merge.summary(), merge.notes) == ("2 changes, 1 not accepted", [])
    judged = finding(pump, "R-1", "quickly")
    assert (judged.response, judged.stage, judged.has_new_response) == ("Bo: Agreed", "answered", True)
    assert (judged.decision.author, judged.remarks.note, row(pump, "R-1").text) == (pump.analyst, "Mine", PUMP["R-1"])
    assert finding(pump, "R-3", "up to").answer == "Bo: 12"
    assert pump.file.history(judged.requirement)[-1].author == "Bo"
    assert not bring(pump, back).is_change
    follow_up.accept_wording(pump, judged)
    assert (row(pump, "R-1").text, pump.findings.has_new_response(judged.requirement)) == (WITHIN, False)


def test_columns_that_the_author_adds_decide_nothing(pump, book, tmp_path):
    sheet = book.book["Findings"]
    for header, value in {"Decision": "dismissed", "Note": "Theirs", "Revised text": "The pump shall stop."}.items():
        sheet.cell(1, sheet.max_column + 1, header)
        sheet.cell(2, sheet.max_column, value)
    book.cell("Findings", "Severity", "R-1").value = "minor"
    merge = bring(pump, book.save(tmp_path / "back.xlsx"))
    assert (merge.is_change, len(merge.problems)) == (False, 4)


@pytest.mark.parametrize("first", ["The valve shall close within 5 seconds, if possible.", "5"])
def test_ticked_wordings_for_one_requirement_add_up(pump, book, tmp_path, first):
    reply(book, "R-4", 0, wording=first)
    reply(book, "R-4", 1, wording="The valve shall close within TBD seconds.")
    reply(book, "R-1", 0, "No", WITHIN)
    planner = planner_of(pump, book.save(tmp_path / "back.xlsx"))
    ticks = {one.key: Resolution.THEIRS if one.id == "R-4" else Resolution.OURS for one in planner({}).entries}
    planner(ticks).perform(pump)
    assert (row(pump, "R-4").text, row(pump, "R-1").text) == ("The valve shall close within 5 seconds.", PUMP["R-1"])
    assert finding(pump, "R-1", "quickly").response == ""


def test_a_late_response_finds_a_finding_that_was_reopened_on_other_words(pump, book, tmp_path):
    reply(book, "R-1", 0, "Late")
    bring(pump, write_csv(tmp_path / "pump.csv", PUMP | {"R-1": PUMP["R-1"].replace("quickly", "to our liking")}))
    follow_up.reopen(pump, pump.findings.on_record()[:1])
    bring(pump, book.save(tmp_path / "back.xlsx"))
    assert (len(pump.findings.on_record()), finding(pump, "R-1", "our liking").response) == (4, "Late")


def test_the_same_words_in_a_second_round_are_a_new_response(pump, book, tmp_path):
    reply(book, "R-1", 0, "Will fix")
    bring(pump, first := book.save(tmp_path / "back.xlsx"))
    follow_up.reopen(pump, [finding(pump, "R-1", "quickly")], "When?")
    second = Book(export(pump, tmp_path / "out.xlsx", "author-xlsx"))
    follow_up.mark_sent(pump, pump.findings.on_record(), "out.xlsx")
    assert not bring(pump, first).is_change
    reply(second, "R-1", 0, "Will fix")
    bring(pump, second.save(tmp_path / "second.xlsx"))
    assert finding(pump, "R-1", "quickly").response == "Will fix\nWill fix"


def test_a_response_to_a_rows_comment_or_to_words_that_the_analyst_rewrote(pump, book, tmp_path):
    editing.edit_text(pump, row(pump, "R-1").key, WITHIN)
    editing.set_cells(pump, [(row(pump, "R-6").key, "comment", "Why 8?")])
    check(pump)
    book = Book(export(pump, tmp_path / "out.xlsx", "author-xlsx", with_comments=True))
    reply(book, "R-1", 0, "Fine")
    reply(book, "R-6", 0, "One shift")
    bring(pump, book.save(tmp_path / "back.xlsx"))
    assert (pump.findings.gone()[0].response, row(pump, "R-6").comment) == ("Fine", "Why 8?\nback.xlsx: One shift")


def test_without_its_hidden_column_it_is_not_taken_for_a_specification(pump, book, tmp_path):
    book.book["Findings"].delete_cols(book.book["Findings"].max_column)
    with pytest.raises(NotOurs, match="hidden columns were deleted"):
        arrival_of(pump, book.save(tmp_path / "back.xlsx"))


def test_the_command_line_names_the_sender_and_accepts_only_when_told(pump, book, tmp_path, capsys):
    reply(book, "R-1", 0, "Agreed", WITHIN)
    pump.close()
    command = ["import", str(book.save(tmp_path / "back.xlsx")), "--project", str(pump.file.path), "--format", "json"]
    for options, text in ((["--from", "Bo Ek"], PUMP["R-1"]), (["--accept"], WITHIN)):
        assert main(command + options) == 0
        assert len(json.loads(capsys.readouterr().out)["proposals"]) == (text != WITHIN)
        with open_project(pump.file.path) as review:
            assert (row(review, "R-1").text, review.findings.on_record()[0].response) == (text, "Bo Ek: Agreed")


def test_two_people_who_write_the_same_are_both_recorded_but_a_file_passed_on_repeats_nothing(pump, book, tmp_path):
    def send_back(name):
        book.book.properties.lastModifiedBy = name
        return bring(pump, book.save(tmp_path / "back.xlsx")).notes

    reply(book, "R-1", 0, "Agreed")
    reply(book, "R-4", 0, "Soon")
    send_back("Bo")
    reply(book, "R-4", 1, "No")
    assert send_back("Cy") == ["The review has 2 of its replies already, word for word."]
    reply(book, "R-4", 0)
    reply(book, "R-4", 1)
    assert send_back("Di") == []
    assert [one.response for one in pump.findings.on_record()] == ["Bo: Agreed\nDi: Agreed", "", "Bo: Soon", "Cy: No"]


@pytest.mark.parametrize("answer", [None, Resolution.THEIRS])
def test_a_wording_for_words_that_a_revision_has_since_changed_is_a_clash(pump, book, tmp_path, answer):
    reply(book, "R-1", 0, wording=WITHIN)
    revised = WITHIN.replace("2 s", "1 s")
    bring(pump, write_csv(tmp_path / "pump.csv", PUMP | {"R-1": revised}))
    merge = bring(pump, book.save(tmp_path / "back.xlsx"), answer)
    assert [(one.ours, one.theirs) for one in merge.questions] == [(revised, WITHIN)]
    assert (merge.entries == merge.taken, row(pump, "R-1").text) == (True, WITHIN if answer else revised)
