"""A cache on this computer, so that an interrupted job repeats no request and no embedding."""

import contextlib
import hashlib
import sqlite3
import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import msgspec

from reviewer.host.leftovers import KEPT_DAYS, cache_folder
from reviewer.model.errors import ReviewerError


def key_of(*parts: object) -> str:
    return hashlib.blake2b(msgspec.json.encode(parts, order="deterministic"), digest_size=16).hexdigest()


def clear_caches() -> None:
    for path in cache_folder().glob("*.sqlite"):
        _delete(path)


class Store:
    """Everything in it can be made again, so a cache that cannot be read or written is only a slow one."""

    def __init__(self, name: str) -> None:
        self._path = cache_folder() / f"{name}.sqlite"
        with contextlib.suppress(OSError, sqlite3.Error), self._connected() as database:
            database.execute("DELETE FROM entries WHERE time < ?", (time.time() - KEPT_DAYS * 86_400,))

    def get(self, key: str) -> bytes | None:
        return self.get_many([key]).get(key)

    def get_many(self, keys: Sequence[str]) -> dict[str, bytes]:
        found: dict[str, bytes] = {}
        with contextlib.suppress(OSError, sqlite3.Error), self._connected() as database:
            for key in keys:
                found.update(database.execute("SELECT key, value FROM entries WHERE key = ?", (key,)))
        return found

    def put(self, entries: Mapping[str, bytes]) -> None:
        rows = [(key, time.time(), value) for key, value in entries.items()]
        with contextlib.suppress(OSError, sqlite3.Error), self._connected() as database:
            database.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?, ?)", rows)

    def clear(self) -> None:
        _delete(self._path)

    @contextlib.contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        """A connection for each use: no file stays open, and any thread or process may call."""
        self._path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        with contextlib.closing(sqlite3.connect(self._path)) as database, database:
            database.execute("CREATE TABLE IF NOT EXISTS entries (key TEXT PRIMARY KEY, time REAL, value BLOB)")
            yield database


def _delete(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise ReviewerError(f"Cannot delete {path}: {error.strerror}.") from error
