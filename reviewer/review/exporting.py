"""Takes a snapshot of a review, and writes it out."""

import contextlib
from pathlib import Path

from reviewer.extraction import read_source
from reviewer.model.action import now
from reviewer.model.errors import ReviewerError
from reviewer.model.report import Report, ReportRow
from reviewer.project.signature import is_project
from reviewer.review.filtering import RowFilter, RowIndex, describe
from reviewer.review.review import Review
from reviewer.review.rulebook import OWN_RULE


def report_of(review: Review, chosen: RowFilter | None = None, *, with_sources: bool = False) -> Report:
    """It shares nothing that changes with the review, so it can be written on another thread."""
    state, findings, chosen = review.state, review.findings, chosen or RowFilter()
    documents = state.documents_in_order()
    rows = []
    for key in RowIndex(review).admitted(chosen):
        lead_ins = state.lead_ins_of(state.rows[key])
        kept = tuple(judged for judged in findings.of(key) if chosen.concerns(judged) and chosen.has_state(judged))
        rows.append(ReportRow(state.rows[key], kept, lead_ins[-1].id if lead_ins else None, len(lead_ins)))
    notes = state.import_notes()
    if unchecked := sum(not findings.is_checked(entry.row.key) for entry in rows):
        notes.append(f"{unchecked:,} of the requirements had not been checked yet, so findings may be missing.")
    removed = sorted((row for row in state.rows.values() if row.removed), key=lambda row: row.position)
    shown = {entry.row.key for entry in rows}
    return Report(
        project=review.project.key if review.project else "",
        title=review.title,
        documents=tuple(documents),
        rows=tuple(rows),
        rules={**findings.rules, OWN_RULE.id: OWN_RULE},
        extract=read_source,
        disabled_rules=findings.disabled,
        profile=state.profile,
        own_columns=state.own_columns.names,
        notes=(*notes, *(notice.message for notice in findings.document_notices()), *findings.failure_notices()),
        analyst=review.analyst,
        time=now(),
        scope=describe(review, chosen),
        removed_rows=() if chosen.is_narrowing else tuple(removed),
        filtered_out=tuple(row for row in state.rows.values() if row.key not in shown) if chosen.is_narrowing else (),
        secret=review.project.secret if review.project else "",
        sources={document.key: review.source(document) for document in documents} if with_sources else {},
    )


def refuse_to_overwrite(review: Review, target: Path) -> None:
    """An export may replace an earlier export, but never a project or a source, wherever that has moved."""
    if not target.is_file():
        return
    if review.project and _same_file(target, review.project.path):
        raise ReviewerError(f"Cannot export to {target.name}: that is the project itself. Choose another name.")
    if is_project(target):
        raise ReviewerError(f"Cannot export to {target.name}: that is another project. Choose another name.")
    for document in review.state.documents.values():
        places = [Path(document.path)] if document.path else []
        places += [review.project.path.with_name(document.name)] if review.project else []
        if any(_same_file(target, place) for place in places) or _holds(target, review.source(document)):
            raise ReviewerError(
                f"Cannot export to {target.name}: that is the source, which is never changed. Choose another name."
            )


def _same_file(one: Path, other: Path) -> bool:
    with contextlib.suppress(OSError):
        return one.samefile(other)
    return False


def _holds(path: Path, data: bytes) -> bool:
    with contextlib.suppress(OSError):
        return path.stat().st_size == len(data) and path.read_bytes() == data
    return False
