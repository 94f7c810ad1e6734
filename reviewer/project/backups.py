"""Copies of a project in the user's data folder, where they clutter nothing and outlive the project's drive.

A backup belongs to a project's key and its path together. The key alone would mix up the copies of a project, and the
path alone would give a new project the backups of the one that lay there before.
"""

import contextlib
import shutil
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path

import msgspec

from reviewer.host.files import explaining_refusals, free_name, make_folder, move, replacing
from reviewer.host.permissions import copy_permissions
from reviewer.model.errors import ReviewerError
from reviewer.project.database import Database
from reviewer.project.places import is_detachable, local_folder, local_folders, volume_of
from reviewer.project.signature import project_key

WORKING_COPY = "working.review"
_NEWEST_KEPT = 5
_DAYS_KEPT = 7  # besides those: the last one of each of so many days of work
_STAMP = "%Y%m%dT%H%M%S%f"
_OWNER = "owner.json"


class BackupKind(StrEnum):
    """Part of the file's name."""

    REGULAR = "regular"
    BEFORE_MIGRATION = "format"
    UNPUBLISHED = "working"  # a working copy that never reached its shared folder
    DAMAGED = "damaged"  # a working copy that SQLite refused


@dataclass(frozen=True, slots=True)
class Backup:
    path: Path
    time: datetime
    kind: BackupKind
    key: str | None  # None when it is too damaged to tell
    size: int

    @property
    def when(self) -> str:
        return f"{self.time.astimezone():%d %b %Y, %H:%M}"


@dataclass(frozen=True, slots=True)
class Owner:
    """The project that was last opened at the path which a local folder is named after."""

    path: str = ""  # empty where an older release made the folder and the path could not be worked out
    key: str | None = None
    volume: str = ""  # empty for a network or a removable drive

    @classmethod
    def at(cls, real: Path, key: str | None) -> "Owner":
        return cls(str(real), key, "" if is_detachable(real) else volume_of(real))


def read_owner(folder: Path) -> Owner | None:
    with contextlib.suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode((folder / _OWNER).read_bytes(), type=Owner)
    return None


def write_owner(folder: Path, owner: Owner) -> None:
    make_folder(folder)
    with contextlib.suppress(UnicodeError), replacing(folder / _OWNER) as draft:  # a path need not be valid text
        draft.write_bytes(msgspec.json.encode(owner))


def backups_in(folder: Path) -> list[Backup]:
    """Those of every project that has had the folder's path, newest first."""
    found = []
    for path in (*folder.glob("backups/*.review"), folder / WORKING_COPY, folder / "damaged.review"):
        with contextlib.suppress(OSError, ValueError):
            status, (stamp, *marks) = path.stat(), path.stem.split(".")
            kind = next((kind for kind in BackupKind if kind in path.stem), BackupKind.REGULAR)
            if path.parent == folder:
                time = datetime.fromtimestamp(status.st_mtime, UTC)
            else:
                time = datetime.strptime(stamp, _STAMP).replace(tzinfo=UTC)
            key = marks[1] if len(marks) == 2 else project_key(path)  # format 1 had no key in the name
            found.append(Backup(path, time, kind, key, status.st_size))
    return sorted(found, key=lambda backup: backup.time, reverse=True)


def key_at(project: Path) -> str | None:
    """A file that is too damaged to tell is taken for the project that was last opened there."""
    if key := project_key(project):
        return key
    folder = local_folder(project)
    owner = read_owner(folder)
    return owner.key if owner else next((backup.key for backup in backups_in(folder) if backup.key), None)


def backups_of(project: Path) -> list[Backup]:
    """Newest first."""
    key = key_at(project)
    return _restorable(local_folder(project), key) if key else []


def _restorable(folder: Path, key: str) -> list[Backup]:
    kinds = BackupKind.REGULAR, BackupKind.BEFORE_MIGRATION
    return [backup for backup in backups_in(folder) if backup.key == key and backup.kind in kinds]


def newest_good_backup(project: Path) -> Backup | None:
    """Failing one of its own, one from another path: it may have been moved or copied from there."""
    key = key_at(project)
    elsewhere = [backup for folder in local_folders().glob("*") for backup in _restorable(folder, key)] if key else []
    for backup in (*backups_of(project), *sorted(elsewhere, key=lambda backup: backup.time, reverse=True)):
        with contextlib.suppress(ReviewerError):
            _verify(backup)
            return backup
    return None


def back_up(project: Path, key: str, database: Database, kind: BackupKind = BackupKind.REGULAR) -> None:
    """Only regular backups are rotated out."""
    folder = local_folder(project)
    database.copy_to(_new_path(folder, datetime.now(UTC), kind, key), like=project)
    rotating = [backup for backup in _restorable(folder, key) if backup.kind is BackupKind.REGULAR]
    last_of_day = {backup.time.date(): backup for backup in reversed(rotating)}
    kept = {*rotating[:_NEWEST_KEPT], *list(last_of_day.values())[-_DAYS_KEPT:]}
    for old in set(rotating) - kept:
        with contextlib.suppress(OSError):
            old.path.unlink()


def keep_working_copy(working_copy: Path, folder: Path, kind: BackupKind) -> None:
    """Move it among the backups in `folder`, where it is neither published nor recovered."""
    time = datetime.fromtimestamp(working_copy.stat().st_mtime, UTC)
    move_database(working_copy, _new_path(folder, time, kind, project_key(working_copy)))


def move_database(path: Path, target: Path) -> None:
    """With its journal, which SQLite would otherwise apply to the next file of that name."""
    move(path, target)
    with contextlib.suppress(FileNotFoundError):
        move(path.with_name(f"{path.name}-journal"), target.with_name(f"{target.name}-journal"))


def _new_path(folder: Path, time: datetime, kind: BackupKind, key: str | None) -> Path:
    make_folder(folder / "backups")
    return folder / "backups" / ".".join(filter(None, (time.strftime(_STAMP), kind, key, "review")))


def _verify(backup: Backup) -> None:
    if not backup.path.is_file():
        raise ReviewerError(f"The backup of {backup.when} has been deleted meanwhile.")
    with contextlib.closing(Database(backup.path, shown_as=Path(f"as of {backup.when}"))) as database:
        database.verify()


def restore(project: Path, backup: Backup, *, replace_damaged: bool = False) -> Path:
    """Restore beside the project and return where. A damaged project gives up its name, but keeps its bytes."""
    if not replace_damaged:
        return restore_as(free_name(project, f"as of {backup.time.astimezone():%Y-%m-%d %H.%M}"), backup, like=project)
    restored = restore_as(free_name(project, "restored"), backup, like=project)
    copy_permissions(project, restored)
    with explaining_refusals():
        move_database(project, free_name(project, "damaged"))
        move(restored, project)
    return project


def restore_as(target: Path, backup: Backup, *, like: Path | None = None) -> Path:
    if target.exists():
        raise ReviewerError(f"Cannot restore the backup as {target.name}: that file exists. Choose another name.")
    _verify(backup)
    with replacing(target, like=like or backup.path) as draft:
        shutil.copyfile(backup.path, draft)
    return target
