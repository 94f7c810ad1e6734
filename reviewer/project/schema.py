"""The format of a project file. A change here needs a migration and a new `VERSION`."""

from enum import StrEnum
from typing import Any

import msgspec
from sqlalchemy import Boolean, Column, Dialect, Float, ForeignKey, Integer, LargeBinary, MetaData, Table, Text
from sqlalchemy.types import TypeDecorator

from reviewer.model.action import OwnColumns
from reviewer.model.decision import Decision, Remarks, State
from reviewer.model.export_record import ExportRecord
from reviewer.model.finding import Finding, Part
from reviewer.model.profile import Profile
from reviewer.model.row import Document, LastRevision, Row, RowLabel, Status
from reviewer.model.specification import ImportChoices, Passage, Requirement
from reviewer.model.thread import Event

APPLICATION_ID = 0x52715276  # "RqRv"
VERSION = 2  # kept in PRAGMA user_version; the Alembic revision is this number in four digits

# What each kind of record is called in the action log and in `properties`.
KINDS: dict[type, str] = {
    Document: "document",
    Row: "row",
    Decision: "decision",
    Profile: "profile",
    OwnColumns: "own_columns",
}


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


class Json(TypeDecorator[Any]):
    """A value of the model, stored as JSON."""

    impl = Text
    cache_ok = True

    def __init__(self, kind: Any) -> None:
        super().__init__()
        self.kind = kind
        self._decode = msgspec.json.Decoder(kind).decode

    def process_bind_param(self, value: Any, dialect: Dialect) -> str:
        return to_json(value)

    def process_result_value(self, value: Any, dialect: Dialect) -> Any:
        return self._decode(value)


class Choice(TypeDecorator[StrEnum]):
    """A member of an enumeration, stored as its text."""

    impl = Text
    cache_ok = True

    def __init__(self, kind: type[StrEnum]) -> None:
        super().__init__()
        self.kind = kind

    def process_result_value(self, value: Any, dialect: Dialect) -> StrEnum:
        return msgspec.convert(value, self.kind)


_TEXTS = Json(tuple[str, ...])

metadata = MetaData()

# Single values as JSON: the project's key and secret, the profile, the analyst's columns, the window's view,
# the highest number that a finding was ever given, and where each revision's file lies relative to the project.
properties = Table(
    "properties",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

# Never changed once written, so that undo can return to any of them.
revisions = Table(
    "revisions",
    metadata,
    Column("key", Text, primary_key=True),
    Column("document", Text, nullable=False),
    Column("number", Integer, nullable=False),
    Column("name", Text, nullable=False),
    Column("sha256", Text, nullable=False),
    Column("choices", Json(ImportChoices), nullable=False),
    Column("column_names", _TEXTS, nullable=False),
    Column("notes", _TEXTS, nullable=False),
    Column("passages", Json(tuple[Passage, ...]), nullable=False),
    Column("source", LargeBinary, nullable=False),
    Column("doubts", _TEXTS, nullable=False),
)

documents = Table(
    "documents",
    metadata,
    Column("key", Text, primary_key=True),
    Column("revision", Text, ForeignKey("revisions.key"), nullable=False),
    Column("path", Text, nullable=False),
)

# Here and in `decisions`, each field of the record is the column of that key.
requirements = Table(
    "requirements",
    metadata,
    Column("key", Text, primary_key=True),
    Column("document", Text, ForeignKey("documents.key", deferrable=True, initially="DEFERRED"), nullable=False),
    Column("position", Float, nullable=False),
    Column("shown_id", Text, key="id", nullable=False),
    Column("text", Text, nullable=False),
    Column("rationale", Text, nullable=False),
    Column("status", Choice(Status), nullable=False),
    Column("comment", Text, nullable=False),
    Column("removed", Boolean, nullable=False),
    Column("imported", Json(Requirement), nullable=False),
    Column("own_cells", Json(dict[str, str]), nullable=False),
    Column("own_findings", Json(tuple[Finding, ...]), nullable=False),
    Column("derived_from", _TEXTS, nullable=False),
    Column("last_revision", Json(LastRevision), nullable=False),
    Column("label", Json(RowLabel | None), nullable=False),
    Column("merged_files", _TEXTS, nullable=False),
    Column("rejected_rewrite", Text, nullable=False),
)

decisions = Table(
    "decisions",
    metadata,
    Column("key", Text, primary_key=True),
    Column(
        "requirement",
        Text,
        ForeignKey("requirements.key", deferrable=True, initially="DEFERRED"),
        nullable=False,
        index=True,
    ),
    Column("family", Text, nullable=False),
    Column("phrase", Text, nullable=False),
    Column("part", Choice(Part), nullable=False),
    Column("partner", Text),
    Column("basis", Text, nullable=False),
    Column("state", Choice(State), nullable=False),
    Column("seen_text", Text, nullable=False),
    Column("seen_start", Integer, nullable=False),
    Column("seen_end", Integer, nullable=False),
    Column("remarks", Json(Remarks), nullable=False),
    Column("author", Text, nullable=False),
    Column("time", Text, nullable=False),
    Column("number", Integer),
    Column("said", Json(Finding | None), nullable=False),
    Column("thread", Json(tuple[Event, ...]), nullable=False),
)

# The detectors' findings, under a digest of all that went in. Any of them can be computed again.
results = Table(
    "results",
    metadata,
    Column("origin", Text, primary_key=True),
    Column("digest", Text, primary_key=True),
    Column("result", LargeBinary, nullable=False),
)

# What went out is no part of the review, so Undo leaves it.
exports = Table(
    "exports",
    metadata,
    Column("key", Text, primary_key=True),
    Column("sha256", Text, nullable=False, index=True),
    Column("record", Json(ExportRecord), nullable=False),
)

actions = Table(
    "actions",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("title", Text, nullable=False),
    Column("author", Text, nullable=False),
    Column("time", Text, nullable=False),
    Column("state", Text, nullable=False, index=True),
)

changes = Table(
    "changes",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("action", Integer, ForeignKey("actions.id"), nullable=False, index=True),
    Column("kind", Text, nullable=False),
    Column("requirement", Text, index=True),
    Column("before", Text, nullable=False),
    Column("after", Text, nullable=False),
)
