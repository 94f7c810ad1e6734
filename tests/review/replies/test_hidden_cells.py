"""Hidden cells give nothing away, and everyday edits around them put no reply on the wrong row."""

import re
import shutil
from pathlib import Path

import pytest

from reviewer.formats.writing.line_keys import LineKey
from reviewer.model.decision import State
from reviewer.model.row import Status
from reviewer.review import editing, triage
from reviewer.review.checking import check_fully
from reviewer.review.merge_plan import Resolution
from reviewer.review.opening import open_project
from tests.formats.builders import members
from tests.review.projects import PUMP, Book, bring, everything, export, finding, planner_of, row

FORMAT_1 = Path(__file__).parents[2] / "fixtures" / "format-1"


@pytest.fixture
def back(tmp_path):
    return tmp_path / "back.xlsx"


@pytest.fixture
def sent(pump, tmp_path):
    return lambda: Book(export(pump, tmp_path / "out.xlsx"))


def comment(review, **comments):
    cells = [(row(review, name.replace("_", "-")).key, "comment", text) for name, text in comments.items()]
    editing.set_cells(review, cells)


def replace_all(book, old, new):
    for cell in (cell for sheet in book.book for cells in sheet.iter_rows() for cell in cells):
        if isinstance(cell.value, str):
            cell.value = cell.value.replace(old, new)


def shift(sheet, first, last, at, by):
    """As Excel does when the cells of row `at` between two headers are deleted (-1) or inserted (1)."""
    columns = [cell.value for cell in sheet[1]]
    for cells in sheet.iter_cols(columns.index(first) + 1, columns.index(last) + 1, at, sheet.max_row + 1):
        values = [cell.value for cell in cells]
        for cell, value in zip(cells, [*values[1:], None] if by < 0 else [None, *values[:-1]], strict=True):
            cell.value = value


def changes(merge):
    return [(entry.id, entry.after) for entry in merge.entries]


def test_what_was_erased_is_nowhere_in_the_file(pump, sent, back):
    secret = "Our limit is 40k"
    comment(pump, R_1=secret, R_2=secret)
    triage.add_finding(pump, row(pump, "R-6").key, 4, 11, secret)  # its message is also its basis
    book = sent()
    bodies = [LineKey.parse(cells[-1].value).body for sheet in book.book.worksheets[1:] for cells in list(sheet)[1:]]
    pieces = [body[at : at + 5] for body in bodies for at in range(len(body) - 4)]
    assert len(set(pieces)) == len(pieces)  # not even equal cells show
    replace_all(book, secret, "")
    stored = b"".join([*members(book.save(back)).values(), *bodies])
    assert not any(text.encode() in stored for text in (secret, secret.encode().hex(), pump.file.secret))


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("TBD", "5", [("R-4", PUMP["R-4"].replace("TBD", "5"))]),
        ("8", "9", [("R-6", PUMP["R-6"].replace("8", "9"))]),
        ("0", "5", [("R-6", PUMP["R-6"].replace("0", "5"))]),
        ("key", "touch", [("R-2", PUMP["R-2"].replace("key", "touch"))]),  # also in the hidden column's header
        ("f", "ph", [("R-2", PUMP["R-2"].replace("f", "ph")), ("R-4", PUMP["R-4"].replace("f", "ph"))]),
        ("unreviewed", "accepted", [(name, "accepted") for name in PUMP]),
        ("R-", "REQ-", []),
    ],
)
def test_replace_all_comes_back(pump, sent, back, old, new, expected):
    replace_all(book := sent(), old, new)
    merge = bring(pump, book.save(back))
    assert changes(merge) == expected
    assert all("only there to be read" in problem.reason for problem in merge.problems)


def test_a_damaged_key_is_said_with_the_lines_values(pump, sent, back):
    book = sent()
    book.cell("Requirements", "Comment", "R-2").value = "Too vague"
    key = book.cell("Requirements", "reviewer:key", "R-2")
    key.value = key.value[:50] + key.value[51:]
    merge = bring(pump, book.save(back))
    (problem,) = merge.problems
    assert (merge.changes, "Too vague" in problem.value, "Replace All" in problem.reason) == ([], True, True)


@pytest.mark.parametrize("has_key", [True, False])
@pytest.mark.parametrize(
    "retyped",
    [
        {"ID": "R-9", "Requirement": "It shall ring."},
        {"Requirement": "It shall ring."},
        {"ID": "R-9", "Revised text": "It shall ring."},
    ],
)
def test_a_copied_line_leaves_its_original_alone(pump, sent, back, retyped, has_key):
    book = sent()
    sheet = book.book["Requirements"]
    copy = {header.value: cell.value for header, cell in zip(sheet[1], sheet[4], strict=True)} | retyped
    sheet.append(list(copy.values())[: None if has_key else -1])
    book.cell("Requirements", "Comment", "R-3").value = "Agreed"
    merge = bring(pump, book.save(back))
    assert changes(merge) == [("R-3", "Agreed")]
    (problem,) = merge.problems
    assert "It shall ring." in problem.value


@pytest.mark.parametrize("by", [-1, 1])
@pytest.mark.parametrize("at", [2, 4, 6])
def test_replies_follow_lines_that_were_shifted_without_their_keys(pump, sent, back, at, by):
    comment(pump, R_1="One", R_5="Five", R_6="Six")
    book = sent()
    book.cell("Requirements", "Status", "R-6").value = "rejected"
    shift(book.book["Requirements"], "ID", "Comment", at, by)
    merge = bring(pump, book.save(back))
    assert (changes(merge), merge.problems) == ([("R-6", "rejected")], [])


