import pytest

from reviewer.model.decision import State
from reviewer.model.grade import Grade, document_grade, requirement_grade
from tests.formats.builders import flag, row

ROW = row("The pump shall log up to 40 faults and shall restart if practical.")


@pytest.mark.parametrize(
    ("findings", "label"),
    [
        ([], "A"),
        ([flag(ROW, "if practical", state=State.DISMISSED, severity="critical")], "A"),
        ([flag(ROW, "if practical", state=State.BLACKLISTED)], "A"),
        ([flag(ROW, "up to", "boundary-word")], "B, provisional"),
        ([flag(ROW, "if practical", weight=0.5)], "B, provisional"),
        ([flag(ROW, "if practical", state=State.CONFIRMED, severity="minor")], "B"),
        ([flag(ROW, "and shall", "non-atomic", State.CONFIRMED)], "C"),
        ([flag(ROW, "up to", "boundary-word"), flag(ROW, "if practical", state=State.CONFIRMED)], "D, provisional"),
        ([flag(ROW, "up to", "boundary-word", State.CONFIRMED, severity="critical")], "E"),
    ],
)
def test_the_gravest_standing_finding_grades_a_requirement(findings, label):
    assert requirement_grade(findings).label == label


@pytest.mark.parametrize(
    ("flagged", "letter"), [(0, "A"), (1, "B"), (10, "B"), (11, "C"), (25, "C"), (50, "D"), (51, "E")]
)
def test_the_share_of_flagged_requirements_grades_a_document(flagged, letter):
    grades = [Grade("C", 2, 1)] * flagged + [Grade()] * (100 - flagged)
    assert document_grade(grades) == Grade(letter, 2 * flagged, flagged)
