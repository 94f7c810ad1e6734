"""The layouts and the cell formats of spreadsheets."""

import datetime
from itertools import product

import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from reviewer.formats.csv.reader import written_records
from reviewer.formats.excel.number_formats import shown_number
from reviewer.model.specification import Anchor
from tests.extraction.builders import (
    delimited,
    ids_of,
    lead_ins_of,
    left_out,
    ods,
    ods_cell,
    ods_row,
    patched,
    read,
    rows_of,
    texts_of,
    xls,
    xlsx,
)

OPEN = "The valve shall open within 2 s."
SHUT = "The valve shall shut on loss of power."
LOG = "The controller shall log each movement."
BODY = [["V-1", OPEN], ["V-2", SHUT], ["V-3", LOG]]
WANTED = [tuple(cells) for cells in BODY]
PLAIN = [["ID", "Requirement"], *BODY]
SHEET = "xl/worksheets/sheet1.xml"

LAYOUTS = {
    "no header": BODY,
    "titles above": [
        ["Valve requirements"],
        ["Project:", "Plant 7"],
        ["Version", "2", "Date", "2020-01-02"],
        [],
        *PLAIN,
    ],
    "a title that obliges": [["Suppliers must answer each row."], *PLAIN],
    "a margin": [[], *(["", "", *cells] for cells in PLAIN)],
    "capitals": [["REQ_ID", "REQUIREMENT TEXT"], *BODY],
    "another language": [["Kennung", "Wortlaut"], *BODY],
    "text first": [["Statement", "Ref"], *(cells[::-1] for cells in BODY)],
    "ids headed Requirement": [["Requirement", "Description"], *BODY],
    "a repeated header": [*PLAIN[:2], [], PLAIN[0], *PLAIN[2:]],
    "a row count": [["No.", "Req ID", "Text"], *([str(n), *cells] for n, cells in enumerate(BODY, 1))],
    "ids in the text": [["Requirement", "Owner"], *([f"{name}: {text}", "Ann"] for name, text in BODY)],
    "two header rows": [
        ["Requirement", "", "Verification", ""],
        ["ID", "Text", "Method", "Stage"],
        *([*c, "T", "FAT"] for c in BODY),
    ],
    "a header that reaches down": [
        ["ID", "Requirement", "Verification", ""],
        ["", "", "T", "A"],
        *([*c, "x"] for c in BODY),
    ],
    "a parent's id and text": [
        ["Parent ID", "Parent requirement", "ID", "Requirement"],
        *(
            [f"P-{n}", f"The plant shall be safe in case {n} of the hazard list.", *cells]
            for n, cells in enumerate(BODY)
        ),
    ],
    "longer comments": [
        ["ID", "Description", "Comments"],
        *([*c, f"It must be said, {c[0]} took us a long time to agree."] for c in BODY),
    ],
    "a tracker's export": [
        ["Issue Type", "Issue id", "Issue key", "Summary", "Description"],
        *(["Story", str(9000 + n), name, "Valve work", text] for n, (name, text) in enumerate(BODY)),
    ],
    "a vendor's questionnaire": [
        ["Item", "The supplier's solution shall meet these", "Comply (Y/N)", "Vendor response"],
        *BODY,
    ],
    "an annotated copy": [["ID", "Text", "Review: suggested requirement text"], *([*c, c[1] + " More."] for c in BODY)],
    "HTML in the cells": [
        PLAIN[0],
        *([name, f"<div><p>{text.replace(' ', '&nbsp;')}</p></div>"] for name, text in BODY),
    ],
    "a column for each level": [["ID", "Level 1", "Level 2"], BODY[0], BODY[1], ["V-3", "", LOG]],
    "a second table": [
        *PLAIN[:3],
        [],
        ["Quality"],
        ["Area", "Ref", "Risk", "Description"],
        ["Logs", "V-3", "Low", LOG],
    ],
    "a footer": [*PLAIN, [], ["Total", ""], ["Printed 2020-01-02"]],
    "a row of help": [["ID", "Requirement"], ["A unique number that you give it", "What the product shall do."], *BODY],
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(layout):
    assert rows_of(read(xlsx(LAYOUTS[layout]))) == WANTED
    assert rows_of(read(delimited(LAYOUTS[layout]), "spec.csv")) == WANTED


HEADINGS = {
    "no id": [["ID", "Text"], ["", "Movement"], *BODY],
    "in the id column": [["ID", "Text"], ["Movement"], *BODY],
    "by type": [
        ["ID", "Text", "Type"],
        ["V-0", "Movement", "Heading"],
        ["V-9", "It is red.", "Info"],
        *([*c, "Req"] for c in BODY),
    ],
    "its own column": [["ID", "Object Text", "Object Heading"], ["V-0", "", "Movement"], *BODY],
    "a section column": [["ID", "Text", "Section"], *([*cells, "Movement"] for cells in BODY)],
    "numbered by DOORS": [["ID", "Valve module"], ["V-8", "1 Valve"], ["V-9", "1.1 Movement"], *BODY],
}


@pytest.mark.parametrize("layout", HEADINGS)
def test_heading_rows(layout):
    found = read(xlsx(HEADINGS[layout]))
    assert rows_of(found) == WANTED
    assert all(requirement.section.endswith("Movement") for requirement in found.requirements)


def test_outline_ids_give_headings_and_lead_ins():
    rows = [["1", "Panel"], ["1.1", "The panel shall show"], ["1.1.1", "Pressure"], ["1.1.2", "Flow"], ["1.2", LOG]]
    found = read(xlsx([["ID", "Text"], *rows]))
    assert lead_ins_of(found) == {"1.1.1": "1.1", "1.1.2": "1.1"}
    assert {requirement.section for requirement in found.requirements} == {"1 Panel"}


def test_items_with_a_letter_or_no_id():
    rows = [
        ["V-1", "It shall show:"],
        ["a)", "Pressure"],
        ["V-2", "It shall log:"],
        ["", "Time"],
        ["", "User"],
        ["V-3", LOG],
    ]
    found = read(xlsx([["ID", "Text"], *rows]))
    assert lead_ins_of(found) == {"V-1(a)": "V-1", "V-2(1)": "V-2", "V-2(2)": "V-2"}


def test_a_plain_list_keeps_every_row():
    texts = [
        "Fast start",
        OPEN,
        OPEN,
        "Deletion",
        "Note: be brief",
        "Text",
        "3.1 Overview",
        "[to be written]",
        "Heading",
    ]
    rows = [["id", "text"], *([f"R{n}", text] for n, text in enumerate(texts))]
    assert texts_of(read(delimited(rows), "spec.csv")) == texts


def test_a_single_column():
    texts = ["When it is cold, the valve shall open.", "When hot, it shall shut.", "If dry, the pump shall stop."]
    assert texts_of(read("\n".join(texts), "spec.csv")) == texts
    assert texts_of(read("\n".join(["Requirement", *texts]), "spec.csv")) == texts


def test_a_story_in_three_columns():
    rows = [["ID", "As a...", "I want to...", "so that..."], ["1", "clerk", "cancel an order", "mistakes are cheap"]]
    assert rows_of(read(xlsx(rows))) == [("1", "As a clerk, I want to cancel an order, so that mistakes are cheap")]


def test_sheets_of_requirements_among_others():
    def hide(book):
        book["Old"].sheet_state = "hidden"

    found = read(
        xlsx(
            {
                "Cover": [["Valve specification"], ["Suppliers must not share it."]],
                "Changes": [["Version", "Date", "Description"], ["1.1", "2020-01-02", "The valve shall now shut."]],
                "Functions": PLAIN[:3],
                "Quality": [["Ref", "Statement", "Risk"], ["Q-1", LOG, "Low"]],
                "Test cases": [["ID", "Description"], ["TC-1", "Verify that the valve opens."]],
                "Old": [PLAIN[0], ["V-9", "The valve shall be red."]],
            },
            hide,
        )
    )
    assert [(r.id, r.section) for r in found.requirements] == [
        ("V-1", "Functions"),
        ("V-2", "Functions"),
        ("Q-1", "Quality"),
    ]
    assert '"Cover", "Changes", "Test cases", "Old"' in found.notes[0]


def test_other_columns_rationale_and_aliases():
    rows = [
        ["Owner", "ID", "Legacy ID", "Text", "Rationale", "Owner"],
        ["Ann", "V-1", "OLD-9", f" {OPEN}", "Surges.", "Bo"],
    ]
    (found,) = read(xlsx(rows)).requirements
    assert found.columns == (("Owner", "Ann"), ("Legacy ID", "OLD-9"), ("Owner (2)", "Bo"))
    assert (found.aliases, found.rationale, found.location) == (("OLD-9",), "Surges.", "Sheet1!D2")
    assert found.anchors == (Anchor(0, len(OPEN), "Sheet1!D2", None, 1),)


def test_a_merged_requirement_with_stories_beside_it():
    def merge(book):
        book.active.merge_cells("A2:A3")
        book.active.merge_cells("B2:B3")

    stories = [f"As a clerk I want to see valve number {n} open." for n in range(3)]
    data = xlsx(
        [["ID", "Requirement", "Story"], ["V-1", OPEN, stories[0]], ["", "", stories[1]], ["V-2", SHUT, stories[2]]],
        merge,
    )
    found = read(data)
    assert ids_of(found) == ["V-1", "V-2"]
    assert found.layout.tables[0].child_columns == ("Story",)
    assert lead_ins_of(read(data, child_column="story")) == {"V-1(1)": "V-1", "V-1(2)": "V-1", "V-2(1)": "V-2"}


def test_a_number_merged_over_several_requirements_is_not_their_id():
    def merge(book):
        book.active.merge_cells("A2:A7")

    body = [["1" * (n == 1), f"V-1.{n}", f"The valve shall open in mode {n}."] for n in range(1, 7)]
    assert ids_of(read(xlsx([["Group #", "", "Description"], *body], merge))) == [cells[1] for cells in body]


def test_struck_and_retired_rows_are_left_out_and_hidden_ones_are_not():
    def dress(book):
        book.active["B2"].font = Font(strike=True)
        book.active.row_dimensions[3].hidden = True
        struck, raised = TextBlock(InlineFont(strike=True), "5 "), TextBlock(InlineFont(vertAlign="superscript"), "3")
        book.active["B5"] = CellRichText("It shall hold ", struck, "10", raised, " l.")

    found = read(xlsx([[*PLAIN[0], "Status"], *BODY[:2], [*BODY[2], "Obsolete"], ["V-4", "x"]], dress))
    assert rows_of(found) == [("V-2", SHUT), ("V-4", "It shall hold 10³ l.")]
    assert [anchor.offset for anchor in found.requirements[1].anchors] == [0, 16, 18, 19]
    assert (left_out(found)[OPEN], left_out(found)[LOG]) == ("struck through", 'its status is "Obsolete"')
    assert "Hidden rows" in found.notes[0]


def test_ids_stay_as_they_are_shown():
    def dress(book):
        book.active["A2"].number_format, book.active["A3"].number_format = "0.00", "000"

    rows = [["ID", "Text", "Due"], [2.2, OPEN, datetime.date(2020, 1, 2)], [7, SHUT], [7.0, LOG]]
    found = read(xlsx(rows, dress))
    assert ids_of(found) == ["2.20", "007", "7"]
    assert found.requirements[0].columns == (("Due", "2020-01-02"),)


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (12, '"REQ-"000', "REQ-012"),
        (12, r"\R\-0", "R-12"),
        (12, '"FR"General', "FR12"),
        (1203, "00-000", "01-203"),
        (1.1 + 0.1 + 0.1, "General", "1.3"),
        (1234.5, "#,##0.00;(#,##0.00)", "1,234.50"),
        (2500000, '0.0,,"M"', "2.5M"),
        (2500000, '#,##0," k"', "2,500 k"),
        (2500, "0,.00", "2.50"),
        *(
            (value, '[>=1000000]0.0,,"M";[Red][>=1000]0.0,"k";0', shown)
            for value, shown in ((2500000, "2.5M"), (2500, "2.5k"), (25, "25"))
        ),
        (7, '"a;"000;0', "a;007"),
        (0.256, "0%", "26%"),
        (-2.5, "0.0#", "-2.5"),
        (0.5, "h:mm", "12:00:00"),
        (1.5, "[h]:mm", "36:00:00"),
        (-0.25, "[$-409][hh]:mm:ss", "-06:00:00"),
        (1e300, "yyyy", "1e+300"),
    ],
)
def test_number_formats(value, code, shown):
    assert shown_number(value, code) == shown


