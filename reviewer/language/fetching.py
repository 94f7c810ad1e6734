"""Where a model comes from, and its download: verified, and put in place whole or not at all."""

import contextlib
import errno
import hashlib
import io
import os
import sys
import tempfile
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from reviewer.host.files import cannot_write, move
from reviewer.model.errors import Cancelled, ReviewerError
from reviewer.model.progress import Progress

if sys.version_info >= (3, 14):
    import tarfile
else:
    from backports.zstd import tarfile

_TIMEOUT_SECONDS = 60
_DISK_FAULTS = {errno.ENOSPC, errno.EROFS, errno.EACCES, errno.ENAMETOOLONG}


@dataclass(frozen=True, slots=True)
class Model:
    """A spaCy pipeline in a conda package."""

    name: str
    version: str
    address: str
    sha256: str

    @property
    def folder_name(self) -> str:
        return f"{self.name}-{self.version}"

    def is_in(self, folder: Path) -> bool:
        return (folder / "config.cfg").is_file()


@dataclass(frozen=True, slots=True)
class HubFile:
    path: str  # within the repository, and within the model's folder
    size: int
    sha256: str


@dataclass(frozen=True, slots=True)
class HubModel:
    """Some files of a repository on the Hugging Face hub."""

    repository: str
    revision: str  # a commit
    files: tuple[HubFile, ...]

    @property
    def name(self) -> str:
        return self.repository.rpartition("/")[2]

    @property
    def version(self) -> str:
        return self.revision[:7]

    @property
    def folder_name(self) -> str:
        return f"{self.name}-{self.version}"

    @property
    def size(self) -> int:
        return sum(file.size for file in self.files)

    def is_in(self, folder: Path) -> bool:
        """Sizes show a copy that was cut short, at no cost to start-up."""
        try:
            return all((folder / file.path).stat().st_size == file.size for file in self.files)
        except OSError:
            return False


def install(model: Model | HubModel, folder: Path, progress: Progress) -> Path:
    target = folder / model.folder_name
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder, prefix=".part-") as name:
            scratch = Path(name)
            if isinstance(model, HubModel):
                fetched = _fetch_files(model, scratch, progress)
            else:
                fetched = _fetch_package(model, scratch, progress)
            if target.exists() and not model.is_in(target):
                move(target, scratch / "damaged")
            # One rename publishes it, so a model is either whole or absent.
            move(fetched, target)
    except OSError as error:
        if not model.is_in(target):  # otherwise another process fetched it meanwhile
            raise cannot_write(target, error) from error
    return target


def _fetch_package(model: Model, scratch: Path, progress: Progress) -> Path:
    """A conda package is a ZIP file, which holds the package's files in a Zstandard-compressed tar file."""
    unpacked = scratch / "files"
    with zipfile.ZipFile(io.BytesIO(_download(model, progress))) as package:
        (inner,) = (name for name in package.namelist() if name.startswith("pkg-"))
        with tarfile.open(fileobj=package.open(inner), mode="r|zst") as archive:
            archive.extractall(unpacked, filter="data")
    return next(unpacked.rglob("config.cfg")).parent


def _fetch_files(model: HubModel, scratch: Path, progress: Progress) -> Path:
    # The client reads these on import. Its plain transfer follows a company's proxy, and can be cancelled.
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    os.environ.setdefault("HF_HUB_DISABLE_XET", "1")
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
    from huggingface_hub import hf_hub_download

    done = 0

    def advance(count: int) -> None:
        nonlocal done
        done += count
        progress(min(done, model.size), model.size)

    advance(0)
    for file in model.files:
        try:
            fetched = hf_hub_download(
                model.repository,
                file.path,
                revision=model.revision,
                local_dir=scratch / "hub",
                endpoint=os.environ.get("HF_ENDPOINT", "").rstrip("/") or None,  # a company's mirror
                token=False,
                tqdm_class=_bar_class(advance),
            )
        except Cancelled:
            raise
        except Exception as error:  # the client lets through the errors of whichever HTTP library it uses
            if isinstance(error, OSError) and error.errno in _DISK_FAULTS:
                raise
            raise _not_fetched(model, _hub_fault(error)) from error
        with Path(fetched).open("rb") as stream:
            if hashlib.file_digest(stream, "sha256").hexdigest() != file.sha256:
                raise _not_fetched(model, "the download does not match its checksum")
        kept = scratch / "files" / file.path
        kept.parent.mkdir(parents=True, exist_ok=True)
        move(Path(fetched), kept)
    return scratch / "files"


def _bar_class(advance: Callable[[int], None]) -> Any:
    """The hub's client reports progress only to a class shaped like tqdm."""

    class Bar(contextlib.ExitStack):
        def __init__(self, **options: object) -> None:
            super().__init__()

        def update(self, count: int) -> None:
            advance(count)

    return Bar


def _hub_fault(error: Exception) -> str:
    response = getattr(error, "response", None) or getattr(error.__cause__, "response", None)
    if response is not None:
        return f"the model hub answered {response.status_code} {response.reason_phrase}"
    return "the model hub cannot be reached, or the download broke off"


def _download(model: Model, progress: Progress) -> bytes:
    """The package, verified."""
    import httpx2  # slow to import, and needed once

    from reviewer.host.http import request

    package = bytearray()
    progress(0, 0)
    try:
        with request(model.address, _TIMEOUT_SECONDS, follow_redirects=True) as reply:
            if not reply.is_success:
                raise _not_fetched(model, f"the server answered {reply.status_code} {reply.reason_phrase}")
            for chunk in reply.iter_raw():
                package += chunk
                progress(len(package), int(reply.headers.get("Content-Length", 0)))
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        raise _not_fetched(model, "the download broke off" if package else str(error)) from error
    if hashlib.sha256(package).hexdigest() != model.sha256:
        raise _not_fetched(model, "the download does not match its checksum")
    return bytes(package)


def _not_fetched(model: Model | HubModel, cause: str) -> ReviewerError:
    return ReviewerError(
        f"Cannot fetch the language model {model.name}: {cause}. Check the network and try again. "
        f"With no network, copy the folder {model.folder_name} from a computer where `reviewer models` has run, "
        "and name its place in Settings or with `reviewer models --folder FOLDER`."
    )
