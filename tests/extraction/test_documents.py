"""The ways in which documents lay out their requirements. All formats share this logic; Word stands for them."""

import pytest

from tests.extraction.builders import (
    BULLETS,
    LETTERS,
    OUTLINE,
    bold,
    cell,
    docx,
    heading,
    ids_of,
    lead_ins_of,
    left_out,
    p,
    read,
    rows_of,
    run,
    style,
    table,
    texts_of,
)

OPEN = "The valve shall open within 2 s."
SHUT = "The valve shall shut on loss of power."
LOG = "The controller shall log each movement."


@pytest.mark.parametrize(
    ("pattern", "label"),
    [
        ("{id} {text}", "VLV-00{n}"),
        ("{id}: {text}", "FR{n}"),
        ("{id}.\t{text}", "SYS_REQ_{n}0"),
        ("{id} – {text}", "R{n}.2"),
        ("{id}) {text}", "UR-1.{n}"),
        ("[{id}] {text}", "SRS.{n}"),
        ("({id}) {text}", "L2-VLV-{n}"),
        ("<{id}> {text}", "cVL100{n}"),
        ("{text} [{id}]", "SSS00{n}"),
        ("{text} ({id})", "REQ-{n}a"),
        ("{id}: {text}", "REQ {n}"),
        ("{id}: {text}", "Requirement {n}"),
        ("Requirement {id}: {text}", "V-{n}"),
        ("• {id} {text}", "NFR-PERF-{n}"),
        ("3.1.{n} {id}: {text}", "F{n}"),
        ("{id}\n{text}", "VLV-{n}"),
        ("{id} {text}", "SEC-0{n}"),
        ("{id} {text}", "CCS 00{n}"),
        ("{id} {text}", "/F{n}0/"),
        ("{id}: {text}", "sys-00{n}"),
        ("[{id}] {text}", "VALVE.MOVE{n}X"),
        ("{id}: {text}", "Valve.Move{n}"),
        ("{id} {text}", "4.2.{n}"),
        ("{id}. {text}", "{n}"),
        ("{id}\t{text}", "A.1.{n}"),
    ],
)
def test_typed_ids(pattern, label):
    wanted = [(label.format(n=n), text) for n, text in enumerate((OPEN, SHUT, LOG), 1)]
    paragraphs = [p(pattern.format(id=name, text=text, n=n)) for n, (name, text) in enumerate(wanted, 1)]
    assert rows_of(read(docx(heading("Valve"), p("The valve sits in the feed line."), *paragraphs))) == wanted


def test_words_that_look_like_ids_stay_in_the_text():
    texts = [
        "RS232 ports shall be isolated.",
        "2.4 GHz radios shall be fitted.",
        "The link shall use TLS [RFC8446].",
        "H264 Video shall be stored.",
    ]
    found = read(docx(*map(p, texts)))
    assert rows_of(found) == [(f"#{n}", text) for n, text in enumerate(texts, 1)]
    assert not any(requirement.id_is_stable for requirement in found.requirements)


def test_several_requirements_in_one_paragraph():
    after = read(docx(p(f"{OPEN} [V-1] {SHUT} [V-2] {LOG} [V-3]")))
    before = read(docx(p(f"[V-1] {OPEN} [V-2] {SHUT} [V-3] {LOG}")))
    broken = read(docx(p(f"V-1 {OPEN}\nV-2 {SHUT}\nV-3 {LOG}")))
    assert rows_of(after) == rows_of(before) == rows_of(broken) == [("V-1", OPEN), ("V-2", SHUT), ("V-3", LOG)]


def test_an_id_beside_the_verb():
    found = read(docx(p("The valve shall [V-1] open. It shall [V-2] also shut."), p("The pump shall [V-3] stop.")))
    assert ids_of(found) == ["V-1", "V-2", "V-3"]


