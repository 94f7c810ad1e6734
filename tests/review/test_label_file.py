import openpyxl
import pytest

from reviewer.detectors.classifier.labels import labels_in
from reviewer.model.errors import ReviewerError
from reviewer.review.label_file import read_labels, take_labels
from tests.detectors.classifier.material import EXACT, UNSEEN, VAGUE, write_rows


@pytest.fixture
def review(new_review):
    return new_review(VAGUE, EXACT, UNSEEN, check=False)


def taken(review, path):
    said = take_labels(review, read_labels(path), path.name)
    return said, {review.state.rows[label.key].id: label.is_ambiguous for label in labels_in(review.state)}


@pytest.mark.parametrize(("encoding", "delimiter"), [("utf-8-sig", ","), ("cp1252", ";"), ("utf-16", "\t")])
def test_labels_come_from_a_csv_file_however_excel_saved_it(review, tmp_path, encoding, delimiter):
    rows = ("ID", "Label "), ("R-1", "Ambiguous"), ("R-2", "0"), ("R-3", "")
    path = write_rows(tmp_path / "labels.csv", *rows, encoding=encoding, delimiter=delimiter)
    assert taken(review, path) == ("Labelled 2 requirements: 1 ambiguous, 1 clear.", {"R-1": True, "R-2": False})
    review.undo()
    assert labels_in(review.state) == []


def test_in_a_workbook_the_text_outranks_the_id(review, tmp_path):
    book = openpyxl.Workbook()
    for row in (["Our labels"], ["ID", "Requirement", "Label"], ["R-1", EXACT.upper(), False], ["R-3", "Another.", 1]):
        book.active.append(row)
    book.save(tmp_path / "labels.xlsx")
    said, labels = taken(review, tmp_path / "labels.xlsx")
    assert labels == {"R-2": False}
    assert "Left out 1 label" in said
    assert "C4" in said


def test_a_row_that_is_labelled_both_ways_is_left_out(review, tmp_path):
    said, labels = taken(review, write_rows(tmp_path / "l.csv", ("id", "label"), ("R-1", 1), ("R-1", 0)))
    assert labels == {}
    assert "both ways" in said


@pytest.mark.parametrize(
    ("rows", "cause"),
    [([("id", "label"), ("R-1", 1), ("R-2", "maybe")], "maybe"), ([("id", "verdict"), ("R-1", 1)], "column Label")],
)
def test_a_bad_file_is_refused_whole(tmp_path, rows, cause):
    with pytest.raises(ReviewerError, match=f"Cannot read l.csv: .*{cause}"):
        read_labels(write_rows(tmp_path / "l.csv", *rows))


def test_a_file_that_fits_no_row_is_an_error_and_overruled_labels_are_counted(review, tmp_path):
    with pytest.raises(ReviewerError, match="nothing was labelled"):
        taken(review, write_rows(tmp_path / "l.csv", ("id", "label"), ("X-1", 1)))
    taken(review, write_rows(tmp_path / "l.csv", ("id", "label"), ("R-1", 1), ("R-2", 0)))
    said, _ = taken(review, write_rows(tmp_path / "l.csv", ("id", "label"), ("R-1", 0), ("R-2", 0)))
    assert "1 of them had the other label" in said
