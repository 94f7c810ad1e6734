"""Chooses among a table's columns: the statement, the id, and what the others are for."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from reviewer.extraction.conventions import Conventions
from reviewer.extraction.header import Header, same_name
from reviewer.formats.reading import wording
from reviewer.formats.reading.blocks import Table, column_letter
from reviewer.formats.reading.labels import is_code, is_id
from reviewer.formats.reading.names import ColumnRole, field_of, is_in, normal
from reviewer.model.specification import ImportChoices

_SAMPLE = 300
_MAX_COLUMNS = 500
_OUR_COLUMNS = ("review: ", "reviewer:")  # added to an annotated copy, which may come back as the next revision
_ID_PART = re.compile(r"[A-Z]{1,8}[-_.]?|[-_.]?\d[\d.]{0,8}|[a-z]")


@dataclass(slots=True)
class Columns:
    text: int
    id: int | None = None
    child: int | None = None
    aliases: list[int] = field(default_factory=list)
    by_field: dict[ColumnRole, int] = field(default_factory=dict)  # the first column of each kind
    types: list[int] = field(default_factory=list)
    joined_id: list[int] = field(default_factory=list)  # where it is spread over several; `id` is the first
    joined_text: list[int] = field(default_factory=list)
    other_texts: list[int] = field(default_factory=list)
    close_rival: int | None = None
    statements: float = 0.0  # the share of the text column's cells that read as requirements


@dataclass(eq=False)
class _Profile:
    """A column, judged by its name and a sample of its cells."""

    column: int
    field: ColumnRole | None
    weight: float
    cells: list[str]
    values: list[str]
    filled: float
    words: float
    statements: float

    @cached_property
    def text_score(self) -> float:
        distinct = len(set(self.values)) / (len(self.values) or 1)
        name = self.weight if self.field in (ColumnRole.TEXT, ColumnRole.TITLE) else 0 if self.field is None else -1.5
        obligations = sum(map(wording.obliges, self.values[:50])) / (len(self.values[:50]) or 1)
        content = 2.5 * self.statements + 0.75 * obligations + 2 * min(self.words, 6) / 6 + min(self.words, 12) / 60
        trust = (0.4 + 0.6 * distinct) * min(1.0, 0.3 + 2 * self.filled)
        return name * min(self.words / 2, 1) + content * trust + self.filled


def find_column(header: Header, name: str) -> int | None:
    """By its header in any letter case, or else by its letter."""
    for spelling in (str, same_name, normal):
        known = list(map(spelling, header.names))
        if spelling(name) and spelling(name) in known:
            return known.index(spelling(name))
    letters = [column_letter(column) for column in range(len(header.names))]
    return letters.index(name.upper()) if name.upper() in letters else None


def choose_columns(table: Table, header: Header, choices: ImportChoices, conventions: Conventions) -> Columns | None:
    """None for a table with no words under its header."""
    count = len(header.body)
    rows = [header.first_row + at * count // min(count, _SAMPLE) for at in range(min(count, _SAMPLE))]
    names = (choices.text_column, choices.id_column, choices.child_column, choices.alias_column)
    named = dict(
        zip(("text", "id", "child", "alias"), (find_column(header, name or "") for name in names), strict=True)
    )
    joined_text, joined_id = (
        [column for name in joined if (column := find_column(header, name)) is not None]
        for joined in (choices.joined_text_columns, choices.joined_id_columns)
    )
    chosen = {column for column in (*named.values(), *joined_text, *joined_id) if column is not None}
    columns = [
        c for c in range(min(len(header.names), _MAX_COLUMNS)) if not header.given[c].lower().startswith(_OUR_COLUMNS)
    ]
    profiles = [_profile(table, header, column, rows, conventions) for column in sorted({*columns, *chosen})]
    if not joined_text and named["text"] is None:
        joined_text = _with_condition(_split_statement(header, profiles), profiles)
    if joined_text:
        named["text"] = max((p for p in profiles if p.column in joined_text), key=lambda p: p.words * p.filled).column
    ranked = sorted((p for p in profiles if p.values and p.column not in named.values()), key=lambda p: -p.text_score)
    text = next((p for p in profiles if p.column == named["text"]), ranked[0] if ranked else None)
    if named["text"] is None and text and text.words < 1.5 and text.field not in (ColumnRole.TEXT, ColumnRole.TITLE):
        # Dates and codes are no statements, even where the column that should hold them is empty.
        text = next((p for p in profiles if p.field is ColumnRole.TEXT), text if len(ranked) == 1 else None)
    if text is None or not rows:
        return None
    found = Columns(text.column, child=named["child"], statements=text.statements)
    if joined_text:
        found.joined_text, found.statements = joined_text, 1.0
    others = [p for p in profiles if p is not text and p.column not in joined_text]
    ids = _id_columns(others, text, conventions)
    found.id = named["id"] if named["id"] is not None or choices.id_column == "" else ids[0].column if ids else None
    if choices.id_column is None and not joined_id:
        joined_id = _split_id(others, text, ids[0] if ids else None)
    if joined_id:
        found.joined_id, found.id = joined_id, joined_id[0]
        ids = [profile for profile in ids if profile.column not in joined_id]
    if choices.alias_column is None:
        found.aliases = [p.column for p in ids if p.column != found.id and p.field is ColumnRole.ID and _is_alias(p)]
    elif named["alias"] is not None:
        found.aliases = [named["alias"]]
    for profile in profiles:
        if profile.field and profile.column not in (found.text, found.id):
            found.by_field.setdefault(profile.field, profile.column)
            if profile.field is ColumnRole.TYPE and _tells_types_apart(profile):
                found.types.append(profile.column)
    rivals = [p for p in ranked if p in others and p.field in (ColumnRole.TEXT, ColumnRole.FLOW, None)]
    rivals = [p for p in rivals if not _is_copy(p, text)]
    found.other_texts = [p.column for p in rivals if p.words >= 6 and (p.statements >= 0.2 or p.field)]
    if named["text"] is None and rivals and rivals[0].text_score > text.text_score - 0.5:
        rival = rivals[0]
        is_like = len(rows) > 1 and rival.words >= max(4, text.words / 2) and 2 * rival.statements >= text.statements
        found.close_rival = rival.column if is_like and not rival.weight < text.weight >= 2 else None
    return found


def _tells_types_apart(profile: _Profile) -> bool:
    """Not where every object is "Text", as in an export that knows nothing better."""
    kinds = [cell for cell in profile.cells if not is_in("heading_type", cell)]
    return not kinds or not all(is_in("other_type", kind) for kind in kinds)


def _profile(table: Table, header: Header, column: int, rows: list[int], conventions: Conventions) -> _Profile:
    cells = [table.cell(row, column) for row in rows]
    values = [cell[:1000] for cell in cells if cell]
    shown = sum(bool(table.shown(row, column)) for row in rows) if table.merged_up else len(values)
    counts = [min(wording.word_count(value), 30) for value in values]
    statements = sum(words > 2 and conventions.modal(value)[1] for value, words in zip(values, counts, strict=True))
    size = len(values) or 1
    name, weight = field_of(header.given[column])
    return _Profile(
        column, name, weight, cells, values, shown / (len(rows) or 1), sum(counts) / size, statements / size
    )


def _split_statement(header: Header, profiles: list[_Profile]) -> list[int]:
    """Columns whose headers are the sentence's own words, or a subject beside its modal or its action."""
    stems = [p.column for p in profiles if p.values and is_in("stem", header.given[p.column])]
    if len(stems) > 1 and not any(p.statements > 0.5 and p.field is ColumnRole.TEXT for p in profiles):
        return stems
    for subject, verb, rest in zip(profiles, profiles[1:], [*profiles[2:], None], strict=False):
        is_subject = subject.values and subject.words < 6 and not subject.statements and not is_id(subject.values[0])
        has_modal = 2 * sum(map(wording.lacks_subject, verb.values)) > len(verb.values)
        goes_on = has_modal and subject.field is None and all(value[0].islower() for value in verb.values)
        is_actor = is_in("actor", header.given[subject.column]) or goes_on
        is_action = is_in("action", header.given[verb.column]) or verb.column in stems
        is_predicate = rest and rest.words > 2 and not rest.statements
        if is_subject and subject.field is None and has_modal and verb.words < 3 and rest and is_predicate:
            return [subject.column, verb.column, rest.column]
        if is_subject and is_actor and ((has_modal and verb.words > 2) or (is_action and not verb.statements)):
            return [] if any(p.statements > 0.25 for p in profiles if p is not verb) else [subject.column, verb.column]
    return []