def test_a_requirement_style_needs_no_shall():
    found = read(
        docx(
            p("Context first."),
            p("Valves open fast.", "Req"),
            p("Pumps stop.", "Req"),
            styles=style("Req", "Requirement"),
        )
    )
    assert texts_of(found) == ["Valves open fast.", "Pumps stop."]


def test_prose_takes_its_ids_from_numbered_sections():
    found = read(
        docx(
            heading("1 Introduction"),
            p("Readers must know the plant."),
            p('The word "shall" marks a binding provision.'),
            heading("3 Requirements"),
            heading("3.1 Opening", 2),
            p(OPEN),
            heading("3.2 Failure", 2),
            p("Power fails about once a year."),
            p(SHUT),
            p("The panel should warn the operator."),
        )
    )
    assert ids_of(found) == ["3.1", "3.2", "3.2-2"]
    assert found.requirements[1].section == "3.2 Failure"
    assert left_out(found)["Readers must know the plant."] == "its section only gives background"
    assert '1 passage that says "shall" or "must" was left out' in found.notes[-1]


def test_the_product_may_be_bound_in_the_introduction():
    found = read(docx(heading("Scope"), p("The valve shall fit DN50 pipes."), heading("Valve"), p(OPEN), p(SHUT)))
    assert len(found.requirements) == 3


def test_a_feature_may_be_called_history():
    found = read(docx(heading("Features"), heading("History", 2), p(LOG), heading("Valve", 2), p(OPEN), p(SHUT)))
    assert texts_of(found) == [LOG, OPEN, SHUT]


def test_headings_without_styles():
    found = read(
        docx(
            p("1. Introduction"),
            p("Suppliers must read this first."),
            p("2. Valve"),
            p("2.1 Movement"),
            p(f"2.1.1 {OPEN}"),
            p(f"2.1.2 {SHUT}"),
            bold("Records"),
            p(LOG),
        )
    )
    assert [(r.section, r.text) for r in found.requirements] == [
        ("2.1 Movement", OPEN),
        ("2.1 Movement", SHUT),
        ("Records", LOG),
    ]


def test_a_statement_in_a_heading_style():
    found = read(docx(p("Valve", "Heading1", (OUTLINE, 0)), p(OPEN, "Heading2", (OUTLINE, 1))))
    assert rows_of(found) == [("1.1", OPEN)]


def test_numbered_items_are_rows_under_their_lead_in():
    found = read(
        docx(
            p("The panel shall show:", number=(OUTLINE, 0)),
            p("the pressure", number=(OUTLINE, 1)),
            p("Valve Position", number=(OUTLINE, 1)),
            p("The pump:", number=(OUTLINE, 0)),
            p("shall stop when dry.", number=(OUTLINE, 1)),
            p("The log shall hold:"),
            p("the time, and", number=(LETTERS, 0)),
            p("the user.", number=(LETTERS, 0)),
        )
    )
    assert lead_ins_of(found) == {"1.1": "1", "1.2": "1", "2.1": "2", "#1(a)": "#1", "#1(b)": "#1"}


def test_items_typed_at_the_level_of_their_lead_in():
    lines = ["4.1 The panel shall show the following:", "4.2 Pressure", "4.3 Position", f"4.4 {LOG}"]
    assert lead_ins_of(read(docx(*map(p, lines)))) == {"4.2": "4.1", "4.3": "4.1"}


def test_items_with_no_id_stay_with_their_requirement():
    found = read(
        docx(
            p("V-1 The panel shall show:"),
            p("the pressure", number=(BULLETS, 0)),
            p("in bar", number=(BULLETS, 1)),
            p("V-2 The log shall hold:"),
            p("a) the time"),
            p("b) the user"),
            p("Both are kept on site."),
        )
    )
    assert texts_of(found) == [
        "The panel shall show:\n• the pressure\n• in bar",
        "The log shall hold:\na) the time\nb) the user",
    ]


def test_bullets_that_oblige_are_rows():
    found = read(docx(p("These apply:"), p(OPEN, number=(BULLETS, 0)), p(SHUT, number=(BULLETS, 0))))
    assert texts_of(found) == [OPEN, SHUT]


