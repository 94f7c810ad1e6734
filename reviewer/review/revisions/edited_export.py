"""Merges a Word or ReqIF export in which the author edited requirements. The document keeps its source.

The file is compared with what the export held, so a filter removes nothing and later work is not reverted.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from reviewer.formats.reading import text as reading
from reviewer.formats.reqif.new import key_of
from reviewer.formats.writing import text as writing
from reviewer.formats.writing.summary import LIMITED_TO, PRODUCED_BY, SOURCE
from reviewer.model.action import Change
from reviewer.model.export_record import ExportedRow, ExportRecord, ReturnedDocument
from reviewer.model.feedback import NotTaken
from reviewer.model.progress import Progress, silent
from reviewer.model.row import Row, RowChange
from reviewer.model.specification import Requirement, Source
from reviewer.review import columns
from reviewer.review.editing import with_value
from reviewer.review.importing import sha256_of
from reviewer.review.merge_plan import Answers, Merge, MergeKind, MergeQuestion, PlannedChange, Resolution
from reviewer.review.restructuring import insertion
from reviewer.review.review import Review
from reviewer.review.revisions.exported import changed_cells, versions_of
from reviewer.review.revisions.pairing import pair_up
from reviewer.review.revisions.revised_rows import NOT_ACCEPTED, TITLES, not_accepted
from reviewer.review.revisions.revision import longest_increasing

_IN_THE_SOURCE = "Order and sections follow the source, so change them there."


class EditedExport:
    """Pairs the rows once. Calling it gives the merge for the analyst's answers."""

    def __init__(
        self,
        review: Review,
        source: Source,
        returned: ReturnedDocument,
        records: Sequence[ExportRecord],
        progress: Progress = silent,
        *,
        is_accepted: bool,
    ) -> None:
        """With no record, the file is compared with every wording that a row has had.

        Unless it `is_accepted`, each change is a proposal, which is taken only when it is ticked.
        """
        self._is_accepted = is_accepted
        self._review, self._rows, self._returned, self._records = review, review.state.rows, returned, records
        self._name, self._digest = source.name, f"{sha256_of(source)[:10]} edits"  # its replies may come in before
        self._sent = {row.key: row for record in records for row in record.rows if row.text and row.key in self._rows}
        rows = sorted(self._rows.values(), key=lambda row: row.position)
        held = list(self._sent.values()) if records else [_as_it_stands(row) for row in rows]
        self._order = {row.key: number for number, row in enumerate(held)}
        # An id with no text after it is a requirement whose words were deleted.
        ids = {row.id for row in held}
        self._theirs = [one for one in returned.rows if one.text and (one.id or one.text not in ids)]
        old = [Requirement(row.id, normal_text(row.text), row.section, aliases=(row.key,), key=row.key) for row in held]
        new = [replace(one, aliases=tuple(map(key_of, one.aliases))) for one in self._theirs]
        pairing = pair_up(old, new, {row.key: row.original for row in held if row.original}, progress)
        self._keys = dict(pairing.sure)  # the project's key, by the returned row's
        # Rows from outside the export: those that an earlier merge added, and those that the author's tool kept.
        others = {row.key: row for row in rows if row.key not in self._order}
        by_text = {normal_text(row.text): key for key, row in others.items()}
        for one in (one for one in new if one.key not in self._keys):
            key = next((name for name in one.aliases if name in others), by_text.get(normal_text(one.text), ""))
            if others.pop(key, None):
                self._keys[one.key] = key
        texts, self._doubts = {one.key: one for one in (*old, *new)}, []
        for doubt in (doubt for doubt in pairing.doubts if doubt.new not in self._keys):
            if _is_small_edit(texts[doubt.old], texts[doubt.new]):
                self._keys[doubt.new] = doubt.old
            else:
                self._doubts.append((doubt, texts[doubt.old], texts[doubt.new]))

    @property
    def is_recorded(self) -> bool:
        return bool(self._records)

    @property
    def is_ours(self) -> bool:
        return self.is_recorded or 2 * len(self._keys) >= len(self._theirs) > 0

    def __call__(self, answers: Answers) -> Merge:
        merge = Merge(MergeKind.REVISION, self._name, problems=list(self._returned.other_text))
        keys = dict(self._keys)
        for doubt, old, new in self._doubts:
            name, options = f"{doubt.old}/pair", (Resolution.SAME, Resolution.DIFFERENT)
            answer = answers.get(name, Resolution.SAME if doubt.presumed_same else Resolution.DIFFERENT)
            merge.questions.append(
                MergeQuestion(name, old.id, doubt.reason, old.text, new.text, options, answer, new.id)
            )
            if answer is Resolution.SAME:
                keys[doubt.new] = doubt.old
        pairs = [(self._rows[keys[one.key]], one) for one in self._theirs if one.key in keys]
        edited = {row.key: self._edited(row, theirs, answers, merge) for row, theirs in pairs}
        for row in self._missing(set(edited), merge):
            edited[row.key] = self._removed(row, answers, merge)
        reworded = {key for key, row in edited.items() if row.text != self._rows[key].text}
        items = (item for key in reworded for item in self._review.state.items_of(key))
        edited |= {item: not_accepted(edited.get(item, self._rows[item])) for item in items}
        edited = {key: self._signed(row) for key, row in edited.items() if row != self._rows[key]}
        # Making room for a new row can renumber the positions of all.
        for change in insertion(self._review.state, list(self._added(keys, answers, merge))):
            placed = change.after
            assert isinstance(placed, Row)
            edited[placed.key] = replace(edited.get(placed.key, placed), position=placed.position)
        merge.changes = [Change(self._rows.get(key), row) for key, row in edited.items()]
        merge.problems += self._rearranged(pairs)
        merge.problems += (
            problem for row, theirs in pairs for problem in changed_cells(self._review, row, theirs, self._records)
        )
        if merge.taken:
            merge.notes += [*self._returned.notes, "The changes come in as edits. The document keeps its source."]
        return merge

    def _edited(self, old: Row, theirs: Requirement, answers: Answers, merge: Merge) -> Row:
        row, remarks = old, []
        for column, title in TITLES.items():
            ours, value = getattr(old, column), getattr(theirs, column)
            if _same(ours, value) or (column == columns.ID and not (value and theirs.id_is_stable)):
                continue
            if _same(was := self._as_sent(old, column, value), value):
                continue
            is_rejection = (
                column == columns.TEXT and old.key in self._sent and _same(self._sent[old.key].original, value)
            )
            is_clash = old.removed or is_rejection or not _same(ours, was) or self._digest in old.merged_files
            if is_clash and _keeps_ours(
                old, column, title, "(deleted)" if old.removed else ours, value, answers, merge
            ):
                continue
            row = replace(with_value(row, column, value), removed=False)
        if row.text != old.text and (row := not_accepted(row)).status is not old.status:
            remarks.append(NOT_ACCEPTED)
        if row.rationale != old.rationale:
            remarks.append(f"The rationale is now “{row.rationale}”.")
        what = [RowChange.CHANGED] * ((row.text, row.rationale) != (old.text, old.rationale))
        if row.id != old.id:
            what.append(RowChange.RENUMBERED)
            remarks.append(f"Was {old.id}.")
        is_settled = any(one.is_clash and one.key.startswith(old.key) for one in merge.questions[-len(TITLES) :])
        key = "" if is_settled else f"{old.key}/take"
        entry = PlannedChange(row.id, tuple(what), old.text, row.text, " ".join(remarks), key)
        return old if what and not self._offer(entry, answers, merge) else row

    def _offer(self, entry: PlannedChange, answers: Answers, merge: Merge) -> bool:
        return merge.offer(replace(entry, is_taken=self._is_accepted or not entry.key), answers)

    def _as_sent(self, row: Row, column: str, theirs: str) -> str:
        if row.key in self._sent:
            return str(getattr(self._sent[row.key], column))
        versions = (one for version in versions_of(self._review, row) for one in (version.imported, version))
        values = [str(getattr(one, column)) for one in versions if one.text]
        return next((value for value in values if _same(value, theirs)), values[0] if values else "")

    def _missing(self, returned: set[str], merge: Merge) -> list[Row]:
        """The rows that the export held and the file lacks."""
        rows = [self._rows[key] for key in self._order if key not in returned]
        rows = [row for row in rows if row.text and not row.removed]
        if self._records:
            return rows
        provenance, documents = self._returned.provenance, self._review.state.documents
        held = {key for key, document in documents.items() if f"{SOURCE}: {document.name}, revision" in provenance}
        held |= {self._rows[key].document for key in returned}
        rows = [row for row in rows if row.document in held]
        if rows and (f"{LIMITED_TO}: " in provenance or f"{PRODUCED_BY}: " not in provenance):
            merge.notes.append("There is no record of which requirements this export held, so none counts as deleted.")
            return []
        return rows

    def _removed(self, row: Row, answers: Answers, merge: Merge) -> Row:
        if row.key in self._sent:
            # A copy is read by a guess, which may miss a row that is still there.
            is_sure = _same(self._sent[row.key].text, row.text) and not any(one.copy_of for one in self._records)
        else:
            is_sure = not self._was_changed(row)
        is_clash = not is_sure or self._digest in row.merged_files
        if is_clash and _keeps_ours(row, "removed", TITLES[columns.TEXT], row.text, "(removed)", answers, merge):
            return row
        entry = PlannedChange(row.id, (RowChange.REMOVED,), row.text, key="" if is_clash else f"{row.key}/take")
        return replace(row, removed=self._offer(entry, answers, merge))

    def _was_changed(self, row: Row) -> bool:
        """Whether it was added, reworded or deleted after the first import, and so perhaps after the export."""
        changes = (change for action in self._review.file.history(row.key) for change in action.changes)
        earlier = (change.before for change in changes if isinstance(change.after, Row))
        return any(not isinstance(one, Row) or one.removed or one.text != row.text for one in earlier)

    def _added(self, keys: dict[str, str], answers: Answers, merge: Merge) -> Iterator[tuple[Row | None, Row]]:
        """Each new row, and the row to put it below."""
        taken = {row.id for row in self._rows.values()}
        free_ids = (name for number in count(1) if (name := f"NEW-{number}") not in taken)
        first = self._rows[next((keys[one.key] for one in self._theirs if one.key in keys), next(iter(self._rows)))]
        earlier = (row for row in self._rows.values() if row.position < first.position)
        above, neighbour = max(earlier, key=lambda row: row.position, default=None), first
        for one in self._theirs:
            if one.key in keys:
                above = neighbour = self._rows[keys[one.key]]
                continue
            blank = Requirement(one.id or next(free_ids), "", neighbour.imported.section, id_is_stable=False)
            row = replace(Row.of(blank, neighbour.document, 0), text=one.text, rationale=one.rationale)
            entry = PlannedChange(row.id, (RowChange.NEW,), after=row.text, key=f"{one.key}/take")
            if self._offer(entry, answers, merge):
                merge.problems += changed_cells(self._review, row, one, self._records)
                yield above, row

    def _rearranged(self, pairs: Sequence[tuple[Row, Requirement]]) -> Iterator[NotTaken]:
        pairs = [(row, theirs) for row, theirs in pairs if row.key in self._order]
        in_order = longest_increasing([self._order[row.key] for row, _ in pairs])
        headings: dict[tuple[str, str], str] = {}
        for number, (row, theirs) in enumerate(pairs):
            sent = self._sent.get(row.key)
            was, now = normal_text(sent.section if sent else row.imported.section), normal_text(theirs.section)
            if number not in in_order:
                place = f"below {pairs[number - 1][1].id}" if number else "to the top"
                yield NotTaken(row.id, f"moved {place}", _IN_THE_SOURCE)
            elif was != now and (sent or (was and not now.endswith(f": {was}"))):  # a document's name may come first
                headings.setdefault((was, now), row.id)
        for (_, now), name in headings.items():
            yield NotTaken(f"The heading above {name}", now, _IN_THE_SOURCE)

    def _signed(self, row: Row) -> Row:
        """So that the same file does not overrule the analyst who puts a value back."""
        return replace(row, merged_files=tuple(dict.fromkeys([*row.merged_files, self._digest])))


def _keeps_ours(row: Row, name: str, title: str, ours: str, theirs: str, answers: Answers, merge: Merge) -> bool:
    return merge.ask(f"{row.key}/{name}", row.id, title, ours, theirs, answers) is Resolution.OURS


def _as_it_stands(row: Row) -> ExportedRow:
    return ExportedRow(row.key, row.id, row.text, section=row.imported.section, original=row.imported.text)


def _is_small_edit(old: Requirement, new: Requirement) -> bool:
    """One word typed over in our own layout leaves no doubt about which row it is."""
    was, now = old.text.split(), new.text.split()
    return old.id == new.id and len(was) == len(now) and sum(map(str.__ne__, was, now)) <= 1


def _same(one: str, other: str) -> bool:
    return one == other or normal_text(one) == normal_text(other)


def normal_text(text: str) -> str:
    """As it reads after being written and read. Letter case counts: "mW" changed to "MW" is a change."""
    return " ".join(reading.clean(writing.clean(text)).split())
