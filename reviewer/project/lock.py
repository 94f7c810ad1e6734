"""One writer for each project.

Among one user's programs the operating system holds the lock, so a crash leaves none behind. Its locks are not
reliable across computers, so those read a note beside the project, which expires unless it is renewed.
"""

import contextlib
import hashlib
import os
import platform
import time
from dataclasses import dataclass
from pathlib import Path

import filelock
import msgspec

from reviewer.host.settings import analyst_name
from reviewer.project.places import local_folder

RENEW_EVERY_SECONDS = 60
_EXPIRES_AFTER_SECONDS = 600
_WAIT_SECONDS = 0.3  # another program may hold the lock for a moment, to look over the backups


@dataclass(frozen=True, slots=True)
class _Note:
    analyst: str
    computer: str
    folder: str  # whose local lock stands behind the note


def local_lock(folder: Path) -> filelock.BaseFileLock:
    """Held for as long as this user has the project of that local folder open for writing."""
    return filelock.FileLock(folder / "lock", timeout=0, thread_local=False)


class WriteLock:
    def __init__(self, project: Path) -> None:
        real, folder = project.resolve(), local_folder(project)
        self._project = project
        self._note_path = real.with_name(f"{real.name}.lock")
        self._note = _Note(analyst_name(), platform.node(), hashlib.sha256(bytes(folder)).hexdigest()[:16])
        self._folder = folder
        self._lock = local_lock(folder)

    def acquire(self) -> str | None:
        """Take the lock, or return why the project can only be read."""
        if not os.access(self._project, os.W_OK):
            return "the file is read-only"
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            self._lock.acquire(timeout=_WAIT_SECONDS)
        except filelock.Timeout:
            return "you have it open in another window"
        except OSError:
            return f"the folder {self._folder.parent} cannot be written"
        try:
            if not (reason := self._taken_by()):
                self._note_path.unlink(missing_ok=True)
                with self._note_path.open("xb") as file:
                    file.write(msgspec.json.encode(self._note))
                return None
        except FileExistsError:
            reason = "someone else has just opened it"
        except OSError:
            reason = "its folder is read-only or full"
            with contextlib.suppress(OSError):
                if not self._note_path.stat().st_size:  # there was room for its name only
                    self._note_path.unlink()
        self._lock.release()
        return reason

    def renew(self) -> str | None:
        """Return who has taken the project over, as happens while a computer sleeps."""
        with contextlib.suppress(OSError):
            if reason := self._taken_by():
                return reason
            self._note_path.write_bytes(msgspec.json.encode(self._note))
        return None

    def release(self) -> None:
        if self._lock.is_locked:
            with contextlib.suppress(OSError):
                if not self._taken_by():
                    self._note_path.unlink()
            self._lock.release()

    def _taken_by(self) -> str | None:
        try:
            age = time.time() - self._note_path.stat().st_mtime
            note = msgspec.json.decode(self._note_path.read_bytes(), type=_Note)
        except FileNotFoundError:
            return None
        except msgspec.DecodeError:  # its writer crashed
            return None
        is_ours = (note.computer, note.folder) == (self._note.computer, self._note.folder)
        if is_ours or abs(age) > _EXPIRES_AFTER_SECONDS:
            return None
        return f"{note.analyst} has it open on {note.computer}"
