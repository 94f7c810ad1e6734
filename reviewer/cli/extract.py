"""`reviewer extract`"""

import argparse
from pathlib import Path

from reviewer.cli import output
from reviewer.cli.import_options import add_import_options
from reviewer.cli.inputs import open_file
from reviewer.cli.listing import requirements_as_json
from reviewer.cli.profile_option import add_profile_option
from reviewer.model.wording import counted
from reviewer.review.exporting import report_of


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a specification or a project")
    output.add_format_option(parser)
    add_profile_option(parser)
    add_import_options(parser)


def run(arguments: argparse.Namespace) -> int:
    with open_file(arguments.file, arguments) as review:
        report, notes = report_of(review), review.state.import_notes()
    if arguments.format == "json":
        output.say_json({"requirements": requirements_as_json(report), "notes": notes})
        return 0
    for entry in report.rows:
        output.say(f"{output.one_line(entry.row.id)}\t{'  ' * entry.depth}{output.one_line(entry.row.text)}")
    for line in (*notes, f"{counted(len(report.rows), 'requirement')}."):
        output.note(line)
    return 0
