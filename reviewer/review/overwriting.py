"""Says which files an export may replace: its own untouched output, anything else on request, but never a source."""

import contextlib
import hashlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from reviewer.host.files import make_folder
from reviewer.host.folders import data_folder
from reviewer.model.errors import ReviewerError
from reviewer.project.signature import is_project
from reviewer.review.review import Review
from reviewer.review.revisions.sources import located


@contextlib.contextmanager
def overwriting(target: Path, reviews: Sequence[Review], *, force: bool = False) -> Iterator[None]:
    """Write `target` within this block. The user's data folder then notes what it holds.

    That note also serves a read-only project, and output that belongs to no project.
    """
    refuse_to_overwrite(target, reviews, force=force)
    yield
    with contextlib.suppress(OSError, ReviewerError):  # without the note, the next export asks
        make_folder((note := _note_of(target)).parent)
        note.write_text(_sha256(target), "ascii")


def refuse_to_overwrite(target: Path, reviews: Sequence[Review], *, force: bool) -> None:
    if would_lose_work(target, reviews) and not force:
        raise ReviewerError(f"{loss_warning(target)} Choose another name, or replace it with --force.")


def loss_warning(target: Path) -> str:
    return f"{target.name} is not an untouched export, so replacing it may lose somebody's work."


def would_lose_work(target: Path, reviews: Sequence[Review]) -> bool:
    """Raises for a project or the source of any revision, wherever that has moved."""
    if not target.is_file():
        return False
    projects = [review.project for review in reviews if review.project]
    if any(_same_file(target, project.path) for project in projects):
        raise ReviewerError(f"Cannot export to {target.name}: that is the project itself. Choose another name.")
    if is_project(target):
        raise ReviewerError(f"Cannot export to {target.name}: that is another project. Choose another name.")
    sha256 = _sha256(target)
    if any(_is_source(target, sha256, review) for review in reviews):
        raise ReviewerError(
            f"Cannot export to {target.name}: that is the source, which is never changed. Choose another name."
        )
    with contextlib.suppress(OSError):
        if _note_of(target).read_bytes() == sha256.encode():
            return False
    return target.stat().st_size > 0 and not any(project.exports(sha256=sha256) for project in projects)


def _is_source(target: Path, sha256: str, review: Review) -> bool:
    documents = [*review.state.documents.values(), *located(review)]
    places = [Path(document.path) for document in documents if document.path]
    hashes = {document.sha256 for document in documents}
    if review.project:
        places += [review.project.path.with_name(document.name) for document in documents]
        hashes |= review.project.source_hashes()
    return sha256 in hashes or any(_same_file(target, place) for place in places)


def _note_of(target: Path) -> Path:
    return data_folder() / "exports" / hashlib.sha256(bytes(target.resolve())).hexdigest()[:32]


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _same_file(one: Path, other: Path) -> bool:
    with contextlib.suppress(OSError):
        return one.samefile(other)
    return False