def test_rationale_and_fields_are_kept_apart():
    found = read(
        docx(
            p(f"V-1 {OPEN} Rationale: Surges are short."),
            p(f"V-2 {SHUT}"),
            p("Rationale: The tank must not drain."),
            p("Priority: High"),
            p(f"V-3 {LOG}"),
            bold("Rationale"),
            p("Audits need it."),
        )
    )
    assert [(r.text, r.rationale) for r in found.requirements] == [
        (OPEN, "Surges are short."),
        (SHUT, "The tank must not drain."),
        (LOG, "Audits need it."),
    ]
    assert found.requirements[1].columns == (("Priority", "High"),)
    assert all(requirement.rationale_anchors for requirement in found.requirements)


def test_a_heading_with_an_id_names_the_text_under_it():
    found = read(
        docx(
            heading("Valve"),
            heading("FR-1 Opening", 2),
            p(OPEN),
            heading("Fail safe (FR-2)", 2),
            heading("Description", 3),
            p(SHUT),
            heading("Priority", 3),
            p("High"),
            heading("Glossary"),
            p("Feed line: the pipe to the tank."),
        )
    )
    assert rows_of(found) == [("FR-1", OPEN), ("FR-2", SHUT)]
    assert found.requirements[1].columns == (("Title", "Fail safe"), ("Priority", "High"))


def test_records_of_labelled_lines():
    def record(n, text):
        lines = (f"ID: FR{n}", "TITLE: Valve", f"DESC: {text}", "RAT: To be safe.", "DEP: None")
        return heading(f"3.2.{n} Functional requirement 1.{n}", 2) + "".join(map(p, lines))

    found = read(docx(record(1, "A user should be able to open the valve."), record(2, SHUT)))
    assert rows_of(found) == [("FR1", "A user should be able to open the valve."), ("FR2", SHUT)]
    assert found.requirements[0].rationale == "To be safe."
    assert found.columns == ("TITLE", "DEP")


def test_ids_may_restart_in_each_feature():
    feature = heading("Functional Requirements", 2)
    found = read(docx(feature, p(f"REQ-1: {OPEN}"), p(f"REQ-2: {SHUT}"), feature, p(f"REQ-1: {LOG}")))
    assert ids_of(found) == ["REQ-1", "REQ-2", "REQ-1"]


def test_shall_apart_from_the_identified_requirements_is_counted():
    advice = heading("Advice"), p("A good author shall be brief.")
    found = read(docx(*advice, heading("Valve"), p(f"V-1 {OPEN}"), p(f"V-2 {SHUT}")))
    assert ids_of(found) == ["V-1", "V-2"]
    assert [passage.text for passage in found.passages if passage.obliges] == ["A good author shall be brief."]
    assert found.layout.doubts


def test_references_with_ids_are_no_requirements():
    references = [p("[DOC-1] Valve data sheet, second edition"), p("[DOC-2] Plant layout, as built in the spring.")]
    assert ids_of(
        read(docx(heading("Sources"), *references, heading("Valve"), p(f"V-1 {OPEN}"), p(f"V-2 {SHUT}")))
    ) == [
        "V-1",
        "V-2",
    ]


def test_contents_history_boilerplate_and_retired_items():
    found = read(
        docx(
            p("This document shall not be copied without consent."),
            table(["Version", "Date", "Description"], ["1.1", "2020-01-02", "Added: the valve shall shut."]),
            p("3.1 What the valve shall do\t4", "TOC1"),
            p("3.2 What the pump shall do ........ 5"),
            p("The supplier shall describe the feature here.", "InfoBlue"),
            heading("Valve"),
            p(f"V-1 {OPEN}"),
            p(run(f"V-2 {SHUT}", "<w:strike/>")),
            p(f"V-3 {LOG}"),
            heading("Deleted requirements"),
            p("V-4 The valve shall be red."),
            styles=style("TOC1", "toc 1") + style("InfoBlue"),
        )
    )
    assert ids_of(found) == ["V-1", "V-3"]
    assert sum(passage.obliges for passage in found.passages) == 7


