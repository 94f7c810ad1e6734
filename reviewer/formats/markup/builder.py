"""Builds paragraphs and tables from the tags of HTML, which Markdown and ReqIF's XHTML share."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any
from xml.etree.ElementTree import TreeBuilder

from reviewer.formats.markup.style_sheet import Names, StyleSheet, names_of
from reviewer.formats.reading import limits
from reviewer.formats.reading.blocks import BULLET, Aside, Block, PageTable, Paragraph
from reviewer.formats.reading.equations import linear
from reviewer.formats.reading.formatting import CHECK_BOXES, PLAIN, Font, Position, Run, by_visibility, is_bold
from reviewer.formats.reading.html_tags import stand_in, styled
from reviewer.formats.reading.safe_xml import too_deep, whole_number
from reviewer.formats.reading.text import Text, clean

_BLOCK = re.compile(
    r"p|div|h[1-6]|li|[ou]l|d[ltd]|pre|blockquote|table|t[rdh]|(?:fig)?caption|section|article|body|hr"
    r"|header|footer|main|aside|figure|details|summary|center"
)
_KINDS = {
    **dict.fromkeys(("script", "head", "nav", "object", "svg", "iframe", "template", "rt", "rp", "xml"), "unseen"),
    **dict.fromkeys(("ol", "ul", "blockquote"), "indent"),
    **{tag: tag for tag in ("style", "select", "pre", "caption")},
    "figcaption": "caption",
}
# What Word, LibreOffice, Pandoc, Sphinx and KaTeX say of an element in its class, id, style or link.
_GENERATED = re.compile(
    r"(?P<unseen>#_(?:ftn|edn)|\b(?:headerlink|katex-html|footnote-(?:reference|back\w*))\b)"
    r"|(?P<footnote>mso-element: ?(?:foot|end)note\b|^(?:footnotes?|sdfootnote\d+|(?:ftn|edn)\d+)$)"
    r"|(?P<running>mso-element: ?(?:header|footer))"
)
_ASIDES = {"pre": Aside.CODE, "caption": Aside.CAPTION, "footnote": Aside.FOOTNOTE, "running": Aside.RUNNING}
_MAX_SPAN = 256


def _kind_of(tag: str, attributes: Mapping[str, str]) -> str:
    if tag in _KINDS or not attributes:
        return _KINDS.get(tag, "")
    target = attributes.get("href", "")
    for value in (target, attributes.get("class"), attributes.get("style"), attributes.get("id")):
        if value and (found := _GENERATED.search(value)) and (found["unseen"] or _BLOCK.fullmatch(tag)):
            return found.lastgroup or ""
    return "link" if target.startswith("#") else ""


@dataclass(slots=True)
class _OpenTable:
    table: PageTable
    cells: list[list[Block]] = field(default_factory=list)
    reaching_down: dict[int, tuple[int, int]] = field(default_factory=dict)  # by column: the first and last row
    span: int = 1
    location: str = ""


class BlockBuilder:
    """Its methods are those of an lxml parser target."""

    def __init__(self, meter: limits.Meter | None = None) -> None:
        self.line = 0  # of the source, where the caller knows it
        self.style_sheet = StyleSheet()
        self._meter = meter
        self._containers: list[list[Block]] = [[]]
        self._tables: list[_OpenTable] = []
        self._open: list[tuple[str, str, Font]] = [("", "", PLAIN)]
        self._path: list[Names] = []  # of the open elements, outside equations
        self._within: Counter[str] = Counter()
        self._counters: list[tuple[int, str] | None] = []  # of the open lists; None for bullets
        self._runs: list[Run] = []
        self._options: list[tuple[bool, str]] = []  # of an open drop-down: whether each is selected, and its text
        self._equation: Any = None  # builds the tree of an open MathML element
        self._number = ""
        self._heading = self._paragraphs = self._table_count = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if len(self._open) > limits.MAX_DEPTH:
            raise too_deep()
        if self._equation or tag.rpartition(":")[2] == "math":
            self._open.append((tag, "math", self._open[-1][2]))
            self._equation = self._equation or TreeBuilder()
            self._equation.start(tag.rpartition(":")[2], dict(attributes))
            return
        if _BLOCK.fullmatch(tag):
            self._end_paragraph()
        self._path.append(names_of(tag, *attributes.items()))
        font = styled(self._open[-1][2], tag, attributes, self.style_sheet.declarations(tuple(self._path)))
        self._add(stand_in(tag, attributes), font)
        kind = _kind_of(tag, attributes)
        self._open.append((tag, kind, font))
        self._within[kind] += 1
        if tag in ("ol", "ul"):
            first = whole_number(attributes.get("start"), 1)
            self._counters.append((first, attributes.get("type", "1")) if tag == "ol" else None)
        elif tag == "li":
            self._number = self._next_number(attributes.get("value"))
        elif tag == "option":
            self._options.append(("selected" in attributes, ""))
        elif tag == "input" and attributes.get("type") in ("checkbox", "radio"):
            self._add(CHECK_BOXES["checked" in attributes], font)
        elif tag == "input" and attributes.get("type", "text") in ("text", "number", "date"):
            self._add(attributes.get("value", ""), font)
        elif re.fullmatch("h[1-6]", tag):
            self._heading = int(tag[1])
        elif tag in ("table", "tr", "td", "th"):
            self._start_in_table(tag, attributes)

    def end(self, tag: str) -> None:
        if not tag or self._open[-1][0] != tag:
            return
        if self._equation:
            self._end_in_equation()
            return
        if _BLOCK.fullmatch(tag):
            self._end_paragraph()
            self._heading = 0
        _, kind, font = self._open.pop()
        self._path.pop()
        self._within[kind] -= 1
        if tag in ("ol", "ul"):
            self._counters.pop()
        elif tag == "style":
            self.style_sheet.read()
        elif tag == "select" and self._options:
            self._add(max(self._options, key=lambda option: option[0])[1].strip(), font)
            self._options = []
        elif tag in ("table", "tr", "td", "th") and self._tables:
            self._end_in_table(tag)

    def data(self, text: str) -> None:
        if self._equation:
            self._equation.data(text)
        elif self._within["style"]:
            self.style_sheet.unread.append(text)
        elif not self._within["select"]:
            self._add(text if self._within["pre"] else re.sub(r"[ \t\r\n]+", " ", text), self._open[-1][2])
        elif self._options:
            self._options[-1] = (self._options[-1][0], self._options[-1][1] + text)

    def close(self) -> list[Block]:
        self._end_paragraph()
        return self._containers[0]

    def _add(self, text: str, font: Font) -> None:
        is_footnote_mark = font.position is Position.RAISED and self._within["link"]
        if text and not (self._within["unseen"] or is_footnote_mark):
            self._runs.append((Text(text), font))

    def _end_in_equation(self) -> None:
        tag, _, font = self._open.pop()
        element = self._equation.end(tag.rpartition(":")[2])
        if self._open[-1][1] != "math":
            self._equation = None
            self._add(linear(element, lambda leaf: Text("".join(map(str, leaf.itertext())).strip())).value, font)

    def _next_number(self, stated: str | None) -> str:
        counter = self._counters[-1] if self._counters else None
        if counter is None:
            return BULLET
        count, form = whole_number(stated, counter[0]), counter[1]
        self._counters[-1] = (count + 1, form)
        return f"{chr(ord(form) + (count - 1) % 26)}." if form in ("a", "A") else f"{count}."

    def _end_paragraph(self) -> None:
        runs, self._runs = self._runs, []
        if all(text.value.isspace() for text, _ in runs):
            return
        aside = next((aside for kind, aside in _ASIDES.items() if self._within[kind]), None)
        for shown, kind in zip(by_visibility(runs), (aside, Aside.HIDDEN, Aside.STRUCK), strict=True):
            if not (value := clean(shown.value).strip()):
                continue
            value = value if kind is Aside.CODE else re.sub(r" ?\n ?", "\n", re.sub("  +", " ", value))
            self._paragraphs += 1
            where = f"line {self.line}" if self.line else f"paragraph {self._paragraphs}"
            level = max(self._within["indent"] - bool(self._number), 0)
            self._containers[-1].append(
                Paragraph(Text.at(value, where), where, "", self._number, level, self._heading, is_bold(runs), kind)
            )
            self._number = ""
            if self._meter and not self._tables:
                self._meter.count(len(value))

    def _start_in_table(self, tag: str, attributes: Mapping[str, str]) -> None:
        if tag == "table":
            self._table_count += 1
            self._tables.append(_OpenTable(PageTable(f"Table {self._table_count}")))
        elif self._tables and tag == "tr":
            self._tables[-1].location = f"line {self.line}" if self.line else ""
        elif self._tables:
            state = self._tables[-1]
            row = len(state.table.rows)
            while (reach := state.reaching_down.get(len(state.cells))) and reach[1] >= row:
                state.table.merged_up[row, len(state.cells)] = reach[0]
                state.cells.append([])
            if (rows := whole_number(attributes.get("rowspan"), 1)) > 1:
                state.reaching_down[len(state.cells)] = (row, row + rows - 1)
            state.span = min(whole_number(attributes.get("colspan"), 1), _MAX_SPAN)
            self._containers.append([])

    def _end_in_table(self, tag: str) -> None:
        state = self._tables[-1]
        if tag in ("td", "th"):
            if len(self._containers) > 1:
                state.cells += [self._containers.pop(), *([] for _ in range(state.span - 1))]
            return
        if state.cells:
            state.table.add(state.cells, state.location)
            if self._meter:
                self._meter.count(sum(map(len, state.table.rows[-1])), len(state.cells))
            state.cells = []
        if tag == "table":
            self._containers[-1].append(self._tables.pop().table)
