import io
import subprocess
import sys

import openpyxl
import pytest

from reviewer.detectors.pragmatic.knowledge.keys import KEY_VARIABLE
from reviewer.detectors.pragmatic.settings import load_pragmatic_settings
from tests.detectors.pragmatic.fixtures import (
    ANSWERED,
    DEFINITION,
    DIVERGES,
    NAMED,
    PLAIN,
    completion,
    model,
    write_folders,
    write_rows,
)
from tests.detectors.pragmatic.knowledge.test_crawl import small_wiki

pytestmark = pytest.mark.usefixtures("models")


def build_bases(reviewer, folder):
    options = (part for level, path in write_folders(folder).items() for part in (f"--{level.name.lower()}", path))
    return reviewer("bases", "folders", "Plant", *options)


def test_check_with_a_context_gives_the_json_and_an_export_keeps_the_findings(reviewer, tmp_path):
    (tmp_path / "context.txt").write_text(DEFINITION, "utf-8")
    project = tmp_path / "spec.review"
    reviewer("import", write_rows(tmp_path / "spec.csv", [DIVERGES, ANSWERED, PLAIN, NAMED]), "--project", project)
    options = ("--with", "pragmatic", "--context", tmp_path / "context.txt", "--format", "json")
    rows = reviewer("check", project, *options)["requirements"]
    assert [row["pragmatic"]["ambiguous"] for row in rows] == [True, False, False, True]
    assert [question["term"] for question in rows[0]["pragmatic"]["questions"]] == ["in real time"]
    assert rows[1]["pragmatic"]["settled"][0]["answer"]["source"].startswith("context.txt")
    asked = [found["text"] for row in rows for found in row["findings"] if found["rule"] == "pragmatic-ambiguity"]
    assert asked == ["fault severity"]
    reviewer("export", project, tmp_path / "out.xlsx")
    assert any(
        "pragmatic-ambiguity" in line for line in openpyxl.load_workbook(tmp_path / "out.xlsx")["Findings"].values
    )


def test_a_cloud_model_needs_consent_and_the_key_is_stored_nowhere(reviewer, server, tmp_path, home, monkeypatch):
    monkeypatch.setenv(KEY_VARIABLE, "very-secret")
    monkeypatch.setattr(sys, "stdin", io.StringIO("y\n"))  # a pipe cannot agree
    reviewer("engine", "server", "--address", server.address, "--model", "large-cloud")
    check = ("check", write_rows(tmp_path / "spec.csv", [PLAIN, DIVERGES]), "--with", "pragmatic")
    assert "--allow-sending" in reviewer(*check, status=2)
    assert server.requests == []
    server.replies, server.respond = [completion({"questions": []})], lambda request: (401, "very-secret")
    rows = reviewer(*check, "--allow-sending", "--format", "json")["requirements"]
    assert [row["pragmatic"]["ambiguous"] for row in rows] == [False, None]
    assert "did not accept the key" in rows[1]["pragmatic"]["error"]
    assert not any(b"very-secret" in path.read_bytes() for path in home.rglob("*") if path.is_file())


def test_the_engine_is_tested_and_bad_settings_are_refused(reviewer, server):
    server.respond = model()
    assert "needs an address" in reviewer("engine", "server", status=2)
    assert "out of range" in reviewer("engine", "--timeout", "0", status=2)
    assert "in the right form" in reviewer("engine", "server", "--address", server.address, "--model", "m", "--test")


def test_a_refused_engine_command_changes_nothing_and_a_server_may_serve_rewrites_only(reviewer, server):
    assert "No server is set up" in reviewer("engine", "--model", "m", "--test", status=2)
    assert load_pragmatic_settings().model == ""
    assert "only suggests rewrites" in reviewer("engine", "--address", server.address, "--model", "m")


def test_a_check_that_fails_on_every_row_is_an_error_however_few_they_are(reviewer, server, tmp_path):
    server.respond = lambda request: completion("no JSON")
    reviewer("engine", "server", "--address", server.address, "--model", "m")
    said = reviewer("check", write_rows(tmp_path / "spec.csv", [PLAIN, DIVERGES]), "--with", "pragmatic", status=2)
    assert "not in the form that was asked for" in said


def test_bases_are_built_listed_and_removed(reviewer, tmp_path):
    assert "4 novice, 8 intermediate and 12 expert" in build_bases(reviewer, tmp_path)
    assert [(each["name"], each["in_use"]) for each in reviewer("bases", "--format", "json")["bases"]] == [
        ("Plant", True)
    ]
    assert "server load" in reviewer("bases", "keywords", write_rows(tmp_path / "spec.csv", [DIVERGES, PLAIN]))
    reviewer("bases", "remove", "plant")
    assert load_pragmatic_settings().bases == ""
    assert "no knowledge bases named" in reviewer("bases", "use", "Plant", status=2)


