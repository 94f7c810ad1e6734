"""Gives typed columns to what a row's tags held, records exports, and adds the project's secret."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.alter_column("requirements", "tags", new_column_name="last_revision")
    for name, empty in {"label": "null", "merged_files": "[]", "rejected_rewrite": ""}.items():
        op.add_column("requirements", sa.Column(name, sa.Text, nullable=False, server_default=empty))
    op.create_table(
        "exports",
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("sha256", sa.Text, nullable=False, index=True),
        sa.Column("record", sa.Text, nullable=False),
    )
    _convert_rows()
    _convert_log()
    # A revision's key is random and was never exported. Two copies of one project thus get the same secret.
    op.execute("INSERT INTO properties SELECT 'secret', '\"' || key || '\"' FROM revisions ORDER BY rowid LIMIT 1")


def _convert_rows() -> None:
    rows = sa.table("requirements", *map(sa.column, ("key", "text", *_fields({}, ""))))
    tagged = sa.select(rows.c.key, rows.c.text, rows.c.last_revision).where(rows.c.last_revision != "{}")
    for key, text, tags in op.get_bind().execute(tagged).all():
        fields = _fields(json.loads(tags), text)
        values = {name: value if isinstance(value, str) else json.dumps(value) for name, value in fields.items()}
        op.execute(rows.update().where(rows.c.key == key).values(values))


def _convert_log() -> None:
    """Undo and the history hold whole rows."""
    log = sa.table("changes", *map(sa.column, ("id", "kind", "before", "after")))
    for side in (log.c.before, log.c.after):
        tagged = sa.select(log.c.id, side).where(log.c.kind == "row", side.contains('"tags":{"'))
        for number, stored in op.get_bind().execute(tagged).all():
            row = json.loads(stored)
            row |= _fields(row.pop("tags"), row["text"])
            op.execute(log.update().where(log.c.id == number).values({side: json.dumps(row)}))


def _fields(tags: dict[str, str], text: str) -> dict[str, Any]:
    label = {"text": tags.get("label.text", text), "is_ambiguous": tags.get("label") == "ambiguous"}
    return {
        "last_revision": {
            "changes": tags["change"].split(", ") if "change" in tags else [],
            "old_text": tags.get("change.text", ""),
            "old_id": tags.get("change.id", ""),
            "confirmed": tags.get("change.confirmed", "").split(),
            "dropped_in": int(tags["change.dropped"]) if "change.dropped" in tags else None,
        },
        "label": label if "label" in tags else None,
        "merged_files": tags.get("returned", "").split(),
        "rejected_rewrite": tags.get("rejected rewrite", ""),
    }
