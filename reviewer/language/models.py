"""Finds the model files on this computer, and fetches them once if they are missing."""

import contextlib
import errno
import hashlib
import os
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from reviewer.host.files import cannot_write
from reviewer.host.folders import data_folder, resource
from reviewer.host.settings import load_settings
from reviewer.model.errors import Cancelled, ReviewerError
from reviewer.model.progress import Progress, silent

FOLDER_VARIABLE = "REVIEWER_MODELS"
_TIMEOUT_SECONDS = 60
_CHUNK_BYTES = 1 << 16
_DISK_FAULTS = {errno.ENOSPC, errno.EROFS, errno.EACCES, errno.ENAMETOOLONG}


@dataclass(frozen=True, slots=True)
class Model:
    """A spaCy pipeline in a conda package."""

    name: str
    version: str
    channel: str
    package: str  # within the channel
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


AnyModel = Model | HubModel

ENGLISH = Model(
    name="en_core_web_sm",
    version="3.8.0",
    channel="conda-forge",
    package="noarch/spacy-model-en_core_web_sm-3.8.0-pyhd8ed1ab_0.conda",
    sha256="27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121",
)
MINILM = HubModel(
    repository="Xenova/all-MiniLM-L6-v2",
    revision="751bff37182d3f1213fa05d7196b954e230abad9",
    files=(
        HubFile("tokenizer.json", 711_661, "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0"),
        # Not the quantised file: its results vary with the processor and with the other texts in a batch.
        HubFile("onnx/model.onnx", 90_387_606, "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e"),
    ),
)
RERANKER = HubModel(
    repository="cross-encoder/ms-marco-MiniLM-L6-v2",
    revision="233902d25c440f23af6f7d6e94d2946bac0bee0a",
    files=(
        HubFile("tokenizer.json", 711_396, "d241a60d5e8f04cc1b2b3e9ef7a4921b27bf526d9f6050ab90f9267a1f9e5c66"),
        HubFile("model.safetensors", 90_870_598, "821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae"),
    ),
)
# A review needs ENGLISH alone. These are fetched only when the user asks for them, or for what needs them.
OPTIONAL_MODELS = (MINILM, RERANKER)


def chosen_folder() -> Path | None:
    """The folder that the user named instead of downloading, if any."""
    named = os.environ.get(FOLDER_VARIABLE) or load_settings().models_folder
    return Path(named) if named else None


def find_model(model: AnyModel, folder: Path | None = None) -> Path | None:
    """The model's folder, if it is there. `folder` may hold the model or be it."""
    # The user's choice comes before the copies that an installer brought.
    folders = [folder] if folder else [chosen_folder() or data_folder() / "models", resource("models")]
    candidates = (path for place in folders for path in (place / model.folder_name, place / model.name, place))
    return next((path for path in candidates if model.is_in(path)), None)


def ensure_model(model: AnyModel, progress: Progress = silent) -> Path:
    if found := find_model(model):
        return found
    if folder := chosen_folder():
        raise ReviewerError(
            f"The models folder {folder} does not hold {model.folder_name}. "
            "Copy that folder into it from a computer where `reviewer models` has run."
        )
    return _install(model, data_folder() / "models", progress)


def _install(model: AnyModel, folder: Path, progress: Progress) -> Path:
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
