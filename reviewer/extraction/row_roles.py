"""Tells which rows of a requirements table are headings, notes or retired."""

import re
from collections import Counter
from dataclasses import replace

from reviewer.extraction.candidate import Candidate, Reason
from reviewer.extraction.columns import Columns
from reviewer.extraction.outline import as_heading
from reviewer.extraction.sections import Zone, zone_of
from reviewer.formats.reading import names, wording
from reviewer.formats.reading.blocks import Aside, Table
from reviewer.formats.reading.labels import LabelKind, extends, is_id, shape
from reviewer.formats.reading.names import ColumnRole
from reviewer.formats.reading.text import Text, join
from reviewer.model.specification import Role

_NUMBERED_TITLE = re.compile(r"(\d{1,2}(?:\.\d{1,3}){0,8})\.?[ \t]+(?=[A-Z])")


class RowRoles:
    def __init__(self, table: Table, columns: Columns, sample: list[int], ids: list[str], is_chosen: bool) -> None:
        """`sample` are the first rows that have a text, and `ids` theirs."""
        self._table, self._columns = table, columns
        self._first_row = sample[0] if sample and not is_chosen else None
        self.has_ids = sum(map(bool, ids)) > len(ids) / 2
        self._shapes = Counter(shape(value) for value in ids if value)
        self._usual_shape = self._shapes.most_common(1)[0][0] if self._shapes else ""
        self._usual_cells = sorted(map(self._filled, sample))[len(sample) * 2 // 3] if sample else 0
        self._numbers_titles = _numbers_its_titles([table.cell(row, columns.text) for row in sample])
        self._in_list = False

    def depth(self, label: str, row: int) -> int:
        return self._table.depths[row] + 1 if self._table.depths is not None else label.rstrip(".").count(".") + 1

    def other_type(self, row: int) -> str:
        types = (self._table.cell(row, column) for column in self._columns.types)
        return next((kind for kind in types if names.is_in("other_type", kind)), "")

    def has_heading_type(self, row: int) -> bool:
        return any(names.is_in("heading_type", self._table.cell(row, column)) for column in self._columns.types)

    def classified(self, line: Candidate, row: int, next_id: str) -> Candidate:
        text = line.text.value
        first, _, below = text.partition("\n")  # a heading's cell may go on with an introduction
        may_be_heading = self.has_ids and not (line.id or line.binds) if below else self._numbers_titles
        is_numbered_title = may_be_heading and _NUMBERED_TITLE.match(first) and wording.is_title(first)
        if is_numbered_title or (self.has_heading_type(row) and not (line.states or line.modal)):
            line = self._heading(line, row)
        elif found := self._other_role(line, row):
            line = replace(line, role=found[0], reason=found[1], detail=found[2])
        elif not line.states and self._is_set_as_heading(line, row, next_id):
            line = replace(line, depth=self.depth(line.id, row))  # the outline decides, as an item may look the same
        elif self.has_ids and not line.id and wording.is_note(text):
            line = replace(line, role=None if wording.has_doubtful_label(text) else Role.NOTE, reason=Reason.NOTE)
        if line.id or not self._in_list:
            self._in_list = not (line.role or line.depth) and wording.opens_list(text)
        return line

    def _cell(self, row: int, field: ColumnRole) -> str:
        return self._table.cell(row, self._columns.by_field.get(field))

    def _filled(self, row: int) -> int:
        cells = self._table.rows[row]
        return len(cells) - cells.count("")

    def _other_role(self, line: Candidate, row: int) -> tuple[Role | None, Reason | Aside, str] | None:
        if (row, self._columns.text) in self._table.struck:
            return Role.LEFT_OUT, Aside.STRUCK, ""
        if (status := self._cell(row, ColumnRole.STATUS)) and names.is_in("retired_status", status):
            return Role.LEFT_OUT, Reason.STATUS, status
        if len(line.text.value) < 80 and not line.modal and names.is_in("vacant", line.text.value):
            return Role.LEFT_OUT, Reason.VACANT, ""
        if self._cell(row, ColumnRole.FLAG).lower() in ("false", "no", "n", "0"):
            return Role.NOTE, Reason.FLAG, ""
        if kind := self.other_type(row):  # "Text" and "Definition" are given to obligations too
            return Role.NOTE if names.is_in("note_type", kind) else None, Reason.TYPE, kind
        return (
            (Role.LEFT_OUT, Reason.HELP, "") if row == self._first_row and self._explains_columns(line, row) else None
        )

    def _heading(self, line: Candidate, row: int) -> Candidate:
        text, title = line.text, self._cell(row, ColumnRole.SECTION) or self._cell(row, ColumnRole.TITLE)
        text = text if wording.is_title(text.value) else join((Text(title), text), "\n")
        label = line.id if re.fullmatch(r"\d+\.[\d.]*", line.id) else ""
        if number := _NUMBERED_TITLE.match(text.value):
            label, text = number[1], text.cut(number.end())
        kind = LabelKind.NUMBER if label else LabelKind.NONE
        return as_heading(replace(line, text=text, id=label, kind=kind), self.depth(label, row))

    def _explains_columns(self, line: Candidate, row: int) -> bool:
        label = line.id or self._cell(row, ColumnRole.ID)
        is_prose = wording.word_count(label) > 4 and not is_id(label.split()[0])
        return is_prose or (wording.is_template(line.text.value) and wording.is_template(label))

    def _is_set_as_heading(self, line: Candidate, row: int, next_id: str) -> bool:
        text, depths, filled = line.text.value, self._table.depths, self._filled(row)
        if line.id and filled <= 3 < self._usual_cells and self._is_chapter_id(line.id):
            return not wording.opens_list(text)
        if not wording.is_title(text) or row + 1 >= len(self._table.rows):
            return False
        following = self._table.cell(row + 1, self._columns.text)
        if text.endswith(":") and (wording.lacks_subject(following) or not wording.is_statement(following)):
            return False
        if depths is not None:
            return depths[row + 1] > depths[row] or extends(next_id, line.id) or zone_of(text) < Zone.BODY
        if line.id:
            is_odd = self._shapes[shape(line.id)] == 1 or filled == 2 < self._usual_cells
            is_among_statements = self._columns.statements >= 0.6 and wording.is_statement(following)
            is_title = is_odd and is_among_statements and wording.word_count(text) < 4 and not self._in_list
            return is_title or extends(next_id, line.id)
        return not self._in_list and (
            self.has_ids or (filled == 1 < self._usual_cells and self._columns.statements >= 0.5)
        )

    def _is_chapter_id(self, value: str) -> bool:
        """Such as "V2" among rows such as "2.1"."""
        own = shape(value)
        return self._shapes[own] < 0.3 * self._shapes[self._usual_shape] and len(own) < len(self._usual_shape)


def _numbers_its_titles(texts: list[str]) -> bool:
    """DOORS exports a heading as its number and title, in the column of the text."""
    found = [number[1] for text in texts if (number := _NUMBERED_TITLE.match(text)) and wording.is_title(text)]
    numbers = [tuple(map(int, number.split("."))) for number in found]
    return max(2, len(texts) // 50) <= len(numbers) < 0.8 * len(texts) and numbers == sorted(set(numbers))
