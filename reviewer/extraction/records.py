"""Reads a table that describes one requirement or use case in labelled fields, or several one after another."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from reviewer.extraction.fragment import Basis, Fragment, split_rationale
from reviewer.formats.reading import names, wording
from reviewer.formats.reading.blocks import Table
from reviewer.formats.reading.labels import IdLabel, LabelKind, is_id, names_requirements, split_label
from reviewer.formats.reading.names import ColumnRole, field_of
from reviewer.formats.reading.text import Text, join

_MAX_ROWS = 60  # of one record
_TELLING_FIELDS = {ColumnRole.TEXT, ColumnRole.FLOW, ColumnRole.RATIONALE, ColumnRole.ID}
_CALLED = ("requirement", "recommendation", "permission", "req", "use case", "user story", "constraint")


@dataclass(slots=True)
class _Value:
    name: str
    field: ColumnRole | None
    text: Text
    row: int
    column: int


def is_form(table: Table) -> bool:
    """Whether the fields' names run down the first column, not along a header."""
    rows = [filled for cells in table.rows[:_MAX_ROWS] if (filled := [cell for cell in cells if cell])]
    if not rows or table.names is not None or max(map(len, rows)) > 6 or sum(map(_is_whole, rows)) > 1:
        return False
    first = rows[0]
    if _called_id(first[0]):
        return len(rows) == 1 or not all(_called_id(row[0]) for row in rows[1:3])
    fields = [field_of(row[0].partition(":")[0])[0] for row in rows]
    known = [field for field in fields[1:] if field]
    if not table.is_sheet:
        if len(first) == 2 and fields[0] in (ColumnRole.ID, ColumnRole.TEXT) and is_id(first[1]):
            return True
        title, *below = rows[1:] if _is_header(first) and len(rows) > 1 else rows
        titled = split_label(Text(title[0]))[0].kind is LabelKind.NAME and not _is_whole(title)
        if titled and below and len(below[0]) == 1 and wording.is_statement(below[0][0]):
            return True
    needed = 0.7 if _is_header(first) or table.is_sheet else 0.4
    varied = len(set(known)) > 1 or len(known) == 1
    return len(known) >= len(rows[1:]) * needed and varied and bool(_TELLING_FIELDS & set(known))


def _is_whole(cells: list[str]) -> bool:
    """A row with both an id and a statement. The number of a step is no id."""
    return any(is_id(cell) and not cell.rstrip(".").isdigit() for cell in cells) and any(
        map(wording.is_statement, cells)
    )


