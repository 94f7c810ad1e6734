"""Reads a file into a specification."""

import csv
import io
from pathlib import Path

from reviewer.model.progress import Progress, silent
from reviewer.model.specification import Anchor, ImportChoices, Requirement, Source, Specification
from reviewer.readers.source import cannot_read, load_source

__all__ = ["SUFFIXES", "load_source", "read_file", "read_source"]

SUFFIXES = (".csv",)
_GUESS = ImportChoices()


def read_file(path: Path, choices: ImportChoices = _GUESS, progress: Progress = silent) -> Specification:
    return read_source(load_source(path), choices, progress)


def read_source(source: Source, choices: ImportChoices = _GUESS, progress: Progress = silent) -> Specification:
    if not source.name.lower().endswith(SUFFIXES):
        raise cannot_read(source.name, "its format is not supported. Save it as CSV")
    header, *rows = csv.reader(io.StringIO(source.data.decode("utf-8-sig", "replace"), newline=None))
    rows = [row + [""] * (len(header) - len(row)) for row in rows]
    for name in (choices.id_column, choices.text_column):
        if name and name not in header:
            raise cannot_read(source.name, f'it has no column "{name}". Its columns are: {", ".join(header)}')
    longest = max(range(len(header)), key=lambda column: sum(len(row[column]) for row in rows))
    text = header.index(choices.text_column) if choices.text_column else longest
    label = header.index(choices.id_column) if choices.id_column else 0
    others = [column for column in range(len(header)) if column not in (text, label)]
    requirements = tuple(
        Requirement(
            row[label] if label != text else str(number),
            row[text],
            location=f"row {number}",
            columns=tuple((header[column], row[column]) for column in others),
            anchors=(Anchor(0, len(row[text]), f"row {number}"),),
        )
        for number, row in enumerate(rows, 2)
        if row[text].strip()
    )
    progress(1, 1)
    return Specification(source, choices, requirements, tuple(header[column] for column in others))
