"""Opens the FILE of a command, which may be a specification or a project, and runs the detectors on it."""

import argparse
import os
from pathlib import Path

from reviewer.cli import output
from reviewer.cli.import_options import import_choices
from reviewer.cli.profile_option import choices_under, chosen_profile
from reviewer.extraction import read_file
from reviewer.language.models import ENGLISH
from reviewer.model.action import Change
from reviewer.model.errors import ReviewerError
from reviewer.model.profile import Profile
from reviewer.model.specification import ImportChoices, Specification
from reviewer.project.signature import is_project
from reviewer.review.checking import check_fully
from reviewer.review.importing import unsaved_review
from reviewer.review.review import Review
from reviewer.review.wording import counted


def read_specification(path: Path, arguments: argparse.Namespace, profile: Profile | None = None) -> Specification:
    with output.progress(f"Reading {path.name}") as progress:
        return read_file(path, choices_under(profile, import_choices(arguments)), progress)


def open_file(path: Path, arguments: argparse.Namespace) -> Review:
    """A profile on the command line holds for this run only; it is not stored in a project."""
    if not is_project(path):
        profile = chosen_profile(arguments)
        return unsaved_review(read_specification(path, arguments, profile), path, profile)
    if import_choices(arguments) != ImportChoices():
        raise ReviewerError(f"{path.name} is a project, so the options for reading a specification do not apply.")
    from reviewer.review.opening import open_project  # only a project needs the database libraries

    # Results under another profile would push the project's own out of its cache.
    review = open_project(path, read_only=arguments.profile is not None)
    for notice in review.file.take_notices():
        output.note(notice)
    try:
        if profile := chosen_profile(arguments, review.state.profile):
            review.assume([Change(review.state.profile, profile)])
    except BaseException:
        review.close()
        raise
    return review


def require_project(path: Path) -> None:
    """Opening a specification as a project would report it as damaged."""
    if os.path.isfile(path) and not is_project(path):  # noqa: PTH113 - Path.is_file raises on a name that is too long
        raise ReviewerError(f"{path.name} is not a project. Make one from it with `reviewer import`.")


def run_detectors(review: Review) -> None:
    with (
        output.progress(f"Checking {review.title}") as progress,
        output.progress(f"Fetching the language model {ENGLISH.name}", at_once=True) as download_progress,
    ):
        restarts = check_fully(review, progress, download_progress)
    if review.project:
        from reviewer.review.pragmatics.results import restore

        if outdated := restore(review):
            output.note(
                f"New definitions have put {counted(outdated, 'question')} of the pragmatic check out of date. "
                "Its next run (`check --with pragmatic`) settles that."
            )
    if restarts:
        output.note(f"The analysis stopped unexpectedly and was restarted ({counted(restarts, 'time')}).")


def run_stored_detectors(review: Review) -> None:
    """All that the window would show for this project: the classifier too, if it has run there."""
    from reviewer.cli import with_classifier

    run_detectors(review)
    with_classifier.resume(review)
