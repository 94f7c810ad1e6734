"""A paragraph's text as Word shows it with all changes accepted, anchored to its runs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from reviewer.formats.reading.equations import linear
from reviewer.formats.reading.formatting import EMPTY_FIELD, PLAIN, Font, Position, Run, by_visibility, is_bold
from reviewer.formats.reading.safe_xml import Element, local_name
from reviewer.formats.reading.symbols import with_symbols
from reviewer.formats.reading.text import INVISIBLE, NO_TEXT, Text, clean, plain_characters
from reviewer.formats.word import objects
from reviewer.formats.word.elements import DELETIONS, attribute, characters, run_text, text_boxes
from reviewer.formats.word.styles import Styles
from reviewer.model.specification import Anchor

_NOT_SHOWN = {*DELETIONS, "pPr", "sdtPr", "sdtEndPr", "Fallback", "rPr", "rt"}
_VISIBLE = re.compile(INVISIBLE.pattern.replace("[", "[^", 1))
_MAX_FIELD_DEPTH = 50
_LONGEST_INSTRUCTION = 500


@dataclass(slots=True)
class ParagraphContent:
    shown: Text = NO_TEXT
    hidden: Text = NO_TEXT
    struck: Text = NO_TEXT
    boxes: list[Element] = field(default_factory=list)  # the text boxes that hang on the paragraph
    diagrams: list[Element] = field(default_factory=list)  # each names the parts of a SmartArt diagram
    bold: bool = True
    in_contents: bool = False
    has_document: bool = False  # an embedded workbook or document


@dataclass(slots=True)
class _OpenField:
    instruction: str = ""
    form: Element | None = None
    in_instruction: bool = True
    has_result: bool = False

    def is_a(self, name: str) -> bool:
        return self.instruction.lstrip().startswith(name)


class RunReader:
    """Reads paragraphs in order, since a field may begin in one and end in a later one."""

    def __init__(self, styles: Styles) -> None:
        self.has_changes = False
        self._styles = styles
        self._fields: list[_OpenField] = []
        self._content = ParagraphContent()
        self._place: str | None = None
        self._font = PLAIN
        self._numbers: dict[Element, int] = {}

    def read(self, paragraph: Element, place: str | None, font: Font) -> ParagraphContent:
        self._content = content = ParagraphContent()
        self._place, self._font = place, font
        self._numbers = {run: number for number, run in enumerate(paragraph.iter("{*}r"))}
        runs = list(self._runs(paragraph))
        content.shown, content.hidden, content.struck = by_visibility(runs)
        content.bold = is_bold(runs)
        if not content.shown.value.replace(EMPTY_FIELD, "").strip():  # a blank in a form is no gap in a sentence
            content.shown = content.shown if content.shown.value.isspace() else NO_TEXT
        # An instruction never runs on, so a field left open by damage cannot hide the rest of the document.
        for each in self._fields:
            each.in_instruction, each.has_result = False, True
        return content

    def _runs(self, parent: Element) -> Iterator[Run]:
        """Through links, controls and insertions."""
        for child in parent:
            name = local_name(child)
            if name == "r":
                yield from self._pieces(child)
            elif name in _NOT_SHOWN:
                self.has_changes |= name in DELETIONS
            elif name in ("oMath", "oMathPara"):
                yield linear(child, lambda run: by_visibility(list(self._pieces(run)))[0]), self._font
            elif name == "sdt" and child.find("{*}sdtPr/{*}showingPlcHdr") is not None:
                yield Text(EMPTY_FIELD), self._font
            elif name == "fldSimple":
                self._fields.append(_OpenField(attribute(child, "instr") or "", in_instruction=False))
                yield from self._runs(child)
                yield from self._unanchored(self._end_field(), self._font)
            elif len(child):
                self.has_changes |= name == "ins"
                yield from self._runs(child)

    def _pieces(self, run: Element) -> Iterator[Run]:
        font, offset = self._font, 0
        for child in run:
            if (value := characters(child)) is not None:
                if not self._fields or self._is_result(value, font):
                    yield from self._anchored(value, run, offset, font, is_typed=local_name(child) == "t")
                offset += len(value)
                continue
            match local_name(child):
                case "rPr":
                    font = self._styles.font(font, child)
                case "fldChar":
                    yield from self._unanchored(self._follow_field(child), font)
                case "instrText" if self._fields and len(self._fields[-1].instruction) < _LONGEST_INSTRUCTION:
                    self._fields[-1].instruction += child.text or ""
                case "drawing" | "pict" | "object" | "AlternateContent":
                    yield from self._unanchored(self._drawing(child), font)
                case "ins":  # as an equation tracks its changes
                    yield from self._unanchored(run_text(child), font)
                case "ruby":
                    yield from self._runs(child)
                case "footnoteReference" | "endnoteReference" if attribute(child, "customMarkFollows") in ("1", "true"):
                    return

    def _anchored(self, value: str, run: Element, offset: int, font: Font, *, is_typed: bool) -> Iterator[Run]:
        # Symbols first, since their codes include those of a no-break space and a soft hyphen.
        value = plain_characters(with_symbols(value, font.face if is_typed else ""))
        font = replace(font, face="") if font.face else font
        for found in _VISIBLE.finditer(value):
            anchor = Anchor(0, len(found[0]), self._place or "", self._numbers[run], offset + found.start())
            yield Text(found[0], (anchor,) if self._place else ()), font

    def _unanchored(self, value: str, font: Font) -> Iterator[Run]:
        font = Font(font.bold, font.hidden, font.struck)
        if value and self._is_result(value, font):
            yield Text(clean(value)), font

    def _is_result(self, value: str, font: Font) -> bool:
        """Whether the open fields show these characters as text. A reference to a footnote is no exponent."""
        if any(each.in_instruction for each in self._fields):
            return False
        if self._fields and value.strip():
            for each in self._fields:
                each.has_result = True
            self._content.in_contents |= len(self._fields) > 1 and self._fields[0].is_a("TOC") and not font.hidden
        return not (font.position is Position.RAISED and any(each.is_a("NOTEREF") for each in self._fields))

    def _follow_field(self, mark: Element) -> str:
        kind = attribute(mark, "fldCharType")
        if kind == "begin" and len(self._fields) < _MAX_FIELD_DEPTH:
            self._fields.append(_OpenField(form=mark.find("{*}ffData")))
        elif kind == "separate" and self._fields:
            self._fields[-1].in_instruction = False
        return self._end_field() if kind == "end" else ""

    def _end_field(self) -> str:
        """Returns what the field shows, if the file does not hold that."""
        if not self._fields or (ended := self._fields.pop()).has_result:
            return ""
        return objects.computed_result(ended.instruction, ended.form)

    def _drawing(self, drawing: Element) -> str:
        boxes = list(text_boxes(drawing))
        self._content.boxes += boxes
        if boxes:
            return ""
        self._content.diagrams += drawing.iter("{*}relIds")
        self._content.has_document |= objects.holds_text(objects.program_of(drawing))
        return objects.marker_for(drawing)
