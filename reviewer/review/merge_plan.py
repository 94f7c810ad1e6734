"""A merge before it is made: what it would change, and what it asks the analyst. The preview shows this."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from reviewer.model.action import Change, Record
from reviewer.model.decision import Decision
from reviewer.model.errors import ReviewerError
from reviewer.model.feedback import NotTaken
from reviewer.model.row import Document, Row, RowChange
from reviewer.model.specification import Specification
from reviewer.model.wording import counted
from reviewer.review.numbering import numbered
from reviewer.review.record import with_revision_events
from reviewer.review.review import Review
from reviewer.review.trend import keep_figures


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


Answers = Mapping[str, Resolution]  # by the key of a question or a change; one left out takes its default


@dataclass(frozen=True, slots=True)
class PlannedChange:
    """One thing that the merge does."""

    id: str
    what: tuple[str, ...]  # the name of a value, or what a revision did to the row
    before: str = ""
    after: str = ""
    remark: str = ""
    key: str = ""  # of its tick among the answers; without one it cannot be left out
    is_taken: bool = True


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


@dataclass(frozen=True, slots=True)
class Remark:
    """What a reader wrote about a whole requirement. It is added to the row's comment."""

    requirement: str
    sender: str
    text: str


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
    remarks: list[Remark] = field(default_factory=list)
    suggested_sender: str = ""  # whom the file names
    sender: str = ""  # whom the analyst names instead

    @property
    def is_change(self) -> bool:
        return bool(self.changes or self.remarks)

    @property
    def taken(self) -> list[PlannedChange]:
        return [entry for entry in self.entries if entry.is_taken]

    def offer(self, entry: PlannedChange, answers: Answers) -> bool:
        """List a change, and say whether it is ticked."""
        if entry.key in answers:
            entry = replace(entry, is_taken=answers[entry.key] is Resolution.THEIRS)
        self.entries.append(entry)
        return entry.is_taken

    def ask(
        self, key: str, name: str, what: str, ours: str, theirs: str, answers: Answers, *, can_join: bool = False
    ) -> Resolution:
        """List a clash, and say how it is settled."""
        answer = answers.get(key, Resolution.OURS)
        options = (Resolution.OURS, Resolution.THEIRS, *[Resolution.BOTH] * can_join)
        self.questions.append(MergeQuestion(key, name, what, ours, theirs, options, answer))
        return answer

    def remark(self, row: Row, sender: str, text: str, answers: Answers) -> None:
        remark, key = Remark(row.key, sender, text), f"{row.key}/remark/{sender}/{text}"
        is_known = any(f"{line}\n" in f"{row.comment}\n" for line in (f": {text}", f"\n{text}")) or row.comment == text
        entry = PlannedChange(row.id, ("Remark",), after=f"{sender}: {text}" if sender else text, key=key)
        if not is_known and remark not in self.remarks and self.offer(entry, answers):
            self.remarks.append(remark)

    def summary(self) -> str:
        clashes = sum(question.is_clash for question in self.questions)
        if self.kind is MergeKind.REVISION:
            counts = Counter(what for entry in self.taken for what in entry.what)
            parts = [f"{counts[mark]:,} {mark}" for mark in RowChange if counts[mark] and mark is not RowChange.KEPT]
            if replies := sum(count for what, count in counts.items() if not isinstance(what, RowChange)):
                parts.append(f"{replies:,} {'reply' if replies == 1 else 'replies'}")
            parts = parts or ["0 changes" if self.entries else "no requirement differs"]
        else:
            parts = [counted(len(self.taken), "change")]
        rest = (
            (clashes, f"{clashes:,} {'clash' if clashes == 1 else 'clashes'}"),
            (len(self.questions) - clashes, counted(len(self.questions) - clashes, "doubtful pair")),
            (left := len(self.entries) - len(self.taken), f"{left:,} not accepted"),
            (len(self.problems), f"{len(self.problems):,} not taken"),
        )
        return ", ".join(parts + [words for count, words in rest if count])

    def tried_on(self, review: Review) -> Review:
        """A copy of the review with the merge made, in memory only."""
        state = review.state
        decisions = (decision for of_row in state.decisions.values() for decision in of_row.values())
        records: list[Record] = [state.profile, state.own_columns, *state.documents.values()]
        records += (*state.rows.values(), *decisions)
        tried = Review(records, review.project, self.revision[1] if self.revision else None)
        tried.assume(numbered(state, self._signed(review), review.file.last_number))
        return tried

    def perform(self, review: Review) -> bool:
        """One undo step. Returns whether it changed anything."""
        title = f"Bring in the revision {self.name}" if self.revision else f"Merge {self.name}"
        if self.revision:
            keep_figures(review, self.revision[0].key)
        by = self.sender or self.suggested_sender or ("" if self.revision else self.name)
        return review.perform(title, self._signed(review), self.revision, by)

    def _signed(self, review: Review) -> list[Change]:
        """A plan leaves the sender open, so that naming one does not mean planning again."""
        changes = list(self.changes)
        if self.kind is MergeKind.REVISION:
            changes = with_revision_events(review.state, changes, self.revision[0] if self.revision else None)
        places = {change.after.key: at for at, change in enumerate(changes) if isinstance(change.after, Row)}
        for remark in self.remarks:
            if (at := places.setdefault(remark.requirement, len(changes))) == len(changes):
                changes.append(Change(*[review.state.rows[remark.requirement]] * 2))
            row = changes[at].after
            assert isinstance(row, Row)
            comment = f"{row.comment}\n{self._named(remark.sender) or self.name}: {remark.text}".lstrip("\n")
            changes[at] = Change(changes[at].before, replace(row, comment=comment))
        return [self._signed_decision(change) for change in changes]

    def _signed_decision(self, change: Change) -> Change:
        old, new = change.before, change.after
        if not isinstance(new, Decision) or (old is None and new.number):  # that one only moves to another row
            return change
        known = len(old.thread) if isinstance(old, Decision) else 0
        added = (replace(event, sender=self._named(event.sender), file=self.name) for event in new.thread[known:])
        author = new.author or self._named("") or self.name
        return Change(old, replace(new, author=author, thread=(*new.thread[:known], *added)))

    def _named(self, signature: str) -> str:
        """A comment that someone else signed stays theirs."""
        return self.sender or self.suggested_sender if signature in ("", self.suggested_sender) else signature


Planner = Callable[[Answers], Merge]  # changes nothing, so the preview may call it again after each answer
