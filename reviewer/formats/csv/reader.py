"""Parses and walks CSV and TSV, with whichever separator they use."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from reviewer.formats.reading import limits
from reviewer.formats.reading.blocks import Walk
from reviewer.formats.reading.encoding import decode
from reviewer.formats.reading.limits import Meter
from reviewer.formats.reading.sheet import Sheet
from reviewer.formats.reading.source import Unreadable
from reviewer.formats.reading.text import clean

SHEET_NAME = "Rows"
_SEPARATORS = "\t;,|"
_NO_SEPARATOR = "\x1f"  # cleaning has removed it
_DECLARED = re.compile(r'"?sep=([^"\n ])"?[,;\t]*\n', re.I)
_EXCEL_TEXT = re.compile(r'="([^"]*)"')  # how exporters stop Excel from dropping the zeros of 007
_SAMPLE_ROWS = 200
_LINE = re.compile(r"[^\r\n]*(?:\r\r\n|\r\n|\r|\n)|[^\r\n]+")


class Record(NamedTuple):
    cells: list[str]
    line: int  # on which it ends, counted from 1


class WrittenRecord(NamedTuple):
    cells: list[str]
    text: str  # exactly as it is written
    end: str  # its line end


class Delimited(NamedTuple):
    text: str  # cleaned, and without a "sep=" line
    separator: str


def records(text: str, separator: str) -> Iterator[Record]:
    """Parses strictly, since a quotation mark that is never closed would swallow the rows after it without a word."""
    spaced = f'{separator} "' in text and f"{separator} " in text[:500].partition("\n")[0]
    done = 0
    try:
        for record in _parse(text, separator, spaced):
            yield record
            done += 1
    except csv.Error:
        yield from islice(_parse(_requoted(text, separator), separator, spaced), done, None)


def _parse(text: str, separator: str, spaced: bool) -> Iterator[Record]:
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    lines = (line[0] for line in _LINE.finditer(text))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=spaced, strict=True)
    return (Record(cells, reader.line_num) for cells in reader)


def _requoted(text: str, separator: str) -> str:
    """Properly quotes the cells typed by hand that merely begin with a quotation: "Save" shall ..."""
    ends = rf"{re.escape(separator)}\r\n"

    def quoted(cell: re.Match[str]) -> str:
        proper, stray = cell.groups()
        if stray and stray.count('"') % 2:
            line = len(_LINE.findall(text, 0, cell.end()))
            raise Unreadable(
                f"the quotation mark that opens a cell in line {line} is never closed, so the file may be cut off. "
                "Close the quotation, or export the file again"
            )
        return proper or '"' + stray.replace('"', '""') + '"'

    return re.sub(rf'(?<![^{ends}]) *(?:("(?:[^"]|"")*+") *(?![^{ends}])|("[^{ends}]*))', quoted, text)


def written_records(text: str) -> tuple[str, str, list[WrittenRecord]]:
    """For a copy: what precedes the first row, the separator ("" for a single column), and the rows as written."""
    body = text.lstrip("\ufeff")
    table = delimited(body)
    lines = _LINE.findall(body)
    declared = lines.pop(0) if lines and _DECLARED.match(clean(lines[0])) else ""
    found, start = [], 0
    for cells, end in records(table.text, table.separator):
        whole, start = "".join(lines[start:end]), end
        written = whole.rstrip("\r\n")
        found.append(WrittenRecord(cells, written, whole[len(written) :]))
    if rest := "".join(lines[start:]):  # only characters that cleaning removes, such as the Ctrl+Z of DOS
        found.append(WrittenRecord([], rest, ""))
    return text.removesuffix(body) + declared, table.separator.replace(_NO_SEPARATOR, ""), found


def _rows(table: Delimited) -> Iterator[list[str]]:
    sample = [record.cells for record in islice(records(*table), _SAMPLE_ROWS)]
    tidy = [len(row) for row in sample if not any(cell.startswith(" ") for cell in row)]
    width = max(tidy, default=0) if table.separator in ",;" else 0
    for row, _ in records(*table):
        yield _mended(row, width, table.separator) if 1 < width < len(row) else row


def _mended(row: list[str], width: int, separator: str) -> list[str]:
    """A row that is too wide because nobody quoted a sentence: its commas are those with a space after them."""
    cells = row[:1]
    for at, cell in enumerate(row[1:], 1):
        if cell.startswith(" ") and len(cells) + len(row) - at > width:
            cells[-1] += separator + cell
        else:
            cells.append(cell)
    return cells


def walk(data: bytes, meter: Meter) -> Walk:
    text, notes = decode(data)
    result = walk_text(text, meter)
    result.notes += notes
    return result


def walk_text(text: str, meter: Meter) -> Walk:
    table = delimited(text)
    limits.check_cells(table.text.count(table.separator) // 2)  # before one row takes all the memory
    sheet = Sheet(SHEET_NAME, meter, named=False)
    lines = table.text.count("\n") + 1
    for number, cells in enumerate(_rows(table), 1):
        if '="' in "".join(cells):
            cells = [found[1] if (found := _EXCEL_TEXT.fullmatch(cell)) else cell for cell in cells]
        sheet.add(number, cells)
        if number % 5000 == 0:
            meter.walked(number / lines)
    return Walk([sheet])


def delimited(text: str) -> Delimited:
    # Word's soft line break may stand unquoted in a cell, where it must not end the row.
    text = clean(re.sub("[\v\f\x85\u2028\u2029]", " ", text))
    if declared := _DECLARED.match(text):
        return Delimited(text[declared.end() :], declared[1])
    head = text[: 2**18]
    best = max(_SEPARATORS, key=lambda separator: regularity(head, separator))
    return Delimited(text, best if regularity(head, best) > 0 else _NO_SEPARATOR)


def regularity(text: str, separator: str) -> float:
    """About 1 where the separator cuts every row into the same number of cells; 0 where it is only punctuation."""
    try:
        rows = [row for row in islice(csv.reader(io.StringIO(text), delimiter=separator), _SAMPLE_ROWS) if any(row)]
    except csv.Error:
        return 0
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return 0
    width, count = widths.most_common(1)[0]
    later = [cell for row in rows for cell in row[1:]]
    spaced = sum(cell.startswith(" ") for cell in later) / len(later)
    cut_rows = widths.total() / len(rows)
    # In a single column of sentences, commas are followed by a space and come after several words.
    after_words = sum(" " in row[0] and not row[0][-1].isdigit() for row in rows if len(row) > 1) / widths.total()
    if separator != "\t" and spaced > 0.6 and after_words > 0.5:
        return 0
    if cut_rows < 0.3 and separator != "\t":
        return 0
    stray_quotes = sum(cell.count('"') % 2 for row in rows for cell in row) / len(rows)
    return max(0.01, (count / len(rows) + cut_rows) / 2 - 0.3 * spaced - 0.3 * stray_quotes + min(width, 5) / 100)
