"""What the reader of an export wrote in it."""

import hashlib
import operator
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum

from reviewer.model.finding import Part


class Field(StrEnum):
    """What a returned value is a value of."""

    TEXT = "text"
    RATIONALE = "rationale"
    STATUS = "status"
    COMMENT = "comment"
    OWN_CELL = "own cell"
    SOURCE_CELL = "source cell"
    DECISION = "state"
    PROPOSAL = "proposed wording"  # an author's, which the analyst has yet to accept
    # Of a finding:
    SEVERITY = "severity"
    OWNER = "owner"
    NOTE = "note"
    RESPONSE = "response"
    ANSWER = "answer"

    @property
    def is_reply(self) -> bool:
        """It is added to a finding's thread, and replaces nothing."""
        return self in (Field.RESPONSE, Field.ANSWER, Field.PROPOSAL)

    @property
    def is_of_finding(self) -> bool:
        return self in (Field.DECISION, Field.SEVERITY, Field.OWNER, Field.NOTE, Field.RESPONSE, Field.ANSWER)


@dataclass(frozen=True, slots=True)
class FindingPlace:
    """A finding as it was exported."""

    rule: str
    part: Part
    start: int
    end: int
    text_digest: str  # of the wording that the offsets point into
    partner: str | None
    basis: str  # or its digest
    key: str = ""  # the finding's, where nothing else shows that the above is undamaged
    number: int | None = None  # of a tracked finding


@dataclass(frozen=True, slots=True)
class ReturnedValue:
    where: str  # for people
    requirement: str  # a key
    finding: FindingPlace | None
    field: Field
    column: str  # its name in the project
    value: str
    was: Callable[[str], bool] = operator.not_  # whether it was exported with that value; by default, empty
    is_changed: bool = True
    is_base_certain: bool = True  # false where the file's record of the export may have been edited with the value
    is_from_author: bool = False


@dataclass(frozen=True, slots=True)
class NotTaken:
    """Something that the file holds and the merge cannot take. It quotes the value, so that nothing is lost."""

    where: str
    value: str
    reason: str


@dataclass(slots=True)
class Feedback:
    values: list[ReturnedValue] = field(default_factory=list)
    problems: list[NotTaken] = field(default_factory=list)
    source_changes: list[NotTaken] = field(default_factory=list)  # in a copy of the source; a revision would take them
    notes: list[str] = field(default_factory=list)
    is_ours: bool = False  # whether any of it could be traced to the project


def basis_digest(basis: str) -> str:
    """Stands for a finding's basis in an export, and so in a decision that comes back before the finding is known."""
    return basis and "#" + hashlib.sha256(basis.encode(errors="replace")).hexdigest()[:12]
