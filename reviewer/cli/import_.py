"""`reviewer import`"""

import argparse
from pathlib import Path

from reviewer.cli import output
from reviewer.cli.import_listing import Verdict, print_merge
from reviewer.cli.import_options import add_import_options, import_choices
from reviewer.cli.inputs import read_specification, run_stored_detectors
from reviewer.cli.profile_option import add_profile_option, chosen_profile
from reviewer.extraction import load_source
from reviewer.formats.returned import returned_export
from reviewer.model.decision import JudgedFinding
from reviewer.model.errors import ReviewerError
from reviewer.model.row import RowChange
from reviewer.model.specification import Specification
from reviewer.model.wording import counted
from reviewer.project.signature import SUFFIX, is_project
from reviewer.review.editing import cleaned
from reviewer.review.importing import add_document, require_requirements, sha256_of
from reviewer.review.incoming import examine
from reviewer.review.merge_plan import Merge, MergeKind, NotOurs, PlannedChange, Resolution
from reviewer.review.opening import create_project, open_project
from reviewer.review.review import Review
from reviewer.review.revisions.candidates import DocumentMatch
from reviewer.review.revisions.outcomes import outcome_of
from reviewer.review.revisions.regrouping import is_read_differently
from reviewer.review.revisions.sources import follow_source
from reviewer.review.triage import use_profile


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a specification, or an export that came back")
    parser.add_argument("--project", metavar="P.review", type=Path, required=True, help="created if it does not exist")
    parser.add_argument(
        "--as",
        dest="kind",
        choices=(MergeKind.DOCUMENT.value, MergeKind.REVISION.value),
        help="a further document or a new revision (default: a revision if it has much of a document)",
    )
    parser.add_argument("--from", dest="sender", metavar="NAME", help="who sent it (default: the name in the file)")
    parser.add_argument("--accept", action="store_true", help="take the wordings that an author proposes")
    parser.add_argument("--dry-run", action="store_true", help="list what would change, and change nothing")
    output.add_format_option(parser)
    add_import_options(parser)
    add_profile_option(parser)


def run(arguments: argparse.Namespace) -> int:
    file, project = arguments.file, arguments.project
    if is_project(file):
        raise ReviewerError(f"Cannot import {file.name}: it is a project. Name a specification.")
    if not is_project(project):
        raise ReviewerError(f"{project.name} is no name for a project. End it with {SUFFIX}.")
    confirmed: list[Verdict] = []
    is_new_profile = False
    if not project.exists():
        merge, is_change = _create(arguments), True
    else:
        with open_project(project, read_only=arguments.dry_run) as review:
            profile = chosen_profile(arguments, review.state.profile)
            merge, is_change = _bring_in(review, arguments)
            if profile and profile != review.state.profile:
                is_new_profile = arguments.dry_run or use_profile(review, profile)
                verb = "would use" if arguments.dry_run else "now uses"
                merge.notes.append(f"The project {verb} the profile {profile.name}.")
            if merge.revision:
                confirmed = _outcomes(merge.tried_on(review) if arguments.dry_run else review, merge)
    is_any_change, as_json = is_change or is_new_profile, arguments.format == "json"
    print_merge(merge, confirmed, is_change=is_any_change, is_dry_run=arguments.dry_run, as_json=as_json)
    ending = "" if is_any_change and not arguments.dry_run else " Nothing was changed."
    output.note(_conclusion(merge, is_change, arguments) + ending)
    return 0


def _create(arguments: argparse.Namespace) -> Merge:
    if arguments.kind == MergeKind.REVISION:
        raise ReviewerError(f"Cannot bring in a revision: there is no project {arguments.project}.")
    profile = chosen_profile(arguments)
    specification = read_specification(arguments.file, arguments, profile)
    require_requirements(specification)
    merge = _further(specification, arguments)
    if not arguments.kind and (returned := returned_export(specification.source)) and returned.has_feedback:
        raise ReviewerError(
            f"{arguments.file.name} is an export that came back, but there is no project {arguments.project}. "
            "Name the project that it came from, or start a new one from it with --as document."
        )
    if not arguments.dry_run:
        create_project(arguments.project, specification, arguments.file, profile).close()
    return merge


