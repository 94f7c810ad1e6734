"""What a new revision makes of one row. The old source is the base of a three-way merge with the analyst's work."""

from collections.abc import Mapping
from dataclasses import replace

from reviewer.formats.writing.labels import some_of
from reviewer.model.export_record import ExportedRow
from reviewer.model.row import Document, LastRevision, Row, RowChange, Status
from reviewer.model.specification import Requirement
from reviewer.review import columns
from reviewer.review.editing import with_value
from reviewer.review.lineage import Lineage
from reviewer.review.merge_plan import Answers, Merge, MergeQuestion, PlannedChange, Resolution
from reviewer.review.revisions.similarity import plain
from reviewer.review.state import ReviewState

NOT_ACCEPTED = "It is no longer accepted."
TITLES = {columns.ID: "ID", columns.TEXT: "Requirement", columns.RATIONALE: "Rationale"}


class RowReviser:
    """Each method returns the row as it will stand, and adds its entry and its clashes to the merge."""

    def __init__(
        self, state: ReviewState, document: Document, sent: Mapping[str, ExportedRow], answers: Answers, merge: Merge
    ) -> None:
        """`sent` are the rows as they went out, where the revision was made from our annotated copy."""
        self._state, self._lineage, self._document, self._sent = state, Lineage(state), document, sent
        self._reworded: set[str] = set()
        self._answers, self._merge = answers, merge
        self._shared_columns = set(document.columns) & set(state.documents[document.key].columns)

    def added(self, new: Requirement) -> Row:
        """One that the analyst does not accept comes in as deleted, since the source has it."""
        entry = PlannedChange(new.id, (RowChange.NEW,), after=new.text, key=f"{new.key}/take")
        row = replace(Row.of(new, self._document.key, 0), last_revision=LastRevision((RowChange.NEW,)))
        return replace(row, removed=not self._merge.offer(entry, self._answers))

    def matched(self, old: Row, new: Requirement, *, moved: bool) -> Row:
        base, row = old.imported, replace(old, imported=new)
        is_changed = differ(base.text, new.text) or differ(base.rationale, new.rationale)
        is_kept = is_refused = is_changed and self._is_unticked(old)
        for column in TITLES:
            was, ours, theirs = (getattr(version, column) for version in (base, old, new))
            if column == columns.ID and not new.id_is_stable and (not base.text or ours != was):
                continue  # a mere count must not replace an id that the analyst gave, as to a split's second half
            if is_refused and column != columns.ID:
                continue
            if differ(ours, was) and not differ(theirs, was):
                continue
            if differ(theirs, was) and differ(ours, theirs) and self._was_sent(old, column, theirs):
                is_kept = True  # the words are the analyst's own, who has changed them since
                continue
            is_clash = differ(ours, was) and plain(ours) != plain(theirs) and not old.removed
            if is_clash and self._keeps_ours(old, column, TITLES[column], ours, theirs):
                is_kept = True
            elif ours != theirs:
                row = with_value(row, column, theirs)
        if old.is_dropped:
            row = replace(row, removed=False)
        elif old.removed and is_changed and not is_refused:
            is_kept = self._keeps_ours(old, "deleted", "Requirement", f"({self._fate(old)})", new.text)
            row = replace(row, removed=is_kept)
        if (
            not is_refused
            and differ(old.text, new.text)
            and differ(base.text, new.text)
            and not self._was_sent(old, "text", new.text)
        ):
            self._reworded.add(old.key)
        # An item ends its lead-in's sentence, so it is reworded with that.
        if old.key in self._reworded or new.lead_in in self._reworded or new.lead_in != base.lead_in:
            self._reworded.add(old.key)
            row = not_accepted(row)
        cells = self._changed_cells(base, new)
        holding = {
            RowChange.RESTORED: old.is_dropped,
            RowChange.CHANGED: is_changed and bool(base.text),
            RowChange.NEW: not base.text,
            RowChange.MOVED: moved,
            RowChange.RENUMBERED: base.id != new.id and bool(base.text) and (new.id_is_stable or row.id == new.id),
            RowChange.OTHER_CELLS: bool(cells) and not is_changed,
            RowChange.KEPT: is_kept,
        }
        remarks = [f"Was {base.id}."] if holding[RowChange.RENUMBERED] else []
        if old.is_edited and plain(old.text) == plain(new.text):
            remarks.append("The author took over your wording.")
        if row.status is not old.status:
            remarks.append(NOT_ACCEPTED)
        if differ(base.rationale, new.rationale):
            remarks.append("The rationale differs.")
        if cells:
            remarks.append(f"Other cells that differ: {some_of(cells)}.")
        return self._marked(old, row, [mark for mark, holds in holding.items() if holds], new.text, remarks)

    def unmatched(self, old: Row, *, is_left_out: bool) -> Row:
        if old.is_dropped:
            return replace(old, last_revision=LastRevision(dropped_in=old.last_revision.dropped_in))
        if not old.imported.text:  # the analyst's own
            return self._marked(old, old, [], "", [])
        # Its anchors point into the old file, so no export may use them.
        loose = replace(old.imported, anchors=(), rationale_anchors=(), location="")
        remarks = ["Its words are still in the file, but are no longer read as a requirement."] if is_left_out else []
        is_wanted = old.is_edited or self._was_sent(old, "text", "")  # or restored since we proposed to delete it
        if self._is_unticked(old) or (
            is_wanted and not old.removed and self._keeps_ours(old, "removed", "Requirement", old.text, "(removed)")
        ):
            own = replace(old, imported=replace(loose, text="", rationale="", id_is_stable=False))
            return self._marked(old, own, [RowChange.REMOVED, RowChange.KEPT], "", remarks)
        return self._marked(old, replace(old, imported=loose, removed=True), [RowChange.REMOVED], "", remarks)

    def _is_unticked(self, row: Row) -> bool:
        return self._answers.get(f"{row.key}/take") is Resolution.OURS

    def _was_sent(self, row: Row, column: str, value: str) -> bool:
        return row.key in self._sent and not differ(getattr(self._sent[row.key], column), value)

    def _keeps_ours(self, row: Row, name: str, title: str, ours: str, theirs: str) -> bool:
        key = f"{row.key}/{name}"
        answer = self._answers.get(key, Resolution.OURS)
        if title == TITLES[columns.TEXT] and not row.removed:
            if heirs := self._lineage.heirs(row):
                title += f", which you split. {some_of([heir.id for heir in heirs])} will stay either way"
            elif merged := [self._state.rows[key].id for key in row.derived_from if self._state.rows[key].removed]:
                title += f", into which you merged {some_of(merged)}"
        self._merge.questions.append(
            MergeQuestion(key, row.id, title, ours, theirs, (Resolution.OURS, Resolution.THEIRS), answer)
        )
        return answer is Resolution.OURS

    def _fate(self, removed: Row) -> str:
        home = self._lineage.home(removed)
        return "deleted" if home is removed else f"merged into {home.id}"

    def _changed_cells(self, old: Requirement, new: Requirement) -> list[str]:
        if old.columns == new.columns or not old.text:
            return []
        was, now = dict(old.columns), dict(new.columns)
        return sorted(name for name in self._shared_columns if differ(was.get(name, ""), now.get(name, "")))

    def _marked(self, old: Row, row: Row, found: list[RowChange], text: str, remarks: list[str]) -> Row:
        if found:
            is_clash = any(
                one.is_clash and one.key.startswith(old.key) for one in self._merge.questions[-len(TITLES) :]
            )
            is_optional = {RowChange.CHANGED, RowChange.REMOVED} & set(found) and not (is_clash or old.removed)
            key = f"{old.key}/take" if is_optional else ""
            entry = PlannedChange(row.id, tuple(found), old.imported.text, text, " ".join(remarks), key)
            self._merge.offer(entry, self._answers)
        revision = LastRevision(
            tuple(found),
            old.imported.text if RowChange.CHANGED in found or RowChange.REMOVED in found else "",
            old.imported.id if RowChange.RENUMBERED in found else "",
            self._document.revision if RowChange.REMOVED in found and row.removed else None,
        )
        return replace(row, last_revision=revision)


def not_accepted(row: Row) -> Row:
    """What the analyst accepted was a wording."""
    return replace(row, status=Status.UNREVIEWED) if row.status is Status.ACCEPTED else row


def differ(one: str, other: str) -> bool:
    return one != other and one.split() != other.split()
