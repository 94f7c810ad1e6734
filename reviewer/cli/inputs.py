"""Opens the FILE of a command, which may be a specification or a project, and runs the detectors on it."""

import argparse
from pathlib import Path

from reviewer.cli import output
from reviewer.cli.import_options import import_choices
from reviewer.language.models import ENGLISH
from reviewer.model.errors import ReviewerError
from reviewer.model.specification import ImportChoices, Specification
from reviewer.project.signature import is_project
from reviewer.readers import read_file
from reviewer.review.checking import check_fully
from reviewer.review.importing import unsaved_review
from reviewer.review.review import Review
from reviewer.review.wording import counted


def read_specification(path: Path, arguments: argparse.Namespace) -> Specification:
    with output.progress(f"Reading {path.name}") as progress:
        return read_file(path, import_choices(arguments), progress)


def open_file(path: Path, arguments: argparse.Namespace) -> Review:
    if not is_project(path):
        return unsaved_review(read_specification(path, arguments), path)
    if import_choices(arguments) != ImportChoices():
        raise ReviewerError(f"{path.name} is a project, so the options for reading a specification do not apply.")
    from reviewer.review.opening import open_project  # only a project needs the database libraries

    return open_project(path)


def run_detectors(review: Review) -> None:
    with (
        output.progress(f"Checking {review.title}") as progress,
        output.progress(f"Fetching the language model {ENGLISH.name}", at_once=True) as download_progress,
    ):
        restarts = check_fully(review, progress, download_progress)
    if restarts:
        output.note(f"The analysis stopped unexpectedly and was restarted ({counted(restarts, 'time')}).")
