"""Faults that the users of other importers reported. Reports 7 and 13 are about writing; 13 starts in the reader."""

from tests.extraction.builders import (
    OUTLINE,
    cell,
    delimited,
    docx,
    numbered_list,
    p,
    patched,
    read,
    reqif,
    row,
    rows_of,
    run,
    table,
    texts_of,
    xls,
    xlsx,
)

OPEN = "The valve shall open."
SHEET = "xl/worksheets/sheet1.xml"


def columns_of(data):
    return [requirement.columns for requirement in read(data).requirements]


def test_true_stored_as_a_formula():
    """doorstop-dev/doorstop#266"""
    data = patched(xlsx([["ID", "Text", "Active"], ["V-1", OPEN, True]]), SHEET, "<v>1</v>", "<f>TRUE()</f><v>1</v>")
    assert columns_of(data) == [(("Active", "TRUE"),)]


def test_a_column_called_header_is_kept():
    """doorstop-dev/doorstop#379"""
    assert columns_of(xlsx([["uid", "text", "header"], ["V-1", OPEN, "Opening"]])) == [(("header", "Opening"),)]


def test_columns_keep_their_order_and_none_is_invented():
    """strictdoc-project/strictdoc#2031"""
    found = read(
        xls([["ZONE", "UID", "STATUS", "STATEMENT", "RATIONALE", "AREA"], ["z", "V-1", "Draft", OPEN, "r", "a"]])
    )
    assert (found.columns, found.requirements[0].rationale) == (("ZONE", "STATUS", "AREA"), "r")


def test_reqif_types_without_a_name():
    """strictdoc-project/strictdoc#1935"""
    assert rows_of(read(reqif([(1, "T", {"ReqIF.ForeignID": "1", "ReqIF.Text": OPEN})], named=False))) == [("1", OPEN)]


def test_valid_reqif_in_another_writer_s_spelling():
    """strictdoc-project/strictdoc#2504 names no cause, so this varies all that XML leaves free."""
    data = reqif([(1, "T", {"ID": "V-1", "Text (en)": OPEN, "Empty": ""})]).decode()
    data = data.replace("><", ">\n  <!-- -->\n<").replace("<", "<r:").replace("<r:/", "</r:").replace("<r:!", "<!")
    data = data.replace("<r:?", "<?").replace("xmlns=", "xmlns:r=").replace("UTF-8", "UTF-16")
    assert rows_of(read(data.encode("utf-16"))) == [("V-1", OPEN)]


def test_xhtml_is_not_shown_as_markup():
    """STARIONGROUP/COMET-IME-Community-Edition#975"""
    objects = [
        (1, "T", {"ReqIF.ChapterName": "<p>Valve</p>"}),
        (2, "T", {"ReqIF.Text": "<p>It <b>shall</b> be &lt; 2.</p>"}),
    ]
    assert [(r.section, r.text) for r in read(reqif(objects)).requirements] == [("Valve", "It shall be < 2.")]


def test_tracked_insertions_stay_and_deletions_go():
    """python-openxml/python-docx#1123"""
    change = f"<w:del><w:r><w:delText>shut</w:delText></w:r></w:del><w:ins>{run('open')}</w:ins>"
    found = read(docx(p(run("The valve shall ") + change + run("."))))
    assert (texts_of(found), found.notes) == ([OPEN], ("Tracked changes were read as accepted.",))


def test_automatic_numbers_are_computed_but_not_invented():
    """python-openxml/python-docx#614 and docling-project/docling#3759"""
    data = docx(
        p("Valve", "Heading1", (5, 0)), p(OPEN, number=(OUTLINE, 0)), numbering=numbered_list(5, ("none", "%1"))
    )
    assert [(r.id, r.section) for r in read(data).requirements] == [("1", "Valve")]


def test_content_controls_do_not_shift_cells():
    """python-openxml/python-docx#757 and docling-project/docling#3946"""
    picker = f"<w:sdt><w:sdtContent>{cell('2020-01-02')}</w:sdtContent></w:sdt>"
    rows = f"<w:sdt><w:sdtContent>{row(['V-1', picker, OPEN, 'Ann'])}</w:sdtContent></w:sdt>"
    assert columns_of(docx(table(["ID", "Due", "Text", "Owner"], rows))) == [(("Due", "2020-01-02"), ("Owner", "Ann"))]


def test_short_rows_borrow_nothing():
    """python-openxml/python-docx#422"""
    late = row(["V-2", OPEN, "Bo"], '<w:gridBefore w:val="1"/>')
    assert columns_of(docx(table(["Area", "ID", "Text", "Owner"], ["Valve", "V-1", OPEN], late))) == [
        (("Area", "Valve"), ("Owner", "")),
        (("Area", ""), ("Owner", "Bo")),
    ]


def test_escaped_carriage_returns():
    """opensanctions/opensanctions#5001"""
    data = patched(xlsx([["ID", "Text"], ["V-1", "It shall:CR\nopen."]]), SHEET, "CR", "_x000D_")
    assert texts_of(read(data)) == ["It shall:\nopen."]


def test_control_characters_never_get_in():
    """intuitem/ciso-assistant-community#4699"""
    assert texts_of(read(delimited([["ID", "Text"], ["V-1", "It shall\vopen\x07."]]), "a.csv")) == ["It shall open."]


def test_a_byte_order_mark_does_not_hide_the_first_column():
    """docling-project/docling#4097"""
    data = delimited([["ID", "Text"], ["V-1", OPEN]], encoding="utf-8-sig")
    assert rows_of(read(data, "a.csv", id_column="ID")) == [("V-1", OPEN)]
