"""What the analyst made of a finding, and what became of it afterwards."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from reviewer.model.finding import Finding, Origin, Part, normal_phrase
from reviewer.model.keys import new_key
from reviewer.model.spans import follow
from reviewer.model.thread import Closure, Event, EventKind

SEVERITIES = ("minor", "major", "critical")


class State(StrEnum):
    OPEN = "open"
    CONFIRMED = "confirmed"
    DISMISSED = "dismissed"
    BLACKLISTED = "blacklisted"  # never stored: the profile's blacklist gives it


class Stage(StrEnum):
    """How far a finding has come. It is never stored: the state and the thread give it."""

    OPEN = "open"
    CONFIRMED = "confirmed"
    SENT = "sent"
    ANSWERED = "answered"
    CHANGED = "changed"  # by a revision, so it waits for the analyst to verify it
    REOPENED = "reopened"
    CLOSED = "closed"
    DISMISSED = "dismissed"

    @property
    def is_unsent(self) -> bool:
        return self in (Stage.CONFIRMED, Stage.REOPENED)


_STAGE_AFTER = {
    EventKind.SENT: Stage.SENT,
    EventKind.CHANGED: Stage.CHANGED,
    EventKind.CLOSED: Stage.CLOSED,
    EventKind.REOPENED: Stage.REOPENED,
}


@dataclass(frozen=True, slots=True)
class Remarks:
    """What the analyst wrote. What others wrote is in the thread."""

    note: str = ""
    severity: str = ""  # empty or one of SEVERITIES
    owner: str = ""
    question: str = ""  # the analyst's wording of a Tier 3 question
    send: bool = False  # whether that question goes to the author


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
    number: int | None = None  # given once it is tracked, and never to another
    said: Finding | None = None  # the finding as it read at the time, for when no rule raises it any more
    thread: tuple[Event, ...] = ()  # oldest first

    @property
    def has_remarks(self) -> bool:
        return self.remarks != _NO_REMARKS or bool(self.thread)

    @property
    def is_asked(self) -> bool:
        return self.state is State.CONFIRMED or (self.remarks.send and self.state is State.OPEN)

    @property
    def is_tracked(self) -> bool:
        """Whether it has a number, and stays on record when its words are gone."""
        return self.is_asked or bool(self.thread)

    @property
    def was_right(self) -> bool | None:
        """Whether the finding was worth raising, if the analyst has said."""
        if self.stage is Stage.CLOSED:
            return next(event.closure for event in reversed(self.thread) if event.closure) is not Closure.WITHDRAWN
        return self.is_asked or (False if self.state is State.DISMISSED else None)

    @property
    def words(self) -> str:
        return self.seen_text[self.seen_start : self.seen_end]

    @property
    def stage(self) -> Stage:
        stage = Stage.CONFIRMED
        for event in self.thread:
            if event.is_reply and stage not in (Stage.CHANGED, Stage.CLOSED):  # those wait for the analyst
                stage = Stage.ANSWERED
            stage = _STAGE_AFTER.get(event.kind, stage)
        if self.state is State.DISMISSED:
            return stage if stage is Stage.CLOSED else Stage.DISMISSED
        return stage if self.is_asked or stage in (Stage.ANSWERED, Stage.CHANGED) else Stage.OPEN

    def span_in(self, text: str) -> tuple[int, int]:
        """Where its words, or what replaced them, stand in another wording."""
        return follow(self.seen_text, text, self.seen_start, self.seen_end)

    def still_reads(self, text: str) -> bool:
        return normal_phrase(text[slice(*self.span_in(text))]) == self.phrase

    def with_event(self, event: Event) -> "Decision":
        return replace(self, thread=(*self.thread, event))


@dataclass(frozen=True, slots=True)
class JudgedFinding:
    """A finding with the profile and the decisions applied."""

    requirement: str
    finding: Finding
    state: State = State.OPEN
    decision: Decision | None = None
    earlier: Decision | None = None  # made before the flagged words changed, which reopened the finding
    shown: bool = True  # or else it is only counted among the less likely findings
    is_gone: bool = False  # it is only on record, and its offsets point into `decision.seen_text`
    lift: float = 0.0  # what decisions on similar findings add to its likelihood
    is_moved: bool = False  # by that, into or out of the less likely findings

    @property
    def remarks(self) -> Remarks:
        """A reopened finding keeps what was written about it."""
        decision = self.decision or self.earlier
        return decision.remarks if decision else _NO_REMARKS

    @property
    def question(self) -> str | None:
        return self.remarks.question or self.finding.question

    @property
    def number(self) -> str | None:
        return f"F-{self.decision.number}" if self.decision and self.decision.number else None

    @property
    def stage(self) -> Stage:
        if self.decision is None or self.state is State.BLACKLISTED:
            return Stage.OPEN if self.state is State.OPEN else Stage.DISMISSED
        stage = self.decision.stage
        is_back = stage is Stage.CLOSED and self.state is State.CONFIRMED and not self.is_gone
        return Stage.REOPENED if is_back else stage

    @property
    def closure(self) -> Closure | None:
        closures = (event.closure for event in reversed(self.thread) if event.closure)
        return next(closures) if self.stage is Stage.CLOSED else None

    @property
    def thread(self) -> tuple[Event, ...]:
        return self.decision.thread if self.decision else ()

    @property
    def response(self) -> str:
        """All the responses, each after its sender's name."""
        return "\n".join(event.signed for event in self.thread if event.kind is EventKind.RESPONSE)

    @property
    def answer(self) -> str:
        return "\n".join(event.signed for event in self.thread if event.kind is EventKind.ANSWER)

    @property
    def has_new_response(self) -> bool:
        return any(event.is_new for event in self.thread)

    @property
    def is_for_author(self) -> bool:
        """Confirmed or chosen, and neither closed nor changed away by a revision."""
        is_asked = self.decision is not None and self.decision.is_asked and self.stands
        return is_asked and not (self.is_gone and self.stage is Stage.CHANGED)

    @property
    def stands(self) -> bool:
        return self.state in (State.OPEN, State.CONFIRMED) and not (self.is_gone and self.stage is Stage.CLOSED)

    @property
    def importance(self) -> tuple[bool, bool, int, float]:
        """Sorts the finding to read first to the front. A decision on a shown finding does not move it."""
        return not self.shown, self.finding.is_light, self.finding.tier, -self.finding.likelihood - self.lift

    @property
    def blocks(self) -> bool:
        """Whether it fails the gate."""
        finding = self.finding
        can_block = finding.tier == 1 and not finding.is_light and finding.origin is not Origin.CLASSIFIER
        return can_block and self.stands and not self.is_gone
