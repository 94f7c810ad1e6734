"""Tells a project from a specification, and one project from another, without opening it as a database."""

import contextlib
import re
from pathlib import Path

from reviewer.formats.reading.signatures import SQLITE

SUFFIX = ".review"
_KEY = re.compile(rb'\x03\x13Qkey"([0-9a-f]{32})"')  # the row "key" of `properties`, as SQLite stores it
_CHUNK, _OVERLAP = 2**16, 64


def is_project(path: Path) -> bool:
    if path.suffix.lower() == SUFFIX:
        return True
    try:
        with path.open("rb") as file:
            return file.read(len(SQLITE)) == SQLITE
    except OSError:
        return False  # the reader will name the cause


def project_key(path: Path) -> str | None:
    """Read from the bytes, so that a damaged file can mostly still tell. Copies of a project share its key."""
    with contextlib.suppress(OSError), path.open("rb") as file:
        data = b""
        while chunk := file.read(_CHUNK):
            if found := _KEY.search(data := data[-_OVERLAP:] + chunk):
                return found[1].decode()
    return None
