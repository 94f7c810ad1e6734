"""Makes a candidate of each field of a table that describes one requirement, or several one after another."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from reviewer.extraction.candidate import LOOK_DETAIL, Candidate, Origin, split_rationale
from reviewer.extraction.conventions import Conventions
from reviewer.extraction.signs import GroupSign, present
from reviewer.formats.reading import labels, names, wording
from reviewer.formats.reading.blocks import Aside, Table, column_letter
from reviewer.formats.reading.labels import LabelKind, is_id
from reviewer.formats.reading.names import ColumnRole
from reviewer.formats.reading.text import NO_TEXT, Text, join
from reviewer.model.specification import Role

_MAX_ROWS = 60  # of one record
_STATING = (ColumnRole.TEXT, ColumnRole.FLOW)
_CALLED = re.compile(
    r"(?i)(requirement|recommendation|permission|req|use case|user story|constraint):?\s+(\S*[\d/]\S*)"
)


class _Field(NamedTuple):
    name: str
    role: ColumnRole | None
    text: Text
    row: int
    column: int


def _role(name: str) -> ColumnRole | None:
    return names.field_of(name.partition(":")[0])[0]


def is_form(table: Table, conventions: Conventions) -> bool:
    """Whether the fields' names run down the first column, or an id stands over its statement, or alone."""
    rows = [filled for cells in table.rows[:_MAX_ROWS] if (filled := [cell for cell in cells if cell])]
    if not rows or table.names is not None or max(map(len, rows)) > 6 or sum(map(_is_whole, rows)) > 1:
        return False
    first = rows[0]
    if _CALLED.fullmatch(first[0]):
        return len(rows) == 1 or not all(_CALLED.fullmatch(row[0]) for row in rows[1:3])
    if not table.is_sheet:
        if _is_card(rows, conventions) or (
            len(first) > 1 and _role(first[0]) in (ColumnRole.ID, ColumnRole.TEXT) and is_id(first[1])
        ):
            return True
        title, *below = rows[1:] if _is_header(first) and len(rows) > 1 else rows
        is_titled = conventions.split_name(Text(title[0]))[0].kind and not _is_whole(title)
        is_over_text = below and len(below[0]) == 1 and wording.word_count(below[0][0]) > 3
        if is_titled and is_over_text and 3 * sum(len(row) == 1 for row in below) >= min(len(below), 6):
            return True
    known = [role for row in rows[1:] if (role := _role(row[0]))]
    needed = 0.7 if _is_header(first) or table.is_sheet else 0.4
    is_telling = bool({*_STATING, ColumnRole.RATIONALE, ColumnRole.ID} & set(known))
    return len(known) >= len(rows[1:]) * needed and (len(set(known)) > 1 or len(known) == 1) and is_telling


def _is_card(rows: list[list[str]], conventions: Conventions) -> bool:
    """A small table with one id and no sentence, which names the paragraph above or below it."""
    cells = [cell for row in rows for cell in row]
    if len(rows) > 2 or any(wording.word_count(cell) > 6 or wording.modal_of(cell) for cell in cells):
        return False
    if len(rows) == 2 and _is_header(rows[0]):
        return ColumnRole.ID in (roles := set(map(_role, rows[0]))) and ColumnRole.TEXT not in roles
    named = [cell for cell in cells if conventions.split_name(Text(cell))[0].kind]
    is_labelled = len(named) == 1 and ColumnRole.ID in map(_role, (named[0], cells[cells.index(named[0]) - 1]))
    return is_labelled or (len(named) == len(rows) == 1 and named[0] in cells[:2])


def _is_whole(cells: list[str]) -> bool:
    """A row with both an id and a statement. The number of a step is no id."""
    has_id = any(is_id(cell) and not cell.rstrip(".").isdigit() for cell in cells)
    return has_id and any(map(wording.is_statement, cells))


