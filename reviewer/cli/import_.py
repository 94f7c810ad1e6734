"""`reviewer import`"""

import argparse
from pathlib import Path

from reviewer.cli import output
from reviewer.cli.import_options import add_import_options
from reviewer.cli.inputs import read_specification
from reviewer.model.errors import ReviewerError
from reviewer.project.signature import SUFFIX, is_project
from reviewer.review.importing import add_document
from reviewer.review.opening import create_project, open_project
from reviewer.review.wording import counted


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a specification")
    parser.add_argument("--project", metavar="P.review", type=Path, required=True, help="created if it does not exist")
    add_import_options(parser)


def run(arguments: argparse.Namespace) -> int:
    file, project = arguments.file, arguments.project
    if is_project(file):
        raise ReviewerError(f"Cannot import {file.name}: it is a project. Name a specification.")
    if not is_project(project):
        raise ReviewerError(f"{project.name} is no name for a project. End it with {SUFFIX}.")
    specification = read_specification(file, arguments)
    if project.exists():
        with open_project(project) as review:
            if not add_document(review, specification, file):
                output.note(f"{project.name} holds {file.name} already. Nothing was changed.")
                return 0
    else:
        create_project(project, specification, file).close()
    for note in specification.notes:
        output.note(note)
    output.note(f"Imported {counted(len(specification.requirements), 'requirement')} into {project}.")
    return 0
