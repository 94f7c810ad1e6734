"""Plans the merge of a returned workbook or CSV: only what its reader changed is taken."""

import contextlib
import functools
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from reviewer.formats.excel.feedback import OF_SOURCE, ProjectContents, feedback_in
from reviewer.formats.excel.returned import ReturnedWorkbook
from reviewer.formats.returned import contents_of, returned_sheets
from reviewer.formats.writing.cell_text import CUT_MARK, cell_text, fits
from reviewer.formats.writing.finding_keys import digest, identity_of
from reviewer.formats.writing.labels import some_of
from reviewer.formats.writing.line_keys import ProjectKeys
from reviewer.model.action import Action
from reviewer.model.decision import Decision, JudgedFinding, State
from reviewer.model.errors import ReviewerError
from reviewer.model.feedback import Field, FindingPlace, NotTaken, ReturnedValue, basis_digest
from reviewer.model.finding import Finding, Origin, Part
from reviewer.model.row import Row, Status
from reviewer.model.specification import Source
from reviewer.model.thread import Event
from reviewer.model.wording import counted, quoted
from reviewer.review import columns
from reviewer.review.importing import sha256_of
from reviewer.review.merge_plan import Answers, Merge, MergeKind, NotOurs
from reviewer.review.replies.three_way import ThreeWay, value_of, words_in_cell
from reviewer.review.review import Review
from reviewer.review.rulebook import OWN_RULE

_COLUMNS = {
    Field.TEXT: columns.TEXT,
    Field.RATIONALE: columns.RATIONALE,
    Field.STATUS: columns.STATUS,
    Field.COMMENT: columns.COMMENT,
}


@dataclass(frozen=True, slots=True)
class _Located:
    seen: Row  # as it read at the export
    finding: Finding  # as exported
    judged: JudgedFinding  # as it stands now

    def is_about(self, decision: Decision) -> bool:
        known = self.judged.decision or self.judged.earlier
        return known is not None and known.key == decision.key

    def value(self, decision: object, field: Field) -> str:
        undecided = JudgedFinding(self.seen.key, self.finding)
        if isinstance(decision, Decision):
            return value_of(replace(undecided, state=decision.state, decision=decision), field)
        return value_of(undecided, field)


