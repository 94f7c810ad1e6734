"""Tells which rows of a requirements table are headings, notes or retired."""

import re
from collections import Counter

from reviewer.extraction.columns import Columns
from reviewer.extraction.fragment import Basis, Fragment, Guess
from reviewer.extraction.zones import Zone, zone_of
from reviewer.formats.reading import names, wording
from reviewer.formats.reading.blocks import Aside, Table
from reviewer.formats.reading.labels import LabelKind, extends, is_id, shape
from reviewer.formats.reading.names import ColumnRole
from reviewer.formats.reading.text import Text, join
from reviewer.model.specification import Role

_NUMBERED_TITLE = re.compile(r"(\d{1,2}(?:\.\d{1,3}){0,8})\.?[ \t]+(?=[A-Z])")


class RowRoles:
    def __init__(self, table: Table, columns: Columns, sample: list[int], ids: list[str]) -> None:
        """`sample` are the first rows that have a text, and `ids` theirs."""
        self._table, self._columns = table, columns
        self._status, self._flag = columns.by_field.get(ColumnRole.STATUS), columns.by_field.get(ColumnRole.FLAG)
        self._first_row = sample[0] if sample else 0
        self._has_ids = sum(map(bool, ids)) > len(ids) / 2
        self._shapes = Counter(shape(value) for value in ids if value)
        self._usual_shape = self._shapes.most_common(1)[0][0] if self._shapes else ""
        self._usual_cells = sorted(map(self._filled, sample))[len(sample) * 2 // 3] if sample else 0
        self._numbers_titles = _numbers_its_titles([table.cell(row, columns.text) for row in sample])
        self._in_list = False

    def depth(self, fragment: Fragment, row: int) -> int:
        return self._table.depths[row] if self._table.depths is not None else fragment.id.rstrip(".").count(".") + 1

    def classify(self, fragment: Fragment, row: int, next_id: str) -> None:
        table, text = self._table, fragment.text.value
        types = [table.cell(row, column) for column in self._columns.types]
        other = next(filter(names.is_other_type, types), None)
        if table.struck and (row, self._columns.text) in table.struck:
            fragment.leave_out(Aside.STRUCK.value)
        elif self._status is not None and names.is_retired_status(status := table.cell(row, self._status)):
            fragment.leave_out(f'its status is "{status}"')
        elif any(map(names.is_heading_type, types)) and not (wording.obliges(text) or wording.modal_of(text)):
            self._typed_heading(fragment, row)
        elif self._numbers_titles and (number := _NUMBERED_TITLE.match(text)) and wording.is_title(text):
            fragment.id, fragment.text = number[1], fragment.text.cut(number.end())
            fragment.make_heading(self.depth(fragment, row))
        elif self._flag is not None and table.cell(row, self._flag).lower() in ("false", "no", "n", "0"):
            fragment.leave_out("it is flagged as no requirement", Role.NOTE)
        elif other and names.is_note_type(other):
            fragment.leave_out(f'its type is "{other}"', Role.NOTE)
        elif other and wording.obliges(text) and table.depths is None:
            fragment.doubt = f'its type is "{other}"'  # a sheet's "Information" may be a kind of requirement
        elif other:
            fragment.leave_out(f'its type is "{other}"', Role.NOTE, Guess.LABEL)
        elif fragment.parent and fragment.parent.role is Role.NOTE and not wording.obliges(text):
            fragment.leave_out(fragment.parent.reason, Role.NOTE, fragment.parent.guess and Guess.CONTEXT)
        elif self._is_heading(fragment, row, next_id):
            fragment.make_heading(self.depth(fragment, row))
        elif self._has_ids and not fragment.id and self._is_remark(text):
            fragment.leave_out("a note", Role.NOTE, Guess.LABEL if wording.has_doubtful_label(text) else None)
        elif row == self._first_row and fragment.basis is not Basis.CHOSEN and self._explains_columns(fragment, row):
            fragment.leave_out("it explains the columns")
        if fragment.id or not self._in_list:
            self._in_list = fragment.basis is not Basis.NONE and wording.opens_list(text)

    def _filled(self, row: int) -> int:
        cells = self._table.rows[row]
        return len(cells) - cells.count("")

    def _typed_heading(self, fragment: Fragment, row: int) -> None:
        titles = (
            self._table.cell(row, self._columns.by_field.get(field)) for field in (ColumnRole.SECTION, ColumnRole.TITLE)
        )
        if not wording.is_title(fragment.text.value) and (title := next(filter(None, titles), "")):
            fragment.text = join((Text(title), fragment.text), "\n")
        if not re.fullmatch(r"\d+\.[\d.]*", fragment.id):
            fragment.id = ""
        if number := _NUMBERED_TITLE.match(fragment.text.value):
            fragment.id, fragment.text = number[1], fragment.text.cut(number.end())
        fragment.make_heading(self.depth(fragment, row))

    def _is_remark(self, text: str) -> bool:
        """For a row with no id, among rows that have one."""
        plain = not self._in_list and self._columns.statements >= 0.6 and not wording.is_statement(text)
        return wording.is_note(text) or (plain and not wording.intends(text) and text[0].isupper())

    def _explains_columns(self, fragment: Fragment, row: int) -> bool:
        label = fragment.id or self._table.cell(row, self._columns.by_field.get(ColumnRole.ID))
        is_prose = wording.word_count(label) > 4 and not is_id(label.split()[0])
        return is_prose or (wording.is_template(fragment.text.value) and wording.is_template(label))

    def _is_heading(self, fragment: Fragment, row: int, next_id: str) -> bool:
        text, depths = fragment.text.value, self._table.depths
        if (fragment.parent and fragment.parent.role is not Role.HEADING) or fragment.kind is LabelKind.LETTER:
            return False
        filled = self._filled(row)
        if fragment.id and filled <= 3 < self._usual_cells and self._is_chapter_id(fragment.id):
            return not wording.is_statement(text) and not wording.opens_list(text)
        if text.endswith(".") or not wording.is_title(text) or row + 1 >= len(self._table.rows):
            return False
        following = self._table.cell(row + 1, self._columns.text)
        if text.endswith(":") and (wording.lacks_subject(following) or not wording.is_statement(following)):
            return False
        if depths is not None:
            return depths[row + 1] > depths[row] or extends(next_id, fragment.id) or zone_of(text) < Zone.BODY
        sparse = filled < self._usual_cells
        if fragment.id:
            return extends(next_id, fragment.id) and (sparse or self._columns.statements >= 0.3)
        if self._in_list and not (
            self._has_ids and next_id and wording.is_statement(following) and self._usual_cells > 2 and filled == 1
        ):
            return False
        return self._has_ids or (filled == 1 and sparse and self._columns.statements >= 0.5)

    def _is_chapter_id(self, value: str) -> bool:
        """Such as "V2" among rows such as "2.1"."""
        own = shape(value)
        return self._shapes[own] < 0.3 * self._shapes[self._usual_shape] and len(own) < len(self._usual_shape)


def _numbers_its_titles(texts: list[str]) -> bool:
    """DOORS exports a heading as its number and title, in the column of the text."""
    found = [number[1] for text in texts if (number := _NUMBERED_TITLE.match(text)) and wording.is_title(text)]
    numbers = [tuple(map(int, number.split("."))) for number in found]
    return max(2, len(texts) // 50) <= len(numbers) < 0.8 * len(texts) and numbers == sorted(set(numbers))
