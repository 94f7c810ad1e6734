import os
import venv
from dataclasses import replace

import numpy as np
import pytest
from imblearn.over_sampling import SMOTE
from sklearn import metrics

from reviewer.cli.main import run
from reviewer.detectors.classifier.reader import CHARACTERS, WORDS
from reviewer.evaluation.hybrid import experiments
from reviewer.evaluation.hybrid.command import agreement_in, run_bert
from reviewer.evaluation.hybrid.experiments import Predictions, Rows, blocks_for, run_splits
from reviewer.evaluation.hybrid.preprocessing import cues_in, eighty_twenty, five_folds, preprocess
from reviewer.evaluation.hybrid.study import BASELINE, PROPOSED, Study
from reviewer.model.errors import ReviewerError
from reviewer.model.progress import silent
from tests.detectors.classifier.material import HOUSE, write_labels, write_rows

ROWS = Rows(list(HOUSE), np.random.default_rng(0).random((30, 4), np.float32), np.array(list(HOUSE.values())))


@pytest.fixture
def small_forests(monkeypatch):
    make = experiments.CLASSIFIERS["RF"]
    monkeypatch.setitem(experiments.CLASSIFIERS, "RF", lambda seed: make(seed).set_params(n_estimators=3))


def test_the_papers_preprocessing_and_cue_words(english_model):
    assert preprocess(["The Pumps SHALL be responding, quickly!", "?"], english_model) == [
        "pump shall respond quickly",
        "",
    ]
    assert cues_in("It may be User friendly by breakfast, or may not.") == ["may", "user friendly"]


def test_the_six_metrics_agree_with_scikit_learn():
    chance = np.random.default_rng(1)
    labels, margins = chance.random(50) < 0.3, chance.normal(size=50)
    names = "accuracy_score precision_score recall_score f1_score balanced_accuracy_score matthews_corrcoef"
    expected = [getattr(metrics, name)(labels, margins > 0) for name in names.split()]
    assert list(Predictions(labels, margins).metrics.values()) == pytest.approx(expected)


def test_features_have_length_one_and_know_only_the_training_rows():
    blocks = blocks_for(replace(ROWS, cleaned=["pump stop", "valve stop", "zebra"]), np.array([0, 1]))
    for name in (WORDS, CHARACTERS):
        assert np.linalg.norm(blocks[name].toarray(), axis=1) == pytest.approx([1, 1, 0])


def test_smote_sees_training_rows_only_and_the_seed_fixes_all(monkeypatch, small_forests):
    sizes, resample = set(), SMOTE.fit_resample
    monkeypatch.setattr(SMOTE, "fit_resample", lambda self, x, y: sizes.add(len(y)) or resample(self, x, y))
    rows = replace(ROWS, labels=np.arange(30) < 10)
    one, other = (run_splits(rows, [eighty_twenty(rows.labels)], 42) for _ in range(2))
    assert (sizes, len(one)) == ({24}, 21)
    assert all(one[setup][0].margins.tolist() == other[setup][0].margins.tolist() for setup in one)


def test_a_group_is_never_split():
    groups = np.arange(30) // 2
    assert all(not set(groups[train]) & set(groups[test]) for train, test in five_folds(ROWS.labels, groups=groups))


def test_wilcoxon_on_five_wins_and_on_none():
    labels = np.ones(9, bool)
    better, worse = ([Predictions(labels, np.arange(9.0) - n * step) for n in range(6)] for step in (0, 1))
    assert Study(None, 0, False, [], {PROPOSED: better, BASELINE: worse}).wilcoxon()[1:] == (0.0625, 0.03125)
    assert Study(None, 0, False, [], {PROPOSED: worse, BASELINE: worse}).wilcoxon() == (0, 1, 1)


def test_kappa(tmp_path):
    pairs = [(1, 1)] * 20 + [(1, 0)] * 5 + [(0, 1)] * 10 + [(0, 0)] * 15 + [(1, "")]
    rows = ((f"Row {number}", *pair) for number, pair in enumerate(pairs))
    assert agreement_in(write_rows(tmp_path / "two.csv", ("text", "label", "second_label"), *rows)) == (
        50,
        pytest.approx(0.4),
    )


def test_the_command_writes_its_report_and_plots(tmp_path, embedding_model, small_forests, capsys):
    path, out = write_labels(tmp_path / "house.csv", HOUSE), tmp_path / "out"
    path.chmod(0o600)
    assert run(["classifier", "study", str(path), "--out", str(out)], None) == 0
    assert (out / "report.md").stat().st_mode == path.stat().st_mode  # it quotes the worst errors
    report = capsys.readouterr().out
    assert report.count("| TF-IDF + Char + SBERT |") == 6
    assert all(part in report for part in ("Flag every row", "Without SBERT", "Wilcoxon", "Missed by"))
    assert (out / "report.md").read_text("utf-8").startswith(report.strip())
    assert [file.read_bytes()[1:4] for file in out.glob("*.png")] == [b"PNG"] * 4


def test_a_report_that_is_not_the_studys_is_left_alone(tmp_path, capsys):
    (own := tmp_path / "report.md").write_text("The gate shall open.", "utf-8")
    assert run(["classifier", "study", str(write_labels(tmp_path / "l.csv", HOUSE)), "--out", str(tmp_path)], None) == 2
    assert "no report of this study" in capsys.readouterr().err
    assert own.read_text("utf-8") == "The gate shall open."


def test_one_class_is_refused(tmp_path, capsys):
    path = write_labels(tmp_path / "one.csv", dict.fromkeys(HOUSE, True))
    assert run(["classifier", "study", str(path), "--out", str(tmp_path / "out")], None) == 2
    assert "of each label" in capsys.readouterr().err


def test_bert_says_what_it_needs(tmp_path):
    venv.create(tmp_path)
    python = tmp_path / ("Scripts" if os.name == "nt" else "bin") / "python"
    job = {"name": "none", "texts": [], "labels": [], "asked": [], "seed": 0}
    for named, cause in ((python, "No module named 'torch'"), (tmp_path / "absent", "Cannot start")):
        with pytest.raises(ReviewerError, match=f"{cause}.*torch and transformers"):
            run_bert(str(named), job, silent)
