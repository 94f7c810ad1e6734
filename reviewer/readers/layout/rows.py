"""Reads a table that has a requirement in each row."""

import re
from collections import Counter

from reviewer.model.specification import Role
from reviewer.readers import limits
from reviewer.readers.blocks import Table
from reviewer.readers.layout import names, wording
from reviewer.readers.layout.columns import Columns
from reviewer.readers.layout.entry import Basis, Entry, split_rationale
from reviewer.readers.layout.header import Header
from reviewer.readers.layout.labels import Kind, Label, extends, family, is_id, shape, split_label, split_last_name
from reviewer.readers.layout.names import Field
from reviewer.readers.text import Text, join

_STORY_WORDS = ("As a", "I want", "so that")
_MAX_NESTING = 30


def whole_row(table: Table, row: int, reason: str) -> Entry:
    first = next((column for column, cell in enumerate(table.rows[row]) if cell), 0)
    return Entry(
        table.whole_row(row), table.location(row, first), f"{table.name}: other rows", reason=reason, table=table.name
    )


class RowReader:
    def __init__(self, table: Table, header: Header, columns: Columns, basis: Basis, meter: limits.Meter) -> None:
        self._table, self._header, self._columns, self._basis, self._meter = table, header, columns, basis, meter
        self._body = range(header.first_row, len(table.rows))
        self._rationale = columns.by_field.get(Field.RATIONALE)
        self._status = columns.by_field.get(Field.STATUS)
        self._section = columns.by_field.get(Field.SECTION)
        self._repeated_header = table.rows[header.first_row - 1] if header.first_row else None
        taken = {columns.text, columns.id, columns.child, self._rationale, *columns.story}
        self._others = [
            (column, name)
            for column, name in enumerate(header.names)
            if column not in taken and (header.given[column] or any(table.cell(row, column) for row in self._body))
        ]
        sample = [row for row in self._body[:2000] if table.cell(row, columns.text)]
        ids = [table.shown(row, columns.id) for row in sample]
        self._has_ids = sum(map(bool, ids)) > len(ids) / 2
        self._shapes = Counter(shape(value) for value in ids if value)
        self._usual_cells = sorted(sum(map(bool, table.rows[row])) for row in sample)[len(sample) // 2] if sample else 0
        self._typed = self._typed_labels(sample) if columns.id is None else set()
        self._look = " | ".join(header.given[:8]) if header.number else table.name
        self._outline: list[tuple[Entry, int]] = []
        self._latest: Entry | None = None

    @property
    def column_names(self) -> list[str]:
        return [name for _, name in self._others]

    def entries(self) -> list[Entry]:
        table = self._table
        found = [whole_row(table, row, "a title or a header") for row in range(self._header.first_row)]
        self._refuse_too_many()
        for row in self._body:
            self._meter.tick()
            if not any(table.rows[row]):
                continue
            if table.rows[row] == self._repeated_header:
                found.append(whole_row(table, row, "a title or a header"))
                continue
            child = table.cell(row, self._columns.child)
            if table.cell(row, self._columns.text):
                found.append(entry := self._statement(row))
                self._latest = entry
            elif not child:
                found.append(self._without_text(row))
            if child and self._columns.child is not None:
                found.append(self._child(row, self._columns.child))
        return [entry for entry in found if entry.text.value]

    def _refuse_too_many(self) -> None:
        """Before the work and the memory are spent."""
        if len(self._body) > limits.MAX_REQUIREMENTS and self._basis is not Basis.LIST:
            cells = (self._table.cell(row, self._columns.text) for row in self._body)
            limits.check_requirements(sum(not wording.is_title(cell) for cell in cells if cell))

    def _typed_labels(self, sample: list[int]) -> set[Kind]:
        """The kinds of id that are typed into the statements' own cells."""
        labels = [_typed_label(Text(self._table.cell(row, self._columns.text)))[0] for row in sample[:200]]
        families = Counter(family(label.value) for label in labels if label.kind is Kind.NAME)
        counts = {Kind.NAME: families.total(), Kind.NUMBER: sum(label.kind is Kind.NUMBER for label in labels)}
        return {kind for kind, count in counts.items() if count >= 0.4 * len(labels)}

    def _statement(self, row: int) -> Entry:
        table, columns = self._table, self._columns
        text = self._story(row) if columns.story else table.text(row, columns.text)
        label = table.shown(row, columns.id)
        if self._typed and (typed := _typed_label(text))[0].kind in self._typed and typed[1].value:
            label, text = typed[0].value, typed[1]
        if "\n" in label:
            label = re.sub(r"(?<=[-_/.])\n|\n(?=[-_/.])", "", label).replace("\n", " ")
        text, rationale = split_rationale(text)
        entry = self._entry(row, columns.text, text, label)
        entry.rationale = "\n".join(filter(None, (rationale, table.shown(row, self._rationale))))
        entry.aliases = tuple(alias for column in columns.aliases if (alias := table.shown(row, column)))
        entry.stable = not table.is_counted(row, columns.id)
        self._nest(entry, row)
        self._classify(entry, row)
        return entry

    def _entry(self, row: int, column: int, text: Text, label: str) -> Entry:
        table = self._table
        entry = Entry(text, table.location(row, column), f"{self._look}: {shape(label)}", basis=self._basis, id=label)
        entry.table = table.name
        entry.kind = Kind.NONE if not label else Kind.NAME if label[0].isalpha() else Kind.NUMBER
        cells = table.rows[row]
        if table.merged_up or len(cells) < len(self._header.names):
            entry.columns = tuple([(name, table.shown(row, column)) for column, name in self._others])
        else:
            entry.columns = tuple([(name, cells[column]) for column, name in self._others])
        if table.depths is None:
            entry.section = table.shown(row, self._section)
        return entry

    def _story(self, row: int) -> Text:
        parts = []
        for words, column in zip(_STORY_WORDS, self._columns.story, strict=False):
            text = self._table.text(row, column)
            opening = self._header.given[column].rstrip(" .…:") if words != "As a" else words
            opening = words if len(opening) > len(words) + 3 else opening[0] + opening[1:].lower()
            if text.value and not text.value.lower().startswith(words.lower()):
                text = join((Text(opening.lower() if words == "so that" else opening), text), " ")
            parts.append(text)
        return join(parts, ", ")

    def _child(self, row: int, column: int) -> Entry:
        entry = self._entry(row, column, self._table.text(row, column), "")
        entry.look, entry.parent, entry.is_child = f"{self._look}: child", self._latest, True
        if (row, column) in self._table.struck:
            entry.leave_out("struck through")
        elif self._latest and self._latest.basis is Basis.NONE:
            entry.leave_out(self._latest.reason)
        return entry

    def _without_text(self, row: int) -> Entry:
        table = self._table
        if (row, self._columns.text) in table.merged_up:
            return whole_row(table, row, "under a merged requirement cell")
        entry = whole_row(table, row, "its text cell is empty")
        filled = [(column, cell) for column, cell in enumerate(table.rows[row]) if cell]
        label = table.cell(row, self._columns.id)
        words = [column for column, cell in filled if not is_id(cell)]
        titled = self._section if table.cell(row, self._section) else None
        if titled is None and any(names.is_heading_type(table.cell(row, column)) for column in self._columns.types):
            titled = self._columns.by_field.get(Field.TITLE)
        if titled is None and len(words) == 1 and len(filled) <= 2 and wording.is_title(table.cell(row, words[0])):
            titled = words[0] if words[0] < self._columns.text else None
        title = self._columns.by_field.get(Field.TITLE)
        if titled is not None and table.cell(row, titled):
            number, entry.text = split_label(table.text(row, titled), names=False)
            entry.id = number.value or (label if is_id(label) and table.depths is None and not label.isdigit() else "")
            entry.look = f"{self._look}: heading"
            self._nest(entry, row)
            entry.make_heading(self._depth(entry, row))
        elif title is not None and wording.is_statement(table.cell(row, title)):
            entry = self._entry(row, title, table.text(row, title), label)  # a tracker's item that has only a summary
            self._classify(entry, row)
        elif len(words) == 1 and words[0] < self._columns.text and wording.obliges(table.cell(row, words[0])):
            entry = self._entry(
                row, words[0], table.text(row, words[0]), label if is_id(label) else ""
            )  # merged across
            self._nest(entry, row)
        return entry

    def _nest(self, entry: Entry, row: int) -> None:
        outline = self._outline
        if self._table.depths is not None:
            depth = self._table.depths[row]
            while outline and outline[-1][1] >= depth:
                outline.pop()
        elif entry.id and not re.fullmatch(r"\(?[a-z][.)]?", entry.id):
            depth = 0
            while outline and not extends(entry.id, outline[-1][0].id):
                outline.pop()
        else:
            entry.kind = Kind.LETTER if entry.id else Kind.NONE
            if outline and (entry.id or wording.opens_list(outline[-1][0].text.value)):
                entry.parent = outline[-1][0]
            return
        entry.parent = outline[-1][0] if outline else None
        if len(outline) < _MAX_NESTING:
            outline.append((entry, depth))

    def _depth(self, entry: Entry, row: int) -> int:
        return self._table.depths[row] if self._table.depths is not None else entry.id.rstrip(".").count(".") + 1

    def _classify(self, entry: Entry, row: int) -> None:
        table, text = self._table, entry.text.value
        types = [table.cell(row, column) for column in self._columns.types]
        if table.struck and (row, self._columns.text) in table.struck:
            entry.leave_out("struck through")
        elif self._status is not None and names.is_retired_status(status := table.cell(row, self._status)):
            entry.leave_out(f'its status is "{status}"')
        elif types and any(map(names.is_heading_type, types)) and not wording.obliges(text):
            self._typed_heading(entry, row)
        elif types and (other := next(filter(names.is_other_type, types), None)) and self._type_excludes(other, text):
            entry.leave_out(f'its type is "{other}"', Role.NOTE)
        elif self._is_heading(entry, row):
            entry.make_heading(self._depth(entry, row))
        elif self._has_ids and not entry.id and wording.is_note(text):
            entry.leave_out("a note", Role.NOTE)
        elif self._basis is not Basis.CHOSEN and self._explains_columns(entry, row):
            entry.leave_out("it explains the columns")

    def _type_excludes(self, kind: str, text: str) -> bool:
        """ "Test" and "Information" are also kinds of requirement, so in a sheet an obligation overrules them."""
        return self._table.depths is not None or not wording.obliges(text) or names.normal(kind) in ("note", "comment")

    def _typed_heading(self, entry: Entry, row: int) -> None:
        for column in (self._section, self._columns.by_field.get(Field.TITLE)):
            if (
                column is not None
                and (title := self._table.cell(row, column))
                and not wording.is_title(entry.text.value)
            ):
                entry.text = join((Text(title), entry.text), "\n")
                break
        entry.make_heading(self._depth(entry, row))
        if "." not in entry.id:
            entry.id = ""

    def _explains_columns(self, entry: Entry, row: int) -> bool:
        if row != self._body.start:
            return False
        return wording.word_count(entry.id) > 4 or wording.is_template(entry.text.value)

    def _is_heading(self, entry: Entry, row: int) -> bool:
        text = entry.text.value
        if self._has_chapter_id(entry, row):
            return True
        if text.endswith((".", ":")) or not wording.is_title(text) or row + 1 >= len(self._table.rows):
            return False
        if (entry.parent and entry.parent.role is not Role.HEADING) or entry.kind is Kind.LETTER:
            return False
        table = self._table
        if table.depths is not None:
            return table.depths[row + 1] > table.depths[row]
        following = table.shown(row + 1, self._columns.id)
        if self._typed:
            following = _typed_label(Text(table.cell(row + 1, self._columns.text)))[0].value
        sparse = sum(map(bool, table.rows[row])) < self._usual_cells
        if entry.id and extends(following, entry.id):
            return sparse or self._columns.statements >= 0.3
        if self._latest and self._latest.basis is not Basis.NONE and wording.opens_list(self._latest.text.value):
            return False
        if not entry.id:
            alone = sum(map(bool, table.rows[row])) == 1
            return self._has_ids or bool(self._typed) or (alone and sparse and self._columns.statements >= 0.5)
        return False

    def _has_chapter_id(self, entry: Entry, row: int) -> bool:
        """A row such as "V2 | Authentication" among rows such as "2.1 | Verify that ... | Level 1"."""
        cells = self._table.rows[row]
        if self._usual_cells < 4 or not entry.id or entry.parent or len(cells) - cells.count("") > 3:
            return False
        text = entry.text.value
        usual, count = self._shapes.most_common(1)[0] if self._shapes else ("", 0)
        rare = self._shapes[shape(entry.id)] < 0.3 * count and len(shape(entry.id)) < len(usual)
        return rare and not wording.is_statement(text) and not wording.opens_list(text)


def _typed_label(text: Text) -> tuple[Label, Text]:
    label, rest = split_label(text)
    return (label, rest) if label.kind >= Kind.NUMBER else split_last_name(text)