def _is_header(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    is_label = len(filled) > 1 and ":" not in filled[0] and not is_id(filled[0])
    return is_label and len(filled[1]) < 30 and bool(_role(filled[1]))


def form_candidates(table: Table, conventions: Conventions, is_chosen: bool) -> list[Candidate]:
    """A record starts where the first field recurs. Empty where the fields hold neither an id nor a statement."""
    records: list[list[_Field]] = [[]]
    for field in _fields(table, conventions):
        first = records[-1][0] if records[-1] else None
        if first and first.role and (field.name, field.role, field.column) == (first.name, first.role, first.column):
            records.append([])
        records[-1].append(field)
    found = [line for fields in records for line in _record(table, fields, conventions, is_chosen)]
    return found if any(line.id or line.field in _STATING for line in found) else []


def _fields(table: Table, conventions: Conventions) -> Iterator[_Field]:
    if len(table.rows) == 2 and _is_header(table.rows[0]) and _role(table.rows[0][0]) is ColumnRole.ID:
        yield from (_Field(name, _role(name), table.text(1, at), 1, at) for at, name in enumerate(table.rows[0]))
        return
    above = ""  # the name of a field that goes on in this row
    for row, cells in enumerate(table.rows):
        filled = [column for column, cell in enumerate(cells) if cell]
        if not filled or (row == 0 and _is_header(cells) and _role(cells[filled[0]]) is not ColumnRole.TITLE):
            continue
        if (row, 0) in table.merged_up or (_role(above) is ColumnRole.FLOW and not _role(cells[filled[0]])):
            yield _Field("", None, table.whole_row(row), row, filled[0])
            continue
        for field in _in_row(table, row, filled, conventions):
            above = "" if field.text.value else field.name
            yield field


def _in_row(table: Table, row: int, filled: list[int], conventions: Conventions) -> Iterator[_Field]:
    cells, beside_id = table.rows[row], False
    while filled:
        column = filled.pop(0)
        cell, text = cells[column], table.text(row, column)
        name, _, rest = cell.partition(":")
        role, is_short = _role(name), wording.word_count(cell) <= 6
        label, title = conventions.split_name(text) if row == 0 or column == 0 else (None, NO_TEXT)
        if called := _CALLED.fullmatch(cell):
            own = " ".join(cell.split()) if called[2].replace(".", "").isdigit() else called[2]
            yield _Field("Requirement", ColumnRole.ID, Text(own), row, column)
        elif role and rest.strip():
            yield _Field(name.strip(), role, text.cut(len(name) + 1).stripped(), row, column)
        elif label and label.kind and not beside_id and (row == 0 or not title.value):
            yield _Field("", ColumnRole.ID, Text(" ".join(label.value.split())), row, column)
            yield _Field("Title", ColumnRole.TITLE, title, row, column)
            beside_id = True
        elif is_short and filled and (role or column == 0 or cell.endswith(":")):
            count = len(filled) if role is ColumnRole.FLOW and not any(_role(cells[at]) for at in filled[1:]) else 1
            yield _Field(
                " ".join(name.split()), role, join((table.text(row, at) for at in filled[:count]), " "), row, filled[0]
            )
            del filled[:count]
        elif role and wording.word_count(cell) <= 4 and (column == 0 or cell.endswith(":")):
            yield _Field(name, role, NO_TEXT, row, column)
        elif beside_id and is_short and not wording.modal_of(cell):
            name = "Title" if " " in cell else f"Column {column_letter(column)}"
            yield _Field(name, ColumnRole.OTHER, text, row, column)
        else:
            yield _Field("", None, text, row, column)


def _id_of(fields: list[_Field], conventions: Conventions) -> tuple[_Field, str, Text] | None:
    """The field that has the id, the id, and the rest of that field."""
    filled = [field for field in fields if field.text.value]
    named = [field for field in filled if field.role is ColumnRole.ID]
    named += [field for field in filled[:1] if field.role is ColumnRole.TEXT and is_id(field.text.value)]
    # "Requirement 7" is only a count, where a path stands beside it.
    paths = [field for field in filled[:3] if named and re.fullmatch(r"\S*/re[qc]/\S+", field.text.value)]
    for field in (*(field for field in filled if conventions.is_taught(field.text.value)), *paths, *named):
        return field, field.text.value, NO_TEXT
    for field in filled[:2]:  # "Use case | UC-3 Withdraw cash"
        label, rest = labels.split_label(field.text)
        if label.kind is LabelKind.NAME:
            return field, label.value, rest
    return None


def _record(table: Table, fields: list[_Field], conventions: Conventions, is_chosen: bool) -> Iterator[Candidate]:
    holder, own, title = _id_of(fields, conventions) or (None, "", NO_TEXT)
    others = [f for f in fields if f is not holder and (f.text.value or f.role is not ColumnRole.TITLE)]
    if not (holder or others):
        return
    is_called = any(names.mentions_requirements(field.name) for field in (holder, fields[0]) if field)
    is_test = any(
        names.is_in("test_header", field.name) for field in (fields[0], *(f for f in fields if "xpected" in f.name))
    )
    signs = present(
        {
            GroupSign.CHOSEN: is_chosen,
            GroupSign.CALLED: is_called or labels.names_requirements(own),
            GroupSign.OTHER_HEADER: is_test,
            GroupSign.USE_CASES: "use case" in names.normal(fields[0].name) or labels.names_use_case(own),
        }
    )
    group = f"forms {labels.family(own) if own else fields[0].name} {sorted(signs)}"
    for at, field in enumerate([_Field("", None, title, holder.row, holder.column), *others] if holder else others):
        value, rationale = split_rationale(field.text)
        label = Text(
            f"{field.name}:" + ("\n" if "\n" in value.value else " ") * bool(value.value) if field.name else ""
        )
        is_head, is_struck = bool(holder) and at == 0, (field.row, field.column) in table.struck
        modal, states = conventions.modal(value.value)
        yield Candidate(
            join((label, value)),
            table.location(field.row, field.column),
            f"Field{LOOK_DETAIL}{labels.look(own) if is_head else f'{field.name}:' if field.name else 'plain'}",
            Origin.FIELD,
            id=own if is_head else "",
            kind=LabelKind.NAME if is_head else LabelKind.NONE,
            modal=modal,
            states=states,
            role=Role.LEFT_OUT if is_struck else None,
            reason=Aside.STRUCK if is_struck else None,
            label=field.name,
            field=field.role or (ColumnRole.OTHER if field.name else None),
            value_start=len(label.value),
            table=table.name,
            opens=at == 0,
            group=group if at == 0 else "",
            signs=signs,
            rationale=rationale,
        )
