"""The steps in the life of a finding: who sent, answered, changed or closed it, and when."""

from dataclasses import dataclass
from enum import StrEnum


class EventKind(StrEnum):
    SENT = "sent"
    RESPONSE = "response"
    ANSWER = "answer"  # to a question
    PROPOSAL = "proposed wording"
    CHANGED = "changed"  # a revision changed or deleted the requirement
    UNCHANGED = "unchanged"  # a revision left it
    CLOSED = "closed"
    REOPENED = "reopened"


class Closure(StrEnum):
    FIXED = "fixed"
    DELETED = "requirement deleted"
    ACCEPTED = "accepted as it is"
    WITHDRAWN = "withdrawn"


@dataclass(frozen=True, slots=True)
class Event:
    """Stored as JSON, so every new field needs a default."""

    kind: EventKind
    time: str  # ISO 8601, UTC
    sender: str = ""  # empty where nobody knows
    text: str = ""
    file: str = ""  # the name of the file that it went out or came in with
    revision: int | None = None
    before: str = ""  # the wording that a revision replaced by `text`, or that a proposal would
    closure: Closure | None = None
    is_new: bool = False  # a reply that the analyst has not dealt with yet

    @property
    def is_reply(self) -> bool:
        return self.kind in (EventKind.RESPONSE, EventKind.ANSWER, EventKind.PROPOSAL)

    @property
    def signed(self) -> str:
        return f"{self.sender}: {self.text}" if self.sender else self.text

    @property
    def title(self) -> str:
        """What happened and through whom, without the date or the text."""
        by, origin = f" by {self.sender}" if self.sender else "", self.sender or self.file
        revision = f"Revision {self.revision}" if self.revision else self.file or "A revision"
        match self.kind:
            case EventKind.SENT:
                return f"Sent{by} in {self.file}"
            case EventKind.CHANGED if self.text == self.before:
                return f"{revision}{by} changed a related requirement"
            case EventKind.CHANGED:
                return f"{revision}{by} {'changed' if self.text else 'deleted'} the requirement"
            case EventKind.UNCHANGED:
                return f"{revision}{by} left the requirement as it was"
            case EventKind.CLOSED:
                return f"Closed{by}: {self.closure}"
            case EventKind.REOPENED:
                return f"Reopened{by}"
        return f"{self.kind.capitalize()} from {origin}" if origin else self.kind.capitalize()
