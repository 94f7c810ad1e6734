"""Plans the merge of a returned workbook: only what its reader changed is taken."""

from collections.abc import Iterator
from dataclasses import replace

from reviewer.formats.excel.feedback import FeedbackReader
from reviewer.formats.excel.returned import ReturnedWorkbook
from reviewer.formats.writing.finding_keys import digest
from reviewer.model.errors import ReviewerError
from reviewer.model.feedback import Field, FindingPlace, NotTaken, ReturnedValue
from reviewer.model.finding import Finding, Origin
from reviewer.model.row import Row
from reviewer.model.specification import Source
from reviewer.review import columns
from reviewer.review.importing import sha256_of
from reviewer.review.merge_plan import Answers, Merge, MergeKind, NotOurs
from reviewer.review.replies.three_way import ThreeWay, words_in_cell
from reviewer.review.review import Review
from reviewer.review.rulebook import OWN_RULE

_COLUMNS = {
    Field.TEXT: columns.TEXT,
    Field.RATIONALE: columns.RATIONALE,
    Field.STATUS: columns.STATUS,
    Field.COMMENT: columns.COMMENT,
}


def belongs_to(book: ReturnedWorkbook, project: str) -> bool:
    """A workbook whose column of project keys was deleted is still checked row by row."""
    return not book.projects or project in book.projects


class WorkbookMerge:
    def __init__(self, review: Review, source: Source, book: ReturnedWorkbook) -> None:
        if not book.sheets:
            raise NotOurs(f"Cannot merge {source.name}. {book.problems[0].reason}")
        keys = book.requirements
        if not belongs_to(book, review.file.key) or (keys and keys.isdisjoint(review.state.rows)):
            raise NotOurs(
                f"Cannot merge {source.name}: it was exported from another project, not from {review.title}. "
                "Bring it into that project."
            )
        if book.is_newer:
            raise ReviewerError(f"Cannot merge {source.name}: a newer Requirements Reviewer wrote it. Install that.")
        self._review, self._name, self._digest, self._book = review, source.name, sha256_of(source), book
        state = review.state
        names = (name for document in state.documents_in_order() for name in document.columns)
        self._feedback = list(FeedbackReader(state.rows, dict.fromkeys(names), state.own_columns.names).read(book))

    def __call__(self, answers: Answers) -> Merge:
        merge = Merge(MergeKind.WORKBOOK, self._name, notes=list(self._book.notes))
        values = ThreeWay(self._review, merge, answers, self._digest)
        for found in self._feedback:
            if isinstance(found, NotTaken):
                merge.problems.append(found)
            elif reason := self._take(values, found):
                merge.problems.append(NotTaken(found.where, found.value, reason))
        merge.changes = list(values.changes())
        return merge

    def _take(self, values: ThreeWay, found: ReturnedValue) -> str:
        """Returns the reason if it cannot be taken."""
        row = self._review.state.rows.get(found.requirement)
        if row is None:
            return "The project has no such requirement."
        if found.field is Field.SOURCE_CELL:
            cells = (dict(version.imported.columns).get(found.column, "") for version in self._versions(row))
            if all(words_in_cell(cell.casefold()) != found.value.casefold().split() for cell in cells):
                return "Only a revision changes the source's cells."
        elif found.finding is None:
            column = _COLUMNS.get(found.field, columns.OWN_PREFIX + found.column)
            values.cell(row.key, column, found.exported, found.value)
        elif traced := self._finding(row, found.finding):
            values.finding(*traced, found.field, found.column, found.exported, found.value)
        else:
            return "It is about a wording that this copy of the project never had."
        return ""

    def _finding(self, row: Row, place: FindingPlace) -> tuple[Row, Finding] | None:
        """The finding as it was exported, and the row as it read then. No detector needs to have run."""
        seen = next((one for one in self._versions(row) if digest(one.part(place.part)) == place.text_digest), None)
        if seen is None:
            return None
        origin = Origin.ANALYST if place.rule == OWN_RULE.id else Origin.RULE
        finding = Finding(place.rule, 2, place.start, place.end, seen.part(place.part)[place.start : place.end], "")
        return seen, replace(finding, part=place.part, origin=origin, partner=place.partner, basis=place.basis)

    def _versions(self, row: Row) -> Iterator[Row]:
        yield row
        yield replace(row, text=row.imported.text, rationale=row.imported.rationale)
        for action in self._review.file.history(row.key):
            for change in action.changes:
                yield from (version for version in (change.before, change.after) if isinstance(version, Row))
