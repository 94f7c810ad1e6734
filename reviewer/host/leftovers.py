"""Removes copies of a user's text that nothing else would: from a crash, or in a cache that is no longer used."""

import contextlib
import re
import shutil
import tempfile
import time
from pathlib import Path

from reviewer.host.folders import data_folder

KEPT_DAYS = 30  # in the pragmatic check's cache
_DAY = 86_400
_TEMPORARY_FOLDER = re.compile(r"reviewer-[a-z0-9_]{8}")
# What a conversion by LibreOffice puts there, and what the first release did to read a project.
_TEMPORARY_FILE = re.compile(r"source(\.\w+)?|profile|\.~lock\..*|lu\w+\.tmp|copy\.review(-journal)?")


def cache_folder() -> Path:
    return data_folder() / "pragmatic-cache"


def remove_leftovers() -> None:
    for cache in cache_folder().glob("*.sqlite"):
        with contextlib.suppress(OSError):
            if _age_in_days(cache) > KEPT_DAYS:
                cache.unlink()
    for folder in Path(tempfile.gettempdir()).glob("reviewer-*"):
        with contextlib.suppress(OSError):
            is_abandoned = _TEMPORARY_FOLDER.fullmatch(folder.name) and _age_in_days(folder) > 1
            if is_abandoned and all(_TEMPORARY_FILE.fullmatch(path.name) for path in folder.iterdir()):
                shutil.rmtree(folder)


def _age_in_days(path: Path) -> float:
    return (time.time() - path.stat().st_mtime) / _DAY
