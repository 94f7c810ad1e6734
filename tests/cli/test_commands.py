import json
import os
import re
import shutil
import subprocess
import sys
from types import SimpleNamespace

import openpyxl
import pytest

from reviewer import __version__
from reviewer.__main__ import main
from reviewer.cli import listing
from reviewer.cli.main import COMMANDS
from reviewer.host import visual_cpp
from reviewer.host.log import log_file
from reviewer.model.decision import State
from reviewer.review import triage
from reviewer.review.checking import check_fully
from reviewer.review.opening import open_project


@pytest.fixture
def reviewer(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        out, err = capsys.readouterr()
        return status, json.loads(out) if "json" in arguments and out else out, err

    return run


@pytest.fixture
def spec(tmp_path):
    path = tmp_path / "spec.csv"
    rows = [
        "ID,Requirement,Rationale",
        "007,The pump 😀 should stop.,It must be easy.",
        "R-2,The tank shall hold up to 12 litres.,",
    ]
    path.write_text("\n".join(rows), encoding="utf-8")
    return path


def test_every_command_has_help_and_the_version_is_printed(reviewer):
    assert reviewer("--version")[:2] == (0, f"reviewer {__version__}\n")
    for command in COMMANDS:
        assert command in reviewer("--help")[1]
        status, out, _ = reviewer(command, "--help")
        assert (status, out.startswith(f"usage: reviewer {command}")) == (0, True)


def test_check_gives_the_json_of_the_contract_and_writes_no_file(reviewer, spec, tmp_path):
    status, result, _ = reviewer("check", spec, "--format", "json")
    first, second = result["requirements"]
    assert (status, first["id"], first["document"], first["lead_in"]) == (1, "007", "spec.csv", None)
    (modal,) = [finding for finding in first["findings"] if finding["rule"] == "weak-modal"]
    assert first["text"][modal["start"] : modal["end"]] == modal["text"] == "should"
    assert (modal["tier"], modal["question"], modal["weight"], modal["state"]) == (1, None, 1.0, "open")
    assert [(finding["text"], finding["weight"] < 1) for finding in first["rationale_findings"]] == [("easy", True)]
    assert any("12" in finding["question"] for finding in second["findings"] if finding["rule"] == "boundary-word")
    assert list(tmp_path.iterdir()) == [spec]


def test_only_a_standing_blocking_finding_fails_the_gate(reviewer, spec, tmp_path):
    assert reviewer("import", spec, "--project", "p.review")[0] == 0
    for state, status in ((State.CONFIRMED, 1), (State.DISMISSED, 0)):
        with open_project(tmp_path / "p.review") as review:
            check_fully(review)
            triage.decide(review, [judged for judged in review.findings.everywhere() if judged.blocks], state)
        assert reviewer("check", "p.review")[0] == status
    assert "[boundary-word]" in reviewer("check", "p.review")[1]


def test_export_is_filtered_and_never_overwrites_the_source(reviewer, spec, tmp_path):
    reviewer("import", spec, "--project", "p.review")
    assert reviewer("export", "p.review", "out.xlsx", "--rule", "boundary-word")[0] == 0
    assert [line[0] for line in openpyxl.load_workbook(tmp_path / "out.xlsx")["Requirements"].values] == ["ID", "R-2"]
    before, moved = spec.read_bytes(), shutil.copy(spec, tmp_path / "moved.csv")
    for target in (spec, moved):
        status, _, err = reviewer("export", "p.review", target)
        assert (status, "that is the source" in err, target.read_bytes()) == (2, True, before)


def test_export_says_what_it_left_out_and_what_it_replaced(reviewer, spec):
    reviewer("import", spec, "--project", "p.review")
    assert reviewer("export", "p.review", "out.html")[2] == "Wrote out.html.\n"
    assert reviewer("export", "p.review", "out.html", "--search", "valve")[2].splitlines() == [
        "The filter keeps 0 of 2 requirements.",
        "Wrote out.html, in place of the earlier file.",
    ]


def test_export_writes_neither_over_a_project_nor_under_another_formats_suffix(reviewer, spec, tmp_path):
    for project in ("p.review", "other.review"):
        reviewer("import", spec, "--project", project)
    before = (tmp_path / "other.review").read_bytes()
    assert reviewer("export", "p.review", "other.review", "--as", "html")[0] == 2
    assert (tmp_path / "other.review").read_bytes() == before
    status, _, err = reviewer("export", "p.review", "out.xlsx", "--as", "html")
    assert (status, "End its name with .html" in err, (tmp_path / "out.xlsx").exists()) == (2, True, False)
    assert reviewer("export", "p.review", "out.json", "--as", "sarif")[0] == 0


@pytest.mark.parametrize("command", [["evaluate"], ["bases", "crawl", "lifts", "--wiki", "none", "--keywords"]])
def test_a_workbook_in_place_of_a_text_file_is_told_so(reviewer, tmp_path, command):
    openpyxl.Workbook().save(tmp_path / "list.xlsx")
    status, _, err = reviewer(*command, "list.xlsx")
    assert (status, "list.xlsx: it is a document or a workbook" in err) == (2, True)


def test_a_bad_file_among_several_is_an_error_that_hides_nothing(reviewer, spec):
    status, out, err = reviewer("check", "missing.docx", spec)
    assert (status, "[weak-modal]" in out, "missing.docx: there is no such file" in err) == (2, True, True)


def test_check_expands_a_pattern_as_windows_will_not_and_takes_each_file_once(reviewer, tmp_path):
    for name in ("a [v2].csv", "b [v2].csv", "c 2.csv"):
        (tmp_path / name).write_text(f"ID,Requirement\n{name[0]},The pump shall stop.\n")
    (tmp_path / "~$b [v2].csv").write_bytes(b"\0")
    status, result, _ = reviewer("check", "*[v2].csv", tmp_path / "a [v2].csv", "--format", "json")
    assert (status, [row["id"] for row in result["requirements"]]) == (0, ["a", "b"])
    status, _, err = reviewer("check", "*.docx")
    assert (status, "*.docx: there is no such file" in err) == (2, True)


@pytest.mark.parametrize("command", ["check N.review", "check N/*.csv", "import spec.csv --project N.review"])
def test_a_path_that_the_system_refuses_is_named(reviewer, spec, command):
    status, _, err = reviewer(*command.replace("N", "x" * 300).split())
    assert (status, "x" * 300 in err, "unexpected" in err) == (2, True, False)


def test_an_impossible_number_of_workers_is_named(reviewer, spec, monkeypatch):
    monkeypatch.setenv("REVIEWER_WORKERS", "many")
    assert "must be a whole number" in reviewer("check", spec)[2]


def test_with_no_requirements_extract_succeeds_and_check_does_not(reviewer, tmp_path):
    (tmp_path / "empty.csv").write_text("ID,Requirement\n")
    status, result, _ = reviewer("extract", "empty.csv", "--format", "json")
    assert (status, result["requirements"]) == (0, [])
    status, out, err = reviewer("check", "empty.csv")
    assert (status, out, "No requirements were found in empty.csv" in err) == (2, "", True)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["chek", "spec.csv"], "no file or command"),
        (["chek", "spec.csv"], "Did you mean “check”?"),
        (["--profile", "ears", "check", "spec.csv"], "Options go after the command"),
        (["export", "out.xlsx", "p.review"], "Name the project, then the new file"),
        (["export", "p.review", "."], "it is a folder"),
        (["engine", "--context-tokens", "5"], "--context-tokens is out of range. It must be from 2,048"),
        (["bases", "keywords", "spec.csv", "--count", "0"], "--count must be 1 or more"),
        (["classifier", "study", "spec.csv", "--out", "study", "--seed", "-1"], "--seed must be from 0"),
        (["export", "spec.csv", "out.xlsx"], "not a project"),
        (["export", "none.review", "out.xlsx"], "no such file"),
        (["export", "none.review", "out.png"], "Cannot tell the export format"),
        (["check", "spec.csv", "--text-column", "Nope"], "Nope"),
        (["import", "spec.csv", "--project", "spec.csv"], ".review"),
        (["import", "spec.csv", "--project", "nowhere/p.review"], "folder does not exist"),
        (["models", "--folder", "."], "does not hold"),
    ],
)
def test_mistakes_get_a_message_and_status_2(reviewer, spec, arguments, said):
    status, out, err = reviewer(*arguments)
    assert (status, out) == (2, "")
    assert said in err


