import json
import pickle
import re

import pytest

from reviewer.cli.main import run
from tests.detectors.classifier.material import EXACT, HOUSE, UNSEEN, VAGUE, write_labels, write_rows


@pytest.fixture
def command(capsys):
    def call(*arguments, status=0):
        assert run([str(argument) for argument in arguments], open_window=None) == status
        printed = capsys.readouterr()
        return json.loads(printed.out) if "json" in arguments else printed.out + printed.err

    return call


def specification(path, *texts):
    return write_rows(path, ("ID", "Requirement"), *((f"R-{n}", text) for n, text in enumerate(texts, 1)))


def test_check_gives_each_row_a_probability_and_writes_nothing(command, tmp_path, embedding_model):
    path = specification(tmp_path / "s.csv", VAGUE, EXACT)
    vague, exact = command("check", path, "--with", "classifier", "--format", "json", status=1)["requirements"]
    assert (vague["classifier"]["ambiguous"], exact["classifier"]["ambiguous"]) == (True, False)
    assert 0 < exact["classifier"]["probability"] < vague["classifier"]["probability"] <= 1
    assert "user-friendly" in [VAGUE[word["start"] : word["end"]] for word in vague["classifier"]["words"]]
    assert list(tmp_path.iterdir()) == [path]


def test_without_the_model_the_rules_work_and_the_classifier_says_what_is_missing(command, tmp_path):
    path = specification(tmp_path / "s.csv", EXACT)
    assert "classifier" not in command("check", path, "--format", "json")["requirements"][0]
    assert "does not hold all-MiniLM-L6-v2" in command("check", path, "--with", "classifier", status=2)
    listed = command("models", "--format", "json")
    assert [model["name"] for model in listed["models"]] == ["en_core_web_sm"]
    assert "all-MiniLM-L6-v2" in listed["notes"][0]


def test_a_team_teaches_a_model_and_shares_it(command, tmp_path, embedding_model):
    ours, theirs, shared = tmp_path / "ours.review", tmp_path / "theirs.review", tmp_path / "team.classifier"
    command("import", specification(tmp_path / "ours.csv", *HOUSE, UNSEEN), "--project", ours)
    command("import", specification(tmp_path / "theirs.csv", UNSEEN), "--project", theirs)
    assert "Too few rows" in command("classifier", "train", ours, status=2)
    assert "default model" in command("classifier", "export", ours, shared, status=2)
    assert "Labelled 30" in command("classifier", "label", ours, write_labels(tmp_path / "labels.csv", HOUSE))
    assert command("classifier", "suggest", ours, "--format", "json") == {
        "requirements": [{"id": "R-31", "text": UNSEEN}]
    }
    assert "--accept" in command("classifier", "train", ours)
    assert command("classifier", "status", ours, "--format", "json")["model"] is None
    trial = command("classifier", "train", ours, "--accept", "--format", "json")
    assert trial["accepted"]
    assert trial["new"]["f1"] > trial["current"]["f1"]
    last = command("check", ours, "--with", "classifier", "--format", "json")["requirements"][-1]
    assert last["classifier"]["similar"][0]["label"] == "ambiguous"

    assert "never changed" in command("classifier", "export", ours, tmp_path / "ours.csv", status=2)
    for other, cause in ((theirs, "another project"), (tmp_path / "theirs.csv", "must end in .classifier")):
        before = other.read_bytes()
        assert cause in command("classifier", "export", ours, other, status=2)
        assert other.read_bytes() == before
    shared.write_text("A colleague's model")
    assert "--force" in command("classifier", "export", ours, shared, status=2)
    assert shared.read_text() == "A colleague's model"
    command("classifier", "export", ours, shared, "--force")
    command("classifier", "export", ours, shared)
    assert "shall park" not in shared.read_text("utf-8")
    (tmp_path / "old.classifier").write_bytes(pickle.dumps({"weights": [1]}))
    assert "not a classifier model" in command("classifier", "import", theirs, tmp_path / "old.classifier", status=2)
    assert "30 labels" in command("classifier", "import", theirs, shared)
    assert re.search(r"«park».*\[likely-ambiguous]", command("check", theirs, "--with", "classifier"), re.S)
    command("export", theirs, tmp_path / "out.sarif")
    (result,) = json.loads((tmp_path / "out.sarif").read_text("utf-8"))["runs"][0]["results"]
    assert result["ruleId"] == "likely-ambiguous"
    assert "default model" in command("classifier", "take-back", theirs)
