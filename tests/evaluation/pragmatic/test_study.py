import math

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import fbeta_score, precision_score

from reviewer.detectors.pragmatic.results import Question
from reviewer.evaluation.pragmatic.calibration import Sample, calibrated, macro_of, split
from reviewer.evaluation.pragmatic.ratings import RatedRewrite, read_sheet, score_sheets, write_sheet
from reviewer.model.errors import ReviewerError


def test_macro_measures_match_scikit_learn():
    pairs = [(True, True)] * 5 + [(True, False)] * 2 + [(False, True)] * 4 + [(False, False)] * 11
    macro, columns = macro_of(pairs), list(zip(*pairs, strict=True))
    assert macro.f2 == pytest.approx(fbeta_score(*columns, beta=2, average="macro"))
    assert macro.precision == pytest.approx(precision_score(*columns, average="macro"))
    assert macro.f2_interval[0] < macro.f2 < macro.f2_interval[1]


@given(st.permutations(range(50)))
def test_the_split_is_stratified_and_ignores_the_order(numbers):
    samples = [Sample("a", str(n), f"Row {n}", n < 20) for n in numbers]
    tuning, held = split(samples)
    assert [(sum(s.label for s in part), len(part)) for part in (tuning, held)] == [(12, 30), (8, 20)]
    assert set(tuning) == set(split(samples[::-1])[0])


def test_the_threshold_lies_midway_between_the_classes():
    assert calibrated([(True, 0.5)] * 10 + [(False, 0.71)] * 10 + [(True, -math.inf), (False, math.inf)]) == 0.6


def filled(path, ratings):
    questions = [Question("fast", 0, 4, "How fast?")]
    write_sheet([RatedRewrite("a.csv", f"R-{n}", "=1+1", questions, f"Text {n}") for n in range(len(ratings))], path)
    book = openpyxl.load_workbook(path)
    assert book.active["C2"].data_type == "s"
    for line, rating in enumerate(ratings, 2):
        book.active.cell(line, 7, rating)
        book.active.cell(line, 8, 3)
    book.save(path)
    return path


def test_filled_sheets_give_means_and_weighted_kappa_in_any_order_and_format(tmp_path):
    lines = [f"R-{n};=1+1;Text {n};{rating};3;" for n, rating in enumerate([1, 2, 2, 3])]
    (tmp_path / "b.csv").write_text("\n".join(["ID;Requirement;Rewrite;Relevance;Clarity;Consistency", *lines[::-1]]))
    scores = score_sheets([read_sheet(filled(tmp_path / "a.xlsx", [1, 2, 3, 3])), read_sheet(tmp_path / "b.csv")])
    # The raters differ by 1/4 on average; by chance they would differ by 7/8.
    assert (scores["Relevance"].mean, scores["Relevance"].linear_kappa) == (17 / 8, pytest.approx(5 / 7))
    assert scores["Clarity"].linear_kappa is None
    assert "Consistency" not in scores


def test_a_rating_off_the_scale_is_located(tmp_path):
    with pytest.raises(ReviewerError, match="G3 holds “4”"):
        read_sheet(filled(tmp_path / "a.xlsx", [1, 4]))
