"""Writes the model's records as table rows."""

from collections.abc import Collection, Mapping, Sequence
from itertools import groupby
from typing import Any

import msgspec
from sqlalchemy import Connection, Table, bindparam, delete
from sqlalchemy.dialects.sqlite import insert

from reviewer.model.action import Change, Record
from reviewer.model.decision import Decision
from reviewer.model.row import Document, Row
from reviewer.model.specification import Specification
from reviewer.project import schema
from reviewer.project.file_format import KINDS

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
            _upsert(connection, table, [_values(record) for record in records])


def _upsert(connection: Connection, table: Table, values: list[dict[str, Any]]) -> None:
    statement = insert(table)
    replaced = {column.name: statement.excluded[column.name] for column in table.c if not column.primary_key}
    connection.execute(statement.on_conflict_do_update(index_elements=list(table.primary_key), set_=replaced), values)


def write_property(connection: Connection, name: str, value: object) -> None:
    _upsert(connection, schema.properties, [{"name": name, "value": to_json(value)}])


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


def write_results(connection: Connection, origin: str, added: Mapping[str, bytes], dropped: Collection[str]) -> None:
    table = schema.results
    if dropped:
        statement = delete(table).where(table.c.origin == origin, table.c.digest == bindparam("gone"))
        connection.execute(statement, [{"gone": digest} for digest in dropped])
    if added:
        _upsert(connection, table, [{"origin": origin, "digest": key, "result": value} for key, value in added.items()])
