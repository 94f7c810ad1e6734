"""Builds small specifications in each format, and reads them."""

import csv
import io
import zipfile
from xml.sax.saxutils import escape, quoteattr

import openpyxl

from reviewer.extraction import read_source
from reviewer.model.specification import ImportChoices, Source

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
NAMESPACES = (
    f'xmlns:w="{WORD}" xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)
RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def read(data, name="spec", **choices):
    return read_source(Source(name, data.encode() if isinstance(data, str) else data), ImportChoices(**choices))


def rows_of(specification):
    return [(requirement.id, requirement.text) for requirement in specification.requirements]


def ids_of(specification):
    return [requirement.id for requirement in specification.requirements]


def texts_of(specification):
    return [requirement.text for requirement in specification.requirements]


def lead_ins_of(specification):
    ids = {requirement.key: requirement.id for requirement in specification.requirements}
    return {r.id: ids[r.lead_in] for r in specification.requirements if r.lead_in}


def left_out(specification):
    """Each passage that is no requirement, with the reason."""
    return {passage.text: passage.reason for passage in specification.passages if not passage.requirement}


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def patched(data, member, old, new):
    members = unzipped(data)
    assert old.encode() in members[member]
    members[member] = members[member].replace(old.encode(), new.encode())
    return zipped(members)


def run(text, properties=""):
    lines = '</w:t><w:br/><w:t xml:space="preserve">'.join(escape(text).split("\n"))
    return f'<w:r>{f"<w:rPr>{properties}</w:rPr>" if properties else ""}<w:t xml:space="preserve">{lines}</w:t></w:r>'


def p(content="", style="", number=None, properties=""):
    """A paragraph of text or of XML. `number` is (list, level)."""
    settings = f'<w:pStyle w:val="{style}"/>' if style else ""
    if number:
        settings += f'<w:numPr><w:ilvl w:val="{number[1]}"/><w:numId w:val="{number[0]}"/></w:numPr>'
    return f"<w:p><w:pPr>{settings}{properties}</w:pPr>{content if content.startswith('<w:') else run(content)}</w:p>"


def heading(text, level=1):
    return p(text, f"Heading{level}")


def bold(text):
    return p(run(text, "<w:b/>"))


def cell(content="", properties=""):
    blocks = content if content.startswith("<w:") else "".join(map(p, content.split("\n")))
    return f"<w:tc><w:tcPr>{properties}</w:tcPr>{blocks}</w:tc>"


def row(cells, properties=""):
    inner = "".join(item if item.startswith(("<w:tc>", "<w:sdt>")) else cell(item) for item in cells)
    return f"<w:tr><w:trPr>{properties}</w:trPr>{inner}</w:tr>"


def table(*rows):
    sides = ("top", "left", "bottom", "right", "insideH", "insideV")
    borders = "".join(f'<w:{side} w:val="single" w:sz="4"/>' for side in sides)
    inner = "".join(item if isinstance(item, str) else row(item) for item in rows)
    properties = f'<w:tblW w:w="5000" w:type="pct"/><w:tblBorders>{borders}</w:tblBorders>'
    return f"<w:tbl><w:tblPr>{properties}</w:tblPr>{inner}</w:tbl>"


def style(key, name=None, inner=""):
    return f'<w:style w:type="paragraph" w:styleId="{key}"><w:name w:val="{name or key}"/>{inner}</w:style>'


def numbered_list(key, *levels):
    """Each level is (format, pattern), and perhaps more XML."""
    inner = "".join(
        f'<w:lvl w:ilvl="{at}"><w:start w:val="1"/><w:numFmt w:val="{form}"/>{"".join(more)}'
        f'<w:lvlText w:val="{pattern}"/></w:lvl>'
        for at, (form, pattern, *more) in enumerate(levels)
    )
    return (
        f'<w:abstractNum w:abstractNumId="{key}">{inner}</w:abstractNum>'
        f'<w:num w:numId="{key}"><w:abstractNumId w:val="{key}"/></w:num>'
    )


OUTLINE, BULLETS, LETTERS = 1, 2, 3
LISTS = (
    numbered_list(
        OUTLINE, ("decimal", "%1."), ("decimal", "%1.%2."), ("decimal", "%1.%2.%3."), ("decimal", "%1.%2.%3.%4.")
    )
    + numbered_list(BULLETS, ("bullet", "•"), ("bullet", "o"))
    + numbered_list(LETTERS, ("lowerLetter", "%1)"), ("lowerRoman", "%2."))
)


def _relationships(links):
    inner = "".join(f'<Relationship Id="{kind}" Type="{RELATIONSHIPS}/{kind}" Target="{to}"/>' for kind, to in links)
    return (
        f'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{inner}</Relationships>'
    )


def docx(*blocks, styles="", numbering="", footnotes=""):
    headings = "".join(style(f"Heading{n}", f"heading {n}", "<w:rPr><w:b/></w:rPr>") for n in range(1, 5))
    parts = {"styles": headings + styles, "numbering": LISTS + numbering, "footnotes": footnotes}
    kinds = {"document": "document.main", **{name: name for name in parts}}
    types = "".join(
        f'<Override PartName="/word/{name}.xml" '
        f'ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.{kind}+xml"/>'
        for name, kind in kinds.items()
    )
    return zipped(
        {
            "[Content_Types].xml": '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">'
            f'<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>{types}'
            "</Types>",
            "_rels/.rels": _relationships([("officeDocument", "word/document.xml")]),
            "word/_rels/document.xml.rels": _relationships((name, f"{name}.xml") for name in parts),
            "word/document.xml": f"<w:document {NAMESPACES}><w:body>{''.join(blocks)}</w:body></w:document>",
            **{f"word/{name}.xml": f"<w:{name} {NAMESPACES}>{inner}</w:{name}>" for name, inner in parts.items()},
        }
    )


def xlsx(sheets, change=None):
    """`sheets` is a list of rows, or such lists by name. `change` is given the workbook before it is saved."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in (sheets if isinstance(sheets, dict) else {"Sheet1": sheets}).items():
        sheet = book.create_sheet(name)
        for cells in rows:
            sheet.append([None if value == "" else value for value in cells])
    if change:
        change(book)
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()


def delimited(rows, separator=",", encoding="utf-8", line_end="\r\n"):
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=separator, lineterminator=line_end).writerows(rows)
    return buffer.getvalue().encode(encoding)


def ods(rows, styles=""):
    """A row is a list of texts, or XML."""
    names = ("office", "table", "text", "style")
    spaces = " ".join(f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in names)
    body = "".join(cells if isinstance(cells, str) else ods_row(map(ods_cell, cells)) for cells in rows)
    content = (
        f"<office:document-content {spaces}><office:automatic-styles>{styles}</office:automatic-styles><office:body>"
        f'<office:spreadsheet><table:table table:name="Sheet1">{body}</table:table></office:spreadsheet></office:body>'
        "</office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "content.xml": content, "META-INF/manifest.xml": "<manifest/>"})


def ods_row(cells, attributes=""):
    return f"<table:table-row {attributes}>{''.join(cells)}</table:table-row>"


def ods_cell(text, attributes=""):
    return f"<table:table-cell {attributes}><text:p>{escape(text)}</text:p></table:table-cell>"


def xls(rows, styles=None):
    """`styles` gives some cells, by (row, column), the arguments of `xlwt.easyxf`."""
    import xlwt

    book = xlwt.Workbook()
    sheet = book.add_sheet("Sheet1")
    for at, cells in enumerate(rows):
        for column, value in enumerate(cells):
            special = (styles or {}).get((at, column))
            sheet.write(at, column, value, *([xlwt.easyxf(*special)] if special else []))
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()


def reqif(objects, named=True):
    """Each object is (depth, type, values). A value that starts with "<" is XHTML."""
    names = list(dict.fromkeys(name for _, _, values in objects for name in values))
    kinds = list(dict.fromkeys(kind for _, kind, _ in objects))
    attributes = "".join(
        f'<ATTRIBUTE-DEFINITION-STRING IDENTIFIER="a{at}" LONG-NAME={quoteattr(name)}/>'
        for at, name in enumerate(names)
    )
    types = "".join(
        f'<SPEC-OBJECT-TYPE IDENTIFIER="t{at}" {f"LONG-NAME={quoteattr(kind)}" if named else ""}>'
        f"<SPEC-ATTRIBUTES>{attributes if at == 0 else ''}</SPEC-ATTRIBUTES></SPEC-OBJECT-TYPE>"
        for at, kind in enumerate(kinds)
    )
    items, tree, open_levels = [], [], 0
    for at, (depth, kind, values) in enumerate(objects):
        inner = "".join(_reqif_value(f"a{names.index(name)}", value) for name, value in values.items())
        items.append(
            f'<SPEC-OBJECT IDENTIFIER="o{at}"><TYPE><SPEC-OBJECT-TYPE-REF>t{kinds.index(kind)}</SPEC-OBJECT-TYPE-REF>'
            f"</TYPE><VALUES>{inner}</VALUES></SPEC-OBJECT>"
        )
        tree.append("</CHILDREN></SPEC-HIERARCHY>" * (open_levels - depth + 1))
        tree.append(f"<SPEC-HIERARCHY><OBJECT><SPEC-OBJECT-REF>o{at}</SPEC-OBJECT-REF></OBJECT><CHILDREN>")
        open_levels = depth
    tree.append("</CHILDREN></SPEC-HIERARCHY>" * open_levels)
    return (
        '<?xml version="1.0" encoding="UTF-8"?><REQ-IF xmlns="http://www.omg.org/spec/ReqIF/20110401/reqif.xsd">'
        f"<CORE-CONTENT><REQ-IF-CONTENT><SPEC-TYPES>{types}</SPEC-TYPES>"
        f"<SPEC-OBJECTS>{''.join(reversed(items))}</SPEC-OBJECTS>"
        f'<SPECIFICATIONS><SPECIFICATION LONG-NAME="Module"><CHILDREN>{"".join(tree)}</CHILDREN></SPECIFICATION>'
        "</SPECIFICATIONS></REQ-IF-CONTENT></CORE-CONTENT></REQ-IF>"
    ).encode()


def _reqif_value(key, value):
    definition = f"<DEFINITION><REF>{key}</REF></DEFINITION>"
    if not value.startswith("<"):
        return f"<ATTRIBUTE-VALUE-STRING THE-VALUE={quoteattr(value)}>{definition}</ATTRIBUTE-VALUE-STRING>"
    xhtml = f'<div xmlns="http://www.w3.org/1999/xhtml">{value}</div>'
    return f"<ATTRIBUTE-VALUE-XHTML>{definition}<THE-VALUE>{xhtml}</THE-VALUE></ATTRIBUTE-VALUE-XHTML>"


def at(x, y, text, size=10, strong=False):
    """Text for a PDF page, `y` points below its top."""
    literal = text.replace("\\", "\\\\").replace("(", "\\(").replace(")", "\\)")
    return f"BT /{'B' if strong else 'R'} {size} Tf {x} {800 - y} Td ({literal}) Tj ET\n"


def ruled(xs, ys):
    across = "".join(f"{xs[0]} {800 - y} m {xs[-1]} {800 - y} l S\n" for y in ys)
    return across + "".join(f"{x} {800 - ys[0]} m {x} {800 - ys[-1]} l S\n" for x in xs)


def pdf(*pages, trailer=""):
    fonts = " ".join(
        f"/{key} <</Type/Font/Subtype/Type1/BaseFont/{name}/Encoding/WinAnsiEncoding>>"
        for key, name in (("R", "Helvetica"), ("B", "Helvetica-Bold"))
    )
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for content in pages:
        resources = f"/Resources<</Font<<{fonts}>>>>"
        objects.append(f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]{resources}/Contents {len(objects) + 2} 0 R>>")
        objects.append(f"<</Length {len(content)}>>\nstream\n{content}\nendstream")
    parts, offsets, size = ["%PDF-1.4\n"], [], 9
    for number, body in enumerate(objects, 1):
        offsets.append(f"{size:010} 00000 n \n")
        parts.append(f"{number} 0 obj\n{body}\nendobj\n")
        size += len(parts[-1])
    count = len(objects) + 1
    parts.append(f"xref\n0 {count}\n0000000000 65535 f \n{''.join(offsets)}")
    parts.append(f"trailer\n<</Size {count}/Root 1 0 R{trailer}>>\nstartxref\n{size}\n%%EOF\n")
    return "".join(parts).encode("cp1252")
