"""Tracked changes. Rejecting them gives back the document as it was, other people's changes included."""

from collections.abc import Mapping, Sequence

from reviewer.formats.reading.safe_xml import Element, local_name
from reviewer.formats.word.controls import allow_rich_text, is_read_only
from reviewer.formats.word.elements import (
    DELETIONS,
    INSERTIONS,
    attribute,
    enclosing,
    paragraph_of,
    parent_of,
    run_text,
)
from reviewer.formats.word.fields import Fields, WordField
from reviewer.formats.word.markup import Markup, set_text

_NOT_INHERITED = ("rPrChange", "ins", "del", "vertAlign")
_AFTER_MARK_PROPERTIES = ("sectPr", "pPrChange")
_DELETED_NAMES = {"t": "delText", "instrText": "delInstrText"}
_PICTURES = ("drawing", "pict", "object", "AlternateContent")
_LINK_SWITCHES = {"anchor": "l", "tooltip": "o", "tgtFrame": "t"}


def _with_deletion(run: Element) -> Element:
    """The run, or the deletion that it stands in."""
    parent = parent_of(run)
    return parent if local_name(parent) == "del" else run


def _standing_runs(parent: Element) -> list[Element]:
    return [run for run in parent.iter("{*}r") if enclosing(run, *DELETIONS) is None]


def standing_text(parent: Element) -> str:
    return "".join(map(run_text, _standing_runs(parent)))


def can_change(run: Element) -> bool:
    """Word tracks an equation differently."""
    return enclosing(run, "oMath") is None and not any(map(is_read_only, run.iterancestors("{*}sdt")))


