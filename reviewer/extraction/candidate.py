"""A paragraph, a field or a row on its way to becoming a passage, and perhaps a requirement."""

import re
from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from reviewer.extraction.signs import GroupSign
from reviewer.formats.reading.blocks import Aside
from reviewer.formats.reading.labels import LabelKind
from reviewer.formats.reading.names import ColumnRole
from reviewer.formats.reading.text import NO_TEXT, Text
from reviewer.model.specification import Role

UNNUMBERED_DEPTH = 9  # a bold line stands under any real heading
MAX_NESTING = 30
LOOK_DETAIL = " · "  # parts a look's style and shape of id from its label
_RATIONALE = re.compile(
    r"(?:\n|(?<=[.;)]) |\t)[ \t]*([\[(])?(?:Rationale?|Justification|RATIONALE) ?(?::|[-–—] |\n)\s*"
)
_END_OF = r"end[ _-](?:of[ _-])?(?:the )?req(?:uirement|t)?s?(?:[ :_-]+\S*\d[\w.-]*)?"
# Without brackets, or as a bare "[End]", it must follow a finished sentence.
_CLOSING = re.compile(
    rf"(?:[\[(<{{] ?{_END_OF} ?[\])>}}]"
    rf"|(?:^|(?<=\n)|(?<=\.\s))(?:[-–—*=# ]*{_END_OF}[-–—*=# ]*|[\[<{{]end[\]>}}]|∎))\.?$",
    re.I,
)


class Reason(StrEnum):
    """Why a passage is no requirement, in words for people. {} is the candidate's `detail`."""

    HEADING = "a heading"
    NOTE = "a note"
    HEADER = "a title or a header"
    CLOSING = "it marks the end of a requirement"
    TEMPLATE = "a template"
    HELP = "it explains the columns"
    BOILERPLATE = "boilerplate"
    VACANT = "it only holds a number's place"
    STATUS = 'its status is "{}"'
    TYPE = 'its type is "{}"'
    FLAG = "it is flagged as no requirement"
    EMPTY = "its text cell is empty"
    MERGED = "under a merged requirement cell"
    NO_TEXT = "an id with no text"
    REPEAT = "it repeats a requirement"
    NOT_CHOSEN = "its {} was not chosen"
    NO_COLUMN = 'there is no column "{}" here'
    HIDDEN_SHEET = "its sheet is hidden"
    RETIRED_LIST = "a list of retired items"
    RETIRED = "it is listed as retired"
    FRONT_MATTER = "its section is about the document"
    INTRODUCTION = "its section only gives background"
    OTHER_TABLE = "its table does not list requirements"
    USE_CASE = "a use case beside the listed requirements"
    OUTSIDE = "it stands outside the identified requirements"
    WEAK = 'it says only "{}"'
    NO_OBLIGATION = "it states no obligation"
    MARKED = "marked as a {}"
    EXCLUDED = "excluded by the analyst"


class Origin(Enum):
    PARAGRAPH = auto()
    FIELD = auto()  # of a table that describes one requirement
    ROW = auto()  # of a table that has a column of statements
    LOOSE_ROW = auto()  # of any other table


@dataclass(frozen=True, slots=True, eq=False)
class Candidate:
    text: Text  # without its id
    location: str
    look: str
    origin: Origin = Origin.PARAGRAPH
    id: str = ""
    kind: LabelKind = LabelKind.NONE
    number: str = ""  # its place in the outline, where its id is a name
    is_counted: bool = False  # its id is an automatic number
    modal: str = ""  # "shall", "must", "should" or "will"; a profile's own word counts as "shall"
    states: bool = False  # it reads as a requirement on its own
    # What the structure or the analyst has settled. A reason without a role is only a sign against it.
    role: Role | None = None
    reason: Reason | Aside | None = None
    detail: str = ""
    is_marked: bool = False
    # As in "Priority: High".
    label: str = ""
    field: ColumnRole | None = None
    value_start: int = 0
    table: str = ""
    row: int = 0
    style: str = ""
    level: int = 0  # of nesting, where the format states it
    depth: int = 0  # if it is a heading, or set like one
    is_bold: bool = False
    opens: bool = False  # the first field of a form
    is_child: bool = False  # from a second text column: it stands under its row, but does not end its sentence
    group: str = ""  # names the look-alikes with which it is judged
    signs: frozenset[GroupSign] = frozenset()  # what its table or its style says of that group
    section: str = ""  # where its own row names one
    rationale: Text = NO_TEXT
    columns: tuple[tuple[str, str], ...] = ()
    aliases: tuple[str, ...] = ()
    members: tuple["Candidate", ...] = ()  # of a record: what it was made of, the statement first

    @property
    def value(self) -> Text:
        return self.text.cut(self.value_start)

    @property
    def passages(self) -> tuple["Candidate", ...]:
        return self.members or (self,)

    @property
    def binds(self) -> bool:
        return self.modal in ("shall", "must")

    @property
    def has_id(self) -> bool:
        """A bare count, such as the "2." of a list, is none."""
        return self.kind is LabelKind.NAME or (self.kind is LabelKind.NUMBER and not self.id.rstrip(".").isdecimal())


Parents = dict[Candidate, Candidate]  # in the outline of numbers and lists


def is_closing(text: str) -> bool:
    """Only a marker such as "[End of requirement]"."""
    return bool(_CLOSING.match(text))


def split_rationale(text: Text) -> tuple[Text, Text]:
    """The statement and its rationale, both without a closing marker."""
    text, rationale = _at_rationale(text)
    return _unclosed(text), _unclosed(rationale)


def _unclosed(text: Text) -> Text:
    tail = text.value[-60:]
    found = ("end" in tail.lower() or "∎" in tail) and _CLOSING.search(text.value, len(text.value) - len(tail))
    return text.cut(0, found.start()).stripped() if found and found.start() else text


def _at_rationale(text: Text) -> tuple[Text, Text]:
    value = text.value
    if ("ational" in value or "ustification" in value or "ATIONAL" in value) and (found := _RATIONALE.search(value)):
        closing = re.search(r"[\])]\.?$", value) if found[1] else None
        return text.cut(0, found.start()).stripped(), text.cut(found.end(), closing.start() if closing else None)
    return text, NO_TEXT
