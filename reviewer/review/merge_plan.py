"""A merge before it is made: what it would change, and what it asks the analyst. The preview shows this."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from reviewer.model.action import Change, Record
from reviewer.model.errors import ReviewerError
from reviewer.model.feedback import NotTaken
from reviewer.model.row import Document, RowChange
from reviewer.model.specification import Specification
from reviewer.model.wording import counted
from reviewer.review.review import Review


class NotOurs(ReviewerError):
    """The file is an export, but cannot be traced to this project. It may still be read as a specification."""


class MergeKind(StrEnum):
    """What a file is to a project."""

    DOCUMENT = "document"
    REVISION = "revision"
    WORKBOOK = "workbook"
    REPLIES = "replies"


class Resolution(StrEnum):
    OURS = "ours"
    THEIRS = "theirs"
    BOTH = "both"
    SAME = "same"
    DIFFERENT = "different"


Answers = Mapping[str, Resolution]  # by the question's key; a question left out takes its default


@dataclass(frozen=True, slots=True)
class PlannedChange:
    """One thing that the merge does."""

    id: str
    what: tuple[str, ...]  # the name of a value, or what a revision did to the row
    before: str = ""
    after: str = ""
    remark: str = ""


@dataclass(frozen=True, slots=True)
class MergeQuestion:
    """A clash, where both sides changed a value, or a doubtful pair of an old and a new requirement."""

    key: str
    id: str
    what: str
    ours: str
    theirs: str
    options: tuple[Resolution, ...]
    answer: Resolution
    their_id: str = ""  # of a doubtful pair's new requirement

    @property
    def is_clash(self) -> bool:
        return Resolution.OURS in self.options


@dataclass(slots=True)
class Merge:
    kind: MergeKind
    name: str  # of the file
    entries: list[PlannedChange] = field(default_factory=list)
    questions: list[MergeQuestion] = field(default_factory=list)
    problems: list[NotTaken] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    revision: tuple[Document, Specification] | None = None

    def summary(self) -> str:
        clashes = sum(question.is_clash for question in self.questions)
        if self.kind is MergeKind.REVISION:
            counts = Counter(what for entry in self.entries for what in entry.what)
            parts = [f"{counts[mark]:,} {mark}" for mark in RowChange if counts[mark] and mark is not RowChange.KEPT]
            if replies := sum(count for what, count in counts.items() if not isinstance(what, RowChange)):
                parts.append(f"{replies:,} {'reply' if replies == 1 else 'replies'}")
            parts = parts or ["no requirement differs"]
        else:
            parts = [counted(len(self.entries), "change")]
        rest = (
            (clashes, f"{clashes:,} {'clash' if clashes == 1 else 'clashes'}"),
            (len(self.questions) - clashes, counted(len(self.questions) - clashes, "doubtful pair")),
            (len(self.problems), f"{len(self.problems):,} not taken"),
        )
        return ", ".join(parts + [words for count, words in rest if count])

    def tried_on(self, review: Review) -> Review:
        """A copy of the review with the merge made, in memory only."""
        state = review.state
        decisions = (decision for of_row in state.decisions.values() for decision in of_row.values())
        records: list[Record] = [state.profile, state.own_columns, *state.documents.values()]
        records += (*state.rows.values(), *decisions)
        records += (change.record for change in self.changes)  # a merge deletes no record
        return Review(records, review.project, self.revision[1] if self.revision else None)

    def perform(self, review: Review) -> bool:
        """One undo step. Returns whether it changed anything."""
        title = f"Bring in the revision {self.name}" if self.revision else f"Merge {self.name}"
        return review.perform(title, self.changes, self.revision)


Planner = Callable[[Answers], Merge]  # changes nothing, so the preview may call it again after each answer
