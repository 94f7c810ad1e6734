"""What goes into the check: plain data that can be hashed and sent to another process."""

from collections.abc import Mapping
from dataclasses import dataclass

from reviewer.detectors.pragmatic.results import Evidence
from reviewer.detectors.pragmatic.settings import PragmaticSettings
from reviewer.model.checks import RowInput
from reviewer.model.profile import Profile


@dataclass(frozen=True, slots=True)
class JobRow:
    """A requirement, with what the document says beside it."""

    key: str
    id: str
    row: RowInput
    notes: tuple[str, ...] = ()  # its rationale, and the source's comment columns
    items: tuple[str, ...] = ()  # the texts of the rows that end its sentence
    is_refined: bool = False  # other requirements stand under it
    refines: bool = False

    @property
    def sentence(self) -> str:
        """An item reads as the end of its lead-in."""
        return " ".join([*self.row.lead_ins, self.row.text])


@dataclass(frozen=True, slots=True)
class Contents:
    """All that the specification says."""

    entries: tuple[JobRow, ...]
    prose: tuple[Evidence, ...] = ()  # the passages that are no requirements, in reading order

    @property
    def by_key(self) -> Mapping[str, JobRow]:
        return {entry.key: entry for entry in self.entries}


@dataclass(frozen=True, slots=True)
class Job:
    contents: Contents
    keys: tuple[str, ...]  # of the entries to examine
    profile: Profile
    settings: PragmaticSettings
    may_send: bool = False  # the user has agreed, for this job, to what `consent.disclosure_of` says
