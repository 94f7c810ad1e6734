"""What the project remembers of a file that it exported, and what a file holds when it comes back."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field

from reviewer.model.feedback import NotTaken
from reviewer.model.specification import Requirement


@dataclass(frozen=True, slots=True)
class ExportedRow:
    """A row as an export shows it, with its tracked changes accepted."""

    key: str
    id: str
    text: str  # empty where the export proposes to delete the row
    rationale: str = ""
    section: str = ""
    original: str = ""  # the text that rejecting the tracked changes gives, where that differs


@dataclass(frozen=True, slots=True)
class ExportRecord:
    """Stored as JSON, so every new field needs a default. Only Word and ReqIF exports have more than the first two."""

    key: str
    sha256: str  # of the file as it was written
    rows: tuple[ExportedRow, ...] = ()
    copy_of: str = ""  # for an annotated copy, the `revision_key` of its source
    # These hold digests, which are enough to tell what the reader changed.
    comment_lines: tuple[str, ...] = ()
    attributes: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # by ReqIF object, then by name


@dataclass(frozen=True, slots=True)
class ReturnedDocument:
    """A Word or ReqIF export, read by the layout that we gave it and not by a guess."""

    rows: tuple[Requirement, ...]  # a ReqIF object's identifier is its row's one alias
    exports: frozenset[str] = frozenset()  # the keys of the records; files of the first release name none
    provenance: str = ""  # the lines in which it says what it was made from
    other_text: tuple[NotTaken, ...] = ()  # what was typed in and is no requirement
    notes: tuple[str, ...] = ()


def value_digest(value: str) -> str:
    """As a record holds it. Spacing does not count."""
    return hashlib.sha256(" ".join(value.split()).encode()).hexdigest()[:8]
