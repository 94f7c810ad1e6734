"""Recognises network, synced and removable folders, and names a project's folder within the data folder."""

import contextlib
import ctypes
import hashlib
import os
import re
import sys
from pathlib import Path

from reviewer.host.folders import data_folder

# A team's Dropbox is "Acme Dropbox" or "Dropbox (Acme)", and its OneDrive is "OneDrive - Acme".
_SYNCED = re.compile(
    r"(onedrive|(.+ )?dropbox|google ?drive|my drive|shared drives|box|box sync|nextcloud|owncloud|icloud ?drive"
    r"|mobile documents|cloudstorage)( ?[-(].*)?",
    re.IGNORECASE,
)
# What Dropbox, Google Drive, Nextcloud, ownCloud and Syncthing keep at the top of their folder, whatever its name.
_SYNC_MARKERS = (".dropbox.cache", ".tmp.driveupload", ".sync_*.db", ".stfolder")
_SYNC_VARIABLES = ("OneDrive", "OneDriveCommercial", "OneDriveConsumer")
_REMOTE_SYSTEMS = re.compile(r"nfs\d?|cifs|smb.*|9p|afs|ceph|davfs|vboxsf|fuse\.(sshfs|rclone|gvfsd-fuse|s3fs)")
_REMOVABLE_ROOTS = ("/Volumes", "/media", "/run/media")
_WINDOWS_REMOVABLE, _WINDOWS_REMOTE = 2, 4
# A sync program's placeholder, as in a SharePoint library: recall on open, pinned, unpinned, recall on data access.
_WINDOWS_CLOUD_ATTRIBUTES = 0x40000 | 0x80000 | 0x100000 | 0x400000


def is_shared(path: Path) -> bool:
    """Whether the file is on a network, in a synced folder, or on a drive that can be pulled out."""
    real = path.resolve()
    return is_detachable(real) or is_synced(real)


def is_synced(real: Path) -> bool:
    roots = filter(None, map(os.environ.get, _SYNC_VARIABLES))
    if any(_SYNCED.fullmatch(part) for part in real.parent.parts) or any(map(real.is_relative_to, roots)):
        return True
    with contextlib.suppress(OSError):
        if sys.platform == "win32" and real.parent.stat().st_file_attributes & _WINDOWS_CLOUD_ATTRIBUTES:
            return True
        return any(any(folder.glob(marker)) for folder in real.parents for marker in _SYNC_MARKERS)
    return False


def is_detachable(real: Path) -> bool:
    """On a network or a removable drive. It does not ask the drive, which can take a minute to say that it is away."""
    if any(map(real.is_relative_to, _REMOVABLE_ROOTS)):
        return True
    with contextlib.suppress(OSError):
        if sys.platform == "win32":
            kind = ctypes.windll.kernel32.GetDriveTypeW(real.anchor)
            return real.drive.startswith("\\\\") or kind in (_WINDOWS_REMOVABLE, _WINDOWS_REMOTE)
        return is_on_remote_mount(real, Path("/proc/self/mounts").read_text(errors="replace"))
    return False


def volume_of(real: Path) -> str:
    """Names the disk that the path now leads to. It is another name while that disk is away."""
    with contextlib.suppress(OSError, StopIteration):
        mount = next(folder for folder in real.parents if os.path.ismount(folder))
        # Windows gives one letter to several disks in turn; elsewhere the device's number can change at a restart.
        return f"{mount} {mount.stat().st_dev}" if sys.platform == "win32" else str(mount)
    return ""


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


def local_folders() -> Path:
    return data_folder() / "safekeeping"


def local_folder(project: Path) -> Path:
    """Holds the lock, the backups and the working copy of whatever project lies, or lay, at this path."""
    return local_folders() / folder_name(project.resolve())


def folder_name(real: Path) -> str:
    return hashlib.sha256(os.fsencode(os.path.normcase(real))).hexdigest()[:16]
