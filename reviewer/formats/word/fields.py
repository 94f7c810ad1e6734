"""Finds a document's fields and links, so that changes and comments can keep clear of them.

Word replaces a field's result whenever it updates the field, and with it anything that was put there.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from reviewer.formats.reading.safe_xml import Element, local_name
from reviewer.formats.word.controls import is_picker
from reviewer.formats.word.elements import DELETIONS, attribute, paragraph_of, run_text, text_boxes

_NOT_SHOWN = (*DELETIONS, "pPr", "sdtPr", "sdtEndPr", "Fallback")
_MAX_DEPTH = 50


@dataclass(eq=False, slots=True)
class WordField:
    """A complex or simple field, a hyperlink, or a control whose text is picked from a list or a calendar."""

    first: Element  # the run that begins it, or the element that wraps it
    last: Element  # likewise
    outer: "WordField | None"
    instruction: str = ""
    is_closed: bool = True  # damage can leave a field without its end
    in_result: bool = True  # while scanning: whether its instruction has ended
    letters: int = 0  # in its result
    is_deleted: bool = False

    @property
    def is_computed(self) -> bool:
        """Only a link keeps the text that is typed into it."""
        return self.instruction.upper().split()[:1] != ["HYPERLINK"]

    @property
    def spans_paragraphs(self) -> bool:
        return paragraph_of(self.first) is not paragraph_of(self.last)

    def runs(self, after: Element | None = None) -> Iterator[Element]:
        """Its runs that are not deleted, codes included; or only those past one of them."""
        if self.is_deleted:
            return
        if after is None:
            yield from _runs_in(self.first)
        for element in _following(self.first if after is None else after, self.last):
            for run in _runs_in(element):
                yield run
                if run is self.last:
                    return

    def ends_with(self, run: Element) -> bool:
        return paragraph_of(run) is paragraph_of(self.last) and not any(map(run_text, self.runs(run)))

    def starts_with(self, run: Element) -> bool:
        return paragraph_of(run) is paragraph_of(self.first) and next(filter(run_text, self.runs()), None) is run


def count_letters(text: str) -> int:
    return sum(map(str.isalnum, text))


def _runs_in(element: Element) -> Iterator[Element]:
    name = local_name(element)
    if name == "r":
        yield element
    elif name not in _NOT_SHOWN:
        for child in element:
            yield from _runs_in(child)


def _following(element: Element, last: Element) -> Iterator[Element]:
    """What comes after the element; where `last` is or holds it, only as far as the end of that."""
    for level in (element, *element.iterancestors()):
        if level is last:
            return
        yield from level.itersiblings()


class Fields:
    def __init__(self) -> None:
        self._innermost: dict[Element, WordField] = {}
        self._open: WordField | None = None

    def scan(self, story: Element) -> None:
        """`story` is the body or a text box. No run may hold a field character together with anything else."""
        outside, self._open = self._open, None
        self._scan_children(story)
        self._open = outside

    def note_split(self, run: Element, new: Element) -> None:
        if run in self._innermost:
            self._innermost[new] = self._innermost[run]

    def around(self, element: Element) -> list[WordField]:
        """The fields that it stands in or belongs to, the outermost first."""
        return [each for each in self._outwards(self._innermost.get(element)) if each.is_closed][::-1]

    def computed_around(self, element: Element) -> WordField | None:
        return next((each for each in self.around(element) if each.is_computed), None)

    def _outwards(self, innermost: WordField | None) -> Iterator[WordField]:
        while innermost:
            yield innermost
            innermost = innermost.outer

    def _scan_children(self, parent: Element) -> None:
        for child in parent:
            name = local_name(child)
            if name == "r":
                self._scan_run(child)
            elif name in ("fldSimple", "hyperlink") or (name == "sdt" and is_picker(child)):
                outer = self._open
                self._open = self._innermost[child] = WordField(
                    child, child, outer, "HYPERLINK" * (name == "hyperlink")
                )
                self._open.instruction += attribute(child, "instr") or ""
                self._scan_children(child)
                self._open = outer
            elif name not in _NOT_SHOWN:
                self._scan_children(child)
                if self._open:  # a paragraph stands where its mark does
                    self._innermost[child] = self._open

    def _scan_run(self, run: Element) -> None:
        kind = attribute(run.find("{*}fldChar"), "fldCharType")
        if kind == "begin" and len(list(self._outwards(self._open))) < _MAX_DEPTH:
            self._open = WordField(run, run, self._open, is_closed=False, in_result=False)
        if current := self._open:
            self._innermost[run] = current
            for each in takewhile(lambda field: field.in_result, self._outwards(current)):
                each.letters += count_letters(run_text(run))
            current.instruction += "".join(code.text or "" for code in run.iterchildren("{*}instrText"))
            current.in_result |= kind == "separate"
            if kind == "end" and not current.is_closed:
                current.last, current.is_closed, self._open = run, True, current.outer
        for box in text_boxes(run):
            self.scan(box)
