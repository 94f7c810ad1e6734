"""Reads and writes the model's records as table rows."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import fields
from itertools import groupby
from typing import Any, TypeVar, cast

import msgspec
from sqlalchemy import Connection, Table, bindparam, delete, select
from sqlalchemy.dialects.sqlite import insert

from reviewer.model.action import Change, OwnColumns, Record
from reviewer.model.decision import Decision
from reviewer.model.profile import Profile
from reviewer.model.row import Document, Row
from reviewer.model.specification import Specification
from reviewer.project import schema

T = TypeVar("T")
_TABLES = {Document: schema.documents, Row: schema.requirements, Decision: schema.decisions}


def read_all(connection: Connection) -> list[Record]:
    records: list[Record] = [
        read_property(connection, schema.KINDS[Profile], Profile) or Profile(),
        read_property(connection, schema.KINDS[OwnColumns], OwnColumns) or OwnColumns(),
        *read_documents(connection),
    ]
    for kind in (Row, Decision):
        query = select(*(_TABLES[kind].c[field.name] for field in fields(kind)))
        records += [kind(*values) for values in connection.execute(query)]
    return records


def read_documents(connection: Connection) -> list[Document]:
    document, revision = schema.documents.c, schema.revisions.c
    # In the order of the record's fields.
    as_read: list[Any] = [revision.name, revision.sha256, revision.choices, revision.column_names, revision.notes]
    query = select(document.key, *as_read, document.path, revision.number, revision.key, revision.doubts)
    return [Document(*cast(Any, values)) for values in connection.execute(query.join(schema.revisions)).all()]


def read_property(connection: Connection, name: str, kind: type[T]) -> T | None:
    found = connection.scalar(select(schema.properties.c.value).where(schema.properties.c.name == name))
    return None if found is None else msgspec.json.decode(found, type=kind)


def write_property(connection: Connection, name: str, value: object) -> None:
    upsert(connection, schema.properties, [{"name": name, "value": schema.to_json(value)}])


def write_changes(connection: Connection, changes: Sequence[Change]) -> None:
    for (kind, goes), run in groupby(changes, lambda change: (type(change.record), change.after is None)):
        records: list[Any] = [change.record for change in run]
        table = _TABLES.get(kind)
        if table is None:
            write_property(connection, schema.KINDS[kind], records[-1])
        elif goes:
            statement = delete(table).where(table.c.key == bindparam("gone"))
            connection.execute(statement, [{"gone": record.key} for record in records])
        elif kind is Document:
            upsert(
                connection, table, [{"key": one.key, "revision": one.revision_key, "path": one.path} for one in records]
            )
        else:
            names = table.c.keys()
            upsert(connection, table, [{name: getattr(record, name) for name in names} for record in records])


def write_revision(connection: Connection, document: Document, specification: Specification) -> None:
    values = {
        "key": document.revision_key,
        "document": document.key,
        "number": document.revision,
        "name": document.name,
        "sha256": document.sha256,
        "choices": document.choices,
        "column_names": document.columns,
        "notes": document.notes,
        "doubts": document.doubts,
        "passages": specification.passages,
        "source": specification.source.data,
    }
    connection.execute(insert(schema.revisions), values)


def write_results(connection: Connection, origin: str, added: Mapping[str, bytes], dropped: Collection[str]) -> None:
    table = schema.results
    if dropped:
        statement = delete(table).where(table.c.origin == origin, table.c.digest == bindparam("gone"))
        connection.execute(statement, [{"gone": digest} for digest in dropped])
    if added:
        upsert(connection, table, [{"origin": origin, "digest": key, "result": value} for key, value in added.items()])


def upsert(connection: Connection, table: Table, values: list[dict[str, Any]]) -> None:
    statement = insert(table)
    replaced = {column.key: statement.excluded[column.key] for column in table.c if not column.primary_key}
    connection.execute(statement.on_conflict_do_update(index_elements=list(table.primary_key), set_=replaced), values)
