"""Keeps how each revision stood when the next one came in. Findings are not stored, so nothing else could tell."""

import contextlib

from reviewer.model.errors import ReviewerError
from reviewer.model.grade import RevisionFigures, requirement_grade
from reviewer.model.row import Document
from reviewer.review.review import Review

_NAME = "trend"
_Stored = dict[str, dict[int, RevisionFigures]]  # by the document's key and the revision's number


def keep_figures(review: Review, document_key: str) -> None:
    """Call it before a revision replaces the document. One that was not wholly checked leaves no figures."""
    keys = [row.key for row in review.state.live_rows() if row.document == document_key]
    revision = review.state.documents[document_key].revision
    with contextlib.suppress(ReviewerError):  # the revision itself will name the cause
        stored = review.file.recall(_NAME, _Stored) or {}
        stored.setdefault(document_key, {}).pop(revision, None)
        if all(map(review.findings.is_checked, keys)):
            grades = [requirement_grade(review.findings.of(key)) for key in keys]
            stored[document_key][revision] = RevisionFigures.of(revision, grades)
        review.file.remember(_NAME, stored)


def earlier_figures(review: Review, document: Document) -> tuple[RevisionFigures, ...]:
    """Oldest first. Those of a revision that was undone do not count."""
    stored = review.file.recall(_NAME, _Stored) if review.project and document.revision > 1 else None
    known = (stored or {}).get(document.key, {})
    return tuple(known[number] for number in sorted(known) if number < document.revision)
