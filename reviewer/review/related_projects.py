"""Finds the recent project that a file belongs with."""

import contextlib
import os
from dataclasses import dataclass
from pathlib import Path

from reviewer.extraction import read_source
from reviewer.formats.excel.returned import ReturnedWorkbook
from reviewer.formats.returned import returned_export
from reviewer.formats.returned_document import read_back
from reviewer.host.settings import load_settings
from reviewer.model.errors import ReviewerError
from reviewer.model.progress import Progress, silent
from reviewer.model.specification import Source
from reviewer.project.file import ProjectFile
from reviewer.review.importing import sha256_of
from reviewer.review.merge_plan import MergeKind
from reviewer.review.replies.word import trace
from reviewer.review.review import Review
from reviewer.review.revisions.similarity import resemblance


@dataclass(frozen=True, slots=True)
class RelatedProject:
    project: Path
    kind: MergeKind  # DOCUMENT when the project holds this very file, WORKBOOK for any export without replies
    document: str = ""  # the name of the source that the file resembles


def find_related_project(source: Source, progress: Progress = silent) -> RelatedProject | None:
    if not (paths := [Path(path) for path in load_settings().recent_projects if os.path.isfile(path)]):  # noqa: PTH113
        return None
    digest, returned = sha256_of(source), returned_export(source, progress)
    exported, _ = read_back(source, progress)
    for path in paths:
        with contextlib.suppress(ReviewerError), ProjectFile(path, read_only=True) as project:  # one may be damaged
            if held := [document for document in project.documents() if document.sha256 == digest]:
                return RelatedProject(path, MergeKind.DOCUMENT, held[0].name)
            if isinstance(returned, ReturnedWorkbook):
                if project.key in returned.projects:
                    return RelatedProject(path, MergeKind.WORKBOOK)
            elif returned and returned.has_feedback and trace(Review(project.load(), project), returned):
                return RelatedProject(path, MergeKind.REPLIES)
            elif exported and any(project.exports(key=key) for key in exported.exports):
                return RelatedProject(path, MergeKind.WORKBOOK)
    texts = [found.text for found in read_source(source, progress=progress).requirements]
    best, best_score = None, 0.0
    for done, path in enumerate(paths):
        progress(done, len(paths))
        with contextlib.suppress(ReviewerError), ProjectFile(path, read_only=True) as project:
            for document in project.documents():
                known = [passage.text for passage in project.passages(document) if passage.requirement]
                if (found := resemblance(known, texts)).is_revision and found.score > best_score:
                    best, best_score = RelatedProject(path, MergeKind.REVISION, document.name), found.score
    return best
