"""Plans a new revision of a document: its rows take the new source's words and order, and keep the review."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from reviewer.extraction import requirement_from
from reviewer.host.memory import without_cycle_collection
from reviewer.model.action import Change
from reviewer.model.export_record import ExportedRow
from reviewer.model.progress import Progress, silent
from reviewer.model.row import Document, LastRevision, Row, RowChange
from reviewer.model.specification import Requirement, Role, Specification
from reviewer.review.importing import document_of, require_requirements
from reviewer.review.lineage import Lineage
from reviewer.review.merge_plan import Answers, Merge, MergeKind, MergeQuestion, Resolution
from reviewer.review.review import Review
from reviewer.review.revisions.alignment import heading
from reviewer.review.revisions.pairing import DoubtfulPair, pair_up
from reviewer.review.revisions.regrouping import is_read_differently, moved_decisions
from reviewer.review.revisions.revised_rows import RowReviser
from reviewer.review.revisions.similarity import plain


class Revision:
    """Pairs the rows once. Calling it gives the merge for the analyst's answers."""

    @without_cycle_collection()
    def __init__(
        self,
        review: Review,
        document: Document,
        specification: Specification,
        path: Path | None,
        progress: Progress = silent,
        sent: Sequence[ExportedRow] = (),
        sha256: str = "",
    ) -> None:
        """`sent` are the rows of the annotated copy that the revision was made from, if any.

        `sha256` is that of the file as it came, where our own tracked changes were taken out of it.
        """
        require_requirements(specification)
        self._state, self._specification, self._before = review.state, specification, document
        self._after = replace(document_of(specification, path), key=document.key, revision=document.revision + 1)
        self._after = replace(self._after, sha256=sha256 or self._after.sha256)
        is_same_file = self._after.sha256 == document.sha256
        self._is_held = is_same_file and not is_read_differently(review, document, specification)
        own = (row for row in review.state.rows.values() if row.document == document.key)
        self._rows = sorted(own, key=lambda row: row.position)
        self._lineage = Lineage(review.state)
        present = [row for row in self._rows if not row.is_dropped]
        rewrites = {row.key: row.text for row in present if row.is_edited and not row.removed}
        self._sent = {row.key: row for row in sent}
        rewrites |= {
            row.key: one.text
            for row in present
            if (one := self._sent.get(row.key)) and one.text not in ("", row.imported.text)
        }
        self._pairing = pair_up([row.imported for row in present], specification.requirements, rewrites, progress)
        read = {passage.requirement for passage in review.passages(document)}
        self._pulled_in = [row for row in present if row.imported.text and row.key not in read]
        self._left_out = {
            number: requirement_from(passage)
            for number, passage in enumerate(specification.passages)
            if passage.role is not Role.REQUIREMENT
        }
        self._returning = self._find_returning()

    @without_cycle_collection()
    def __call__(self, answers: Answers) -> Merge:
        if self._is_held:
            return Merge(MergeKind.REVISION, self._after.name)
        merge = Merge(MergeKind.REVISION, self._after.name, notes=list(self._after.doubts))
        if self._pairing.renumbered:
            merge.notes.append("The ids were renumbered, so the requirements were matched by their wording first.")
        keys = self._keys(answers, merge)
        rows = self._state.rows
        keys |= self._passages_for(set(keys.values()))
        taken = set(keys.values())
        arrived = [self._rekeyed(found, keys) for found in self._in_order(keys)]
        moved = _moved([(rows[new.key], new) for new in arrived if new.key in taken])
        reviser = RowReviser(self._state, self._after, self._sent, answers, merge)
        left_out = {plain(found.text) for found in self._left_out.values()}

        def unmatched(row: Row) -> Row:
            return reviser.unmatched(row, is_left_out=plain(row.imported.text) in left_out)

        # A row that the new revision lacks stays below the row that it stood below.
        below: dict[str | None, list[Row]] = defaultdict(list)
        above = None
        for row in self._rows:
            if row.key not in taken:
                below[above].append(row)
            elif row.key not in moved or self._lineage.heirs(row):  # only its own parts move with a row
                above = row.key
        revised = list(map(unmatched, below[None]))
        for new in arrived:
            old = rows.get(new.key)
            revised.append(reviser.matched(old, new, moved=new.key in moved) if old else reviser.added(new))
            revised += (_beside(unmatched(row), rows[new.key], new) for row in below.get(new.key, ()))
        merge.entries.sort(key=lambda entry: entry.what == (RowChange.RENUMBERED,))  # they would bury the rest
        merge.changes = [Change(self._before, self._after)]
        merge.changes += (Change(rows.get(row.key), row) for row in self._positioned(revised))
        merge.changes += moved_decisions(self._state, revised)
        merge.revision = self._after, self._stored(keys)
        return merge

    def _find_returning(self) -> dict[str, str]:
        """Rows that an earlier revision removed come back, with their decisions, when their very words do."""
        rows = self._state.rows
        dropped = defaultdict(list)
        for row in (row for row in self._rows if row.is_dropped):
            dropped[plain(row.imported.text), row.imported.lead_in].append(row.key)
        keys = dict(self._pairing.sure)
        returning = {}
        for found in self._specification.requirements if dropped else ():
            waiting = dropped.get((plain(found.text), keys.get(found.lead_in or "", found.lead_in)))
            # Its own words outweigh a likeness to another row.
            is_taken = found.key in keys and plain(found.text) in _wordings(rows[keys[found.key]])
            if waiting and not is_taken:
                returning[found.key] = keys[found.key] = waiting.pop()
        return returning

    def _keys(self, answers: Answers, merge: Merge) -> dict[str, str]:
        """The row's key for each of the reader's keys that has a row already."""
        keys = {**self._pairing.sure, **self._returning}
        found = {requirement.key: requirement for requirement in self._specification.requirements}
        for doubt in (doubt for doubt in self._pairing.doubts if doubt.new not in keys):
            if doubt.follows_lead_in:
                if keys.get(found[doubt.new].lead_in or "") == self._state.rows[doubt.old].imported.lead_in:
                    keys[doubt.new] = doubt.old
                continue
            question = _question(doubt, self._state.rows[doubt.old], found[doubt.new], answers)
            is_moot = doubt.presumed_same and question.ours == question.theirs and not self._has_work(doubt.old)
            if not is_moot:
                merge.questions.append(question)
            if question.answer is Resolution.SAME:
                keys[doubt.new] = doubt.old
        return keys

    def _has_work(self, key: str) -> bool:
        row = replace(self._state.rows[key], last_revision=LastRevision())
        return row != Row.of(row.imported, row.document, row.position) or bool(self._state.decisions.get(key))

    def _rekeyed(self, found: Requirement, keys: Mapping[str, str]) -> Requirement:
        lead_in = found.lead_in
        if lead_in and lead_in in keys:
            lead_in = self._lineage.home(self._state.rows[keys[lead_in]]).key
        return replace(found, key=keys.get(found.key, found.key), lead_in=lead_in)

    def _passages_for(self, taken: set[str]) -> Mapping[str, str]:
        """What the analyst pulled in is no requirement to the reader, so it is looked for among the other passages."""
        wanted = [row.imported for row in self._pulled_in if row.key not in taken]
        return pair_up(wanted, list(self._left_out.values())).sure if wanted else {}

    def _in_order(self, keys: Mapping[str, str]) -> Iterator[Requirement]:
        """The new requirements, with the pulled-in passages at their places among them."""
        below: dict[str | None, list[Requirement]] = defaultdict(list)
        above = None
        for number, passage in enumerate(self._specification.passages):
            above = passage.requirement or above
            if number in self._left_out and self._left_out[number].key in keys:
                below[above].append(self._left_out[number])
        yield from below[None]
        for found in self._specification.requirements:
            yield from (found, *below.get(found.key, ()))

    def _positioned(self, revised: Sequence[Row]) -> list[Row]:
        """Between the documents before and after this one."""
        low = self._rows[0].position
        later = (row.position for row in self._state.rows.values() if row.document != self._before.key)
        step = (min((high for high in later if high > low), default=low + len(revised)) - low) / len(revised)
        return [replace(row, position=low + step * number) for number, row in enumerate(revised)]

    def _stored(self, keys: Mapping[str, str]) -> Specification:
        passages = tuple(
            replace(passage, requirement=keys.get(key, key)) if (key := passage.requirement) else passage
            for passage in self._specification.passages
        )
        return replace(self._specification, passages=passages)