def test_specifications_that_say_will_or_only_list():
    will = [p("The app will store each order."), p("Clerks can cancel an order."), p("Orders matter to us a lot.")]
    assert len(read(docx(heading("Functional requirements"), *will)).requirements) == 2
    listed = [p(text, number=(BULLETS, 0)) for text in ("Export of orders to a file", "Search by customer name")]
    found = read(docx(heading("Background"), p("We sell valves by mail."), heading("Requirements"), *listed))
    assert texts_of(found) == ["Export of orders to a file", "Search by customer name"]
    assert found.layout.doubts


def test_user_stories():
    story = "As a clerk, I want to cancel an order so that mistakes cost nothing."
    found = read(
        docx(
            p("Stories follow."),
            p(story),
            p("Acceptance criteria:"),
            p("The order is gone", number=(BULLETS, 0)),
            p("As an auditor I need a log."),
        )
    )
    assert texts_of(found) == [f"{story}\nAcceptance criteria:\n• The order is gone", "As an auditor I need a log."]


@pytest.mark.parametrize(("title", "label"), [("UC-1 Open valve", "UC-1"), ("4.1 Open valve", "4.1")])
def test_a_use_case_in_paragraphs(title, label):
    steps = [p("1. The operator presses Open."), p("2. The valve opens.")]
    found = read(docx(heading(title), p("Actor: Operator"), p("Main flow:"), *steps, heading("Glossary"), p("None.")))
    assert rows_of(found) == [(label, "Main flow:\n1. The operator presses Open.\n2. The valve opens.")]
    assert dict(found.requirements[0].columns)["Actor"] == "Operator"


def test_a_use_case_in_a_table():
    found = read(
        docx(
            table(
                ["Use Case ID", "UC-7"],
                ["Use Case Name", "Open valve"],
                ["Actors", "Operator"],
                ["Description", "The operator opens the valve."],
                ["Normal Flow", "1. Press Open.\n2. Wait."],
            )
        )
    )
    assert rows_of(found) == [("UC-7", "The operator opens the valve.\nNormal Flow:\n1. Press Open.\n2. Wait.")]


