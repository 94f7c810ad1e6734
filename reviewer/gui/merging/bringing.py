"""Takes a file from the analyst to a merge: what it is, the preview, and the one undo step."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from reviewer.extraction import GUESS, choices_under, load_source
from reviewer.formats.returned import returned_export
from reviewer.gui.findings_view.feature import show_findings
from reviewer.gui.findings_view.lines import Scope
from reviewer.gui.import_preview import preview_import
from reviewer.gui.merging.preview import MergePreview
from reviewer.gui.messages import choose, inform
from reviewer.gui.tasks import run_task
from reviewer.model.errors import Cancelled, ReviewerError
from reviewer.model.progress import Progress
from reviewer.model.row import Document
from reviewer.model.specification import Source
from reviewer.model.wording import quoted
from reviewer.review.importing import add_document
from reviewer.review.incoming import IncomingFile, examine
from reviewer.review.merge_plan import Merge, MergeKind, NotOurs, Planner
from reviewer.review.related_projects import find_related_project
from reviewer.review.revisions.candidates import DocumentMatch
from reviewer.review.revisions.revision import Revision
from reviewer.review.revisions.sources import follow_source

if TYPE_CHECKING:
    from reviewer.gui.workbench import Workbench

_MOST_OFFERED = 3  # documents, as buttons


def related_project(parent: QWidget, path: Path, source: Source) -> Path | None:
    """The recent project that the analyst wants this file brought into, or None for a review of its own."""
    related = run_task(parent, f"Opening {path.name}", lambda progress: find_related_project(source, progress))
    if related is None:
        return None
    review = f"your review {quoted(related.project.stem)}"
    text, action = {
        MergeKind.DOCUMENT: (f"is a copy of {related.document}, in {review}", "Open that review"),
        MergeKind.REVISION: (f"resembles {related.document}, in {review}", "Bring it in as a revision"),
        MergeKind.WORKBOOK: (f"was exported from {review}", "Merge it into that review"),
        MergeKind.REPLIES: (f"holds replies to the comments of {review}", "Merge the replies"),
    }[related.kind]
    choice = choose(
        parent, f"{path.name} {text}. A new review has none of its decisions.", action, "Start a new review"
    )
    if choice is None:
        raise Cancelled
    return related.project if choice == 0 else None


def bring_in(workbench: "Workbench", path: Path, revises: Document | None = None) -> None:
    """`revises` names the document of which the file is known to be a revision."""
    if reason := workbench.review.file.read_only_because:
        raise ReviewerError(f"Cannot bring {path.name} into this project: {reason}.")
    source = run_task(workbench, f"Opening {path.name}", lambda _: load_source(path))
    incoming = _examined(workbench, source, as_revision=revises is not None)
    best = next((one for one in incoming.candidates if revises is None or one.document.key == revises.key), None)
    if feedback := incoming.feedback:
        if _merge(workbench, source, lambda _: feedback, is_last=not incoming.is_also_revision):
            _show_news(workbench)
        text = f"The requirements or columns in {path.name} were changed."
        if best and incoming.is_also_revision and choose(workbench, text, "Bring them in as a revision") == 0:
            _revise(workbench, incoming, best, path)
    elif best and best.is_held:
        follow_source(workbench.review, best.document, path)
        workbench.session.status_message.emit(f"This review holds {path.name} already. Nothing was changed.")
    elif chosen := best if revises else _revised(workbench, source, incoming.candidates):
        _revise(workbench, incoming, chosen, path)
    else:
        _add(workbench, source, path)


def read_again(workbench: "Workbench", document: Document) -> None:
    """Correct the choices of an import. The result comes in as a revision, so the decisions carry over."""
    source = Source(document.name, workbench.review.source(document))
    # Also with the same choices, since a later release may read it better.
    if specification := preview_import(workbench, source, document.choices):
        path = Path(document.path) if document.path else None
        _merge(
            workbench,
            source,
            lambda progress: Revision(workbench.review, document, specification, path, progress, (), document.sha256),
        )


def _examined(workbench: "Workbench", source: Source, *, as_revision: bool) -> IncomingFile:
    review, title = workbench.review, f"Reading {source.name}"
    returned = run_task(workbench, title, lambda progress: returned_export(source, progress))
    if returned:
        _wait_for_findings(workbench)
    try:
        return run_task(
            workbench,
            title,
            lambda progress: examine(review, source, returned, GUESS, progress, as_revision=as_revision),
        )
    except NotOurs as error:
        if choose(workbench, str(error), "Read it as a specification instead") is None:
            raise Cancelled from error
    return run_task(workbench, title, lambda progress: examine(review, source, None, GUESS, progress, as_revision=True))


def _wait_for_findings(workbench: "Workbench") -> None:
    """A merge keeps what the findings say now. The window goes on collecting results meanwhile."""
    checker, total = workbench.session.checker, len(workbench.session.state.order)
    finished = threading.Event()

    def wait(progress: Progress) -> None:
        while not finished.wait(0.1):
            progress(total - checker.unchecked, total)

    def look() -> None:
        if not checker.is_busy:
            finished.set()

    if checker.is_busy:
        workbench.session.progress_changed.connect(look)
        try:
            run_task(workbench, "Finishing the check first", wait)
        finally:
            workbench.session.progress_changed.disconnect(look)


def _revised(workbench: "Workbench", source: Source, candidates: list[DocumentMatch]) -> DocumentMatch | None:
    """The document that the file revises, or None for a further document."""
    best, *others = candidates
    if best.resemblance.is_revision and not any(other.is_revision for other in others):
        return best
    offered = candidates[:_MOST_OFFERED]
    choices = {f"A revision of {one.document.name}": one for one in reversed(offered)}
    options: list[tuple[str, DocumentMatch | None]] = list(reversed(choices.items()))
    options.insert(len(options) if best.is_revision or best.resemblance.is_related else 0, ("A further document", None))
    share = f"{source.name} has about {best.resemblance.kept:.0%} of the requirements in {best.document.name}."
    choice = choose(workbench, f"{share} What is it?", *(text for text, _ in options))
    if choice is None:
        raise Cancelled
    return options[choice][1]


def _revise(workbench: "Workbench", incoming: IncomingFile, chosen: DocumentMatch, path: Path) -> None:
    def plan(progress: Progress) -> Planner:
        return incoming.revision(workbench.review, chosen, path, progress)

    _wait_for_findings(workbench)
    if _merge(workbench, chosen.specification.source, plan):
        _show_news(workbench)


def _show_news(workbench: "Workbench") -> None:
    tracked = workbench.review.findings.on_record()
    for scope in (Scope.TO_VERIFY, Scope.NEW_RESPONSES):
        if any(map(scope.holds, tracked)):
            show_findings(workbench, scope)
            return


def _merge(
    workbench: "Workbench", source: Source, prepare: Callable[[Progress], Planner], *, is_last: bool = True
) -> bool:
    def plan(progress: Progress) -> tuple[Planner, Merge]:
        planner = prepare(progress)
        return planner, planner({})

    planner, merge = run_task(workbench, f"Comparing {source.name}", plan)
    if not (merge.is_change or merge.entries or merge.questions or merge.problems or merge.notes):
        if is_last:
            inform(workbench, f"{source.name} holds nothing that this review lacks. Nothing was changed.")
        return False
    preview = MergePreview(workbench, planner, merge)
    return preview.run() and workbench.session.store(preview.merge.perform, workbench.review)


def _add(workbench: "Workbench", source: Source, path: Path) -> None:
    specification = preview_import(workbench, source, choices_under(workbench.session.state.profile))
    if specification and workbench.session.store(add_document, workbench.review, specification, path):
        workbench.session.go_to(specification.requirements[0].key)
