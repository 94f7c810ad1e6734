"""The domain knowledge bases on this computer. They lie outside every project, so all projects share them."""

import contextlib
import shutil
from dataclasses import dataclass
from enum import IntEnum
from itertools import accumulate
from pathlib import Path

import msgspec

from reviewer.host.folders import data_folder
from reviewer.model.errors import ReviewerError

MANIFEST = "bases.json"
FORMAT = 1


class Expertise(IntEnum):
    """A reader knows the texts of their own level and of those below."""

    NOVICE = 0
    INTERMEDIATE = 1
    EXPERT = 2


@dataclass(frozen=True, slots=True)
class SourceText:
    """An article or a document, or one chunk of it."""

    level: Expertise
    title: str
    text: str
    address: str = ""  # a web address or a path


@dataclass(frozen=True, slots=True)
class BasesInfo:
    """Describes the three bases of one domain. Each tuple has what the novice, intermediate and expert level add."""

    name: str
    key: str  # of this build; it names the folder
    embedder: str
    dimensions: int
    texts: tuple[int, int, int]
    chunks: tuple[int, int, int]
    source: str
    time: str
    keywords: tuple[str, ...] = ()
    format: int = FORMAT

    @property
    def folder(self) -> Path:
        return bases_folder() / self.key

    @property
    def summary(self) -> str:
        novice, intermediate, expert = accumulate(self.texts)
        return (
            f"{novice:,} novice, {intermediate:,} intermediate and {expert:,} expert texts "
            f"from {self.source}, built on {self.time[:10]}."
        )


def bases_folder() -> Path:
    return data_folder() / "knowledge"


def all_bases() -> list[BasesInfo]:
    """The latest build of each name."""
    latest = {info.name.casefold(): info for info in sorted(_builds(), key=lambda info: info.time)}
    return [latest[name] for name in sorted(latest)]


def bases_named(name: str) -> BasesInfo:
    known = all_bases()
    for info in known:
        if info.name.casefold() == name.casefold():
            return info
    others = f", or choose from: {', '.join(info.name for info in known)}" if known else ""
    raise ReviewerError(f"There are no knowledge bases named “{name}” on this computer. Build them{others}.")


def remove_bases(name: str, but: str = "") -> None:
    for info in _builds():
        if info.name.casefold() == name.casefold() and info.key != but:
            try:
                (info.folder / MANIFEST).unlink()
            except OSError as error:
                raise ReviewerError(f"Cannot delete {info.folder}: {error.strerror}.") from error
            shutil.rmtree(info.folder, ignore_errors=True)  # Windows keeps a file that another window has mapped


def _builds() -> list[BasesInfo]:
    """The manifest is written last, so a folder without a sound one is no build."""
    found = []
    for path in bases_folder().glob(f"*/{MANIFEST}"):
        with contextlib.suppress(OSError, msgspec.DecodeError):
            info = msgspec.json.decode(path.read_bytes(), type=BasesInfo)
            if info.key == path.parent.name and info.format <= FORMAT:
                found.append(info)
    return found
