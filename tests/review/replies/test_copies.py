"""Copies of the analyst's own workbook and CSV, on their way back."""

import csv

import openpyxl
import pytest
from openpyxl.comments import Comment

from reviewer.extraction import load_source
from reviewer.formats.writing.package import zipped
from reviewer.model.row import Status
from reviewer.review import editing
from reviewer.review.incoming import examine
from reviewer.review.merge_plan import NotOurs, Resolution
from tests.formats.builders import libreoffice, members
from tests.review.projects import PUMP, Book, arrival_of, bring, export, planner_of, project_of, row, write_csv


@pytest.fixture
def own(tmp_path):
    book = openpyxl.Workbook()
    lines = [(*item, "High") for item in PUMP.items()]
    for line in [("ID", "Requirement", "Priority"), *lines[:3], (None, "Valves"), *lines[3:]]:
        book.active.append(line)
    book.active["C2"].comment = Comment("As agreed in May", "Ann")
    book.create_sheet("Cover")["A1"] = "Pump"
    book.save(tmp_path / "own.xlsx")
    with project_of(tmp_path / "own.xlsx") as review:
        editing.set_cells(review, [(row(review, "R-2").key, "comment", "Two")])
        yield review


@pytest.fixture
def book(own, tmp_path):
    return Book(export(own, tmp_path / "copy.xlsx", "own-xlsx"))


@pytest.fixture
def back(tmp_path):
    return tmp_path / "back.xlsx"


def edit_csv(path, edits, without=()):
    with path.open(newline="", encoding="utf-8") as file:
        lines = [line | edits.get(line["ID"], {}) for line in csv.DictReader(file)]
    headers = [header for header in lines[0] if header not in without]
    return write_csv(path.with_name("back.csv"), [[line[header] for header in headers] for line in lines], headers)


def values(merge):
    return sorted(problem.value for problem in merge.problems)


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_added_columns_notes_and_source_cells_are_listed(own, book, back, tmp_path, suffix):
    sheet = book.book["Sheet"]
    sheet["K1"], sheet["K3"], sheet["K5"] = "Supplier", "Cannot do", "See annex"
    sheet["B3"].comment = Comment("Which keypad?", "Bo")
    book.cell("Sheet", "Priority", "R-3").value = "Low"
    book.cell("Sheet", "Review: Findings", "R-6").value = "None?"
    book.cell("Sheet", "Review: Comment", "R-4").value = "Three seconds"
    saved, untouched = libreoffice([book.save(back), tmp_path / "copy.xlsx"], suffix, tmp_path / "saved")
    nothing = planner_of(own, untouched)({})
    assert (nothing.summary(), nothing.notes) == ("0 changes", [])
    assert arrival_of(own, saved).is_also_revision
    assert values(bring(own, saved)) == ["Cannot do", "Low", "None?", "See annex", "Which keypad?"]
    assert row(own, "R-4").comment == "Three seconds"


def test_a_note_is_listed_though_a_requirement_changed_too(own, book, back):
    book.cell("Sheet", "Requirement", "R-6").value = "The battery shall last 9 hours at 20 degrees Celsius."
    book.cell("Sheet", "Requirement", "R-1").comment = Comment("Ask Bo", "Ann")
    assert "Ask Bo" in values(arrival_of(own, book.save(back)).feedback({}))


@pytest.mark.parametrize("has_thread", [True, False])
def test_a_threaded_comment_is_listed_once_and_without_its_preamble(own, book, back, has_thread):
    preamble = "[Threaded comment]\n\nYour version of Excel allows you to read this threaded comment.\n\nComment:\n    "
    book.book["Sheet"]["B3"].comment = Comment(f"{preamble}Why?\nReply:\n    Cost.", "tc={1}")
    parts = members(book.save(back))
    if has_thread:
        office, links = "http://schemas.microsoft.com/office", "xl/worksheets/_rels/sheet1.xml.rels"
        thread = "".join(f'<threadedComment ref="B3"><text>{t}</text></threadedComment>' for t in ("Why?", "Cost."))
        parts["xl/threads.xml"] = f'<ThreadedComments xmlns="{office}/spreadsheetml">{thread}</ThreadedComments>'
        link = f'<Relationship Id="t" Type="{office}/2017/10/relationships/threadedComment" Target="../threads.xml"/>'
        parts[links] = parts[links].replace(b"</Relationships>", f"{link}</Relationships>".encode())
    back.write_bytes(zipped(parts))
    assert values(bring(own, back)) == (["Cost.", "Why?"] if has_thread else ["Why?\nReply:\n    Cost."])


