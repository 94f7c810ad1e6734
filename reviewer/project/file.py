"""A project file. Every method that changes it has committed when it returns."""

import contextlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Self, TypeVar

import msgspec
from sqlalchemy import Connection, bindparam, delete, select

from reviewer.host.files import replacing
from reviewer.model.action import Action, Change, OwnColumns, Record
from reviewer.model.errors import ReviewerError
from reviewer.model.finding import Origin
from reviewer.model.keys import new_key
from reviewer.model.profile import Profile
from reviewer.model.row import Document
from reviewer.model.specification import Passage, Specification
from reviewer.project import log, records, schema
from reviewer.project.database import Database
from reviewer.project.lock import WriteLock

T = TypeVar("T")
Revision = tuple[Document, Specification]


class ProjectFile:
    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        if not path.is_file():
            cause = "it is a folder" if path.is_dir() else "there is no such file"
            raise ReviewerError(f"Cannot open the project {path}: {cause}.")
        self.path = path.absolute()
        self._database = Database(self.path)
        self._lock = WriteLock(self.path)
        try:
            version = self._database.format_version()
            self.read_only_because = "it was opened for reading" if read_only else self._lock.acquire()
            if version < schema.FORMAT_VERSION:
                self._upgrade(version)
            self.key = self.recall("key", str) or ""
        except BaseException:
            self.close()
            raise

    @staticmethod
    def create(path: Path, first_records: Sequence[Record], revision: Revision) -> None:
        """Write a new project whole or not at all. The first import is not an action, so Undo stops at it."""
        if path.exists():
            raise ReviewerError(f"Cannot create the project {path}: that file exists. Choose another name.")
        with replacing(path) as draft, contextlib.closing(Database(draft, shown_as=path)) as database:
            database.migrate()
            with database.transaction() as connection:
                records.write_property(connection, "key", new_key())
                records.write_revision(connection, *revision)
                records.write_changes(connection, [Change(None, record) for record in first_records])

    def _upgrade(self, version: int) -> None:
        if self.read_only_because:
            raise ReviewerError(f"Cannot bring {self.path.name} to the current format: {self.read_only_because}.")
        self._database.keep_copy(self.path.with_name(f"{self.path.name}.format{version}.bak"))
        self._database.migrate()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._database.close()
        self._lock.release()

    @contextlib.contextmanager
    def _writing(self) -> Iterator[Connection]:
        if self.read_only_because:
            raise ReviewerError(f"Cannot change {self.path.name}: {self.read_only_because}.")
        with self._database.transaction() as connection:
            yield connection

    def load(self) -> list[Record]:
        with self._database.transaction() as connection:
            return [
                records.read_property(connection, records.KINDS[Profile], Profile) or Profile(),
                records.read_property(connection, records.KINDS[OwnColumns], OwnColumns) or OwnColumns(),
                *records.read_documents(connection),
                *records.read_rows(connection),
                *records.read_decisions(connection),
            ]

    def documents(self) -> list[Document]:
        with self._database.transaction() as connection:
            return records.read_documents(connection)

    def source_hashes(self) -> set[str]:
        """The SHA-256 of every revision that was ever brought in."""
        with self._database.transaction() as connection:
            return set(connection.scalars(select(schema.revisions.c.sha256)))

    def source(self, document: Document) -> bytes:
        query = select(schema.revisions.c.source).where(schema.revisions.c.key == document.revision_key)
        with self._database.transaction() as connection:
            return bytes(connection.execute(query).scalar_one())

    def passages(self, document: Document) -> tuple[Passage, ...]:
        query = select(schema.revisions.c.passages).where(schema.revisions.c.key == document.revision_key)
        with self._database.transaction() as connection:
            return msgspec.json.decode(connection.execute(query).scalar_one(), type=tuple[Passage, ...])

    def commit(self, action: Action, revision: Revision | None = None) -> None:
        with self._writing() as connection:
            if revision:
                records.write_revision(connection, *revision)
            records.write_changes(connection, action.changes)
            log.append(connection, action)

    def undo(self) -> tuple[Change, ...]:
        """Take back the last action, and return the changes that did so."""
        return self._step(log.DONE, log.UNDONE)

    def redo(self) -> tuple[Change, ...]:
        return self._step(log.UNDONE, log.DONE)

    def _step(self, state: str, new_state: str) -> tuple[Change, ...]:
        with self._writing() as connection:
            entry = log.next_entry(connection, state)
            if entry is None:
                return ()
            changes = log.changes_of(connection, entry[0])
            if new_state == log.UNDONE:
                changes = tuple(change.inverted() for change in reversed(changes))
            records.write_changes(connection, changes)
            log.mark(connection, entry[0], new_state)
            return changes

    def undo_and_redo_titles(self) -> tuple[str | None, str | None]:
        with self._database.transaction() as connection:
            undo, redo = (log.next_entry(connection, state) for state in (log.DONE, log.UNDONE))
        return undo[1] if undo else None, redo[1] if redo else None

    def history(self, requirement: str) -> list[Action]:
        with self._database.transaction() as connection:
            return log.history_of(connection, requirement)

    def recall(self, name: str, kind: type[T]) -> T | None:
        with self._database.transaction() as connection:
            return records.read_property(connection, name, kind)

    def remember(self, name: str, value: object) -> None:
        """Keep a value that is no part of the review, such as the window's view. Undo does not touch it."""
        with self._writing() as connection:
            records.write_property(connection, name, value)

    def results(self, origin: Origin) -> dict[str, bytes]:
        query = select(schema.results.c.digest, schema.results.c.result).where(schema.results.c.origin == origin.value)
        with self._database.transaction() as connection:
            return {digest: result for digest, result in connection.execute(query)}  # noqa: C416

    def store_results(self, origin: Origin, added: Mapping[str, bytes], dropped: Collection[str] = ()) -> None:
        table = schema.results
        with self._writing() as connection:
            if dropped:
                statement = delete(table).where(table.c.origin == origin.value, table.c.digest == bindparam("gone"))
                connection.execute(statement, [{"gone": digest} for digest in dropped])
            if added:
                values = [{"origin": origin.value, "digest": key, "result": value} for key, value in added.items()]
                records.upsert(connection, table, values)
