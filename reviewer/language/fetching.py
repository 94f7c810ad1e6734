"""Downloads a model, verifies it, and puts it in place whole or not at all."""

import contextlib
import errno
import hashlib
import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from reviewer.host.files import cannot_write
from reviewer.language.models import AnyModel, HubModel, Model
from reviewer.model.errors import Cancelled, ReviewerError
from reviewer.model.progress import Progress

_TIMEOUT_SECONDS = 60
_CHUNK_BYTES = 1 << 16
_DISK_FAULTS = {errno.ENOSPC, errno.EROFS, errno.EACCES, errno.ENAMETOOLONG}


def install(model: AnyModel, folder: Path, progress: Progress) -> Path:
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
                target.rename(scratch / "damaged")
            # One rename publishes it, so a model is either whole or absent.
            fetched.rename(target)
    except OSError as error:
        if not model.is_in(target):  # otherwise another process fetched it meanwhile
            raise cannot_write(target, error) from error
    return target


def _fetch_package(model: Model, scratch: Path, progress: Progress) -> Path:
    from rattler import package_streaming

    archive, unpacked = scratch / Path(model.package).name, scratch / "files"
    archive.write_bytes(_download(model, progress))
    package_streaming.extract(archive, unpacked)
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
        Path(fetched).rename(kept)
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
    """The package, verified. urllib and truststore follow a company's proxy and certificates."""
    import http.client
    import ssl
    import urllib.request

    import truststore
    from rattler import Channel

    address = Channel(model.channel).base_url + model.package
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    package = bytearray()
    progress(0, 0)
    try:
        with urllib.request.urlopen(address, timeout=_TIMEOUT_SECONDS, context=context) as reply:
            total = int(reply.length or 0)
            while chunk := reply.read(_CHUNK_BYTES):
                package += chunk
                progress(len(package), total)
    except (OSError, http.client.HTTPException) as error:
        raise _not_fetched(model, str(getattr(error, "reason", error))) from error
    if len(package) < total:
        raise _not_fetched(model, "the download broke off")
    if hashlib.sha256(package).hexdigest() != model.sha256:
        raise _not_fetched(model, "the download does not match its checksum")
    return bytes(package)


def _not_fetched(model: AnyModel, cause: str) -> ReviewerError:
    return ReviewerError(
        f"Cannot fetch the language model {model.name}: {cause}. Check the network and try again. "
        f"With no network, copy the folder {model.folder_name} from a computer where `reviewer models` has run, "
        "and name its place in Settings or with `reviewer models --folder FOLDER`."
    )
