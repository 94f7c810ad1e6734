"""Opens the FILE of a command, which may be a specification or a project, and runs the detectors on it."""

import argparse
import contextlib
import os
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from reviewer.cli import output
from reviewer.cli.import_options import import_choices
from reviewer.cli.profile_option import chosen_profile
from reviewer.extraction import choices_under, read_file
from reviewer.model.action import Change
from reviewer.model.errors import ReviewerError
from reviewer.model.finding import Origin
from reviewer.model.profile import Profile
from reviewer.model.specification import ImportChoices, Specification
from reviewer.model.wording import counted
from reviewer.project.signature import is_project
from reviewer.review.checking import Checker
from reviewer.review.importing import unsaved_review
from reviewer.review.opening import open_project
from reviewer.review.review import Review


def read_specification(path: Path, arguments: argparse.Namespace, profile: Profile | None = None) -> Specification:
    with output.progress(f"Reading {path.name}") as progress:
        return read_file(path, choices_under(profile or Profile(), import_choices(arguments)), progress)


def open_file(path: Path, arguments: argparse.Namespace) -> Review:
    """A profile on the command line holds for this run only; it is not stored in a project."""
    if not is_project(path):
        profile = chosen_profile(arguments)
        return unsaved_review(read_specification(path, arguments, profile), path, profile)
    if import_choices(arguments) != ImportChoices():
        raise ReviewerError(f"{path.name} is a project, so the options for reading a specification do not apply.")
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


def needing_action(review: Review, notes: Iterable[str]) -> list[str]:
    """Without the notes that only say how a document was read, so that a clean reading prints nothing."""
    informative = tuple(note for document in review.state.documents.values() for note in document.notes)
    return [note for note in notes if not note.endswith(informative)]


def require_project(path: Path) -> None:
    """Opening a specification as a project would report it as damaged."""
    if os.path.isfile(path) and not is_project(path):  # noqa: PTH113 - Path.is_file raises on a name that is too long
        raise ReviewerError(f"{path.name} is not a project. Make one from it with `reviewer import`.")


@contextlib.contextmanager
def checking(review: Review, wanted: Collection[Origin] = (), *, with_stored: bool = False) -> Iterator[Checker]:
    """Run the rules and the `wanted` detectors to their end.

    `with_stored` adds those that have run on the project before, as its window does. They fetch no model.
    """
    stored = {origin for origin in Origin if with_stored and review.file.results(origin)}
    with contextlib.closing(Checker(review, optional=stored.union(wanted))) as checker:
        for origin in checker.scheduler.origins:
            _wait(checker, origin, review.title, is_needed=origin is Origin.RULE or origin in wanted)
        yield checker
    for queue in checker.scheduler.queues:
        if queue.detector.problem:
            output.note(queue.detector.problem)
    if checker.restarts:
        output.note(f"The analysis stopped unexpectedly and was restarted ({counted(checker.restarts, 'time')}).")


def run_stored_detectors(review: Review) -> None:
    with checking(review, with_stored=True):
        pass


def _wait(checker: Checker, origin: Origin, name: str, *, is_needed: bool) -> None:
    title, cause = checker.scheduler.status(origin).title, "`reviewer models` fetches the model that it needs."
    with (
        output.progress(f"{name}: {title}") as progress,
        output.progress("Fetching a model", at_once=True) as fetching,
    ):
        try:
            checker.wait(origin, progress, fetching if is_needed else None)
        except ReviewerError as error:
            if is_needed:
                raise
            cause = str(error)
    if left := checker.scheduler.status(origin).left:
        output.note(f"{title}: {counted(left, 'requirement')} not checked. {cause}")
