"""From a walk's blocks to a specification: segment, outline, group, decide, assemble."""

import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from reviewer.extraction.assembly import Assembly
from reviewer.extraction.candidate import Candidate, Origin, Reason
from reviewer.extraction.conventions import Conventions, learned_schemes
from reviewer.extraction.doubts import counted_names, find_doubts
from reviewer.extraction.marks import Marks, shown_text
from reviewer.extraction.outline import outlined
from reviewer.extraction.paragraphs import ParagraphReader
from reviewer.extraction.parameters import with_tables
from reviewer.extraction.rearranged import Transposed, rearranged
from reviewer.extraction.records import grouped
from reviewer.extraction.sections import Sections
from reviewer.extraction.selection import Selection
from reviewer.extraction.tables import TableReader, TableReading, unframed
from reviewer.formats.reading import limits
from reviewer.formats.reading.blocks import Aside, Block, PageTable, Paragraph, Table, Walk
from reviewer.formats.reading.labels import LabelKind
from reviewer.formats.reading.source import Unreadable
from reviewer.formats.reading.wording import opens_with_need
from reviewer.model.specification import Doubt, DoubtKind, ImportChoices, Layout, Mark, Role, Source, Specification

_COUNTED = (Aside.STRUCK, Aside.HIDDEN, Reason.STATUS, Reason.EMPTY, Reason.VACANT, Reason.REPEAT, Reason.USE_CASE)
_NOTHING = "No requirements were found."


def find_requirements(source: Source, walk: Walk, choices: ImportChoices, meter: limits.Meter) -> Specification:
    texts = [block.text.value for block in walk.blocks if isinstance(block, Paragraph) and not block.aside]
    conventions, marks = Conventions(choices, learned_schemes(texts)), Marks(choices)
    blocks = list(unframed(walk.blocks, conventions))
    if choices.header_row is None:
        blocks = [rearranged(block) if isinstance(block, Table) else block for block in blocks]
    tables = {block.name: block for block in blocks if isinstance(block, Table)}
    styles = Counter(b.style for b in blocks if isinstance(b, Paragraph) and b.style and not b.aside)
    _check_styles(choices, styles)
    reader = TableReader([block for block in blocks if isinstance(block, Table)], choices, conventions, meter)
    readings = {block: reader.read(block) for block in blocks if isinstance(block, Table)}
    meter.sorted(0.3)
    lines, parents = outlined(marks.on_passages(list(_in_order(blocks, readings, conventions, meter))))
    meter.sorted(0.5)
    records, parents = grouped(lines, parents, marks)
    sections = Sections(records)
    selection = Selection(records, parents, sections, by_style=bool(choices.styles))
    meter.sorted(0.7)

    extended = with_tables(records, selection.verdicts, tables)
    owners = {line: record for record in records for line in record.passages}
    owners |= {line: record for record, whole in extended.items() for line in whole.passages}
    chosen = [r for r in records if selection.verdicts[r].role is Role.REQUIREMENT and owners[r.passages[0]] is r]
    limits.check_requirements(len(chosen))
    counts = Counter(record.table for record in chosen)
    used = {table: reading for table, reading in readings.items() if counts[table.name]}
    sheets = {table.name for table in used if table.is_sheet}
    assembly = Assembly(chosen, parents, sections, sheets if len(sheets) > 1 else set())
    made = assembly.requirements(extended, meter)
    passages = tuple(assembly.passage(one, r := owners[one], selection.verdicts[r], made.get(r)) for one in lines)
    columns = dict.fromkeys(name for reading in used.values() for name in reading.column_names)
    columns |= dict.fromkeys(name for requirement in made.values() for name, _ in requirement.columns)

    places = {line: at for at, line in enumerate(lines)}
    doubts = [Doubt(DoubtKind.UNREAD, warning) for warning in walk.warnings]
    doubts += (Doubt(DoubtKind.UNUSED_CHOICE, one) for one in _unused_choices(choices, marks, lines, readings))
    doubts += [Doubt(DoubtKind.NOTHING_FOUND, _NOTHING)] * (not made)
    for kind, message, about in find_doubts(selection, made):
        doubts.append(Doubt(kind, message, tuple(sorted(places[_handle(record, record in made)] for record in about))))
    doubts += [reading.doubt for reading in used.values() if reading.doubt][:3]
    kept = {record: why for record in chosen if (why := selection.verdicts[record].why)}
    layout = Layout(
        tuple(replace(one.layout, requirements=counts[table.name]) for table, one in readings.items() if table.rows),
        tuple(styles.most_common()),
        tuple(sorted(doubts, key=lambda doubt: list(DoubtKind).index(doubt.kind))),
        tuple((made[record].key, why) for record, why in kept.items()),
    )
    notes = [*walk.notes, *_table_notes(readings, counts, choices)]
    if kept and all(doubt.kind is not DoubtKind.KEPT for doubt in doubts):
        notes.append(f"Kept in doubt: {counted_names([made[record].id for record in kept])}.")
    notes += _passage_notes([line for line in lines if owners[line] not in made], owners, selection)
    return Specification(source, choices, tuple(made.values()), tuple(columns), passages, tuple(notes), layout)


