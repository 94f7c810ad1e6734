"""The analyst overrules the guess."""

import argparse

import msgspec
import pytest

from reviewer.cli.import_options import add_import_options, import_choices
from reviewer.extraction import marks_for, read_source, requirement_from
from reviewer.model.errors import Cancelled, ReviewerError
from reviewer.model.specification import ImportChoices, Mark, Role, Source
from tests.extraction.builders import delimited, docx, ids_of, p, read, rows_of, style, table, texts_of, xlsx

OPEN = "The valve shall open."
SHUT = "The valve shall shut."
BOOK = xlsx(
    {
        "Valve": [["Title"], ["ID", "Text", "Key", "Wish"], ["V-1", OPEN, "K-1", "Red, please"]],
        "Pump": [["ID", "Text"], ["P-1", "The pump shall stop."]],
    }
)
DOCUMENT = docx(
    p(f"V-1 {OPEN}"),
    p(f"V-2 {SHUT}"),
    p("Colour"),
    p("It is red.", "Wish"),
    p("It is quiet.", "Wish"),
    table(["Part", "Look"], ["Stem", "Shiny all over"]),
    styles=style("Wish"),
)


@pytest.mark.parametrize(
    ("data", "options", "wanted"),
    [
        (BOOK, ["--sheet", "pump"], [("P-1", "The pump shall stop.")]),
        (BOOK, ["--text-column", "wish", "--id-column", "C"], [("K-1", "Red, please")]),
        (BOOK, ["--sheet", "Valve", "--text-column", "D", "--id-column", ""], [("#1", "Red, please")]),
        (
            BOOK,
            ["--sheet", "Pump", "--header-row", "0", "--id-column", "A"],
            [("ID", "Text"), ("P-1", "The pump shall stop.")],
        ),
        (BOOK, ["--sheet", "Valve", "--child-column", "Wish"], [("V-1", OPEN), ("V-1(1)", "Red, please")]),
        (DOCUMENT, ["--style", "wish"], [("#1", "It is red."), ("#2", "It is quiet.")]),
        (
            DOCUMENT,
            ["--table", "Table 1", "--header-row", "1"],
            [("V-1", OPEN), ("V-2", SHUT), ("#1", "Shiny all over")],
        ),
        (DOCUMENT, ["--exclude", "V-1", "--note", SHUT, "--include", "It is red."], [("#1", "It is red.")]),
    ],
)
def test_options(data, options, wanted):
    parser = argparse.ArgumentParser()
    add_import_options(parser)
    choices = import_choices(parser.parse_args(options))
    assert msgspec.json.decode(msgspec.json.encode(choices), type=ImportChoices) == choices
    assert rows_of(read_source(Source("spec", data), choices)) == wanted


@pytest.mark.parametrize(
    ("data", "choices", "message"),
    [
        (BOOK, {"sheet": "Tank"}, 'no sheet "Tank". Choose one of: Valve, Pump'),
        (BOOK, {"text_column": "Words"}, 'no column "Words". Choose one of: ID, Text, Key, Wish'),
        (DOCUMENT, {"styles": ("Fancy",)}, 'no paragraph in the style "Fancy". Choose one of: Normal, Wish'),
        (docx(p(OPEN)), {"id_column": "ID"}, "it has no table"),
    ],
)
def test_a_choice_that_does_not_fit_is_refused(data, choices, message):
    with pytest.raises(ReviewerError, match=message):
        read(data, **choices)


def test_the_alias_column_can_be_named_or_refused():
    assert read(BOOK, sheet="Valve", alias_column="Wish").requirements[0].aliases == ("Red, please",)
    assert read(BOOK, sheet="Valve", alias_column="").requirements[0].aliases == ()


def test_one_example_picks_out_its_like_and_a_later_mark_overrules_it():
    passages = read(DOCUMENT).passages
    marks = (Mark(Role.REQUIREMENT, look=passages[3].look), *marks_for(passages, [2], Role.HEADING))
    found = read(DOCUMENT, marks=marks)
    assert [(r.section, r.text) for r in found.requirements[2:]] == [
        ("Colour", "It is red."),
        ("Colour", "It is quiet."),
    ]
    assert texts_of(read(DOCUMENT, marks=(*marks, *marks_for(found.passages, [3], Role.NOTE))))[2:] == ["It is quiet."]


def test_a_mark_holds_in_the_next_revision_and_tells_twins_apart():
    marks = marks_for(read(docx(p(OPEN), p(OPEN), p(SHUT))).passages, [1, 2], Role.LEFT_OUT)
    found = read(docx(p("New words."), p(OPEN), p(OPEN)), marks=marks)
    assert [requirement.location for requirement in found.requirements] == ["paragraph 2"]
    assert found.layout.doubts[0].message.endswith("so that choice had no effect.")
    assert SHUT in found.layout.doubts[0].message


def test_a_header_row_past_the_end_is_named_as_the_cause():
    found = read(delimited([["ID", "Text"], ["V-1", OPEN]]), "a.csv", header_row=12)
    assert "Row 12 was chosen as the header, but no table goes past row 2." in [
        doubt.message for doubt in found.layout.doubts
    ]


def test_a_passage_can_be_pulled_in_later():
    passage = read(DOCUMENT).passages[3]
    requirement = requirement_from(passage)
    assert (passage.reason, requirement.text) == ("it states no obligation", "It is red.")
    assert requirement.anchors[0].place == "p3"


def test_progress_rises_and_can_cancel():
    source = Source("a.csv", delimited([["ID", "Text"], *([f"V-{n}", OPEN] for n in range(6000))]))
    seen = []
    assert len(ids_of(read_source(source, progress=lambda done, total: seen.append(done / total)))) == 6000
    assert seen == sorted(seen)
    assert (seen[0], seen[-1]) == (0, 1)

    def cancel(done, total):
        if done:
            raise Cancelled

    with pytest.raises(Cancelled):
        read_source(source, progress=cancel)
