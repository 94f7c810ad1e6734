"""Reads a file into a specification.

A format's walk gives paragraphs and tables (`blocks`); `finder` finds the requirements in them.
"""

import re
from collections.abc import Sequence
from dataclasses import fields, replace
from pathlib import Path

from reviewer.extraction.finder import find_requirements
from reviewer.formats.detection import format_of
from reviewer.formats.reading.blocks import Walk
from reviewer.formats.reading.limits import Meter
from reviewer.formats.reading.source import load_source, reading
from reviewer.formats.reading.wrapping import opens_paragraph
from reviewer.host.memory import without_cycle_collection
from reviewer.model.profile import Profile
from reviewer.model.progress import Progress, silent
from reviewer.model.specification import ImportChoices, Mark, Passage, Requirement, Role, Source, Specification

__all__ = [
    "GUESS", "SUFFIXES", "SourceReader", "choices_under", "load_source", "marks_for", "overruled", "read_file",
    "read_pasted", "read_source", "requirement_from",
]  # fmt: skip

SUFFIXES = (
    *(".docx", ".docm", ".doc", ".rtf", ".odt"),
    *(".xlsx", ".xlsm", ".xls", ".ods", ".csv", ".tsv"),
    *(".reqif", ".reqifz", ".pdf", ".md", ".markdown", ".txt", ".html", ".htm", ".mht", ".mhtml"),
)
GUESS = ImportChoices()


def read_file(path: Path, choices: ImportChoices = GUESS, progress: Progress = silent) -> Specification:
    return read_source(load_source(path), choices, progress)


def read_source(source: Source, choices: ImportChoices = GUESS, progress: Progress = silent) -> Specification:
    return SourceReader(source).read(choices, progress)


class SourceReader:
    """Reads one source under any number of choices, and opens its format only the first time."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._walk: Walk | None = None

    def read(self, choices: ImportChoices = GUESS, progress: Progress = silent) -> Specification:
        meter = Meter(progress)
        meter.walked(0)
        with reading(self._source.name), without_cycle_collection():
            self._walk = self._walk or format_of(self._source).walk(self._source.data, meter)
            specification = find_requirements(self._source, self._walk, choices, meter)
        meter.sorted(1)
        return specification


def read_pasted(text: str) -> Specification:
    """Rows or paragraphs from the clipboard. Their source can be read again like any file's."""

    # One column of cells has no blank lines, no numbers and no wrapped lines, and each of its rows counts.
    is_column = all(re.match(r'[A-Z"]', line) and not opens_paragraph(line) for line in text.strip().splitlines()[:100])
    return read_source(Source(f"Pasted rows.{'tsv' if is_column else 'txt'}", text.encode("utf-8", "replace")))


def overruled(stored: ImportChoices, given: ImportChoices) -> ImportChoices:
    """`stored`, but for what `given` does not leave to the guess."""
    values = {field.name: getattr(given, field.name) for field in fields(given)}
    return replace(stored, **{name: value for name, value in values.items() if value != getattr(GUESS, name)})


def choices_under(profile: Profile, given: ImportChoices = GUESS) -> ImportChoices:
    """What the analyst chose, and for the rest what the profile says."""
    own_words = tuple(word for word in profile.obligation_words if word not in Profile().obligation_words)
    return overruled(overruled(profile.import_choices, ImportChoices(obligation_words=own_words)), given)


def requirement_from(passage: Passage) -> Requirement:
    """A passage that was left out, as a requirement. With no id of its own, its location serves."""
    return Requirement(
        passage.id or passage.location,
        passage.text,
        passage.section,
        location=passage.location,
        id_is_stable=False,
        anchors=passage.anchors,
    )


def marks_for(passages: Sequence[Passage], indexes: Sequence[int], role: Role) -> tuple[Mark, ...]:
    """The choices that give those passages the role, in this revision and in later ones."""
    wanted = set(indexes)
    seen: dict[tuple[str, str], int] = {}
    marks = []
    for index, passage in enumerate(passages):
        content = (passage.id, passage.text)
        if index in wanted:
            marks.append(Mark(role, passage.text, passage.id, seen.get(content, 0)))
        seen[content] = seen.get(content, 0) + 1
    return tuple(marks)
