"""The wording grade of a requirement and of a document. It rests on the standing findings and on nothing else."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from reviewer.model.decision import JudgedFinding, State

LETTERS = "ABCDE"
OF_REQUIREMENT = (
    "A requirement is graded by its gravest standing finding: "
    "A none, B minor or a question, C advisory, D major or blocking, E critical."
)
OF_DOCUMENT = (
    "A document or section is graded by the share of its requirements that have a standing finding: "
    "A none, B up to a tenth, C up to a quarter, D up to half, E more."
)
LIMITS = "A grade is about wording alone, and is provisional while a finding behind it has not been reviewed."

_BY_SEVERITY = {"minor": "B", "major": "D", "critical": "E"}
_BY_TIER = {1: "D", 2: "C", 3: "B"}
_LARGEST_SHARES = (0, 0.1, 0.25, 0.5, 1)


@dataclass(frozen=True, slots=True)
class Grade:
    letter: str = "A"
    standing: int = 0  # the findings behind it
    unreviewed: int = 0  # those of them that are still open

    @property
    def label(self) -> str:
        """Sorts from best to worst."""
        return f"{self.letter}, provisional" if self.unreviewed else self.letter


def letter_of(judged: JudgedFinding) -> str:
    """The analyst's severity outranks the rule's tier."""
    finding = judged.finding
    return _BY_SEVERITY.get(judged.remarks.severity) or ("B" if finding.is_light else _BY_TIER[finding.tier])


def requirement_grade(findings: Iterable[JudgedFinding]) -> Grade:
    standing = [judged for judged in findings if judged.stands and judged.shown]
    unreviewed = sum(judged.state is State.OPEN for judged in standing)
    return Grade(max(map(letter_of, standing), default="A"), len(standing), unreviewed)


def document_grade(grades: Sequence[Grade]) -> Grade:
    """From the grades of its requirements."""
    flagged = sum(bool(grade.standing) for grade in grades)
    letter = next(one for one, share in zip(LETTERS, _LARGEST_SHARES, strict=True) if flagged <= share * len(grades))
    return Grade(letter, sum(grade.standing for grade in grades), sum(grade.unreviewed for grade in grades))


@dataclass(frozen=True, slots=True)
class RevisionFigures:
    """How one revision of a document stood. Stored as JSON, so every new field needs a default."""

    revision: int
    grade: Grade
    requirements: int
    flagged: int  # the requirements with a standing finding

    @classmethod
    def of(cls, revision: int, grades: Sequence[Grade]) -> "RevisionFigures":
        return cls(revision, document_grade(grades), len(grades), sum(bool(grade.standing) for grade in grades))
