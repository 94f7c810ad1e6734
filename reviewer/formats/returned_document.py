"""Reads a Word or ReqIF export back. Its layout is ours, so nothing about it is guessed."""

import re
from collections.abc import Iterator
from dataclasses import replace

from reviewer.formats.detection import Format, format_of
from reviewer.formats.libreoffice import convert
from reviewer.formats.reading.archive import Archive
from reviewer.formats.reading.blocks import Aside, Block, Paragraph, Table
from reviewer.formats.reading.limits import Meter
from reviewer.formats.reading.safe_xml import pieces, stream
from reviewer.formats.reading.source import reading
from reviewer.formats.reqif import new as reqif
from reviewer.formats.word.plain import EXPORT_LABEL, RATIONALE_LABEL
from reviewer.formats.word.returned import ReturnedComments, read_comments
from reviewer.formats.writing.labels import PRODUCT
from reviewer.formats.writing.summary import PRODUCED_BY
from reviewer.model.export_record import ReturnedDocument
from reviewer.model.feedback import NotTaken
from reviewer.model.progress import Progress, silent
from reviewer.model.specification import Requirement, Source

_EXPORT_KEY = re.compile(EXPORT_LABEL + r": ([0-9a-f]{32})")
_ID_AND_TAB = re.compile(r"([^\t\n]+)\t(.*)", re.DOTALL)
_TYPED_ID = re.compile(r"([\w.-]*\d[\w.-]*):? +([A-Z].*)", re.DOTALL)
_OBLIGES = re.compile(r"\b(shall|must|should)\b", re.IGNORECASE)


def read_back(source: Source, progress: Progress = silent) -> tuple[ReturnedDocument | None, ReturnedComments]:
    """The document, where it is ReqIF or our new Word document, and the comments of any Word document."""
    meter = Meter(progress)
    with reading(source.name):
        kind = format_of(source)
        if kind is Format.REQIF:
            return _reqif(source.data, meter), ReturnedComments([], [])
        if kind not in (Format.DOCX, Format.OTHER_DOCUMENT):
            return None, ReturnedComments([], [])
        data = source.data if kind is Format.DOCX else convert(source.data, "docx", meter)
        return _word(data, meter), read_comments(data)


def _word(data: bytes, meter: Meter) -> ReturnedDocument | None:
    walk, archive = Format.DOCX.walk(data, meter), Archive(data)
    subtitles = (block for block in walk.blocks if isinstance(block, Paragraph) and block.style == "Subtitle")
    provenance = "\n".join(paragraph.text.value for paragraph in subtitles)
    properties = archive.tree(archive.part("custom-properties"))
    keys = _EXPORT_KEY.findall(provenance + ("" if properties is None else "".join(map(str, properties.itertext()))))
    if not keys and f"{PRODUCED_BY}: {PRODUCT}" not in provenance:
        return None
    rows: list[Requirement] = []
    other_text, section = [], ""
    for paragraph in _paragraphs(walk.blocks):
        text, is_shown = paragraph.text.value, paragraph.aside is None
        is_ours = paragraph.style == "Title" or (paragraph.style == "Subtitle" and ": " in text)
        if paragraph.aside in (Aside.STRUCK, Aside.CONTENTS) or (is_ours and not rows):
            continue
        if is_shown and paragraph.heading:
            section = text
        elif is_shown and rows and (paragraph.style == "Rationale" or text.startswith(RATIONALE_LABEL)):
            more = text.removeprefix(RATIONALE_LABEL.strip())
            rows[-1] = replace(rows[-1], rationale=f"{rows[-1].rationale}\n{more.strip()}".strip())
        elif is_shown and (labelled := _ID_AND_TAB.fullmatch(text) or _TYPED_ID.fullmatch(text)):
            rows.append(Requirement(labelled[1].strip(), labelled[2].strip(), section))
        elif is_shown and (paragraph.style == "Requirement" or _OBLIGES.search(text)):
            rows.append(Requirement("", text, section, id_is_stable=False))
        else:
            other_text.append(NotTaken(paragraph.location.capitalize(), text, "It is no requirement."))
    return ReturnedDocument(tuple(rows), frozenset(keys), provenance, tuple(other_text), (*walk.warnings, *walk.notes))


def _paragraphs(blocks: list[Block]) -> Iterator[Paragraph]:
    """We write no table. Where the author did, each of its rows counts as a paragraph."""
    for block in blocks:
        if isinstance(block, Paragraph):
            yield block
        else:
            lines = ((block.whole_row(row), block.location(row, 0)) for row in range(len(block.rows)))
            yield from (Paragraph(text, location) for text, location in lines if text.value)


def _reqif(data: bytes, meter: Meter) -> ReturnedDocument:
    rows, keys = [], set()
    for table in (block for block in Format.REQIF.walk(data, meter).blocks if isinstance(block, Table)):
        section = ""
        for number, line in enumerate(table.rows):
            shown = (cell if (number, at) not in table.struck else "" for at, cell in enumerate(line))
            cells = dict(zip(table.names or (), shown, strict=True))
            section = cells.pop(reqif.CHAPTER, "") or section
            keys.add(cells.pop(reqif.EXPORT, ""))
            cells.pop("Object type")
            cells.pop("Identifier", None)
            name, text, rationale = (cells.pop(attribute, "") for attribute in (reqif.ID, reqif.TEXT, reqif.RATIONALE))
            identifier = table.location(number, 0).removeprefix("object ")
            columns = tuple(cells.items())
            rows.append(Requirement(name, text, section, rationale=rationale, columns=columns, aliases=(identifier,)))
    headers = () if data.startswith(b"PK") else stream(pieces(data.lstrip(b" \t\r\n")), "{*}REQ-IF-HEADER")
    provenance = next((header.findtext("{*}COMMENT") or "" for header in headers), "")
    return ReturnedDocument(tuple(rows), frozenset(keys - {""}), provenance)
