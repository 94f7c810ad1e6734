"""One writer for each project. The operating system holds the lock, so a crash leaves none behind."""

import contextlib
import os
from pathlib import Path

import filelock


class WriteLock:
    def __init__(self, project: Path) -> None:
        self._project = project
        real = project.resolve()
        self._path = real.with_name(f"{real.name}.lock")
        self._lock = filelock.FileLock(self._path, timeout=0, thread_local=False)

    def acquire(self) -> str | None:
        """Take the lock, or return why the project can only be read."""
        if not os.access(self._project, os.W_OK):
            return "the file is read-only"
        try:
            self._lock.acquire()
        except filelock.Timeout:
            return "it is open in another window"
        except OSError:
            return "its folder is read-only"
        return None

    def release(self) -> None:
        if not self._lock.is_locked:
            return
        if os.name != "nt":  # Windows cannot remove an open file; there filelock removes it on release
            with contextlib.suppress(OSError):
                self._path.unlink()
        self._lock.release()
