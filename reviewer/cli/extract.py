"""`reviewer extract`"""

import argparse
from pathlib import Path

from reviewer.cli import output
from reviewer.cli.import_options import add_import_options
from reviewer.cli.inputs import needing_action, open_file
from reviewer.cli.listing import requirements_as_json
from reviewer.cli.profile_option import add_profile_option
from reviewer.model.wording import counted
from reviewer.review.exporting import report_of


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a specification or a project")
    output.add_format_option(parser)
    parser.add_argument("--notes", action="store_true", help="also say what was left out and why, as JSON always does")
    add_profile_option(parser)
    add_import_options(parser)


def run(arguments: argparse.Namespace) -> int:
    with open_file(arguments.file, arguments) as review:
        report, notes = report_of(review), review.state.import_notes()
        doubts = needing_action(review, notes)
    if arguments.format == "json":
        output.say_json({"requirements": requirements_as_json(report), "notes": notes, "doubts": doubts})
        return 0
    for entry in report.rows:
        output.say(f"{output.one_line(entry.row.id)}\t{'  ' * entry.depth}{output.one_line(entry.row.text)}")
    for line in (
        *(notes if arguments.notes or not report.rows else doubts),
        f"{counted(len(report.rows), 'requirement')}.",
    ):
        output.note(line)
    return 0