def _handle(record: Candidate, is_made: bool) -> Candidate:
    """The passage to point at. To include a record whole, the analyst must mark the line that has its id."""
    named = (line for line in record.passages if line.kind is LabelKind.NAME and not is_made)
    return next(named, record.passages[0])


def _check_styles(choices: ImportChoices, styles: Counter[str]) -> None:
    for style in choices.styles:
        if style.casefold() not in map(str.casefold, styles):
            advice = f"Choose one of: {', '.join(list(styles)[:30])}" if styles else "Leave that choice out"
            raise Unreadable(f'it has no paragraph in the style "{style}". {advice}')


def _unused_choices(
    choices: ImportChoices, marks: Marks, lines: list[Candidate], tables: Iterable[Table]
) -> Iterator[str]:
    if unused := marks.unused:
        first = textwrap.shorten(_name_of(unused[0]), 60, placeholder="…")
        others = f" Other choices that match nothing: {len(unused) - 1:,}." * (len(unused) > 1)
        advice = " A made-up id such as #1 names no passage: give its text." * first.startswith("#")
        yield f'No passage matches "{first}", so that choice had no effect.{advice}{others}'
    for example in choices.id_examples:
        is_taught = Conventions(ImportChoices(id_examples=(example,))).is_taught
        if not any(is_taught(line.id) for line in lines):
            yield f'No id like "{example}" was found before or after a statement, or in a column.'
    last_row = max((table.numbers[-1] for table in tables if table.numbers), default=0)
    if choices.header_row and 0 < last_row <= choices.header_row:
        yield f"Row {choices.header_row:,} was chosen as the header, but no table goes past row {last_row:,}."


def _name_of(mark: Mark) -> str:
    return mark.id or mark.look or " to ".join(filter(None, (mark.text, mark.until)))


def _in_order(
    blocks: list[Block], readings: dict[Table, TableReading], conventions: Conventions, meter: limits.Meter
) -> Iterator[Candidate]:
    reader = ParagraphReader([block for block in blocks if isinstance(block, Paragraph)], conventions, meter)
    for block in blocks:
        meter.tick()
        yield from filter(shown_text, readings[block].candidates if isinstance(block, Table) else reader.read(block))
        if isinstance(block, PageTable):
            unseen = (line for paragraph in block.unseen() for line in reader.read(paragraph))
            yield from (replace(line, origin=Origin.LOOSE_ROW, table=block.name) for line in unseen)


def _table_notes(readings: dict[Table, TableReading], counts: Counter[str], choices: ImportChoices) -> Iterator[str]:
    if skipped := [f'"{table.name}"' for table in readings if table.is_sheet and table.rows and not counts[table.name]]:
        yield f"Sheets from which no requirement was taken: {', '.join(skipped)}."
    for table, reading in readings.items():
        if counts[table.name] and isinstance(table, Transposed):
            yield f'"{table.name}" was read across, with a requirement in each column.'
        if counts[table.name] and table.hidden_rows:
            yield f'Hidden rows of "{table.name}" were read like the others: {len(table.hidden_rows):,}.'
        if counts[table.name] and table.is_sheet and reading.layout.child_columns and not choices.child_column:
            name = reading.layout.child_columns[0]
            yield f'The column "{name}" also holds statements. It can be checked as child rows.'


def _passage_notes(lines: list[Candidate], owners: dict[Candidate, Candidate], selection: Selection) -> Iterator[str]:
    """Counts what was left out."""
    verdicts = {line: selection.verdicts[owners[line]] for line in lines}
    counted = Counter(
        v.why for line, v in verdicts.items() if v.reason in _COUNTED and owners[line].passages[0] is line
    )
    yield from (f"Left out ({why}): {count:,}." for why, count in counted.items())
    for words, left in (
        ('"shall" or "must"', [line for line in lines if line.binds]),
        ('"should" or "will"', [line for line in lines if line.modal and not line.binds]),
        ('"needs to" or "has to"', [line for line in lines if not line.modal and opens_with_need(line.text.value)]),
    ):
        if left:
            reasons = Counter(verdicts[line].why for line in left)
            why = "; ".join(f"{reason} ({count:,})" for reason, count in reasons.most_common(6))
            which = f"{len(left):,} passages that say {words} were" if left[1:] else f"1 passage that says {words} was"
            yield f"{which} left out. Why: {why}. The first is at {left[0].location}."
