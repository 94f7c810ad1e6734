"""Turns a specification into the records of a review."""

import hashlib
import math
from collections.abc import Collection
from pathlib import Path

from reviewer.model.action import Change, Record
from reviewer.model.errors import ReviewerError
from reviewer.model.keys import new_key
from reviewer.model.profile import Profile
from reviewer.model.row import Document, Row
from reviewer.model.specification import DoubtKind, Source, Specification
from reviewer.model.wording import counted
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
        doubts=tuple(doubt.message for doubt in specification.layout.doubts),
    )


def records_of(document: Document, specification: Specification, first_position: float = 0) -> list[Record]:
    numbered = enumerate(specification.requirements)
    return [document, *(Row.of(found, document.key, first_position + number) for number, found in numbered)]


def require_requirements(specification: Specification) -> None:
    if not specification.requirements:
        warnings = [doubt.message for doubt in specification.layout.doubts if doubt.kind is DoubtKind.UNREAD]
        raise ReviewerError(
            " ".join([f"No requirements were found in {specification.source.name}.", *warnings, *specification.notes])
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


def pulled_in(review: Review, document: Document) -> set[tuple[str, str]]:
    """The location and text of the document's rows that may have been left out at first."""
    rows = (row for row in review.state.rows.values() if row.document == document.key and not row.removed)
    return {(row.imported.location, row.imported.text) for row in rows if not row.imported.id_is_stable}


def pull_in(review: Review, document: Document, numbers: Collection[int]) -> bool:
    """Make passages that were left out requirements, each at its place in the document."""
    from reviewer.extraction import requirement_from  # a project opens sooner without the readers

    state = review.state
    own = {
        (row.imported.location, row.imported.text): row for row in state.rows.values() if row.document == document.key
    }
    start = min((row.position for row in own.values()), default=math.inf)
    above = max((row for row in state.rows.values() if row.position < start), key=lambda r: r.position, default=None)
    placed: list[tuple[Row | None, Row]] = []
    for number, passage in enumerate(review.passages(document)):
        if number in numbers:
            placed.append((above, Row.of(requirement_from(passage), document.key, 0)))
        else:
            above = state.rows.get(passage.requirement or "") or own.get((passage.location, passage.text), above)
    what = placed[0][1].id if len(placed) == 1 else counted(len(placed), "passage")
    return review.perform(f"Pull in {what}", insertion(state, placed))