def _with_condition(joined: list[int], profiles: list[_Profile]) -> list[int]:
    """A column of "When …" before the subject's is a part of the sentence too."""
    before = next((p.values for p in profiles if joined and p.column == joined[0] - 1), [])
    is_condition = 2 * sum(wording.has_words("condition", value) for value in before) > len(before)
    return [joined[0] - 1, *joined] if is_condition else joined


def _split_id(profiles: list[_Profile], text: _Profile, best: _Profile | None) -> list[int]:
    """Neighbouring columns of codes, such as "SYS" and "12", where none tells the rows apart by itself."""
    rows = [at for at, cell in enumerate(text.cells) if cell]

    def tell_apart(parts: list[_Profile]) -> bool:
        ids = [own for at in rows if any(own := tuple(part.cells[at] for part in parts))]
        return len(set(ids)) >= 0.95 * len(ids) >= 0.6 * len(rows)

    run: list[_Profile] = []
    for profile in (p for p in profiles if p.column < text.column and not (best and tell_apart([best]))):
        is_part = (
            profile.values and profile.field is not ColumnRole.LINK and all(map(_ID_PART.fullmatch, profile.values))
        )
        run = [*run, profile] if is_part else []
        if len(run) > 1 and tell_apart(run) and not any(tell_apart([part]) for part in run) and best in (None, *run):
            return [part.column for part in run]
    return []


