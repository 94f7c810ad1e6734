"""Walks a DOCX. python-docx misses insertions, content controls, numbers and text boxes, so the XML is read here."""

import re
from collections.abc import Iterator
from dataclasses import replace

from reviewer.formats.detection import Format, format_of
from reviewer.formats.reading.archive import Archive
from reviewer.formats.reading.blocks import Aside, Block, PageTable, Paragraph, Walk
from reviewer.formats.reading.limits import Meter, look_ahead
from reviewer.formats.reading.safe_xml import Element, local_name, stream, whole_number
from reviewer.formats.reading.source import Unreadable, damaged
from reviewer.formats.reading.text import NO_TEXT, Text, clean, join
from reviewer.formats.word.elements import DELETIONS, INSERTIONS, attribute, place_of, setting
from reviewer.formats.word.numbering import Numbering
from reviewer.formats.word.objects import diagram_lines, related_id
from reviewer.formats.word.runs import RunReader
from reviewer.formats.word.styles import Styles
from reviewer.model.specification import Source

_ASIDE_STYLES = (
    (re.compile(r"toc ?(\d|heading)|table of (figures|contents)|contents ?\d|index \d", re.I), Aside.CONTENTS),
    (re.compile(r".*caption.*|(figure|table) title", re.I), Aside.CAPTION),
    (re.compile(r"(source )?code.*|html preformatted", re.I), Aside.CODE),
    (re.compile(r"infoblue|instructional.*|instructions?( text)?|guidance( text)?", re.I), Aside.GUIDANCE),
)
_MAX_COLUMNS = 256
# Requirements tools such as RequisitePro put each id into the document as hidden text.
_HIDDEN_ID = re.compile(r"\[?[A-Z][A-Za-z_-]{0,20}\d[\d.-]{0,20}\]?")
_EMBEDDED_PART = "A part that another program embedded was not read. Open the file in Word and save it again."
_EMBEDDED_DOCUMENT = "An embedded workbook or document was not read. If it holds requirements, add it as a file."


def walk(data: bytes, meter: Meter, *, is_embedded: bool = False) -> Walk:
    archive = Archive(data)
    main = archive.main_part()
    if main is None:
        raise damaged()
    look_ahead(archive.chunks(main), b"</w:p>", within=b"</w:tc>")
    body = _Body(archive, main, meter, is_embedded)
    tags = ("{*}p", "{*}tr", "{*}tbl", "{*}altChunk")
    # A row at a time, since one table may be the whole document.
    for element in stream(archive.chunks(main, meter.walked), *tags, inside=("{*}p", "{*}tc")):
        body.take(element)
    for kind in ("footnote", "endnote"):
        if (part := archive.part(f"{kind}s", main)) and part in archive:
            for note in stream(archive.chunks(part), "{*}" + kind):
                body.take_note(note, kind)
    notes = ["Tracked changes were read as accepted."] if body.runs.has_changes else []
    return Walk(body.blocks, notes, list(dict.fromkeys(body.warnings)))


def _children(parent: Element, *names: str) -> Iterator[Element]:
    """Children with those names, also where a content control or a tracked insertion wraps them."""
    for child in parent:
        name = local_name(child)
        if name in names:
            yield child
        elif name in ("sdt", "sdtContent", "customXml", *INSERTIONS):
            yield from _children(child, *names)


