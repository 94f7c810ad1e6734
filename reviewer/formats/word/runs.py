"""A paragraph's text as Word shows it with all changes accepted, anchored to its runs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from reviewer.formats.reading.safe_xml import Element, local_name
from reviewer.formats.reading.symbols import with_symbols
from reviewer.formats.reading.text import INVISIBLE, Text, join, lowered, plain_characters, raised
from reviewer.formats.word.elements import DELETIONS, attribute, run_text, text_boxes
from reviewer.formats.word.styles import Font, Styles
from reviewer.model.specification import Anchor

_NOT_SHOWN = {*DELETIONS, "pPr", "sdtPr", "sdtEndPr", "Fallback", "rPr"}
_MATH_MARKS = {"sup": "^", "sub": "_", "den": "/", "rad": "√"}
_VISIBLE = re.compile(INVISIBLE.pattern.replace("[", "[^", 1))


@dataclass(slots=True)
class ParagraphContent:
    shown: list[Text] = field(default_factory=list)
    hidden: list[Text] = field(default_factory=list)
    struck: list[Text] = field(default_factory=list)
    boxes: list[Element] = field(default_factory=list)  # the text boxes that hang on the paragraph
    bold: bool = True
    in_contents: bool = False


class RunReader:
    """Reads paragraphs in order, since a field may begin in one and end in a later one."""

    def __init__(self, styles: Styles) -> None:
        self._styles = styles
        self._fields: list[list[str]] = []  # the instructions of the open fields
        self._in_instruction: list[bool] = []
        self.has_changes = False

    def read(self, paragraph: Element, place: str | None, font: Font) -> ParagraphContent:
        content = ParagraphContent()
        numbers = {run: number for number, run in enumerate(paragraph.iter("{*}r"))}
        for run in self._runs(paragraph):
            if isinstance(run, str):
                content.shown.append(Text(run))
                continue
            properties = run[0] if len(run) and local_name(run[0]) == "rPr" else None
            if len(run) != 1 + (properties is not None) or local_name(run[-1]) != "t":
                self._follow_fields(run, content)
            if True not in self._in_instruction:
                self._add(content, run, self._styles.font(font, properties), place, numbers[run])
        # An instruction never runs on, so a field left open by damage cannot hide the rest of the document.
        self._in_instruction = [False] * len(self._in_instruction)
        return content

    def _runs(self, parent: Element) -> Iterator[Element | str]:
        """The runs that are shown, through links, controls and insertions, and the signs of an equation."""
        for child in parent:
            name = local_name(child)
            if name == "r":
                yield child
            elif name in _NOT_SHOWN:
                self.has_changes |= name in DELETIONS
            elif name == "sdt" and child.find("{*}sdtPr/{*}showingPlcHdr") is not None:
                continue
            elif len(child):
                self.has_changes |= name == "ins"
                grouped = name in ("num", "den", "sup", "rad") and len("".join(map(str, child.itertext())).strip()) > 1
                yield _MATH_MARKS.get(name, "") + "(" * grouped
                yield from self._runs(child)
                yield ")" * grouped

    def _follow_fields(self, run: Element, content: ParagraphContent) -> None:
        for child in run:
            name = local_name(child)
            if name == "fldChar":
                kind = attribute(child, "fldCharType")
                if kind == "begin" and len(self._fields) < 50:
                    self._fields.append([])
                    self._in_instruction.append(True)
                elif kind == "separate" and self._fields:
                    self._in_instruction[-1] = False
                elif kind == "end" and self._fields:
                    self._fields.pop()
                    self._in_instruction.pop()
            elif name == "instrText" and self._fields and not self._fields[-1] and (child.text or "").strip():
                self._fields[-1] = (child.text or "").split()[:1]
            elif name in ("drawing", "pict", "AlternateContent"):
                content.boxes += text_boxes(child)

    def _add(self, content: ParagraphContent, run: Element, font: Font, place: str | None, number: int) -> None:
        value = run_text(run)
        if not value:
            return
        value = plain_characters(with_symbols(value, font.face))
        shown = (
            raised(value)
            if font.position == "superscript"
            else lowered(value)
            if font.position == "subscript"
            else value
        )
        added = len(shown) - len(value)
        text = join(
            Text(found[0], (Anchor(0, len(found[0]), place, number, found.start()),) if place else ())
            for found in _VISIBLE.finditer(shown[added:])
        )
        pieces = content.hidden if font.hidden else content.struck if font.struck else content.shown
        pieces += [Text(shown[:added]), text] if added else [text]
        if pieces is content.shown and not value.isspace():
            content.bold &= font.bold
            content.in_contents |= ["TOC"] in self._fields[:1] and len(self._fields) > 1
