"""Tells a project from a specification without loading the database libraries."""

from pathlib import Path

from reviewer.formats.reading.signatures import SQLITE

SUFFIX = ".review"


def is_project(path: Path) -> bool:
    if path.suffix.lower() == SUFFIX:
        return True
    try:
        with path.open("rb") as file:
            return file.read(len(SQLITE)) == SQLITE
    except OSError:
        return False  # the reader will name the cause
