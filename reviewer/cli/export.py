"""`reviewer export`"""

import argparse
import os
from pathlib import Path

from reviewer.cli import output
from reviewer.cli.inputs import require_project, run_stored_detectors
from reviewer.formats.exports import FORMATS, format_for
from reviewer.formats.writing.selection import ExportOptions
from reviewer.model.decision import State
from reviewer.model.errors import ReviewerError
from reviewer.model.row import Status
from reviewer.model.wording import counted
from reviewer.project.signature import is_project
from reviewer.review import columns
from reviewer.review.exporting import export, note_as_sent, report_of
from reviewer.review.filtering import ColumnFilter, RowFilter
from reviewer.review.opening import open_project
from reviewer.review.overwriting import refuse_to_overwrite
from reviewer.review.review import Review
from reviewer.review.revisions.sources import source_faults
from reviewer.review.view import recall_view


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("project", metavar="P.review", type=Path, help="the project")
    parser.add_argument("target", metavar="OUT", type=Path, help="the file to write; its suffix chooses the format")
    parser.add_argument(
        "--as",
        dest="kind",
        choices=[each.name for each in FORMATS],
        help="the format, where the suffix does not tell: " + "; ".join(f"{f.name}: {f.title}" for f in FORMATS),
    )
    parser.add_argument("--all-findings", action="store_true", help="in Word, comment on open findings too")
    parser.add_argument("--with-comments", action="store_true", help="send the rows' comments to the authors too")
    parser.add_argument("--force", action="store_true", help="replace OUT even if it is not an untouched export")
    group = parser.add_argument_group("limiting the export")
    group.add_argument("--document", metavar="NAME", help="one of the project's documents")
    group.add_argument("--current-filter", action="store_true", help="use the filter that the window was left with")
    group.add_argument("--tier", type=int, choices=(1, 2, 3), action="append", help="may be repeated")
    group.add_argument("--state", choices=[state.value for state in State if state is not State.BLACKLISTED])
    group.add_argument("--rule", metavar="ID")
    group.add_argument("--status", choices=[status.value for status in Status], action="append", help="may be repeated")
    group.add_argument("--search", metavar="TEXT", default="", help="only rows that contain it")


def run(arguments: argparse.Namespace) -> int:
    target = arguments.target
    if is_project(target):
        raise ReviewerError(f"Cannot export to {target.name}: that is a project. Name the project, then the new file.")
    if os.path.isdir(target):  # noqa: PTH112 - Path.is_dir raises on a name that is too long
        raise ReviewerError(f"Cannot export to {target}: it is a folder. Name a file, as in {target / 'review.xlsx'}.")
    require_project(arguments.project)
    export_format = format_for(target, arguments.kind)
    with open_project(arguments.project) as review:
        refuse_to_overwrite(target, [review], force=arguments.force)  # before the check, which can take minutes
        chosen = _filter(review, arguments)
        options = ExportOptions(
            _document_key(review, arguments.document), arguments.all_findings, arguments.with_comments
        )
        run_stored_detectors(review)
        report = report_of(review, chosen, with_sources=True)
        for fault in source_faults(review)[0]:
            output.note(fault)
        if chosen.is_narrowing:
            output.note(f"The filter keeps {len(report.rows):,} of {counted(len(review.state.order), 'requirement')}.")
        conclusion = output.wrote(target)
        with output.progress(f"Writing {target.name}") as progress:
            notes = export(review, report, target, export_format, options, progress, force=arguments.force)
        notes += note_as_sent(review, report, target, export_format, options)
    for note in (*notes, conclusion):
        output.note(note)
    return 0


def _document_key(review: Review, name: str | None) -> str | None:
    keys = {document.name: document.key for document in review.state.documents.values()}
    if name is not None and name not in keys:
        raise ReviewerError(f"The project has no document “{name}”. It has: {', '.join(keys)}.")
    return keys.get(name or "")


def _filter(review: Review, arguments: argparse.Namespace) -> RowFilter:
    if arguments.rule and arguments.rule not in review.findings.rules:
        raise ReviewerError(f"There is no rule “{arguments.rule}”. `reviewer rules` lists them.")
    chosen = RowFilter(
        search=arguments.search,
        tiers=tuple(sorted(set(arguments.tier or ()))),
        state=State(arguments.state) if arguments.state else None,
        rule=arguments.rule,
        columns={columns.STATUS: ColumnFilter(values=tuple(arguments.status))} if arguments.status else {},
    )
    if arguments.current_filter and chosen.is_narrowing:
        raise ReviewerError("--current-filter cannot be combined with the other filters.")
    return recall_view(review).filter if arguments.current_filter else chosen
