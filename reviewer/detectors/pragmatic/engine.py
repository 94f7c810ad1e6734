"""What the cascade needs of an engine."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from reviewer.detectors.pragmatic.job import JobRow
from reviewer.detectors.pragmatic.results import Evidence, Question, Rewrite
from reviewer.detectors.pragmatic.specification import Chunk
from reviewer.language.syntax import Statement
from reviewer.model.finding import Finding


@dataclass(frozen=True, slots=True)
class Subject:
    """The requirement under examination."""

    entry: JobRow
    statement: Statement
    findings: tuple[Finding, ...]  # the rules'


class Engine(Protocol):
    drafts_when_clear: bool  # whether a rewrite is cheap enough to offer for a row that the document settles

    def ask(self, subject: Subject) -> list[Question]:
        """Step 3."""

    def find_answer(self, subject: Subject, question: Question, chunks: Sequence[Chunk]) -> Evidence | None:
        """Step 4."""

    def rewrite(
        self,
        subject: Subject,
        questions: Sequence[Question],
        threshold: float,
        document: Sequence[Evidence],
        expert: Sequence[Evidence],
    ) -> Rewrite | None:
        """Step 6."""