def _wordings(row: Row) -> tuple[str, str]:
    return plain(row.imported.text), plain(row.text)


def _question(doubt: DoubtfulPair, old: Row, new: Requirement, answers: Answers) -> MergeQuestion:
    key = f"{doubt.old}/pair"
    answer = answers.get(key, Resolution.SAME if doubt.presumed_same else Resolution.DIFFERENT)
    options = (Resolution.SAME, Resolution.DIFFERENT)
    return MergeQuestion(key, old.id, doubt.reason, old.imported.text or old.text, new.text, options, answer, new.id)


def _beside(row: Row, above: Row, now: Requirement) -> Row:
    """A row of the analyst's own follows its neighbour into a renamed or renumbered section."""
    if row.imported.text or row.imported.section != above.imported.section:
        return row
    return replace(row, imported=replace(row.imported, section=now.section))


def _moved(pairs: Sequence[tuple[Row, Requirement]]) -> set[str]:
    """Rows that left the order of the others, their lead-in, or a section that is still there."""
    pairs = [(old, new) for old, new in pairs if old.imported.text and not old.is_dropped]
    headings = {section: heading(section) for old, new in pairs for section in (old.imported.section, new.section)}
    remaining = {headings[new.section] for _, new in pairs}
    moved = set()
    for old, new in pairs:
        was = headings[old.imported.section]
        if old.imported.lead_in != new.lead_in or (was != headings[new.section] and was in remaining):
            moved.add(old.key)
    rest = [old for old, _ in pairs if old.key not in moved]
    in_order = longest_increasing([old.position for old in rest])
    return moved | {old.key for number, old in enumerate(rest) if number not in in_order}


def longest_increasing(values: Sequence[float]) -> set[int]:
    """The indexes of a longest increasing subsequence."""
    ends: list[int] = []
    before: list[int | None] = []
    for number, value in enumerate(values):
        length = bisect_left(ends, value, key=values.__getitem__)
        before.append(ends[length - 1] if length else None)
        ends[length : length + 1] = [number]
    found = set()
    last = ends[-1] if ends else None
    while last is not None:
        found.add(last)
        last = before[last]
    return found
