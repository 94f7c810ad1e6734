"""The command-line options that tell a reader what it would otherwise guess."""

import argparse
from functools import partial

from reviewer.model.specification import ImportChoices, Mark, Role

_MARKS = (
    ("--include", Role.REQUIREMENT, "read it as a requirement"),
    ("--exclude", Role.LEFT_OUT, "leave it out"),
    ("--heading", Role.HEADING, "read it as a heading"),
    ("--note", Role.NOTE, "read it as a note"),
)


def add_import_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(
        "reading the specification",
        "Whatever is left out is guessed. A column is named by its header or its letter, and a passage by its id or "
        "its whole text.",
    )
    group.add_argument("--sheet", metavar="NAME", help="the sheet that holds the requirements")
    group.add_argument(
        "--table", metavar="NAME", action="append", help='read this sheet or table ("Table 3"), no other; repeatable'
    )
    group.add_argument(
        "--style", metavar="NAME", action="append", help="read paragraphs in this Word style, no others; repeatable"
    )
    group.add_argument("--header-row", metavar="N", type=_row_number, help="the header's row, or 0 for no header")
    group.add_argument("--id-column", metavar="NAME", help='the column of ids, or "" for none')
    group.add_argument("--text-column", metavar="NAME", help="the column of statements")
    group.add_argument("--child-column", metavar="NAME", help="a second text column, checked as child rows")
    group.add_argument("--alias-column", metavar="NAME", help='a second id column, or "" for none')
    for option, role, effect in _MARKS:
        group.add_argument(
            option,
            metavar="PASSAGE",
            dest="marks",
            action="append",
            type=partial(Mark, role),
            help=f"{effect}; repeatable",
        )


def import_choices(arguments: argparse.Namespace) -> ImportChoices:
    return ImportChoices(
        sheet=arguments.sheet,
        id_column=arguments.id_column,
        text_column=arguments.text_column,
        header_row=arguments.header_row,
        child_column=arguments.child_column,
        alias_column=arguments.alias_column,
        tables=tuple(arguments.table or ()),
        styles=tuple(arguments.style or ()),
        marks=tuple(arguments.marks or ()),
    )


def _row_number(value: str) -> int:
    if not value.isdecimal():
        raise argparse.ArgumentTypeError(f'"{value}" is not a row number')
    return int(value)
