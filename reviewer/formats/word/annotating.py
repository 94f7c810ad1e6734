"""Puts a review into a Word document: rewrites as tracked changes, and findings as comments on their words."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Container, Sequence
from dataclasses import dataclass

from reviewer.formats.reading.formatting import PICTURE
from reviewer.formats.reading.safe_xml import Element
from reviewer.formats.word.comment_writer import CommentWriter
from reviewer.formats.word.controls import prepare_controls
from reviewer.formats.word.differences import Span, cut, differences
from reviewer.formats.word.elements import enclosing, paragraph_of, run_text
from reviewer.formats.word.fields import Fields, WordField, count_letters
from reviewer.formats.word.markup import Markup
from reviewer.formats.word.run_splitting import SourceRuns
from reviewer.formats.word.tracked_changes import TrackedChanges, can_change, standing_text
from reviewer.formats.writing.labels import PRODUCT
from reviewer.formats.writing.package import Package
from reviewer.formats.writing.placing import Placed
from reviewer.formats.writing.steps import watched
from reviewer.formats.writing.summary import export_time
from reviewer.model.finding import Part
from reviewer.model.progress import Progress
from reviewer.model.report import Report, ReportRow
from reviewer.model.row import Row
from reviewer.model.spans import Piece
from reviewer.model.specification import Anchor


@dataclass(frozen=True, slots=True)
class RunSpan:
    """A run, and the stretch of a text that it shows."""

    start: int
    end: int
    run: Element


def annotate(package: Package, report: Report, rows: Sequence[Placed], progress: Progress) -> None:
    gone: dict[str, list[ReportRow]] = {}
    for entry in report.gone:
        gone.setdefault(entry.row.key, []).append(entry)
    rows = [placed for placed in rows if _has_news(placed) or placed.entry.row.key in gone]
    annotator = _Annotator(package, report, rows)
    for placed in watched(rows, progress):
        annotator.annotate(placed, gone.get(placed.entry.row.key, ()))
    annotator.remove_emptied()


def _has_news(placed: Placed) -> bool:
    row = placed.entry.row
    is_changed = row.removed or row.is_edited or row.rationale != row.imported.rationale
    return bool(is_changed or row.comment or placed.entry.findings or placed.added)


def _imported(row: Row, part: Part) -> tuple[str, tuple[Anchor, ...]]:
    source = row.imported
    return (source.text, source.anchors) if part is Part.TEXT else (source.rationale, source.rationale_anchors)


def _within(shown: Sequence[RunSpan], start: int, end: int) -> Sequence[RunSpan]:
    first = bisect_right(shown, start, key=lambda item: item.end)
    return shown[first : bisect_left(shown, end, key=lambda item: item.start)] if start < end else ()


def _edges(entry: ReportRow, part: Part) -> list[int]:
    found = (judged.finding for judged in entry.findings if judged.finding.part is part)
    return sorted({edge for finding in found for edge in (finding.start, finding.end)})


class _Annotator:
    def __init__(self, package: Package, report: Report, rows: Sequence[Placed]) -> None:
        root = package.patch(package.main)
        # Word shows this time as it stands, so it is the local one, whatever its Z says.
        markup = Markup(root, report.analyst or PRODUCT, f"{export_time(report).astimezone():%Y-%m-%dT%H:%M:%SZ}")
        anchors = (anchor for placed in rows for part in Part for anchor in _imported(placed.entry.row, part)[1])
        self._fields = Fields()
        self._source = SourceRuns(root, anchors, markup, self._fields)
        for paragraph in self._source.paragraphs():
            prepare_controls(paragraph, markup)
        self._fields.scan(root)
        self._comments = CommentWriter(package, markup, self._fields, report)
        self._changes = TrackedChanges(markup, self._fields, package.external_links())
        self._emptied: dict[Element, list[tuple[Row, Part]]] = {}  # by paragraph: what was struck there as a whole
        self._added_last: dict[Element, Element] = {}  # by paragraph: the latest new one below it

    def annotate(self, placed: Placed, gone: Sequence[ReportRow]) -> None:
        """`gone` has the findings on words that the analyst has since rewritten."""
        entry = placed.entry
        whole = self._annotate_part(entry, Part.TEXT, [])
        last = self._annotate_part(entry, Part.RATIONALE, whole)
        for earlier in gone if whole else ():
            self._comments.on_finding(earlier.row, earlier.findings[0], whole, exact=False)
        if entry.row.comment and whole:
            self._comments.add(whole, "Comment", [entry.row.comment])
        if placed.added and whole:
            # Below the rationale too, unless that stands in a cell of its own.
            ends = [paragraph_of(runs[-1]) for runs in (whole, last) if runs]
            paragraph = ends[-1] if ends[-1].getparent() is ends[0].getparent() else ends[0]
            like = self._plain_run(whole[::-1])
            # Where ids are typed, a paragraph without one would read as the end of the requirement above.
            label = re.match(
                rf"(\W?){re.escape(entry.row.imported.id)}([\].):]*\s)", standing_text(paragraph_of(whole[0]))
            )
            for added in placed.added:
                above, typed = (
                    self._added_last.get(paragraph, paragraph),
                    added.row.id.join(label.groups()) if label else "",
                )
                self._added_last[paragraph] = self._add_below(above, added, like, typed)

    def remove_emptied(self) -> None:
        """Last of all, since requirements may share a paragraph or a table's row, and others be added below them."""
        table_rows: dict[Element | None, list[Row]] = {}
        for paragraph, parts in self._emptied.items():
            if _is_only_label(standing_text(paragraph), parts):
                self._changes.delete_paragraph(paragraph)
            table_rows.setdefault(enclosing(paragraph, "tr"), []).extend(row for row, _ in parts if row.removed)
        for table_row, rows in table_rows.items():
            if table_row is None or not rows or not _holds_only(table_row, rows):
                continue
            if self._changes.can_delete_table_row(table_row):
                self._changes.delete_table_row(table_row)

    def _annotate_part(self, entry: ReportRow, part: Part, otherwise: list[Element]) -> list[Element]:
        """Returns the part's runs. What cannot be put on its own words is said on those, or on `otherwise`."""
        row = entry.row
        (old, anchors), new = _imported(row, part), "" if row.removed else row.part(part)
        edges = _edges(entry, part)
        fields = self._replaceable(self._runs_of(anchors, ()), is_deleted=not new) if old != new else {}
        pieces = differences(old, new, list(fields.values()))
        cuts = {piece.old_start for piece in pieces}
        for piece in (piece for piece in pieces if piece.same):
            shift = piece.old_start - piece.new_start
            cuts.update(start + shift for start, _ in cut(piece.new_start, piece.new_end, edges))
        before = self._runs_of(anchors, sorted(cuts))
        whole = [item.run for item in before] or otherwise
        if not whole:
            return []
        after: Sequence[RunSpan] = ()
        if old == new:
            after = before
        elif self._is_trackable(old, pieces, before, fields):
            after = self._track(new, pieces, before, edges)
            if not new:
                for paragraph in dict.fromkeys(map(paragraph_of, whole)):
                    self._emptied.setdefault(paragraph, []).append((row, part))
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
                for start, end in cut(anchor.start, anchor.end, cuts):
                    shown += [RunSpan(start, end, run) for run in source.between(start + shift, end + shift)]
        return shown

    def _replaceable(self, shown: Sequence[RunSpan], is_deleted: bool) -> dict[WordField, Span]:
        """The computed fields that show nothing beyond this text, and where they stand in it."""
        results: dict[WordField, list[RunSpan]] = {}
        for item in shown:
            if field := self._fields.computed_around(item.run):
                results.setdefault(field, []).append(item)
        return {
            field: (items[0].start, items[-1].end)
            for field, items in results.items()
            if field.letters == sum(count_letters(run_text(item.run)) for item in items)
            and (is_deleted or not field.spans_paragraphs)
        }

    def _is_trackable(
        self, old: str, pieces: Sequence[Piece], shown: Sequence[RunSpan], replaceable: Container[WordField]
    ) -> bool:
        """Not where a change touches an equation, a part of a longer field, or characters that no run holds."""
        if not shown:
            return False
        for piece in (piece for piece in pieces if not piece.same):
            touched = _within(shown, piece.old_start, piece.old_end)
            edges = [piece.old_start, *(edge for item in touched for edge in (item.start, item.end)), piece.old_end]
            gaps = (old[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
            if any(gap.replace(PICTURE, "").strip() for gap in gaps):  # a picture stays, whatever goes around it
                return False
            for item in touched:
                field = self._fields.computed_around(item.run)
                if not can_change(item.run) or (field and field not in replaceable):
                    return False
            if not touched:
                run, ahead = _neighbour(shown, piece.old_start)
                field = self._fields.computed_around(run)
                if not can_change(run) or (field and not _is_at_edge(field, run, ahead)):
                    return False
        return True

    def _track(self, new: str, pieces: Sequence[Piece], before: list[RunSpan], edges: list[int]) -> list[RunSpan]:
        """Make the changes, and return the runs that show the new text."""
        after: list[RunSpan] = []
        for piece in pieces:
            old_runs = _within(before, piece.old_start, piece.old_end)
            if piece.same:
                shift = piece.new_start - piece.old_start
                after += [RunSpan(item.start + shift, item.end + shift, item.run) for item in old_runs]
                continue
            struck = [item.run for item in old_runs]
            self._changes.delete(struck)
            run, ahead = (struck[-1], False) if struck else _neighbour(before, piece.old_start)
            beside, like = self._clear_of_fields(run, ahead, struck), struck[0] if struck else run
            if beside is not run:
                nearest = sorted(before, key=lambda item: abs(item.start - piece.old_start))
                like = self._plain_run([item.run for item in nearest])
            for start, end in cut(piece.new_start, piece.new_end, edges):
                beside, ahead = self._changes.insert(new[start:end], beside, like, ahead), False
                after.append(RunSpan(start, end, beside))
        return after

    def _clear_of_fields(self, run: Element, ahead: bool, struck: Sequence[Element]) -> Element:
        """What new words go next to: the run, or the end of its field. Only words amid a link's text join the link."""
        for field in self._fields.around(run):
            joins = field in self._fields.around(struck[0]) if struck else not _is_at_edge(field, run, ahead)
            if field.is_computed or field.is_deleted or not joins:
                return field.first if ahead else field.last
        return run

    def _plain_run(self, runs: Sequence[Element]) -> Element:
        """The first that does not have the look of a link or a field."""
        return next((run for run in runs if not self._fields.around(run)), runs[0])

    def _add_below(self, above: Element, entry: ReportRow, like: Element, label: str) -> Element:
        paragraph, text = self._changes.insert_paragraph(above), entry.row.text
        if label:
            self._changes.append(label, paragraph, like)
        spans = cut(0, len(text), _edges(entry, Part.TEXT))
        shown = [RunSpan(start, end, self._changes.append(text[start:end], paragraph, like)) for start, end in spans]
        whole = [item.run for item in shown] or [like]
        self._comment(entry, Part.TEXT, shown, whole)
        self._comment(entry, Part.RATIONALE, (), whole)
        if entry.row.comment:
            self._comments.add(whole, "Comment", [entry.row.comment])
        return paragraph


def _neighbour(shown: Sequence[RunSpan], offset: int) -> tuple[Element, bool]:
    """The run next to which words go in at `offset`, and whether they go ahead of it."""
    at = bisect_right(shown, offset, key=lambda item: item.end)
    starts_here = at < len(shown) and shown[at].start == offset
    if at == 0 or (starts_here and shown[at - 1].end < offset):
        return shown[at].run, True
    return shown[at - 1].run, False


def _is_at_edge(field: WordField, run: Element, ahead: bool) -> bool:
    return field.starts_with(run) if ahead else field.ends_with(run)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def _is_only_label(text: str, parts: Sequence[tuple[Row, Part]]) -> bool:
    """Whether `text` is no more than the ids of the requirements, or the word that introduces a rationale."""
    if all(part is Part.RATIONALE for _, part in parts):
        return len(re.findall(r"\w+", text)) <= 1
    return _letters(text) in ("", *(_letters(name) for row, _ in parts for name in (row.id, *row.imported.aliases)))


def _holds_only(table_row: Element, rows: Sequence[Row]) -> bool:
    """Whether all that is left in a table's row are the ids and the other columns of those requirements."""
    sources = [row.imported for row in rows]
    values = [value for each in sources for value in (each.id, *each.aliases, *dict(each.columns).values())]
    return {_letters(standing_text(cell)) for cell in table_row.iter("{*}tc")} <= {"", *map(_letters, values)}
