"""Puts a review into a Word document: rewrites as tracked changes, and findings as comments on their words."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from reviewer.formats.reading.safe_xml import Element
from reviewer.formats.word.comment_writer import CommentWriter
from reviewer.formats.word.elements import paragraph_of
from reviewer.formats.word.markup import Markup
from reviewer.formats.word.run_splitting import SourceRuns
from reviewer.formats.word.tracked_changes import TrackedChanges, can_change
from reviewer.formats.writing.labels import PRODUCT
from reviewer.formats.writing.package import Package
from reviewer.formats.writing.placing import Placed
from reviewer.formats.writing.steps import watched
from reviewer.formats.writing.summary import timestamp
from reviewer.model.finding import Part
from reviewer.model.progress import Progress
from reviewer.model.report import Report, ReportRow
from reviewer.model.row import Row
from reviewer.model.spans import Piece, compare
from reviewer.model.specification import Anchor


@dataclass(frozen=True, slots=True)
class RunSpan:
    """A run, and the stretch of a text that it shows."""

    start: int
    end: int
    run: Element


def annotate(package: Package, report: Report, rows: Sequence[Placed], progress: Progress) -> None:
    annotator = _Annotator(package, report, rows)
    for placed in watched(rows, progress):
        annotator.annotate(placed)


def _imported(row: Row, part: Part) -> tuple[str, tuple[Anchor, ...]]:
    source = row.imported
    return (source.text, source.anchors) if part is Part.TEXT else (source.rationale, source.rationale_anchors)


def _differences(old: str, new: str) -> list[Piece]:
    """Changes that touch, or that only a space parts, are one change: that is how a person would retype them."""
    pieces: list[Piece] = []
    for piece in compare(old, new) if old != new else (Piece(0, len(old), 0, len(old), True),):
        if not piece.same:
            if len(pieces) > 1 and pieces[-1].same and not pieces[-2].same and _is_space(old, pieces[-1]):
                pieces.pop()
            if pieces and not pieces[-1].same:
                piece = replace(pieces.pop(), old_end=piece.old_end, new_end=piece.new_end)
        pieces.append(piece)
    return pieces


def _is_space(old: str, piece: Piece) -> bool:
    return old[piece.old_start : piece.old_end] == " "


def _within(shown: Sequence[RunSpan], start: int, end: int) -> Sequence[RunSpan]:
    first = bisect_right(shown, start, key=lambda item: item.end)
    return shown[first : bisect_left(shown, end, key=lambda item: item.start)] if start < end else ()


def _spans(start: int, end: int, cuts: Sequence[int]) -> Iterator[tuple[int, int]]:
    """`start` to `end`, in pieces that end at the sorted `cuts`."""
    if start < end:
        yield from pairwise([start, *cuts[bisect_right(cuts, start) : bisect_left(cuts, end)], end])


def _edges(entry: ReportRow, part: Part) -> list[int]:
    found = (judged.finding for judged in entry.findings if judged.finding.part is part)
    return sorted({edge for finding in found for edge in (finding.start, finding.end)})


class _Annotator:
    def __init__(self, package: Package, report: Report, rows: Sequence[Placed]) -> None:
        root = package.patch(package.main)
        markup = Markup(root, report.analyst or PRODUCT, timestamp(report))
        anchors = (anchor for placed in rows for part in Part for anchor in _imported(placed.entry.row, part)[1])
        self._source = SourceRuns(root, anchors, markup)
        self._comments = CommentWriter(package, markup, report)
        self._changes = TrackedChanges(markup)

    def annotate(self, placed: Placed) -> None:
        entry, row = placed.entry, placed.entry.row
        is_changed = row.removed or row.is_edited or row.rationale != row.imported.rationale
        if not (is_changed or entry.findings or placed.added):
            return
        whole = self._annotate_part(entry, Part.TEXT, [])
        last = self._annotate_part(entry, Part.RATIONALE, whole)
        if placed.added and whole:
            # Below the rationale too, unless that stands in a cell of its own.
            ends = [paragraph_of(runs[-1]) for runs in (whole, last) if runs]
            paragraph = ends[-1] if ends[-1].getparent() is ends[0].getparent() else ends[0]
            for added in placed.added:
                paragraph = self._add_below(paragraph, added, like=whole[-1])

    def _annotate_part(self, entry: ReportRow, part: Part, otherwise: list[Element]) -> list[Element]:
        """Returns the part's runs. What cannot be put on its own words is said on those, or on `otherwise`."""
        row = entry.row
        (old, anchors), new = _imported(row, part), "" if row.removed else row.part(part)
        edges = _edges(entry, part)
        pieces = _differences(old, new)
        cuts = {piece.old_start for piece in pieces}
        for piece in (piece for piece in pieces if piece.same):
            shift = piece.old_start - piece.new_start
            cuts.update(start + shift for start, _ in _spans(piece.new_start, piece.new_end, edges))
        before = self._runs_of(anchors, sorted(cuts))
        whole = [item.run for item in before] or otherwise
        if not whole:
            return []
        after: Sequence[RunSpan] = ()
        if old == new:
            after = before
        elif _is_trackable(old, pieces, before):
            after = self._track(new, pieces, before, edges)
            if not new:
                for paragraph in dict.fromkeys(map(paragraph_of, whole)):
                    self._changes.delete_paragraph(paragraph, row.id)
        else:
            name = "wording" if part is Part.TEXT else "rationale"
            self._comments.add(whole, f"Proposed {name}" if new else f"Proposed: delete this {name}", [new])
        self._comment(entry, part, after, whole)
        return [item.run for item in before]

    def _comment(self, entry: ReportRow, part: Part, shown: Sequence[RunSpan], otherwise: Sequence[Element]) -> None:
        for judged in (judged for judged in entry.findings if judged.finding.part is part):
            runs = [item.run for item in _within(shown, judged.finding.start, judged.finding.end)]
            self._comments.on_finding(entry.row, judged, runs or otherwise, exact=bool(runs))

    def _runs_of(self, anchors: Sequence[Anchor], cuts: Sequence[int]) -> list[RunSpan]:
        shown = []
        for anchor in anchors:
            if source := self._source.find(anchor):
                shift = anchor.offset - anchor.start
                for start, end in _spans(anchor.start, anchor.end, cuts):
                    shown += [RunSpan(start, end, run) for run in source.between(start + shift, end + shift)]
        return shown

    def _track(self, new: str, pieces: Sequence[Piece], before: list[RunSpan], edges: list[int]) -> list[RunSpan]:
        """Make the changes, and return the runs that show the new text."""
        after: list[RunSpan] = []
        for piece in pieces:
            old_runs = _within(before, piece.old_start, piece.old_end)
            if piece.same:
                shift = piece.new_start - piece.old_start
                after += [RunSpan(item.start + shift, item.end + shift, item.run) for item in old_runs]
                continue
            for item in old_runs:
                self._changes.delete(item.run)
            beside, ahead = (old_runs[-1].run, False) if old_runs else _neighbour(before, piece.old_start)
            like = old_runs[0].run if old_runs else beside
            for start, end in _spans(piece.new_start, piece.new_end, edges):
                beside, ahead = self._changes.insert(new[start:end], beside, like, ahead), False
                after.append(RunSpan(start, end, beside))
        return after

    def _add_below(self, above: Element, entry: ReportRow, like: Element) -> Element:
        paragraph, text = self._changes.insert_paragraph(above), entry.row.text
        spans = _spans(0, len(text), _edges(entry, Part.TEXT))
        shown = [RunSpan(start, end, self._changes.append(text[start:end], paragraph, like)) for start, end in spans]
        whole = [item.run for item in shown] or [like]
        self._comment(entry, Part.TEXT, shown, whole)
        self._comment(entry, Part.RATIONALE, (), whole)
        return paragraph


def _neighbour(shown: Sequence[RunSpan], offset: int) -> tuple[Element, bool]:
    """The run next to which words go in at `offset`, and whether they go ahead of it."""
    at = bisect_right(shown, offset, key=lambda item: item.end)
    starts_here = at < len(shown) and shown[at].start == offset
    if at == 0 or (starts_here and shown[at - 1].end < offset):
        return shown[at].run, True
    return shown[at - 1].run, False


def _is_trackable(old: str, pieces: Sequence[Piece], shown: Sequence[RunSpan]) -> bool:
    """Not where a change touches an equation, or characters that no run holds, such as an automatic number."""
    if not shown:
        return False
    for piece in (piece for piece in pieces if not piece.same):
        touched = _within(shown, piece.old_start, piece.old_end)
        edges = [piece.old_start, *(edge for item in touched for edge in (item.start, item.end)), piece.old_end]
        if any(old[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True)):
            return False
        if not all(map(can_change, [item.run for item in touched] or [_neighbour(shown, piece.old_start)[0]])):
            return False
    return True
