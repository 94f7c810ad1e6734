"""Tells a project from a specification without loading the database libraries."""

from pathlib import Path

SUFFIX = ".review"
_SQLITE_HEADER = b"SQLite format 3\0"


def is_project(path: Path) -> bool:
    if path.suffix.lower() == SUFFIX:
        return True
    try:
        with path.open("rb") as file:
            return file.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER
    except OSError:
        return False  # the reader will name the cause
