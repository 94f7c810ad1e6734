"""Writes a file whole or not at all, and says in plain words why it could not."""

import contextlib
import errno
import os
from collections.abc import Iterator
from pathlib import Path

from reviewer.model.errors import ReviewerError
from reviewer.model.keys import new_key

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
    return ReviewerError(f"Cannot write {target}: {cause}.")


@contextlib.contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yield a temporary file beside `target`, which takes its place only if the block succeeds."""
    draft = target.parent / f".{new_key()[:12]}.tmp{target.suffix}"
    try:
        draft.touch()
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(target)
    except OSError as error:
        raise cannot_write(target, error) from error
    finally:
        with contextlib.suppress(OSError):
            draft.unlink(missing_ok=True)
