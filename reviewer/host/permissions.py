"""Keeps a file that we write as private as the one it replaces, or the one its content came from.

A drive without permissions, such as a memory stick, refuses these calls. That must not stop the file being written.
"""

import contextlib
import os
import shutil
import stat
import sys
from pathlib import Path

PRIVATE_FILE, PRIVATE_FOLDER = 0o600, 0o700

if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    _ACCESS_LIST = 4  # DACL_SECURITY_INFORMATION
    _LONGEST_DESCRIPTOR = 2**17  # an access list has 64 KB at most

    def copy_permissions(original: Path, file: Path) -> None:
        descriptor, needed = ctypes.create_string_buffer(_LONGEST_DESCRIPTOR), wintypes.DWORD()
        api = ctypes.windll.advapi32
        if api.GetFileSecurityW(str(original), _ACCESS_LIST, descriptor, len(descriptor), ctypes.byref(needed)):
            api.SetFileSecurityW(str(file), _ACCESS_LIST, descriptor)

    def restrict(file: Path, like: Path, *, keep_group: bool = False) -> None:
        """On Windows, a new file takes the permissions of its folder."""

    def make_private(folder: Path) -> None:
        """On Windows, the user's profile is private already."""

else:

    def copy_permissions(original: Path, file: Path) -> None:
        """The mode and the access list and, where we may, the group and the owner."""
        with contextlib.suppress(OSError):
            status = original.stat()
            is_in_group = _join_group(file, status.st_gid)
            shutil.copystat(original, file)
            os.utime(file)  # copystat has copied the times too
            if not is_in_group:
                file.chmod(_without_group(status.st_mode))
            os.chown(file, status.st_uid, -1)

    def restrict(file: Path, like: Path, *, keep_group: bool = False) -> None:
        """Take access from those who may not read `like`. If that is gone, it may have been private."""
        with contextlib.suppress(OSError):
            if not like.exists():
                file.chmod(PRIVATE_FILE)
                return
            status, mode = like.stat(), stat.S_IMODE(file.stat().st_mode)
            if not status.st_mode & stat.S_IROTH:
                is_for_group = keep_group or (status.st_mode & stat.S_IRGRP and _join_group(file, status.st_gid))
                file.chmod(mode & (0o770 if is_for_group else 0o700))

    def make_private(folder: Path) -> None:
        with contextlib.suppress(OSError):
            status = folder.stat()
            # A sticky folder, such as /tmp, is everybody's.
            if status.st_mode & 0o077 and status.st_uid == os.getuid() and not status.st_mode & stat.S_ISVTX:
                folder.chmod(PRIVATE_FOLDER)

    def _join_group(file: Path, group: int) -> bool:
        with contextlib.suppress(OSError):
            os.chown(file, -1, group)
        return file.stat().st_gid == group

    def _without_group(mode: int) -> int:
        """The mode for a file in another group, whose members get what everybody gets."""
        return mode & 0o707 | (mode & 0o007) << 3
