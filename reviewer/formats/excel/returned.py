"""Reads the lines of a workbook that we exported, whatever its reader sorted, cut or added."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from reviewer.formats.csv import findings
from reviewer.formats.excel.xlsx import sheet_parts
from reviewer.formats.reading.archive import Archive
from reviewer.formats.reading.blocks import Table
from reviewer.formats.reading.text import clean
from reviewer.formats.writing import layout, review_columns
from reviewer.model.feedback import NotTaken

_HEADER_ROWS = 200  # a title may have been put above the headers, and the analyst's own sheet may have a preamble
_MOST_TWINS = 20  # lines that read alike, against which a stray line is compared
_TWIN = layout.normal_header(layout.exported_header(""))


def header_key(header: str) -> str:
    return layout.normal_header(header).replace("’", "'")


def _keys(*columns: layout.ExportColumn) -> set[str]:
    return {header_key(column.header) for column in columns}


ORIGINAL = header_key(layout.ORIGINAL_TEXT.header)
_IDENTIFYING = _keys(layout.ID, layout.RULE, layout.FLAGGED_TEXT, layout.QUESTION, review_columns.FINDINGS)
# Enough of a sheet's headers to know it for ours when its hidden columns are gone.
_SIGNATURES = (
    _keys(layout.ID, layout.ORIGINAL_TEXT, layout.REVISED_TEXT, layout.FINDINGS, layout.STATUS),
    _keys(layout.ID, layout.RULE, layout.FLAGGED_TEXT, layout.CONTEXT, layout.DECISION),
    _keys(layout.ID, layout.CONTEXT, layout.QUESTION, layout.ANSWER),
)
_FINDINGS_CSV = set(map(header_key, findings.HEADERS))


@dataclass(frozen=True, slots=True)
class ReturnedLine:
    """Cells are named by `header_key`."""

    where: str
    shown: Mapping[str, str]
    hidden: Mapping[str, str]

    def key(self, header: str) -> str:
        return self.hidden.get(header, "").lower()

    def exported(self, header: str) -> str | None:
        """None where the column has no twin."""
        return self.hidden.get(_TWIN + header)

    def retyped(self) -> Iterator[str]:
        """The headers of the cells that say what the line is about, and were changed all the same."""
        for header in sorted(_IDENTIFYING):
            was, value = self.exported(header), self.shown.get(header)
            if was is not None and value and header_key(was) != header_key(value):
                yield header

    def edits(self) -> Iterator[tuple[str, str, str]]:
        """The header, the exported value and the returned value of each cell that differs from its twin."""
        for header, value in self.shown.items():
            was = self.exported(header)
            if was is not None and was.split() != value.split() and header not in _IDENTIFYING:
                yield header, was, value


@dataclass(slots=True)
class ReturnedSheet:
    name: str
    titles: dict[str, str]  # the headers as they are written, by key
    lines: list[ReturnedLine]
    is_own: bool  # a sheet of the analyst's own workbook, with our columns added


@dataclass(slots=True)
class ReturnedWorkbook:
    sheets: list[ReturnedSheet] = field(default_factory=list)
    problems: list[NotTaken] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def is_own(self) -> bool:
        return any(sheet.is_own for sheet in self.sheets)

    @property
    def has_feedback(self) -> bool:
        return any(any(line.edits()) for sheet in self.sheets for line in sheet.lines)

    @property
    def projects(self) -> set[str]:
        return self.keys(layout.PROJECT_HEADER)

    @property
    def requirements(self) -> set[str]:
        return self.keys(layout.REQUIREMENT_KEY_HEADER)

    @property
    def is_newer(self) -> bool:
        return any(
            found.isdecimal() and int(found) > layout.FORMAT_VERSION for found in self.keys(layout.FORMAT_HEADER)
        )

    def keys(self, header: str) -> set[str]:
        return {key for sheet in self.sheets for line in sheet.lines for key in line.key(header).split()}


def returned_workbook(tables: Sequence[Table], notes: Sequence[str]) -> ReturnedWorkbook | None:
    book = ReturnedWorkbook(notes=list(notes))
    strangers = []
    for table in tables:
        headers = [[header_key(cell) for cell in cells] for cells in table.rows[:_HEADER_ROWS]]
        at = next((n for n, found in enumerate(headers) if layout.REQUIREMENT_KEY_HEADER in found), None)
        if at is not None:
            book.sheets.append(_sheet(table, at, headers[at], book.problems))
        elif any(_FINDINGS_CSV.issubset(found) for found in headers):  # as a revision it would repeat requirements
            reason = (
                "It is the list of findings, which is only for reading. Replies come back in the reviewed workbook."
            )
            book.problems.append(NotTaken(f"Sheet {table.name}", "", reason))
        elif any(signature <= set(found) for found in headers for signature in _SIGNATURES):
            reason = "Its hidden columns were deleted, so nothing tells what was changed. Ask for a copy that has them."
            book.problems.append(NotTaken(f"Sheet {table.name}", "", reason))
        elif table.rows and header_key(table.name) != header_key(layout.SUMMARY_SHEET):
            strangers.append(table.name)
    if not book.is_own:
        book.notes += (f"The sheet “{name}” has none of our hidden columns and was not merged." for name in strangers)
    return book if book.sheets or book.problems else None


def cell_comments(archive: Archive) -> Iterator[NotTaken]:
    """The notes that Excel pins to cells."""
    for name, part, _ in sheet_parts(archive):
        root = archive.tree(archive.part("comments", part))
        for comment in () if root is None else root.iter("{*}comment"):
            text = clean("".join(piece.text or "" for piece in comment.iter("{*}t")))
            yield NotTaken(f"{name}!{comment.get('ref')}", text, "A comment on a cell is not merged.")


def _sheet(table: Table, at: int, headers: list[str], problems: list[NotTaken]) -> ReturnedSheet:
    is_own = any(header.startswith(_TWIN + header_key(review_columns.PREFIX)) for header in headers)
    titles, shown, hidden = {}, {}, {}
    for column in range(max(map(len, table.rows[at:]))):
        title = table.cell(at, column)
        header = header_key(title)
        if header.startswith(layout.HIDDEN_PREFIX):
            hidden[header] = column
            continue
        # In the analyst's own workbook the rightmost set of our columns is the latest.
        if not header or (header in shown and not is_own):
            title = f"{title} (column {table.location(at, column).rpartition('!')[2].rstrip('0123456789')})".strip()
            header = header_key(title)
        titles[header], shown[header] = title, column
    lines = [
        ReturnedLine(
            f"{table.name}, row {table.numbers[row]}",
            {header: table.shown(row, column) for header, column in shown.items()},
            {header: table.cell(row, column) for header, column in hidden.items()},
        )
        for row in range(at + 1, len(table.rows))
    ]
    return ReturnedSheet(table.name, titles, _realigned(lines, problems), is_own)


def _count_rewrites(lines: Iterable[ReturnedLine]) -> int:
    return sum(header == ORIGINAL for line in lines for header, _, _ in line.edits())


def _realigned(lines: list[ReturnedLine], problems: list[NotTaken]) -> list[ReturnedLine]:
    """Sorting only the visible columns leaves the hidden ones behind. The twins of ID and the like rejoin them."""
    headers = [h for h in sorted(_IDENTIFYING) if lines and h in lines[0].shown and lines[0].exported(h) is not None]
    shown = [tuple(header_key(line.shown[header]) for header in headers) for line in lines]
    hidden = [tuple(header_key(line.exported(header) or "") for header in headers) for line in lines]
    owners = defaultdict(list)
    for number, label in enumerate(hidden):
        owners[label].append(number)
    strays = [n for n, label in enumerate(shown) if label != hidden[n] and label in owners and any(label)]
    if len(strays) < 2:
        return lines
    rejoined = (replace(lines[number], hidden=lines[owners[shown[number]][0]].hidden) for number in strays)
    if _count_rewrites(lines[number] for number in strays) < _count_rewrites(rejoined):
        return lines  # the texts are still with their twins, so it is the ids that were retyped
    kept = []
    for number, line in enumerate(lines):
        halves = [replace(line, hidden=lines[other].hidden) for other in owners.get(shown[number], ())[:_MOST_TWINS]]
        if len(halves) == 1:
            kept.append(halves[0])
        elif not halves or all(any(half.edits()) for half in halves):
            values = [value for _, _, value in (halves[0] if halves else line).edits()]
            reason = "The sheet was sorted without its hidden columns, and this line cannot be told from others."
            problems.append(NotTaken(line.where, " | ".join(filter(None, values)), reason))
    return kept
