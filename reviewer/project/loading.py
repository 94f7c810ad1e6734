"""Reads what it takes to show a project.

These few queries are plain SQL, because importing SQLAlchemy takes longer than reading 5,000 rows.
"""

from sqlite3 import Connection
from typing import TypeVar

import msgspec

from reviewer.model.decision import Decision, Remarks, State
from reviewer.model.finding import Finding, Part
from reviewer.model.row import Document, Row, Status
from reviewer.model.specification import ImportChoices, Passage, Requirement
from reviewer.project.file_format import DONE

T = TypeVar("T")
_texts = msgspec.json.Decoder(tuple[str, ...]).decode


def read_property(connection: Connection, name: str, kind: type[T]) -> T | None:
    found = connection.execute("SELECT value FROM properties WHERE name = ?", (name,)).fetchone()
    return msgspec.json.decode(found[0], type=kind) if found else None


def read_documents(connection: Connection) -> list[Document]:
    query = """SELECT documents.key, name, sha256, choices, column_names, notes, path, number, revision
        FROM documents JOIN revisions ON revisions.key = revision"""
    choices_of = msgspec.json.Decoder(ImportChoices).decode
    return [
        Document(key, name, sha256, choices_of(choices), _texts(columns), _texts(notes), path, number, revision)
        for key, name, sha256, choices, columns, notes, path, number, revision in connection.execute(query)
    ]


def read_rows(connection: Connection) -> list[Row]:
    query = """SELECT imported, document, position, shown_id, text, rationale, status, comment, own_cells, own_findings,
        derived_from, removed, tags FROM requirements"""
    requirement = msgspec.json.Decoder(Requirement).decode
    named = msgspec.json.Decoder(dict[str, str]).decode
    findings = msgspec.json.Decoder(tuple[Finding, ...]).decode
    return [
        Row(
            requirement(imported),
            document,
            position,
            shown_id,
            text,
            rationale,
            Status(status),
            comment,
            named(cells),
            findings(own),
            _texts(origins),
            bool(removed),
            named(tags),
        )
        for imported, document, position, shown_id, text, rationale, status, comment, cells, own, origins, removed, tags
        in connection.execute(query)
    ]  # fmt: skip


def read_decisions(connection: Connection) -> list[Decision]:
    """Their columns have the names of their fields."""
    remarks = msgspec.json.Decoder(Remarks).decode
    cursor = connection.execute("SELECT * FROM decisions")
    names = [column[0] for column in cursor.description]
    decisions = []
    for values in cursor:
        found = dict(zip(names, values, strict=True))
        found.update(state=State(found["state"]), part=Part(found["part"]), remarks=remarks(found["remarks"]))
        decisions.append(Decision(**found))
    return decisions


def read_source_hashes(connection: Connection) -> set[str]:
    return {digest for (digest,) in connection.execute("SELECT sha256 FROM revisions")}


def read_source(connection: Connection, revision: str) -> bytes:
    return bytes(connection.execute("SELECT source FROM revisions WHERE key = ?", (revision,)).fetchone()[0])


def read_passages(connection: Connection, revision: str) -> tuple[Passage, ...]:
    (passages,) = connection.execute("SELECT passages FROM revisions WHERE key = ?", (revision,)).fetchone()
    return msgspec.json.decode(passages, type=tuple[Passage, ...])


def read_results(connection: Connection, origin: str) -> dict[str, bytes]:
    return dict(connection.execute("SELECT digest, result FROM results WHERE origin = ?", (origin,)))


def next_action(connection: Connection, state: str) -> tuple[int, str] | None:
    """The number and title of the action that Undo (for DONE) or Redo (for UNDONE) would take."""
    query = f"SELECT id, title FROM actions WHERE state = ? ORDER BY id {'DESC' if state == DONE else 'ASC'} LIMIT 1"
    found: tuple[int, str] | None = connection.execute(query, (state,)).fetchone()
    return found
