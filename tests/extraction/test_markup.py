"""Markdown, HTML, plain text and pasted rows."""

import pytest

from reviewer.extraction import read_pasted, read_source
from tests.extraction.builders import ids_of, lead_ins_of, left_out, read, rows_of, texts_of

OPEN = "The valve shall open within 2 s."
SHUT = "The valve shall shut on loss of power."


def test_markdown_prose():
    found = read(
        "---\ntitle: It must be read\n---\n# Valve\n\n"
        "The `valve` **MUST** open\nwithin [2 s](https://example.org) of <START_TIME>.\n\n"
        "```\nThe code must not count.\n```\n\n<!-- It must not count either. -->\n\n"
        "~~It MUST be red.~~\n\nIt MAY hold 10<sup>3</sup> l.\n\nThe pump:\n\n> **MUST** stop.\n",
        "spec.md",
    )
    assert texts_of(found) == [
        "The `valve` MUST open within 2 s of <START_TIME>.",
        "It MAY hold 10³ l.",
        "The pump:",
        "MUST stop.",
    ]
    assert lead_ins_of(found) == {"#3(1)": "#3"}
    assert (found.requirements[0].section, found.requirements[0].location) == ("Valve", "line 6")
    assert left_out(found)["The code must not count."] == "code"


@pytest.mark.parametrize(
    "text",
    [
        f"| ID | Requirement |\n|---|---|\n| **V-1** | {OPEN} |\n| V-2 | {SHUT} |\n",
        f"- **V-1**: {OPEN}\n- **V-2**: {SHUT}\n",
        f"**V-1** {OPEN}\n**V-2** {SHUT}\n",
        f"## V-1 Opening\n\n{OPEN}\n\n## V-2 Failure\n\n{SHUT}\n",
        f"Intro\n\n<table><tr><td>V-1</td><td>{OPEN}</td></tr>\n<tr><td>V-2</td><td>{SHUT}</td></tr></table>\n",
    ],
)
def test_markdown_ids(text):
    assert rows_of(read(text, "spec.md")) == [("V-1", OPEN), ("V-2", SHUT)]


def test_html_that_calls_itself_a_workbook():
    page = (
        "<html><head><style>p {}</style></head><body><table><tr><th>Area<th>Key<th>Description"
        f"<tr><td rowspan=2>Valve<td>V-1<td>{OPEN}<tr><td>V-2<td><p>It shall show:<ul><li>caf&eacute;</ul></table>"
    )
    found = read(page, "export.xls")
    assert rows_of(found) == [("V-1", OPEN), ("V-2", "It shall show:\n• café")]
    assert found.requirements[1].columns == (("Area", "Valve"),)


def test_wrapped_plain_text():
    found = read(
        "Valve\n=====\n\n"
        "3.1  The valve shall open within two seconds of a command from the\n"
        "     Plant Controller, at any pressure that is given in section\n"
        "     4.2 of the data sheet.\n"
        "3.2  The valve shall shut on loss of power, and shall stay shut until\n"
        "     it is reset.\n",
        "spec.txt",
    )
    assert ids_of(found) == ["3.1", "3.2"]
    assert texts_of(found)[0].endswith(
        "the Plant Controller, at any pressure that is given in section 4.2 of the data sheet."
    )
    assert found.requirements[0].section == "Valve"


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (f'ID\tText\r\nV-1\t{OPEN}\r\nV-2\t"It shall:\n- shut"\r\n', [("V-1", OPEN), ("V-2", "It shall:\n- shut")]),
        (f"V-1\t{OPEN}", [("V-1", OPEN)]),
        (f"{OPEN}\n{SHUT}", [("#1", OPEN), ("#2", SHUT)]),
        (f"1. {OPEN}\n2. {SHUT}", [("1", OPEN), ("2", SHUT)]),
        (
            "If hot, it shall shut.\nIf cold, it shall open.",
            [("#1", "If hot, it shall shut."), ("#2", "If cold, it shall open.")],
        ),
        (f"{OPEN}\nThe valve is fast and quiet.", [("#1", OPEN), ("#2", "The valve is fast and quiet.")]),
    ],
)
def test_pasted_rows(text, wanted):
    found = read_pasted(text)
    assert rows_of(found) == rows_of(read_source(found.source)) == wanted


def test_a_nul_in_markdown_is_dropped_as_in_any_other_text():
    assert texts_of(read(f"# Valve\n\n{OPEN}\0\n", "spec.md")) == [OPEN]
