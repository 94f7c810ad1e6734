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
    doubts: tuple[str, ...] = ()  # the messages of those that were open when it was read


class RowChange(StrEnum):
    NEW = "new"
    CHANGED = "changed"
    MOVED = "moved"
    REMOVED = "removed"
    RESTORED = "restored"  # an earlier revision had removed it
    RENUMBERED = "renumbered"
    OTHER_CELLS = "other cells"  # only the source's other columns differ
    KEPT = "yours kept"  # the analyst's version stands against the author's change


@dataclass(frozen=True, slots=True)
class LastRevision:
    """What the latest revision did to a row. It is part of the row, so Undo takes it back with the revision."""

    changes: tuple[RowChange, ...] = ()
    old_text: str = ""
    old_id: str = ""
    dropped_in: int | None = None  # the number of the revision that removed the row; later revisions leave it

    @property
    def summary(self) -> str:
        return ", ".join(self.changes)


@dataclass(frozen=True, slots=True)
class RowLabel:
    """The analyst's verdict on a wording, which teaches the classifier."""

    text: str
    is_ambiguous: bool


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
    last_revision: LastRevision = LastRevision()
    label: RowLabel | None = None
    merged_files: tuple[str, ...] = ()  # short digests of the returned files that changed it
    rejected_rewrite: str = ""  # the pragmatic check's, which is not offered again

    @classmethod
    def of(cls, requirement: Requirement, document: str, position: float) -> "Row":
        return cls(requirement, document, position, requirement.id, requirement.text, requirement.rationale)

    @property
    def key(self) -> str:
        return self.imported.key

    @property
    def is_edited(self) -> bool:
        return self.text != self.imported.text

    @property
    def is_dropped(self) -> bool:
        """Whether a revision removed it, as opposed to the analyst."""
        return self.removed and self.last_revision.dropped_in is not None

    def part(self, part: Part) -> str:
        return self.text if part is Part.TEXT else self.rationale
