"""The preview's corrections as options and in a profile, and what the commands say about a reading."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from reviewer.__main__ import main
from reviewer.model.profile import Profile
from reviewer.model.specification import ImportChoices, Mark, Role
from reviewer.profiles.writing import save_profile

OPEN = "The valve shall open."
MARKERS = ("[empty field]", "[picture]", "[equation]", "[object]")
LABELLED = "".join(f"valve {n}x Opening\n\nDuty: Valve {n} shall open.\n\nStory: It shall rust.\n\n" for n in (1, 2, 3))


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(command, name, content, *options):
        Path(name).write_text(content, "utf-8")
        main([command, name, *options])
        return capsys.readouterr()

    return run


def test_examples_on_the_command_line_and_in_a_profile_read_alike(run):
    typed = run("extract", "a.md", LABELLED, "--id-like", "valve 1x", "--note-like", "Story:").out
    rows = [line.split("\t") for line in typed.splitlines()]
    assert [(name, text.endswith("shall open.")) for name, text in rows] == [(f"valve {n}x", True) for n in (1, 2, 3)]
    choices = ImportChoices(id_examples=("valve 1x",), marks=(Mark(Role.NOTE, look="Story:"),))
    save_profile(replace(Profile(), import_choices=choices), Path("team.toml"))
    assert run("extract", "a.md", LABELLED, "--profile", "team.toml").out == typed


def test_joined_columns_and_a_part(run):
    options = ["--join-id", "Kind", "--join-id", "No", "--join-text", "Who", "--join-text", "D"]
    name, text = run("extract", "a.csv", "Kind,No,Who,What\nV,7,The valve,shall open.\n", *options).out.split("\t")
    assert (name[0], name[-1], text) == ("V", "7", OPEN + "\n")
    assert run("extract", "a.md", f"V-1 {OPEN}\n\nV-2 It is red.", "--part", "V-2").out.count("\n") == 1


@pytest.mark.parametrize("command", [["extract"], ["import", "--project", "a.review", "--dry-run"]])
def test_only_a_doubtful_reading_is_remarked_on(run, command):
    clean = f"V-1 {OPEN}\n\nNote: It must be oiled.\n\nV-2 The valve shall shut.\n\n"
    assert "left out" not in run(command[0], "a.md", clean, *command[1:]).err
    assert "#1" in run(command[0], "a.md", clean + "It will be red.", *command[1:]).err


def test_what_was_left_out_is_told_on_request(run):
    clean = f"V-1 {OPEN}\n\nNote: It must be oiled.\n"
    assert "left out" in run("extract", "a.md", clean, "--notes").err
    result = json.loads(run("extract", "a.md", clean, "--format", "json").out)
    assert (result["doubts"], len(result["notes"])) == ([], 1)


def test_check_prints_doubts_but_no_other_notes(run):
    clean = f"V-1 {OPEN}\n\nNote: It must be oiled.\n\nV-2 The valve shall shut.\n\n"
    assert "left out" not in "".join(run("check", "a.md", clean))
    doubtful = "".join(run("check", "a.md", clean + "It will be red."))
    assert "Kept in doubt" in doubtful
    assert "left out" not in doubtful


def test_an_empty_field_is_a_placeholder_and_other_markers_are_no_fault(run):
    lines = [f"V-{n} The panel shall show {marker} in red." for n, marker in enumerate(MARKERS)]
    rows = json.loads(run("check", "a.txt", "\n\n".join(lines), "--format", "json").out)["requirements"]
    flagged = [
        (marker, finding["rule"])
        for marker, row in zip(MARKERS, rows, strict=True)
        for finding in row["findings"]
        if finding["text"].strip("[]") in marker and len(finding["text"]) > 3
    ]
    assert flagged == [("[empty field]", "placeholder")]


CHAPTERS = (
    f"# 1 Valve\n\n{OPEN}\n\n# 2 Pump\n\nIt is quiet.\n\n## 2.1 Seal\n\nIt is tight.\n\n# 3 Fan\n\nIt shall turn.\n"
)


@pytest.mark.parametrize(
    ("options", "ids"),
    [
        (["--include-from", "2 Pump", "3"], ["1", "2", "2.1", "3"]),
        (["--exclude-from", "", "fan"], ["3"]),
        (["--exclude-from", "2", ""], ["1"]),
        (["--exclude-from", "", "", "--include", "It is tight."], ["2.1"]),
    ],
)
def test_a_range_spares_its_headings(run, options, ids):
    assert [line.split("\t")[0] for line in run("extract", "a.md", CHAPTERS, *options).out.splitlines()] == ids


def test_a_made_up_id_in_an_option_is_explained(run):
    said = run("extract", "a.md", f"{OPEN}\n", "--exclude", "#1", "--note", "Pump")
    assert said.out == f"#1\t{OPEN}\n"
    assert said.err.splitlines()[0] == (
        'No passage matches "#1", so that choice had no effect. A made-up id such as #1 names no passage: '
        "give its text. Other choices that match nothing: 1."
    )


def test_a_range_in_a_profile_lapses_with_a_doubt_when_an_end_is_gone(run):
    choices = ImportChoices(marks=(Mark(Role.LEFT_OUT, "Valve", until="Pump"), Mark(Role.NOTE, "Seal", until="")))
    save_profile(replace(Profile(), import_choices=choices), Path("team.toml"))
    assert run("extract", "a.md", CHAPTERS, "--profile", "team.toml").out == ""
    said = run("extract", "a.md", CHAPTERS.replace("Pump", "Motor"), "--profile", "team.toml")
    assert (said.out, '"Valve to Pump"' in said.err) == (f"1\t{OPEN}\n", True)
