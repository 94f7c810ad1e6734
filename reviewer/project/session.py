"""Looks after an open project: its lock, where its database really is, its backups and its publishing."""

import contextlib
import threading
import time
from collections.abc import Iterator
from pathlib import Path

from reviewer.host.leftovers import remove_leftovers
from reviewer.model.errors import Damaged, ReviewerError
from reviewer.project import retention, schema
from reviewer.project.backups import WORKING_COPY, BackupKind, back_up, newest_good_backup
from reviewer.project.database import Database
from reviewer.project.lock import RENEW_EVERY_SECONDS, WriteLock
from reviewer.project.places import is_shared, local_folder
from reviewer.project.signature import project_key
from reviewer.project.working_copy import WorkingCopy

PUBLISH_EVERY_SECONDS = 3.0
_BACK_UP_EVERY_SECONDS = 600


class ProjectSession:
    def __init__(self, path: Path, *, read_only: bool) -> None:
        self._path = path
        self._key = project_key(path) or ""
        self._folder = local_folder(path)
        self._lock = WriteLock(path)
        self._working: WorkingCopy | None = None
        self._notices: list[str] = []
        self.database = Database(path)  # connects at its first use
        self._upgraded: Database | None = None  # a copy in memory of a file of an older format
        self.is_older_format = False
        self._upgrading = threading.Lock()
        self._is_unpublished = self._is_recovered = False
        self._is_failing = False
        self._has_new_work = False  # since the last backup
        self._backed_up_at: float | None = None
        self._publishing = threading.Lock()
        self._closing = threading.Event()
        self._upkeep = threading.Thread(target=self._run_upkeep, name="project", daemon=True)
        self.read_only_because = "it was opened for reading" if read_only else self._lock.acquire()
        try:
            with self.noticing_damage():
                self._open()
        except BaseException:
            self._disconnect()
            if self._working and not self._is_recovered:
                self._working.discard()
            self._lock.release()
            raise
        if not self.read_only_because:
            self._upkeep.start()

    @property
    def path(self) -> Path:
        return self._working.target if self._working else self._path

    @property
    def current(self) -> Database:
        """The project in today's format."""
        return self._upgraded if self._upgraded and self.is_older_format else self.database

    def _open(self) -> None:
        if self._key and not self.read_only_because:
            with contextlib.suppress(ReviewerError):  # a full disk will be reported with the first backup
                retention.register(self._path, self._key)
        if is_shared(self._path) and self.read_only_because:
            # On Windows, holding the file open would keep its writer from publishing.
            self.database = Database(self._path, in_memory=True)
        elif is_shared(self._path) or (not self.read_only_because and (self._folder / WORKING_COPY).exists()):
            # A project that was moved out of a shared folder may have left unpublished work.
            self._working = WorkingCopy(self._path)
            self._notices = self._working.notices
            if self._working.check_out():
                self._is_unpublished = self._is_recovered = True
                self._notices.append(f"Work that had not reached {self._path.name} was recovered from this computer.")
            self.database = Database(self._working.path, shown_as=self._path)
        self._key = project_key(self.database.path) or ""
        if self.database.verify() < schema.VERSION:
            self._upgraded = Database(self.database.path, shown_as=self._path, in_memory=True)
            self._upgraded.migrate()
            self.is_older_format = True

    def upgrade(self) -> None:
        """Migrate the file. This waits for the first write, since the older release cannot open it afterwards."""
        with self._upgrading, self.noticing_damage():
            if self.is_older_format:
                back_up(self._path, self._key, self.database, BackupKind.BEFORE_MIGRATION)
                self.database.migrate()
                self.is_older_format = False

    def _disconnect(self) -> None:
        if self._upgraded:
            self._upgraded.close()
        self.database.close()

    @contextlib.contextmanager
    def noticing_damage(self) -> Iterator[None]:
        try:
            yield
        except Damaged as error:
            self.read_only_because = "it is damaged"
            self._has_new_work = False
            if self._working:
                self.database.close()
                self._working.set_aside()
                self.database = Database(self._path)
                self._working = None
            backup = newest_good_backup(self._path)
            advice = f"A backup of {backup.when} is at {backup.path}." if backup else "There is no backup of it here."
            raise Damaged(f"{error} It was left as it is. {advice}", self._path) from error

    def before_work(self) -> None:
        """The first backup holds the project as it was opened."""
        if self._backed_up_at is None:
            self._back_up()
        self._has_new_work = True

    def after_write(self) -> None:
        self._is_unpublished = True

    def take_notices(self) -> list[str]:
        return [self._notices.pop(0) for _ in range(len(self._notices))]

    def publish(self) -> None:
        with self._publishing:
            if self._working and self._is_unpublished:
                self._is_unpublished = False
                try:
                    self._working.publish(self.database)
                except ReviewerError as error:
                    self._is_unpublished = True
                    raise ReviewerError(
                        f"{error} Your work is safe on this computer, and goes there when that is possible again."
                    ) from error

    def close(self, *, abandon: bool = False) -> None:
        """With `abandon`, the work has been saved elsewhere, and need not reach this project."""
        if self._closing.is_set():
            return
        self._closing.set()
        if self._upkeep.is_alive():
            self._upkeep.join()
        if self._has_new_work:
            self._back_up()
        with contextlib.suppress(ReviewerError):
            self.publish()
        self._disconnect()
        if self._working and (abandon or not self._is_unpublished):
            self._working.discard()
        self._lock.release()

    def _back_up(self) -> None:
        self._backed_up_at, self._has_new_work = time.monotonic(), False
        try:
            back_up(self._path, self._key, self.database)
        except ReviewerError as error:
            self._notices.append(f"No backup could be made. {error}")

    def _run_upkeep(self) -> None:
        with contextlib.suppress(OSError):  # publishing must go on regardless
            retention.expire(self._folder.parent)
            remove_leftovers()
        renewed_at = time.time()  # this clock also runs while the computer sleeps
        while not self._closing.wait(PUBLISH_EVERY_SECONDS):
            if time.time() - renewed_at > RENEW_EVERY_SECONDS and not self.read_only_because:
                renewed_at = time.time()
                if reason := self._lock.renew():
                    self.read_only_because = reason
                    self._notices.append(f"This project is now read-only: {reason}.")
            try:
                self.publish()
                self._is_failing = False
            except ReviewerError as error:
                self._notices += [] if self._is_failing else [str(error)]
                self._is_failing = True
            if self._has_new_work and time.monotonic() - (self._backed_up_at or 0) > _BACK_UP_EVERY_SECONDS:
                self._back_up()
