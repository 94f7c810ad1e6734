"""The connection to a project file: its format version, its transactions, and its faults in plain words."""

import contextlib
import shutil
import sqlite3
import threading
from collections.abc import Iterator
from pathlib import Path

import msgspec
from sqlalchemy import Connection, StaticPool, create_engine, event
from sqlalchemy.exc import DBAPIError

from reviewer.host.files import explaining_refusals, replacing
from reviewer.model.errors import CannotStore, Damaged, ReviewerError
from reviewer.project import schema

_BUSY_SECONDS = 5
_DAMAGED = "it is damaged"
_FOREIGN = "it is damaged, or is not a Requirements Reviewer project"
_DAMAGE = {sqlite3.SQLITE_CORRUPT: _DAMAGED, sqlite3.SQLITE_NOTADB: _FOREIGN}
_CAUSES = {
    sqlite3.SQLITE_BUSY: "another program is using it. Try again in a moment",
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: "it is read-only, or it was moved or deleted while open",
    sqlite3.SQLITE_CANTOPEN: "it cannot be opened. Check that its drive is there and that you have access",
    sqlite3.SQLITE_IOERR: "the drive reported a fault. Check that it is connected and has free space",
}


class Database:
    def __init__(self, path: Path, shown_as: Path | None = None, *, in_memory: bool = False) -> None:
        """With `in_memory`, the file is read once, and is neither held open nor changed."""
        self.path = path
        self._in_memory = in_memory
        self._is_closed = False
        self._in_use = threading.RLock()  # a background task shares the one connection with the window
        self._name = (shown_as or path).name
        self._engine = create_engine("sqlite://", creator=self._connect, poolclass=StaticPool)
        # The driver would start a transaction only at the first write, and never for a migration.
        event.listen(self._engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
        self._cursors: list[sqlite3.Cursor] = []
        event.listen(self._engine, "before_cursor_execute", lambda _, cursor, *__: self._cursors.append(cursor))

    def _connect(self) -> sqlite3.Connection:
        if self._is_closed:  # a background task that comes late must not open the file again, or create it
            raise ReviewerError(f"Cannot use the project {self._name}: it has been closed.")
        # A project is opened on a background thread and then handed to the window's.
        place = ":memory:" if self._in_memory else self.path
        connection = sqlite3.connect(place, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False)
        if self._in_memory:
            with explaining_refusals():
                if data := self.path.read_bytes():
                    connection.deserialize(data)
        # The journal stays at SQLite's default, DELETE: with WAL, a copy of the one file would lack committed work.
        connection.execute("PRAGMA foreign_keys = ON")
        return connection

    @contextlib.contextmanager
    def transaction(self) -> Iterator[Connection]:
        try:
            with self._in_use, self._engine.begin() as connection, self._closing_cursors():
                yield connection
        except DBAPIError as error:
            code = getattr(error.orig, "sqlite_errorcode", 0) & 0xFF
            if code in _DAMAGE:
                raise Damaged(f"Cannot use the project {self._name}: {_DAMAGE[code]}.") from error
            if code in _CAUSES:
                raise CannotStore(f"Cannot use the project {self._name}: {_CAUSES[code]}.") from error
            raise  # our own fault, not the environment's
        except msgspec.DecodeError as error:
            raise Damaged(f"Cannot use the project {self._name}: {_DAMAGED}.") from error

    @contextlib.contextmanager
    def _closing_cursors(self) -> Iterator[None]:
        """One that an error left half read would keep the file open, and Windows could then not rename it."""
        try:
            yield
        finally:
            while self._cursors:
                with contextlib.suppress(sqlite3.ProgrammingError):  # Ctrl+C has closed the whole connection
                    self._cursors.pop().close()

    def verify(self) -> int:
        """Read every page before anything is written, and return the format version."""
        version = self.format_version()
        with self.transaction() as connection:
            if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
                raise Damaged(f"Cannot use the project {self._name}: {_DAMAGED}.")
        return version

    def format_version(self) -> int:
        """Refuses a file that is not ours or is newer than we are, without writing to it."""
        with self.transaction() as connection:
            application = connection.exec_driver_sql("PRAGMA application_id").scalar_one()
            version: int = connection.exec_driver_sql("PRAGMA user_version").scalar_one()
        if application != schema.APPLICATION_ID:
            raise Damaged(f"Cannot use the project {self._name}: {_FOREIGN}.")
        if version > schema.VERSION:
            raise ReviewerError(
                f"Cannot open {self._name}: a newer Requirements Reviewer saved it (format {version}; this one reads "
                f"up to {schema.VERSION}). Install the newer version to open it."
            )
        return version

    def migrate(self) -> None:
        """Bring an empty or older file to today's format, in one transaction."""
        from alembic import command  # slow to import, and most openings do without it
        from alembic.config import Config

        with self.transaction() as connection:
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
            command.upgrade(config, f"{schema.VERSION:04}")
            connection.exec_driver_sql(f"PRAGMA application_id = {schema.APPLICATION_ID}")
            connection.exec_driver_sql(f"PRAGMA user_version = {schema.VERSION}")

    def copy_to(self, target: Path, *, like: Path | None = None) -> None:
        """Goes through the open connection, so it works even after the file was moved or deleted."""
        with self._in_use, replacing(target, like=like) as draft:
            try:
                with self._engine.connect() as ours, contextlib.closing(sqlite3.connect(draft)) as copy:
                    ours.connection.backup(copy)
            except (DBAPIError, sqlite3.Error) as error:
                raise ReviewerError(
                    f"Cannot copy {self._name} to {target}: {getattr(error, 'orig', error)}."
                ) from error

    def copy_bytes(self, target: Path) -> None:
        """The file exactly as it is between two commits."""
        with self._in_use:
            shutil.copyfile(self.path, target)

    def close(self) -> None:
        with self._in_use:
            self._is_closed = True
            self._engine.dispose()
