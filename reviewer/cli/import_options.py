"""The command-line options that tell a reader what it would otherwise guess."""

import argparse

from reviewer.model.specification import ImportChoices


def add_import_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("reading the specification", "Whatever is left out is guessed.")
    group.add_argument("--sheet", metavar="NAME", help="the sheet that holds the requirements")
    group.add_argument("--id-column", metavar="NAME", help="the column of ids, by header or letter")
    group.add_argument("--text-column", metavar="NAME", help="the column of statements, by header or letter")


def import_choices(arguments: argparse.Namespace) -> ImportChoices:
    return ImportChoices(sheet=arguments.sheet, id_column=arguments.id_column, text_column=arguments.text_column)
