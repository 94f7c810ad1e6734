"""Finds a glossary in a sheet, or in the definitions of a specification."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise

from reviewer.formats.detection import format_of
from reviewer.formats.reading.blocks import Block, Paragraph, Table
from reviewer.formats.reading.limits import Meter
from reviewer.formats.reading.source import reading
from reviewer.formats.reading.text import Text
from reviewer.model.errors import ReviewerError
from reviewer.model.finding import normal_phrase
from reviewer.model.progress import Progress, silent
from reviewer.model.specification import Source

Entry = tuple[str, str]

_TITLE = re.compile(
    r"\b(?:glossary|definitions|terminology|acronyms?|abbreviations?|terms(?! of| (?:and|&) conditions)|vocabulary)\b",
    re.I,
)
_TERM_HEADER = re.compile(r"\b(?:term|word|phrase|acronym|abbreviation|abbr|concept|expression)s?\b", re.I)
_MEANING_HEADER = re.compile(r"\b(?:definition|meaning|description|explanation|expansion|stands for|full)", re.I)
_DEFINED = re.compile(r"(.{1,80}?)(?:\s*[:\t=]\s*|\s+[-–—]\s+|\s*[–—]\s*|\s+means\s+)(\S.*)", re.S)
_OBLIGES = re.compile(r"\b(?:shall|must|should)\b", re.I)
_NO_TERM = re.compile(r"\[|(?:note|example|source|table|figure|see)\b", re.I)
_NO_NAME = re.compile(r"\.{4}| (?:may|will|can|is|are) ")  # a line of the contents, or the start of a sentence
_BULLET = re.compile(r"\A[•▪◦·*\ue000-\uf8ff\s]+")
_LONGEST_TERM = 8  # words
_MOST_COLUMNS = 3  # of a list without headers
_HEADER_ROWS = 10  # a title may stand above the header


def read_glossary(source: Source, progress: Progress = silent, *, is_specification: bool = False) -> dict[str, str]:
    """From a specification, only terms that it defines are taken."""
    with reading(source.name):
        blocks = format_of(source).walk(source.data, Meter(progress)).blocks
    entries = list(_entries(blocks))
    entries = [entry for entry in entries if entry[1].strip()] if is_specification else entries or _bare_list(blocks)
    glossary = merged({}, {name: " ".join(said.split()) for term, said in entries for name in _names(term)})
    if not glossary:
        raise ReviewerError(
            f"No glossary was found in {source.name}. It needs a table headed Term and Definition, "
            "or terms under a heading such as Glossary or Definitions."
        )
    return glossary


def merged(glossary: Mapping[str, str], added: Mapping[str, str]) -> dict[str, str]:
    """A term that is there already keeps its spelling, and its definition if it has one."""
    result = dict(glossary)
    spellings = {normal_phrase(term): term for term in glossary}
    for term, definition in added.items():
        if term.strip():
            known = spellings.setdefault(normal_phrase(term), term)
            result[known] = result.get(known) or definition
    return result


def _names(term: str) -> tuple[str, ...]:
    """A term with its acronym in brackets is two."""
    term = " ".join(_BULLET.sub("", term).split()).strip('“”":')
    both = re.fullmatch(r"(.+) \(([A-Z][A-Za-z]?[A-Z&]{1,8})\)", term)
    return both.groups() if both else (term,)


def _entries(blocks: list[Block]) -> Iterator[Entry]:
    level = None  # of the glossary heading that is open
    subheading = ""  # standards give each term a heading of its own
    for block in blocks:
        if isinstance(block, Table):
            yield from _table_entries(block, is_titled=level is not None or bool(_TITLE.search(block.name)))
            continue
        text = block.text.value.strip()
        if block.aside or not text:
            continue
        is_heading = block.heading or (block.bold and _is_term(text) and not _DEFINED.fullmatch(text))
        if is_heading and _TITLE.search(text) and not (level and block.heading > level):
            level, subheading = block.heading, ""
        elif is_heading and level is not None:
            is_inside = block.heading > level if block.heading else True
            level, subheading = (level, text) if is_inside and level else (None, "")
        elif level is not None:
            if subheading and not _TITLE.search(subheading) and _is_term(subheading):
                yield re.sub(r"^[\d.]+\s+", "", subheading), text
            else:
                items = (_DEFINED.fullmatch(item) for item in _items(block.text) if not _NO_TERM.match(item))
                yield from ((defined[1], defined[2]) for defined in items if defined and _is_term(defined[1]))
            subheading = ""


def _items(text: Text) -> list[str]:
    """A paragraph's entries. A list of terms in small letters looks like a wrapped sentence, so it arrives as one."""
    starts = (anchor.start for above, anchor in pairwise(text.anchors) if anchor.place != above.place)
    pieces = (text.value[start:end] for start, end in pairwise([0, *starts, len(text.value)]))
    lines = [line.strip() for piece in pieces for line in piece.splitlines() if line.strip()]
    if not lines or not (separator := _separator(lines[0])):
        return lines if all(_is_term(line) or _separator(line) for line in lines) else [text.value.strip()]
    items: list[list[str]] = []
    for line in lines:
        if _separator(line) == separator:
            items.append([])
        items[-1].append(line)
    return [" ".join(item) for item in items]


