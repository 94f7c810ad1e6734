"""Where ids stand, what makes up a record, and what is no requirement though it looks like one."""

from itertools import product

import pytest

from reviewer.model.specification import Mark, Role
from tests.extraction.builders import (
    BULLETS,
    bold,
    docx,
    heading,
    ids_of,
    left_out,
    p,
    read,
    rows_of,
    run,
    table,
    texts_of,
    xlsx,
)

TEXTS = ["The valve shall open within 2 s.", "The pump will stop when it runs dry.", "The clerk may print each order."]
IDS = ["VLV-17", "VLV-4", "VLV-30"]
WANTED = list(zip(IDS, TEXTS, strict=True))
SHALL = [f"The lamp shall flash {count} times on a fault." for count in range(2, 30)]

RECORDS = {
    "a line above": lambda n, t: p(n) + p(t),
    "a line below": lambda n, t: p(t) + p(f"[{n}]"),
    "a field above": lambda n, t: p(f"Identifier: {n}") + p("Priority: High") + p(t),
    "a field below": lambda n, t: heading("Timing", 2) + p(t) + p(f"ID: {n}") + p("Status: Agreed"),
    "a small table above": lambda n, t: heading("Timing", 2) + table([f"Key: {n}", "Owner: Ann"]) + p(t),
    "a small table below": lambda n, t: p(t) + table([n, "High", "Test"]),
    "a table with a header above": lambda n, t: table(["ID", "Priority"], [n, "High"]) + p(t),
    "a table of fields above": lambda n, t: table(["ID", n], ["Priority", "High"]) + p(t),
    "a table of fields below": lambda n, t: p(t) + table(["ID", n], ["Priority", "High"]),
    "an id row over its text": lambda n, t: table([n, "1.1", "Issued"], [t], ["Parent: SYS-1"]) + p(),
    "two fields on a line": lambda n, t: p(f"Req ID: {n} Priority: 3") + p("Name: timing") + p(f"Description: {t}"),
    "a line of fields below": lambda n, t: p(t) + p(f"ID: {n} | Priority: High"),
    "a wide table of fields below": lambda n, t: p(t) + table(["Key", n, "Status", "Agreed"], ["Owner", "Ann"]) + p(),
    "a hyphenated label": lambda n, t: p(f"Requirement-ID:\t{n}") + p(f"Wording:\t{t}"),
    "labels with a dash": lambda n, t: bold(f"{n} Timing") + p(f"Statement – {t}") + p("Discussion – It was slow."),
    "a title in brackets": lambda n, t: p(f"{n} [Safe timing] {t}"),
    "a title on the cell's first line": lambda n, t: table(["ID", "Requirement"], [n, f"Safe timing\n{t}"]) + p(),
    "a card with two fields in a row": lambda n, t: (
        table(["Req #", n, "Type", "Safety"], ["Description", t], ["Owner", "Ann"]) + p()
    ),
    "no closing bracket": lambda n, t: p(f"[{n} {t}"),
    "no opening bracket": lambda n, t: p(f"{n}] {t}"),
    "labelled paragraphs": lambda n, t: (
        bold("Timing") + p(n) + p(f"Statement: {t}") + p("Discussion: The old valve must not stay.")
    ),
    "labels on lines of their own": lambda n, t: (
        heading(f"{n} Timing", 2) + p("Background:") + p("It was slow.") + p("Statement:") + p(t)
    ),
    "a run-in title": lambda n, t: p(f"{n} — Safe timing. {t}"),
    "a run-in title with a dash": lambda n, t: p(f"{n} Safe timing – {t}"),
    "a link line": lambda n, t: table(["ID", "Requirement"], [n, f"{t}\nParent: SYS-1\nhttps://example.org/1"]) + p(),
    "a numbered heading": lambda n, t: heading(f"3.1.{n[4:]} Timing ({n})", 2) + p(t),
    "a numbered heading above a field": lambda n, t: heading(f"3.1.{n[4:]} Timing", 2) + p(f"Req. ID: {n}") + p(t),
}


@pytest.mark.parametrize("layout", RECORDS)
def test_a_record_has_its_own_id_and_only_its_statement(layout):
    assert rows_of(read(docx(heading("Valve"), *(RECORDS[layout](*pair) for pair in WANTED)))) == WANTED


