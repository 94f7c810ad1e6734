"""Says what a file is to a project: an export that came back, a new revision, or a further document."""

from dataclasses import dataclass

from reviewer.extraction import GUESS
from reviewer.formats.excel.returned import ReturnedWorkbook
from reviewer.formats.word.returned import ReturnedComments
from reviewer.model.progress import Progress, silent
from reviewer.model.specification import ImportChoices, Source
from reviewer.review.merge_plan import Planner
from reviewer.review.replies.word import RepliesMerge, trace
from reviewer.review.replies.workbook import WorkbookMerge, belongs_to
from reviewer.review.review import Review
from reviewer.review.revisions.candidates import DocumentMatch, candidates_for
from reviewer.review.revisions.similarity import plain


@dataclass(frozen=True, slots=True)
class IncomingFile:
    feedback: Planner | None  # merges what the reader of an export wrote
    candidates: list[DocumentMatch]  # empty for the reviewed workbook, which is no specification
    is_also_revision: bool = False  # besides giving feedback, the author changed the text


def examine(
    review: Review,
    source: Source,
    returned: ReturnedWorkbook | ReturnedComments | None,
    given: ImportChoices = GUESS,
    progress: Progress = silent,
) -> IncomingFile:
    """`returned` is what `returned_export` found in the file. With None, it is taken for a specification."""
    if isinstance(returned, ReturnedWorkbook) and not returned.is_own:
        return IncomingFile(WorkbookMerge(review, source, returned), [])
    candidates = candidates_for(review, source, given, progress)
    if returned is None:
        return IncomingFile(None, candidates)
    # An annotated copy of the source can carry feedback, a new revision, or both.
    best = candidates[0]
    is_revised = best.is_revision and not best.is_held and _is_revised(review, best)
    if not returned.has_feedback and (is_revised or not _is_ours(review, returned)):
        return IncomingFile(None, candidates)
    if isinstance(returned, ReturnedWorkbook):
        return IncomingFile(WorkbookMerge(review, source, returned), candidates, is_revised)
    return IncomingFile(RepliesMerge(review, source, returned), candidates, is_revised)


def _is_ours(review: Review, returned: ReturnedWorkbook | ReturnedComments) -> bool:
    if isinstance(returned, ReturnedWorkbook):
        return belongs_to(returned, review.file.key)
    return bool(trace(review, returned))


def _is_revised(review: Review, candidate: DocumentMatch) -> bool:
    """Whether it differs from the source by more than the analyst's own tracked changes."""
    rows = [row for row in review.state.rows.values() if row.document == candidate.document.key]
    requirements = candidate.specification.requirements
    rationales = {plain(text) for row in rows for text in (row.rationale, row.imported.rationale)}
    if any(found.rationale and plain(found.rationale) not in rationales for found in requirements):
        return True
    wordings = [{plain(row.text), plain(row.imported.text)} for row in rows]
    texts = {plain(found.text) for found in requirements}
    read = {passage.requirement for passage in review.passages(candidate.document)}
    return not texts <= set().union(*wordings) or any(
        row.key in read and not row.removed and not known & texts for row, known in zip(rows, wordings, strict=True)
    )
