"""Finds a project's sources on disk, in any checkout, and tells whether they have changed since they were imported."""

import os
import posixpath
import shlex
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath, PureWindowsPath

from reviewer.formats.reading.source import load_source
from reviewer.model.errors import ReviewerError
from reviewer.model.row import Document
from reviewer.review.importing import sha256_of
from reviewer.review.review import Review

_NEAR_FOLDERS = 3  # the project's own and those above it, in which a file's name alone makes it the source


@dataclass(frozen=True, slots=True)
class ChangedSource:
    document: Document
    path: Path
    sha256: str


@dataclass(slots=True)
class SourceStates:
    changed: list[ChangedSource] = field(default_factory=list)
    unreadable: list[str] = field(default_factory=list)  # each says why
    missing: list[Document] = field(default_factory=list)


def compare_sources(review: Review, documents: list[Document]) -> SourceStates:
    """Leaves the review's state alone, so it can run on another thread."""
    states = SourceStates()
    for document in documents:
        try:
            _compare(review, document, states)
        except ReviewerError as error:
            states.unreadable.append(str(error))
    return states


def _compare(review: Review, document: Document, states: SourceStates) -> None:
    recorded, earlier = review.file.source_paths(), review.file.earlier_revisions(document)
    if not document.path and document.revision_key not in recorded:
        return  # it was pasted
    source_path, namesake = _find(review, document)
    # A revision that came by mail is often saved over the file that it revises, and edited there.
    revised = (recorded[key] for key in earlier if key in recorded and _is_there(recorded[key]))
    others = [namesake, *(path for path in revised if not source_path or path.name == source_path.name)]
    is_found = False
    for path in filter(None, dict.fromkeys([source_path, *others])):
        source = load_source(path)
        if (digest := sha256_of(source)) == document.sha256 or _is_same_text(source.data, review.source(document)):
            is_found = True
        elif path == source_path or not any(
            _is_same_text(source.data, review.source(replace(document, revision_key=key))) for key in earlier
        ):
            states.changed.append(ChangedSource(document, path, digest))
            return
    if not is_found:
        states.missing.append(document)


def source_faults(review: Review) -> tuple[list[str], list[str]]:
    """For the gate: the errors that keep a project from passing, and the notes on sources that were not found."""
    if review.project is None:
        return [], []
    states, project = compare_sources(review, review.state.documents_in_order()), review.project.path
    errors = [
        f"{changed.path.name} has changed since it was imported into {project.name}. Bring it in with: "
        + _command("reviewer", "import", _shown(changed.path), "--project", _shown(project), "--as", "revision")
        for changed in states.changed
    ]
    errors += [f"{cause} So it is not known whether {project.name} is up to date." for cause in states.unreadable]
    notes = [
        f"The source {document.name} was not found, so it was checked as it was imported."
        for document in states.missing
    ]
    return errors, notes


def located(review: Review) -> list[Document]:
    """The documents in order, each with the path that its source has now. One that is not found keeps the old path."""
    return [
        replace(document, path=str(path)) if review.project and (path := _find(review, document)[0]) else document
        for document in review.state.documents_in_order()
    ]


def follow_source(review: Review, document: Document, path: Path) -> None:
    """`path` holds what the document was imported from. If its old file is gone, watch this one from now on."""
    if not review.file.read_only_because and not _find(review, document)[0]:
        review.file.move_source(document, path)


def _find(review: Review, document: Document) -> tuple[Path | None, Path | None]:
    """The source's file, and a namesake near the project where nothing tells which of the two is meant."""
    recorded = review.file.source_paths().get(document.revision_key)
    if recorded and (_is_there(recorded) or _is_closed_to_us(recorded)):
        return recorded, None
    old = Path(os.path.normpath(document.path))
    old_file = old.parent.resolve() / old.name if old.is_absolute() and _is_there(old) else None
    for project in filter(None, (review.file.path.resolve(), review.file.copied_from())):
        for folder, tail in _places_near(project, document.path):
            if (old_file and old_file.is_relative_to(folder)) or not _is_there(path := folder.joinpath(*tail)):
                continue  # a folder that also holds the old file is no other checkout
            # If the project lies at the same place near the old file too, then that is in another checkout.
            if old_file is None or _is_there(old.parents[len(tail) - 1] / project.relative_to(folder)):
                return path, None
            return old_file, path
    return old_file, None


def _places_near(project: Path, old_path: str) -> Iterator[tuple[Path, tuple[str, ...]]]:
    """Each end of the old path under each folder above the project, the longest end and the nearest folder first."""
    with_slashes = old_path if old_path.startswith("/") else PureWindowsPath(old_path).as_posix()
    names = PurePosixPath(posixpath.normpath(with_slashes)).parts[1:]  # without the root or the drive
    for tail in (names[start:] for start in range(len(names))):
        for folder in project.parents[: _NEAR_FOLDERS if len(tail) == 1 else None]:
            yield folder, tail


def _is_there(path: Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113 - Path.is_file raises for a share that is away


def _is_closed_to_us(path: Path) -> bool:
    """Whether a folder that we may not enter hides it."""
    try:
        path.stat()
    except OSError as error:
        return isinstance(error, PermissionError)
    return False


def _is_same_text(one: bytes, other: bytes) -> bool:
    """Git converts the line ends of a file that has no NUL."""
    return one == other or (b"\0" not in one and one.replace(b"\r\n", b"\n") == other.replace(b"\r\n", b"\n"))


def _shown(path: Path) -> str:
    here = Path.cwd()
    shown = str(path.relative_to(here) if path.is_relative_to(here) else path)
    return f".{os.sep}{shown}" if shown.startswith("-") else shown


def _command(*words: str) -> str:
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