def test_a_profile_changes_the_rules(reviewer):
    def enabled(*options):
        return {rule["id"] for rule in reviewer("rules", "--format", "json", *options)[1]["rules"] if rule["enabled"]}

    assert "weak-modal" in enabled()
    assert enabled("--profile", "incose") > enabled()


def test_an_unexpected_error_is_status_2_and_its_log_holds_no_text(reviewer, spec, monkeypatch):
    def fail(entry, document):
        raise KeyError(entry.row.text)

    monkeypatch.setattr(listing, "_requirement", fail)
    status, _, err = reviewer("extract", spec, "--format", "json")
    assert (status, "KeyError" in err, "KeyError" in log_file().read_text()) == (2, True, True)
    assert "pump" not in err + log_file().read_text()


def test_a_narrow_console_gets_utf8_and_no_escape_sequence(tmp_path, monkeypatch):
    (tmp_path / "spec.csv").write_text(
        "ID,Requirement\nR-1,The tank shall hold ≥ 5 l \x1b[2J\u202e.\n", encoding="utf-8"
    )
    monkeypatch.setenv("PYTHONIOENCODING", "cp437")
    done = subprocess.run([sys.executable, "-m", "reviewer", "extract", tmp_path / "spec.csv"], capture_output=True)
    assert (done.returncode, "≥ 5 l".encode() in done.stdout) == (0, True)
    assert not {"\x1b", "\u202e"} & set(done.stdout.decode())


@pytest.mark.parametrize("command", [["check"], ["extract"], ["extract", "--format", "json"]])
def test_a_reader_that_has_had_enough_is_no_crash(spec, command):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        done = subprocess.run([sys.executable, "-m", "reviewer", *command, spec], stdout=pipe, stderr=subprocess.PIPE)
    assert (done.returncode, re.findall(rb"\w+Error", done.stderr), log_file().exists()) == (2, [], False)


def test_windows_without_the_visual_cpp_runtime_is_told_what_to_install(reviewer, spec, monkeypatch):
    monkeypatch.setattr(visual_cpp, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(visual_cpp, "_LIBRARIES", ["absent140.dll"])
    status, _, said = reviewer("check", spec)
    assert (status, "lacks the Microsoft Visual C++ runtime" in said, "vc_redist.x64.exe" in said) == (2, True, True)
