"""A requirement as it stands in a project."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from reviewer.model.finding import Finding, Part
from reviewer.model.specification import ImportChoices, Requirement


class Status(StrEnum):
    UNREVIEWED = "unreviewed"
    ACCEPTED = "accepted"
    NEEDS_WORK = "needs work"
    REJECTED = "rejected"


@dataclass(frozen=True, slots=True)
class Document:
    """A document of a project, at its latest revision."""

    key: str
    name: str
    sha256: str
    choices: ImportChoices
    columns: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    path: str = ""  # where the source was when it was imported
    revision: int = 1
    revision_key: str = ""  # names the stored source and its passages


@dataclass(frozen=True, slots=True)
class Row:
    imported: Requirement  # with empty text and no anchors when the analyst added the row
    document: str  # a key
    position: float  # orders the rows of a project
    id: str
    text: str
    rationale: str = ""
    status: Status = Status.UNREVIEWED
    comment: str = ""
    own_cells: Mapping[str, str] = field(default_factory=dict)  # the analyst's own columns, by name
    own_findings: tuple[Finding, ...] = ()
    derived_from: tuple[str, ...] = ()  # the keys of the rows that it was split or merged from
    removed: bool = False
    # What is known of the row besides its cells, such as the analyst's label for the classifier.
    tags: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, requirement: Requirement, document: str, position: float) -> "Row":
        return cls(requirement, document, position, requirement.id, requirement.text, requirement.rationale)

    @property
    def key(self) -> str:
        return self.imported.key

    @property
    def is_edited(self) -> bool:
        return self.text != self.imported.text

    def part(self, part: Part) -> str:
        return self.text if part is Part.TEXT else self.rationale
