import pytest

from tests.extraction.builders import at, ids_of, left_out, pdf, read, rows_of, ruled, texts_of

LONG = "The valve shall open within two seconds of a command, at any pressure that is given in the data sheet of the"
OPEN = "The valve shall open."
SHUT = "The valve shall shut."


def page(number, *content):
    return at(50, 30, "Plant 7: what the valve must do") + "".join(content) + at(280, 780, f"Page {number} of 3")


def test_paragraphs_run_over_lines_and_pages_without_the_running_header():
    found = read(
        pdf(
            page(1, at(50, 100, "3 Valve", 14, True), at(50, 200, f"V-1 {OPEN}"), at(50, 740, f"V-2 {LONG}")),
            page(2, at(50, 70, "Plant Controller."), at(50, 200, f"V-3 {LONG} fail-"), at(50, 212, "safe drive.")),
            page(3, at(50, 200, f"V-4 {SHUT}"), at(50, 212, "The valve is made of steel.")),
        )
    )
    assert texts_of(found) == [OPEN, f"{LONG} Plant Controller.", f"{LONG} fail-safe drive.", SHUT]
    assert (found.requirements[2].section, found.requirements[2].location) == ("3 Valve", "page 2")
    assert left_out(found)["Plant 7: what the valve must do"] == "page header or footer"


def cells(y, *texts):
    return "".join(at(x, y, text) for x, text in zip((55, 125, 405), texts, strict=False) if text)


XS = (50, 120, 400, 550)
HEADER = ("ID", "Requirement", "Source")


def test_a_ruled_table_whose_row_is_cut_by_the_page():
    first = cells(214, *HEADER) + cells(234, "V-1", OPEN, "Ann") + cells(264, "V-2", "The valve shall shut on", "Bo")
    second = cells(214, *HEADER) + cells(234, "", "loss of power.") + cells(264, "V-3", SHUT)
    lines = ruled(XS, (200, 220, 250, 280))
    found = read(pdf(first + lines, second + lines))
    assert rows_of(found) == [("V-1", OPEN), ("V-2", "The valve shall shut on loss of power."), ("V-3", SHUT)]
    assert found.requirements[0].columns == (("Source", "Ann"),)


def test_a_table_without_rules():
    rows = cells(214, *HEADER) + cells(234, "V-1", "The valve shall", "Ann and") + cells(246, "", "open.", "Bo")
    after = at(50, 300, "Everything else about the valve is in the data sheet.")
    found = read(pdf(rows, cells(214, "V-2", SHUT, "Cy") + after))
    assert rows_of(found) == [("V-1", OPEN), ("V-2", SHUT)]


def test_a_turned_page_and_a_watermark():
    turned = "q 0 1 -1 0 800 0 cm\n" + at(50, 300, f"V-1 {OPEN}") + at(50, 330, f"V-2 {SHUT}") + "Q\n"
    mark = "q 0.7 0.7 -0.7 0.7 400 0 cm\n" + at(100, 600, "DRAFT", 60) + "Q\n"
    assert rows_of(read(pdf(turned + mark))) == [("V-1", OPEN), ("V-2", SHUT)]


def test_a_superscript():
    line = "BT /R 10 Tf 50 600 Td (It shall hold 10) Tj /R 6 Tf 4 Ts (3) Tj /R 10 Tf 0 Ts ( litres.) Tj ET"
    assert texts_of(read(pdf(line))) == ["It shall hold 10³ litres."]


def test_a_scanned_page_among_others_is_named():
    picture = "q 600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"
    found = read(pdf(at(50, 200, f"REQ-1 {OPEN}"), picture))
    assert ids_of(found) == ["REQ-1"]
    assert found.layout.doubts[0].message == "Pages that are only pictures were not read: 2."


def test_struck_words_are_left_out_and_underlined_ones_are_not():
    words = at(50, 200, "It shall be") + at(100, 200, "red") + at(120, 200, "blue.")
    found = read(pdf(words + "99 603 m 116 603 l S 119 598.5 m 143 598.5 l S"))
    assert (texts_of(found), left_out(found)) == (["It shall be blue."], {"red": "struck through"})


def test_an_id_that_its_cell_cuts_in_two():
    rows = cells(214, *HEADER) + cells(234, "VALVE_OPE", OPEN) + cells(246, "N_01")
    assert ids_of(read(pdf(rows + ruled(XS, (200, 220, 260))))) == ["VALVE_OPEN_01"]


def test_a_footer_that_starts_with_the_page_number():
    pages = (
        at(50, 200, f"2.1.{n}.The valve shall open.") + at(50, 780, f"{n}") + at(150, 780, "Plant") for n in (1, 2)
    )
    found = read(pdf(*pages))
    assert (ids_of(found), list(left_out(found).values())) == (["2.1.1", "2.1.2"], ["page header or footer"])


def test_a_footnote_neither_cuts_a_sentence_nor_leaves_an_exponent():
    def raised(words, mark):
        return f"/R 10 Tf 0 Ts ({words}) Tj /R 6 Tf 4 Ts ({mark}) Tj "

    first = f"BT 50 600 Td {raised('V-1 It shall cover 4 m', 2)}{raised(' in steps of 10', 2)}/R 10 Tf 0 Ts (.) Tj ET\n"
    found = read(pdf(first + at(50, 600, f"V-2 {LONG}") + at(50, 640, "2 Or less.", 8), at(50, 200, "pump.")))
    assert texts_of(found) == ["It shall cover 4 m² in steps of 10.", f"{LONG} pump."]
    assert left_out(found)["2 Or less."] == "footnote"


def test_a_note_that_happens_to_start_a_line():
    found = read(pdf(at(50, 200, f"REQ-1 {LONG} pump.") + at(50, 212, f"Note: It is cold. {SHUT}")))
    assert texts_of(found) == [f"{LONG} pump. Note: It is cold. {SHUT}"]


def test_a_word_broken_at_the_line_s_end():
    for first, second, whole in (("pres", "sure", "pressure"), ("short", "and long", "short- and long")):
        assert texts_of(read(pdf(at(50, 200, f"{LONG} {first}-") + at(50, 212, f"{second}.")))) == [f"{LONG} {whole}."]


def test_two_columns_drawn_row_by_row():
    lines = ["The valve shall open when the main pump", "has run for more than one whole minute."]
    rows = (
        at(x, 200 + 30 * n + 12 * part, f"V-{n + first} " * (not part) + line)
        for n in range(4)
        for part, line in enumerate(lines)
        for x, first in ((50, 1), (310, 5))
    )
    assert rows_of(read(pdf("".join(rows)))) == [(f"V-{n}", " ".join(lines)) for n in range(1, 9)]


@pytest.mark.parametrize(
    ("place", "marker"), [("12 0 0 10 176 499", " [picture]"), ("8 0 0 8 48 500", ""), ("300 0 0 14 55 497", "")]
)
def test_a_picture_is_marked_within_a_line_but_not_before_or_under_it(place, marker):
    picture = f"q {place} cm BI /W 1 /H 1 /CS /G /BPC 8 ID x EI Q\n"
    page = picture + at(60, 300, "The panel shall show the") + at(192 if marker else 175, 300, "sign on a fault.")
    assert texts_of(read(pdf(page))) == [f"The panel shall show the{marker} sign on a fault."]