def test_formulas_give_their_stored_value():
    data = xlsx([["ID", "Text"], ['="V-"&1', OPEN]])
    assert "no stored value" in read(data).layout.doubts[0].message
    stored = patched(patched(data, SHEET, '<c r="A2">', '<c r="A2" t="str">'), SHEET, "<v></v>", "<v>V-1</v>")
    assert rows_of(read(stored)) == [("V-1", OPEN)]


def test_a_wrong_declared_size():
    assert rows_of(read(patched(xlsx(PLAIN), SHEET, 'ref="A1:B4"', 'ref="A1:A1"'))) == WANTED


def test_xls():
    styles = {(1, 0): ("", "0.00"), (2, 1): ("font: struck_out on",)}
    assert rows_of(read(xls([PLAIN[0], [2.2, OPEN], [3, SHUT], [7, LOG]], styles))) == [("2.20", OPEN), ("7", LOG)]


def test_ods():
    struck = '<style:style style:name="s"><style:text-properties style:text-line-through-style="solid"/></style:style>'
    empty = ods_row(['<table:table-cell table:number-columns-repeated="16000"/>'], 'table:number-rows-repeated="99999"')
    rows = [
        PLAIN[0],
        ["007", OPEN],
        ods_row([ods_cell("8"), ods_cell(SHUT, 'table:style-name="s"')]),
        empty,
        ["9", LOG],
    ]
    found = read(ods(rows, struck))
    assert [(r.id, r.location) for r in found.requirements] == [("007", "Sheet1!B2"), ("9", "Sheet1!B100003")]


