"""Finds the sheets, headers and keys of a workbook or CSV that we exported, whatever its reader cut or added."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from reviewer.formats.csv import findings
from reviewer.formats.reading.blocks import Table
from reviewer.formats.writing import layout, review_columns
from reviewer.formats.writing.layout import header_key
from reviewer.formats.writing.line_keys import LOOKS_LIKE_KEY, LineKey
from reviewer.model.feedback import NotTaken

_HEADER_ROWS = 200  # a title may have been put above the headers, and the analyst's own sheet may have a preamble


def _keys(*columns: layout.ExportColumn) -> set[str]:
    return {header_key(column.header) for column in columns}


# Enough of a sheet's headers to know it for ours when its hidden columns are gone.
_SIGNATURES = (
    _keys(layout.ID, layout.ORIGINAL_TEXT, layout.REVISED_TEXT, layout.FINDINGS, layout.STATUS),
    _keys(layout.ID, layout.RULE, layout.FLAGGED_TEXT, layout.CONTEXT, layout.DECISION),
    _keys(layout.ID, layout.CONTEXT, layout.QUESTION, layout.ANSWER),
    _keys(layout.NUMBER, layout.PROBLEM, layout.ASKED, layout.PROPOSED),
)
_OF_COPY = _keys(review_columns.REVISED_TEXT, review_columns.STATUS, review_columns.COMMENT)
_FINDINGS_CSV = set(map(header_key, findings.HEADERS))


@dataclass(frozen=True, slots=True)
class ReturnedLine:
    """Cells are named by `header_key`."""

    where: str
    shown: dict[str, str]
    hidden: Mapping[str, str]
    key: LineKey | None  # in format 2, unless it is missing or damaged

    @property
    def project(self) -> str:
        return self.key.project if self.key else self.hidden.get(layout.PROJECT_HEADER, "").lower()


@dataclass(frozen=True, slots=True)
class ReturnedSheet:
    name: str
    titles: dict[str, str]  # the headers as they are written, by key, from left to right
    lines: list[ReturnedLine]
    format: int | None  # None for a copy that has no keys
    is_own: bool  # a sheet of the analyst's own, with our columns added
    before_key: Sequence[str] = ()  # where the sheet has no headers: the columns left of the key


@dataclass(slots=True)
class ReturnedWorkbook:
    sheets: list[ReturnedSheet] = field(default_factory=list)
    other_sheets: list[str] = field(default_factory=list)  # by name
    cell_notes: list[NotTaken] = field(default_factory=list)
    problems: list[NotTaken] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def is_own(self) -> bool:
        return any(sheet.is_own for sheet in self.sheets)

    @property
    def has_feedback(self) -> bool:
        """Whether it may have. Only its project can tell what was changed."""
        return any(sheet.format for sheet in self.sheets)

    @property
    def projects(self) -> set[str]:
        return {line.project for line in self._lines()} - {""}

    @property
    def is_newer(self) -> bool:
        return any(line.key and line.key.version > layout.FORMAT_VERSION for line in self._lines())

    def hidden_texts(self) -> Iterator[str]:
        return (text for line in self._lines() for text in line.hidden.values() if text)

    def _lines(self) -> Iterator[ReturnedLine]:
        return (line for sheet in self.sheets for line in sheet.lines)


@dataclass(slots=True)
class SourceContents:
    """What the project's own sheets hold, which is no news in a copy of them."""

    sheets: set[str] = field(default_factory=set)
    cells: set[str] = field(default_factory=set)
    notes: set[str] = field(default_factory=set)

    def add(self, tables: Sequence[Table], notes: Iterable[NotTaken]) -> None:
        self.sheets.update(table.name for table in tables)
        self.cells.update(cell for table in tables for cells in table.rows for cell in cells)
        self.notes.update(header_key(note.value) for note in notes)

    def has_note(self, text: str) -> bool:
        return header_key(text) in self.notes


def returned_workbook(tables: Iterable[Table]) -> ReturnedWorkbook | None:
    book = ReturnedWorkbook()
    for table in tables:
        headers = [set(map(header_key, cells)) for cells in table.rows[:_HEADER_ROWS]]
        if sheet := _keyed_sheet(table) or _unkeyed_sheet(table, headers):
            book.sheets.append(sheet)
        elif any(found >= _FINDINGS_CSV for found in headers):  # as a revision it would repeat requirements
            reason = (
                "It is the list of findings, which is only for reading. Replies come back in the reviewed workbook."
            )
            book.problems.append(NotTaken(f"Sheet {table.name}", "", reason))
        elif any(signature <= found for found in headers for signature in _SIGNATURES):
            reason = "Its hidden columns were deleted, so nothing tells what was changed. Ask for a copy that has them."
            book.problems.append(NotTaken(f"Sheet {table.name}", "", reason))
        elif table.rows and header_key(table.name) not in map(header_key, (layout.SUMMARY_SHEET, layout.ABOUT_SHEET)):
            book.other_sheets.append(table.name)
    return book if book.sheets or book.problems else None


def _keyed_sheet(table: Table) -> ReturnedSheet | None:
    """The keys are known by their looks, since Replace All may have changed their header. The rightmost are newest."""
    found = (
        (column, -row)
        for row, cells in enumerate(table.rows)
        for column, cell in enumerate(cells)
        if LOOKS_LIKE_KEY.match(cell) or (row < _HEADER_ROWS and cell.lower() == layout.KEY_HEADER)
    )
    if not (first := max(found, default=None)):
        return None
    column = first[0]
    top = next(row for row in range(len(table.rows)) if table.cell(row, column))
    has_headers = not LOOKS_LIKE_KEY.match(table.cell(top, column))
    return _sheet(table, top if has_headers else None, layout.FORMAT_VERSION, column)


def _unkeyed_sheet(table: Table, headers: list[set[str]]) -> ReturnedSheet | None:
    for row, found in enumerate(headers):
        if layout.REQUIREMENT_KEY_HEADER in found:
            return _sheet(table, row, 1)
        if found >= _OF_COPY:
            return _sheet(table, row, None)
    return None


def _sheet(table: Table, header_row: int | None, version: int | None, key_column: int | None = None) -> ReturnedSheet:
    start = 0 if header_row is None else header_row + 1
    width = max(map(len, table.rows[header_row or 0 :]))
    written = ["" if header_row is None else table.cell(header_row, column) for column in range(width)]
    titles = review_columns.distinct_titles(written)
    hidden = {header_key(title): at for at, title in enumerate(written) if layout.is_hidden_header(title)}
    shown = {header_key(title): at for at, title in titles.items() if at != key_column}
    if key_column is not None:
        hidden = {layout.KEY_HEADER: key_column}
    lines = []
    for row in range(start, len(table.rows)):
        cells, key = {header: table.shown(row, at) for header, at in shown.items()}, table.cell(row, key_column)
        if version != 1 and key.isascii():  # a CSV, whatever it was saved as since
            cells |= {h: findings.unguarded(text) for h, text in cells.items() if review_columns.is_review_header(h)}
        hidden_cells = {header: table.cell(row, at) for header, at in hidden.items()}
        lines.append(ReturnedLine(f"{table.name}, row {table.numbers[row]}", cells, hidden_cells, LineKey.parse(key)))
    keys = [line.key for line in lines if line.key]
    is_own = keys[0].is_copy if keys else not _OF_COPY.isdisjoint(shown)
    before_key = [header for header, at in shown.items() if header_row is None and at < (key_column or 0)]
    by_key = {header: titles[at] for header, at in shown.items()}
    return ReturnedSheet(table.name, by_key, lines, version, is_own, before_key)
