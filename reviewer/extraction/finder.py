"""From a walk's blocks to a specification."""

import textwrap
from collections import Counter
from dataclasses import replace

from reviewer.extraction.assembly import assemble
from reviewer.extraction.fragment import Basis, Fragment, place_under_headings
from reviewer.extraction.gathering import gather
from reviewer.extraction.marks import apply_marks
from reviewer.extraction.outline import build_outline
from reviewer.extraction.paragraphs import LabelledParagraph, read_lines
from reviewer.extraction.selection import select
from reviewer.extraction.tables import TableReader, TableReading, unframed
from reviewer.formats.reading import wording
from reviewer.formats.reading.blocks import Block, PageTable, Paragraph, Table, Walk
from reviewer.formats.reading.limits import Meter
from reviewer.formats.reading.source import Unreadable
from reviewer.model.specification import (
    Doubt,
    DoubtKind,
    ImportChoices,
    Layout,
    Mark,
    Passage,
    Requirement,
    Role,
    Source,
    Specification,
)


def find_requirements(source: Source, walk: Walk, choices: ImportChoices, meter: Meter) -> Specification:
    blocks = list(unframed(walk.blocks))
    tables = [block for block in blocks if isinstance(block, Table)]
    styles = Counter(
        block.style for block in blocks if isinstance(block, Paragraph) and block.style and not block.aside
    )
    _check_styles(choices, styles)
    reader = TableReader(tables, choices, meter)
    readings = {table: reader.read(table) for table in tables}
    meter.sorted(0.3)
    fragments = _in_order(blocks, readings, meter)
    meter.sorted(0.5)
    place_under_headings(fragments)
    doubts = select(fragments, tuple(style.casefold() for style in choices.styles))
    unused_marks = apply_marks(fragments, choices.marks)
    place_under_headings(fragments)

    counts = Counter(fragment.table for fragment in fragments if fragment.role is Role.REQUIREMENT)
    used = [table for table in tables if counts[table.name]]
    sheets = {table.name for table in used if table.is_sheet}
    requirements, passages = assemble(fragments, sheets if len(sheets) > 1 else set(), meter)
    columns = dict.fromkeys(name for table in used for name in readings[table].column_names)
    for requirement in requirements:
        if len(requirement.columns) != len(columns) or not sheets:
            columns.update(dict.fromkeys(name for name, _ in requirement.columns))
    noted = [readings[table].doubt for table in used if readings[table].doubt][:3]
    chosen = (fragment for fragment in fragments if fragment.role is Role.REQUIREMENT)
    doubtful = [(made, fragment.doubt) for made, fragment in zip(requirements, chosen, strict=True) if fragment.doubt]
    if doubtful:
        noted.append(_doubt_note(doubtful))
    layout = Layout(
        tuple(
            replace(reading.layout, requirements=counts[table.name])
            for table, reading in readings.items()
            if table.rows
        ),
        tuple(styles.most_common()),
        (*(Doubt(DoubtKind.LEFT_OUT, doubt) for doubt in doubts), *(Doubt(DoubtKind.KEPT, doubt) for doubt in noted))
        if requirements
        else (Doubt(DoubtKind.NOTHING_FOUND, "No requirements were found."),),
        tuple((requirement.key, doubt) for requirement, doubt in doubtful),
    )
    notes = [*walk.warnings, *walk.notes, *noted, *_table_notes(readings, counts, choices), *_passage_notes(passages)]
    if unused_marks:
        notes.append(_marks_note(unused_marks))
    if not requirements:
        notes.append("No requirements were found.")
    return Specification(source, choices, tuple(requirements), tuple(columns), tuple(passages), tuple(notes), layout)


def _doubt_note(doubtful: list[tuple[Requirement, str]]) -> str:
    ids = ", ".join(requirement.id for requirement, _ in doubtful[:5]) + ", …" * (len(doubtful) > 5)
    return f"Kept in doubt: {len(doubtful):,} ({ids}). Leave out those that are no requirements."


def _marks_note(unused: list[Mark]) -> str:
    first = textwrap.shorten(unused[0].id or unused[0].text, 60, placeholder="…")
    which = f' The first names "{first}".' if first else ""
    return f"Choices about single passages that fit no passage: {len(unused):,}.{which}"


def _check_styles(choices: ImportChoices, styles: Counter[str]) -> None:
    for style in choices.styles:
        if style.casefold() not in map(str.casefold, styles):
            advice = f"Choose one of: {', '.join(list(styles)[:30])}" if styles else "Leave that choice out"
            raise Unreadable(f'it has no paragraph in the style "{style}". {advice}')


def _in_order(blocks: list[Block], readings: dict[Table, TableReading], meter: Meter) -> list[Fragment]:
    lines_of = iter(read_lines([block for block in blocks if isinstance(block, Paragraph)], meter))
    fragments: list[Fragment] = []
    lines: list[LabelledParagraph] = []
    after_table = False
    for block in blocks:
        if isinstance(block, Table):
            fragments += readings[block].fragments
            for unseen in block.unseen() if isinstance(block, PageTable) else ():
                reason = unseen.aside.value if unseen.aside else ""
                fragments.append(Fragment(unseen.text, unseen.location, reason, reason=reason, table=block.name))
            after_table |= any(fragment.basis is Basis.TABLE for fragment in readings[block].fragments)
            continue
        for line in next(lines_of):
            line.follows_table, after_table = after_table, False
            lines.append(line)
            fragments.append(line.fragment)
    build_outline(lines)
    gather(lines)
    return fragments


def _table_notes(readings: dict[Table, TableReading], counts: Counter[str], choices: ImportChoices) -> list[str]:
    notes = []
    if skipped := [f'"{table.name}"' for table in readings if table.is_sheet and table.rows and not counts[table.name]]:
        notes.append(f"Sheets from which no requirement was taken: {', '.join(skipped)}.")
    last_row = max((table.numbers[-1] for table in readings if table.numbers), default=0)
    if choices.header_row and 0 < last_row <= choices.header_row:
        notes.append(f"Row {choices.header_row:,} was chosen as the header, but no table goes past row {last_row:,}.")
    for table, reading in readings.items():
        if counts[table.name] and table.hidden_rows:
            notes.append(f'Hidden rows of "{table.name}" were read like the others: {len(table.hidden_rows):,}.')
        if counts[table.name] and table.is_sheet and reading.layout.child_columns and not choices.child_column:
            name = reading.layout.child_columns[0]
            notes.append(f'The column "{name}" also holds statements. It can be checked as child rows.')
    return notes


def _passage_notes(passages: list[Passage]) -> list[str]:
    notes = []
    retired = Counter(
        p.reason for p in passages if p.reason.startswith(("struck", "hidden", "its status", "its text cell"))
    )
    notes += [f"Left out ({reason}): {count:,}." for reason, count in retired.items()]
    obliging = [passage for passage in passages if passage.obliges]
    for words, is_binding in (('"shall" or "must"', True), ('"should" or "will"', False)):
        if left := [passage for passage in obliging if wording.obliges(passage.text) is is_binding]:
            reasons = Counter(passage.reason for passage in left)
            why = "; ".join(f"{reason} ({count:,})" for reason, count in reasons.most_common(6))
            counted = (
                f"1 passage that says {words} was"
                if len(left) == 1
                else f"{len(left):,} passages that say {words} were"
            )
            notes.append(f"{counted} left out. Why: {why}. The first is at {left[0].location}.")
    return notes