TRICKY = [
    ["ID", "Text"],
    ["007", 'The café’s valve shall show "open", at 5 °C; or less.'],
    ["2.20", "It shall:\n- shut"],
]


@pytest.mark.parametrize("separator", [",", ";", "\t", "|"])
@pytest.mark.parametrize(
    ("encoding", "line_end"),
    [
        *product(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "mac_roman"], ["\n", "\r\n", "\r"]),
        *product(["cp1252"], ["\n", "\r\n"]),  # only a Mac ends lines with a bare carriage return
    ],
)
def test_any_usual_csv(separator, encoding, line_end):
    text = delimited(TRICKY, separator, line_end="\n").decode().replace("\n", line_end)
    assert rows_of(read(text.encode(encoding), "SPEC.CSV")) == [tuple(cells) for cells in TRICKY[1:]]


@pytest.mark.parametrize(
    "text", ["• It shall shut.", "It shall show: • speed • load", "It shall cover 5 m² at 20 °C ± 2."]
)
@pytest.mark.parametrize("rows_before", [0, 3, 9000])
def test_a_lone_symbol_in_windows_1252(text, rows_before):
    found = read(delimited([PLAIN[0], *[BODY[0]] * rows_before, ["V-9", text]]).decode().encode("cp1252"), "a.csv")
    assert texts_of(found)[-1] == text
    assert "Windows-1252" in found.notes[0]


