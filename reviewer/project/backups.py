"""Copies of a project in the user's data folder, where they clutter nothing and outlive the project's drive."""

import contextlib
import shutil
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from reviewer.host.files import free_name, make_folder, replacing
from reviewer.model.errors import ReviewerError
from reviewer.project.database import Database
from reviewer.project.places import local_folder

_NEWEST_KEPT = 5
_DAYS_KEPT = 7  # besides those: the last one of each of so many days of work
_STAMP = "%Y%m%dT%H%M%S%f"
_BEFORE_MIGRATION = ".format"


@dataclass(frozen=True, slots=True)
class Backup:
    path: Path
    time: datetime

    @property
    def is_before_migration(self) -> bool:
        return _BEFORE_MIGRATION in self.path.name

    @property
    def when(self) -> str:
        return f"{self.time.astimezone():%d %b %Y, %H:%M}"


def backups_of(project: Path) -> list[Backup]:
    """Newest first."""
    found = []
    for path in local_folder(project).glob("backups/*.review"):
        with contextlib.suppress(ValueError):
            found.append(Backup(path, datetime.strptime(path.name.partition(".")[0], _STAMP).replace(tzinfo=UTC)))
    return sorted(found, key=lambda backup: backup.time, reverse=True)


def newest_good_backup(project: Path) -> Backup | None:
    for backup in backups_of(project):
        with contextlib.suppress(ReviewerError), contextlib.closing(Database(backup.path)) as database:
            database.verify()
            return backup
    return None


def back_up(project: Path, database: Database, *, before_format: int | None = None) -> None:
    """One that is made before a migration is never rotated out."""
    folder = local_folder(project) / "backups"
    make_folder(folder)
    mark = "" if before_format is None else f"{_BEFORE_MIGRATION}{before_format}"
    database.copy_to(folder / f"{datetime.now(UTC).strftime(_STAMP)}{mark}.review")
    rotating = [backup for backup in backups_of(project) if not backup.is_before_migration]
    last_of_day = {backup.time.date(): backup for backup in reversed(rotating)}
    kept = {*rotating[:_NEWEST_KEPT], *list(last_of_day.values())[-_DAYS_KEPT:]}
    for old in set(rotating) - kept:
        with contextlib.suppress(OSError):
            old.path.unlink()


def restore(project: Path, backup: Backup, *, replace_damaged: bool = False) -> Path:
    """Restore beside the project and return where. A damaged project gives up its name, but keeps its bytes."""
    target = project if replace_damaged else free_name(project, f"as of {backup.time.astimezone():%Y-%m-%d %H.%M}")
    with replacing(target, like=project) as draft:
        shutil.copyfile(backup.path, draft)
        if replace_damaged:
            aside = project.rename(free_name(project, "damaged"))
            with contextlib.suppress(FileNotFoundError):  # SQLite would apply it to the restored file
                project.with_name(f"{project.name}-journal").rename(aside.with_name(f"{aside.name}-journal"))
    return target
