"""A local copy of a project in a shared folder. Actions are committed to it, and it is published whole."""

import contextlib
import hashlib
import shutil
from dataclasses import dataclass
from pathlib import Path

import msgspec

from reviewer.host.files import cannot_write, free_name, replacing
from reviewer.host.settings import analyst_name
from reviewer.model.errors import ReviewerError
from reviewer.project.backups import WORKING_COPY, BackupKind, keep_working_copy
from reviewer.project.database import Database
from reviewer.project.places import local_folder
from reviewer.project.signature import project_key

BASE = "base.json"
_SNAPSHOT = "snapshot.review"


@dataclass(frozen=True, slots=True)
class _Base:
    """The SHA-256 of what we last knew the shared file to hold, and of what we were about to put there."""

    published: str = ""
    pending: str = ""


class WorkingCopy:
    def __init__(self, project: Path) -> None:
        self.target = project.resolve() if project.is_symlink() else project  # publishing would replace the link
        self.path = local_folder(project) / WORKING_COPY
        self.notices: list[str] = []
        self._base_path = self.path.with_name(BASE)
        self._base = _Base()

    def check_out(self) -> bool:
        """Return whether work that never reached the shared file was recovered, and is yet to be published."""
        try:
            with contextlib.suppress(FileNotFoundError, msgspec.DecodeError):
                self._base = msgspec.json.decode(self._base_path.read_bytes(), type=_Base)
            if self.path.exists():
                with contextlib.closing(Database(self.path, self.target)) as database:
                    database.format_version()  # rolls back a commit that was cut short
                if _sha256(self.path) != self._base.published:
                    if project_key(self.target) in (None, project_key(self.path)):
                        return True
                    # It is the work of another project, which lay at this path before.
                    keep_working_copy(self.path, self.path.parent, BackupKind.UNPUBLISHED)
                self.discard()
            with replacing(self.path, like=self.target) as draft:
                shutil.copyfile(self.target, draft)
                self._note(_Base(_sha256(draft)))
        except OSError as error:
            raise cannot_write(self.path, error) from error
        return False

    def publish(self, database: Database) -> None:
        """A shared file that someone else changed is left alone, and ours goes beside it under another name."""
        snapshot = self.path.with_name(_SNAPSHOT)
        try:
            database.copy_bytes(snapshot)
            if (digest := _sha256(snapshot)) == self._base.published:
                return
            theirs = _sha256(self.target) if self.target.exists() else None
            if theirs not in (None, digest, self._base.published, self._base.pending):
                ours = free_name(self.target, f"{_file_safe(analyst_name())}'s copy")
                self.notices.append(
                    f"Someone else changed {self.target.name} meanwhile. Both are kept: your work is in {ours.name}."
                )
                self.target = ours
            self._note(
                _Base(self._base.published if theirs is None or theirs != self._base.pending else theirs, digest)
            )
            with replacing(self.target, like=self.path) as draft:
                shutil.copyfile(snapshot, draft)
            self._note(_Base(digest))
        except OSError as error:
            raise cannot_write(self.target, error) from error
        finally:
            with contextlib.suppress(OSError):
                snapshot.unlink()

    def set_aside(self) -> None:
        """A damaged copy must be neither published nor recovered."""
        with contextlib.suppress(OSError, ReviewerError):
            keep_working_copy(self.path, self.path.parent, BackupKind.DAMAGED)

    def discard(self) -> None:
        with contextlib.suppress(OSError):
            self.path.with_name(_SNAPSHOT).unlink(missing_ok=True)
            self.path.unlink()

    def _note(self, base: _Base) -> None:
        with replacing(self._base_path) as draft:
            draft.write_bytes(msgspec.json.encode(base))
        self._base = base


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _file_safe(name: str) -> str:
    return "".join(letter for letter in name if letter.isalnum() or letter in " -.")[:40]
