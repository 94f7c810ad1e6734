"""Finds the model files on this computer, and fetches them once if they are missing."""

import hashlib
import os
import tempfile
from dataclasses import dataclass
from pathlib import Path

from reviewer.host.files import cannot_write
from reviewer.host.folders import data_folder
from reviewer.host.settings import load_settings
from reviewer.model.errors import ReviewerError
from reviewer.model.progress import Progress, silent

FOLDER_VARIABLE = "REVIEWER_MODELS"
_TIMEOUT_SECONDS = 60
_CHUNK_BYTES = 1 << 16


@dataclass(frozen=True, slots=True)
class Model:
    name: str
    version: str
    channel: str
    package: str  # within the channel
    sha256: str

    @property
    def folder_name(self) -> str:
        return f"{self.name}-{self.version}"


ENGLISH = Model(
    name="en_core_web_sm",
    version="3.8.0",
    channel="conda-forge",
    package="noarch/spacy-model-en_core_web_sm-3.8.0-pyhd8ed1ab_0.conda",
    sha256="27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121",
)
MODELS = (ENGLISH,)


def chosen_folder() -> Path | None:
    """The folder that the user named instead of downloading, if any."""
    named = os.environ.get(FOLDER_VARIABLE) or load_settings().models_folder
    return Path(named) if named else None


def find_model(model: Model, folder: Path | None = None) -> Path | None:
    """The model's folder, if it is there. `folder` may hold the model or be it."""
    folder = folder or chosen_folder() or data_folder() / "models"
    candidates = (folder / model.folder_name, folder / model.name, folder)
    return next((path for path in candidates if (path / "config.cfg").is_file()), None)


def ensure_model(model: Model, progress: Progress = silent) -> Path:
    if found := find_model(model):
        return found
    if folder := chosen_folder():
        raise ReviewerError(
            f"The models folder {folder} does not hold {model.folder_name}. "
            "Copy that folder into it from a computer where `reviewer models` has run."
        )
    return _install(model, data_folder() / "models", progress)


def _install(model: Model, folder: Path, progress: Progress) -> Path:
    from rattler import package_streaming

    target = folder / model.folder_name
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder, prefix=".part-") as scratch:
            archive, unpacked = Path(scratch, Path(model.package).name), Path(scratch, "files")
            archive.write_bytes(_download(model, progress))
            package_streaming.extract(archive, unpacked)
            if target.exists() and find_model(model, target) is None:
                target.rename(Path(scratch, "damaged"))
            # One rename publishes it, so a model is either whole or absent.
            next(unpacked.rglob("config.cfg")).parent.rename(target)
    except OSError as error:
        if find_model(model, folder) is None:  # otherwise another process fetched it meanwhile
            raise cannot_write(target, error) from error
    return target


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


def _not_fetched(model: Model, cause: str) -> ReviewerError:
    return ReviewerError(
        f"Cannot fetch the language model {model.name}: {cause}. Check the network and try again. "
        f"With no network, copy the folder {model.folder_name} from a computer where `reviewer models` has run, "
        "and name its place in Settings or with `reviewer models --folder FOLDER`."
    )
