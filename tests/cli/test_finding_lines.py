"""How `check` prints its findings."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reviewer.cli.finding_lines import finding_lines
from reviewer.cli.main import COMMANDS, run
from reviewer.model.decision import JudgedFinding
from reviewer.model.finding import Finding
from reviewer.model.row import Row
from reviewer.model.specification import Requirement


def lines(text, *spans):
    row = Row.of(Requirement("R-1", text), "document", 0)
    found = [JudgedFinding(row.key, Finding("loophole", 1, *span, text[slice(*span)], "Vague.")) for span in spans]
    return [line.plain for line in finding_lines(row, found)]


@pytest.fixture
def gate(tmp_path):
    path = tmp_path / "gate.csv"
    path.write_text(
        "ID,Text\nR-1,The [red] :fire: gate shall shut in TBD seconds if possible.\n"
        "R-2,The bell shall ring twice.\nR-3,The lamp shall draw TBD watts.\n"
    )
    return str(path)


def test_findings_are_grouped_under_their_requirement_and_the_file_is_named_once(gate, capsys):
    assert run(["check", gate], None) == 1
    name, first, last, _ = capsys.readouterr().out.split("\n\n")
    assert name == gate
    assert first.splitlines()[0] == "R-1  The [red] :fire: gate shall shut in «TBD»¹ seconds «if possible»²."
    assert re.findall(r"^  (.) blocking: .* \[(.*)]$", first, re.M) == [("¹", "placeholder"), ("²", "loophole")]
    assert last.startswith("R-3  The lamp shall draw «TBD» watts.\n  blocking: ")


@pytest.mark.parametrize(("variable", "coloured"), [("", False), ("FORCE_COLOR", True)])
def test_only_a_terminal_gets_colours(gate, capsys, monkeypatch, variable, coloured):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("TERM", "xterm")
    if variable:
        monkeypatch.setenv(variable, "1")
    run(["check", gate], None)
    assert ("\x1b[4;31mTBD" in capsys.readouterr().out) is coloured


def test_marks_nest_and_an_empty_one_has_both_ends():
    assert lines("very fast pump", (0, 9), (5, 9), (9, 9))[0] == "R-1  «very «fast»²»¹«»³ pump"


def test_a_long_row_is_cut_between_its_marks_and_cannot_steer_the_terminal():
    (marked, _) = lines("word " * 6000 + "fast\x1b[2J\n" + "word " * 6000, (30_000, 30_004))
    assert "word «fast»\ufffd[2J word" in marked
    assert len(marked) < 700


@settings(derandomize=True, max_examples=100)
@given(st.lists(st.tuples(st.integers(0, 20), st.integers(0, 20)).map(sorted), min_size=2, max_size=6))
def test_marks_leave_the_words_as_they_are(spans):
    text = "abcdefghijklmnopqrst"
    marked, *described = lines(text, *spans)
    assert re.sub("«|».", "", marked) == f"R-1  {text}"
    assert marked.count("«") == marked.count("»") == len(described) == len(spans)


def test_help_leads_with_the_window_and_check_and_lists_the_studies_apart(capsys):
    with pytest.raises(SystemExit):
        run(["--help"], None)
    printed = capsys.readouterr().out
    listed = re.findall(r"^  ([a-z]+) ", printed, re.M)
    assert (listed[0], sorted(listed)) == ("check", sorted(COMMANDS))
    assert (
        printed.index("open the window") < printed.index("check") < printed.index("study") < printed.index("evaluate")
    )
