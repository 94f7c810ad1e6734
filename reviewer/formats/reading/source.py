"""Loads a file's bytes, or says in plain words why it cannot."""

import contextlib
import errno
import stat
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from reviewer.model.errors import ReviewerError
from reviewer.model.specification import Source

MAX_FILE_BYTES = 500 * 2**20

_MISSING = "there is no such file. Check its name and folder"
_CAUSES = {
    errno.ENOENT: _MISSING,
    errno.ENOTDIR: _MISSING,
    errno.ENAMETOOLONG: _MISSING,
    errno.EINVAL: _MISSING,  # on Windows, a name with a character such as "*"
    # Windows reports a file that another program has locked in the same way as a missing permission.
    errno.EACCES: "another program has locked it, or you may not read it. Close it there, or open a copy",
}


class Unreadable(Exception):
    """Raised by a walk, which does not know the file's name. The message is the cause and what to do."""


def damaged() -> Unreadable:
    return Unreadable("it is cut off or damaged. Save or download it again")


def unknown_format() -> Unreadable:
    return Unreadable("it is not a document or a spreadsheet in a known format. Save it as DOCX, XLSX or CSV")


def protected() -> Unreadable:
    return Unreadable("it is protected by a password. Save a copy without the password and open that")


def cannot_read(name: str | Path, cause: str) -> ReviewerError:
    return ReviewerError(f"Cannot read {name}: {cause}.")


@contextlib.contextmanager
def reading(name: str | Path) -> Iterator[None]:
    """Turns `Unreadable` into an error that names the file."""
    try:
        yield
    except Unreadable as error:
        raise cannot_read(name, str(error)) from error


def load_source(path: Path) -> Source:
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise cannot_read(path, "it is a folder. Choose a file in it")
        with path.open("rb") as file:
            data = b"" if status.st_size > MAX_FILE_BYTES else _read_up_to_limit(file, status.st_size)
    except OSError as error:
        other = f"{error.strerror or error}. Copy it to this computer and open the copy"
        raise cannot_read(path, _CAUSES.get(error.errno or 0, other)) from error
    if max(status.st_size, len(data)) > MAX_FILE_BYTES:
        raise cannot_read(path, f"it is larger than {MAX_FILE_BYTES // 2**20} MB. Split it into smaller files")
    if not data:
        raise cannot_read(path, "it is empty. Save or download it again")
    return Source(path.name, data)


def _read_up_to_limit(file: BinaryIO, size: int) -> bytes:
    """In pieces, since `read` allocates all that it is asked for, and a pipe or a device tells no size beforehand."""
    pieces = [file.read(size)]
    total = len(pieces[0])
    while total <= MAX_FILE_BYTES and (piece := file.read(2**16)):
        pieces.append(piece)
        total += len(piece)
    return b"".join(pieces)
