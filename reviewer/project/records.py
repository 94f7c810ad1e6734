"""Converts between the model's records and table rows."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any, TypeVar

import msgspec
from sqlalchemy import Connection, Table, bindparam, delete, select
from sqlalchemy.dialects.sqlite import insert

from reviewer.model.action import Change, OwnColumns, Record
from reviewer.model.decision import Decision, Remarks, State
from reviewer.model.finding import Finding, Part
from reviewer.model.profile import Profile
from reviewer.model.row import Document, Row, Status
from reviewer.model.specification import ImportChoices, Requirement, Specification
from reviewer.project import schema

T = TypeVar("T")

# The names under which records are stored. They are part of the file format.
KINDS: Mapping[type, str] = {
    Document: "document",
    Row: "row",
    Decision: "decision",
    Profile: "profile",
    OwnColumns: "own_columns",
}
_TABLES = {Document: schema.documents, Row: schema.requirements, Decision: schema.decisions}


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def write_changes(connection: Connection, changes: Sequence[Change]) -> None:
    for (kind, goes), run in groupby(changes, lambda change: (type(change.record), change.after is None)):
        records: list[Any] = [change.record for change in run]
        table = _TABLES.get(kind)
        if table is None:
            write_property(connection, KINDS[kind], records[-1])
        elif goes:
            statement = delete(table).where(table.c.key == bindparam("gone"))
            connection.execute(statement, [{"gone": record.key} for record in records])
        else:
            upsert(connection, table, [_values(record) for record in records])


def upsert(connection: Connection, table: Table, values: list[dict[str, Any]]) -> None:
    statement = insert(table)
    replaced = {column.name: statement.excluded[column.name] for column in table.c if not column.primary_key}
    connection.execute(statement.on_conflict_do_update(index_elements=list(table.primary_key), set_=replaced), values)


def write_property(connection: Connection, name: str, value: object) -> None:
    upsert(connection, schema.properties, [{"name": name, "value": to_json(value)}])


def read_property(connection: Connection, name: str, kind: type[T]) -> T | None:
    value = connection.scalar(select(schema.properties.c.value).where(schema.properties.c.name == name))
    return None if value is None else msgspec.json.decode(value, type=kind)


def write_revision(connection: Connection, document: Document, specification: Specification) -> None:
    values = {
        "key": document.revision_key,
        "document": document.key,
        "number": document.revision,
        "name": document.name,
        "sha256": document.sha256,
        "choices": to_json(document.choices),
        "column_names": to_json(document.columns),
        "notes": to_json(document.notes),
        "passages": to_json(specification.passages),
        "source": specification.source.data,
    }
    connection.execute(insert(schema.revisions), values)


def _values(record: Record) -> dict[str, Any]:
    match record:
        case Document():
            return {"key": record.key, "revision": record.revision_key, "path": record.path}
        case Row():
            return {
                "key": record.key,
                "document": record.document,
                "position": record.position,
                "shown_id": record.id,
                "text": record.text,
                "rationale": record.rationale,
                "status": record.status.value,
                "comment": record.comment,
                "removed": record.removed,
                "imported": to_json(record.imported),
                "own_cells": to_json(record.own_cells),
                "own_findings": to_json(record.own_findings),
                "derived_from": to_json(record.derived_from),
                "tags": to_json(record.tags),
            }
        case Decision():
            return {**msgspec.to_builtins(record), "remarks": to_json(record.remarks)}
    raise TypeError(type(record))


def read_documents(connection: Connection) -> list[Document]:
    revision = schema.revisions.c
    wanted = (revision.name, revision.sha256, revision.choices, revision.column_names, revision.notes, revision.number)
    return [
        Document(
            key=found.key,
            name=found.name,
            sha256=found.sha256,
            choices=msgspec.json.decode(found.choices, type=ImportChoices),
            columns=msgspec.json.decode(found.column_names, type=tuple[str, ...]),
            notes=msgspec.json.decode(found.notes, type=tuple[str, ...]),
            path=found.path,
            revision=found.number,
            revision_key=found.revision,
        )
        for found in connection.execute(select(schema.documents, *wanted).join(schema.revisions))
    ]


def read_rows(connection: Connection) -> list[Row]:
    requirement = msgspec.json.Decoder(Requirement).decode
    cells = msgspec.json.Decoder(dict[str, str]).decode
    findings = msgspec.json.Decoder(tuple[Finding, ...]).decode
    keys = msgspec.json.Decoder(tuple[str, ...]).decode
    return [
        Row(
            imported=requirement(found.imported),
            document=found.document,
            position=found.position,
            id=found.shown_id,
            text=found.text,
            rationale=found.rationale,
            status=Status(found.status),
            comment=found.comment,
            own_cells=cells(found.own_cells),
            own_findings=findings(found.own_findings),
            derived_from=keys(found.derived_from),
            removed=found.removed,
            tags=cells(found.tags),
        )
        for found in connection.execute(select(schema.requirements))
    ]


def read_decisions(connection: Connection) -> list[Decision]:
    remarks = msgspec.json.Decoder(Remarks).decode
    decisions = []
    for found in connection.execute(select(schema.decisions)):
        typed: dict[str, Any] = {
            "state": State(found.state),
            "part": Part(found.part),
            "remarks": remarks(found.remarks),
        }
        decisions.append(Decision(**(found._asdict() | typed)))
    return decisions
