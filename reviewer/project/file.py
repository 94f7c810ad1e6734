"""A project file. Every method that changes it has committed when it returns."""

import contextlib
import os
import stat
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeVar

from sqlalchemy import Connection, literal_column, select

from reviewer.host.files import replacing
from reviewer.host.permissions import restrict
from reviewer.model.action import Action, Change, Record
from reviewer.model.decision import Decision
from reviewer.model.errors import CannotStore, ReviewerError
from reviewer.model.export_record import ExportRecord
from reviewer.model.finding import Origin
from reviewer.model.keys import new_key
from reviewer.model.row import Document
from reviewer.model.specification import Passage, Specification
from reviewer.project import log, records, schema
from reviewer.project.database import Database
from reviewer.project.log import DONE, UNDONE
from reviewer.project.places import relative_to_project
from reviewer.project.session import ProjectSession

T = TypeVar("T")
Revision = tuple[Document, Specification]
_SOURCE_PATHS, _COPIED_FROM, _LAST_NUMBER = "source_paths", "copied_from", "last_number"


class Savepoint(NamedTuple):
    last_action: int
    undone: tuple[int, ...]
    last_number: int


class ProjectFile:
    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        if not path.is_file():
            cause = "it is a folder" if path.is_dir() else "there is no such file"
            raise ReviewerError(f"Cannot open the project {path}: {cause}.")
        self._session = ProjectSession(path.absolute(), read_only=read_only)
        try:
            self.key = self.recall("key", str) or ""
            self.secret = self.recall("secret", str) or ""  # keys the digests in exports, so it is never exported
        except BaseException:
            self.close()
            raise

    @property
    def path(self) -> Path:
        return self._session.path

    @property
    def read_only_because(self) -> str | None:
        return self._session.read_only_because

    @staticmethod
    def create(path: Path, first_records: Sequence[Record], revision: Revision) -> None:
        """Write a new project whole or not at all. The first import is not an action, so Undo stops at it."""
        if path.exists():
            raise ReviewerError(f"Cannot create the project {path}: that file exists. Choose another name.")
        source = Path(revision[0].path) if revision[0].path else None
        with replacing(path, like=source) as draft, contextlib.closing(Database(draft, shown_as=path)) as database:
            database.migrate()
            with database.transaction() as connection:
                records.write_property(connection, "key", new_key())
                records.write_property(connection, "secret", new_key())
                _write_revision(connection, revision, path)
                records.write_changes(connection, [Change(None, record) for record in first_records])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._session.close()

    def publish(self) -> None:
        """In a shared folder, bring the project file up to date now instead of in a moment."""
        self._session.publish()

    def take_notices(self) -> list[str]:
        """What has happened in the background that the analyst should hear of."""
        return self._session.take_notices()

    def continue_in(self, target: Path) -> None:
        """Save a copy, and go on working in that."""
        if target.resolve() == self.path.resolve():
            raise ReviewerError(f"{target.name} is this project itself. Choose another name or folder.")
        if target.exists():
            with ProjectFile(target) as other:  # refuses what is not a project, or is damaged
                if other.read_only_because:
                    raise ReviewerError(f"Cannot replace {target.name}: {other.read_only_because}.")
        paths = {key: relative_to_project(path, target) for key, path in self.source_paths().items()}
        original = relative_to_project(self.copied_from() or self.path, target)
        self._session.current.copy_to(target, like=self.path)
        old, self._session = self._session, ProjectSession(target.absolute(), read_only=False)
        old.close(abandon=True)
        if not self.read_only_because:
            self.remember(_SOURCE_PATHS, paths)
            self.remember(_COPIED_FROM, original)

    @contextlib.contextmanager
    def _transaction(self) -> Iterator[Connection]:
        with self._session.noticing_damage(), self._session.current.transaction() as connection:
            yield connection

    @contextlib.contextmanager
    def _writing(self, *, is_work: bool = False) -> Iterator[Connection]:
        """`is_work` tells the analyst's actions, which are worth a backup, from results and the view."""
        if self.read_only_because:
            raise CannotStore(f"Cannot change {self.path.name}: {self.read_only_because}.")
        self._session.upgrade()
        if is_work:
            self._session.before_work()
        with self._transaction() as connection:
            yield connection
        self._session.after_write()

    def load(self) -> list[Record]:
        with self._transaction() as connection:
            return records.read_all(connection)

    def documents(self) -> list[Document]:
        with self._transaction() as connection:
            return records.read_documents(connection)

    def source_hashes(self) -> set[str]:
        """The SHA-256 of every revision that was ever brought in."""
        with self._transaction() as connection:
            return set(connection.scalars(select(schema.revisions.c.sha256)))

    def earlier_revisions(self, document: Document) -> list[str]:
        """Their keys, newest first."""
        table = schema.revisions.c
        query = select(table.key).where(table.document == document.key, table.number < document.revision)
        with self._transaction() as connection:
            return list(connection.scalars(query.order_by(table.number.desc())).all())

    def source_paths(self) -> dict[str, Path]:
        """Where each revision's file should be, seen from where the project is now. Format 1 did not record it."""
        stored = self.recall(_SOURCE_PATHS, dict[str, str]) or {}
        return {key: self._absolute(relative) for key, relative in stored.items()}

    def copied_from(self) -> Path | None:
        """Where the project lay before "Save a copy"."""
        relative = self.recall(_COPIED_FROM, str)
        return self._absolute(relative) if relative else None

    def _absolute(self, relative: str) -> Path:
        return Path(os.path.normpath(self.path.resolve().parent / relative))

    def move_source(self, document: Document, path: Path) -> None:
        with self._writing() as connection:
            _write_source_path(connection, document, path, self.path)

    def source(self, document: Document) -> bytes:
        return bytes(self._of_revision(document, "source"))

    def passages(self, document: Document) -> tuple[Passage, ...]:
        return tuple(self._of_revision(document, "passages"))

    def _of_revision(self, document: Document, column: str) -> Any:
        with self._transaction() as connection:
            query = select(schema.revisions.c[column]).where(schema.revisions.c.key == document.revision_key)
            return connection.execute(query).scalar_one()

    def exports(self, *, key: str | None = None, sha256: str | None = None) -> list[ExportRecord]:
        """Oldest first: all that were recorded, or those with this key or this content."""
        wanted = {name: value for name, value in {"key": key, "sha256": sha256}.items() if value is not None}
        query = select(schema.exports.c.record).filter_by(**wanted).order_by(literal_column("rowid"))
        with self._transaction() as connection:
            return list(connection.scalars(query).all())

    def record_export(self, record: ExportRecord) -> None:
        with self._writing() as connection:
            records.upsert(connection, schema.exports, [{"key": record.key, "sha256": record.sha256, "record": record}])

    def undo_and_redo_titles(self) -> tuple[str | None, str | None]:
        with self._transaction() as connection:
            undo, redo = (log.next_action(connection, state) for state in (DONE, UNDONE))
        return undo[1] if undo else None, redo[1] if redo else None

    def recall(self, name: str, kind: type[T]) -> T | None:
        with self._transaction() as connection:
            return records.read_property(connection, name, kind)

    def last_number(self) -> int:
        """Undo leaves it, since a finding's number may have been quoted by then."""
        return self.recall(_LAST_NUMBER, int) or 0

    def results(self, origin: Origin) -> dict[str, bytes]:
        with self._transaction() as connection:
            found = connection.execute(
                select(schema.results.c.digest, schema.results.c.result).filter_by(origin=origin.value)
            )
            return dict(found.all())

    def commit(self, action: Action, revision: Revision | None = None) -> None:
        with self._writing(is_work=True) as connection:
            if revision:
                _write_revision(connection, revision, self.path)
            records.write_changes(connection, action.changes)
            log.append(connection, action)
            if numbers := [one.after.number or 0 for one in action.changes if isinstance(one.after, Decision)]:
                last = records.read_property(connection, _LAST_NUMBER, int) or 0
                records.write_property(connection, _LAST_NUMBER, max(last, *numbers))
        if revision and Path(revision[0].path).is_file():
            self._restrict(like=Path(revision[0].path))

    def _restrict(self, like: Path) -> None:
        for file in {self.path, self._session.database.path}:
            with contextlib.suppress(OSError):
                # A group that may write the project was let in on purpose, and must not be locked out.
                restrict(file, like, keep_group=bool(self.path.stat().st_mode & stat.S_IWGRP))

    def undo(self) -> tuple[Change, ...]:
        """Take back the last action, and return the changes that did so."""
        return self._step(DONE, UNDONE)

    def redo(self) -> tuple[Change, ...]:
        return self._step(UNDONE, DONE)

    def _step(self, state: str, new_state: str) -> tuple[Change, ...]:
        with self._writing(is_work=True) as connection:
            entry = log.next_action(connection, state)
            if entry is None:
                return ()
            changes = log.changes_of(connection, entry[0])
            if new_state == UNDONE:
                changes = tuple(change.inverted() for change in reversed(changes))
            records.write_changes(connection, changes)
            log.mark(connection, entry[0], new_state)
            return changes

    def savepoint(self) -> Savepoint:
        with self._transaction() as connection:
            return Savepoint(*log.position(connection), records.read_property(connection, _LAST_NUMBER, int) or 0)

    def roll_back(self, point: Savepoint) -> tuple[Change, ...]:
        """For a slip of a moment ago. Unlike Undo, it leaves no entry, uses up no number and gives Redo back."""
        with self._writing() as connection:
            erased = log.erase_after(connection, point.last_action, point.undone)
            records.write_property(connection, _LAST_NUMBER, point.last_number)
            changes = tuple(change.inverted() for change in reversed(erased))
            records.write_changes(connection, changes)
            return changes

    def history(self, requirement: str) -> list[Action]:
        with self._transaction() as connection:
            return log.history_of(connection, requirement)

    def remember(self, name: str, value: object) -> None:
        """Keep a value that is no part of the review, such as the window's view. Undo does not touch it."""
        with self._writing() as connection:
            records.write_property(connection, name, value)

    def store_results(self, origin: Origin, added: Mapping[str, bytes], dropped: Collection[str] = ()) -> None:
        if origin is Origin.RULE and self._session.is_older_format:
            return  # these are quick to compute again, and no reason to change the file's format
        with self._writing() as connection:
            records.write_results(connection, origin.value, added, dropped)


def _write_revision(connection: Connection, revision: Revision, project: Path) -> None:
    records.write_revision(connection, *revision)
    if revision[0].path:
        _write_source_path(connection, revision[0], Path(revision[0].path), project)


def _write_source_path(connection: Connection, document: Document, path: Path, project: Path) -> None:
    paths = records.read_property(connection, _SOURCE_PATHS, dict[str, str]) or {}
    records.write_property(
        connection, _SOURCE_PATHS, paths | {document.revision_key: relative_to_project(path, project)}
    )
