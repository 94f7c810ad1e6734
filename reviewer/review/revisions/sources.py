"""Finds the sources that have changed on disk since they were brought in."""

import contextlib
import os
from pathlib import Path

from reviewer.extraction import load_source
from reviewer.model.errors import ReviewerError
from reviewer.model.row import Document
from reviewer.review.importing import sha256_of


def changed_sources(documents: list[Document], project: Path) -> list[tuple[Document, Path, str]]:
    """Each document whose file now holds something else, with that file and its SHA-256."""
    changed = []
    for document in documents:
        if path := _source_path(document, project):
            with contextlib.suppress(ReviewerError):  # it is being saved, or its drive is away
                if (digest := sha256_of(load_source(path))) != document.sha256:
                    changed.append((document, path, digest))
    return changed


def _source_path(document: Document, project: Path) -> Path | None:
    """Where it was imported from or else, for a folder that was moved, beside the project."""
    places = [Path(document.path), project.with_name(document.name)] if document.path else []
    return next((path for path in places if _is_file(path)), None)


def _is_file(path: Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113 - Path.is_file raises for a share that is away
