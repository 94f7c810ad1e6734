"""A review at one moment: all that a writer or the command line needs."""

import heapq
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from reviewer.model.decision import JudgedFinding
from reviewer.model.grade import RevisionFigures
from reviewer.model.profile import Profile
from reviewer.model.row import Document, Row
from reviewer.model.rule_info import RuleInfo
from reviewer.model.specification import ImportChoices, Source, Specification


@dataclass(frozen=True, slots=True)
class ReportRow:
    row: Row
    findings: tuple[JudgedFinding, ...] = ()  # of the enabled rules, in every state, in the order of the text
    lead_in_id: str | None = None
    depth: int = 0  # how many lead-ins stand above it


@dataclass(frozen=True, slots=True)
class Report:
    project: str  # a key
    title: str
    documents: tuple[Document, ...]
    rows: tuple[ReportRow, ...]
    rules: Mapping[str, RuleInfo]  # by id, with the profile's tiers
    extract: Callable[[Source, ImportChoices], Specification]  # a copy reads its source again, to place rows in it
    disabled_rules: frozenset[str] = frozenset()
    profile: Profile = field(default_factory=Profile)
    own_columns: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()  # the readers' notes and the rules' notices
    analyst: str = ""
    time: str = ""  # ISO 8601, UTC
    scope: str = ""  # describes the filter, when the report holds only part of the review
    removed_rows: tuple[Row, ...] = ()
    filtered_out: tuple[Row, ...] = ()  # the rows that the filter leaves out, deleted ones included
    secret: str = field(default="", repr=False)  # the project's key for digests; no writer may write it out
    project_path: Path | None = None  # an export is no more widely readable than this file
    export_key: str = ""  # of the record that the project keeps of this export
    sources: Mapping[str, bytes] = field(default_factory=dict)  # by document key
    # The findings on record whose words are gone: one to an entry, whose row reads as it did when that was raised.
    gone: tuple[ReportRow, ...] = ()
    unchecked: int = 0  # rows that the rules have not read yet
    gate_doubt: str = ""  # why a gate with no blocking finding does not pass
    less_likely: int = 0  # open findings that `rows` leaves out
    earlier: Mapping[str, tuple[RevisionFigures, ...]] = field(default_factory=dict)  # by document key, oldest first

    def with_gone(self) -> Iterator[ReportRow]:
        """`rows` and `gone` together, in the order of the document."""
        gone = sorted(self.gone, key=lambda entry: entry.row.position)
        return heapq.merge(self.rows, gone, key=lambda entry: entry.row.position)

    def on_record(self) -> Iterator[tuple[ReportRow, JudgedFinding]]:
        """Every finding of `with_gone`."""
        return ((entry, judged) for entry in self.with_gone() for judged in entry.findings)
