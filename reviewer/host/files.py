"""Writes a file whole or not at all, and says in plain words why it could not."""

import contextlib
import errno
import os
import re
import stat
import sys
import time
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from reviewer.host.permissions import PRIVATE_FILE, copy_permissions, restrict
from reviewer.model.errors import ReviewerError
from reviewer.model.keys import new_key

_DRAFT_PREFIX = ".reviewer-"
_ABANDONED_AFTER_SECONDS = 3600
_LONGEST_NAME, _LONGEST_WINDOWS_PATH = 255, 259
_CAUSES = {
    errno.ENOENT: "its folder does not exist. Choose another folder",
    errno.ENOTDIR: "its folder does not exist. Choose another folder",
    errno.EISDIR: "a folder has that name. Choose another name",
    errno.ENOSPC: "the disk is full. Free some space, or choose another drive",
    errno.EROFS: "the drive is read-only. Choose another folder",
    errno.EACCES: "it is open in another program, or its folder is read-only. Close it, or choose another folder",
    errno.ENAMETOOLONG: "the name is too long. Choose a shorter one",
}


def cannot_write(target: Path, error: OSError) -> ReviewerError:
    cause = _CAUSES.get(error.errno or 0, error.strerror or str(error))
    if sys.platform == "win32" and error.errno in (errno.ENOENT, errno.EINVAL):
        cause = _fault_in_windows_path(target, error) or cause
    return ReviewerError(f"Cannot write {target}: {cause}.")


def _fault_in_windows_path(target: Path, error: OSError) -> str | None:
    """Windows reports these as a missing folder or a wrong argument."""
    if len(target.name) > _LONGEST_NAME:
        return _CAUSES[errno.ENAMETOOLONG]
    if found := re.search(r'[<>:"|?*]', target.name):
        return f"Windows allows no {found[0]} in a name. Choose another name"
    paths = (Path(path).absolute() for path in (target, error.filename) if path)  # the draft's may be the longer
    if os.path.isdir(target.parent) and any(len(str(path)) > _LONGEST_WINDOWS_PATH for path in paths):  # noqa: PTH112
        return "the whole path is too long for Windows. Choose a shorter name, or a folder with a shorter path"
    return None


@contextlib.contextmanager
def explaining_refusals() -> Iterator[None]:
    """The last resort for a path that the system refuses: even asking whether a file exists can fail."""
    try:
        yield
    except OSError as error:
        if not (error.filename and error.strerror):
            raise
        raise ReviewerError(f"Cannot use {error.filename}: {error.strerror.rstrip('.')}.") from error


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise cannot_write(folder, error) from error


def free_name(path: Path, remark: str) -> Path:
    """The name with the remark in brackets, and a number too where that is taken."""
    names = (path.with_stem(f"{path.stem} ({remark}{f' {number}' if number > 1 else ''})") for number in count(1))
    return next(name for name in names if not name.exists())


def _sweep(folder: Path) -> None:
    """Remove the drafts that a crash left behind."""
    with contextlib.suppress(OSError):
        for draft in folder.glob(f"{_DRAFT_PREFIX}*.tmp*"):
            if time.time() - draft.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                draft.unlink()


@contextlib.contextmanager
def replacing(target: Path, *, like: Path | None = None) -> Iterator[Path]:
    """Yield a temporary file beside `target`, which takes its place only if the block succeeds.

    A file that is replaced keeps its permissions. A new one is no more widely readable than `like`, the project or
    the source that its content comes from.
    """
    draft = target.parent / f"{_DRAFT_PREFIX}{new_key()[:12]}.tmp{target.suffix}"
    _sweep(target.parent)
    try:
        if target.is_dir():  # Windows would say only that access is denied
            raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
        draft.touch()
        if like:
            restrict(draft, like)
        mode = stat.S_IMODE(draft.stat().st_mode)
        _set_mode(draft, PRIVATE_FILE)
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        if target.is_file():
            copy_permissions(target, draft)
        else:
            _set_mode(draft, mode)
        move(draft, target)
    except OSError as error:
        raise cannot_write(target, error) from error
    finally:
        with contextlib.suppress(OSError):
            draft.unlink(missing_ok=True)


def _set_mode(path: Path, mode: int) -> None:
    with contextlib.suppress(OSError):  # not every drive has permissions
        path.chmod(mode)


def move(path: Path, target: Path) -> None:
    """Rename a file or a folder, replacing any file there. On Windows, a virus scanner holds new files for a moment."""
    for seconds in (0.02, 0.1, 0.3):
        with contextlib.suppress(PermissionError):
            path.replace(target)
            return
        time.sleep(seconds)
    path.replace(target)
