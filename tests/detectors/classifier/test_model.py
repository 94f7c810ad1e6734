import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from reviewer.detectors.classifier.model import ClassifierModel
from reviewer.detectors.classifier.verdict import AMBIGUOUS_FROM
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
    assert ClassifierModel().rate(row).ambiguity >= AMBIGUOUS_FROM
    assert any(word in text[start:end] for start, end in ClassifierModel().drivers(row))


@pytest.mark.parametrize("text", [EXACT, "When the door opens, the lamp shall turn on."])
def test_exact_wording_passes_and_no_word_is_blamed(evidence, text):
    (row,) = evidence(text)
    assert ClassifierModel().rate(row).ambiguity < 0.15
    assert ClassifierModel().drivers(row) == []


def test_a_row_is_rated_alike_in_any_company(evidence):
    alone, among = evidence(VAGUE)[0], evidence(EXACT * 9, VAGUE, "Go.")[1]
    assert ClassifierModel().rate(alone).ambiguity == pytest.approx(ClassifierModel().rate(among).ambiguity, abs=0.001)


def test_vague_words_count_past_what_the_embedding_reads(evidence):
    plain, vague = evidence(f"{EXACT} " * 30, f"{EXACT} " * 30 + VAGUE)
    assert ClassifierModel().rate(vague).ambiguity > ClassifierModel().rate(plain).ambiguity
    assert max(start for start, _ in ClassifierModel().drivers(vague)) > 30 * len(EXACT)


@given(st.text(max_size=60))
@example("😀 İ ﬁ x\u0301 [SEP] <b>fast</b> \x00")
def test_any_text_gets_a_probability_and_places_within_it(evidence, text):
    (row,) = evidence(text)
    assert 0 <= ClassifierModel().rate(row).ambiguity <= 1
    assert all(0 <= start < end <= len(text) for start, end in ClassifierModel().drivers(row))


def test_a_defect_that_is_no_vagueness_raises_the_risk_alone(evidence):
    (row,) = evidence("The portal shall print the invoice, and the clerk shall sign it, and the server shall store it.")
    rating = ClassifierModel().rate(row)
    assert not rating.is_ambiguous
    assert rating.risk > rating.ambiguity + 0.2