def _separator(line: str) -> str:
    """What stands between the term and its definition; nothing if the line is no entry."""
    defined = _DEFINED.fullmatch(line)
    return line[defined.end(1) : defined.start(2)].strip(" ") if defined and _is_term(defined[1]) else ""


def _table_entries(table: Table, is_titled: bool) -> Iterator[Entry]:
    for number, cells in enumerate(table.rows[:_HEADER_ROWS]):
        short = [(column, cell) for column, cell in enumerate(cells) if len(cell.split()) <= 4]
        term = next((column for column, cell in short if _TERM_HEADER.search(cell)), None)
        meaning = next((column for column, cell in short if column != term and _MEANING_HEADER.search(cell)), None)
        if term is not None and meaning is not None:
            yield from _rows(table, number + 1, term, meaning)
            return
    if is_titled:
        yield from _headless(table)


def _headless(table: Table) -> Iterator[Entry]:
    used = sorted({column for cells in table.rows for column, cell in enumerate(cells) if cell})
    used = [column for column in used if any(_is_term(table.cell(row, column)) for row in range(len(table.rows)))][:1]
    for term in used:
        if _MEANING_HEADER.fullmatch(table.cell(0, term)):  # the column of terms is missing or empty
            return
        is_header = _MEANING_HEADER.match(table.cell(0, term + 1)) or _TITLE.fullmatch(table.cell(0, term))
        is_header = is_header or _TERM_HEADER.fullmatch(table.cell(0, term))
        yield from _rows(table, int(bool(is_header)), term, term + 1)


def _rows(table: Table, first: int, term: int, meaning: int) -> Iterator[Entry]:
    for row in range(first, len(table.rows)):
        if _is_term(table.cell(row, term)) and (row, term) not in table.struck:
            yield table.cell(row, term), table.cell(row, meaning)


def _bare_list(blocks: list[Block]) -> list[Entry]:
    """A file that holds nothing but terms, with or without their definitions. A list of requirements is none."""
    if len(blocks) == 1 and isinstance(blocks[0], Table):
        is_narrow = blocks[0].is_sheet and all(sum(map(bool, cells)) <= _MOST_COLUMNS for cells in blocks[0].rows)
        entries, count = list(_headless(blocks[0])) if is_narrow else [], len(blocks[0].rows)
    else:
        items = (item for block in blocks if isinstance(block, Paragraph) for item in _items(block.text))
        lines = [line for item in items for line in item.splitlines()]
        pairs = ((found[1], found[2]) if (found := _DEFINED.fullmatch(line)) else (line, "") for line in lines)
        entries, count = [pair for pair in pairs if _is_term(pair[0])], len(lines)
    like_requirements = sum(bool(term[-1].isdigit() or _OBLIGES.search(said)) for term, said in entries)
    is_mostly_terms = len({term for term, _ in entries}) >= 0.8 * (count - 1)  # the labels of a form repeat
    has_chapters = sum(isinstance(block, Paragraph) and bool(block.heading) for block in blocks) > 2
    return entries if is_mostly_terms and like_requirements < len(entries) / 2 and not has_chapters else []


def _is_term(text: str) -> bool:
    is_name = not (_OBLIGES.search(text) or _NO_NAME.search(text))
    return 0 < len(text.split()) <= _LONGEST_TERM and any(map(str.isalpha, text)) and is_name
