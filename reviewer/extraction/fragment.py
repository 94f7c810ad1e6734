"""A paragraph or row on its way to becoming a passage, and perhaps a requirement."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

from reviewer.formats.reading.labels import LabelKind
from reviewer.formats.reading.text import NO_TEXT, Text
from reviewer.model.specification import Role

RATIONALE = "\0rationale"  # in place of the name of a column
UNNUMBERED_DEPTH = 9  # a bold line stands under any real heading
_RATIONALE = re.compile(
    r"(?:\n|(?<=[.;)]) |\t)[ \t]*([\[(])?(?:Rationale?|Justification|RATIONALE) ?(?::|[-–—] |\n)\s*"
)


class Basis(Enum):
    """Why a fragment may be a requirement."""

    NONE = auto()
    CHOSEN = auto()  # the analyst named its table, column or style
    TABLE = auto()  # its table is one of requirements
    LIST = auto()  # its table has ids and descriptions, but nothing says that they are requirements
    NAMED = auto()  # it has an id such as REQ-7, or a requirement style
    PROSE = auto()  # only its wording can tell


class Guess(Enum):
    """What a fragment was left out for, where that does not suffice to drop an obligation."""

    CONTEXT = auto()  # its heading, its wording, or the lack of an id
    LABEL = auto()  # its type, its style or its table calls it something else


@dataclass(slots=True, eq=False)
class Fragment:
    text: Text
    location: str
    look: str
    role: Role = Role.LEFT_OUT
    reason: str = ""
    basis: Basis = Basis.NONE
    id: str = ""
    kind: LabelKind = LabelKind.NONE
    stable: bool = True
    table: str = ""
    style: str = ""
    depth: int = 0  # of a heading
    parent: "Fragment | None" = None  # in the outline of numbers and lists
    host: "Fragment | None" = None  # the requirement that it belongs to, if it is no row of its own
    field: str = ""  # the host's column that it fills; empty when it continues the host's text
    prefix: str = ""  # stands before it in the host's text, or in the case of a field, in its own passage
    heading: "Fragment | None" = None  # the nearest one above it
    section: str = ""  # where its own row names one
    rationale: Text = NO_TEXT
    columns: tuple[tuple[str, str], ...] = ()
    aliases: tuple[str, ...] = ()
    is_child: bool = False  # from a second text column: it stands under its parent, but does not end its sentence
    is_named: bool = False  # its id, its style or its table presents it as a requirement
    guess: Guess | None = None
    doubt: str = ""  # what speaks against a requirement that was kept all the same

    def leave_out(self, reason: str, role: Role = Role.LEFT_OUT, guess: Guess | None = None) -> None:
        self.role, self.reason, self.basis, self.guess = role, reason, Basis.NONE, guess

    def make_heading(self, depth: int) -> None:
        self.leave_out("a heading", Role.HEADING)
        self.depth = depth

    @property
    def title(self) -> str:
        return f"{self.id} {self.text.value}".strip()


def accept(fragments: Iterable[Fragment]) -> None:
    for fragment in fragments:
        fragment.role, fragment.reason = Role.REQUIREMENT, ""


def split_rationale(text: Text) -> tuple[Text, Text]:
    value = text.value
    if ("ational" in value or "ustification" in value or "ATIONAL" in value) and (found := _RATIONALE.search(value)):
        closing = re.search(r"[\])]\.?$", value) if found[1] else None
        return text.cut(0, found.start()).stripped(), text.cut(found.end(), closing.start() if closing else None)
    return text, NO_TEXT


def place_under_headings(fragments: list[Fragment]) -> None:
    """Sets each fragment's heading; a heading's own is the one that it stands under. A new sheet starts afresh."""
    open_headings: list[Fragment] = []
    for fragment in fragments:
        # A heading row holds only within its table.
        while open_headings and open_headings[-1].table and open_headings[-1].table != fragment.table:
            open_headings.pop()
        if fragment.role is Role.HEADING:
            while (
                open_headings
                and open_headings[-1].depth >= fragment.depth
                and open_headings[-1].table == fragment.table
            ):
                open_headings.pop()
        fragment.heading = open_headings[-1] if open_headings else None
        if fragment.role is Role.HEADING:
            open_headings.append(fragment)