def _is_header(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return (
        len(filled) > 1
        and ":" not in filled[0]
        and field_of(filled[1])[0] is not None
        and not is_id(filled[0])
        and (len(filled[1]) < 30)
    )


def record_fragments(table: Table) -> list[Fragment]:
    """Empty where the fields hold no requirement."""
    records: list[list[_Value]] = [[]]
    for value in _values(table):
        opener = next((other for other in records[-1] if other.field is ColumnRole.ID), None)
        first = records[-1][0] if records[-1] else None
        if (
            first
            and opener
            and value.column == first.column
            and value.name == first.name
            and value.field is first.field
        ):
            records.append([])
        records[-1].append(value)
    found = [_fragment(table, record) for record in records]
    return [fragment for fragment in found if fragment] if all(found) or len(found) > 2 else []


def _called_id(cell: str) -> str:
    """The id in a cell such as "Requirement /req/core/time"."""
    words = cell.split() if len(cell) < 200 else []
    if (
        len(words) >= 2
        and " ".join(words[:-1]).lower().rstrip(":") in _CALLED
        and (is_id(words[-1]) or "/" in words[-1])
    ):
        return " ".join(words) if words[-1].replace(".", "").isdigit() else words[-1]
    return ""


def _opens_record(labelled: tuple[IdLabel, Text], row: int) -> bool:
    return labelled[0].kind is LabelKind.NAME and (
        row == 0 or not labelled[1].value or names_requirements(labelled[0].value)
    )


def _values(table: Table) -> Iterator[_Value]:
    pending = ""  # a name that has a row to itself, above its value
    for row, cells in enumerate(table.rows):
        filled = [column for column, cell in enumerate(cells) if cell]
        if row == 0 and _is_header(cells) and field_of(cells[filled[0]])[0] is not ColumnRole.TITLE:
            continue
        if filled and (row, 0) in table.merged_up:
            pending = table.shown(row, 0)
            yield _Value(pending, field_of(pending)[0], table.whole_row(row), row, filled[0])
            pending = ""
            continue
        if (
            filled
            and field_of(pending)[0] is ColumnRole.FLOW
            and field_of(cells[filled[0]].partition(":")[0])[0] is None
        ):
            yield _Value(pending, ColumnRole.FLOW, table.whole_row(row), row, filled[0])  # a step
            continue
        if field_of(pending)[0] is ColumnRole.FLOW:
            pending = ""
        while filled:
            column = filled.pop(0)
            cell, text = cells[column], table.text(row, column)
            name, colon, rest = cell.partition(":")
            field = field_of(name)[0]
            if called := _called_id(cell):
                yield _Value("", ColumnRole.ID, Text(called), row, column)
            elif colon and rest.strip() and field:
                yield _Value(name.strip(), field, text.cut(len(name) + 1).stripped(), row, column)
            elif (row == 0 or column == 0) and _opens_record(label := split_label(text), row):
                yield _Value("", ColumnRole.ID, Text(label[0].value), row, column)
                yield _Value("Title", ColumnRole.TITLE, label[1], row, column)
            elif filled and wording.word_count(cell) <= 6 and (field or column == 0 or cell.endswith(":")):
                beside = filled.pop(0)
                if field and cells[beside].endswith(":") and field_of(cells[beside])[0]:  # this field is blank
                    filled.insert(0, beside)
                    continue
                value = table.text(row, beside)
                if field is ColumnRole.FLOW and filled and all(field_of(cells[at])[0] is None for at in filled):
                    value = join((value, *(table.text(row, at) for at in filled)), " ")
                    filled = []
                yield _Value(" ".join(name.split()), field, value, row, beside)
            elif field and not filled and wording.word_count(cell) <= 4 and (column == 0 or cell.endswith(":")):
                pending = name
            else:
                yield _Value(pending, field_of(pending)[0], text, row, column)
                pending = ""


def _fragment(table: Table, values: list[_Value]) -> Fragment | None:
    values = [value for value in values if value.text.value]
    label = _id_of(values)
    texts = [
        value
        for value in values
        if value.field is ColumnRole.TEXT and value is not label and not is_id(value.text.value)
    ]
    if not any(wording.is_statement(value.text.value) for value in texts):
        loose = (value for value in values if value.field in (None, ColumnRole.TITLE))
        texts = [value for value in loose if wording.is_statement(value.text.value) and label] or texts
    flows = [value for value in values if value.field is ColumnRole.FLOW]
    if not texts and not flows and label:
        texts = [value for value in values if not value.name and value is not label and " " in value.text.value]
    if not texts and not flows:
        return None
    lines = [value.text for value in texts]
    for name, parts in groupby(flows, lambda value: value.name):
        flow = join((part.text for part in parts), "\n")
        lines.append(join((Text(f"{name}:"), flow), "\n" if "\n" in flow.value else " "))
    text, rationale = split_rationale(join(lines, "\n"))
    first = (texts or flows)[0]
    fragment = Fragment(text, table.location(first.row, first.column), "a table for each requirement", table=table.name)
    fragment.basis = _basis(values, label, text.value, bool(flows))
    if label:
        fragment.id, fragment.kind = label.text.value, LabelKind.NAME
    others = [value for value in values if not any(value is used for used in (label, *texts, *flows))]
    fragment.rationale = join(
        (rationale, *(value.text for value in others if value.field is ColumnRole.RATIONALE)), "\n"
    )
    columns: dict[str, str] = {}
    for value in others:
        if value.field is not ColumnRole.RATIONALE:
            name = value.name or "Title"
            columns[name] = f"{columns[name]}\n{value.text.value}" if name in columns else value.text.value
    fragment.columns = tuple(columns.items())
    status = next((value.text.value for value in others if value.field is ColumnRole.STATUS), "")
    if wording.is_template(first.text.value) or "{" in fragment.id or wording.word_count(fragment.id) > 4:
        fragment.leave_out("a template")
    elif (first.row, first.column) in table.struck:
        fragment.leave_out("struck through")
    elif names.is_retired_status(status):
        fragment.leave_out(f'its status is "{status}"')
    return fragment if fragment.basis is not Basis.NONE or fragment.reason else None


def _id_of(values: list[_Value]) -> _Value | None:
    for value in values[:3]:  # "Requirement 7" is only a count, where a path stands beside it
        if re.fullmatch(r"\S*/re[qc]/\S+", value.text.value) and any(other.field is ColumnRole.ID for other in values):
            return value
    for value in values:
        if value.field is ColumnRole.ID or (
            value.field is ColumnRole.TEXT and value is values[0] and is_id(value.text.value)
        ):
            return value
    for at, value in enumerate(values[:2]):
        label, rest = split_label(value.text)
        if label.kind is LabelKind.NAME:  # "Use case | UC-3 Withdraw cash"
            values[at] = _Value(
                value.name,
                value.field if wording.is_statement(rest.value) else ColumnRole.TITLE,
                rest,
                value.row,
                value.column,
            )
            return _Value("", ColumnRole.ID, Text(label.value), value.row, value.column)
    return None


def _basis(values: list[_Value], label: _Value | None, text: str, has_flows: bool) -> Basis:
    fields = " | ".join(names.normal(value.name) for value in values)
    signs_of_test = ("test" in names.normal(values[0].name).split()) + ("expected result" in fields)
    if signs_of_test > bool(wording.modal_of(text)):
        return Basis.NONE
    called = any(names.mentions_requirements(value.name) for value in values if value is label or value is values[0])
    if label and (called or not label.name or names_requirements(label.text.value) or wording.is_statement(text)):
        return Basis.TABLE
    if (called and wording.is_statement(text)) or (has_flows and (called or "actor" in fields)):
        return Basis.TABLE
    return Basis.LIST if label else Basis.NONE
