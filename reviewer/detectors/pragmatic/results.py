"""What the check finds. Projects store it as JSON, so every new field needs a default."""

from dataclasses import dataclass
from enum import StrEnum

from reviewer.model.finding import Finding
from reviewer.model.wording import quoted

Span = tuple[int, int]


class Verdict(StrEnum):
    CLEAR = "clear"
    AMBIGUOUS = "ambiguous"
    NOT_CHECKED = "not checked"


@dataclass(frozen=True, slots=True)
class Evidence:
    text: str
    source: str  # for people: a requirement's id, a place in the document, or an article's title
    address: str = ""  # of an article or a file
    requirement: str = ""  # the key of the row that says it


@dataclass(frozen=True, slots=True)
class Comparison:
    """How the three readers understand a term."""

    readings: tuple[Evidence | None, ...]  # the novice's first; None where a base has nothing on the term
    agreement: float | None  # the lowest cosine within the best group; None unless all three have a reading
    literal_agreement: float  # the same as the paper counts it, where a chunk agrees with itself

    def agrees(self, threshold: float) -> bool:
        return self.agreement is not None and self.agreement > threshold


@dataclass(frozen=True, slots=True)
class Question:
    term: str
    start: int
    end: int
    question: str
    rule: str = ""  # the rule that flagged these words; empty for the check's own question
    answer: Evidence | None = None
    comparison: Comparison | None = None
    likelihood: float = 1.0
    rows: tuple[str, ...] = ()  # the keys of the other requirements that use the term
    mentions: tuple[Evidence, ...] = ()  # what the rest of the document says of it, without settling it

    def overlaps(self, other: "Question") -> bool:
        return self.start < other.end and other.start < self.end

    @property
    def why_open(self) -> str:
        said = f"Nothing in the document defines, lists or measures {quoted(self.term)}"
        if self.comparison and self.comparison.agreement is not None:
            return f"{said}, and a novice and an expert would read it differently."
        return f"{said}, and a novice would not know it." if self.comparison else f"{said}."

    def is_open(self, threshold: float) -> bool:
        return self.answer is None and not (self.comparison and self.comparison.agrees(threshold))


def add_apart(asked: list[Question], question: Question) -> None:
    """One question for each stretch of the text, and for each term."""
    if not any(old.overlaps(question) or old.term.lower() == question.term.lower() for old in asked):
        asked.append(question)


@dataclass(frozen=True, slots=True)
class Rewrite:
    text: str
    evidence: tuple[Evidence, ...] = ()
    invented: tuple[Span, ...] = ()  # numbers and names that neither the requirement nor the evidence has
    findings: tuple[Finding, ...] = ()  # what the rules find in it


@dataclass(frozen=True, slots=True)
class Outcome:
    """For one requirement."""

    questions: tuple[Question, ...] = ()
    threshold: float = 1.0
    rewrite: Rewrite | None = None
    fault: str = ""  # why it was not checked
    rewrite_fault: str = ""
    fingerprint: str = ""  # of the document and the settings that it was made with

    @property
    def open_questions(self) -> list[Question]:
        return [question for question in self.questions if question.is_open(self.threshold)]

    @property
    def verdict(self) -> Verdict:
        if self.fault:
            return Verdict.NOT_CHECKED
        return Verdict.AMBIGUOUS if self.open_questions else Verdict.CLEAR
