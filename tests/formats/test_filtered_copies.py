"""Splits, merges and added rows in the copies of a source, with and without a filter."""

import zipfile
from dataclasses import replace

import openpyxl
import pytest

from reviewer.model.action import Change
from reviewer.review.exporting import report_of
from reviewer.review.filtering import RowFilter
from reviewer.review.restructuring import add_row, delete_rows, merge_rows, split_row
from tests.formats.builders import export, members
from tests.formats.word_files import accepted, document, run
from tests.review.projects import project_of

ROWS = {
    "P-1": "The pump shall start and the siren shall sound.",
    "P-2": "The valve shall close.",
    "P-3": "The lamp shall blink.",
    "P-4": "The door shall lock.",
}
START, SOUND = "The pump shall start.", "The siren shall sound."


@pytest.fixture
def review(tmp_path, request):
    path = tmp_path / f"pump.{getattr(request, 'param', 'docx')}"
    lines = [("ID", "Requirement"), *ROWS.items()]
    if path.suffix == ".docx":
        path.write_bytes(document(*(run(f"{name} {text}") for name, text in ROWS.items())))
    elif path.suffix == ".csv":
        path.write_text("\n".join(map(",".join, lines)))
    else:
        book = openpyxl.Workbook()
        for line in lines:
            book.active.append(line)
        book.save(path)
    with project_of(path) as opened:
        yield opened


def key(review, name):
    return next(row.key for row in review.state.rows.values() if row.id == name)


def change(review, name, **values):
    row = review.state.rows[key(review, name)]
    review.perform("Edit", [Change(row, replace(row, **values))])


def copy(review, folder, search="", suffix="docx", name=None):
    return export(report_of(review, RowFilter(search=search), with_sources=True), folder / f"copy.{suffix}", name)


def paragraphs(**texts):
    """The source's paragraphs, with those given by name in place of their rows."""
    return [line for name, text in ROWS.items() for line in texts.get(name.replace("-", ""), [f"{name} {text}"])]


@pytest.mark.parametrize("search", ["", "pump shall start", "siren"])
def test_a_split_is_exported_whole(review, tmp_path, search):
    split_row(review, key(review, "P-1"), [START, SOUND])
    assert accepted(copy(review, tmp_path, search)) == paragraphs(P1=[f"P-1 {START}", f"P-1-2 {SOUND}"])


def test_a_split_of_a_split_is_exported_whole(review, tmp_path):
    split_row(review, key(review, "P-1"), [START, SOUND])
    split_row(review, key(review, "P-1-2"), ["The horn shall sound.", "The bell shall sound."])
    delete_rows(review, [key(review, "P-1-2")])
    assert accepted(copy(review, tmp_path, "bell")) == paragraphs(P1=[f"P-1 {START}", "P-1-2-2 The bell shall sound."])


def test_a_split_whose_first_part_is_deleted_keeps_the_second(review, tmp_path):
    split_row(review, key(review, "P-1"), [START, SOUND])
    delete_rows(review, [key(review, "P-1")])
    assert (
        accepted(copy(review, tmp_path))
        == accepted(copy(review, tmp_path, "siren"))
        == paragraphs(P1=[f"P-1-2 {SOUND}"])
    )


def test_a_merge_strikes_the_row_that_it_took_in_and_no_other(review, tmp_path):
    merge_rows(review, [key(review, "P-2"), key(review, "P-3")])
    delete_rows(review, [key(review, "P-4")])
    assert accepted(copy(review, tmp_path, "valve")) == paragraphs(P2=[f"P-2 {ROWS['P-2']} {ROWS['P-3']}"], P3=[])


def test_an_added_row_stands_below_its_neighbour_whose_rewrite_stays_out(review, tmp_path):
    add_row(review, key(review, "P-2"), SOUND.replace("siren", "horn"))
    change(review, "P-2", text="The valve shall open.")
    expected = paragraphs(P2=[f"P-2 {ROWS['P-2']}", "NEW-1 The horn shall sound."])
    assert accepted(copy(review, tmp_path, "horn")) == expected


@pytest.mark.parametrize("review", ["csv", "xlsx"], indirect=True)
def test_other_copies_take_only_the_wording_from_outside_the_filter(review, tmp_path, request):
    suffix = request.node.callspec.params["review"]
    split_row(review, key(review, "P-1"), [START, SOUND])
    change(review, "P-1-2", comment="Costs too much.")
    path = copy(review, tmp_path, "pump shall start", suffix, f"own-{suffix}")
    held = b"".join(members(path).values()) if zipfile.is_zipfile(path) else path.read_bytes()
    assert SOUND.encode() in held
    assert b"Costs too much" not in held


def test_a_new_word_document_holds_a_split_whole(review, tmp_path):
    split_row(review, key(review, "P-1"), [START, SOUND])
    path = copy(review, tmp_path, "pump shall start", name="plain-docx")
    assert accepted(path)[-2:] == [f"P-1\t{START}", f"P-1-2\t{SOUND}"]
