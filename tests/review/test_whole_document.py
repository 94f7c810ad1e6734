"""The one finding of a document that binds nobody, and how it is settled."""

import pytest

from reviewer.model.decision import State
from reviewer.profiles.shipped import shipped_profile
from reviewer.review import editing, restructuring, triage
from reviewer.review.checking import check_fully
from tests.review.projects import bring, project_of, row, write_csv

WISHES = {f"R-{number}": f"The kiosk should sell map {number}." for number in range(1, 9)}


@pytest.fixture
def review(tmp_path):
    with project_of(write_csv(tmp_path / "kiosk.csv", WISHES)) as review:
        yield review


def weak(review):
    check_fully(review)
    return [judged for judged in review.findings.everywhere() if judged.finding.rule == "weak-modal"]


def test_a_dismissal_outlives_the_row_that_it_was_made_on(review, tmp_path):
    (judged,) = weak(review)
    assert judged.blocks
    triage.decide(review, [judged], State.DISMISSED, "A wish list")
    revised = {"R-0": "The till should count coins."} | {key: text for key, text in WISHES.items() if key > "R-3"}
    for change in (
        lambda: editing.edit_text(review, row(review, "R-1").key, "A booth will offer tickets."),
        lambda: restructuring.delete_rows(review, [row(review, "R-1").key]),
        lambda: restructuring.merge_rows(review, [row(review, "R-2").key, row(review, "R-3").key]),
        lambda: bring(review, write_csv(tmp_path / "kiosk.csv", revised)),
    ):
        change()
        (judged,) = weak(review)
        assert (judged.state, judged.remarks.note) == (State.DISMISSED, "A wish list")
    assert judged.requirement == review.state.order[0]
    triage.decide(review, [judged], State.OPEN)
    assert [judged.blocks for judged in weak(review)] == [True]
    review.undo()
    assert [judged.blocks for judged in weak(review)] == [False]


@pytest.mark.parametrize("name", ["informal", "rupp", "rfc-2119"])
def test_a_profile_that_suits_the_document_settles_it(review, name):
    triage.use_profile(review, shipped_profile(name))
    assert not weak(review)
