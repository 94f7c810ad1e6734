"""What the analyst made of a finding."""

from dataclasses import dataclass, field
from enum import StrEnum

from reviewer.model.finding import Finding, Origin, Part
from reviewer.model.keys import new_key

SEVERITIES = ("minor", "major", "critical")


class State(StrEnum):
    OPEN = "open"
    CONFIRMED = "confirmed"
    DISMISSED = "dismissed"
    BLACKLISTED = "blacklisted"  # never stored: the profile's blacklist gives it


@dataclass(frozen=True, slots=True)
class Remarks:
    note: str = ""
    severity: str = ""  # empty or one of SEVERITIES
    owner: str = ""
    response: str = ""  # the author's
    question: str = ""  # the analyst's wording of a Tier 3 question
    send: bool = False  # whether that question goes to the author
    answer: str = ""


_NO_REMARKS = Remarks()


@dataclass(frozen=True, slots=True)
class Decision:
    """Belongs to a requirement, a rule family, a phrase and a partner; never to offsets, a tier or a message."""

    requirement: str
    family: str
    phrase: str
    state: State
    part: Part = Part.TEXT
    partner: str | None = None
    basis: str = ""
    # The text as it read at the time, and where the phrase stood in it: they tell a repeated phrase apart.
    seen_text: str = ""
    seen_start: int = 0
    seen_end: int = 0
    remarks: Remarks = Remarks()
    author: str = ""
    time: str = ""  # ISO 8601, UTC
    key: str = field(default_factory=new_key)

    @property
    def has_remarks(self) -> bool:
        return self.remarks != _NO_REMARKS


@dataclass(frozen=True, slots=True)
class JudgedFinding:
    """A finding with the profile and the decisions applied."""

    requirement: str
    finding: Finding
    state: State = State.OPEN
    decision: Decision | None = None
    earlier: Decision | None = None  # made before the flagged words changed, which reopened the finding
    shown: bool = True  # or else it is only counted among the less likely findings

    @property
    def remarks(self) -> Remarks:
        """A reopened finding keeps what was written about it."""
        decision = self.decision or self.earlier
        return decision.remarks if decision else _NO_REMARKS

    @property
    def question(self) -> str | None:
        return self.remarks.question or self.finding.question

    @property
    def stands(self) -> bool:
        return self.state in (State.OPEN, State.CONFIRMED)

    @property
    def importance(self) -> tuple[bool, bool, int, float]:
        """Sorts the finding to read first to the front. A decision on a shown finding does not move it."""
        return not self.shown, self.finding.is_light, self.finding.tier, -self.finding.likelihood

    @property
    def blocks(self) -> bool:
        """Whether it fails the gate."""
        finding = self.finding
        return finding.tier == 1 and not finding.is_light and finding.origin is not Origin.CLASSIFIER and self.stands
