"""Opens projects, and finds the project that belongs to a specification."""

import contextlib
import hashlib
from dataclasses import dataclass
from pathlib import Path

from reviewer.host.files import free_name, make_folder
from reviewer.host.folders import data_folder
from reviewer.model.errors import Damaged, ReviewerError
from reviewer.model.keys import new_key
from reviewer.model.profile import Profile
from reviewer.model.specification import Source, Specification
from reviewer.project.file import ProjectFile
from reviewer.project.signature import SUFFIX
from reviewer.review.importing import document_of, records_of, require_requirements, sha256_of
from reviewer.review.review import Review


@dataclass(frozen=True, slots=True)
class ProjectPlace:
    """Where a specification's project is, or will be."""

    path: Path
    exists: bool = False
    source_changed: bool = False  # the project holds a document of this name, with other content
    notes: tuple[str, ...] = ()


def open_project(path: Path, *, read_only: bool = False) -> Review:
    project = ProjectFile(path, read_only=read_only)
    try:
        return Review(project.load(), project)
    except BaseException:
        project.close()
        raise


def create_project(
    path: Path, specification: Specification, source_path: Path | None, profile: Profile | None = None
) -> Review:
    require_requirements(specification)
    document = document_of(specification, source_path)
    records = [profile or Profile(), *records_of(document, specification)]
    ProjectFile.create(path, records, (document, specification))
    return Review(records, ProjectFile(path))


def find_project(path: Path, source: Source) -> ProjectPlace:
    """Beside the specification and under its name, unless that name is taken or the folder is read-only."""
    path, digest = path.absolute(), sha256_of(source)
    spare = data_folder() / "projects" / hashlib.sha256(bytes(path.parent)).hexdigest()[:12]
    namesake = None
    for candidate in (*_projects_named_after(path, path.parent), *_projects_named_after(path, spare)):
        try:
            with ProjectFile(candidate, read_only=True) as project:
                if digest in project.source_hashes():
                    return ProjectPlace(candidate, exists=True)
                if any(document.name.casefold() == path.name.casefold() for document in project.documents()):
                    namesake = namesake or candidate
        except Damaged:
            raise  # its backup is the way forward
        except ReviewerError as error:
            # Starting afresh beside it would look as though every decision had been lost.
            raise ReviewerError(f"{error} To start a new review of {path.name}, rename that project.") from error
    if namesake:
        return ProjectPlace(namesake, exists=True, source_changed=True)
    return _place_for_new(path, spare)


def _place_for_new(path: Path, spare: Path) -> ProjectPlace:
    folder, notes = path.parent, []
    if not _can_write_in(folder):
        folder = spare
        make_folder(folder)
        notes.append(f"The folder of {path.name} is read-only, so its review is kept in {folder}.")
    plain = folder / f"{path.stem}{SUFFIX}"
    free = free_name(plain, path.suffix.lstrip(".").lower()) if plain.exists() else plain
    if free != plain:
        notes.append(f"{plain.name} is the review of another file, so this one is kept in {free.name}.")
    return ProjectPlace(free, notes=tuple(notes))


def _projects_named_after(path: Path, folder: Path) -> list[Path]:
    stem, kind = path.stem.casefold(), path.suffix.lstrip(".").casefold()
    with contextlib.suppress(OSError):
        projects = (other for other in folder.iterdir() if other.suffix.lower() == SUFFIX)
        named = [
            one for one in projects if one.stem.casefold() == stem or one.stem.casefold().startswith(f"{stem} ({kind}")
        ]
        return sorted(named, key=lambda project: (len(project.name), project.name))
    return []


def _can_write_in(folder: Path) -> bool:
    """Only trying tells: on Windows and on shares, the permission bits do not."""
    probe = folder / f".{new_key()[:12]}.tmp"
    try:
        probe.touch(exist_ok=False)
        probe.unlink()
    except OSError:
        return False
    return True
