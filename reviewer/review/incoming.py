"""Says what a file is to a project: an export that came back, a new revision, or a further document."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from reviewer.extraction import GUESS, read_source
from reviewer.formats.detection import Format, format_of
from reviewer.formats.excel.returned import ReturnedWorkbook
from reviewer.formats.reading.source import reading
from reviewer.formats.reqif.new import key_of
from reviewer.formats.returned import last_saved_by
from reviewer.formats.returned_document import read_back
from reviewer.formats.word.pending import without_pending
from reviewer.formats.word.returned import ReturnedComments, read_comments
from reviewer.formats.writing import review_columns
from reviewer.formats.writing.labels import PRODUCT
from reviewer.model.errors import ReviewerError
from reviewer.model.export_record import ExportedRow, ReturnedDocument
from reviewer.model.feedback import NotTaken
from reviewer.model.progress import Progress, silent
from reviewer.model.row import Row
from reviewer.model.specification import ImportChoices, Requirement, Source
from reviewer.review.importing import sha256_of
from reviewer.review.merge_plan import Answers, Merge, MergeKind, Planner
from reviewer.review.replies.word import NewComments, RepliesMerge, trace
from reviewer.review.replies.workbook import WorkbookMerge, unmerged_cells
from reviewer.review.review import Review
from reviewer.review.revisions.candidates import DocumentMatch, candidates_for
from reviewer.review.revisions.edited_export import EditedExport, normal_text
from reviewer.review.revisions.exported import changed_review_attributes, closest_copy, rows_from_history
from reviewer.review.revisions.revision import Revision
from reviewer.review.revisions.sources import compare_sources

_NOBODY = ("", PRODUCT, "Author", "Unknown Author", "openpyxl", "python-docx")


@dataclass(frozen=True, slots=True)
class IncomingFile:
    feedback: Planner | None  # merges what the reader of an export wrote
    candidates: list[DocumentMatch]  # empty for an export that cannot become a document's source
    is_also_revision: bool = False  # besides giving feedback, the author changed the text
    sent: Sequence[ExportedRow] = ()  # of the annotated copy that the file was made from
    not_taken: Sequence[NotTaken] = ()  # feedback that a revision has no place for
    comments: NewComments | None = None  # those that a revision brings along
    sender: str = ""  # whom the file names

    def revision(self, review: Review, match: DocumentMatch, path: Path, progress: Progress = silent) -> Planner:
        read = match.specification
        if source := _without_our_changes(review, read.source, self.sent):
            read = replace(read_source(source, read.choices, progress), notes=read.notes, layout=read.layout)
        digest = sha256_of(match.specification.source)
        revision = Revision(review, match.document, read, path, progress, self.sent, digest)
        return _from(self.sender, _with_others(revision, self.not_taken, self.comments))


def examine(
    review: Review,
    source: Source,
    returned: ReturnedWorkbook | ReturnedComments | None,
    given: ImportChoices = GUESS,
    progress: Progress = silent,
    *,
    as_revision: bool = False,
) -> IncomingFile:
    """`returned` is what `returned_export` found in the file. With None, its replies are listed and not merged."""
    if isinstance(returned, ReturnedWorkbook):
        incoming, signers = _examine_workbook(review, source, returned, given, progress), []
    else:
        document, comments = read_back(source, progress)
        new = NewComments(review, comments)
        incoming = _examine_document(review, source, document, new, returned, given, progress, as_revision)
        signers = new.senders()
    # A program that saves without a name leaves the one that the export had.
    names = (name for name in (*signers, last_saved_by(source)) if name not in (review.analyst, *_NOBODY))
    sender = next(names, "")
    return replace(incoming, feedback=incoming.feedback and _from(sender, incoming.feedback), sender=sender)


def _examine_document(
    review: Review,
    source: Source,
    document: ReturnedDocument | None,
    comments: NewComments,
    returned: ReturnedComments | None,
    given: ImportChoices,
    progress: Progress,
    as_revision: bool,
) -> IncomingFile:
    if not as_revision and review.file.exports(sha256=sha256_of(source)):
        return IncomingFile(lambda _: Merge(MergeKind.REPLIES if returned else MergeKind.REVISION, source.name), [])
    is_accepted = as_revision or format_of(source) is not Format.DOCX  # a Word file is what the authors get
    if (
        document
        and not (as_revision and _is_saved_over_source(review, source))
        and (edits := _edited_export(review, source, document, progress, is_accepted))
    ):
        return IncomingFile(_with_comments(review, source, edits, comments, returned, is_ours=edits.is_recorded), [])
    candidates = candidates_for(review, source, given, progress)
    best = candidates[0]
    read = best.specification.requirements
    not_taken = list(changed_review_attributes(review, document)) if document else []
    record = closest_copy(review, best.document, read)
    is_annotated = returned or (document and _has_review_attributes(document))
    if record and record.copy_of != best.document.revision_key and is_annotated and not (as_revision or best.is_held):
        # As a revision, a copy of an earlier source would take back all that has come in since.
        edited = ReturnedDocument(read, other_text=tuple(not_taken))
        edits = EditedExport(review, source, edited, [record], progress, is_accepted=is_accepted)
        return IncomingFile(_with_comments(review, source, edits, comments, returned, is_ours=True), [])
    sent = record.rows if record and record.copy_of == best.document.revision_key else ()
    if comments.returned.threads and not record:
        sent = tuple(rows_from_history(review, best.document, read))
    is_revised = returned is not None and _is_revised(review, best, sent)
    if returned and (returned.has_feedback or (not (is_revised and as_revision) and trace(review, returned))):
        return IncomingFile(RepliesMerge(review, source, returned), candidates, is_revised, sent)
    if not best.is_held:
        not_taken += comments.unmerged()
        not_taken += unmerged_cells(review, source) if as_revision else ()
    return IncomingFile(None, candidates, sent=sent, not_taken=not_taken, comments=comments)


def _examine_workbook(
    review: Review, source: Source, returned: ReturnedWorkbook, given: ImportChoices, progress: Progress
) -> IncomingFile:
    if not returned.is_own:
        return IncomingFile(WorkbookMerge(review, source, returned), [])
    # An annotated copy of the source can carry feedback, a new revision, or both.
    candidates = candidates_for(review, source, given, progress)
    best = candidates[0]
    is_revised = _is_revised(review, best, ())
    merge = WorkbookMerge(review, source, returned)
    if not merge.is_ours or (is_revised and not merge.has_feedback):
        return IncomingFile(None, candidates)
    return IncomingFile(merge, candidates, is_revised or merge.changes_source)


def _edited_export(
    review: Review, source: Source, document: ReturnedDocument, progress: Progress, is_accepted: bool
) -> EditedExport | None:
    """For a new Word or ReqIF file that this project wrote, unless a document has that file for its source."""
    identifiers = {name for found in document.rows for name in found.aliases}
    if identifiers and not document.exports and not any(key_of(name) in review.state.rows for name in identifiers):
        return None
    for known in review.state.documents.values():
        stored = Source(known.name, review.source(known))
        if (
            format_of(stored) is format_of(source)
            and (own := read_back(stored)[0])
            and _origin(own) & _origin(document)
        ):
            return None
    records = [record for record in review.file.exports() if record.key in document.exports]
    edits = EditedExport(review, source, document, records, progress, is_accepted=is_accepted)
    return edits if edits.is_ours else None


def _is_saved_over_source(review: Review, source: Source) -> bool:
    """Then the export is the only source that is left."""
    changed = compare_sources(review, review.state.documents_in_order()).changed
    return any(one.sha256 == sha256_of(source) for one in changed)


def _origin(document: ReturnedDocument) -> set[str]:
    """What all versions of one export share."""
    return set(document.exports) or {name for found in document.rows for name in found.aliases} or {document.provenance}


def _has_review_attributes(document: ReturnedDocument) -> bool:
    return any(name.startswith(review_columns.PREFIX) for found in document.rows for name, _ in found.columns)


def _with_others(planner: Planner, problems: Sequence[NotTaken], comments: NewComments | None) -> Planner:
    def plan(answers: Answers) -> Merge:
        merge = planner(answers)
        merge.problems += problems
        if comments:
            comments.add_others(merge, answers)
        return merge

    return plan


def _from(sender: str, planner: Planner) -> Planner:
    return lambda answers: replace(planner(answers), suggested_sender=sender)


def _without_our_changes(review: Review, source: Source, sent: Sequence[ExportedRow]) -> Source | None:
    """Read as they stand, the tracked changes that the author left pending would pass for the author's own."""
    if not sent or format_of(source) is not Format.DOCX:
        return None
    rows = review.state.rows
    written = [normal_text(one.text) for one in sent if one.text not in ("", rows[one.key].imported.text)]
    deleted = [normal_text(rows[one.key].imported.text) for one in sent if not one.text]

    def was_sent(accepted: str, rejected: str) -> bool:
        accepted, rejected = normal_text(accepted), normal_text(rejected)
        is_written = accepted and any(text in accepted or accepted in text for text in written)
        return bool(is_written) or any(text in rejected and text not in accepted for text in deleted if text)

    ours = {review.analyst, PRODUCT, *(thread.ours.author for thread in read_comments(source.data).threads)}
    with reading(source.name):
        data = without_pending(source.data, ours, was_sent)
    return Source(source.name, data) if data else None


