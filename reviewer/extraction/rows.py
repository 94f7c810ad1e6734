"""Reads a table that has a requirement in each row."""

import re
from collections import Counter

from reviewer.extraction.columns import Columns
from reviewer.extraction.fragment import RATIONALE, Basis, Fragment, split_rationale
from reviewer.extraction.header import Header
from reviewer.extraction.row_roles import RowRoles
from reviewer.formats.reading import limits, names, wording
from reviewer.formats.reading.blocks import Aside, Table
from reviewer.formats.reading.labels import IdLabel, LabelKind, extends, is_id, shape, split_label, split_last_name
from reviewer.formats.reading.names import ColumnRole
from reviewer.formats.reading.text import Text, join
from reviewer.model.specification import Role

HEADER = "a title or a header"
_STORY_WORDS = ("As a", "I want", "so that")
_LETTER = re.compile(r"\(?[a-z][.)]?")
_MAX_NESTING = 30
_SAMPLE = 2000


def whole_row(table: Table, row: int, reason: str) -> Fragment:
    first = next((column for column, cell in enumerate(table.rows[row]) if cell), 0)
    look = f"{table.name}: other rows"
    return Fragment(table.whole_row(row), table.location(row, first), look, reason=reason, table=table.name)


class RowReader:
    def __init__(self, table: Table, header: Header, columns: Columns, basis: Basis, meter: limits.Meter) -> None:
        self._table, self._header, self._columns, self._basis, self._meter = table, header, columns, basis, meter
        self._body = header.body
        self._rationale = columns.by_field.get(ColumnRole.RATIONALE)
        self._section = columns.by_field.get(ColumnRole.SECTION)
        taken = {columns.text, columns.id, columns.child, self._rationale, *columns.story}
        unnamed = "" in header.given
        filled = {at for row in self._body if unnamed for at, cell in enumerate(table.rows[row]) if cell}
        self._others = [
            (column, name)
            for column, name in enumerate(header.names)
            if column not in taken and (header.given[column] or column in filled)
        ]
        limits.check_cells(len(self._others) * len(self._body))  # each row gets a value for every column
        sample = [row for row in self._body[:_SAMPLE] if table.cell(row, columns.text)]
        self._typed = self._typed_labels(sample) if columns.id is None else set()
        self._roles = RowRoles(table, columns, sample, [self._id(row) for row in sample])
        self._look = " | ".join(header.given[:8]) if header.number else f"{len(header.given)} columns"
        # Some sheets indent a requirement by moving it to the next column.
        own = shape(header.given[columns.text])
        self._levels = [
            at for at, name in enumerate(header.given) if shape(name) == own or (not name and at > columns.text)
        ]
        opening = re.fullmatch(r"(.{3,60} (?:shall|must|should|will))[ .…:]*", header.given[columns.text])
        self._opening = Text(opening[1] if opening else "")  # a header such as "The system shall..."
        self._outline: list[tuple[Fragment, int]] = []
        self._latest: Fragment | None = None

    @property
    def column_names(self) -> list[str]:
        return [name for _, name in self._others]

    def fragments(self) -> list[Fragment]:
        table, columns, first = self._table, self._columns, self._header.first_row
        found = [whole_row(table, row, HEADER) for row in range(self._header.top, first)]
        header = table.rows[first - 1] if first else None
        self._refuse_too_many()
        for row in self._body:
            self._meter.tick()
            if table.rows[row] == header:
                found.append(whole_row(table, row, HEADER))
                continue
            has_child = columns.child is not None and table.cell(row, columns.child)
            if table.cell(row, columns.text):
                found.append(self._field_row(row) or self._statement(row))
            elif not has_child:
                found.append(self._field_row(row) or self._without_text(row))
            if has_child and columns.child is not None:
                found.append(self._child(row, columns.child))
        return [fragment for fragment in found if fragment.text.value]

    def _refuse_too_many(self) -> None:
        """Before the work and the memory are spent."""
        if len(self._body) > limits.MAX_REQUIREMENTS and self._basis is not Basis.LIST:
            cells = (self._table.cell(row, self._columns.text) for row in self._body)
            limits.check_requirements(sum(not wording.is_title(cell) for cell in cells if cell))

    def _typed_labels(self, sample: list[int]) -> set[LabelKind]:
        """The kinds of id that are typed into the statements' own cells."""
        kinds = Counter(_typed_label(Text(self._table.cell(row, self._columns.text)))[0].kind for row in sample[:200])
        return {kind for kind in (LabelKind.NAME, LabelKind.NUMBER) if kinds[kind] >= 0.4 * kinds.total()}

    def _id(self, row: int) -> str:
        if row >= len(self._table.rows):
            return ""
        if self._typed:
            label = _typed_label(Text(self._table.cell(row, self._columns.text)))[0]
            return label.value if label.kind in self._typed else ""
        value = self._table.shown(row, self._columns.id)
        return re.sub(r"(?<=[-_/.])\n|\n(?=[-_/.])", "", value).replace("\n", " ") if "\n" in value else value

    def _statement(self, row: int) -> Fragment:
        table, columns = self._table, self._columns
        text = self._story(row) if columns.story else table.text(row, columns.text)
        label = self._id(row)
        if self._typed and label and (rest := _typed_label(text)[1]).value:
            text = rest
        if self._opening.value and not wording.is_statement(text.value):
            text = join((self._opening, text), " ")
        text, rationale = split_rationale(text)
        fragment = self._latest = self._fragment(row, columns.text, text, label)
        if self._rationale is not None:
            source = table.merged_up.get((row, self._rationale), row)
            rationale = join((rationale, table.text(source, self._rationale)), "\n")
        fragment.rationale = rationale
        if columns.aliases:
            fragment.aliases = tuple(alias for column in columns.aliases if (alias := table.shown(row, column)))
        fragment.stable = not table.is_counted(row, columns.text if self._typed else columns.id)
        self._nest(fragment, row)
        self._roles.classify(fragment, row, self._id(row + 1))
        return fragment

    def _fragment(self, row: int, column: int, text: Text, label: str) -> Fragment:
        table = self._table
        fragment = Fragment(
            text, table.location(row, column), f"{self._look}: {shape(label)}", basis=self._basis, id=label
        )
        fragment.table = table.name
        fragment.kind = LabelKind.NONE if not label else LabelKind.NAME if label[0].isalpha() else LabelKind.NUMBER
        cells = table.rows[row]
        if table.merged_up or len(cells) < len(self._header.names):
            fragment.columns = tuple([(name, table.shown(row, column)) for column, name in self._others])
        else:
            fragment.columns = tuple([(name, cells[column]) for column, name in self._others])
        if self._section is not None and table.depths is None:
            fragment.section = table.shown(row, self._section)
        return fragment

    def _field_row(self, row: int) -> Fragment | None:
        """A row such as "Rationale | Operators asked for it", under its requirement."""
        if self._latest is None or self._table.is_sheet:
            return None
        first = next((cell for cell in self._table.rows[row] if cell), "")
        name = first[:40].partition(":")[0]
        field = names.field_of(name)[0]
        in_place_of_id = (
            field not in (None, ColumnRole.TEXT, ColumnRole.ID) and self._table.cell(row, self._columns.id) == first
        )
        if field is not ColumnRole.RATIONALE and not (
            in_place_of_id and first != self._table.cell(row, self._columns.text)
        ):
            return None
        if field is not ColumnRole.RATIONALE and not self._table.cell(row, self._columns.text):
            return None
        fragment = whole_row(self._table, row, "")
        fragment.text = fragment.text.cut(
            len(fragment.text.value) - len(fragment.text.value[len(name) :].lstrip(": \t\n"))
        )
        fragment.host, fragment.field, fragment.prefix = (
            self._latest,
            RATIONALE if field is ColumnRole.RATIONALE else name,
            f"{name}: ",
        )
        return fragment

    def _story(self, row: int) -> Text:
        parts = []
        for words, column in zip(_STORY_WORDS, self._columns.story, strict=False):
            text = self._table.text(row, column)
            if text.value and not text.value.lower().startswith(words.lower()):
                with_to = words == "I want" and self._header.given[column].lower().startswith("i want to")
                text = join((Text(words + " to" * (with_to and not text.value.startswith("to "))), text), " ")
            parts.append(text)
        return join(parts, ", ")

    def _child(self, row: int, column: int) -> Fragment:
        fragment = self._fragment(row, column, self._table.text(row, column), "")
        fragment.look, fragment.parent, fragment.is_child = f"{self._look}: child", self._latest, True
        if (row, column) in self._table.struck:
            fragment.leave_out(Aside.STRUCK.value)
        elif self._latest and self._latest.basis is Basis.NONE and self._latest.role is not Role.HEADING:
            fragment.leave_out(self._latest.reason)
        return fragment

    def _without_text(self, row: int) -> Fragment:
        table, columns = self._table, self._columns
        if (row, columns.text) in table.merged_up:
            return whole_row(table, row, "under a merged requirement cell")
        label = self._id(row) if is_id(self._id(row)) else ""
        words = [column for column, cell in enumerate(table.rows[row]) if cell and not is_id(cell)]
        # A cell merged across the table stands left of the text column.
        across = words[0] if len(words) == 1 and words[0] < columns.text else None
        if (titled := self._title_column(row, across)) is not None:
            number, text = split_label(table.text(row, titled), names=False)
            fragment = Fragment(text, table.location(row, titled), f"{self._look}: heading", table=table.name)
            fragment.id = number.value if number.kind is LabelKind.NUMBER else label if "." in label else ""
            self._nest(fragment, row)
            fragment.make_heading(self._roles.depth(fragment, row))
        elif (stating := self._stand_in(row, across, label)) is not None:
            fragment = self._latest = self._fragment(row, stating, table.text(row, stating), label)
            self._nest(fragment, row)
            self._roles.classify(fragment, row, self._id(row + 1))
        else:
            fragment = whole_row(table, row, "its text cell is empty")
            if table.depths is not None:  # an object's other attributes are no context
                column = max(range(len(table.rows[row])), key=lambda at: table.cell(row, at).count(" "))
                fragment.text, fragment.id = table.text(row, column), label
                self._nest(fragment, row)
                if kind := next(filter(names.is_other_type, (table.cell(row, at) for at in columns.types)), None):
                    fragment.leave_out(f'its type is "{kind}"', Role.NOTE)
        return fragment

    def _title_column(self, row: int, across: int | None) -> int | None:
        table, title = self._table, self._columns.by_field.get(ColumnRole.TITLE)
        if table.cell(row, self._section):
            return self._section
        if table.cell(row, title) and any(names.is_heading_type(table.cell(row, at)) for at in self._columns.types):
            return title
        alone = across is not None and sum(map(bool, table.rows[row])) <= 2
        return across if alone and wording.is_title(table.cell(row, across)) else None

    def _stand_in(self, row: int, across: int | None, label: str) -> int | None:
        """Where else the row's statement stands: in a tracker's summary, or in another object type's attribute."""
        table, columns = self._table, self._columns
        title = columns.by_field.get(ColumnRole.TITLE)
        others = (title, across, *self._levels, *(columns.other_texts if table.depths is not None else ()))
        stating = next((column for column in others if wording.is_statement(table.cell(row, column))), None)
        if stating is None and label and columns.statements < 0.3 and wording.word_count(table.cell(row, title)) > 3:
            return title
        return stating

    def _nest(self, fragment: Fragment, row: int) -> None:
        outline = self._outline
        depth = 0
        if self._table.depths is not None:
            depth = self._table.depths[row]
            while outline and outline[-1][1] >= depth:
                outline.pop()
        elif fragment.id and not (len(fragment.id) < 4 and outline and _LETTER.fullmatch(fragment.id)):
            while outline and not extends(fragment.id, outline[-1][0].id):
                outline.pop()
        else:
            fragment.kind = LabelKind.LETTER if fragment.id else LabelKind.NONE
            fragment.parent = outline[-1][0] if outline and fragment.id else None
            return
        fragment.parent = outline[-1][0] if outline else None
        if len(outline) < _MAX_NESTING:
            outline.append((fragment, depth))


def _typed_label(text: Text) -> tuple[IdLabel, Text]:
    label, rest = split_label(text)
    return (label, rest) if label.kind >= LabelKind.NUMBER else split_last_name(text)
