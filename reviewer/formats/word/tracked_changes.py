"""Tracked changes. Rejecting them gives back the document as it was, other people's changes included."""

from reviewer.formats.reading.safe_xml import Element, local_name
from reviewer.formats.word.elements import DELETIONS, INSERTIONS, attribute, parent_of, run_text
from reviewer.formats.word.markup import Markup

_NOT_INHERITED = ("rPrChange", "ins", "del", "vertAlign")
_AFTER_MARK_PROPERTIES = ("sectPr", "pPrChange")


def _with_deletion(run: Element) -> Element:
    """The run, or the deletion that we wrapped it in."""
    parent = parent_of(run)
    return parent if local_name(parent) == "del" else run


def can_change(run: Element) -> bool:
    """Word tracks an equation differently, and refills a control that is bound to data."""
    return all(
        local_name(above) != "oMath" and above.find("{*}sdtPr/{*}dataBinding") is None
        for above in run.iterancestors("{*}oMath", "{*}sdt")
    )


class TrackedChanges:
    def __init__(self, markup: Markup) -> None:
        self._markup = markup

    def delete(self, run: Element) -> None:
        if _with_deletion(run) is run:
            run.addprevious(deletion := self._markup.signed("del"))
            deletion.append(run)
            for text in run.iterchildren("{*}t"):
                text.tag = self._markup.name("delText")

    def insert(self, text: str, beside: Element, like: Element, before: bool = False) -> Element:
        """Insert a run after `beside` or before it, in the formatting of `like`."""
        insertion = self._markup.signed("ins", self._markup.run(text, self._formatting(like)))
        place = _with_deletion(beside)
        parent = parent_of(place)
        if local_name(parent) in INSERTIONS:  # insertions do not nest, so that one is cut in two
            later = [*([place] if before else []), *place.itersiblings()]
            if later and later[0] is not parent[0]:
                parent.addnext(rest := self._markup.shell(parent))
                rest.extend(later)
                before = False
            place = parent
        (place.addprevious if before else place.addnext)(insertion)
        return insertion[0]

    def insert_paragraph(self, after: Element) -> Element:
        """As when Enter is pressed at the end of `after`: its mark is the new one, and its old mark moves down."""
        new = self._markup.make("p", *map(self._markup.copy, after.iterchildren("{*}pPr")))
        after.addnext(new)
        for section in after.findall("{*}pPr/{*}sectPr"):
            parent_of(section).remove(section)
        mark = self._mark_of(after)
        for change in [child for child in mark if local_name(child) in INSERTIONS + DELETIONS]:
            mark.remove(change)
        mark.insert(0, self._markup.signed("ins"))
        return new

    def append(self, text: str, paragraph: Element, like: Element) -> Element:
        paragraph.append(self._markup.signed("ins", run := self._markup.run(text, self._formatting(like))))
        return run

    def delete_paragraph(self, paragraph: Element, label: str) -> None:
        """Remove a paragraph in which no more than a requirement's label is left."""
        left = "".join(run_text(run) for run in paragraph.iter("{*}r") if _with_deletion(run) is run)
        if "".join(filter(str.isalnum, left)) not in ("", "".join(filter(str.isalnum, label))):
            return
        for run in list(paragraph.iter("{*}r")):
            if all(local_name(child) in ("rPr", "t", "tab") for child in run) and can_change(run):
                self.delete(run)
        following = next(paragraph.itersiblings("{*}p", "{*}tbl", "{*}sdt"), None)
        # The last paragraph of a cell or a section must stay.
        if following is not None and local_name(following) == "p" and paragraph.find("{*}pPr/{*}sectPr") is None:
            mark = self._mark_of(paragraph)
            if mark.find("{*}del") is None:
                mark.insert(len(mark.findall("{*}ins")), self._markup.signed("del"))

    def _mark_of(self, paragraph: Element) -> Element:
        """The properties of the paragraph mark, made if need be."""
        properties = paragraph.find("{*}pPr")
        if properties is None:
            paragraph.insert(0, properties := self._markup.make("pPr"))
        mark = properties.find("{*}rPr")
        if mark is None:
            at = sum(local_name(child) not in _AFTER_MARK_PROPERTIES for child in properties)
            properties.insert(at, mark := self._markup.make("rPr"))
        return mark

    def _formatting(self, like: Element) -> Element:
        """New words look like their neighbour, unless that is raised or set in a font of symbols."""
        kept = (
            self._markup.copy(item)
            for item in like.iterfind("{*}rPr/*")
            if local_name(item) not in _NOT_INHERITED
            and not (attribute(item, "ascii") or "").startswith(("Symbol", "Wingdings", "Webdings"))
        )
        return self._markup.make("rPr", *kept)
