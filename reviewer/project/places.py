"""Recognises network, synced and removable folders, and names a project's folder within the data folder."""

import contextlib
import hashlib
import os
import re
import sys
from pathlib import Path

from reviewer.host.folders import data_folder

_SYNCED = re.compile(
    r"(onedrive|dropbox|google ?drive|my drive|shared drives|box|box sync|nextcloud|owncloud|icloud ?drive"
    r"|mobile documents|cloudstorage)( ?[-(].*)?",
    re.IGNORECASE,
)
_SYNC_VARIABLES = ("OneDrive", "OneDriveCommercial", "OneDriveConsumer")
_REMOTE_SYSTEMS = re.compile(r"nfs\d?|cifs|smb.*|9p|afs|ceph|davfs|vboxsf|fuse\.(sshfs|rclone|gvfsd-fuse|s3fs)")
_REMOVABLE_ROOTS = ("/Volumes", "/media", "/run/media")
_WINDOWS_REMOVABLE, _WINDOWS_REMOTE = 2, 4
# A sync program's placeholder, as in a SharePoint library: recall on open, pinned, unpinned, recall on data access.
_WINDOWS_CLOUD_ATTRIBUTES = 0x40000 | 0x80000 | 0x100000 | 0x400000


def is_shared(path: Path) -> bool:
    """Whether the file is on a network, in a synced folder, or on a drive that can be pulled out."""
    real = path.resolve()
    roots = [Path(root) for root in (*map(os.environ.get, _SYNC_VARIABLES), *_REMOVABLE_ROOTS) if root]
    if any(_SYNCED.fullmatch(part) for part in real.parent.parts) or any(map(real.is_relative_to, roots)):
        return True
    with contextlib.suppress(OSError):
        if sys.platform == "win32":
            import ctypes

            kind = ctypes.windll.kernel32.GetDriveTypeW(real.anchor)
            is_remote = real.drive.startswith("\\\\") or kind in (_WINDOWS_REMOVABLE, _WINDOWS_REMOTE)
            return is_remote or bool(real.parent.stat().st_file_attributes & _WINDOWS_CLOUD_ATTRIBUTES)
        return is_on_remote_mount(real, Path("/proc/self/mounts").read_text(errors="replace"))
    return False


def is_on_remote_mount(path: Path, mounts: str) -> bool:
    systems = {Path(fields[1].replace("\\040", " ")): fields[2] for fields in map(str.split, mounts.splitlines())}
    nearest = next((folder for folder in path.parents if folder in systems), None)
    return nearest is not None and bool(_REMOTE_SYSTEMS.fullmatch(systems[nearest]))


def relative_to_project(path: Path, project: Path) -> str:
    """With forward slashes, so that it holds on any system."""
    real = path.parent.resolve() / path.name
    with contextlib.suppress(ValueError):  # on Windows, no relative path leads to another drive
        real = Path(os.path.relpath(real, project.resolve().parent))
    return real.as_posix()


def local_folder(project: Path) -> Path:
    """Holds the project's lock, backups and working copy. Named after its path, since a damaged file tells nothing."""
    real = os.path.normcase(project.resolve())
    return data_folder() / "safekeeping" / hashlib.sha256(os.fsencode(real)).hexdigest()[:16]
