"""Makes a candidate of each row of a table that has a column of statements."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from reviewer.extraction.candidate import Candidate, Origin, Reason, split_rationale
from reviewer.extraction.columns import Columns
from reviewer.extraction.conventions import Conventions
from reviewer.extraction.header import Header
from reviewer.extraction.outline import as_heading
from reviewer.extraction.row_roles import RowRoles
from reviewer.extraction.signs import GroupSign
from reviewer.formats.reading import limits, names, wording
from reviewer.formats.reading.blocks import Aside, Table
from reviewer.formats.reading.labels import IdLabel, LabelKind, family, is_id, shape, split_label
from reviewer.formats.reading.names import ColumnRole
from reviewer.formats.reading.text import Text, join
from reviewer.model.specification import Role

_LETTER = re.compile(r"\(?[a-z][.)]?")
_SAMPLE = 2000
_STORY_WORDS = re.compile(r"(?i)as an?|i (?:want|need|can|would like)(?: to)?|so(?: that)?")


def whole_row(table: Table, row: int, reason: Reason | None, detail: str = "") -> Candidate:
    """With a reason, it is left out."""
    first = next((column for column, cell in enumerate(table.rows[row]) if cell), 0)
    return Candidate(
        table.whole_row(row),
        table.location(row, first),
        f"{table.name}: other rows",
        Origin.LOOSE_ROW,
        role=Role.LEFT_OUT if reason else None,
        reason=reason,
        detail=detail,
        table=table.name,
        row=row,
    )


class RowReader:
    def __init__(
        self, table: Table, header: Header, columns: Columns, conventions: Conventions, signs: frozenset[GroupSign]
    ) -> None:
        self._table, self._header, self._columns = table, header, columns
        self._conventions, self._signs = conventions, signs
        self._rationale = columns.by_field.get(ColumnRole.RATIONALE)
        self._section = columns.by_field.get(ColumnRole.SECTION)
        taken = {columns.text, columns.id, columns.child, self._rationale, *columns.joined_text}
        filled = {at for row in header.body if "" in header.given for at, cell in enumerate(table.rows[row]) if cell}
        self._others = [
            (column, name)
            for column, name in enumerate(header.names)
            if column not in taken and (header.given[column] or column in filled)
        ]
        limits.check_cells(len(self._others) * len(header.body))  # each row gets a value for every column
        sample = [row for row in header.body[:_SAMPLE] if table.cell(row, columns.text)]
        kinds = Counter(self._typed_label(Text(table.cell(row, columns.text)))[0].kind for row in sample[:200])
        # The kinds of id that are typed into the statements' own cells.
        self._typed = {kind for kind in kinds if kind and columns.id is None and kinds[kind] >= 0.4 * kinds.total()}
        ids = [self._id(row) for row in sample]
        self._roles = RowRoles(table, columns, sample, ids, GroupSign.CHOSEN in signs)
        self.has_ids = self._roles.has_ids
        self._look = " | ".join(header.given[:8]) if header.number else f"{len(header.given)} columns"
        scheme = "" if header.number else shape(family(next(filter(None, reversed(ids)), "")))
        self._group = f"{self._look} {scheme} {sorted(signs)}"
        # Some sheets indent a requirement by moving it to the next column.
        own = shape(header.given[columns.text])
        self._levels = [
            at for at, name in enumerate(header.given) if shape(name) == own or (not name and at > columns.text)
        ]
        self._stems = {at: stem for at in columns.joined_text or [columns.text] if (stem := _stem(header.given[at]))}

    @property
    def column_names(self) -> list[str]:
        return [name for _, name in self._others]

    def candidates(self, meter: limits.Meter) -> Iterator[Candidate]:
        table, columns, body = self._table, self._columns, self._header.body
        is_likely = columns.statements >= 0.25 or self._signs - {GroupSign.SHEET}
        if len(body) > limits.MAX_REQUIREMENTS and is_likely:  # before the work and the memory are spent
            cells = (table.cell(row, columns.text) for row in body)
            limits.check_requirements(sum(not wording.is_title(cell) for cell in cells if cell))
        for row in range(self._header.top, body.stop):
            meter.tick()
            if row < body.start or (body.start and table.rows[row] == table.rows[body.start - 1]):
                yield whole_row(table, row, Reason.HEADER)
                continue
            has_child = table.cell(row, columns.child)
            if not table.is_sheet and row > body.start and (field := self._field_row(row)):
                yield field
            elif table.cell(row, columns.text):
                yield from self._statements(row)
            elif not has_child:
                yield self._without_text(row)
            if has_child and columns.child is not None:
                child = self._candidate(row, columns.child, table.text(row, columns.child), "")
                child = replace(child, look=f"{self._look}: child", is_child=True)
                is_struck = (row, columns.child) in table.struck
                yield replace(child, role=Role.LEFT_OUT, reason=Aside.STRUCK) if is_struck else child

    def _typed_label(self, text: Text) -> tuple[IdLabel, Text]:
        label, rest = self._conventions.split_name(text)
        label, rest = (label, rest) if label.kind else split_label(text)
        return (label, rest) if label.kind >= LabelKind.NUMBER else (IdLabel(), text)

    def _id(self, row: int) -> str:
        if row >= len(self._table.rows):
            return ""
        if self._typed:
            label = self._typed_label(Text(self._table.cell(row, self._columns.text)))[0]
            return label.value if label.kind in self._typed else ""
        if self._columns.joined_id:
            parts = [part for at in self._columns.joined_id if (part := self._table.shown(row, at).strip("-._"))]
            return ("." if all(part[0].isdigit() for part in parts[:-1]) else "-").join(parts)
        value = self._table.shown(row, self._columns.id)
        if "\n" in value:
            value = re.sub(r"(?<=[-_/.])\n|\n(?=[-_/.])", "", value).replace("\n", " ")
        bare, _, remark = value.partition(" (")  # "SYS-7 (also listed under Safety)"
        return bare if remark.count(" ") > 1 and is_id(bare) else value

    def _text(self, row: int, column: int) -> Text:
        """The statement, with the words of it that stand in other columns or in the header."""
        if column != self._columns.text or not (self._stems or self._columns.joined_text):
            return self._table.text(row, column)
        parts = []
        for at in self._columns.joined_text or [column]:
            text, stem = self._table.text(self._table.merged_up.get((row, at), row), at), self._stems.get(at, "")
            is_whole = text.value.lower().startswith(stem.lower()[:6]) or wording.is_statement(text.value)
            stem = stem.removesuffix(" to") if text.value.startswith("to ") else stem
            parts.append(join((Text("" if is_whole or not text.value else stem), text), " "))
        return join(parts, ", " if any(map(_STORY_WORDS.fullmatch, self._stems.values())) else " ")

    def _statements(self, row: int) -> Iterator[Candidate]:
        """One, unless further lines of the cell begin with an id of their own."""
        first = self._statement(row, self._columns.text)
        text = first.text
        starts = [found.end() for found in re.finditer("\n", text.value)] if self._typed and not first.role else []
        labels = ((at, self._typed_label(Text(text.value[at : at + 200]))[0]) for at in starts)
        cuts = [at for at, label in labels if label.kind is LabelKind.NAME and shape(label.value) == shape(first.id)]
        if not cuts:
            yield first
            return
        yield self._candidate(row, self._columns.text, text.cut(0, cuts[0]).stripped(), first.id)
        for start, end in pairwise([*cuts, len(text.value)]):
            label, rest = self._typed_label(text.cut(start, end).stripped())
            yield self._candidate(row, self._columns.text, rest, label.value)

    def _statement(self, row: int, column: int) -> Candidate:
        text, label = self._text(row, column), self._id(row)
        if self._typed and label and (rest := self._typed_label(text)[1]).value:
            text = rest
        return self._roles.classified(self._candidate(row, column, text, label), row, self._id(row + 1))

    def _candidate(self, row: int, column: int, text: Text, label: str) -> Candidate:
        table, columns = self._table, self._columns
        text, links = _without_links(text)
        text, rationale = split_rationale(text)
        if self._rationale is not None and column != columns.child:
            source = table.merged_up.get((row, self._rationale), row)
            rationale = join((rationale, table.text(source, self._rationale)), "\n")
        is_letter = len(label) < 4 and _LETTER.fullmatch(label)
        kind = LabelKind.LETTER if is_letter else LabelKind.NAME if label[:1].isalpha() else LabelKind.NUMBER
        modal, states = self._conventions.modal(text.value)
        return Candidate(
            text,
            table.location(row, column),
            f"{self._look}: {shape(label)}",
            Origin.ROW,
            id=label,
            kind=kind if label else LabelKind.NONE,
            is_counted=table.is_counted(row, columns.text if self._typed else columns.id),
            modal=modal,
            states=states,
            table=table.name,
            row=row,
            level=0 if table.depths is None else table.depths[row] + 1,
            group=self._group,
            signs=self._signs,
            section=table.shown(row, self._section) if table.depths is None else "",
            rationale=rationale,
            columns=(*[(name, table.shown(row, at)) for at, name in self._others], *links),
            aliases=tuple(alias for at in columns.aliases if (alias := table.shown(row, at))),
        )

    def _field_row(self, row: int) -> Candidate | None:
        """A row such as "Rationale | Operators asked for it", under its requirement."""
        first = next((cell for cell in self._table.rows[row] if cell), "")
        name = first[:40].partition(":")[0]
        field, text = names.field_of(name)[0], self._table.cell(row, self._columns.text)
        in_place_of_id = self._table.cell(row, self._columns.id) == first != text != "" and not is_id(first)
        if field in (None, ColumnRole.TEXT, ColumnRole.ID) or not (in_place_of_id or field is ColumnRole.RATIONALE):
            return None
        line = whole_row(self._table, row, None)
        value = line.text.cut(len(line.text.value) - len(line.text.value[len(name) :].lstrip(": \t\n")))
        text_of_field = join((Text(f"{name}: "), value))
        return replace(
            line, text=text_of_field, origin=Origin.FIELD, label=name, field=field, value_start=len(name) + 2
        )

    def _without_text(self, row: int) -> Candidate:
        table, columns = self._table, self._columns
        if (row, columns.text) in table.merged_up:
            return whole_row(table, row, Reason.MERGED)
        label = self._id(row) if is_id(self._id(row)) else ""
        words = [column for column, cell in enumerate(table.rows[row]) if cell and not is_id(cell)]
        # A cell merged across the table stands left of the text column.
        across = words[0] if len(words) == 1 and words[0] < columns.text else None
        if (titled := self._title_column(row, across)) is not None:
            number, text = split_label(table.text(row, titled), names=False)
            label = number.value if number.kind is LabelKind.NUMBER else label if "." in label else ""
            heading = replace(self._candidate(row, titled, text, label), look=f"{self._look}: heading", section="")
            return as_heading(heading, self._roles.depth(label, row))
        if (stating := self._stand_in(row, across, label)) is not None:
            return self._statement(row, stating)
        if table.depths is None:
            return whole_row(table, row, Reason.EMPTY)
        # An object's other attributes are no context.
        column = max(range(len(table.rows[row])), key=lambda at: table.cell(row, at).count(" "))
        kind = self._roles.other_type(row)
        role, reason = (Role.NOTE, Reason.TYPE) if kind else (Role.LEFT_OUT, Reason.EMPTY)
        return replace(
            self._candidate(row, column, table.text(row, column), label), role=role, reason=reason, detail=kind
        )

    def _title_column(self, row: int, across: int | None) -> int | None:
        table, title = self._table, self._columns.by_field.get(ColumnRole.TITLE)
        if table.cell(row, self._section):
            return self._section
        if table.cell(row, title) and self._roles.has_heading_type(row):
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


def _stem(header: str) -> str:
    """The words of a header such as "The system shall..." or "I want to" that open each of its cells."""
    words = re.sub(r"\s*[(<\[].*", "", header).rstrip(" .…:")
    if story := _STORY_WORDS.match(words):
        return story[0] if names.is_in("stem", header) else ""
    return words.replace("a/an", "a") if names.is_in("stem", header) and len(words) != len("shall") else ""


def _without_links(text: Text) -> tuple[Text, list[tuple[str, str]]]:
    """Takes lines such as "Parent: SYS-4" off a statement's end, as columns."""
    links: dict[str, str] = {}
    end = len(text.value)
    while (start := text.value.rfind("\n", 0, end)) > 0:
        line = text.value[start + 1 : end]
        name, field, value = names.split_field(Text(line))
        is_address = re.fullmatch(r"https?://\S+", line) and not re.search(
            r"[a-z:]\s*$", text.value[max(0, start - 9) : start]
        )
        if line and not is_address and (field is not ColumnRole.LINK or wording.modal_of(line)):
            break
        if line:
            links[name or "Link"] = f"{value.value}\n{links.get(name or 'Link', '')}".strip()
        end = start
    return text.cut(0, end), list(reversed(links.items()))
