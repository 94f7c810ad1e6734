"""Writes the analyst's CSV back with cells added to the ends of its lines. What it held stays byte for byte."""

import codecs
import re
from pathlib import Path

from reviewer.formats.csv.findings import inert, unguarded
from reviewer.formats.csv.reader import walk, written_records
from reviewer.formats.reading.encoding import encoding_of
from reviewer.formats.reading.limits import Meter
from reviewer.formats.writing.copied_sheets import copied_sheets
from reviewer.formats.writing.layout import KEY_HEADER
from reviewer.formats.writing.placing import placed_rows, placing_warning
from reviewer.formats.writing.review_columns import ReviewColumns
from reviewer.formats.writing.selection import source_of
from reviewer.formats.writing.steps import watched
from reviewer.formats.writing.text import plain
from reviewer.model.progress import Progress, silent
from reviewer.model.report import Report

_STRAIGHT = str.maketrans({"“": '"', "”": '"', "‘": "'", "’": "'", "…": "...", "–": "-", "—": "-"})


def warnings(report: Report) -> tuple[str, ...]:
    notes = placing_warning(report)
    encoding = _exact_encoding(source_of(report))
    if not encoding.startswith("utf"):
        review = ReviewColumns(report)
        lines = (review.values([placed]) for placed in placed_rows(report))
        used = {letter for line in lines for column, value in line.items() for letter in column.header + plain(value)}
        if lost := sorted(letter for letter in used if not _holds(encoding, letter.translate(_STRAIGHT))):
            notes.append(f"The source's encoding, {encoding}, has no {' '.join(lost[:10])}. They will be written as ?.")
    return tuple(notes)


def write(report: Report, path: Path, progress: Progress) -> None:
    data = source_of(report)
    encoding = _exact_encoding(data)
    preamble, separator, records = written_records(data.decode(encoding, "surrogateescape"))
    if not separator:  # a single column, whose commas must not start new ones
        separator = ","
        records = [record._replace(text=_requoted(record.text)) for record in records]
    added = _added_cells(report, encoding)
    width = max((len(record.cells) for record in records), default=0)
    blank = [""] * len(next(iter(added.values()), ()))
    with path.open("wb") as file:
        file.write(preamble.encode(encoding))
        for number, (cells, text, end) in enumerate(watched(records, progress), 1):
            # Titles and blank lines stay as they are; the table stays rectangular.
            ours = added.get(number, blank if len(cells) == width and any(cells) else [])
            padding = [""] * (width - max(len(cells), 1)) if ours else []
            line = separator.join([text, *padding, *(_quoted(_written(value, encoding)) for value in ours)])
            file.write((line + end).encode(encoding, "surrogateescape"))


def _added_cells(report: Report, encoding: str) -> dict[int, list[str]]:
    source = walk(source_of(report), Meter(silent))
    added = {}
    for sheet in copied_sheets(report, source, lambda value: unguarded(_written(value, encoding))).values():
        added[sheet.header_row] = [*(column.header for column in sheet.columns), KEY_HEADER]
        for number, line in sheet.values.items():
            added[number] = [*(plain(line[column]) for column in sheet.columns), sheet.keys[number].as_ascii()]
    return added


def _exact_encoding(data: bytes) -> str:
    """A codec that treats the byte order mark as a character, so that the mark and the order are kept."""
    encoding = codecs.lookup(encoding_of(data)).name.removesuffix("-sig")
    if encoding in ("utf-16", "utf-32"):
        return encoding + ("-le" if data.startswith(b"\xff") else "-be")
    return encoding


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"' if text else ""


def _requoted(cell: str) -> str:
    return cell if re.fullmatch(r' *"(?:[^"]|"")*+" *|[^,"]*', cell) else _quoted(cell)


def _holds(encoding: str, text: str) -> bool:
    return text.encode(encoding, "replace").decode(encoding) == text


def _written(value: str, encoding: str) -> str:
    if not _holds(encoding, value):
        value = value.translate(_STRAIGHT).encode(encoding, "replace").decode(encoding)
    return inert(value)
