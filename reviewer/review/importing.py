"""Turns a specification into the records of a review."""

import hashlib
from dataclasses import replace
from pathlib import Path

from reviewer.model.action import Change, Record
from reviewer.model.errors import ReviewerError
from reviewer.model.keys import new_key
from reviewer.model.profile import Profile
from reviewer.model.row import Document, Row
from reviewer.model.specification import Passage, Requirement, Source, Specification
from reviewer.review.restructuring import insertion
from reviewer.review.review import Review


def sha256_of(source: Source) -> str:
    return hashlib.sha256(source.data).hexdigest()


def document_of(specification: Specification, path: Path | None) -> Document:
    return Document(
        key=new_key(),
        name=specification.source.name,
        sha256=sha256_of(specification.source),
        choices=specification.choices,
        columns=specification.columns,
        notes=specification.notes,
        path=str(path.absolute()) if path else "",
        revision_key=new_key(),
    )


def records_of(document: Document, specification: Specification, first_position: float = 0) -> list[Record]:
    numbered = enumerate(specification.requirements)
    return [document, *(Row.of(found, document.key, first_position + number) for number, found in numbered)]


def require_requirements(specification: Specification) -> None:
    if not specification.requirements:
        raise ReviewerError(
            " ".join([f"No requirements were found in {specification.source.name}.", *specification.notes])
        )


def unsaved_review(specification: Specification, path: Path, profile: Profile | None = None) -> Review:
    """A review that lives in memory only."""
    records = records_of(document_of(specification, path), specification)
    return Review([profile or Profile(), *records], unsaved=specification)


def add_document(review: Review, specification: Specification, path: Path | None) -> bool:
    """Add a further document below the others. Return False when the project has it already."""
    require_requirements(specification)
    document = document_of(specification, path)
    if any(
        (known.sha256, known.choices) == (document.sha256, document.choices)
        for known in review.state.documents.values()
    ):
        return False
    end = max((row.position for row in review.state.rows.values()), default=0)
    changes = [Change(None, record) for record in records_of(document, specification, end + 1)]
    return review.perform(f"Add {document.name}", changes, (document, specification))


def pull_in(review: Review, document: Document, passage: Passage, requirement: Requirement) -> str:
    """Make a passage that was left out a requirement, at its place in the document. Return the new row's key."""
    state, passages = review.state, review.passages(document)
    above = (earlier.requirement for earlier in reversed(passages[: passages.index(passage)]))
    after = next((state.rows[key] for key in above if key in state.rows), None)
    if after is None:
        own = [row.position for row in state.rows.values() if row.document == document.key]
        before_document = [row for row in state.rows.values() if not own or row.position < min(own)]
        after = max(before_document, key=lambda row: row.position, default=None)
    row = Row.of(replace(requirement, key=new_key()), document.key, 0)
    review.perform(f"Pull in {row.id}", insertion(state, after, [row]))
    return row.key
