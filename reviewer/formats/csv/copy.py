"""Writes the analyst's CSV back with cells added to the ends of its lines. What it held stays byte for byte."""

import codecs
import re
from pathlib import Path

from reviewer.formats.csv.findings import inert
from reviewer.formats.csv.reader import written_records
from reviewer.formats.reading.encoding import encoding_of
from reviewer.formats.writing.placing import placed_rows, placing_warning
from reviewer.formats.writing.review_columns import ReviewColumns, lines_by_sheet
from reviewer.formats.writing.selection import source_of
from reviewer.formats.writing.steps import watched
from reviewer.formats.writing.text import plain
from reviewer.model.progress import Progress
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
    added = _added_cells(report)
    width = max((len(record.cells) for record in records), default=0)
    blank = [""] * len(next(iter(added.values()), ()))
    with path.open("wb") as file:
        file.write(preamble.encode(encoding))
        for number, (cells, text, end) in enumerate(watched(records, progress), 1):
            # Titles and blank lines stay as they are; the table stays rectangular.
            ours = added.get(number, blank if len(cells) == width and any(cells) else [])
            padding = [""] * (width - max(len(cells), 1)) if ours else []
            line = separator.join([text, *padding, *(_cell(value, encoding) for value in ours)])
            file.write((line + end).encode(encoding, "surrogateescape"))


def _added_cells(report: Report) -> dict[int, list[str]]:
    added = {}
    for sheet in lines_by_sheet(report).values():
        added[sheet.header_row] = [column.header for column in sheet.columns]
        added |= {number: [plain(line[column]) for column in sheet.columns] for number, line in sheet.values.items()}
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


def _cell(value: str, encoding: str) -> str:
    if not _holds(encoding, value):
        value = value.translate(_STRAIGHT).encode(encoding, "replace").decode(encoding)
    return _quoted(inert(value))
