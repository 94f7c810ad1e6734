import csv
import io
import re

import openpyxl
import pytest

from reviewer.formats.csv.findings import inert
from reviewer.formats.exports import format_for
from tests.formats.builders import (
    at_random,
    confirming,
    entry,
    export,
    flag,
    libreoffice,
    pump_review,
    report,
    review_of,
    row,
)

PUMP = (
    "Pump spécification\r\n\r\nID;Requirement;Cost\r\n"
    'P-1;"The pump shall restart;\nif practical.";007\r\nP-2;The valve shall close at 5 °C.\r\n;;12\r\n'
)
PUMP_REVIEWED = (
    'Pump spécification\r\n\r\nID;Requirement;Cost;"Review: Findings";"Review: Revised text";"Review: Status";'
    '"Review: Comment";"reviewer:key"\r\nP-1;"The pump shall restart;\nif practical.";007;'
    '"“if practical” (confirmed) Look at “if practical”.";;"unreviewed";;"KEY"\r\n'
    'P-2;The valve shall close at 5 °C.;;;"\'=1+1 ""now""";"unreviewed";;"KEY"\r\n;;12;;;;;\r\n'
)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "review.csv"


def test_a_line_for_each_finding_and_for_each_row_without(path):
    lines = list(csv.DictReader(io.StringIO(export(pump_review(), path).read_text("utf-8-sig"))))
    assert path.read_bytes().startswith(b'\xef\xbb\xbf"ID","Document",')
    assert [line["ID"] for line in lines] == ["P-1"] * 4 + ["P-2", "P-3"]
    assert (lines[3]["Text"], lines[3]["Decision"], lines[3]["Note"]) == ("if practical", "confirmed", "Who decides?")
    assert lines[5]["Revised text"] == "the flow in l/min, if practical"


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("+1", "'+1"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("  =1", "'  =1"),
        ("a;=1+1", "a;'=1+1"),
        ("a;+SUM(1)", "a;'+SUM(1)"),
        ("Show:\n- the flow", "Show:\n- the flow"),
        ("x = 1", "x = 1"),
    ],
)
def test_only_formulas_are_marked(text, written):
    assert inert(text) == written


def test_a_real_spreadsheet_runs_nothing(path, tmp_path):
    made = row("=1+1", "=2+2", section="-3+3")
    export(report(entry(made, flag(made, "=1", note="=4+4"))), path)
    (saved,) = libreoffice([path], "xlsx", tmp_path / "saved")
    line = openpyxl.load_workbook(saved).active[2]
    assert {cell.data_type for cell in line if cell.value is not None} == {"s"}
    assert line[4].value == "'=1+1"


@pytest.mark.parametrize(
    ("start", "encoding"),
    [("", "utf-8"), ("\ufeff", "utf-8"), ("", "cp1252"), ("\ufeff", "utf-16-le"), ("\ufeffsep=;\r\n", "utf-16-be")],
)
def test_own_csv_keeps_its_separator_encoding_and_skipped_rows(path, start, encoding):
    treat = confirming("if practical", rewrites={"P-2": '=1+1 "now"'})
    export(review_of("pump.csv", (start + PUMP).encode(encoding), treat), path, "own-csv")
    assert re.sub(r"RR-[\w-]+", "KEY", path.read_bytes().decode(encoding)) == start + PUMP_REVIEWED


def test_characters_that_the_encoding_lacks_are_announced():
    review = review_of("pump.csv", PUMP.encode("cp1252"), confirming(rewrites={"P-2": "It shall close at ≥ 5 °C."}))
    (note,) = format_for(None, "own-csv").warnings(review)
    assert "cp1252, has no ≥" in note


def test_a_single_column_keeps_its_commas(path):
    texts = ["Requirement", "The pump shall stop, then wait.", "When it is hot, the fan shall run."]
    export(review_of("pump.csv", "\n".join(texts).encode()), path, "own-csv")
    lines = list(csv.reader(io.StringIO(path.read_text("utf-8"))))
    assert [(line[0], line[3]) for line in lines] == list(
        zip(texts, ["Review: Status", "unreviewed", "unreviewed"], strict=True)
    )


@pytest.mark.parametrize(("name", "separator"), [("eu-wallet-semicolon.csv", ";"), ("nasa-cfe-jira.csv", ",")])
def test_real_files(corpus, path, name, separator):
    def lines(data):
        return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=separator))

    data = (corpus / "documents" / name).read_bytes()
    review = review_of(name, data, at_random(name))
    before, after = lines(data), lines(export(review, path, "own-csv").read_bytes())
    assert [new[: len(old)] for old, new in zip(before, after, strict=True)] == before
    for each in review.rows:
        if each.row.is_edited and each.row.imported.id_is_stable:
            assert any(each.row.id in line and each.row.text in line[-4] for line in after)
