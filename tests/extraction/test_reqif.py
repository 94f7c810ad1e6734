from tests.extraction.builders import ids_of, lead_ins_of, left_out, read, reqif, rows_of, zipped

OPEN = "The valve shall open."
DOORS = [
    (1, "Object", {"ReqIF.ForeignID": "1", "ReqIF.ChapterName": "<b>Valve</b>"}),
    (2, "Object", {"ReqIF.ForeignID": "7", "ReqIF.Text": "<p>It shall show:</p>", "Owner": "Ann"}),
    (3, "Object", {"ReqIF.ForeignID": "3", "ReqIF.Text": "<p>the pressure</p>"}),
    (
        2,
        "Object",
        {"ReqIF.ForeignID": "4", "ReqIF.Text": "<p>It shall hold 10<sup>3</sup> l:</p><ul><li>wet</li></ul>"},
    ),
    (2, "Object", {"ReqIF.ForeignID": "5", "ReqIF.Text": "<object>OLE Object</object>"}),
    (2, "Object", {"ReqIF.ForeignID": "6", "ReqIF.Text": "<del>It shall be red.</del>"}),
]


def test_hierarchy_attributes_and_xhtml():
    found = read(reqif(DOORS))
    assert rows_of(found) == [("7", "It shall show:"), ("3", "the pressure"), ("4", "It shall hold 10³ l:\n• wet")]
    assert lead_ins_of(found) == {"3": "7"}
    first = found.requirements[0]
    assert (first.section, dict(first.columns)["Owner"], first.anchors[0].place) == ("Valve", "Ann", "o1 a2")
    assert left_out(found)["It shall be red."] == "struck through"


def test_an_archive_with_other_members_first():
    assert ids_of(read(zipped({"picture.png": b"x", "folder/a.REQIF": reqif(DOORS)}))) == ["7", "3", "4"]


def test_the_type_tells_headings_and_notes_from_requirements():
    objects = [
        (1, "Heading", {"ReqIF.ChapterName": "Valve", "ReqIF.Text": "All about it..."}),
        (2, "Information", {"ReqIF.Text": "The valve will be bought in."}),
        (2, "System Requirement", {"ReqIF.ForeignID": "V-1", "ReqIF.ChapterName": "Opening", "ReqIF.Text": OPEN}),
    ]
    assert [(r.id, r.section) for r in read(reqif(objects)).requirements] == [("V-1", "Valve")]


def test_only_headings():
    found = read(reqif(DOORS[:1]))
    assert (found.requirements, found.layout.doubts[0].message) == ((), "No requirements were found.")


def test_each_type_has_its_own_unnamed_attribute_and_the_hierarchy_leads_nowhere():
    data = reqif([(1, "Function", {"One": OPEN}), (1, "Quality", {"Two": "It shall last."})])
    data = data.replace(b' LONG-NAME="One"', b"").replace(b' LONG-NAME="Two"', b"").replace(b"REF>o", b"REF>gone")
    assert sorted(rows_of(read(data))) == [("o0", OPEN), ("o1", "It shall last.")]


def test_an_enumeration_shows_its_name():
    data = reqif([(1, "Object", {"ReqIF.Text": OPEN, "Risk": "x"})]).replace(
        b'THE-VALUE="x">', b"><VALUES><ENUM-VALUE-REF>e1</ENUM-VALUE-REF></VALUES>"
    )
    data = data.replace(
        b"<SPEC-TYPES>", b'<DATATYPES><ENUM-VALUE IDENTIFIER="e1" LONG-NAME="High"/></DATATYPES><SPEC-TYPES>'
    )
    assert dict(read(data).requirements[0].columns)["Risk"] == "High"