class WorkbookMerge:
    def __init__(self, review: Review, source: Source, book: ReturnedWorkbook) -> None:
        if not book.sheets:
            raise NotOurs(f"Cannot merge {source.name}. {book.problems[0].reason}")
        if book.is_newer:
            raise ReviewerError(f"Cannot merge {source.name}: a newer Requirements Reviewer wrote it. Install that.")
        self._review, self._name, self._digest = review, source.name, sha256_of(source)
        project = _contents(review, book)
        self._feedback = feedback_in(book, project)
        # The source may itself have begun as a copy from another project.
        is_inherited = all(text in project.sources.cells for text in book.hidden_texts())
        self.is_ours = self._feedback.is_ours or review.file.key in book.projects
        if not self.is_ours and not is_inherited and book.projects:
            raise NotOurs(
                f"Cannot merge {source.name}: it was exported from another project, not from {review.title}, "
                "or its hidden columns were changed. Bring it into the project that it came from."
            )
        self.is_ours |= not (book.projects or is_inherited) or not book.is_own  # every key is damaged, or none is left
        self._current = ThreeWay(review, Merge(MergeKind.WORKBOOK, source.name), {}, self._digest)
        self._history = functools.cache(review.file.history)
        self._located = functools.cache(self._locate)
        self._columns = {column.key: column for column in columns.columns_of(review)}
        self._problems = list(self._feedback.problems)
        self._values: list[ReturnedValue] = []
        self._not_repeated: dict[str, list[str]] = defaultdict(list)  # by the title of an earlier merge
        for found in self._feedback.values:
            if not found.is_changed:
                self._check_unchanged(found)
            elif reason := self._refusal(found):
                self._problems.append(NotTaken(found.where, found.value, reason))
            elif found.field is not Field.SOURCE_CELL:
                self._values.append(found)
        if not self._current.was_merged_before():
            self._problems += (_not_repeated(title, values) for title, values in self._not_repeated.items())

    @property
    def has_feedback(self) -> bool:
        return bool(self._values or self._problems)

    @property
    def changes_source(self) -> bool:
        return bool(self._feedback.source_changes)

    def unmerged(self) -> list[NotTaken]:
        """What would be lost if the file came in only as a revision."""
        merge = self({})
        reason = "A revision leaves it out. Bring the file in again to merge it."
        waiting = [(one.id, one.what[0], one.after) for one in merge.taken]
        waiting += ((one.id, one.what, one.theirs) for one in merge.questions)
        return [NotTaken(f"{row}, {what}", value, reason) for row, what, value in waiting] + self._problems

    def __call__(self, answers: Answers) -> Merge:
        merge = Merge(MergeKind.WORKBOOK, self._name, notes=list(self._feedback.notes))
        merge.problems = [*self._problems, *self._feedback.source_changes]
        values = ThreeWay(self._review, merge, answers, self._digest, self._unrelated_replies())
        for found in self._values:
            located = found.finding and self._located(found.requirement, found.finding)
            if located and found.field.is_reply:
                values.reply(located.seen, located.finding, found.field, found.value, is_fresh=found.is_from_author)
            elif located:
                values.finding(located.seen, located.finding, found.field, found.column, found.was, found.value)
            elif found.field.is_reply:  # to a row's comment
                values.remark(found.requirement, "Proposes: " * (found.field is Field.PROPOSAL) + found.value)
                if found.field is Field.PROPOSAL:
                    row = self._review.state.rows[found.requirement]
                    values.propose(row, Part.TEXT, found.value, f"{row.key}/proposal", found.column)
            else:
                values.cell(found.requirement, _column_of(found), found.was, found.value)
        values.withdraw_acceptances()
        merge.changes = list(values.changes())
        if values.repeated and any(found.is_from_author for found in self._values):
            merge.notes.append(f"The review has {values.repeated:,} of its replies already, word for word.")
        return merge

    def _unrelated_replies(self) -> set[Event]:
        """A file that repeats most of an earlier one was made from it. Otherwise two people just wrote the same."""
        typed = {(one.finding.number, *words_in_cell(one.value)) for one in self._values if one.finding}
        by_file = defaultdict(list)
        for number, decision in self._review.state.numbered.items():
            for event in (one for one in decision.thread if one.is_reply):
                by_file[event.file, event.sender, event.time].append(
                    (event, (number, *words_in_cell(event.text)) in typed)
                )
        others = (replies for replies in by_file.values() if 2 * sum(again for _, again in replies) <= len(replies))
        return {event for replies in others for event, _ in replies}

    def _refusal(self, found: ReturnedValue) -> str:
        if found.field is Field.SOURCE_CELL:
            cells = (dict(row.imported.columns).get(found.column, "") for row in self._versions(found.requirement))
            is_known = any(words_in_cell(cell.casefold()) == found.value.casefold().split() for cell in cells)
            return "" if is_known else OF_SOURCE
        if found.field.is_reply and (found.finding is None or self._located(found.requirement, found.finding)):
            return "" if found.value else "A reply stays in the finding's thread, even when its cell is emptied."
        if (ours := self._ours(found)) is None:
            return "It is about a wording that this copy of the project never had, or its hidden cells were changed."
        if CUT_MARK.strip() in found.value or (not fits(ours) and found.was(cell_text(ours))):
            return "The cell held only a part of the text, so taking it would lose the rest."
        return ""

    def _check_unchanged(self, found: ReturnedValue) -> None:
        """A cell that reads as exported may still be news: a value taken back, or a twin that Replace All changed."""
        if found.is_base_certain and (found.field.is_reply or not self._current.was_merged_into(found.requirement)):
            return
        if (ours := self._ours(found)) is None or found.was(ours):
            return
        if found.field is Field.STATUS and (found.value, ours) == (Status.ACCEPTED, Status.UNREVIEWED):
            return  # as after any rewrite
        steps = list(self._steps(found))
        merges = {action.title for action in self._history(self._row_now(found)) if _is_merge(action)}
        latest = next((action for action, old, new in reversed(steps) if old != new and not action.undone), None)
        past = [ours, State.OPEN if found.field is Field.DECISION else "", *(v for step in steps for v in step[1:])]
        is_new = not found.is_base_certain and not any(map(found.was, past))
        title = latest.title if latest and latest.title in merges else ""
        if is_new or title.casefold().endswith(f" {self._name.casefold()}"):
            self._values.append(replace(found, was=lambda _: False))  # which makes it a clash
        elif title and not found.field.is_reply:
            row = self._review.state.rows[found.requirement]
            self._not_repeated[title].append(f"{row.id}, {found.column}: {quoted(found.value)}")

    def _ours(self, found: ReturnedValue) -> str | None:
        if found.finding is None:
            return self._columns[_column_of(found)].value(self._review.state.rows[found.requirement])
        located = self._located(found.requirement, found.finding)
        return value_of(located.judged, found.field) if located else None

    def _row_now(self, found: ReturnedValue) -> str:
        located = self._located(found.requirement, found.finding) if found.finding else None
        return located.judged.requirement if located else found.requirement

    def _steps(self, found: ReturnedValue) -> Iterator[tuple[Action, str, str]]:
        """The history of the value: each action on its row or decision, with the value before and after."""
        located = self._located(found.requirement, found.finding) if found.finding else None
        for action in self._history(self._row_now(found)):
            for change in action.changes:
                if located is None and isinstance(change.before, Row) and isinstance(change.after, Row):
                    value = self._columns[_column_of(found)].value
                    yield action, value(change.before), value(change.after)
                elif located and isinstance(change.record, Decision) and located.is_about(change.record):
                    before, after = (located.value(one, found.field) for one in (change.before, change.after))
                    yield action, before, after

    def _locate(self, key: str, place: FindingPlace) -> _Located | None:
        """No detector needs to have run."""
        seen = next((row for row in self._versions(key) if digest(row.part(place.part)) == place.text_digest), None)
        if seen is None and (known := self._review.state.numbered.get(place.number or 0)):
            seen = replace(self._review.state.rows[key], text=known.seen_text, rationale=known.seen_text)
        if seen is None or digest(seen.part(place.part)) != place.text_digest:
            return None
        origin = Origin.ANALYST if place.rule == OWN_RULE.id else Origin.RULE
        finding = Finding(place.rule, 2, place.start, place.end, seen.part(place.part)[place.start : place.end], "")
        bases = [one.basis for one in seen.own_findings] + self._current.bases_of(key) if place.basis else []
        basis = next((basis for basis in bases if basis_digest(basis) == place.basis), place.basis)
        finding = replace(finding, part=place.part, origin=origin, partner=place.partner, basis=basis)
        if place.key and not place.key.startswith(identity_of(seen, finding)):
            return None
        return _Located(seen, finding, self._current.judged_now(seen, finding))

    def _versions(self, key: str) -> Iterator[Row]:
        yield (row := self._review.state.rows[key])
        yield replace(row, text=row.imported.text, rationale=row.imported.rationale)
        for action in self._history(key):
            for change in action.changes:
                yield from (version for version in (change.before, change.after) if isinstance(version, Row))