class TrackedChanges:
    def __init__(self, markup: Markup, fields: Fields, links: Mapping[str, str]) -> None:
        """`links` has the addresses of the document's hyperlinks, by relationship id."""
        self._markup, self._fields, self._links = markup, fields, links

    def delete(self, runs: Sequence[Element]) -> None:
        """A computed field goes whole with any of its runs, and a link with the last of its text."""
        for run in runs:
            if field := self._fields.computed_around(run):
                self._delete_field(field)
            else:
                self._delete_run(run)
        for link in dict.fromkeys(link for run in runs for link in self._fields.around(run)):
            if not any(map(run_text, link.runs())):
                self._delete_field(link)

    def insert(self, text: str, beside: Element, like: Element, before: bool = False) -> Element:
        """Insert a run after `beside` or before it, in the formatting of `like`."""
        insertion = self._markup.signed("ins", self._markup.run(text, self._formatting(like)))
        place = _with_deletion(beside)
        # The range that marks a control as deleted reaches just outside it.
        edge = place.getprevious() if before else place.getnext()
        if local_name(place) == "sdt" and edge is not None and local_name(edge).startswith("customXmlDelRange"):
            place = edge
        for control in place.iterancestors("{*}sdt"):
            allow_rich_text(control)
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
        if field := self._fields.computed_around(after):  # it runs on past this paragraph
            after = paragraph_of(field.last)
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

    def delete_paragraph(self, paragraph: Element) -> None:
        """Its label, fields, footnotes and controls go too, or they would join the next paragraph. A picture stays."""
        standing = [run for run in _standing_runs(paragraph) if paragraph_of(run) is paragraph]
        doomed = [run for run in standing if self._goes_with_paragraph(run)]
        self.delete(doomed)
        left = (child for run in _standing_runs(paragraph) for child in run)
        if any(local_name(child) in (*_PICTURES, "t") for child in left):
            return
        for control in list(paragraph.iter("{*}sdt")):
            self._delete_control(control)
        following = next(paragraph.itersiblings("{*}p", "{*}tbl", "{*}sdt"), None)
        # The last paragraph of a cell or a section must stay.
        if following is not None and local_name(following) == "p" and paragraph.find("{*}pPr/{*}sectPr") is None:
            self._delete_mark(paragraph)

    def delete_table_row(self, row: Element) -> None:
        self.delete(_standing_runs(row))
        for paragraph in row.iter("{*}p"):
            self._delete_mark(paragraph)
        properties = row.find("{*}trPr")
        if properties is None:
            row.insert(len(row.findall("{*}tblPrEx")), properties := self._markup.make("trPr"))
        properties.insert(len(properties) - len(properties.findall("{*}trPrChange")), self._markup.signed("del"))

    def can_delete_table_row(self, row: Element) -> bool:
        """Not if rows below share one of its cells."""
        merges = any(attribute(merge) == "restart" for merge in row.iter("{*}vMerge"))
        return not merges and all(can_change(run) and self._is_confined(run) for run in _standing_runs(row))

    def _goes_with_paragraph(self, run: Element) -> bool:
        stays = any(
            local_name(child) in (*_PICTURES, "commentReference") or attribute(child, "type") == "page" for child in run
        )
        return not stays and can_change(run) and self._is_confined(run)

    def _is_confined(self, run: Element) -> bool:
        """Whether deleting it would leave other paragraphs alone."""
        return not any(field.spans_paragraphs and not field.is_deleted for field in self._fields.around(run))

    def _delete_run(self, run: Element) -> None:
        if _with_deletion(run) is not run:
            return
        for control in run.iterancestors("{*}sdt"):
            allow_rich_text(control)
        run.addprevious(deletion := self._markup.signed("del"))
        deletion.append(run)
        for child in run:
            if name := _DELETED_NAMES.get(local_name(child)):
                child.tag = self._markup.name(name)

    def _delete_field(self, field: WordField) -> None:
        if field.is_deleted:
            return
        runs = list(field.runs())
        for run in runs:
            self._delete_run(run)
        for each in dict.fromkeys([field, *(inner for run in runs for inner in self._inside(field, run))]):
            each.is_deleted = True
            if local_name(each.first) == "sdt":
                self._delete_control(each.first)
            elif local_name(each.first) != "r":
                self._delete_wrapper(each)

    def _inside(self, field: WordField, run: Element) -> list[WordField]:
        around = self._fields.around(run)
        return around[around.index(field) :] if field in around else []

    def _delete_wrapper(self, field: WordField) -> None:
        """A simple field or a hyperlink cannot be marked as deleted, so it becomes a complex field, as in Word."""
        make, wrapper = self._markup.make, field.first
        set_text(code := make("instrText"), attribute(wrapper, "instr") or self._link_instruction(wrapper))
        begin, separate, end = (make("r", make("fldChar", fldCharType=kind)) for kind in ("begin", "separate", "end"))
        codes = [begin, make("r", code), separate]
        for element in (*codes, *(child for child in wrapper if local_name(child) != "fldData"), end):
            wrapper.addprevious(element)
        parent_of(wrapper).remove(wrapper)
        field.first, field.last = begin, end
        for run in (*codes, end):
            self._delete_run(run)

    def _link_instruction(self, link: Element) -> str:
        def quoted(value: str) -> str:
            return '"' + value.replace("\\", "\\\\").replace('"', '\\"') + '"'

        ids = (str(value) for name, value in link.items() if str(name).endswith("}id"))
        words = [quoted(self._links[each]) for each in ids if each in self._links]
        words += [f"\\{to} {quoted(value)}" for name, to in _LINK_SWITCHES.items() if (value := attribute(link, name))]
        return f" HYPERLINK {' '.join(words)} "

    def _delete_control(self, control: Element) -> None:
        """Word tracks a control's two ends. An emptied control would show its placeholder."""
        content, before = control.find("{*}sdtContent"), control.getprevious()
        if content is None or (before is not None and local_name(before) == "customXmlDelRangeStart"):
            return
        opening, closing = (self._markup.signed("customXmlDelRangeStart") for _ in range(2))
        control.addprevious(opening)
        content.insert(0, self._markup.make("customXmlDelRangeEnd", id=attribute(opening, "id") or ""))
        content.append(closing)
        control.addnext(self._markup.make("customXmlDelRangeEnd", id=attribute(closing, "id") or ""))

    def _delete_mark(self, paragraph: Element) -> None:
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
