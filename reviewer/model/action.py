"""One step of an analyst's work, as the values that it replaced. Undo and the history both read this."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime

from reviewer.model.decision import Decision
from reviewer.model.profile import Profile
from reviewer.model.row import Document, Row


@dataclass(frozen=True, slots=True)
class OwnColumns:
    """The columns that the analyst added to the grid."""

    names: tuple[str, ...] = ()
    choices: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # by name, for those with a pick list


Record = Document | Row | Decision | Profile | OwnColumns


@dataclass(frozen=True, slots=True)
class Change:
    before: Record | None  # None when the record is new
    after: Record | None  # None when it goes

    @property
    def record(self) -> Record:
        record = self.after or self.before
        assert record is not None
        return record

    @property
    def requirement(self) -> str | None:
        """The key of the row that it concerns, if any."""
        match self.record:
            case Row() as row:
                return row.key
            case Decision() as decision:
                return decision.requirement
        return None

    def inverted(self) -> "Change":
        return Change(self.after, self.before)


@dataclass(frozen=True, slots=True)
class Action:
    title: str
    author: str
    time: str
    changes: tuple[Change, ...]
    undone: bool = False


def now() -> str:
    """ISO 8601 in UTC, at a fixed length so that times sort as text."""
    return datetime.now(UTC).isoformat(timespec="microseconds")
