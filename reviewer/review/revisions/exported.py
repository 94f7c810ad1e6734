"""Finds out what a returned Word or ReqIF export held when it went out."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from reviewer.formats.writing import review_columns
from reviewer.model.export_record import ExportedRow, ExportRecord, ReturnedDocument, value_digest
from reviewer.model.feedback import NotTaken
from reviewer.model.row import Document, Row
from reviewer.model.specification import Requirement
from reviewer.review.review import Review
from reviewer.review.revisions.similarity import plain

_DERIVED = (review_columns.FINDINGS.header, review_columns.ADDED.header)


def versions_of(review: Review, row: Row) -> list[Row]:
    """Every state that the row was in, oldest first. An export with no record held one of them."""
    changes = (change for action in review.file.history(row.key) for change in action.changes)
    return [*(one for change in changes for one in (change.before, change.after) if isinstance(one, Row)), row]


def closest_copy(review: Review, document: Document, read: Sequence[Requirement]) -> ExportRecord | None:
    """The annotated copy that a file was made from, if it is more like that than like the document's source."""
    rows, texts = review.state.rows, {plain(found.text) for found in read}

    def distance(others: Iterable[str]) -> int:
        return len(texts ^ {plain(text) for text in others if text})

    own = {key for key, row in rows.items() if row.document == document.key}
    copies = [one for one in review.file.exports() if one.copy_of and any(row.key in own for row in one.rows)]
    best = min(reversed(copies), key=lambda one: distance(row.text for row in one.rows), default=None)
    source = (rows[key].imported.text for key in own if not rows[key].is_dropped)
    return best if best and distance(row.text for row in best.rows) < distance(source) else None


def rows_from_history(review: Review, document: Document, read: Sequence[Requirement]) -> Iterator[ExportedRow]:
    """For a copy with no record: the rows in which the file shows a tracked change that the analyst once made."""
    texts = {plain(found.text) for found in read}
    for row in review.state.rows.values():
        if row.document == document.key and not {plain(row.text), plain(row.imported.text)} & texts:
            versions = [one for one in versions_of(review, row) if one.imported == row.imported]
            if sent := next((one for one in versions if plain(one.text) in texts), None):
                yield ExportedRow(row.key, row.imported.id, sent.text, sent.rationale)
            elif any(one.removed for one in versions):
                yield ExportedRow(row.key, row.imported.id, "")


def changed_cells(
    review: Review, row: Row, returned: Requirement, records: Sequence[ExportRecord]
) -> Iterator[NotTaken]:
    """The other attributes or cells of a returned row that hold something new."""
    sent = [record.attributes[name] for record in records for name in returned.aliases if name in record.attributes]
    for name, value in returned.columns:
        if sent:
            is_new = (value and value_digest(value)) not in {attributes.get(name, "") for attributes in sent}
        else:
            is_new = bool(value) and name not in _DERIVED and not _holds([row], value)
            is_new = is_new and not _holds(versions_of(review, row), value)
        if is_new:
            reason = "Only a requirement's id, text and rationale come back from this kind of file."
            yield NotTaken(f"{row.id}, {name}", value, reason if value else f"It was emptied. {reason}")


def _holds(versions: Iterable[Row], value: str) -> bool:
    return value == review_columns.DELETED or any(
        known.split() == value.split()
        for row in versions
        for known in (
            row.text,
            row.imported.text,
            row.rationale,
            row.status,
            row.comment,
            *row.own_cells.values(),
            *dict(row.imported.columns).values(),
        )
    )


def changed_review_attributes(review: Review, returned: ReturnedDocument) -> Iterator[NotTaken]:
    """What the author wrote into the attributes that we added to a ReqIF source."""
    records = review.file.exports()
    anchored = (row for row in review.state.rows.values() if row.imported.anchors)
    rows = {row.imported.anchors[0].place.rpartition(" ")[0]: row for row in anchored}
    for found in returned.rows:
        if found.aliases and (row := rows.get(found.aliases[0])):
            ours = tuple(cell for cell in found.columns if cell[0].startswith(review_columns.PREFIX))
            yield from changed_cells(review, row, replace(found, columns=ours), records)
