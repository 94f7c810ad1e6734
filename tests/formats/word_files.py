"""Builds Word files, and reads comments and tracked changes back without any of the product's code."""

import io
import shutil
import subprocess
import zipfile

import docx
import pytest
from lxml import etree

from tests.formats.builders import members

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
MATH = "http://schemas.openxmlformats.org/officeDocument/2006/math"
LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
ANALYST = "A. Analyst"
_SIGNS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


class Block(str):
    """Markup that stands in the body as it is."""


def document(*paragraphs, comment=None):
    """Each paragraph is its inner markup, a table or a `Block`. `comment` is put on the first."""
    made = docx.Document()
    for markup in paragraphs:
        markup = markup if isinstance(markup, Block) or markup.startswith("<w:tbl") else f"<w:p>{markup}</w:p>"
        prefixes = f'xmlns:w="{W[1:-1]}" xmlns:m="{MATH}" xmlns:r="{LINKS}" xmlns:v="urn:schemas-microsoft-com:vml"'
        wrapped = f"<x {prefixes}>{markup}</x>"
        made.element.body[-1].addprevious(docx.oxml.parse_xml(wrapped)[0])
    made.part.rels.add_relationship(f"{LINKS}/hyperlink", "https://example.org/lamps", "rIdLink", is_external=True)
    if comment:
        made.add_comment(made.paragraphs[0].runs, comment, author="B. Author")
    data = io.BytesIO()
    made.save(data)
    return data.getvalue()


def body(file):
    with zipfile.ZipFile(io.BytesIO(file) if isinstance(file, bytes) else file) as archive:
        return etree.fromstring(archive.read("word/document.xml"))


def _characters(element):
    name = etree.QName(element).localname
    if etree.QName(element.getparent()).localname != "r":
        return ""
    return (element.text or "") if name in ("t", "delText") else _SIGNS.get(name, "")


def _shape(element):
    return (element.tag, *sorted(item for item in element.items() if item[0] != W + "id"), *map(_shape, element))


def with_ours_rejected(file):
    """Every character, picture and paragraph mark, with its formatting and the tracked changes of others."""
    items = []
    for element in body(file).iterdescendants():
        changes = list(element.iterancestors(W + "ins", W + "del", W + "moveTo"))
        if any(change.tag == W + "ins" and change.get(W + "author") == ANALYST for change in changes):
            continue
        others = [(change.tag, change.get(W + "author")) for change in changes if change.get(W + "author") != ANALYST]
        if text := _characters(element):
            look = [_shape(properties) for properties in element.getparent().iterfind("{*}rPr")]
            items += [(character, look, others) for character in text]
        elif element.tag in (W + "drawing", W + "pict", W + "fldChar", W + "sym", W + "tc", W + "footnoteReference"):
            items.append((element.tag, others))
        elif element.tag == W + "p":
            added = element.find(f"{W}pPr/{W}rPr/{W}ins[@{W}author='{ANALYST}']") is not None
            items += [] if added else ["¶"]
    return [item for item in items if item != "¶"], items.count("¶")


def accepted(file):
    """The paragraphs' texts with all changes accepted."""
    texts, carried = [], ""
    for paragraph in body(file).iter(W + "p"):
        carried += "".join(_characters(item) for item in paragraph.iter() if not list(item.iterancestors(W + "del")))
        if paragraph.find(f"{W}pPr/{W}rPr/{W}del") is None:
            texts.append(carried)
            carried = ""
    return texts


def comments(file):
    """Each comment as (author, text, the words that it covers once changes are accepted)."""
    covered, active, referenced = {}, set(), set()
    for element in body(file).iterdescendants():
        number = element.get(W + "id")
        if element.tag == W + "commentRangeStart":
            active.add(number)
        elif element.tag == W + "commentRangeEnd":
            active.remove(number)
        elif element.tag == W + "commentReference":
            referenced.add(number)
        elif active and not list(element.iterancestors(W + "del", W + "moveFrom")):
            for number in active:
                covered[number] = covered.get(number, "") + _characters(element)
    found = etree.fromstring(members(file)["word/comments.xml"])
    assert not active
    assert sorted(referenced) == sorted(comment.get(W + "id") for comment in found)
    return [
        (
            comment.get(W + "author"),
            "\n".join("".join(map(_characters, line.iter())) for line in comment.iter(W + "p")),
            covered.get(comment.get(W + "id"), ""),
        )
        for comment in found
    ]


_MACRO = """<script:module xmlns:script="http://openoffice.org/2000/script" script:name="Module1"
script:language="StarBasic">
Sub Resolve(address, choice)
    Dim hidden(0) As New com.sun.star.beans.PropertyValue, text(1) As New com.sun.star.beans.PropertyValue
    hidden(0).Name = "Hidden" : hidden(0).Value = True
    text(0).Name = "FilterName" : text(0).Value = "Text (encoded)"
    text(1).Name = "FilterOptions" : text(1).Value = "UTF8"
    opened = StarDesktop.loadComponentFromURL(address, "_blank", 0, hidden())
    dispatcher = createUnoService("com.sun.star.frame.DispatchHelper")
    frame = opened.CurrentController.Frame
    dispatcher.executeDispatch(frame, ".uno:" + choice + "AllTrackedChanges", "", 0, Array())
    opened.TextFields.refresh()
    opened.storeToURL(address + "." + choice + ".txt", text())
    opened.close(True)
End Sub
Sub Main
CALLS
End Sub
</script:module>"""


def resolved_in_libreoffice(paths, folder):
    """Each file's paragraphs with fields updated: (after Accept All, after Reject All)."""
    program = shutil.which("soffice") or pytest.skip("LibreOffice is not installed")
    command = [program, f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless"]
    subprocess.run([*command, "--terminate_after_init"], check=True, capture_output=True, timeout=170)
    choices = ("Accept", "Reject")
    calls = "\n".join(f'Resolve("{path.as_uri()}", "{choice}")' for path in paths for choice in choices)
    (folder / "profile/user/basic/Standard/Module1.xba").write_text(_MACRO.replace("CALLS", calls), "utf-8")
    subprocess.run([*command, "macro:///Standard.Module1.Main"], check=True, capture_output=True, timeout=170)
    return [
        tuple(path.with_name(f"{path.name}.{choice}.txt").read_text("utf-8-sig").splitlines() for choice in choices)
        for path in paths
    ]