def unmerged_cells(review: Review, source: Source) -> list[NotTaken]:
    """The replies in a copy of the analyst's workbook or CSV that is brought in as a revision."""
    if book := returned_sheets(source):
        with contextlib.suppress(NotOurs):
            return merge.unmerged() if (merge := WorkbookMerge(review, source, book)).is_ours else []
    return []


def _contents(review: Review, book: ReturnedWorkbook) -> ProjectContents:
    state, documents = review.state, review.state.documents_in_order()
    names = dict.fromkeys(name for document in documents for name in document.columns)
    sources = contents_of(Source(one.name, review.source(one)) for one in documents if book.is_own)
    keys = ProjectKeys(review.file.key, review.file.secret)
    return ProjectContents(keys, state.rows, names, state.own_columns.names, sources)


def _column_of(found: ReturnedValue) -> str:
    return _COLUMNS.get(found.field, columns.OWN_PREFIX + found.column)


def _is_merge(action: Action) -> bool:
    return any(
        isinstance(one.before, Row) and isinstance(one.after, Row) and one.before.merged_files != one.after.merged_files
        for one in action.changes
    )


def _not_repeated(title: str, values: list[str]) -> NotTaken:
    """Nothing tells a corrected copy under a new name from a second reader's."""
    return NotTaken(
        f"{counted(len(values), 'value')} from the step “{title}”",
        some_of(values, 20),
        "This file has them as they were exported, so they stay as merged. "
        "If it corrects that file, give it that file's name and bring it in again.",
    )