def _with_comments(
    review: Review,
    source: Source,
    edits: Planner,
    comments: NewComments,
    returned: ReturnedComments | None,
    *,
    is_ours: bool,
) -> Planner:
    """The edits and the replies of one file, as one merge."""
    if returned is None:
        return _with_others(edits, comments.unmerged(), comments)
    replies = RepliesMerge(review, source, returned, is_ours=is_ours or not returned.has_feedback)

    def plan(answers: Answers) -> Merge:
        merge, replied = edits(answers), replies(answers)
        if not (merge.entries or merge.questions):
            merge.kind = MergeKind.REPLIES
        merge.entries += replied.entries
        merge.questions += replied.questions
        merge.problems += replied.problems
        merge.remarks += replied.remarks
        # A reply changes a row only by naming this file in it.
        edited = {one.after.key: (at, one.after) for at, one in enumerate(merge.changes) if isinstance(one.after, Row)}
        for change in replied.changes:
            if isinstance(change.after, Row) and change.after.key in edited:
                at, row = edited[change.after.key]
                files = tuple(dict.fromkeys(row.merged_files + change.after.merged_files))
                merge.changes[at] = replace(merge.changes[at], after=replace(row, merged_files=files))
            else:
                merge.changes.append(change)
        return merge

    return plan