@pytest.mark.parametrize(
    "ids",
    [
        ["FR-UA 1", "FR-UA 2", "FR-P3P 1"],
        ["SRS - 001", "SRS - 002", "SRS - 003"],
        ["SRS_Open_001", "SRS_ Open _002", "SRS_Shut Valve _001"],
        ["2.2.4.a", "2.2.4.b", "2.2.4.c"],
        ["User.LogIn", "User.LogOut", "User.Print"],
        ["0110", "0120", "0130"],
        ["Valve Req 1", "Valve Req 2", "Valve Req 3"],
    ],
)
def test_schemes_of_ids(ids):
    wanted = list(zip(ids, TEXTS, strict=True))
    assert rows_of(read(docx(*(p(f"{n}: {t}") for n, t in wanted)))) == wanted
    assert rows_of(read(docx(table(*map(list, wanted))))) == wanted


@pytest.mark.parametrize("pattern", ["Lamp need {n}: {text}", "{text} (Lamp need {n})", "Lamp need {n}\n{text}"])
def test_a_scheme_of_no_known_form_is_learned_from_its_series(pattern):
    lines = "\n".join(pattern.format(n=n, text=text) for n, text in enumerate(SHALL[:3])).split("\n")
    assert rows_of(read(docx(*map(p, lines)))) == [(f"Lamp need {n}", text) for n, text in enumerate(SHALL[:3])]
    assert ids_of(read(docx(*map(p, lines[: len(lines) // 3])))) == ["#1"]


def test_several_ids_in_one_paragraph():
    assert rows_of(read(docx(p(" ".join(f"{n}: {t}" for n, t in WANTED))))) == WANTED
    assert rows_of(read(docx(p(" ".join(f"{n}: [{t}]" for n, t in WANTED))))) == WANTED


def test_a_heading_s_cell_with_an_introduction():
    found = read(docx(table(["ID", "Text"], ["", "5.1 Valve\nThese will all be tested."], *map(list, WANTED))))
    assert (rows_of(found), found.requirements[0].section) == (WANTED, "5.1 Valve")


def test_the_ids_are_in_the_column_that_tells_the_rows_apart():
    rows = [["ID", "Version 2", "Requirement"], ["VLV"], *(["", *pair] for pair in WANTED)]
    assert rows_of(read(xlsx(rows))) == WANTED


def test_an_id_in_two_columns():
    rows = [[area, str(number), SHALL[number]] for area in ("VLV", "PMP") for number in (1, 2)]
    assert ids_of(read(xlsx([["Area", "No.", "Requirement"], *rows]))) == ["VLV-1", "VLV-2", "PMP-1", "PMP-2"]


@pytest.mark.parametrize(
    ("head", "cells", "text"),
    [
        ([["ID", "Actor", "Action"]], ["The clerk", "shall cancel an order."], "The clerk shall cancel an order."),
        ([["ID", "Subject", "Verb", "Rest"]], ["It", "shall", "open at once."], "It shall open at once."),
        (
            [["ID", "Requirement", ""], ["", "The shop shall allow a", "to"]],
            ["clerk", "cancel an order"],
            "The shop shall allow a clerk to cancel an order",
        ),
    ],
)
def test_a_statement_in_several_columns(head, cells, text):
    found = read(xlsx([*head, ["S-1", *cells], ["S-2", *cells]]))
    assert rows_of(found) == [("S-1", text), ("S-2", text)]
    assert [anchor.place[-2] for anchor in found.requirements[0].anchors] == list("BCD"[: len(cells)])


def test_a_heading_with_a_quoted_story():
    story = "As a clerk, I want to cancel an order so that mistakes are cheap."
    found = read(f"# Shop\n\n## US-1 Cancel\n\n> {story}\n\n## US-2 The shop shall undo orders\n\n> {story}\n", "a.md")
    assert rows_of(found) == [("US-1", story), ("US-2", f"The shop shall undo orders\n{story}")]


LIMITS = table(["Parameter", "Value"], ["Pressure", "TBD bar"], ["Flow", "3 l/s"])


@pytest.mark.parametrize(
    "blocks",
    [
        [p("V-1 The valve shall keep to these limits:"), LIMITS],
        [p("V-1 The valve shall keep its limits."), LIMITS, p("Rationale: Pipes burst.")],
        [p("V-1 The valve shall keep to Table 2."), p("Pipes are old."), p("Table 2: Limits"), LIMITS],
        [heading("V-1 Limits"), p("The valve shall keep its limits."), LIMITS],
    ],
)
def test_a_table_of_parameters_belongs_to_its_requirement(blocks):
    first, second = read(docx(*blocks, p(f"V-2 {SHALL[0]}"))).requirements
    assert first.text.endswith("\nParameter\tValue\nPressure\tTBD bar\nFlow\t3 l/s")
    assert first.text[first.anchors[-1].start : first.anchors[-1].end] == "3 l/s"
    assert second.text == SHALL[0]


def test_an_obligation_after_a_record_s_note_is_still_checked():
    blocks = p("REQ-1"), p(f"Statement: {SHALL[0]}"), p("Discussion: We talked."), p(SHALL[1])
    assert texts_of(read(docx(*blocks))) == ["\n".join(SHALL[:2])]


def test_another_table_does_not():
    people = table(["Name", "Firm"], ["Ann", "Acme"])
    assert texts_of(read(docx(p(f"V-1 {SHALL[0]}"), people, p(f"V-2 {SHALL[1]}")))) == SHALL[:2]


@pytest.mark.parametrize("gap", [[], [[]]])
def test_stacked_tables(gap):
    rows = [["No", "Text"], list(WANTED[0]), *gap, ["Area", "Req. ID", "Requirement", "Priority"]]
    assert rows_of(read(xlsx([*rows, *(["Pump", *pair, "High"] for pair in WANTED[1:])]))) == WANTED


def test_the_profile_s_obligation_words_count():
    texts = ["Operators are to wear gloves", "The lid is to stay shut."]
    data = docx(heading("Valve"), *map(p, SHALL[:3]), p("It is made of steel."), *map(p, texts))
    assert texts_of(read(data)) == SHALL[:3]
    assert texts_of(read(data, obligation_words=("is to", "are to"))) == [*SHALL[:3], *texts]


def test_sheets_that_repeat_the_list_and_sheets_that_count_anew():
    head = ["Ref", "Requirement"]
    sheets = {
        "Answers": [head, [IDS[0], f"{TEXTS[0]} Say how."]],
        "All": [head, *map(list, WANTED)],
        "Print": [head, *([n, f"Valve: {t}"] for n, t in WANTED)],
        "Lamp": [head, [IDS[0], SHALL[0]]],
    }
    assert rows_of(read(xlsx(sheets))) == [*WANTED, (IDS[0], SHALL[0])]


def test_a_table_of_contents_that_quotes_the_requirements():
    lines = [f"3.1.{n} {text}" for n, text in enumerate(SHALL[:3], 1)]
    assert texts_of(read(docx(*(p(f"{line}\t4") for line in lines), *map(p, lines)))) == SHALL[:3]


def test_instructions_dictionaries_and_licences():
    rows = [["ID", "Requirement"], *([f"L-{n}", text] for n, text in enumerate(SHALL))]
    fields = [["ID", "Field name", "Data type", "Description"], ["D-1", "Date", "Text", "The day, which must be real."]]
    sheets = {
        "Instructions": [["Bidders must answer each row."], ["Prices must be net."]],
        "List": rows,
        "Data": fields,
    }
    assert texts_of(read(xlsx(sheets))) == SHALL
    licence = p("IN NO EVENT SHALL THE MAKERS BE LIABLE.")
    assert texts_of(read(docx(heading("Lamp"), *map(p, SHALL[:3]), heading("Licence"), licence))) == SHALL[:3]


@pytest.mark.parametrize(
    "text", ["Deleted", "[Intentionally left blank]", "Reserved.", "Deleted in issue 2", "N/A", "Moved to VLV-6"]
)
def test_a_row_that_only_holds_a_number_s_place(text):
    rows = [list(WANTED[0]), ["VLV-5", text], ["VLV-6", "Deleted orders shall be kept."]]
    for data in (xlsx([["ID", "Text"], *rows]), docx(*(p(" ".join(row)) for row in rows))):
        assert ids_of(found := read(data)) == [IDS[0], "VLV-6"]
        assert left_out(found)[text] == "it only holds a number's place"


def test_chapters_stay_in_the_outline_where_each_requirement_has_a_heading():
    parts = (heading(f"2.{n} Flash {n}", 2) + p(text) for n, text in enumerate(SHALL[:3], 1))
    first = read(docx(heading("2 Lamp"), *parts)).requirements[0]
    assert (first.id, first.section, first.columns) == ("2.1", "2 Lamp", (("Title", "Flash 1"),))


def test_bullets_under_a_whole_sentence_are_rows_where_they_oblige():
    bullets = (p(text, number=(BULLETS, 0)) for text in ("It should be red.", "A diode would do."))
    assert texts_of(read(docx(p(SHALL[0]), *bullets))) == [f"{SHALL[0]}\n• A diode would do.", "It should be red."]


def test_a_note_does_not_part_a_requirement_from_its_items():
    blocks = p("V-1 The panel shall show:"), p("a) the level"), p("Note: In metres."), p("b) the flow")
    assert texts_of(read(docx(*blocks, p(f"V-2 {SHALL[0]}"))))[0] == "The panel shall show:\na) the level\nb) the flow"


@pytest.mark.parametrize(
    ("pattern", "example"),
    [
        ("§v/{n} {text}", "§v/7"),
        ("{text} <<v_{n}>>", "<<v_7>>"),
        ("item {n}\n{text}", "item 7"),
        ("{text} v:{n}", "v:7"),
    ],
)
def test_one_id_teaches_its_like(pattern, example):
    lines = "\n".join(pattern.format(n=n, text=text) for n, text in enumerate(SHALL[:3], 7)).split("\n")
    found = read(docx(*map(p, lines)), id_examples=(example,))
    assert rows_of(found) == [(example.strip("<>").replace("7", str(n)), t) for n, t in enumerate(SHALL[:3], 7)]


def test_one_id_teaches_its_column_and_columns_can_be_joined():
    data = xlsx([["ID", "Source", "Part", "Does"], *([str(n), f"X/{n}", "The fan", "runs on."] for n in (1, 2))])
    found = read(data, id_examples=("X/1",), joined_text_columns=("Part", "D"))
    assert rows_of(found) == [("X/1", "The fan runs on."), ("X/2", "The fan runs on.")]
    assert ids_of(read(data, joined_id_columns=("B", "A"))) == ["X/1-1", "X/2-2"]


@pytest.mark.parametrize("build", [lambda *rows: "".join(p(": ".join(row)) for row in rows), table])
def test_one_paragraph_teaches_which_label_is_the_statement(build):
    data = docx(*(build(["ID", n], ["Wish", t], ["Description", "We talked it over."]) + p() for n, t in WANTED))
    look = next(passage.look for passage in read(data).passages if passage.text.startswith("Wish"))
    for name in (look, "Wish:"):
        assert rows_of(read(data, marks=(Mark(Role.REQUIREMENT, look=name),))) == WANTED


def test_a_passage_can_be_taken_out_of_a_record_or_joined_to_one():
    data = docx(p("V-1"), p("We talked."), p(SHALL[0]), p(SHALL[1]), p(f"V-2 {SHALL[2]}"), p("Even at night."))
    marks = (Mark(Role.NOTE, "We talked."), Mark(Role.REQUIREMENT, SHALL[1]), Mark(Role.PART, "Even at night."))
    wanted = [("V-1", SHALL[0]), ("#1", SHALL[1]), ("V-2", f"{SHALL[2]}\nEven at night.")]
    assert rows_of(read(data, marks=marks)) == wanted


def test_marks_that_the_first_release_stored_still_hold():
    forms = docx(*(table(["ID", n], ["Description", t]) + p() for n, t in WANTED))
    assert ids_of(read(forms, marks=(Mark(Role.LEFT_OUT, TEXTS[0], IDS[0]),))) == IDS[1:]
    assert ids_of(read(forms, marks=(Mark(Role.NOTE, look="a table for each requirement"),))) == []
    assert ids_of(read(docx(*map(p, TEXTS)), marks=(Mark(Role.REQUIREMENT, look="Normal"),))) == ["#1", "#2", "#3"]


SENTENCES = ["The pump shall stop when dry.", "The fan shall run for a minute.", "Operators may silence the horn."]


@pytest.mark.parametrize("ending", ["PS-{}", "#PS-{}", "[ID: PS-{}]", "(ID: PS-{}, urgent)"])
def test_an_id_after_its_sentence(ending):
    found = read(docx(*(p(f"{text} {ending.format(n)}") for n, text in enumerate(SENTENCES, 1))))
    assert ids_of(found) == ["PS-1", "PS-2", "PS-3"]
    assert texts_of(found)[0] == SENTENCES[0] + " (ID: PS-1, urgent)" * ("urgent" in ending)


def test_lettered_clauses_count_together():
    clauses = [f"A. {SENTENCES[0]}", f"B. {SENTENCES[1]}", "C. Provide a valve on each side."]
    assert ids_of(read(docx(heading("2.01 Pumps"), *map(p, clauses)))) == ["2.01(A)", "2.01(B)", "2.01(C)"]


def test_a_long_list_of_statements_counts_beside_identified_ones():
    wishes = [p(f"{n}. A member should be able to open gate {n}.") for n in range(1, 21)]
    identified = [p(f"G-{n} Gate {n} should shut by itself.") for n in range(1, 31)]
    assert len(read(docx(heading("Gates"), *identified, heading("Members"), *wishes)).requirements) == 50


def test_a_function_with_its_inputs_and_outputs_is_one_row_beside_the_prose():
    fields = {"Inputs": "A ticket.", "Processing": "The gate reads it and opens.", "Outputs": "A green light."}
    blocks = [heading("3 Functions")]
    for n, title in enumerate(("View ticket status", "Leave", "Enter"), 1):
        blocks.append(heading(f"3.{n} {title}", 2))
        for m, (name, text) in enumerate(fields.items(), 1):
            blocks += [heading(f"3.{n}.{m} {name}", 3), p(text)]
    found = read(docx(*blocks, heading("4 Quality"), p("The gate should be quiet.")))
    assert ids_of(found) == ["3.1", "3.2", "3.3", "4"]
    assert all(text in texts_of(found)[0] for text in fields.values())


def test_use_cases_without_ids_in_one_table():
    cases = [
        [("Use case", title), ("Preconditions", "The gate is shut"), ("Scenario", f"The driver chooses to {title} now")]
        for title in ("enter", "leave")
    ]
    first, second = texts_of(read(docx(table(*cases[0], *cases[1]))))
    assert ("leave" in first, "leave" in second) == (False, True)


def test_a_bullet_under_a_private_code():
    assert texts_of(read(docx(*(p(f"\ue008 {text}") for text in SENTENCES[:2])))) == SENTENCES[:2]


NAMED = list(zip(IDS, SHALL, strict=False))


@pytest.mark.parametrize("build", [xlsx, lambda rows: docx(table(*rows))])
@pytest.mark.parametrize("names", [(["Key"], ["Requirement"], ["Owner"]), ([], [], [])])
def test_requirements_that_run_across_the_columns(build, names):
    found = read(build([[*name, *cells] for name, cells in zip(names, (IDS, SHALL[:3], ["Ann"] * 3), strict=True)]))
    assert (rows_of(found), found.layout.doubts) == (NAMED, ())


def test_a_transposed_sheet_keeps_its_cells_places_and_a_chosen_header_turns_it_back():
    data = xlsx([["Key", *IDS], ["Requirement", *SHALL[:3]]])
    assert [one.anchors[0].place for one in read(data).requirements] == ["Sheet1!B2", "Sheet1!C2", "Sheet1!D2"]
    assert texts_of(read(data, header_row=1, text_column="C")) == [SHALL[1]]


def test_one_row_with_several_statements_is_not_transposed():
    rows = [["ID", "Requirement", "Rationale", "Comment"], [IDS[0], *SHALL[:3]]]
    assert rows_of(read(xlsx(rows))) == NAMED[:1]


@pytest.mark.parametrize("pattern", ["{} {}", "[{}] {}"])
@pytest.mark.parametrize(
    "ids",
    [
        ["VLV FUN 001", "VLV FUN 002", "VLV FUN 003"],
        ["Req. A 1", "Req. A 2", "Req. A 3"],
        ["4.1.2(a)", "4.1.2(b)", "4.1.2(c)"],
        ["lamp-twice", "lamp-thrice", "fault_shown"],
        ["R-I", "R-II", "R-III"],
        ["Lamp.Twice", "Lamp.Thrice", "Fault.Shown"],
    ],
)
def test_a_code_before_the_start_of_a_sentence(pattern, ids):
    wanted = list(zip(ids, SHALL, strict=False))
    assert rows_of(read(docx(*(p(pattern.format(*pair)) for pair in wanted)))) == wanted


def test_thousands_of_ids_without_digits():
    ids = ["lamp-" + "".join(letters) for letters in product("abcdefghijklm", repeat=3)]
    assert ids_of(read("\n\n".join(f"{name} {SHALL[0]}" for name in ids), "a.txt")) == ids


def test_a_numbered_subject_is_no_id():
    texts = [f"Level {n} Operators shall wear gloves." for n in range(1, 5)]
    assert texts_of(read(docx(*map(p, texts)))) == texts


def test_a_column_of_ids_without_digits():
    rows = [["lamp-twice", SHALL[0]], ["lamp-thrice", SHALL[1]], ["fault-shown", SHALL[2]]]
    assert rows_of(read(xlsx([["Handle", "Statement"], *rows]))) == list(map(tuple, rows))


def test_ids_in_brackets_after_an_introductory_sentence():
    assert rows_of(read(docx(p("It works so. " + " ".join(f"({n}) {t}" for n, t in NAMED))))) == NAMED


def test_several_ids_in_one_cell():
    lines = [f"{n} {t}" for n, t in NAMED]
    assert rows_of(read(xlsx([["Area", "Requirements"], ["Lamp", "\n".join(lines[:2])], ["Horn", lines[2]]]))) == NAMED


def test_a_condition_a_subject_and_a_response():
    rows = [[n, "When it rains,", "the roof", "shall shut at once."] for n in IDS]
    found = read(xlsx([["Ref", "Condition", "Party", "Reaction"], *rows]))
    assert rows_of(found) == [(n, "When it rains, the roof shall shut at once.") for n in IDS]


def test_a_table_of_quantities_belongs_to_its_requirement_whatever_its_header():
    sizes = table(["Paper", "Width"], ["Roll", "TBD mm"], ["Card", "80 mm"])
    assert "TBD mm" in texts_of(read(docx(p("V-1 It shall take two papers."), sizes, p(f"V-2 {SHALL[0]}"))))[0]


def test_a_stacked_table_with_a_header_in_other_words():
    rows = [["ID", "Text"], list(NAMED[0]), [], ["", "", "Code", "What we ask"], *(["", "", *r] for r in NAMED[1:])]
    assert rows_of(read(xlsx(rows))) == NAMED


def test_a_heading_s_row_that_has_an_id():
    rows = [["ID", "Requirement", "Owner"], ["VLV-1", "Lamp"], *([*pair, "Ann"] for pair in NAMED)]
    found = read(xlsx(rows))
    assert (rows_of(found), found.requirements[0].section) == (NAMED, "VLV-1 Lamp")


def test_a_data_dictionary_is_known_by_its_types():
    fields = [[f"D{n}", f"price{n}", "decimal(8,2)", "The price, which must be positive."] for n in range(4)]
    listed = [["ID", "Requirement"], *([f"L-{n}", text] for n, text in enumerate(SHALL))]
    assert texts_of(read(xlsx({"List": listed, "Orders": [["No", "Name", "Kind", "Description"], *fields]}))) == SHALL


def test_the_steps_within_a_later_chapter_are_no_headings():
    found = read(docx(heading("3 Accounts"), p("1. The clerk can lock accounts"), p(f"1.1 {SHALL[0]}")))
    assert [passage.text for passage in found.passages if passage.role is Role.HEADING] == ["Accounts"]


def test_a_use_case_keeps_its_description_beside_special_requirements():
    fields = {"Description": "A driver leaves.", "Main flow": "The gate opens.", "Special requirements": "It is quiet."}
    (text,) = texts_of(read(docx(table(["ID", "UC-1"], *map(list, fields.items())))))
    assert all(value in text for value in fields.values())


def test_all_like_it_takes_ids_without_digits_and_leaves_struck_text():
    plain = [p(f"{name} It is plain.") for name in ("Lamp.Dim", "Lamp.Off")]
    data = docx(p(SHALL[0]), *plain, p("It is red."), p(run("It is blue.", "<w:strike/>")))
    assert ids_of(read(data, marks=(Mark(Role.LEFT_OUT, look="Lamp.Dim"),))) == ["#1"]
    assert ids_of(read(data, marks=(Mark(Role.REQUIREMENT, look="Lamp.Dim"),))) == ["#1", "Lamp.Dim", "Lamp.Off"]
    texts = texts_of(read(data, marks=(Mark(Role.REQUIREMENT, look="It is red."),)))
    assert ("It is red." in texts, "It is blue." in texts) == (True, False)


def test_a_table_s_name_stands_for_all_its_rows():
    traces = table(["ID", "Requirement"], ["SYS-1", SHALL[5]], ["A.2", SHALL[6]])
    data = docx(*(p(" ".join(pair)) for pair in NAMED), traces)
    assert rows_of(read(data, marks=(Mark(Role.LEFT_OUT, look="Table 1"),))) == NAMED


@pytest.mark.parametrize("header", [[], [["Info", "Requirement", "More"]]])
@pytest.mark.parametrize(
    "pair",
    [
        lambda name, text: [[name], [text]],
        lambda name, text: [[name], ["", text]],
        lambda name, text: [[name, "Valve opening", "High"], ["", text]],
        lambda name, text: [["High", "Valve opening", name], ["", text]],
    ],
)
def test_ids_and_statements_on_alternating_rows(header, pair):
    found = read(xlsx([*header, *(row for name, text in NAMED for row in pair(name, text))]))
    assert (rows_of(found), found.layout.doubts) == (NAMED, ())
    assert [int(one.anchors[0].place[-1]) - len(header) for one in found.requirements] == [2, 4, 6]


def test_ids_below_their_rows_are_not_given_to_the_next_and_raise_a_doubt():
    found = read(xlsx([["ID", "Requirement"], *(row for name, text in NAMED for row in (["", text], [name]))]))
    assert (ids_of(found), len(found.layout.doubts)) == (["#1", "#2", "#3"], 1)


@pytest.mark.parametrize("header", [[], [["ID", "Requirement", "Priority"]]])
@pytest.mark.parametrize("between", [[[]], [["Software"]], [[], ["Software"], []]])
@pytest.mark.parametrize("shifted", [lambda name, text: ["", name, text], lambda name, text: [text, "", "", name]])
def test_a_stacked_table_with_other_columns_and_no_header(header, between, shifted):
    later = [(f"SW-{n}", f"The driver shall retry {n} times.") for n in (2, 3, 4)]
    found = read(xlsx([*header, *([*row, "High"] for row in NAMED), *between, *(shifted(*row) for row in later)]))
    assert rows_of(found) == NAMED + later


@pytest.mark.parametrize("marker", ["[End of requirement]", "End of Requirement.", "-- END REQ --", "{End}", "∎"])
def test_a_closing_marker_is_no_part_of_the_statement(marker):
    inline = docx(*(p(f"{name} {text} {marker}") for name, text in NAMED))
    below = docx(*(p(line) for name, text in NAMED for line in (f"[{name}]", text, marker, "It rains a lot here.")))
    sheet = xlsx([["ID", "Requirement"], *([name, f"{text}\n{marker}"] for name, text in NAMED)])
    assert [rows_of(read(data)) for data in (inline, below, sheet)] == [NAMED] * 3


@pytest.mark.parametrize("ending", ["on [End]", "at the end of requirement 7.", "at the week-end"])
def test_words_like_a_closing_marker_stay(ending):
    assert texts_of(read(docx(p(text := f"The cursor shall stop {ending}")))) == [text]


def test_a_use_case_goes_with_its_description():
    fields = [["Description", SHALL[0]], ["Precondition", "The pump runs."], ["Main flow", "The clerk opens it."]]
    data = docx(*(table(["Use case", f"UC-{n}"], *fields) for n in (1, 2)))
    assert ids_of(read(data)) == ["UC-1", "UC-2"]
    assert ids_of(read(data, marks=(Mark(Role.LEFT_OUT, look="Description:"),))) == []
