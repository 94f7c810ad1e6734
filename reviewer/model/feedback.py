"""What the reader of an export wrote in it."""

import hashlib
from dataclasses import dataclass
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
    # Of a finding. All but the first are the fields of `Remarks`.
    DECISION = "state"
    SEVERITY = "severity"
    OWNER = "owner"
    NOTE = "note"
    RESPONSE = "response"
    ANSWER = "answer"


@dataclass(frozen=True, slots=True)
class FindingPlace:
    """A finding as it was exported."""

    rule: str
    part: Part
    start: int
    end: int
    text_digest: str  # of the wording that the offsets point into
    partner: str | None
    basis: str


@dataclass(frozen=True, slots=True)
class ReturnedValue:
    where: str  # for people
    requirement: str  # a key
    field: Field
    column: str  # its name in the project
    exported: str
    value: str
    finding: FindingPlace | None = None


@dataclass(frozen=True, slots=True)
class NotTaken:
    """Something that the file holds and the merge cannot take. It quotes the value, so that nothing is lost."""

    where: str
    value: str
    reason: str


def basis_digest(basis: str) -> str:
    """Stands for a finding's basis in an export, and so in a decision that comes back before the finding is known."""
    return basis and "#" + hashlib.sha256(basis.encode(errors="replace")).hexdigest()[:12]