def _bring_in(review: Review, arguments: argparse.Namespace) -> tuple[Merge, bool]:
    """The merge, and whether it changes the project."""
    file, source = arguments.file, load_source(arguments.file)
    if arguments.kind == MergeKind.DOCUMENT:
        return _add(review, arguments)
    with output.progress(f"Reading {file.name}") as progress:
        returned = None if arguments.kind else returned_export(source, progress)
    if returned:
        run_stored_detectors(review)  # a reply about an open finding does not tell what that said
    with output.progress(f"Comparing {file.name}") as progress:
        try:
            incoming = examine(
                review, source, returned, import_choices(arguments), progress, as_revision=bool(arguments.kind)
            )
        except NotOurs as error:
            raise ReviewerError(f"{error} To read it as a specification instead, use --as.") from error
        if incoming.feedback:
            merge = incoming.feedback({})
            if proposed := [entry.key for entry in merge.entries if not entry.is_taken]:
                if arguments.accept:
                    merge = incoming.feedback(dict.fromkeys(proposed, Resolution.THEIRS))
                else:
                    merge.notes.append("To take the author's wordings, add --accept, or tick them in the window.")
            if incoming.is_also_revision:
                merge.notes.append("Its requirements or columns were changed. Bring those in with --as revision.")
        elif (best := incoming.candidates[0]).is_held and not (
            arguments.kind and is_read_differently(review, best.document, best.specification)
        ):
            if not arguments.dry_run:
                follow_source(review, best.document, file)
            return Merge(MergeKind.REVISION, file.name), False
        elif arguments.kind or best.is_revision:
            _require_choice(incoming.candidates)
            merge = incoming.revision(review, best, file, progress)({})
            if arguments.format == "json":
                merge.notes += best.specification.notes
        elif best.has_same_name:
            raise ReviewerError(
                f"{file.name} has the name of a document of this project, but few of its requirements. "
                "Add it with --as document, or replace that document's requirements with --as revision."
            )
        else:
            merge = None
    if merge is None:
        return _add(review, arguments)
    if merge.revision and not arguments.dry_run:
        _check(review, merge, "The trend will lack the revision before.")
    merge.sender = " ".join(cleaned(arguments.sender or "").split())
    return merge, merge.is_change if arguments.dry_run else merge.perform(review)


def _require_choice(candidates: list[DocumentMatch]) -> None:
    best = candidates[0]
    if len(candidates) > 1 and not (best.is_revision or best.has_same_name or best.resemblance.is_related):
        raise ReviewerError(
            f"{best.specification.source.name} resembles none of the project's documents. "
            "Give it the name of the one that it revises, or bring it in from the window."
        )


def _add(review: Review, arguments: argparse.Namespace) -> tuple[Merge, bool]:
    profile = chosen_profile(arguments, review.state.profile) or review.state.profile
    specification = read_specification(arguments.file, arguments, profile)
    require_requirements(specification)
    read = sha256_of(specification.source), specification.choices
    if any((known.sha256, known.choices) == read for known in review.state.documents.values()):
        return Merge(MergeKind.DOCUMENT, specification.source.name), False
    return _further(specification, arguments), arguments.dry_run or add_document(review, specification, arguments.file)


def _further(specification: Specification, arguments: argparse.Namespace) -> Merge:
    entries = [PlannedChange(found.id, (RowChange.NEW,), after=found.text) for found in specification.requirements]
    notes = [doubt.message for doubt in specification.layout.doubts]
    if arguments.format == "json":
        notes += specification.notes
    return Merge(MergeKind.DOCUMENT, specification.source.name, entries, notes=notes)


def _check(review: Review, merge: Merge, otherwise: str) -> None:
    try:
        run_stored_detectors(review)
    except ReviewerError as error:  # the revision does not depend on it, so this must not read as its failure
        merge.notes.append(f"{otherwise} {error}")


def _outcomes(review: Review, merge: Merge) -> list[Verdict]:
    """Of the findings that were still to be settled when the revision came."""
    assert merge.revision
    document = merge.revision[0]

    def concerned() -> list[JudgedFinding]:
        revised = (one for one in review.findings.on_record() if one.thread[-1:] and one.thread[-1].revision)
        return [
            one
            for one in revised
            if (review.state.rows[one.requirement].document, one.thread[-1].revision)
            == (document.key, document.revision)
        ]

    if concerned():
        _check(review, merge, "The confirmed findings could not be checked again.")
    return [Verdict(review.state.rows[one.requirement].id, one, outcome_of(review, one)) for one in concerned()]


def _conclusion(merge: Merge, is_change: bool, arguments: argparse.Namespace) -> str:
    project, name = arguments.project, merge.name
    has_news = is_change or merge.entries or merge.questions or merge.problems
    if merge.kind in (MergeKind.DOCUMENT, MergeKind.REVISION) and not has_news:
        return f"{project.name} holds {name} already."
    if merge.kind is MergeKind.DOCUMENT:
        verb = "Would import" if arguments.dry_run else "Imported"
        return f"{verb} {counted(len(merge.entries), 'requirement')} into {project}."
    role = f" as revision {merge.revision[0].revision}" if merge.revision else ""
    return f"{name}{role}: {merge.summary()}."