def test_a_table_sorted_without_our_columns_puts_no_reply_on_another_row(own, book, back):
    book.cell("Sheet", "Review: Comment", "R-1").value = "Too slow"
    for cells in book.book["Sheet"].iter_cols(1, 3, 2):
        for cell, value in zip(cells, [one.value for one in reversed(cells)], strict=True):
            cell.value = value
    merge = arrival_of(own, book.save(back)).feedback({})
    assert (merge.changes, "Too slow" in values(merge)) == ([], True)


def test_a_sheet_without_headers_brings_replies_too(tmp_path, back):
    source = openpyxl.Workbook()
    for line in PUMP.items():
        source.active.append(line)
    source.save(tmp_path / "bare.xlsx")
    with project_of(tmp_path / "bare.xlsx") as review:
        book = Book(export(review, tmp_path / "copy.xlsx", "own-xlsx"))
        book.book.active["E1"] = "rejected"
        assert (bring(review, book.save(back)).summary(), row(review, "R-1").status) == ("1 change", Status.REJECTED)


def test_a_copy_of_a_copy_is_read_by_its_newest_columns(own, book, back, tmp_path):
    book.cell("Sheet", "Requirement", "R-6").value = "The battery shall last 9 hours at 20 degrees Celsius."
    assert bring(own, book.save(back)).revision
    second = Book(export(own, tmp_path / "second.xlsx", "own-xlsx"))
    second.cell("Sheet", "Review: Comment", "R-2").value = "Three"
    assert (bring(own, second.save(back)).summary(), row(own, "R-2").comment) == ("1 change", "Three")


def test_the_review_columns_of_a_csv_come_back(pump, tmp_path):
    editing.set_cells(pump, [(row(pump, name).key, "comment", "- first") for name in ("R-2", "R-3")])
    path = export(pump, tmp_path / "copy.csv", "own-csv")
    edits = {
        "R-1": {"Review: Status": "Rejected", "Review: Revised text": "The pump shall stop in 2 s."},
        "R-2": {"Review: Comment": "'- first, second"},
    }
    source = load_source(edit_csv(path, edits))
    assert len(examine(pump, source, None, as_revision=True).not_taken) == 3
    assert bring(pump, tmp_path / "back.csv").summary() == "3 changes"
    assert (row(pump, "R-1").status, row(pump, "R-1").text) == (Status.REJECTED, "The pump shall stop in 2 s.")
    assert (row(pump, "R-2").comment, row(pump, "R-3").comment) == ("- first, second", "- first")


def test_a_csv_that_was_saved_as_a_workbook_is_unchanged(pump, tmp_path):
    editing.set_cells(pump, [(row(pump, "R-2").key, "comment", "=1+1")])
    path = export(pump, tmp_path / "copy.csv", "own-csv")
    (saved,) = libreoffice([path], "xlsx", tmp_path / "saved", "--infilter=CSV:44,34,76")
    assert planner_of(pump, saved)({}).summary() == "0 changes"


def test_replace_all_in_the_keys_of_a_csv_is_said(pump, tmp_path):
    path = edit_csv(export(pump, tmp_path / "copy.csv", "own-csv"), {"R-1": {"Review: Comment": "Too slow"}})
    path.write_bytes(path.read_bytes().replace(b"A", b"B"))
    merge = arrival_of(pump, path).feedback({})
    assert (merge.changes, "Too slow" in merge.problems[0].value) == ([], True)
    assert "Replace All" in merge.problems[0].reason


def test_a_csv_without_keys_asks_about_each_value_that_the_project_never_had(pump, tmp_path):
    editing.set_cells(pump, [(row(pump, "R-2").key, "comment", "Before")])
    path = export(pump, tmp_path / "copy.csv", "own-csv")
    editing.set_cells(pump, [(row(pump, "R-2").key, "comment", "Since")])
    edits = {"R-1": {"Review: Status": "rejected"}, "R-3": {"Requirement": "It shall ring.", "Review: Comment": "New"}}
    merge = bring(pump, edit_csv(path, edits, without=["reviewer:key"]), Resolution.THEIRS)
    assert ([clash.theirs for clash in merge.questions], values(merge)) == (["rejected"], ["It shall ring. | New"])
    assert (row(pump, "R-1").status, row(pump, "R-2").comment) == (Status.REJECTED, "Since")


def test_another_projects_copy_is_refused_unless_it_is_the_source(pump, tmp_path):
    path = export(pump, tmp_path / "copy.csv", "own-csv")
    revised = edit_csv(path, {"R-6": {"Requirement": "The battery shall last 9 hours at 20 degrees Celsius."}})
    with project_of(write_csv(tmp_path / "twin.csv", PUMP)) as other, pytest.raises(NotOurs, match="another project"):
        arrival_of(other, revised)
    with project_of(path) as heir:
        assert bring(heir, revised).summary() == "1 changed"
