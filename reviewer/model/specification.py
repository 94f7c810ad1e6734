"""A specification as a reader found it. Offsets are Unicode code points, here and everywhere."""

from dataclasses import dataclass, field

from reviewer.model.keys import new_key


@dataclass(frozen=True, slots=True)
class Anchor:
    """Ties `text[start:end]` of a requirement, as imported, to where those characters stand in the source."""

    start: int
    end: int
    place: str  # a cell or a paragraph, as the format's reader names it
    run: int | None = None  # the run within a Word paragraph
    offset: int = 0  # of the first character, within the run or the cell


@dataclass(frozen=True, slots=True)
class Requirement:
    id: str  # as the document shows it; two requirements may share one
    text: str
    section: str = ""
    lead_in: str | None = None  # the key of the earlier requirement whose sentence this one ends
    rationale: str = ""
    location: str = ""  # for people: "Sheet1!D9"
    columns: tuple[tuple[str, str], ...] = ()  # the source's other columns, as (name, value)
    aliases: tuple[str, ...] = ()  # what other id columns call it
    id_is_stable: bool = True  # false for automatic numbers and for ids that we made up
    anchors: tuple[Anchor, ...] = ()
    key: str = field(default_factory=new_key)


@dataclass(frozen=True, slots=True)
class Passage:
    """A paragraph or row of the source, in reading order. Those that are no requirement are its context."""

    text: str
    location: str = ""
    section: str = ""
    requirement: str | None = None  # the key of the requirement that it became


@dataclass(frozen=True, slots=True)
class ImportChoices:
    """What the analyst told the reader; it guesses the rest. Stored with each revision as JSON."""

    sheet: str | None = None
    id_column: str | None = None
    text_column: str | None = None


@dataclass(frozen=True, slots=True)
class Source:
    name: str  # the file's name, without its folder
    data: bytes


@dataclass(frozen=True, slots=True)
class Specification:
    source: Source
    choices: ImportChoices
    requirements: tuple[Requirement, ...]
    columns: tuple[str, ...] = ()  # the names in `Requirement.columns`, unique and in the source's order
    passages: tuple[Passage, ...] = ()
    notes: tuple[str, ...] = ()  # what was skipped, and why
