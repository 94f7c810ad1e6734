"""Looks over the backups of all projects: they follow a project that moved, and expire after one that is gone."""

import contextlib
import os
import shutil
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path, PureWindowsPath

from sqlalchemy import select
from sqlalchemy.exc import DBAPIError

from reviewer.host.settings import load_settings
from reviewer.model.errors import ReviewerError
from reviewer.project import schema
from reviewer.project.backups import (
    WORKING_COPY,
    Backup,
    BackupKind,
    Owner,
    backups_in,
    keep_working_copy,
    move_database,
    read_owner,
    write_owner,
)
from reviewer.project.database import Database
from reviewer.project.lock import local_lock
from reviewer.project.places import folder_name, is_synced, local_folder, volume_of
from reviewer.project.signature import SUFFIX, project_key
from reviewer.project.working_copy import BASE

DAYS_AFTER_GONE = 30  # time to notice a deletion, or to open a project at the place that it was moved to
_DAY = 86_400
_FAULTS = OSError, ReviewerError  # such as the lock of an open project; what they prevent is tried again later


class Presence(Enum):
    PRESENT = auto()
    GONE = auto()  # from a local disk
    AWAY = auto()  # its drive is away, or can be
    UNKNOWN = auto()


@dataclass(frozen=True, slots=True)
class ProjectBackups:
    """The backups of one project at one path."""

    folder: Path
    path: Path | None
    key: str | None
    presence: Presence
    backups: tuple[Backup, ...]

    @property
    def size(self) -> int:
        return sum(backup.size for backup in self.backups)

    @property
    def gone_marker(self) -> Path:
        """A file as old as the finding that the project is gone."""
        return self.folder / f"gone.{self.key}"

    @property
    def days_left(self) -> float:
        with contextlib.suppress(OSError):
            return DAYS_AFTER_GONE - (time.time() - self.gone_marker.stat().st_mtime) / _DAY
        return DAYS_AFTER_GONE

    @property
    def expiring(self) -> list[Backup]:
        """Work that was never published may exist nowhere else, so only the analyst deletes it."""
        return [backup for backup in self.backups if backup.kind is not BackupKind.UNPUBLISHED]


def all_backups(root: Path) -> list[ProjectBackups]:
    """The most recently used project first."""
    found = [project for folder in root.glob("*") for project in _projects_in(folder)]
    return sorted(found, key=lambda project: project.backups[0].time, reverse=True)


def register(project: Path, key: str) -> None:
    """Note which project lies at this path. One that is new here may have been moved, so its backups follow it."""
    folder, owner = local_folder(project), Owner.at(real := project.resolve(), key)
    if (before := read_owner(folder)) != owner:
        write_owner(folder, owner)
    if before is None or before.key != key:
        for old in all_backups(folder.parent):
            is_renamed = old.path and old.path.parent == real.parent and not old.path.exists()
            if old.key == key and old.folder != folder and (old.presence is Presence.GONE or is_renamed):
                with contextlib.suppress(*_FAULTS), local_lock(old.folder):
                    _move(old, folder)


def expire(root: Path) -> None:
    for project in all_backups(root):
        with contextlib.suppress(*_FAULTS):
            if project.presence is Presence.GONE:
                with local_lock(project.folder):
                    _expire(project)
            elif project.presence is Presence.PRESENT:
                project.gone_marker.unlink(missing_ok=True)
    for folder in root.glob("*"):  # its owner's path is a trace too
        owner = read_owner(folder)
        if owner and _presence(owner, owner.key) is Presence.GONE and not backups_in(folder) and not _is_open(folder):
            shutil.rmtree(folder, ignore_errors=True)


def delete(backups: Iterable[Backup]) -> None:
    for backup in backups:
        if backup.path.name == WORKING_COPY and _is_open(backup.path.parent):
            raise ReviewerError("Cannot delete that work: its project has been opened meanwhile.")
        try:
            for path in (backup.path, backup.path.with_name(f"{backup.path.name}-journal")):
                path.unlink(missing_ok=True)
        except OSError as error:
            raise ReviewerError(f"Cannot delete {backup.path}: {error.strerror}.") from error


def source_names(backup: Backup) -> list[str]:
    """What to call a project whose path is not known."""
    return [PureWindowsPath(path).name for path in _source_paths(backup)]


