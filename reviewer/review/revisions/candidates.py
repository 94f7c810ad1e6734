"""Reads a file for a project, and works out which of its documents the file may be a revision of."""

from dataclasses import dataclass, replace

from reviewer.extraction import GUESS, overruled, read_source
from reviewer.formats.detection import Format, format_of
from reviewer.formats.writing import layout, review_columns
from reviewer.model.errors import ReviewerError
from reviewer.model.progress import Progress, silent
from reviewer.model.row import Document
from reviewer.model.specification import Doubt, DoubtKind, ImportChoices, Requirement, Source, Specification
from reviewer.review.importing import sha256_of
from reviewer.review.review import Review
from reviewer.review.revisions.pairing import pair_up
from reviewer.review.revisions.similarity import Resemblance, resemblance

_CLEARLY_BETTER = 0.3


@dataclass(frozen=True, slots=True)
class DocumentMatch:
    """A document of the project, and the file as that document's import choices read it."""

    document: Document
    specification: Specification
    resemblance: Resemblance
    has_same_name: bool
    is_revision: bool  # by its content; a name alone makes no revision

    @property
    def is_held(self) -> bool:
        """The project has this very file, read in this very way."""
        known, read = self.document, self.specification
        return (known.sha256, known.choices) == (sha256_of(read.source), read.choices)


def candidates_for(
    review: Review, source: Source, given: ImportChoices = GUESS, progress: Progress = silent
) -> list[DocumentMatch]:
    """One for each document, the likeliest first. What `given` sets overrules the stored choices."""
    readings: dict[ImportChoices, Specification | ReviewerError] = {}

    def read(choices: ImportChoices) -> Specification | ReviewerError:
        if choices not in readings:
            try:
                readings[choices] = _without_our_columns(read_source(source, choices, progress))
            except ReviewerError as error:
                readings[choices] = error
        return readings[choices]

    found = []
    for document in review.state.documents_in_order():
        rows = (row for row in review.state.live_rows() if row.document == document.key)
        known = [row.imported for row in rows if row.imported.text]
        stored = read(overruled(document.choices, given))
        best = _candidate(document, known, stored, given) if isinstance(stored, Specification) else None
        # The author may have renamed the sheet, or inserted a column before the one that was chosen by its letter.
        if best is None or not best.resemblance.is_revision:
            if isinstance(afresh := read(given), Specification):
                other = _candidate(document, known, _guessed_anew(afresh, document), given)
                is_empty = best is None or (afresh.requirements and not best.specification.requirements)
                if best is None or is_empty or other.resemblance.score > best.resemblance.score + _CLEARLY_BETTER:
                    best = other
            elif best is None:
                raise afresh
        found.append(best)
    return sorted(found, key=_likelihood, reverse=True)


def _guessed_anew(read: Specification, document: Document) -> Specification:
    message = f"The choices made for {document.name} do not fit this file, so its layout was guessed anew."
    doubts = (Doubt(DoubtKind.UNUSED_CHOICE, message), *read.layout.doubts)
    return replace(read, layout=replace(read.layout, doubts=doubts))


def _likelihood(one: DocumentMatch) -> tuple[bool, bool, float]:
    return one.is_held, one.is_revision, one.resemblance.score + 0.4 * one.has_same_name


def _candidate(
    document: Document, known: list[Requirement], read: Specification, given: ImportChoices
) -> DocumentMatch:
    is_other_sheet = given.sheet is not None and document.choices.sheet not in (None, given.sheet)
    has_same_name = document.name.casefold() == read.source.name.casefold() and not is_other_sheet
    alike = resemblance([found.text for found in known], [found.text for found in read.requirements])
    # The rough comparison misses a document in which nearly every row was reworded.
    is_revision = alike.is_revision or (has_same_name and 2 * len(pair_up(known, read.requirements).sure) >= len(known))
    return DocumentMatch(document, read, alike, has_same_name, is_revision)


def _without_our_columns(specification: Specification) -> Specification:
    """The author may have worked on the copy to which we added the review."""
    has_hidden = any(name.casefold().startswith(layout.HIDDEN_PREFIX) for name in specification.columns)
    if not (has_hidden or format_of(specification.source) is Format.REQIF):
        return specification
    prefixes = (layout.HIDDEN_PREFIX, review_columns.PREFIX.casefold())
    theirs = tuple(name for name in specification.columns if not name.casefold().startswith(prefixes))
    requirements = tuple(
        replace(found, columns=tuple(cell for cell in found.columns if cell[0] in theirs))
        for found in specification.requirements
    )
    return replace(specification, columns=theirs, requirements=requirements)
