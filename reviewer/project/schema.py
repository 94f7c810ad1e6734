"""The tables of a project file. A change here needs a migration and a new `file_format.VERSION`."""

from sqlalchemy import Boolean, Column, Float, ForeignKey, Integer, LargeBinary, MetaData, Table, Text

metadata = MetaData()

# Single values as JSON: the project's key, the profile, the analyst's columns, the window's view.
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
    Column("choices", Text, nullable=False),
    Column("column_names", Text, nullable=False),
    Column("notes", Text, nullable=False),
    Column("passages", Text, nullable=False),
    Column("source", LargeBinary, nullable=False),
)

documents = Table(
    "documents",
    metadata,
    Column("key", Text, primary_key=True),
    Column("revision", Text, ForeignKey("revisions.key"), nullable=False),
    Column("path", Text, nullable=False),
)

requirements = Table(
    "requirements",
    metadata,
    Column("key", Text, primary_key=True),
    Column("document", Text, ForeignKey("documents.key", deferrable=True, initially="DEFERRED"), nullable=False),
    Column("position", Float, nullable=False),
    Column("shown_id", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("rationale", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("comment", Text, nullable=False),
    Column("removed", Boolean, nullable=False),
    Column("imported", Text, nullable=False),  # the requirement as read: section, lead-in, columns, anchors
    Column("own_cells", Text, nullable=False),
    Column("own_findings", Text, nullable=False),
    Column("derived_from", Text, nullable=False),
    Column("tags", Text, nullable=False),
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
    Column("part", Text, nullable=False),
    Column("partner", Text),
    Column("basis", Text, nullable=False),
    Column("state", Text, nullable=False),
    Column("seen_text", Text, nullable=False),
    Column("seen_start", Integer, nullable=False),
    Column("seen_end", Integer, nullable=False),
    Column("remarks", Text, nullable=False),
    Column("author", Text, nullable=False),
    Column("time", Text, nullable=False),
)

# The detectors' findings, under a digest of all that went in. Any of them can be computed again.
results = Table(
    "results",
    metadata,
    Column("origin", Text, primary_key=True),
    Column("digest", Text, primary_key=True),
    Column("result", LargeBinary, nullable=False),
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
