"""A specification as a reader found it. Offsets are Unicode code points, here and everywhere."""

from dataclasses import dataclass, field
from enum import StrEnum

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
    rationale_anchors: tuple[Anchor, ...] = ()


class Role(StrEnum):
    """What a passage is to the review."""

    REQUIREMENT = "requirement"
    HEADING = "heading"
    NOTE = "note"
    LEFT_OUT = "left out"


@dataclass(frozen=True, slots=True)
class Passage:
    """A paragraph or row of the source, in reading order. Those that are no requirement are its context."""

    text: str
    location: str = ""
    section: str = ""
    requirement: str | None = None  # the key of the requirement that it became, or became a part of
    role: Role = Role.LEFT_OUT
    reason: str = ""  # why it is no requirement of its own, for people
    id: str = ""  # the id or number that the document shows beside it
    look: str = ""  # equal for passages that look alike: the same style, table and shape of id
    obliges: bool = False  # it was left out, though it says "shall", "must", "should" or "will"
    anchors: tuple[Anchor, ...] = ()  # only where it is no requirement


@dataclass(frozen=True, slots=True)
class Mark:
    """The analyst's word on what one passage is or, with `look`, on what all that look like it are.

    It names the passage by content, so that it still holds in the next revision.
    """

    role: Role
    text: str = ""
    id: str = ""
    occurrence: int = 0  # among the passages with this id and text
    look: str = ""


@dataclass(frozen=True, slots=True)
class ImportChoices:
    """What the analyst told the reader; it guesses the rest. Stored with each revision as JSON."""

    sheet: str | None = None
    id_column: str | None = None  # a header or a letter, as are the other columns; "" for no column
    text_column: str | None = None
    header_row: int | None = None  # counted from 1; 0 for no header
    child_column: str | None = None  # a second text column, whose cells become rows under the requirement
    alias_column: str | None = None
    tables: tuple[str, ...] = ()  # read just these of the tables or sheets; ("",) for none
    styles: tuple[str, ...] = ()  # of the paragraphs, read just those in these styles
    marks: tuple[Mark, ...] = ()  # a later one overrules an earlier one


@dataclass(frozen=True, slots=True)
class TableLayout:
    """How a table or sheet was understood."""

    name: str
    rows: int
    requirements: int
    is_sheet: bool = False
    header_row: int = 0
    columns: tuple[str, ...] = ()
    id_column: str = ""
    text_column: str = ""
    alias_columns: tuple[str, ...] = ()
    child_columns: tuple[str, ...] = ()  # other columns that hold statements


@dataclass(frozen=True, slots=True)
class Layout:
    """What the reader guessed, and what else the analyst could choose."""

    tables: tuple[TableLayout, ...] = ()
    styles: tuple[tuple[str, int], ...] = ()  # paragraph styles, each with its number of paragraphs
    doubts: tuple[str, ...] = ()  # empty when the guess is sure
    kept_in_doubt: tuple[tuple[str, str], ...] = ()  # the key of each such requirement, and what speaks against it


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
    layout: Layout = Layout()  # for the import preview; not stored