FORMS = {
    "names down the side": lambda n, t: table(["ID", n], ["Title", "Valve"], ["Description", t], ["Priority", "High"]),
    "pairs side by side": lambda n, t: table(
        ["Requirement #:", n, "Type:", "9"], ["Description:", t], ["Source:", "Ops"]
    ),
    "names inside the cells": lambda n, t: table([f"Requirement ID: {n}", "Priority: 1"], [f"Description: {t}"]),
    "one row": lambda n, t: table([n, t]),
    "called a requirement": lambda n, t: table([f"Requirement\n{n}", t]),
    "title over text": lambda n, t: table([n, "Valve timing"], [cell(t, '<w:gridSpan w:val="2"/>')]),
    "id beside text": lambda n, t: table([n, t], ["Rationale", "Safety."], ["Verification", "Test"]),
    "one column": lambda n, t: table([f"{n} Valve timing"], [t]),
    "a box": lambda n, t: table([f"{n}: {t}"]),
    "a header each": lambda n, t: table(["ID", "Requirement"], [n, t], ["Rationale", "Safety."]),
    "a header of no meaning": lambda n, t: table(["Field", "Value"], ["Identifier", n], ["Statement", t]),
    "requirement over its id": lambda n, t: table(["Requirement", n], ["Text", t], ["Status", "Agreed"]),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_table_for_each_requirement(form):
    wanted = [("REQ-1", OPEN), ("REQ-2", SHUT), ("REQ-3", LOG)]
    assert rows_of(read(docx(*(FORMS[form](*pair) + p() for pair in wanted)))) == wanted


def test_several_records_in_one_table():
    rows = [["ID", "V-1"], ["Description", OPEN], ["Rationale", "Surges."], ["ID", "V-2"], ["Description", SHUT]]
    assert rows_of(read(docx(table(*rows)))) == [("V-1", OPEN), ("V-2", SHUT)]


def test_test_cases_and_traceability_are_no_requirements():
    found = read(
        docx(
            table(["ID", "Title"], ["V-1", "Opening time of the valve"], ["V-2", "Behaviour on loss of power"]),
            table(["ID", "Requirement"], ["V-1", OPEN], ["V-2", SHUT]),
            table(["Test case ID", "TC-1"], ["Description", "The valve should open."], ["Expected result", "Open"]),
            table(["Req ID", "Requirement", "Test"], ["V-1", OPEN, "TC-1"], ["V-2", SHUT, "TC-2"]),
            table(["ID", "Name", "Description"], ["D-1", "Flow", "Volume that passes in one second"]),
        )
    )
    assert [(r.id, r.location) for r in found.requirements] == [("V-1", "Table 2, row 2"), ("V-2", "Table 2, row 3")]


def test_tables_of_requirements_without_shall_follow_their_like():
    head = ["No.", "Description", "Priority"]
    found = read(
        docx(
            table(head, ["1", OPEN, "H"], ["2", SHUT, "H"]), p(), table(head, ["3", "Works in frost and in rain", "L"])
        )
    )
    assert ids_of(found) == ["1", "2", "3"]


def test_a_table_inside_a_frame():
    inner = table(["ID", "Requirement"], ["V-1", OPEN], ["V-2", SHUT])
    assert ids_of(read(docx(table([cell(inner + p())])))) == ["V-1", "V-2"]


def test_every_passage_is_kept_in_order():
    found = read(docx(heading("Valve"), p("Context."), table(["ID", "Text"], ["V-1", OPEN]), p("More.")))
    assert [passage.text for passage in found.passages] == ["Valve", "Context.", "ID\tText", OPEN, "More."]
    assert [passage.requirement for passage in found.passages][3] == found.requirements[0].key


def test_ids_that_recur_after_the_text_are_traces():
    lines = [f"3.1.{n} {OPEN} [UR-{n // 3}]" for n in range(1, 6)]
    assert ids_of(read(docx(*map(p, lines)))) == [f"3.1.{n}" for n in range(1, 6)]


def test_a_second_paragraph_between_two_ids():
    assert texts_of(read(docx(p(f"V-1 {OPEN}"), p(SHUT), p(f"V-2 {LOG}")))) == [f"{OPEN}\n{SHUT}", LOG]


def test_lettered_paragraphs_are_named_after_what_they_stand_under():
    lines = [f"a. {OPEN}", f"b. {SHUT}", f"(1) {LOG}"]
    assert ids_of(read(docx(heading("3.1 Valve"), *map(p, lines)))) == ["3.1(a)", "3.1(b)", "3.1(b)(1)"]


def test_the_steps_of_a_use_case_in_rows():
    rows = [
        ["Use Case Name", "Open"],
        ["Actor", "Clerk"],
        ["Basic Flow"],
        ["1", "Press."],
        ["2", "Wait."],
        ["Trigger", "None"],
    ]
    assert texts_of(read(docx(table(*rows)))) == ["Basic Flow:\n1\tPress.\n2\tWait.\nTrigger: None"]


def test_each_requirement_takes_two_rows():
    rows = [["ID", "Title", "Method"], ["V-1", "Opening", "T"], [OPEN], ["V-2", "Failure", "T"], [SHUT]]
    assert rows_of(read(docx(table(*rows)))) == [("V-1", OPEN), ("V-2", SHUT)]


def test_in_a_requirement_style_a_tab_sets_off_an_id_of_any_scheme():
    ids = ["3-2", "#4", "REQ-7(a)"]
    data = docx(*(p(f"{shown}\t{OPEN}", "Req") for shown in ids), styles=style("Req", "Requirement"))
    assert rows_of(read(data)) == [(shown, OPEN) for shown in ids]
