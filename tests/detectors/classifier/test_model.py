import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from reviewer.detectors.classifier.model import ClassifierModel
from reviewer.detectors.classifier.neighbours import Neighbours
from reviewer.detectors.classifier.verdict import THRESHOLD, strongest
from tests.detectors.classifier.material import EXACT, VAGUE


@pytest.mark.parametrize(
    ("text", "word"),
    [
        (VAGUE, "user-friendly"),
        ("The system shall respond quickly.", "quickly"),
        ("The archive shall be highly reliable.", "reliable"),
    ],
)
def test_vague_wording_is_flagged_and_named(evidence, text, word):
    (row,) = evidence(text)
    assert ClassifierModel().probability(row) >= THRESHOLD
    assert word in [text[start:end] for start, end in ClassifierModel().drivers(row)]


@pytest.mark.parametrize("text", [EXACT, "When the door opens, the lamp shall turn on."])
def test_exact_wording_passes_and_no_word_is_blamed(evidence, text):
    (row,) = evidence(text)
    assert ClassifierModel().probability(row) < 0.15
    assert ClassifierModel().drivers(row) == []


def test_a_row_is_rated_alike_in_any_company(evidence):
    alone, among = evidence(VAGUE)[0], evidence(EXACT * 9, VAGUE, "Go.")[1]
    assert ClassifierModel().probability(alone) == pytest.approx(ClassifierModel().probability(among), abs=0.001)


def test_vague_words_count_past_what_the_embedding_reads(evidence):
    plain, vague = evidence(f"{EXACT} " * 30, f"{EXACT} " * 30 + VAGUE)
    assert ClassifierModel().probability(vague) > ClassifierModel().probability(plain)
    assert min(start for start, _ in ClassifierModel().drivers(vague)) > 30 * len(EXACT)


@given(st.text(max_size=60))
@example("😀 İ ﬁ x\u0301 [SEP] <b>fast</b> \x00")
def test_any_text_gets_a_probability_and_places_within_it(evidence, text):
    (row,) = evidence(text)
    assert 0 <= ClassifierModel().probability(row) <= 1
    assert all(0 <= start < end <= len(text) for start, end in ClassifierModel().drivers(row))


def test_overlapping_evidence_is_one_word_and_faint_evidence_none():
    pushes = [((0, 4), 1.0), ((0, 13), 2.0), ((5, 13), 1.0), ((20, 24), 3.0), ((30, 33), 0.6), ((40, 44), -5.0)]
    assert strongest(pushes) == [(0, 13), (20, 24)]


def test_similar_rows_are_those_of_like_meaning(evidence):
    texts = (EXACT, "Invoices are kept for ten years.", "After an alarm the pump must halt.")
    asked, *others = (row.reading for row in evidence(*texts))
    assert [index for index, _ in Neighbours(others).nearest(asked, 3)] == [1]


def test_suggestions_stand_for_many_rows_that_no_label_covers(evidence):
    texts = (EXACT, EXACT, VAGUE, "Invoices are kept for ten years.", "The drone shall land on the roof.")
    readings = [row.reading for row in evidence(*texts)]
    assert Neighbours(readings[4:]).worth_labelling(readings, [0.4, 0.4, 0.6, 0.02, 0.4], 3) == [0, 2, 3]
    assert sorted(Neighbours([]).worth_labelling(readings, [0.4] * 5, 9)) == [0, 1, 2, 3, 4]
    assert Neighbours(readings).worth_labelling([], [], 3) == []
