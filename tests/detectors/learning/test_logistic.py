import msgspec
import pytest

from reviewer.detectors.learning.folds import fold_of
from reviewer.detectors.learning.logistic import Example, LogisticModel, fit_logistic
from reviewer.detectors.learning.metrics import Confusion, Share


def test_a_fit_learns_which_feature_tells_and_survives_as_json():
    examples = [Example(["red", "round"], True), Example(["green", "round"], False)] * 20
    model = msgspec.json.decode(msgspec.json.encode(fit_logistic(examples, 1.0)), type=LogisticModel)
    assert model.probability(["red", "unseen"]) > 0.8
    assert model.probability(["green"]) < 0.2
    assert model.probability(["round"]) == pytest.approx(0.5, abs=0.05)


@pytest.mark.parametrize(("examples", "expected"), [([], 0.5), ([Example(["red"], True)] * 3, 0.8)])
def test_a_fit_without_both_labels_gives_the_smoothed_share(examples, expected):
    assert fit_logistic(examples, 1.0).probability(["red"]) == pytest.approx(expected)


def test_copies_of_a_sentence_share_a_fold():
    assert all(fold_of(f"Pump {n} shall stop.") == fold_of(f" PUMP {n}  shall stop.") for n in range(30))
    assert len({fold_of(f"Pump {n} shall stop.") for n in range(200)}) == 10


def test_the_interval_is_wilsons():
    assert Share(8, 10).interval == pytest.approx((0.490, 0.943), abs=0.001)
    assert str(Share(0, 0)) == "-"


def test_precision_recall_and_mcc():
    counts = Confusion.of([(True, True)] * 6 + [(False, True)] * 2 + [(True, False)] * 4 + [(False, False)] * 8)
    assert (counts.precision, counts.recall) == (Share(6, 8), Share(6, 10))
    assert counts.mcc == pytest.approx(0.408, abs=0.001)