class _Body:
    def __init__(self, archive: Archive, main: str, meter: Meter, is_embedded: bool) -> None:
        self.blocks: list[Block] = []
        self.warnings: list[str] = []
        self._archive, self._meter, self._is_embedded = archive, meter, is_embedded
        self._related = archive.related(main)
        self._parts_read: set[str] = set()
        self._styles = Styles(archive.tree(archive.part("styles", main)))
        self._numbering = Numbering(archive.tree(archive.part("numbering", main)), self._styles)
        self.runs = RunReader(self._styles)
        self._places: dict[Element, int] = {}
        self._paragraphs = self._tables = self._shown = 0
        self._table: PageTable | None = None
        self._carried: list[Text] = []  # text whose paragraph mark is deleted joins the next paragraph
        self._asides: dict[str, Aside | None] = {}

    def take(self, element: Element) -> None:
        name = local_name(element)
        if name == "tbl":
            self._table = None
            return
        self._places = {item: at for at, item in enumerate(element.iter("{*}p"), self._paragraphs)}
        self._paragraphs += len(self._places)
        if name == "p":
            self.blocks += self._paragraph(element)
            return
        if name == "altChunk":
            self.blocks += self._embedded(element)
            return
        if self._table is None:
            self._table = self._new_table()
            self.blocks.append(self._table)
        self._add_row(self._table, element)

    def take_note(self, note: Element, kind: str) -> None:
        font = self._styles.paragraph(None).font
        text = join((self.runs.read(item, None, font).shown.stripped() for item in note.iter("{*}p")), "\n")
        self._meter.count(len(text.value))
        if text.value:
            self.blocks.append(Paragraph(text, f"{kind} {attribute(note, 'id')}", aside=Aside.FOOTNOTE))

    def _new_table(self) -> PageTable:
        self._tables += 1
        return PageTable(f"Table {self._tables}")

    def _add_row(self, table: PageTable, row: Element) -> None:
        properties = row.find("{*}trPr")
        if properties is not None and properties.find("{*}del") is not None:
            return
        cells: list[list[Block]] = [
            [] for _ in range(min(whole_number(setting(properties, "gridBefore")), _MAX_COLUMNS))
        ]
        at = len(table.rows)
        for cell in _children(row, "tc"):
            properties = cell.find("{*}tcPr")
            merge = None if properties is None else properties.find("{*}vMerge")
            if merge is not None and attribute(merge) != "restart" and at:
                table.merged_up[at, len(cells)] = table.merged_up.get((at - 1, len(cells)), at - 1)
                cells.append(self._contents(cell) if any(map(str.strip, map(str, cell.itertext()))) else [])
            else:
                cells.append(self._contents(cell, f"{table.name}, row {at + 1}"))
            cells += [[] for _ in range(min(whole_number(setting(properties, "gridSpan")), _MAX_COLUMNS) - 1)]
        table.add(cells)
        self._meter.count(sum(map(len, table.rows[-1])), len(cells))

    def _contents(self, parent: Element, location: str = "") -> list[Block]:
        blocks: list[Block] = []
        for child in _children(parent, "p", "tbl", "altChunk"):
            if local_name(child) == "p":
                blocks += self._paragraph(child, location)
            elif local_name(child) == "altChunk":
                blocks += self._embedded(child)
            else:
                blocks.append(table := self._new_table())
                for row in _children(child, "tr"):
                    self._add_row(table, row)
        return blocks

    def _paragraph(self, element: Element, location: str = "") -> list[Block]:
        properties = element[0] if len(element) and local_name(element[0]) == "pPr" else None
        key = setting(properties, "pStyle")
        style = self._styles.paragraph(key).changed_by(properties)
        content = self.runs.read(element, place_of(self._places[element]), style.font)
        mark = None if properties is None else properties.find("{*}rPr")
        if mark is not None and any(local_name(item) in DELETIONS for item in mark):
            following = element.getnext()
            if not content.shown.value or (following is not None and local_name(following) == "p") or not location:
                self._carried.append(content.shown)
                return []
        text = join([*self._carried, content.shown]).stripped()
        self._carried = []
        if text.value and _HIDDEN_ID.fullmatch(content.hidden.value):
            text, content.hidden = join((content.hidden, text), " "), NO_TEXT
        number, level = self._numbering.next(style, key)
        if not location:
            self._shown += bool(text.value or content.hidden.value or content.struck.value)
            self._meter.count(len(text.value))
        where = location or f"paragraph {self._shown}"
        blocks: list[Block] = []
        # An empty numbered paragraph in a cell is how an id column is numbered automatically.
        if text.value or (number and location and not content.struck.value and any(map(str.isalnum, number))):
            aside = Aside.CONTENTS if content.in_contents else self._aside(style.name)
            bold = style.like_heading or (content.bold and bool(text.value))
            blocks.append(Paragraph(text, where, style.name, number, level, style.heading, bold, aside))
        for unseen, aside in ((content.hidden, Aside.HIDDEN), (content.struck, Aside.STRUCK)):
            if unseen.value:
                blocks.append(Paragraph(unseen, where, style.name, aside=aside))
        for box in content.boxes:
            blocks += self._contents(box, f"text box at {where}")
        for diagram in content.diagrams:
            for line in diagram_lines(self._archive.tree(self._part_once(related_id(diagram, "dm")))):
                self._meter.count(len(line))
                blocks.append(Paragraph(Text(clean(line)), f"diagram at {where}"))
        if content.has_document:
            self.warnings.append(_EMBEDDED_DOCUMENT)
        return blocks

    def _part_once(self, relation: str) -> str | None:
        """Once, since a small file could otherwise name one large part without end."""
        part = self._related.get(relation, ("", ""))[1]
        is_new = part not in self._parts_read
        self._parts_read.add(part)
        return part if is_new else None

    def _embedded(self, chunk: Element) -> list[Block]:
        """A page or document that a report generator put in as it stands, for Word to convert on opening."""
        try:
            if part := self._part_once(related_id(chunk, "id")):
                data = b"".join(self._archive.chunks(part))
                kind = format_of(Source(part, data))
                if kind is Format.DOCX and not self._is_embedded:
                    inner = walk(data, self._meter, is_embedded=True)
                    self.warnings += inner.warnings
                    return self._adopted(inner.blocks)
                if kind in (Format.HTML, Format.WEB_ARCHIVE, Format.TEXT):
                    return self._adopted(kind.walk(data, self._meter).blocks)
        except Unreadable:
            self._meter.count(0)  # a limit that the part has passed holds for the whole file
        self.warnings.append(_EMBEDDED_PART)
        return []

    def _adopted(self, blocks: list[Block]) -> list[Block]:
        """An embedded part's blocks, numbered as ours. They lose their anchors, which name no run of this document."""
        adopted: list[Block] = []
        for block in blocks:
            if isinstance(block, Paragraph):
                self._shown += 1
                adopted.append(replace(block, text=Text(block.text.value), location=f"paragraph {self._shown}"))
                continue
            adopted.append(table := self._new_table())
            table.merged_up = block.merged_up
            for at, cells in enumerate(block.rows):
                plain: list[list[Block]] = [[Paragraph(Text(cell), "")] if cell else [] for cell in cells]
                table.add(list(map(self._adopted, block.contents[at])) if isinstance(block, PageTable) else plain)
        return adopted

    def _aside(self, style: str) -> Aside | None:
        if style not in self._asides:
            self._asides[style] = next((aside for names, aside in _ASIDE_STYLES if names.fullmatch(style)), None)
        return self._asides[style]
