"""Decides what each table is: rows of requirements, a form for one, a frame around text, or something else."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from reviewer.extraction.candidate import Candidate, Reason
from reviewer.extraction.columns import Columns, choose_columns, find_column
from reviewer.extraction.conventions import Conventions
from reviewer.extraction.forms import form_candidates, is_form
from reviewer.extraction.header import Header, find_header, same_name, with_later_headers
from reviewer.extraction.rearranged import Transposed
from reviewer.extraction.rows import RowReader, whole_row
from reviewer.extraction.sections import Zone, zone_of
from reviewer.extraction.signs import GroupSign, present
from reviewer.formats.reading import names
from reviewer.formats.reading.blocks import Block, PageTable, Table
from reviewer.formats.reading.labels import names_requirements
from reviewer.formats.reading.limits import Meter
from reviewer.formats.reading.names import ColumnRole, is_in
from reviewer.formats.reading.source import Unreadable
from reviewer.model.specification import Doubt, DoubtKind, ImportChoices, TableLayout


@dataclass(slots=True)
class TableReading:
    layout: TableLayout
    candidates: list[Candidate]
    column_names: list[str] = field(default_factory=list)
    doubt: Doubt | None = None


def unframed(blocks: list[Block], conventions: Conventions) -> Iterator[Block]:
    """Opens the tables that only frame paragraphs or other tables."""
    for block in blocks:
        if isinstance(block, PageTable) and _is_frame(block, conventions):
            yield from unframed([inner for cells in block.contents for cell in cells for inner in cell], conventions)
        else:
            yield block


def _is_frame(table: PageTable, conventions: Conventions) -> bool:
    inner = [block for cells in table.contents for cell in cells for block in cell if isinstance(block, Table)]
    if all(sum(map(bool, cells)) <= 1 for cells in table.rows):
        return not (len(table.rows) > 1 and is_form(table, conventions)) and (
            bool(inner) or not find_header(table).number or len(table.rows) == 1
        )
    holds_list = len(table.rows) <= 2 and any(find_header(block).number and len(block.rows) > 2 for block in inner)
    return holds_list and not (find_header(table).number or is_form(table, conventions))


class TableReader:
    def __init__(self, tables: list[Table], choices: ImportChoices, conventions: Conventions, meter: Meter) -> None:
        self._choices, self._conventions, self._meter = choices, conventions, meter
        self._text_column = next(iter(choices.joined_text_columns), choices.text_column)
        self._picked = _picked(tables, choices)
        wanted = tuple(filter(None, (self._text_column, choices.id_column)))
        self._headers = {
            table: find_header(table, choices.header_row if self._is_open(table) else None, wanted) for table in tables
        }
        self._some_named = any(map(self._is_named, self._headers.values()))
        self._only_one = sum(bool(table.rows) for table in tables) == 1
        self._all_hidden = all(table.hidden for table in tables if table.rows)
        self._check_columns([table for table in tables if self._is_open(table)])

    def read(self, table: Table) -> TableReading:
        """The layout is that of the first header."""
        headers = [self._headers[table]]
        if self._choices.header_row is None and not self._text_column and table.names is None:
            headers = with_later_headers(table, headers[0])
        reading, *later = (self._read(table, header) for header in headers)
        for part in later:
            reading.candidates += part.candidates
            reading.column_names += part.column_names
        return reading

    def _read(self, table: Table, header: Header) -> TableReading:
        header_row = 0 if isinstance(table, Transposed) else header.number
        layout = TableLayout(table.name, len(table.rows), 0, table.is_sheet, header_row, header.names)
        wanted = self._text_column
        is_chosen = table in self._picked or self._is_named(header) or (self._only_one and bool(wanted))
        if not self._is_open(table):
            return _left_out(table, header, layout, Reason.NOT_CHOSEN, "sheet" if table.is_sheet else "table")
        if wanted and (find_column(header, wanted) is None or (self._some_named and not is_chosen)):
            return _left_out(table, header, layout, Reason.NO_COLUMN, wanted)
        if table.hidden and not (is_chosen or self._all_hidden):
            return _left_out(table, header, layout, Reason.HIDDEN_SHEET)
        is_whole = header.top == 0 and header.body.stop == len(table.rows)
        has_fields = is_whole and not wanted and is_form(table, self._conventions)
        if has_fields and (fields := form_candidates(table, self._conventions, is_chosen)):
            return TableReading(replace(layout, header_row=0, columns=()), fields)
        columns = choose_columns(table, header, self._choices, self._conventions)
        if columns is None:
            return _left_out(table, header, layout, Reason.OTHER_TABLE)
        signs = self._signs(table, header, columns, is_chosen)
        if signs.isdisjoint({GroupSign.CHOSEN, GroupSign.ONLY_LIST}) and _holds_retired(table, header, columns):
            return _left_out(table, header, layout, Reason.RETIRED_LIST)
        reader = RowReader(table, header, columns, self._conventions, signs)
        if not (reader.has_ids or signs - {GroupSign.OTHER_HEADER}):
            return TableReading(layout, [self._loose_row(table, header, row) for row in _rows(table, header)])
        name = header.names.__getitem__
        layout = replace(
            layout,
            id_column="" if columns.id is None else name(columns.id),
            text_column=name(columns.text),
            alias_columns=tuple(map(name, columns.aliases)),
            child_columns=tuple(map(name, columns.other_texts)),
            joined_id_columns=tuple(map(name, columns.joined_id)),
            joined_text_columns=tuple(map(name, columns.joined_text)),
        )
        reading = TableReading(layout, list(reader.candidates(self._meter)), reader.column_names)
        if columns.close_rival is not None:
            text, rival = name(columns.text), name(columns.close_rival)
            message = f'{table.name}: "{text}" was read as the text, but it could also be "{rival}".'
            reading.doubt = Doubt(DoubtKind.RIVAL_COLUMN, message, table=table.name)
        return reading

    def _signs(self, table: Table, header: Header, columns: Columns, is_chosen: bool) -> frozenset[GroupSign]:
        text_name, ids = header.given[columns.text], [table.cell(row, columns.id) for row in header.body[:50]]
        is_called = names.mentions_requirements(text_name) and names.field_of(text_name)[0] in (ColumnRole.TEXT, None)
        is_list_called = columns.id is not None and (
            any(map(names.mentions_requirements, (header.given[columns.id], table.name)))
            or 2 * sum(map(names_requirements, ids)) > len(ids)
        )
        is_about_tests = names.normal(table.name).startswith("test") and not names.mentions_requirements(table.name)
        return present(
            {
                GroupSign.CHOSEN: is_chosen,
                GroupSign.ONLY_LIST: (table.is_sheet and self._only_one) or table.names is not None,
                GroupSign.SHEET: table.is_sheet,
                GroupSign.CALLED: is_called or is_list_called,
                GroupSign.OTHER_NAME: table.is_sheet and (is_about_tests or zone_of(table.name) <= Zone.FRONT_MATTER),
                GroupSign.OTHER_HEADER: not is_called and _lists_other_things(table, header, columns),
            }
        )

    def _loose_row(self, table: Table, header: Header, row: int) -> Candidate:
        """The cells of a table of something else may still hold obligations, as any paragraph may."""
        cells = table.rows[row]
        if row < header.first_row or any((row, column) in table.struck for column in range(len(cells))):
            return whole_row(table, row, Reason.OTHER_TABLE)
        line = whole_row(table, row, None)
        modal, states = self._conventions.modal(line.text.value.replace("\t", " \t"))
        stating = [
            at for at, cell in enumerate(cells) if states and self._conventions.modal(cell)[0] in ("shall", "must")
        ]
        if len(stating) != 1:
            return replace(line, modal=modal, states=states and bool(modal), reason=Reason.OTHER_TABLE)
        others = tuple((header.names[at], cell) for at, cell in enumerate(cells) if cell and at != stating[0])
        text, location = table.text(row, stating[0]), table.location(row, stating[0])
        return replace(line, text=text, location=location, modal=modal, states=True, columns=others)

    def _is_open(self, table: Table) -> bool:
        return table in self._picked or not (self._choices.sheet or self._choices.tables)

    def _is_named(self, header: Header) -> bool:
        name = self._text_column
        return bool(name) and any(names.normal(name or "") == names.normal(given) for given in header.given if given)

    def _check_columns(self, tables: list[Table]) -> None:
        choices = self._choices
        single = (choices.text_column, choices.id_column, choices.child_column, choices.alias_column)
        for name in filter(None, (*single, *choices.joined_id_columns, *choices.joined_text_columns)):
            if not any(find_column(self._headers[table], name) is not None for table in tables):
                largest = max(tables, key=lambda table: len(table.rows), default=None)
                if largest is None:
                    raise Unreadable(f'it has no table, so it has no column "{name}". Leave that choice out')
                known = _listed(self._headers[largest].names)
                raise Unreadable(f'it has no column "{name}". Choose one of: {known}')


def _holds_retired(table: Table, header: Header, columns: Columns) -> bool:
    """A list of what was removed, rather than requirements of which some were."""
    statuses = (table.cell(row, columns.by_field.get(ColumnRole.STATUS)) for row in header.body)
    tells_removal = any(is_in("removal_header", name) for name in header.given)
    return zone_of(table.name) is Zone.RETIRED or (tells_removal and any(is_in("retired_status", s) for s in statuses))


def _lists_other_things(table: Table, header: Header, columns: Columns) -> bool:
    def count(word_list: str) -> int:
        return sum(is_in(word_list, name) for name in header.given[:30])

    has_date = any("date" in names.normal(name).split() for name in header.given[:30])
    is_history = has_date and count("history_header") and columns.id is None
    is_test = any("xpected" in name or "steps" in name.lower() for name in header.given if is_in("test_header", name))
    is_glossary = is_in("glossary_header", next(filter(None, header.given), ""))
    sample = [table.rows[row][:30] for row in header.body[:20]]
    has_types = 2 * sum(any(is_in("data_type", cell) for cell in cells) for cells in sample) > len(sample)
    return bool(is_history or is_glossary or is_test or has_types or count("dictionary_header") > 1)


def _picked(tables: list[Table], choices: ImportChoices) -> set[Table]:
    picked: set[Table] = set()
    for name in filter(None, (choices.sheet, *choices.tables)):
        found = [table for table in tables if table.name == name]
        found = found or [table for table in tables if same_name(table.name) == same_name(name)]
        if not found:
            kind = "sheet" if name == choices.sheet else "table"
            advice = (
                f"Choose one of: {_listed([table.name for table in tables])}" if tables else "Leave that choice out"
            )
            raise Unreadable(f'it has no {kind} "{name}". {advice}')
        picked.update(found)
    return picked


def _listed(items: tuple[str, ...] | list[str]) -> str:
    return ", ".join(items[:30]) + (", …" if len(items) > 30 else "")


def _rows(table: Table, header: Header) -> list[int]:
    return [row for row in range(header.top, header.body.stop) if any(table.rows[row])]


def _left_out(table: Table, header: Header, layout: TableLayout, reason: Reason, detail: str = "") -> TableReading:
    return TableReading(layout, [whole_row(table, row, reason, detail) for row in _rows(table, header)])
