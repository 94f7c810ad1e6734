"""Chooses among a table's columns: the statement, the id, and what the others are for."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from reviewer.extraction.header import Header, same_name
from reviewer.formats.reading import wording
from reviewer.formats.reading.blocks import Table, column_letter
from reviewer.formats.reading.labels import LabelKind, is_id, split_label
from reviewer.formats.reading.names import (
    ColumnRole,
    field_of,
    is_heading_type,
    is_other_type,
    is_retired_status,
    mentions_requirements,
    normal,
)
from reviewer.formats.reading.text import Text
from reviewer.model.specification import ImportChoices

_SAMPLE = 300
_MAX_COLUMNS = 500
_OUR_COLUMNS = ("review: ", "reviewer:")  # added to an annotated copy, which may come back as the next revision
_STANDARD_TEXT = "ReqIF.Text"
_STORY_PARTS = (r"as an?(?: .*)?", r"i (?:want|need|can|would like)(?: .*)?", r"so(?: that)?(?: .*)?")


@dataclass(slots=True)
class Columns:
    text: int
    id: int | None = None
    child: int | None = None
    aliases: list[int] = field(default_factory=list)
    by_field: dict[ColumnRole, int] = field(default_factory=dict)  # the first column of each kind
    types: list[int] = field(default_factory=list)
    story: list[int] = field(default_factory=list)  # "As a", "I want" and "So that", where each has a column
    other_texts: list[int] = field(default_factory=list)
    close_rival: int | None = None
    statements: float = 0.0  # the share of the text column's cells that read as requirements
    words: float = 0.0


@dataclass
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
        return (
            name * min(self.words / 2, 1)
            + content * (0.4 + 0.6 * distinct) * min(1.0, 0.3 + 2 * self.filled)
            + self.filled
        )


def find_column(header: Header, name: str) -> int | None:
    """By its header in any letter case, or else by its letter."""
    for spelling in (str, same_name, normal):
        known = list(map(spelling, header.names))
        if spelling(name) and spelling(name) in known:
            return known.index(spelling(name))
    letters = [column_letter(column) for column in range(len(header.names))]
    return letters.index(name.upper()) if name.upper() in letters else None


def choose_columns(table: Table, header: Header, choices: ImportChoices) -> Columns | None:
    """None for a table with no words under its header."""
    count = len(header.body)
    rows = [header.first_row + at * count // min(count, _SAMPLE) for at in range(min(count, _SAMPLE))]
    named = {
        role: find_column(header, name) if name else None
        for role, name in (
            ("text", choices.text_column),
            ("id", choices.id_column),
            ("child", choices.child_column),
            ("alias", choices.alias_column),
        )
    }
    columns = sorted({*range(min(len(header.names), _MAX_COLUMNS)), *(c for c in named.values() if c is not None)})
    columns = [c for c in columns if c in named.values() or not header.given[c].lower().startswith(_OUR_COLUMNS)]
    profiles = [_profile(table, header, column, rows) for column in columns]
    ranked = sorted((p for p in profiles if p.values and p.column not in named.values()), key=lambda p: -p.text_score)
    text = next((p for p in profiles if p.column == named["text"]), ranked[0] if ranked else None)
    if named["text"] is None and _STANDARD_TEXT in header.names[:_MAX_COLUMNS]:
        standard = next(p for p in profiles if header.names[p.column] == _STANDARD_TEXT)
        text = standard if standard.values or text is None or not text.statements else text
    if named["text"] is None and text and text.words < 1.5 and text.field not in (ColumnRole.TEXT, ColumnRole.TITLE):
        # Dates and codes are no statements, even where the column that should hold them is empty.
        text = next((p for p in profiles if p.field is ColumnRole.TEXT), text if len(ranked) == 1 else None)
    if text is None or not rows:
        return None
    found = Columns(text.column, child=named["child"], statements=text.statements, words=text.words)
    _find_story(header, found, named["text"] is None)
    ids = _id_columns([p for p in profiles if p is not text and p.column not in found.story], text)
    found.id = named["id"] if named["id"] is not None or choices.id_column == "" else ids[0].column if ids else None
    if choices.alias_column is None:
        found.aliases = [p.column for p in ids if p.column != found.id and p.field is ColumnRole.ID and _is_alias(p)]
    elif named["alias"] is not None:
        found.aliases = [named["alias"]]
    for profile in profiles:
        if profile.field and profile.column not in (found.text, found.id):
            found.by_field.setdefault(profile.field, profile.column)
            if profile.field is ColumnRole.TYPE and _tells_types_apart(profile):
                found.types.append(profile.column)
    rivals = [p for p in ranked if p is not text and p.field in (ColumnRole.TEXT, ColumnRole.FLOW, None)]
    rivals = [p for p in rivals if not _is_copy(p, text)]
    found.other_texts = [p.column for p in rivals if p.words >= 6 and (p.statements >= 0.2 or p.field)]
    if named["text"] is None and rivals and not found.story and rivals[0].text_score > text.text_score - 0.5:
        found.close_rival = rivals[0].column
    return found


def _tells_types_apart(profile: _Profile) -> bool:
    """Not where every object is "Text", as in an export that knows nothing better."""
    kinds = [cell for cell in profile.cells if not is_heading_type(cell)]
    return not kinds or not all(map(is_other_type, kinds))


def holds_retired(table: Table, header: Header, columns: Columns) -> bool:
    """A list of what was removed, rather than requirements of which some were."""
    names = {normal(name) for name in header.given}
    status = columns.by_field.get(ColumnRole.STATUS)
    some = any(is_retired_status(table.cell(row, status)) for row in header.body)
    return some and bool(names & {"removed", "removed in", "deleted in", "reason for removal", "reason for deletion"})


def is_about_document(header: Header, columns: Columns) -> bool:
    """A revision history, a glossary, a legend or a list of tests, going by its headers."""
    names = [normal(name) for name in header.given]
    if mentions_requirements(header.given[columns.text]) and not re.search(r"\bchange", names[columns.text]):
        return False
    text = " | ".join(names)
    history = re.search(r"\b(?:version|revision|rev|issue|change)\b", text) and re.search(r"\bdate\b", text)
    glossary = (
        re.match(r"[ |]*(?:terms?|acronyms?|abbreviations?|keywords?|words?)\b", text) and columns.statements < 0.5
    )
    tests = re.search(r"\bexpected (?:results?|outcome)|\btest steps\b", text) and columns.statements < 0.9
    return bool(
        glossary or tests or (history and columns.statements < 0.5 and (columns.id is None or "change" in text))
    )


def _profile(table: Table, header: Header, column: int, rows: list[int]) -> _Profile:
    cells = [table.cell(row, column) for row in rows]
    values = [cell[:1000] for cell in cells if cell]
    shown = sum(bool(table.shown(row, column)) for row in rows) if table.merged_up else len(values)
    counts = [min(wording.word_count(value), 30) for value in values]
    statements = sum(words > 2 and wording.is_statement(value) for value, words in zip(values, counts, strict=True))
    size = len(values) or 1
    name, weight = field_of(header.given[column])
    return _Profile(
        column, name, weight, cells, values, shown / (len(rows) or 1), sum(counts) / size, statements / size
    )


def _find_story(header: Header, found: Columns, guessing: bool) -> None:
    names = [normal(name) for name in header.given]
    parts = [next((at for at, name in enumerate(names) if re.fullmatch(part, name)), None) for part in _STORY_PARTS]
    if guessing and parts[0] is not None and parts[1] is not None:
        found.story = [part for part in parts if part is not None]
        found.text, found.statements = parts[1], 1.0


def _id_columns(profiles: list[_Profile], text: _Profile) -> list[_Profile]:
    """The columns that could hold the id, best first."""
    scored = []
    for profile in profiles:
        beside = [cell for cell, statement in zip(profile.cells, text.cells, strict=True) if statement]
        values = [cell for cell in beside if cell]
        if not values:
            continue
        values = [value for value in values if field_of(value)[0] is None or is_id(value)] or values
        like_ids = sum(map(is_id, values)) / len(values)
        # A cell that is merged down over several statements does not tell them apart.
        rows_per_cell = profile.filled * len(profile.cells) / len(profile.values)
        distinct = len(set(values)) / max(len(values), min(len(values) * rows_per_cell, len(beside)))
        coverage = max(sum(map(bool, beside)) / len(beside), profile.filled)
        if profile.field is ColumnRole.ID:
            fits = like_ids >= 0.5 or profile.words <= (3 if profile.weight >= 2 else 1.2)
            name = profile.weight
        else:
            # "Requirement" may head the ids, and "Section" the paragraph numbers.
            usable = profile.field in (None, ColumnRole.TEXT, ColumnRole.TITLE, ColumnRole.SECTION)
            fits = usable and like_ids >= 0.7 and distinct >= 0.7 and coverage >= 0.5
            fits = fits and (
                profile.column < text.column or not any(value.replace(".", "").isdigit() for value in values)
            )
            name = 0
        if fits:
            lettered = sum(not value.replace(".", "").isdigit() for value in values) / len(values)
            score = name + like_ids + 3 * distinct + 3 * coverage + 0.25 * lettered - 0.03 * profile.column
            scored.append((score, profile))
    if _starts_with_ids(text):
        scored = [
            (score, profile) for score, profile in scored if profile.field is ColumnRole.ID and profile.weight >= 2
        ]
    return [profile for _, profile in sorted(scored, key=lambda pair: -pair[0])]


def _is_copy(profile: _Profile, text: _Profile) -> bool:
    """Exports often hold the text twice, plain and formatted."""
    same = sum(one[:15] == other[:15] for one, other in zip(profile.cells, text.cells, strict=True) if one)
    return same > len(profile.values) / 2


def _starts_with_ids(text: _Profile) -> bool:
    return sum(split_label(Text(value))[0].kind is LabelKind.NAME for value in text.values[:20]) > 0.8 * len(
        text.values[:20]
    )


def _is_alias(profile: _Profile) -> bool:
    """Another name for the same row, and no mere count of the rows."""
    counts_rows = profile.weight < 2 and all(value.isdigit() for value in profile.values)
    return not counts_rows and len(set(profile.values)) >= 0.9 * len(profile.values)