@pytest.mark.parametrize("by", [-1, 1])
@pytest.mark.parametrize(
    ("first", "last"),
    [
        ("ID", "Requirement"),
        ("ID", "Findings"),
        ("Requirement",) * 2,
        ("Status",) * 2,
        ("Comment",) * 2,
        ("Status", "Comment"),
    ],
)
def test_cells_shifted_apart_from_their_lines_land_nowhere(pump, sent, back, first, last, by):
    comment(pump, R_4="Four", R_5="Five")
    editing.set_status(pump, [row(pump, "R-5").key], Status.ACCEPTED)
    before, book = everything(pump), sent()
    if "Requirement" in (first, last):
        book.cell("Requirements", "Requirement", "R-5").value = "It shall ring."
    if first in ("ID", "Comment") or last == "Comment":
        book.cell("Requirements", "Comment", "R-6").value = "It shall ring."
    shift(book.book["Requirements"], first, last, 3, by)
    merge = bring(pump, book.save(back))
    assert everything(pump) == before
    assert any(("accepted" if last == "Status" else "It shall ring.") in one.value for one in merge.problems)


@pytest.mark.parametrize("by", [-1, 1])
def test_shifted_decisions_land_on_no_other_finding(pump, sent, back, by):
    book = sent()
    book.cell("Findings", "Decision", "R-4", "TBD").value = "dismissed"
    shift(book.book["Findings"], "Decision", "Decision", 2, by)
    merge = bring(pump, book.save(back))
    assert (merge.changes, "dismissed" in [problem.value for problem in merge.problems]) == ([], True)


def test_a_cleared_line_empties_nothing_and_a_copied_comment_is_no_shift(pump, sent, back):
    comment(pump, R_1="Ask Bo", R_3="Keep")
    book = sent()
    book.cell("Requirements", "Comment", "R-2").value = "Ask Bo"
    for cell in book.book["Requirements"][4][:-1]:
        cell.value = None
    merge = bring(pump, book.save(back))
    assert (changes(merge), merge.problems) == ([("R-2", "Ask Bo")], [])


def test_changes_to_explanatory_columns_are_listed(pump, sent, back):
    book = sent()
    book.cell("Requirements", "Findings", "R-6").value = "Is 8 enough?"
    book.cell("Findings", "Message", "R-1").value = "I disagree"
    book.cell("Findings", "In context", "R-4", "TBD").value = "within 3 seconds"
    merge = bring(pump, book.save(back))
    assert [problem.value for problem in merge.problems] == ["Is 8 enough?", "I disagree", "within 3 seconds"]


def test_a_dismissal_withdrawn_in_a_corrected_workbook(pump, sent, back, tmp_path):
    book = sent()
    decision = book.cell("Findings", "Decision", "R-1", "quickly")
    decision.value = "dismissed"
    bring(pump, book.save(back))
    decision.value = "open"
    renamed = bring(pump, book.save(tmp_path / "corrected.xlsx"))
    assert [(one.value, "back.xlsx" in one.where) for one in renamed.problems] == [("R-1, Decision: “open”", True)]
    (clash,) = bring(pump, book.save(back)).questions
    assert (clash.ours, clash.theirs, finding(pump, "R-1", "quickly").state) == ("dismissed", "open", State.DISMISSED)
    bring(pump, back, Resolution.THEIRS)
    assert finding(pump, "R-1", "quickly").state is State.OPEN
    triage.decide(pump, [finding(pump, "R-1", "quickly")], State.CONFIRMED)
    assert "clash" not in planner_of(pump, tmp_path / "out.xlsx")({}).summary()


@pytest.fixture
def released(tmp_path):
    folder = shutil.copytree(FORMAT_1, tmp_path / "released")
    with open_project(folder / "sample.review") as review:
        check_fully(review)
        yield review, Book(folder / "reviewed.xlsx")


def test_format_1_merges_whole(released, back):
    review, book = released
    book.cell("Findings", "Decision", "PL-11", "Each compartment").value = "dismissed"
    book.cell("Requirements", "Revised text", "PL-2").value = "It shall ring."
    book.cell("Requirements", "Team", "PL-1").value = "Locks"
    book.reverse("Requirements", visible_only=True)
    merge = bring(review, book.save(back))
    assert {entry.after for entry in merge.entries} == {"15 minutes", "dismissed", "It shall ring.", "Locks"}
    assert merge.problems == merge.questions == []
    assert finding(review, "PL-11", "Each compartment").state is State.DISMISSED


def test_format_1_does_not_hide_what_replace_all_did_to_its_twins(released, back):
    review, book = released
    replace_all(book, "Doors", "Locks")
    (clash,) = bring(review, book.save(back)).questions
    assert (clash.id, clash.ours, clash.theirs) == ("PL-1", "Doors", "Locks")


@pytest.mark.parametrize("header", ["reviewer:requirement", "reviewer:place"])
def test_format_1_with_changed_digits_decides_nothing(released, back, header):
    review, book = released
    book.cell("Findings", "Decision", "PL-11", "Each compartment").value = "dismissed"
    cell = book.cell("Findings", header, "PL-11", "Each compartment")
    cell.value = cell.value.replace("/16/", "/13/") if "place" in header else re.sub(r"\d", "x", cell.value)
    merge = bring(review, book.save(back))
    (problem,) = merge.problems
    assert (changes(merge)[1:], "dismissed" in problem.value, "hidden cells" in problem.reason) == ([], True, True)
