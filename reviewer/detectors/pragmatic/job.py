"""What goes into the check: the specification as plain data that can be hashed and sent to another process."""

import functools
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import dropwhile

from reviewer.detectors.detector import Context, Requirements
from reviewer.detectors.pragmatic.results import Evidence
from reviewer.detectors.pragmatic.settings import PragmaticSettings
from reviewer.model.checks import RowInput
from reviewer.model.finding import normal_phrase
from reviewer.model.profile import Profile
from reviewer.model.row import Row
from reviewer.model.specification import Passage, Role

_NOTE_COLUMN = re.compile(r"comment|note|remark|explan|descri|definition|criteri(?:on|a)\b|detail", re.I)
_GLOSSARY = re.compile(r"glossary|definitions|terminology", re.I)
_SENTENCE = re.compile(r"(?: [a-z]\w*,?){3}(?: \w+){0,3}[.:;]|\bmeans\b")
_HISTORY = re.compile(r"(?:document|revision|change|version) (?:history|log|record|control)|^approvals?$", re.I)
_LAST_PART = re.compile(r"[-._][^-._]*$")


@dataclass(frozen=True, slots=True)
class JobRow:
    """A requirement, with what the document says beside it."""

    key: str
    id: str
    row: RowInput
    notes: tuple[str, ...] = ()  # its rationale, and the source's comment columns
    items: tuple[str, ...] = ()  # the texts of the rows that end its sentence
    is_refined: bool = False  # other requirements stand under it
    refines: bool = False

    @property
    def sentence(self) -> str:
        """An item reads as the end of its lead-in."""
        return " ".join([*self.row.lead_ins, self.row.text])


@dataclass(frozen=True, slots=True)
class Contents:
    """All that the specification says."""

    entries: tuple[JobRow, ...]
    prose: tuple[Evidence, ...] = ()  # the passages that are no requirements, in reading order

    @property
    def by_key(self) -> Mapping[str, JobRow]:
        return {entry.key: entry for entry in self.entries}


@dataclass(frozen=True, slots=True)
class Job:
    contents: Contents
    keys: tuple[str, ...]  # of the entries to examine
    profile: Profile
    settings: PragmaticSettings
    may_send: bool = False  # the user has agreed, for this job, to what `consent.disclosure_of` says


def contents_of(context: Context, other: Context | None = None) -> Contents:
    """`other` holds one further document: the one that the requirements came from."""
    entries, documents = _entries(context.state), context.state.documents_in_order()
    several = len(documents) > 1 or other is not None
    prose = [said for each in documents for said in prose_of(context.passages(each), each.name if several else "")]
    if other:
        (document,) = other.state.documents_in_order()
        entries = _joined(entries, _entries(other.state), document.name)
        known = {said.text for said in prose}
        prose += [said for said in prose_of(other.passages(document), document.name) if said.text not in known]
    return Contents(tuple(entries), tuple(prose))


def notes_of(row: Row) -> tuple[str, ...]:
    notes = [row.rationale, *(value for name, value in row.imported.columns if _NOTE_COLUMN.search(name))]
    return tuple(filter(str.strip, notes))


def _entries(state: Requirements) -> list[JobRow]:
    rows = state.live_rows()
    ids = {(row.document, row.id) for row in rows}
    # "IS-070-020" stands under "IS-070".
    parents = {row.key: (row.document, _LAST_PART.sub("", row.id)) for row in rows if _LAST_PART.search(row.id)}
    refined = set(parents.values())
    entries = []
    for row in rows:
        items = tuple(state.rows[key].text for key in state.items_of(row.key))
        given = replace(state.input_of(row), rationale="")
        is_refined = bool(items) or (row.document, row.id) in refined
        refines = bool(given.lead_ins) or parents.get(row.key) in ids
        entries.append(JobRow(row.key, row.id, given, notes_of(row), items, is_refined, refines))
    return entries


def _joined(own: Sequence[JobRow], others: Iterable[JobRow], document: str) -> list[JobRow]:
    """A requirement that both have counts once, with all that its document says beside it."""
    twins = {normal_phrase(entry.row.text): entry for entry in others}
    joined = []
    for entry in own:
        twin = twins.get(normal_phrase(entry.row.text), entry)
        joined.append(
            replace(
                entry,
                notes=tuple(dict.fromkeys([*entry.notes, *twin.notes])),
                items=entry.items or twin.items,
                is_refined=entry.is_refined or twin.is_refined,
                refines=entry.refines or twin.refines,
            )
        )
    known = {normal_phrase(entry.row.text) for entry in own}
    # Each reading makes new keys, which would make every stored result look out of date.
    rest = (entry for text, entry in twins.items() if text not in known)
    return joined + [replace(entry, key=f"context {n}", id=f"{document}, {entry.id}") for n, entry in enumerate(rest)]


@functools.cache
def _idle_reasons() -> frozenset[str]:
    """A definition that is struck through, or a template's example, must not answer a question."""
    # Imported late, so that a project opens without the readers.
    from reviewer.extraction.candidate import Reason
    from reviewer.formats.reading.blocks import Aside

    asides = (Aside.CONTENTS, Aside.GUIDANCE, Aside.HIDDEN, Aside.STRUCK, Aside.SLANTED, Aside.RUNNING)
    return frozenset({Reason.HEADER, *(aside.value for aside in asides)})


def _past_the_cover(passages: Iterable[Passage]) -> Iterator[Passage]:
    """A cover page has titles, names and dates, but no sentence, no requirement and no glossary."""
    rest = dropwhile(
        lambda it: not (it.requirement or _SENTENCE.search(it.text) or _GLOSSARY.search(it.text)), passages
    )
    return (passage for passage in rest if passage.text.strip())


def prose_of(passages: Iterable[Passage], document: str) -> Iterator[Evidence]:
    glossary, term = "", ""  # standards give each term a numbered heading of its own
    for passage in _past_the_cover(passages):
        if passage.requirement or passage.reason in _idle_reasons() or _HISTORY.search(passage.section):
            continue
        if passage.role is Role.HEADING and glossary and passage.id.startswith(f"{glossary}."):
            term = f"{passage.text}: "
            continue
        if passage.role is Role.HEADING:
            glossary, term = passage.id if _GLOSSARY.search(passage.text) else "", ""
        yield Evidence(term + passage.text, ", ".join(filter(None, [document, passage.section, passage.location])))
        term = ""
