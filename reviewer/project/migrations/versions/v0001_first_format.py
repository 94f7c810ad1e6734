"""The first format."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _texts(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text, nullable=False) for name in names]


def _key(name: str = "key") -> sa.Column[str]:
    return sa.Column(name, sa.Text, primary_key=True)


def _deferred(target: str) -> sa.ForeignKey:
    return sa.ForeignKey(target, deferrable=True, initially="DEFERRED")


def upgrade() -> None:
    op.create_table("properties", _key("name"), *_texts("value"))
    op.create_table(
        "revisions",
        _key(),
        sa.Column("number", sa.Integer, nullable=False),
        *_texts("document", "name", "sha256", "choices", "column_names", "notes", "passages"),
        sa.Column("source", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "documents",
        _key(),
        sa.Column("revision", sa.Text, sa.ForeignKey("revisions.key"), nullable=False),
        *_texts("path"),
    )
    op.create_table(
        "requirements",
        _key(),
        sa.Column("document", sa.Text, _deferred("documents.key"), nullable=False),
        sa.Column("position", sa.Float, nullable=False),
        sa.Column("removed", sa.Boolean, nullable=False),
        *_texts("shown_id", "text", "rationale", "status", "comment"),
        *_texts("imported", "own_cells", "own_findings", "derived_from", "tags"),
    )
    op.create_table(
        "decisions",
        _key(),
        sa.Column("requirement", sa.Text, _deferred("requirements.key"), nullable=False, index=True),
        *_texts("family", "phrase", "part", "basis", "state", "seen_text", "remarks", "author", "time"),
        sa.Column("partner", sa.Text),
        sa.Column("seen_start", sa.Integer, nullable=False),
        sa.Column("seen_end", sa.Integer, nullable=False),
    )
    op.create_table("results", _key("origin"), _key("digest"), sa.Column("result", sa.LargeBinary, nullable=False))
    op.create_table(
        "actions",
        sa.Column("id", sa.Integer, primary_key=True),
        *_texts("title", "author", "time"),
        sa.Column("state", sa.Text, nullable=False, index=True),
    )
    op.create_table(
        "changes",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("action", sa.Integer, sa.ForeignKey("actions.id"), nullable=False, index=True),
        sa.Column("requirement", sa.Text, index=True),
        *_texts("kind", "before", "after"),
    )
