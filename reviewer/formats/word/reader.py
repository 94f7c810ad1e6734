"""Walks a DOCX. python-docx misses insertions, content controls, numbers and text boxes, so the XML is read here."""

import re
from collections.abc import Iterator

from reviewer.formats.reading.archive import Archive
from reviewer.formats.reading.blocks import Aside, Block, PageTable, Paragraph, Walk
from reviewer.formats.reading.limits import Meter, look_ahead
from reviewer.formats.reading.safe_xml import Element, local_name, stream, whole_number
from reviewer.formats.reading.source import damaged
from reviewer.formats.reading.text import Text, join
from reviewer.formats.word.elements import DELETIONS, INSERTIONS, attribute, place_of, setting
from reviewer.formats.word.numbering import Numbering
from reviewer.formats.word.runs import RunReader
from reviewer.formats.word.styles import Styles

_ASIDE_STYLES = (
    (re.compile(r"toc ?(\d|heading)|table of (figures|contents)|contents ?\d|index \d", re.I), Aside.CONTENTS),
    (re.compile(r".*caption.*|(figure|table) title", re.I), Aside.CAPTION),
    (re.compile(r"(source )?code.*|html preformatted", re.I), Aside.CODE),
    (re.compile(r"infoblue|instructional.*|instructions?( text)?|guidance( text)?", re.I), Aside.GUIDANCE),
)
_MAX_COLUMNS = 256
# Requirements tools such as RequisitePro put each id into the document as hidden text.
_HIDDEN_ID = re.compile(r"\[?[A-Z][A-Za-z_-]{0,20}\d[\d.-]{0,20}\]?")


def walk(data: bytes, meter: Meter) -> Walk:
    archive = Archive(data)
    main = archive.main_part()
    if main is None:
        raise damaged()
    look_ahead(archive.chunks(main), b"</w:p>", within=b"</w:tc>")
    styles = Styles(archive.tree(archive.part("styles", main)))
    body = _Body(styles, Numbering(archive.tree(archive.part("numbering", main)), styles), meter)
    # A row at a time, since one table may be the whole document.
    for element in stream(archive.chunks(main, meter.walked), "{*}p", "{*}tr", "{*}tbl", inside=("{*}p", "{*}tc")):
        body.take(element)
    for kind in ("footnote", "endnote"):
        if (part := archive.part(f"{kind}s", main)) and part in archive:
            for note in stream(archive.chunks(part), "{*}" + kind):
                body.take_note(note, kind)
    notes = ["Tracked changes were read as accepted."] if body.runs.has_changes else []
    if archive.part("aFChunk", main):
        notes.append("A part that another program embedded was not read. Open the file in Word and save it again.")
    return Walk(body.blocks, notes)


def _children(parent: Element, *names: str) -> Iterator[Element]:
    """Children with those names, also where a content control or a tracked insertion wraps them."""
    for child in parent:
        name = local_name(child)
        if name in names:
            yield child
        elif name in ("sdt", "sdtContent", "customXml", *INSERTIONS):
            yield from _children(child, *names)


class _Body:
    def __init__(self, styles: Styles, numbering: Numbering, meter: Meter) -> None:
        self.blocks: list[Block] = []
        self.runs = RunReader(styles)
        self._styles, self._numbering, self._meter = styles, numbering, meter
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
        if self._table is None:
            self._table = self._new_table()
            self.blocks.append(self._table)
        self._add_row(self._table, element)

    def take_note(self, note: Element, kind: str) -> None:
        font = self._styles.paragraph(None).font
        text = join((join(self.runs.read(item, None, font).shown).stripped() for item in note.iter("{*}p")), "\n")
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
        for child in _children(parent, "p", "tbl"):
            if local_name(child) == "p":
                blocks += self._paragraph(child, location)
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
            if not content.shown or (following is not None and local_name(following) == "p") or not location:
                self._carried += content.shown
                return []
        text = join([*self._carried, *content.shown]).stripped()
        self._carried = []
        if text.value and _HIDDEN_ID.fullmatch((tag := join(content.hidden).stripped()).value):
            text, content.hidden = join((tag, text), " "), []
        number, level = self._numbering.next(style, key)
        if not location:
            self._shown += bool(text.value or content.hidden or content.struck)
            self._meter.count(len(text.value))
        where = location or f"paragraph {self._shown}"
        blocks: list[Block] = []
        # An empty numbered paragraph in a cell is how an id column is numbered automatically.
        if text.value or (number and location and not content.struck and any(map(str.isalnum, number))):
            aside = Aside.CONTENTS if content.in_contents else self._aside(style.name)
            bold = style.like_heading or (content.bold and bool(text.value))
            blocks.append(Paragraph(text, where, style.name, number, level, style.heading, bold, aside))
        for pieces, aside in ((content.hidden, Aside.HIDDEN), (content.struck, Aside.STRUCK)):
            if pieces and (unseen := join(pieces).stripped()).value:
                blocks.append(Paragraph(unseen, where, style.name, aside=aside))
        for box in content.boxes:
            blocks += self._contents(box, f"text box at {where}")
        return blocks

    def _aside(self, style: str) -> Aside | None:
        if style not in self._asides:
            self._asides[style] = next((aside for names, aside in _ASIDE_STYLES if names.fullmatch(style)), None)
        return self._asides[style]