def test_the_study_calibrates_step_5_and_writes_the_sheet(reviewer, server, tmp_path):
    build_bases(reviewer, tmp_path)
    terms = ["real time", "cold start", "backup", "dew point"]
    server.respond = model(terms, rewrite="The unit shall show it within 2 seconds.")
    reviewer("engine", "server", "--address", server.address, "--model", "m")
    texts = [f"Unit {n} shall show the {term}." for term in terms for n in range(5)]
    labelled = write_rows(tmp_path / "labels.csv", texts, label=[1] * 10 + [0] * 10)
    labelled.chmod(0o600)
    sheet = tmp_path / "rate.xlsx"
    (trial,) = reviewer("calibrate", labelled, "--save", "--sheet", sheet, "--format", "json")["trials"]
    assert sheet.stat().st_mode == labelled.stat().st_mode
    assert (trial["scores"]["pragmatic check"]["rows"], trial["scores"]["pragmatic check"]["f2"]) == (8, 1)
    assert trial["scores"]["with self-agreement"]["mcc"] == 0
    assert f"{trial['threshold']:.2f}, is calibrated" in reviewer("engine")
    assert openpyxl.load_workbook(tmp_path / "rate.xlsx").active.max_row == 11
    assert "rate.xlsx: it holds no ratings" in reviewer("ratings", tmp_path / "rate.xlsx", status=2)
    assert "named twice" in reviewer("ratings", tmp_path / "rate.xlsx", tmp_path / "rate.xlsx", status=2)


def labelled_rows(path, count=20):
    """Each holds an invisible character, as text copied from a web page may."""
    texts = [f"Unit {n} shall\u200b keep the pump seal dry." for n in range(count)]
    return write_rows(path, texts, label=[n % 2 for n in range(count)])


def test_a_study_is_refused_before_it_crawls_and_overwrites_nothing(reviewer, server, tmp_path):
    labelled, project, other = labelled_rows(tmp_path / "few.csv", 4), tmp_path / "p.review", tmp_path / "other.json"
    reviewer("import", labelled, "--project", project)
    other.write_text("{}", "utf-8")
    before = [path.read_bytes() for path in (labelled, project, other)]
    for options, cause in (
        *((("--refit", target), "new or holds earlier weights") for target in (labelled, project, other)),
        (("--sheet", tmp_path / "absent" / "rate.xlsx"), "folder does not exist"),
        (("--bases", "Plant"), "not both"),
        ((), "and has 2 and 2"),
    ):
        assert cause in reviewer("calibrate", labelled, "--wiki", server.address, "--allow-sending", *options, status=2)
    assert "needs domain bases" in reviewer("calibrate", labelled, "--save", status=2)
    assert [path.read_bytes() for path in (labelled, project, other)] == before
    assert server.requests == []


def test_a_studys_crawl_leaves_the_bases_that_are_named_like_its_file(reviewer, server, tmp_path):
    build_bases(reviewer, tmp_path)
    server.respond = small_wiki
    reviewer("calibrate", labelled_rows(tmp_path / "plant.csv"), "--wiki", server.address, "--allow-sending")
    listed = [(each["name"], each["source"]) for each in reviewer("bases", "--format", "json")["bases"]]
    assert listed == [("Plant", "the team's folders"), ("plant (study)", f"{server.address}/api.php")]


def test_the_built_in_engine_meets_its_target_on_held_back_rows(reviewer, corpus):
    labelled = [corpus / "labelled" / f"pragmatic-{name}.csv" for name in ("clarus", "duap")]
    clarus, duap = (
        corpus / "documents" / name for name in ("pure-clarus-high-2005.doc", "pure-mdot-vii-duap-2007.pdf")
    )
    trials = reviewer("calibrate", *labelled, "--context", clarus, "--context", duap, "--format", "json")["trials"]
    scores = trials[0]["scores"]["pragmatic check"]
    assert scores["f2"] >= 0.70
    assert scores["mcc"] >= 0.35


def test_neither_a_plain_check_nor_the_window_imports_the_heavy_libraries():
    code = "import sys, reviewer.cli.pragmatic, reviewer.gui.pragmatic.feature; print(*sys.modules)"
    imported = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"numpy", "onnxruntime", "keyring", "httpx2", "spacy"}.intersection(imported)
