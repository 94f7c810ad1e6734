"""Writes the analyst's CSV back with cells added to the ends of its lines. What it held stays byte for byte."""

import codecs
import re
from pathlib import Path

from reviewer.formats.csv.findings import inert
from reviewer.formats.csv.reader import delimited
from reviewer.formats.reading.encoding import encoding_of
from reviewer.formats.writing.lines import lines_by_sheet
from reviewer.formats.writing.placing import placed_rows, placing_warning
from reviewer.formats.writing.review_columns import ReviewColumns
from reviewer.formats.writing.selection import source_of
from reviewer.formats.writing.steps import watched
from reviewer.formats.writing.text import plain
from reviewer.model.progress import Progress
from reviewer.model.report import Report

_LINE_END = r"\r\r\n|\r\n|\r|\n|\Z"
_PREAMBLE = re.compile(rf'\ufeff*(?:"?sep=[^"\r\n ]"?[,;\t]*(?:{_LINE_END}))?', re.I)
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
    text = data.decode(encoding, "surrogateescape")
    separator = delimited(text.lstrip("\ufeff")).separator
    preamble = _PREAMBLE.match(text)[0]  # type: ignore[index]
    records = _records(text[len(preamble) :], separator)
    if separator not in text:  # a single column, whose commas must not start new ones
        separator = ","
        records = [([_requoted(cells[0])], end) for cells, end in records]
    added = _added_cells(report)
    width = max((len(cells) for cells, _ in records), default=0)
    blank = [""] * len(next(iter(added.values()), ()))
    with path.open("wb") as file:
        file.write(preamble.encode(encoding))
        for number, (cells, end) in enumerate(watched(records, progress), 1):
            # Titles and blank lines stay as they are; the table stays rectangular.
            if ours := added.get(number, blank if len(cells) == width and any(cells) else []):
                cells += [""] * (width - len(cells)) + [_cell(value, encoding) for value in ours]
            file.write((separator.join(cells) + end).encode(encoding, "surrogateescape"))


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


def _records(text: str, separator: str) -> list[tuple[list[str], str]]:
    """Each record's cells as they are written, and its line end. The csv module would not tell the former."""
    mark = re.escape(separator)
    cell = re.compile(rf'( *"(?:[^"]|"")*+" *|[^{mark}\r\n]*)({mark}|{_LINE_END})')
    records = []
    cells: list[str] = []
    for found in cell.finditer(text):
        cells.append(found[1])
        if found[2] != separator:
            records.append((cells, found[2]))
            cells = []
    return records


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
