"""Says what the cells of a returned workbook mean: which value of which requirement or finding was changed."""

from collections.abc import Iterable, Iterator, Mapping

from reviewer.formats.excel.returned import ORIGINAL, ReturnedLine, ReturnedSheet, ReturnedWorkbook, header_key
from reviewer.formats.writing import layout, review_columns
from reviewer.formats.writing.cell_text import CUT_MARK
from reviewer.formats.writing.labels import quoted
from reviewer.formats.writing.layout import ExportColumn
from reviewer.model.feedback import Field, FindingPlace, NotTaken, ReturnedValue
from reviewer.model.finding import Part
from reviewer.model.row import Row

_OURS = {
    header_key(column.header): column
    for column in (
        *layout.REQUIREMENT_COLUMNS,
        *layout.FINDING_COLUMNS,
        *layout.QUESTION_COLUMNS,
        *review_columns.FIXED,
    )
}
_REVISED = header_key(layout.REVISED_TEXT.header)
_SPELLINGS = {"confirm": "confirmed", "dismiss": "dismissed", "accept": "accepted", "reject": "rejected"}
_EMPTIED = "The requirement was emptied. Delete it in the project if it should go."


class _Refused(Exception):
    """The message says why."""


class FeedbackReader:
    def __init__(self, rows: Mapping[str, Row], source_columns: Iterable[str], own_columns: tuple[str, ...]) -> None:
        self._rows = rows
        source_headers, own_headers = layout.extra_headers(source_columns, own_columns)
        self._from_source = {header_key(header): name for name, header in source_headers.items()}
        self._own = {header_key(header): name for name, header in own_headers.items()}
        self._own |= {header_key(review_columns.PREFIX + name): name for name in own_columns}

    def read(self, book: ReturnedWorkbook) -> Iterator[ReturnedValue | NotTaken]:
        yield from book.problems
        for sheet in book.sheets:
            for line in sheet.lines:
                yield from self._line(sheet, line)

    def _line(self, sheet: ReturnedSheet, line: ReturnedLine) -> Iterator[ReturnedValue | NotTaken]:
        ours = {h: v for h, v in line.shown.items() if v and (not sheet.is_own or line.exported(h) is not None)}
        if not (key := line.key(layout.REQUIREMENT_KEY_HEADER)):
            if ours:
                yield NotTaken(line.where, " | ".join(ours.values()), "This row was added, or lost its hidden cells.")
            return
        for header in line.retyped():
            yield NotTaken(_where(sheet, line, header), line.shown[header], "This column is not merged.")
        for header, value in ours.items():
            if line.exported(header) is not None:
                continue
            where = _where(sheet, line, header)
            if header in self._from_source:
                yield ReturnedValue(where, key, Field.SOURCE_CELL, self._from_source[header], "", value)
            elif header not in _OURS and header not in self._own:
                yield NotTaken(where, value, "The project has no such column.")
            elif header in self._own or _OURS[header].editable:
                yield NotTaken(where, value, "The hidden twin of this column was deleted.")
        for header, was, value in line.edits():
            try:
                yield from self._edit(_where(sheet, line, header), line, header, was, value)
            except _Refused as why:
                yield NotTaken(_where(sheet, line, header), value, str(why))

    def _edit(self, where: str, line: ReturnedLine, header: str, was: str, value: str) -> Iterator[ReturnedValue]:
        key, *others = line.key(layout.REQUIREMENT_KEY_HEADER).split()
        if others:
            raise _Refused("This line holds several requirements, and nothing tells which one is meant.")
        if key not in self._rows:
            raise _Refused("The project has no such requirement.")
        if was.endswith(CUT_MARK.strip()):
            raise _Refused("The cell held only a part of the text, so taking it would lose the rest.")
        if header in self._own:
            yield ReturnedValue(where, key, Field.OWN_CELL, self._own[header], was, value)
            return
        column = _OURS.get(header)
        if column is None or column.field is None:
            raise _Refused("The project has no such column any more.")
        was, value = _meant(self._rows[key], line, column, was, value)
        if was != value:
            place = _place(line) if layout.FINDING_KEY_HEADER in line.hidden else None
            yield ReturnedValue(where, key, column.field, column.header, was, value, place)


def _place(line: ReturnedLine) -> FindingPlace:
    try:
        rule, part, start, end, text, partner, basis = line.key(layout.PLACE_HEADER).split("/")
        return FindingPlace(
            rule, Part(part), int(start), int(end), text, partner or None, bytes.fromhex(basis).decode()
        )
    except ValueError:
        raise _Refused("The hidden cells of this line were changed or deleted.") from None


def _where(sheet: ReturnedSheet, line: ReturnedLine, header: str) -> str:
    shown_id = line.shown.get(header_key(layout.ID.header))
    return f"{line.where}{f' ({shown_id})' if shown_id else ''}, {sheet.titles[header]}"


def _chosen(column: ExportColumn, value: str) -> str:
    """An emptied cell goes back to the start: open, unreviewed, or no severity."""
    if not value:
        return "" if column is layout.SEVERITY else column.choices[0]
    word = " ".join(value.casefold().replace("-", " ").replace("_", " ").split()).rstrip(".")
    if (word := _SPELLINGS.get(word, word)) not in column.choices:
        raise _Refused(f"{quoted(value)} is not one of: {', '.join(column.choices)}.")
    return word


def _meant(row: Row, line: ReturnedLine, column: ExportColumn, was: str, value: str) -> tuple[str, str]:
    """The exported and the returned value. An empty cell for a rewrite stands for the wording as imported."""
    if column.choices:
        return was.casefold(), _chosen(column, value)
    if column is layout.ORIGINAL_TEXT:
        if not value:
            raise _Refused(_EMPTIED)
        revised = line.shown.get(_REVISED, "")
        if revised and revised.split() not in (value.split(), (line.exported(_REVISED) or "").split()):
            raise _Refused(f"“{layout.REVISED_TEXT.header}” was changed as well, and that counts.")
    elif column.field is Field.TEXT:
        original = line.exported(ORIGINAL)
        original = row.imported.text if original is None else original
        if not (value or original):
            raise _Refused(_EMPTIED)
        return was or original, value or original
    elif column is review_columns.REVISED_RATIONALE:
        return was or row.imported.rationale, value or row.imported.rationale
    return was, value
