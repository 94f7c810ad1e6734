"""Walks CSV and TSV, with whichever separator they use."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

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
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.I)
_EXCEL_TEXT = re.compile(r'="([^"]*)"')  # how exporters stop Excel from dropping the zeros of 007
_SAMPLE_ROWS = 200
_MAX_CELL = 10_000_000


@dataclass(frozen=True, slots=True)
class Delimited:
    text: str  # cleaned, and without a "sep=" line
    separator: str

    def rows(self) -> Iterator[list[str]]:
        sample = list(islice(self._records(), _SAMPLE_ROWS))
        tidy = [len(row) for row in sample if not any(cell.startswith(" ") for cell in row)]
        width = max(tidy, default=0) if self.separator in ",;" else 0
        for row in self._records():
            yield _mended(row, width, self.separator) if 1 < width < len(row) else row

    def _records(self) -> Iterator[list[str]]:
        """Strictly, since a quotation mark that is never closed would swallow the rows after it without a word."""
        csv.field_size_limit(max(csv.field_size_limit(), _MAX_CELL))
        lines = (line[0] for line in re.finditer(r"[^\n]*\n|[^\n]+", self.text))
        spaced = f'{self.separator} "' in self.text and f"{self.separator} " in self.text[:500].partition("\n")[0]
        done = 0
        try:
            for row in csv.reader(lines, delimiter=self.separator, skipinitialspace=spaced, strict=True):
                yield row
                done += 1
        except csv.Error:
            yield from _loosely_quoted(self, done)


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
    for number, cells in enumerate(table.rows(), 1):
        if '="' in "".join(cells):
            cells = [found[1] if (found := _EXCEL_TEXT.fullmatch(cell)) else cell for cell in cells]
        sheet.add(number, cells)
        if number % 5000 == 0:
            meter.walked(number / lines)
    return Walk([sheet])


def delimited(text: str) -> Delimited:
    # Word's soft line break may stand unquoted in a cell, where it must not end the row.
    text = clean(re.sub("[\v\f\x85\u2028\u2029]", " ", text))
    if (declared := _DECLARED.match(text)) and declared[1] not in '"\n ':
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


def _loosely_quoted(table: Delimited, done: int) -> Iterator[list[str]]:
    """Rows typed by hand or pasted, where a cell may merely begin with a quotation: "Save" shall ..."""
    separator = re.escape(table.separator)
    cell = re.compile(rf' *(?:"((?:[^"]|"")*+)" *(?={separator}|\n|\Z)|([^{separator}\n]*))({separator}|\n|\Z)')
    row: list[str] = []
    number = 0
    for found in cell.finditer(table.text):
        quoted, bare, end = found.groups()
        if quoted is None and bare.startswith('"') and bare.count('"') % 2:
            line = table.text.count("\n", 0, found.start()) + 1
            raise Unreadable(
                f"the quotation mark that opens a cell in line {line} is never closed, so the file may be cut off. "
                "Close the quotation, or export the file again"
            )
        row.append(bare if quoted is None else quoted.replace('""', '"'))
        if end != table.separator:
            if number >= done:
                yield row
            row, number = [], number + 1
