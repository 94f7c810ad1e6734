"""Takes a snapshot of a review, writes it out, and records what went out."""

import hashlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from reviewer.extraction import read_source
from reviewer.formats.detection import Format
from reviewer.formats.exports import Audience, ExportFormat, write_report
from reviewer.formats.reqif.new import key_of
from reviewer.formats.returned_document import read_back
from reviewer.formats.word.plain import NO_SECTION
from reviewer.formats.word.returned import read_comments
from reviewer.formats.writing.labels import heading_of
from reviewer.formats.writing.placing import placed_rows, with_relatives
from reviewer.formats.writing.selection import ExportOptions
from reviewer.model.action import now
from reviewer.model.decision import JudgedFinding
from reviewer.model.errors import ReviewerError
from reviewer.model.export_record import ExportedRow, ExportRecord, value_digest
from reviewer.model.finding import Part
from reviewer.model.keys import new_key
from reviewer.model.progress import Progress, silent
from reviewer.model.report import Report, ReportRow
from reviewer.model.specification import Source
from reviewer.review.filtering import RowFilter, RowIndex, describe
from reviewer.review.follow_up import mark_sent
from reviewer.review.overwriting import overwriting
from reviewer.review.review import Review
from reviewer.review.revisions.sources import located, source_faults
from reviewer.review.rulebook import OWN_RULE
from reviewer.review.trend import earlier_figures


def report_of(review: Review, chosen: RowFilter | None = None, *, with_sources: bool = False) -> Report:
    """It shares nothing that changes with the review, so it can be written on another thread."""
    state, findings, chosen = review.state, review.findings, chosen or RowFilter()
    documents = located(review)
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
    gone = (_as_seen(review, one) for one in findings.gone() if chosen.concerns(one) and chosen.has_state(one))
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
        project_path=review.project.path if review.project else None,
        secret=review.project.secret if review.project else "",
        sources={document.key: review.source(document) for document in documents} if with_sources else {},
        gone=tuple(entry for entry in gone if entry.row.key in shown or not chosen.is_narrowing),
        unchecked=unchecked,
        gate_doubt=_gate_doubt(review, unchecked) if shown else "There is no requirement to check",
        less_likely=0 if chosen.is_narrowing else findings.less_likely_count(),
        earlier={} if chosen.is_narrowing else {one.key: earlier_figures(review, one) for one in documents},
    )


def _as_seen(review: Review, judged: JudgedFinding) -> ReportRow:
    assert judged.decision
    row, text = review.state.rows[judged.requirement], judged.decision.seen_text
    return ReportRow(
        replace(row, text=text) if judged.finding.part is Part.TEXT else replace(row, rationale=text), (judged,)
    )


def _gate_doubt(review: Review, unchecked: int) -> str:
    findings = review.findings
    if unchecked:
        return "Some requirements are not checked yet"
    if any(findings.rules[rule].tier == 1 for rule in findings.failures()):
        return "A blocking rule could not run"
    return ""


def export(
    review: Review,
    report: Report,
    target: Path,
    export_format: ExportFormat,
    options: ExportOptions,
    progress: Progress = silent,
    *,
    force: bool = False,
) -> list[str]:
    """Returns notes on what the format could not hold."""
    report = replace(report, export_key=new_key())
    if source_faults(review)[0]:
        report = replace(report, gate_doubt="The source has changed since it was imported")
    with overwriting(target, [review], force=force):
        notes = list(write_report(report, target, export_format, progress, options))
    try:
        review.file.record_export(_record(report, Source(target.name, target.read_bytes()), export_format, options))
    except ReviewerError as error:  # the file is written, so this must not read as its failure
        if export_format.returns_as:
            notes.append(f"The export is not on record, so a deletion in it may go unnoticed if it returns. {error}")
    return notes


def note_as_sent(
    review: Review, report: Report, target: Path, export_format: ExportFormat, options: ExportOptions
) -> list[str]:
    """After `export`, on the review's own thread. Returns a note if the project could not take it."""
    if export_format.audience is not Audience.AUTHORS or review.file.read_only_because:
        return []
    sent = (judged for _, judged in export_format.held(report, options).on_record())
    try:
        mark_sent(review, sent, target.name)
    except ReviewerError as error:  # the file is written, so this must not read as its failure
        return [f"The findings could not be marked as sent. {error}"]
    return []


def _record(report: Report, written: Source, export_format: ExportFormat, options: ExportOptions) -> ExportRecord:
    record = ExportRecord(report.export_key, hashlib.sha256(written.data).hexdigest())
    if not export_format.returns_as:
        return record
    _, report, _ = export_format.prepare(report, options)
    if export_format.is_copy(report):
        record = replace(record, copy_of=report.documents[0].revision_key)
    if export_format.returns_as is Format.DOCX:
        comments = read_comments(written.data)
        lines = [line for comment in comments.all() for line in comment.text.splitlines()]
        lines += [thread.key for thread in comments.threads]
        rows = _rows_of_copy(report, is_tracked=True) if record.copy_of else _rows_of_new_document(report)
        return replace(record, rows=tuple(rows), comment_lines=tuple(sorted(set(map(value_digest, lines)))))
    document, _ = read_back(written)
    assert document is not None
    attributes = {
        found.aliases[0]: {name: value_digest(value) for name, value in found.columns if value}
        for found in document.rows
    }
    rows = (
        _rows_of_copy(report, is_tracked=False)
        if record.copy_of
        else (
            ExportedRow(key_of(found.aliases[0]), found.id, found.text, found.rationale, found.section)
            for found in document.rows
            if found.text
        )
    )
    return replace(record, rows=tuple(rows), attributes=attributes)


def _rows_of_new_document(report: Report) -> Iterator[ExportedRow]:
    heading = heading_of(report)
    for entry in with_relatives(report).rows:
        row = entry.row
        original = row.imported.text if row.is_edited else ""
        yield ExportedRow(row.key, row.id, row.text, row.rationale, heading(entry) or NO_SECTION, original)


def _rows_of_copy(report: Report, *, is_tracked: bool) -> Iterator[ExportedRow]:
    """A copy holds its whole source, whatever the filter. Only Word shows the analyst's changes in the text."""
    placed = placed_rows(report) if is_tracked else []
    tracked = {entry.row.key: entry.row for one in placed for entry in (one.entry, *one.added)}
    rows = (*(entry.row for entry in report.rows), *report.removed_rows, *report.filtered_out)
    for row in sorted(rows, key=lambda row: row.position):
        source = row.imported
        if row.key in tracked:
            text, original = "" if row.removed else row.text, source.text if row.is_edited else ""
            yield ExportedRow(row.key, source.id, text, row.rationale, source.section, original)
        elif source.anchors:
            yield ExportedRow(row.key, source.id, source.text, source.rationale, source.section)