def _is_revised(review: Review, candidate: DocumentMatch, sent: Sequence[ExportedRow]) -> bool:
    """Whether it differs from the source by more than the analyst's own tracked changes."""
    if not candidate.is_revision or candidate.is_held or not _differs_from_rows(review, candidate, sent):
        return False
    # An earlier release may have made other rows of the same source.
    read, known = candidate.specification, candidate.document
    cleaned = _without_our_changes(review, read.source, sent)
    try:
        stored = read_source(Source(known.name, review.source(known)), known.choices)
    except ReviewerError:
        return True
    theirs, ours = (
        [(one.id, normal_text(one.text), normal_text(one.rationale)) for one in specification.requirements]
        for specification in (read_source(cleaned, read.choices) if cleaned else read, stored)
    )
    return theirs != ours


def _differs_from_rows(review: Review, candidate: DocumentMatch, sent: Sequence[ExportedRow]) -> bool:
    rows = [row for row in review.state.rows.values() if row.document == candidate.document.key]
    requirements = candidate.specification.requirements
    versions: list[Row | Requirement | ExportedRow] = [*rows, *(row.imported for row in rows), *sent]
    ids, rationales = {one.id for one in versions}, {normal_text(one.rationale) for one in versions} | {""}
    if any(
        normal_text(one.rationale) not in rationales or (one.id_is_stable and one.id not in ids) for one in requirements
    ):
        return True
    texts = {normal_text(found.text) for found in requirements}
    if not texts <= {normal_text(one.text) for one in versions}:
        return True
    read = {passage.requirement for passage in review.passages(candidate.document)}
    as_sent = {row.key: row.text for row in sent}
    expected = (row for row in rows if row.key in read and not row.removed and as_sent.get(row.key) != "")
    wordings = ((row.text, row.imported.text, as_sent.get(row.key, "")) for row in expected)
    return any(texts.isdisjoint(map(normal_text, known)) for known in wordings)
