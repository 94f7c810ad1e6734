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
    PART = "part"  # only in a mark: it continues the requirement above it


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
    look: str = ""  # equal for passages that look alike: the same style, label, table and shape of id
    obliges: bool = False  # it was left out, though it says "shall", "must", "should" or "will"
    anchors: tuple[Anchor, ...] = ()  # only where it is no requirement
    table: str = ""  # the name of the table or sheet that it is a row of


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
    until: str | None = (
        None  # it holds from `text` on, up to the passage before this; "" is the document's start or end
    )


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
    id_examples: tuple[str, ...] = ()  # ids as the document shows them; whatever has the shape of one is an id too
    joined_id_columns: tuple[str, ...] = ()  # the id is these cells together, in place of `id_column`
    joined_text_columns: tuple[str, ...] = ()  # likewise the statement, in place of `text_column`
    obligation_words: tuple[str, ...] = ()  # the profile's, beyond "shall" and "must"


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
    joined_id_columns: tuple[str, ...] = ()
    joined_text_columns: tuple[str, ...] = ()


class DoubtKind(StrEnum):
    """The gravest come first."""

    NOTHING_FOUND = "nothing found"
    UNREAD = "unread"  # the format's reader had to guess, or could not read a part
    UNUSED_CHOICE = "unused choice"  # something that the analyst said fits nothing
    NO_OBLIGATIONS = "guessed"  # no wording shows which passages are the requirements
    MISSING_IDS = "missing ids"  # rows lack the ids that the document seems to have
    UNUSED_IDS = "unused ids"  # ids stand in passages that became no row of their own
    LEFT_OUT = "left out"  # passages that read as requirements
    REPEATED_IDS = "repeated ids"
    GAPS = "gaps"  # in a numbering
    SHORT = "short statements"
    LONG = "long statements"  # which may hold several requirements
    RIVAL_COLUMN = "rival column"
    KEPT = "kept in doubt"  # rows that may be no requirements


@dataclass(frozen=True, slots=True)
class Doubt:
    """Something that the analyst should look at before importing."""

    kind: DoubtKind
    message: str  # whole sentences: what was seen, and what to do about it
    passages: tuple[int, ...] = ()  # where to look, as indexes into `Specification.passages`
    table: str = ""  # the table or sheet whose columns are in doubt


@dataclass(frozen=True, slots=True)
class Layout:
    """What the reader guessed, and what else the analyst could choose."""

    tables: tuple[TableLayout, ...] = ()
    styles: tuple[tuple[str, int], ...] = ()  # paragraph styles, each with its number of paragraphs
    doubts: tuple[Doubt, ...] = ()  # the gravest first; empty when the guess is sure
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