def _id_columns(profiles: list[_Profile], text: _Profile, conventions: Conventions) -> list[_Profile]:
    """The columns that could hold the id, best first."""
    scored = []
    for profile in profiles:
        beside = [cell for cell, statement in zip(profile.cells, text.cells, strict=True) if statement]
        values = [cell for cell in beside if cell]
        if not values:
            continue
        values = [value for value in values if field_of(value)[0] is None or is_id(value)] or values
        like_ids = sum(conventions.is_id(v) or (v[0].isalpha() and is_code(v)) for v in values) / len(values)
        # A cell that is merged down over several statements does not tell them apart.
        rows_per_cell = profile.filled * len(profile.cells) / len(profile.values)
        distinct = len(set(values)) / max(len(values), min(len(values) * rows_per_cell, len(beside)))
        coverage = max(sum(map(bool, beside)) / len(beside), profile.filled)
        if 2 * sum(map(conventions.is_taught, values)) > len(values):
            return [profile]
        if profile.field is ColumnRole.ID:
            fits = like_ids >= 0.5 or profile.words <= (3 if profile.weight >= 2 else 1.2)
            name = profile.weight
        else:
            # "Requirement" may head the ids and "Section" the numbers. Under any other name they need letters.
            is_open = profile.field in (None, ColumnRole.TEXT, ColumnRole.TITLE, ColumnRole.SECTION)
            has_letters = not any(value.replace(".", "").isdigit() for value in values)
            is_unique = has_letters and distinct >= 0.9 and len(values) > 2
            is_other = is_unique and profile.field in (ColumnRole.OTHER, ColumnRole.FLOW)
            fits = like_ids >= 0.6 and distinct >= 0.7 and coverage >= 0.5
            fits = fits and (is_other or (is_open and (profile.column < text.column or has_letters)))
            name = 0 if is_open else -1
        if fits:
            lettered = sum(not value.replace(".", "").isdigit() for value in values) / len(values)
            score = name + like_ids + 3 * distinct + 3 * coverage + 0.25 * lettered - 0.03 * profile.column
            scored.append((score, profile))
    return [profile for _, profile in sorted(scored, key=lambda pair: -pair[0])]


def _is_copy(profile: _Profile, text: _Profile) -> bool:
    """Exports often hold the text twice, plain and formatted."""
    pairs = [(one, other) for one, other in zip(profile.cells, text.cells, strict=True) if one][:20]
    return 2 * sum(normal(one)[:60] == normal(other)[:60] for one, other in pairs) > len(pairs)


def _is_alias(profile: _Profile) -> bool:
    """Another name for the same row, and no mere count of the rows."""
    counts_rows = profile.weight < 2 and all(value.isdigit() for value in profile.values)
    return not counts_rows and len(set(profile.values)) >= 0.9 * len(profile.values)