def _expire(project: ProjectBackups) -> None:
    is_news = not project.gone_marker.exists()
    if (is_news or project.days_left <= 0) and (renamed := _renamed(project)):
        write_owner(folder := local_folder(renamed), Owner.at(renamed, project.key))
        _move(project, folder)
    elif is_news:
        project.gone_marker.touch()
    elif project.days_left <= 0:
        delete(project.expiring)


def _renamed(project: ProjectBackups) -> Path | None:
    """A file beside its old path that has its key, and is no copy with backups of its own."""
    for path in sorted(project.path.parent.glob(f"*{SUFFIX}")) if project.path and project.key else ():
        owner = read_owner(local_folder(path))
        if path != project.path and not (owner and owner.key == project.key) and project_key(path) == project.key:
            return path
    return None


def _move(project: ProjectBackups, folder: Path) -> None:
    (folder / "backups").mkdir(exist_ok=True)
    for backup in project.backups:
        if backup.path.name == WORKING_COPY and not (folder / WORKING_COPY).exists():
            (project.folder / BASE).replace(folder / BASE)
            move_database(backup.path, folder / WORKING_COPY)
        elif backup.path.parent == project.folder:
            keep_working_copy(backup.path, folder, backup.kind)
        else:
            move_database(backup.path, folder / "backups" / backup.path.name)
    project.gone_marker.unlink(missing_ok=True)
    if (owner := read_owner(project.folder)) and owner.key == project.key:  # it may be moved back
        write_owner(project.folder, replace(owner, key=None))


def _projects_in(folder: Path) -> Iterator[ProjectBackups]:
    backups = [backup for backup in backups_in(folder) if backup.path.name != WORKING_COPY or not _is_open(folder)]
    if not backups:
        return
    if (owner := read_owner(folder)) is None:
        owner = _guess_owner(folder, backups)
        with contextlib.suppress(*_FAULTS), local_lock(folder):
            write_owner(folder, owner)
    for key in dict.fromkeys(backup.key or owner.key for backup in backups):
        own = tuple(backup for backup in backups if (backup.key or owner.key) == key)
        yield ProjectBackups(folder, Path(owner.path) if owner.path else None, key, _presence(owner, key), own)


def _presence(owner: Owner, key: str | None) -> Presence:
    if not owner.volume:
        return Presence.AWAY if owner.path else Presence.UNKNOWN
    path = Path(owner.path)
    try:
        path.stat()
    except (FileNotFoundError, NotADirectoryError):
        # A sync program can take a whole folder off the disk, and keep it in the cloud.
        is_away = volume_of(path) != owner.volume or (is_synced(path) and not path.parent.is_dir())
        return Presence.AWAY if is_away else Presence.GONE
    except OSError:
        return Presence.AWAY
    # The file is read only when in doubt, since that makes a sync program download it.
    return Presence.PRESENT if key == owner.key or project_key(path) in (key, None) else Presence.GONE


def _guess_owner(folder: Path, backups: list[Backup]) -> Owner:
    """Format 1 kept only a digest of the project's path, as the folder's name. That confirms a guess."""
    key = next((backup.key for backup in backups if backup.key), None)
    guesses = [Path(source).with_suffix(SUFFIX) for source in _source_paths(backups[0])]
    with contextlib.suppress(ReviewerError):
        guesses += map(Path, load_settings().recent_projects)
    if (path := next((path for path in guesses if folder_name(path) == folder.name), None)) is None:
        return Owner(key=key)
    owner = Owner.at(path, key)
    # Without its folder, nothing tells which disk it was on.
    return owner if owner.volume and os.path.isdir(path.parent) else replace(owner, volume="")  # noqa: PTH112


def _source_paths(backup: Backup) -> list[str]:
    with (
        contextlib.suppress(ReviewerError, DBAPIError),
        contextlib.closing(Database(backup.path, in_memory=True)) as database,
        database.transaction() as connection,
    ):
        return list(connection.scalars(select(schema.documents.c.path).where(schema.documents.c.path != "")).all())
    return []


def _is_open(folder: Path) -> bool:
    with contextlib.suppress(OSError), local_lock(folder):  # filelock.Timeout is an OSError
        return False
    return True
