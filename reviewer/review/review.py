"""A review in progress. Every change goes through `perform`: committed first, shown afterwards."""

import contextlib
from collections.abc import Callable, Iterable, Sequence
from typing import Self

from reviewer.host.settings import analyst_name
from reviewer.model.action import Action, Change, Record, now
from reviewer.model.errors import ReviewerError
from reviewer.model.row import Document
from reviewer.model.specification import Passage, Specification
from reviewer.project.file import ProjectFile, Savepoint
from reviewer.review.findings import Findings
from reviewer.review.learning import lesson_of
from reviewer.review.numbering import numbered
from reviewer.review.state import ReviewState, Update


class Review:
    def __init__(
        self, records: Iterable[Record], project: ProjectFile | None = None, unsaved: Specification | None = None
    ) -> None:
        """With no project, `unsaved` is the specification, which can be checked but not decided on."""
        self.state = ReviewState(records)
        self.findings = Findings(self.state, lesson_of(self.state, project))
        self.analyst = analyst_name()
        self.project = project
        self._unsaved = unsaved
        self._passages: dict[str, tuple[Passage, ...]] = {}
        self._subscribers: list[Callable[[Update], None]] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, *_: object) -> None:
        with contextlib.closing(self):
            if self.project and kind is None:
                self.project.publish()  # closing would keep quiet about a failure

    def close(self) -> None:
        self._subscribers.clear()
        if self.project:
            self.project.close()

    @property
    def title(self) -> str:
        return self.project.path.stem if self.project else next(iter(self.state.documents.values())).name

    @property
    def file(self) -> ProjectFile:
        if self.project is None:
            raise ReviewerError(f"{self.title} is not in a project, so nothing about it can be stored.")
        return self.project

    def passages(self, document: Document) -> tuple[Passage, ...]:
        if document.revision_key not in self._passages:
            self._passages[document.revision_key] = self.read_passages(document)
        return self._passages[document.revision_key]

    def read_passages(self, document: Document) -> tuple[Passage, ...]:
        """Unlike `passages`, this keeps no second copy of the rows in memory."""
        return self._unsaved.passages if self._unsaved else self.file.passages(document)

    def source(self, document: Document) -> bytes:
        return self._unsaved.source.data if self._unsaved else self.file.source(document)

    def subscribe(self, subscriber: Callable[[Update], None]) -> None:
        self._subscribers.append(subscriber)

    def unsubscribe(self, subscriber: Callable[[Update], None]) -> None:
        self._subscribers = [each for each in self._subscribers if each != subscriber]

    def announce(self, update: Update) -> None:
        for subscriber in list(self._subscribers):
            subscriber(update)

    def perform(
        self,
        title: str,
        changes: Iterable[Change],
        revision: tuple[Document, Specification] | None = None,
        by: str = "",
    ) -> bool:
        """Make `changes` as one undo step, under the name `by` or the analyst's. Return whether any was real."""
        real = tuple(change for change in changes if change.before != change.after)
        if real:
            real = numbered(self.state, real, self.file.last_number)
            self.file.commit(Action(title, by or self.analyst, now(), real), revision)
            self.assume(real)
        return bool(real)

    def undo(self) -> Sequence[Change]:
        return self.assume(self.file.undo())

    def redo(self) -> Sequence[Change]:
        return self.assume(self.file.redo())

    def roll_back(self, point: Savepoint) -> None:
        self.assume(self.file.roll_back(point))

    def assume(self, changes: Sequence[Change]) -> Sequence[Change]:
        """Apply changes in memory only."""
        update = self.state.apply(changes)
        self.findings.follow(update)
        self.announce(update)
        return changes