def test_plain_ascii_is_no_guess():
    assert read(delimited(PLAIN), "a.csv").notes == ()


def test_records_as_written_add_up_to_the_file():
    rows = ["ID;Text\r\n", '1;"Save" shall store it.\r\r\n', "\n", '2;"a\r\nb" \r', "\x1a"]
    preamble, separator, found = written_records("\ufeffsep=;\r\n" + "".join(rows))
    assert (preamble, separator) == ("\ufeffsep=;\r\n", ";")
    assert [record.text + record.end for record in found] == rows
    assert [record.cells for record in found[1:4]] == [["1", '"Save" shall store it.'], [], ["2", "a\nb"]]


def test_csv_as_excel_and_people_write_it():
    assert rows_of(read(f'sep=;\nID;Text\n="007";{OPEN}\n', "a.csv")) == [("007", OPEN)]
    assert texts_of(read('ID,Text\n1,"Save" shall store it.\n2,A 2" pipe shall fit.', "a.csv")) == [
        '"Save" shall store it.',
        'A 2" pipe shall fit.',
    ]


def test_commas_that_nobody_quoted_lose_no_words():
    found = read(f"ID,Text\nV-1,{OPEN}\nV-2,When hot, it shall shut, at once.\nV-3,{LOG}\n", "a.csv")
    assert texts_of(found)[1] == "When hot, it shall shut, at once."


def test_dates_are_not_taken_for_an_empty_text_column():
    assert rows_of(read("ID,Requirement,Due\nV-1,,2020-01-02\n", "a.csv")) == []
    assert rows_of(read("ID,Due\nV-1,2020-01-02\n", "a.csv")) == []


def test_a_header_that_begins_each_sentence():
    assert texts_of(read(xlsx([["No", "The valve shall..."], ["1", "open in frost"]]))) == [
        "The valve shall open in frost"
    ]
