"""The command-line options that tell a reader what it would otherwise guess."""

import argparse
from functools import partial
from typing import Any

from reviewer.model.specification import ImportChoices, Mark, Role

_MARKS = (
    ("--include", Role.REQUIREMENT, "read it as a requirement"),
    ("--exclude", Role.LEFT_OUT, "leave it out"),
    ("--heading", Role.HEADING, "read it as a heading"),
    ("--note", Role.NOTE, "read it as a note"),
    ("--part", Role.PART, "read it as a part of the requirement above it"),
)
_RANGE_HELP = 'the same for all from passage FIRST to just before NEXT; "" is the start or the end'


class _AddRange(argparse.Action):
    def __call__(
        self, parser: object, namespace: argparse.Namespace, values: Any, option_string: object = None
    ) -> None:
        namespace.marks = [*(namespace.marks or ()), Mark(self.const, values[0], until=values[1])]


def add_import_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(
        "reading the specification",
        "Use these only to correct a wrong reading. Name a column by its header or letter, and a PASSAGE by its whole "
        "text or the id that the document gives it. "
        "A LOOK is a label such as Discussion:, a style, or a passage as an example.",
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
    for option, what in (("--join-id", "id"), ("--join-text", "statement")):
        group.add_argument(
            option, metavar="NAME", action="append", help=f"a column with a part of the {what}; repeatable"
        )
    group.add_argument(
        "--id-like", metavar="ID", action="append", help="one id, as an example of the others; repeatable"
    )
    group.add_argument("--child-column", metavar="NAME", help="a second text column, checked as child rows")
    group.add_argument("--alias-column", metavar="NAME", help='a second id column, or "" for none')
    for option, role, effect in _MARKS:
        add = partial(group.add_argument, dest="marks", action="append")
        add(option, metavar="PASSAGE", type=partial(Mark, role), help=f"{effect}; repeatable")
        add(f"{option}-like", metavar="LOOK", type=partial(_all_like, role), help="the same for all that look like it")
        ends = ("FIRST", "NEXT")
        group.add_argument(
            f"{option}-from", dest="marks", action=_AddRange, const=role, nargs=2, metavar=ends, help=_RANGE_HELP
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
        id_examples=tuple(arguments.id_like or ()),
        joined_id_columns=tuple(arguments.join_id or ()),
        joined_text_columns=tuple(arguments.join_text or ()),
    )


def _all_like(role: Role, look: str) -> Mark:
    if not look.strip():
        raise argparse.ArgumentTypeError("name a label, a style or a passage")
    return Mark(role, look=look)


def _row_number(value: str) -> int:
    if not value.isdecimal():
        raise argparse.ArgumentTypeError(f'"{value}" is not a row number')
    return int(value)
