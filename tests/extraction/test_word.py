"""What Word stores in other ways than it shows."""

import io

import docx as python_docx
import pytest
from lxml import etree

from reviewer.formats.word.elements import run_pieces
from tests.extraction.builders import (
    OUTLINE,
    WORD,
    cell,
    docx,
    ids_of,
    left_out,
    numbered_list,
    p,
    read,
    row,
    rows_of,
    run,
    style,
    table,
    texts_of,
    unzipped,
    zipped,
)

OPEN = "The valve shall open."


def field(instruction, result):
    marks = [f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end")]
    return f"{marks[0]}<w:r><w:instrText>{instruction}</w:instrText></w:r>{marks[1]}{result}{marks[2]}"


def box(text):
    content = f"<w:txbxContent>{p(text)}</w:txbxContent>"
    choices = f"<mc:Choice><w:drawing>{content}</w:drawing></mc:Choice><mc:Fallback>{content}</mc:Fallback>"
    return f"<w:r><mc:AlternateContent>{choices}</mc:AlternateContent></w:r>"


INLINE = [
    (f"<w:hyperlink>{run('x')}</w:hyperlink>", "x"),
    (f"<w:smartTag><w:sdt><w:sdtContent>{run('x')}</w:sdtContent></w:sdt></w:smartTag>", "x"),
    (
        f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>{run('Click here')}</w:sdtContent></w:sdt>",
        "[empty field]",
    ),
    (f"<w:fldSimple>{run('x')}</w:fldSimple>", "x"),
    (field("REF a", run("x")), "x"),
    (f"<w:moveFrom>{run('y')}</w:moveFrom><w:moveTo>{run('x')}</w:moveTo>", "x"),
    (run("10") + run("3", '<w:vertAlign w:val="superscript"/>'), "10³"),
    (run("10") + run("-6", '<w:vertAlign w:val="superscript"/>'), "10⁻⁶"),
    (run("2") + run("1.5", '<w:vertAlign w:val="superscript"/>'), "2^1.5"),
    (run("1") + run("st", '<w:vertAlign w:val="superscript"/>'), "1st"),
    (run("CO") + run("2", '<w:vertAlign w:val="subscript"/>'), "CO₂"),
    ('<w:r><w:sym w:font="Symbol" w:char="F0B3"/></w:r>', "≥"),
    (run("m", '<w:rFonts w:ascii="Symbol"/>') + run("s"), "µs"),
    ("<w:r><w:t>a</w:t><w:noBreakHyphen/><w:softHyphen/><w:t>b\u200bc\xa0d</w:t></w:r>", "a-bc d"),
    (run("y", "<w:vanish/>") + run("x", '<w:vanish w:val="0"/>'), "x"),
    (run("y", "<w:strike/>") + run("x"), "x"),
    (
        "<m:oMath><m:sSup><m:e><m:r><m:t>10</m:t></m:r></m:e><m:sup><m:r><m:t>3</m:t></m:r></m:sup></m:sSup></m:oMath>",
        "10³",
    ),
]


@pytest.mark.parametrize(("xml", "shown"), INLINE)
def test_text_is_read_as_shown(xml, shown):
    assert texts_of(read(docx(p(run("It shall be (") + xml + run(")."))))) == [f"It shall be ({shown})."]


def test_anchors_lead_to_the_very_characters():
    rich = run("V-2  The ") + f"<w:ins>{run('new')}</w:ins>" + run(" pump\u200b shall\nstop. Rationale: It runs dry.")
    data = docx(
        p(run("Figure") + box("A label")),
        table(["ID", "Text"], ["V-1", f"{OPEN}\nIt is red."]),
        p(rich),
        p(f"V-3 {OPEN}"),
    )
    paragraphs = list(etree.fromstring(unzipped(data)["word/document.xml"]).iter("{*}p"))
    found = read(data).requirements
    assert len(found) == 3
    for text, anchors in [*((r.text, r.anchors) for r in found), (found[1].rationale, found[1].rationale_anchors)]:
        rebuilt = ["\n"] * len(text)
        for anchor in anchors:
            element = list(paragraphs[int(anchor.place[1:])].iter("{*}r"))[anchor.run]
            characters = "".join(piece for _, piece in run_pieces(element))
            rebuilt[anchor.start : anchor.end] = characters[anchor.offset :][: anchor.end - anchor.start]
        assert "".join(rebuilt) == text


def test_ids_in_a_field_or_in_hidden_text():
    counted = [p(run("REQ-") + field("SEQ req", run(str(n))) + run(f" {OPEN}")) for n in (1, 2)]
    hidden = p(run("SR7", "<w:vanish/>") + run(OPEN))
    assert ids_of(read(docx(*counted, hidden))) == ["REQ-1", "REQ-2", "SR7"]


def test_text_boxes_are_read_once():
    assert texts_of(read(docx(p(run("See the box.") + box(OPEN))))) == [OPEN]


def test_hidden_text_and_footnotes_are_context():
    note = f'<w:footnote w:id="2">{p("Tests must be dry.")}</w:footnote>'
    found = read(docx(p(OPEN), p(run("It shall be red.", "<w:vanish/>")), footnotes=note))
    assert left_out(found) == {"It shall be red.": "hidden text", "Tests must be dry.": "footnote"}


def test_a_table_of_contents_field():
    entry = field("TOC \\o", field("HYPERLINK", run("What it shall do")))
    assert texts_of(read(docx(p(entry), p(OPEN)))) == [OPEN]


def test_deleted_paragraph_marks_and_rows():
    gone = "<w:rPr><w:del/></w:rPr>"
    found = read(
        docx(
            p("<w:del><w:r><w:delText>It shall go.</w:delText></w:r></w:del>", number=(OUTLINE, 0), properties=gone),
            p("The valve ", number=(OUTLINE, 0), properties=gone),
            p("shall open.", number=(OUTLINE, 0)),
        )
    )
    assert rows_of(found) == [("1", OPEN)]
    rows = table(["ID", "Text"], row(["V-1", OPEN], "<w:del/>"), ["V-2", OPEN])
    assert ids_of(read(docx(rows))) == ["V-2"]


def numbers(*places, **parts):
    return ids_of(read(docx(*(p(OPEN, number=place) for place in places), **parts)))


def test_skipped_levels_and_restarts():
    assert numbers((1, 0), (1, 2), (1, 1), (1, 0), (1, 1)) == ["1", "1.1.1", "1.2", "2", "2.1"]
    again = (
        '<w:num w:numId="8"><w:abstractNumId w:val="1"/></w:num><w:num w:numId="9"><w:abstractNumId w:val="1"/>'
        '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride></w:num>'
    )
    assert numbers((1, 0), (8, 0), (9, 0), (9, 0), numbering=again) == ["1", "2", "1", "2"]


def test_number_formats():
    lists = (
        numbered_list(5, ("decimalZero", "[REQ-%1]"))
        + numbered_list(6, ("upperRoman", "%1"), ("decimal", "%1.%2"), ("decimal", "%1.%2.%3", "<w:isLgl/>"))
        + numbered_list(7, ("none", ""), ("decimal", "R%2", '<w:lvlRestart w:val="0"/>'))
    )
    assert numbers((5, 0), (5, 0), numbering=lists) == ["REQ-01", "REQ-02"]
    assert numbers((6, 1), (6, 2), numbering=lists) == ["I.1", "1.1.1"]
    assert [n for n in numbers((7, 1), (7, 0), (7, 1), numbering=lists) if n[0] == "R"] == ["R1", "R2"]


def test_numbers_inherited_from_styles():
    styles = style("Base", inner='<w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr>') + style(
        "Sub", inner='<w:basedOn w:val="Base"/><w:pPr><w:numPr><w:ilvl w:val="1"/></w:numPr></w:pPr>'
    )
    found = read(docx(p(OPEN, "Base"), p(OPEN, "Sub"), p(OPEN, "Sub", (0, 0)), p(OPEN, "Sub"), styles=styles))
    assert ids_of(found) == ["1", "1.1", "#1", "1.2"]
    assert not found.requirements[0].id_is_stable


def test_an_id_column_that_word_numbers():
    number = cell(p(number=(OUTLINE, 0)))
    found = read(docx(table(["No.", "Requirement"], [number, OPEN], [number, "It shall shut."])))
    assert [(r.id, r.id_is_stable) for r in found.requirements] == [("1.", False), ("2.", False)]


def test_merged_and_nested_cells():
    first, more = cell("Valve", '<w:vMerge w:val="restart"/>'), cell("", "<w:vMerge/>")
    nested = cell(p("It shall keep these limits:") + table(["low", "1 bar"]) + p())
    across = cell("Movement", '<w:gridSpan w:val="3"/>')
    found = read(docx(table(["Area", "ID", "Text"], [across], [first, "V-1", OPEN], [more, "V-2", nested])))
    assert rows_of(found) == [("V-1", OPEN), ("V-2", "It shall keep these limits:\nlow\t1 bar")]
    assert [(r.section, r.columns) for r in found.requirements] == [("Movement", (("Area", "Valve"),))] * 2


def test_strict_documents():
    members = unzipped(docx(p(OPEN, number=(OUTLINE, 0))))
    strict = b"http://purl.oclc.org/ooxml/wordprocessingml/main"
    assert rows_of(read(zipped({name: xml.replace(WORD.encode(), strict) for name, xml in members.items()}))) == [
        ("1", OPEN)
    ]


def test_a_document_from_another_library():
    document = python_docx.Document()
    document.add_heading("Valve", 1)
    document.add_paragraph(OPEN, "List Number")
    document.save(buffer := io.BytesIO())
    (found,) = read(buffer.getvalue()).requirements
    assert (found.id, found.text, found.section) == ("1", OPEN, "Valve")
