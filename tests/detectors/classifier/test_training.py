import random

import pytest

from reviewer.detectors.classifier.model import ClassifierModel
from reviewer.detectors.classifier.training import train
from reviewer.detectors.classifier.trial import Trial, require_enough
from reviewer.detectors.classifier.verdict import AMBIGUOUS_FROM
from reviewer.detectors.learning.folds import near_copy_groups
from reviewer.detectors.learning.metrics import Confusion
from reviewer.model.errors import ReviewerError
from tests.detectors.classifier.material import HOUSE, UNSEEN, VAGUE


@pytest.fixture(scope="module")
def rows(evidence):
    return evidence(*HOUSE)


@pytest.fixture(scope="module")
def trial(rows):
    return train(rows, list(HOUSE.values()), ClassifierModel())


def test_it_learns_a_teams_own_words_and_keeps_what_it_knew(evidence, trial):
    unseen, vague = evidence(UNSEEN, VAGUE)
    assert trial.is_better
    assert ClassifierModel().rate(unseen).ambiguity < AMBIGUOUS_FROM <= trial.model.rate(unseen).ambiguity
    assert UNSEEN[slice(*trial.model.drivers(unseen)[0])] == "park"
    assert trial.model.rate(vague).ambiguity >= AMBIGUOUS_FROM


def test_the_same_labels_again_give_no_better_model(rows, trial):
    again = train(rows, list(HOUSE.values()), trial.model)
    assert again.current == again.new == trial.new
    assert not again.is_better


def test_held_back_rows_give_no_credit_for_learning_by_heart(rows):
    trials = [
        train(rows, random.Random(seed).sample(list(HOUSE.values()), len(HOUSE)), ClassifierModel())
        for seed in range(8)
    ]
    assert sum(trial.new.mcc for trial in trials) / len(trials) < 0.15


def test_flagging_everything_is_not_better():
    assert not Trial(ClassifierModel(), Confusion(4, 1, 6, 9), Confusion(10, 10, 0, 0)).is_better


@pytest.mark.parametrize(
    ("ambiguous", "clear", "said"),
    [
        (0, 0, "Too few"),
        (9, 9, "9 with a confirmed finding"),
        (4, 40, "5 of each"),
        (0, 30, "30 with only dismissed"),
    ],
)
def test_too_few_labels_are_explained(ambiguous, clear, said):
    with pytest.raises(ReviewerError, match=said):
        require_enough([True] * ambiguous + [False] * clear)


def test_copies_of_one_sentence_are_no_fair_test(evidence):
    rows = evidence(*(f"The pump shall stop within {seconds} seconds." for seconds in range(20)))
    with pytest.raises(ReviewerError, match="too much alike"):
        train(rows, [True, False] * 10, ClassifierModel())


def test_near_copies_share_a_group():
    long = "The gateway shall store each signed reading in the local archive for {} days"
    groups = near_copy_groups([long.format(7), VAGUE, long.format(30) + ".", long.format(7).upper(), "42"])
    assert groups[0] == groups[2] == groups[3]
    assert len(set(groups)) == 3
