import random

import numpy as np
import pytest

from reviewer.detectors.classifier.reader import HYBRID, Reader
from reviewer.detectors.classifier.reading import Question
from reviewer.detectors.likelihood.tagger import Tags
from reviewer.detectors.rules.measured import figures
from reviewer.evaluation import simulated_analyst
from reviewer.evaluation.hybrid.default_model import DefaultModel, report
from reviewer.evaluation.likelihood.cases import Case, Proposal
from reviewer.evaluation.likelihood.data import Defect, Sample, Source
from tests.detectors.classifier.material import HOUSE, made_up

SOURCES = (Source.INSPECTED, Source.FR_NFR, Source.QURE)


def model_of(labels):
    """Every source has the same rows, and a row is in the same fold in each."""
    cases = []
    for source in SOURCES:
        for number, (text, label) in enumerate(zip(HOUSE, labels, strict=True)):
            sample = Sample(source, text, (Defect(0, len(text)),) * label, number % 3)
            cases.append(Case(sample, [Proposal(made_up(text, "shall"), {"any": 1.0}, {})]))
    vectors = np.tile(np.random.default_rng(0).normal(0, 0.05, (len(HOUSE), 384)), (len(SOURCES), 1))
    return DefaultModel(cases, lambda _: Tags((), (), ()), vectors), vectors[: len(HOUSE)]


def test_it_learns_the_words_and_the_stored_weights_read_alike():
    model, vectors = model_of(HOUSE.values())
    assert "| Flag every row | 0.000 | 0.667 | 0.667 |" in (printed := report(model))
    assert "| TF-IDF + Char | 1.000 |" in printed
    readings = Reader(model.fitted()[0]).read(list(HOUSE), vectors)
    assert [reading.risk > 0 for reading in readings] == list(HOUSE.values())


def test_no_row_is_scored_by_a_hybrid_model_that_saw_it():
    model, _ = model_of(random.Random(1).sample(list(HOUSE.values()), len(HOUSE)))
    assert np.mean((model.hybrid(Question.RISK, HYBRID) > 0) == model.labels) < 0.7


@pytest.mark.parametrize(("way", "counts"), [("No learning", "3 (+0%) | 3 (+0%)"), ("Learning", "0 (-100%) | 3 (+0%)")])
def test_the_simulated_analyst_counts_only_what_was_not_settled(way, counts):
    text = "The crane shall park gently."
    findings = [made_up(text, "park"), made_up(text, "gently", rule="comparative")]
    case = Case(Sample(Source.INSPECTED, text, (Defect(21, 27),)), [], "spec.docx")
    assert f"| {way} | {counts} |" in simulated_analyst.report([(case, findings)] * 5, figures().thresholds, 4)
