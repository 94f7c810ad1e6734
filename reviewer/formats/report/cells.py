"""Makes the cells that the first page and the details share."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from unicodedata import east_asian_width

from reviewer.formats.report.blocks import Badge, Bar, Cell, Colour, Figure, Link, Run
from reviewer.formats.writing.labels import heading_of
from reviewer.formats.writing.text import Stretch
from reviewer.model.grade import Grade, document_grade
from reviewer.model.report import Report, ReportRow

OF_TIER = {1: Colour.TIER1, 2: Colour.TIER2, 3: Colour.TIER3}
OF_LETTER = {"A": Colour.GOOD, "B": Colour.TIER3, "C": Colour.TIER2, "D": Colour.TIER1, "E": Colour.CRITICAL}

Graded = Sequence[tuple[ReportRow, Grade]]


def section_rows(report: Report, rows: Graded, limit: int) -> list[tuple[int, float, list[Cell]]]:
    """Each with the number and the share of its flagged requirements. A document without sections has none."""
    heading, sections = heading_of(report), dict[tuple[str, tuple[str, str]], list[Grade]]()
    for entry, grade in rows:
        sections.setdefault((heading(entry), (entry.row.document, entry.row.imported.section)), []).append(grade)
    lines = []
    for (title, key), grades in sections.items():
        flagged = sum(bool(grade.standing) for grade in grades)
        name = [Run(short(title or "(No section)", limit), link=Link(section=key))]
        bar = Bar(grade_bar(grades, Colour.LINE).parts[::-1])
        cells: list[Cell] = [badge(document_grade(grades)), name, bar, figure(flagged, len(grades))]
        lines.append((flagged, flagged / len(grades), cells))
    return lines if any(title for title, _ in sections) else []


def grade_bar(grades: Sequence[Grade], unflagged: Colour = Colour.GOOD) -> Bar:
    letters, colours = Counter(grade.letter for grade in grades), OF_LETTER | {"A": unflagged}
    return Bar([(letters[letter] / len(grades), colours[letter]) for letter in sorted(letters)])


def badge(grade: Grade) -> Badge:
    return Badge(grade.letter, OF_LETTER[grade.letter])


def figure(*counts: int) -> Figure:
    return Figure(" of ".join(f"{count:,}" for count in counts))


def id_of(entry: ReportRow, limit: int = 200) -> Run:
    return Run(short(entry.row.id, limit), is_bold=True, link=Link(row=entry.row.key))


def runs(stretches: Iterable[Stretch], colour: Colour = Colour.TEXT) -> list[Run]:
    return [Run(one.text, OF_TIER[one.tier] if one.tier else colour, is_marked=bool(one.tier)) for one in stretches]


def muted(text: str) -> Run:
    return Run(text, Colour.MUTED)


def short(text: str, limit: int) -> str:
    """On one line, and cut after a word unless that loses much."""
    text = re.sub(r"\s+", " ", text)
    if not text.isascii() and any(east_asian_width(one) == "W" for one in text[:limit]):
        limit = limit * 3 // 5
    end = text.rfind(" ", limit * 3 // 4, limit + 1)
    return text if len(text) <= limit else f"{text[: end if end > 0 else limit]}…"
