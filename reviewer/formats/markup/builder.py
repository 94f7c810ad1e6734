"""Builds paragraphs and tables from the tags of HTML, which Markdown and ReqIF's XHTML share."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from reviewer.formats.reading import limits
from reviewer.formats.reading.blocks import BULLET, Aside, Block, PageTable, Paragraph
from reviewer.formats.reading.safe_xml import too_deep, whole_number
from reviewer.formats.reading.text import Text, clean, lowered, raised

_BLOCK = re.compile(r"p|div|h[1-6]|li|[ou]l|d[ltd]|pre|blockquote|table|t[rdh]|caption|section|article|body|hr")
_KINDS = {
    **dict.fromkeys(("script", "style", "head", "nav", "object"), "unseen"),
    **dict.fromkeys(("del", "s", "strike"), "struck"),
    **dict.fromkeys(("b", "strong"), "bold"),
    **dict.fromkeys(("ol", "ul", "blockquote"), "indent"),
    **{tag: tag for tag in ("sup", "sub", "pre", "caption")},
}
_MAX_SPAN = 256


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
        self._meter = meter
        self._containers: list[list[Block]] = [[]]
        self._tables: list[_OpenTable] = []
        self._open: list[tuple[str, str]] = []
        self._within: Counter[str] = Counter()
        self._counters: list[tuple[int, str] | None] = []  # of the open lists; None for bullets
        self._shown: list[str] = []
        self._struck: list[str] = []
        self._number = ""
        self._bold = True
        self._heading = self._paragraphs = self._table_count = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if len(self._open) >= limits.MAX_DEPTH:
            raise too_deep()
        if _BLOCK.fullmatch(tag):
            self._end_paragraph()
        style = attributes.get("style", "").replace(" ", "")
        kind = "struck" if "line-through" in style else "unseen" if "display:none" in style else _KINDS.get(tag, "")
        self._open.append((tag, kind))
        self._within[kind] += 1
        if tag == "br":
            self._shown.append("\n")
        elif tag in ("ol", "ul"):
            first = whole_number(attributes.get("start"), 1)
            self._counters.append((first, attributes.get("type", "1")) if tag == "ol" else None)
        elif tag == "li":
            self._number = self._next_number()
        elif re.fullmatch("h[1-6]", tag):
            self._heading = int(tag[1])
        elif tag in ("table", "tr", "td", "th"):
            self._start_in_table(tag, attributes)

    def end(self, tag: str) -> None:
        if not self._open or self._open[-1][0] != tag:
            return
        if _BLOCK.fullmatch(tag):
            self._end_paragraph()
            self._heading = 0
        self._within[self._open.pop()[1]] -= 1
        if tag in ("ol", "ul"):
            self._counters.pop()
        elif tag in ("table", "tr", "td", "th") and self._tables:
            self._end_in_table(tag)

    def data(self, text: str) -> None:
        within = self._within
        if within["unseen"]:
            return
        text = text if within["pre"] else re.sub(r"[ \t\r\n]+", " ", text)
        text = raised(text) if within["sup"] else lowered(text) if within["sub"] else text
        (self._struck if within["struck"] else self._shown).append(text)
        self._bold &= bool(within["bold"]) or not text.strip()

    def close(self) -> list[Block]:
        self._end_paragraph()
        return self._containers[0]

    def _next_number(self) -> str:
        counter = self._counters[-1] if self._counters else None
        if counter is None:
            return BULLET
        count, form = counter
        self._counters[-1] = (count + 1, form)
        return f"{chr(ord(form) + (count - 1) % 26)}." if form in ("a", "A") else f"{count}."

    def _end_paragraph(self) -> None:
        if not (self._shown or self._struck):
            return
        aside = Aside.CODE if self._within["pre"] else Aside.CAPTION if self._within["caption"] else None
        for pieces, kind in ((self._shown, aside), (self._struck, Aside.STRUCK)):
            value = clean("".join(pieces)).strip()
            if value := value if kind is Aside.CODE else re.sub(r" *\n *", "\n", re.sub("  +", " ", value)):
                self._paragraphs += 1
                where = f"line {self.line}" if self.line else f"paragraph {self._paragraphs}"
                level = max(self._within["indent"] - bool(self._number), 0)
                text = Text.at(value, where)
                self._containers[-1].append(
                    Paragraph(text, where, "", self._number, level, self._heading, self._bold, kind)
                )
                self._number = ""
                if self._meter and not self._tables:
                    self._meter.count(len(value))
        self._shown, self._struck, self._bold = [], [], True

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
