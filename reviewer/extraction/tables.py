"""Decides what each table is: rows of requirements, a form for one, a frame around text, or something else."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from reviewer.extraction.columns import Columns, choose_columns, find_column, holds_retired, is_about_document
from reviewer.extraction.fragment import Basis, Fragment, Guess
from reviewer.extraction.header import Header, find_header, same_name, with_later_headers
from reviewer.extraction.records import is_form, record_fragments
from reviewer.extraction.rows import RowReader, whole_row
from reviewer.extraction.zones import Zone, zone_of
from reviewer.formats.reading import names, wording
from reviewer.formats.reading.blocks import Block, PageTable, Table
from reviewer.formats.reading.labels import LabelKind, names_requirements, split_label
from reviewer.formats.reading.limits import Meter
from reviewer.formats.reading.source import Unreadable
from reviewer.formats.reading.text import Text
from reviewer.model.specification import ImportChoices, TableLayout

_ABOUT_DOCUMENT = "about the document: its history, terms or tests"


@dataclass(slots=True)
class TableReading:
    layout: TableLayout
    fragments: list[Fragment]
    column_names: list[str] = field(default_factory=list)
    doubt: str = ""


def unframed(blocks: list[Block]) -> Iterator[Block]:
    """Opens the tables that only frame paragraphs or other tables."""
    for block in blocks:
        if isinstance(block, PageTable) and _is_frame(block):
            yield from unframed([inner for cells in block.contents for cell in cells for inner in cell])
        else:
            yield block


def _is_frame(table: PageTable) -> bool:
    inner = [block for cells in table.contents for cell in cells for block in cell if isinstance(block, Table)]
    if all(sum(map(bool, cells)) <= 1 for cells in table.rows):
        return not is_form(table) and (bool(inner) or not find_header(table).number or len(table.rows) == 1)
    return (
        len(table.rows) <= 2
        and any(find_header(block).number and len(block.rows) > 2 for block in inner)
        and not (find_header(table).number or is_form(table))
    )


class TableReader:
    def __init__(self, tables: list[Table], choices: ImportChoices, meter: Meter) -> None:
        self._choices, self._meter = choices, meter
        self._picked = _picked(tables, choices)
        wanted = tuple(filter(None, (choices.text_column, choices.id_column)))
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
        if self._choices.header_row is None and not self._choices.text_column:
            headers = with_later_headers(table, headers[0])
        reading, *later = (self._read(table, header) for header in headers)
        for part in later:
            reading.fragments += part.fragments
            reading.column_names += part.column_names
        return reading

    def _read(self, table: Table, header: Header) -> TableReading:
        layout = TableLayout(table.name, len(table.rows), 0, table.is_sheet, header.number, header.names)
        if not self._is_open(table):
            return _left_out(
                table, header, layout, "its sheet was not chosen" if table.is_sheet else "its table was not chosen"
            )
        chosen = table in self._picked or self._is_named(header) or (self._only_one and bool(self._choices.text_column))
        wanted = self._choices.text_column
        if wanted and (find_column(header, wanted) is None or (self._some_named and not chosen)):
            return _left_out(table, header, layout, f'there is no column "{wanted}" here')
        if (
            not wanted
            and _rows(header) == range(len(table.rows))
            and is_form(table)
            and (fragments := record_fragments(table))
        ):
            for fragment in fragments:
                fragment.basis = Basis.CHOSEN if chosen and not fragment.reason else fragment.basis
            return TableReading(replace(layout, header_row=0, columns=()), fragments)
        columns = choose_columns(table, header, self._choices)
        if columns is None:
            return _left_out(table, header, layout, "its table has no column of statements")
        basis, reason = (Basis.CHOSEN, "") if chosen else self._judge(table, header, columns)
        if basis is Basis.NONE:
            return _left_out(table, header, layout, reason)
        if basis is Basis.PROSE:
            return _loose(table, layout, header)
        reader = RowReader(table, header, columns, basis, self._meter)
        name = header.names.__getitem__
        layout = replace(
            layout,
            id_column="" if columns.id is None else name(columns.id),
            text_column=name(columns.text),
            alias_columns=tuple(map(name, columns.aliases)),
            child_columns=tuple(map(name, columns.other_texts)),
        )
        doubt = ""
        if columns.close_rival is not None:
            rival = name(columns.close_rival)
            doubt = f'{table.name}: "{name(columns.text)}" was read as the text, but it could also be "{rival}".'
        fragments = reader.fragments()
        if not (chosen or self._only_one) and _has_other_name(table):
            for fragment in fragments:
                fragment.doubt = f'its sheet is called "{table.name}"'
        return TableReading(layout, fragments, reader.column_names, doubt)

    def _is_open(self, table: Table) -> bool:
        return table in self._picked or not (self._choices.sheet or self._choices.tables)

    def _is_named(self, header: Header) -> bool:
        name = self._choices.text_column
        return bool(name) and any(names.normal(name or "") == names.normal(given) for given in header.given if given)

    def _check_columns(self, tables: list[Table]) -> None:
        choices = self._choices
        for name in filter(None, (choices.text_column, choices.id_column, choices.child_column, choices.alias_column)):
            if not any(find_column(self._headers[table], name) is not None for table in tables):
                largest = max(tables, key=lambda table: len(table.rows), default=None)
                if largest is None:
                    raise Unreadable(f'it has no table, so it has no column "{name}". Leave that choice out')
                known = _listed(self._headers[largest].names)
                raise Unreadable(f'it has no column "{name}". Choose one of: {known}')

    def _judge(self, table: Table, header: Header, columns: Columns) -> tuple[Basis, str]:
        text_name = header.given[columns.text]
        if table.is_sheet and self._only_one:
            return Basis.TABLE, ""
        if table.hidden and not self._all_hidden:
            return Basis.NONE, "its sheet is hidden"
        if holds_retired(table, header, columns) or (table.is_sheet and zone_of(table.name) is Zone.RETIRED):
            return Basis.NONE, "a list of retired items"
        if is_about_document(header, columns):
            return Basis.NONE, _ABOUT_DOCUMENT
        if _has_other_name(table):
            # The name decides only for the rows that oblige nobody.
            if not any(wording.modal_of(table.cell(row, columns.text)) for row in header.body):
                return Basis.NONE, _ABOUT_DOCUMENT
            if columns.statements < 0.5 and not names.mentions_requirements(text_name):
                return Basis.LIST, ""
        rows = header.body[:50]
        ids = [table.cell(row, columns.id) for row in rows]
        typed = sum(split_label(Text(table.cell(row, columns.text)))[0].kind >= LabelKind.NUMBER for row in rows)
        has_ids = columns.id is not None or typed > len(rows) / 2
        called = names.mentions_requirements(text_name) and names.field_of(text_name)[0] is names.ColumnRole.TEXT
        id_called = columns.id is not None and (
            names.mentions_requirements(header.given[columns.id]) or sum(map(names_requirements, ids)) > len(ids) / 2
        )
        if table.names is not None or (columns.statements >= 0.25 and (has_ids or called)):
            return Basis.TABLE, ""
        if table.is_sheet and columns.statements >= 0.5 and len(rows) > 2:
            return Basis.TABLE, ""
        is_text = names.field_of(text_name)[0] is names.ColumnRole.TEXT
        if columns.words >= 4 and ((called and (has_ids or table.is_sheet)) or (id_called and is_text)):
            return Basis.TABLE, ""
        if (columns.words >= 3 and (has_ids or table.is_sheet)) or called:
            return Basis.LIST, ""
        return Basis.PROSE, ""


def _has_other_name(table: Table) -> bool:
    """A sheet that is named like a cover, a history or a list of tests."""
    tests = names.normal(table.name).startswith("test") and not names.mentions_requirements(table.name)
    return table.is_sheet and (tests or zone_of(table.name) <= Zone.FRONT_MATTER)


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


def _rows(header: Header) -> range:
    return range(header.top, header.body.stop)


def _left_out(table: Table, header: Header, layout: TableLayout, reason: str) -> TableReading:
    return TableReading(layout, [whole_row(table, row, reason) for row in _rows(header) if any(table.rows[row])])


def _loose(table: Table, layout: TableLayout, header: Header) -> TableReading:
    """A table of something else, whose cells may still hold obligations as any paragraph may."""
    fragments = []
    for row in _rows(header):
        cells = table.rows[row]
        stating = [
            column
            for column, cell in enumerate(cells)
            if row >= header.first_row and wording.obliges(cell) and (row, column) not in table.struck
        ]
        if len(stating) == 1 and wording.word_count(cells[stating[0]]) >= 4 and not table.is_sheet:
            fragment = Fragment(
                table.text(row, stating[0]), table.location(row, stating[0]), f"{table.name}: other rows"
            )
            fragment.basis, fragment.table = Basis.PROSE, table.name
            fragment.columns = tuple(
                (header.names[at], cell) for at, cell in enumerate(cells) if cell and at != stating[0]
            )
            fragments.append(fragment)
        elif any(cells):
            fragments.append(whole_row(table, row, "its table does not list requirements"))
            if row >= header.first_row and not any((row, column) in table.struck for column in range(len(cells))):
                fragments[-1].guess = Guess.LABEL
    return TableReading(layout, fragments)
