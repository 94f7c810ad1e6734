"""Finds the runs that a reader's anchors name, and splits them where a comment or a change begins or ends."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable

from reviewer.formats.reading.safe_xml import Element, local_name
from reviewer.formats.word.elements import paragraph_of, parent_of, place_of, run_pieces
from reviewer.formats.word.fields import Fields
from reviewer.formats.word.markup import Markup, set_text
from reviewer.model.specification import Anchor


class SourceRun:
    """A run as the reader saw it, which by now may be several."""

    def __init__(self, run: Element, markup: Markup, fields: Fields) -> None:
        self.original, self._markup, self._fields = run, markup, fields
        self._parts: list[Element] = []  # each shows one text, tab, break or symbol
        self._edges = [0]  # their offsets, and the end

    def between(self, start: int, end: int) -> list[Element]:
        """Runs that show just those characters."""
        self.separate()
        self._cut(start)
        self._cut(end)
        return self._parts[bisect_left(self._edges, start) : bisect_left(self._edges, end)]

    def separate(self) -> None:
        """A run for each child, so that deleting words does not take a picture or a footnote with them."""
        if self._parts:
            return
        lengths = {child: len(text) for child, text in run_pieces(self.original)}
        run = self.original
        for number, child in enumerate([child for child in run if local_name(child) != "rPr"]):
            run = self._after(run, child) if number else run
            if lengths.get(child):
                self._parts.append(run)
                self._edges.append(self._edges[-1] + lengths[child])

    def _cut(self, offset: int) -> None:
        at = bisect_right(self._edges, offset) - 1
        text = self._parts[at].find("{*}t") if at < len(self._parts) else None
        if text is not None and (inner := offset - self._edges[at]):
            whole, rest = text.text or "", self._markup.shell(text)
            set_text(text, whole[:inner])
            set_text(rest, whole[inner:])
            self._parts.insert(at + 1, self._after(self._parts[at], rest))
            self._edges.insert(at + 1, offset)

    def _after(self, run: Element, content: Element) -> Element:
        new = self._markup.shell(run)
        new.extend([*map(self._markup.copy, run.iterchildren("{*}rPr")), content])
        run.addnext(new)
        self._fields.note_split(run, new)
        return new


class SourceRuns:
    def __init__(self, root: Element, anchors: Iterable[Anchor], markup: Markup, fields: Fields) -> None:
        """Every anchor is resolved now, because the first change renumbers paragraphs and runs."""
        wanted = {(anchor.place, anchor.run) for anchor in anchors}
        places = {place for place, _ in wanted}
        self._runs: dict[tuple[str, int | None], SourceRun] = {
            (place, number): SourceRun(run, markup, fields)
            for index, paragraph in enumerate(root.iter("{*}p"))
            if (place := place_of(index)) in places
            for number, run in enumerate(paragraph.iter("{*}r"))
            if (place, number) in wanted
        }
        # Some programs put a whole field into one run, with the text around it.
        known = {source.original: source for source in self._runs.values()}
        for run in dict.fromkeys(map(parent_of, root.iter("{*}fldChar"))):
            (known.get(run) or SourceRun(run, markup, fields)).separate()

    def paragraphs(self) -> list[Element]:
        return list(dict.fromkeys(paragraph_of(source.original) for source in self._runs.values()))

    def find(self, anchor: Anchor) -> SourceRun | None:
        return self._runs.get((anchor.place, anchor.run))
