"""Gives typed columns to what a row's tags held, gives findings their numbers and threads, and records exports."""

import json
from collections import defaultdict
from itertools import chain, pairwise
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_WORDING = ("subjective-language", "ambiguous-modifier", "loophole", "non-verifiable-term", "weak-word")
Record = dict[str, Any]


def upgrade() -> None:
    op.alter_column("requirements", "tags", new_column_name="last_revision")
    for name, empty in {"label": "null", "merged_files": "[]", "rejected_rewrite": ""}.items():
        op.add_column("requirements", sa.Column(name, sa.Text, nullable=False, server_default=empty))
    op.add_column("revisions", sa.Column("doubts", sa.Text, nullable=False, server_default="[]"))
    op.create_table(
        "exports",
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("sha256", sa.Text, nullable=False, index=True),
        sa.Column("record", sa.Text, nullable=False),
    )
    _convert_rows()
    _convert_log()
    op.add_column("decisions", sa.Column("number", sa.Integer))
    for name, empty in {"said": "null", "thread": "[]"}.items():
        op.add_column("decisions", sa.Column(name, sa.Text, nullable=False, server_default=empty))
    _convert_decisions()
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


def _convert_decisions() -> None:
    """Every version of a decision, in the log too, gets the same number, so that Undo and Redo keep it."""
    connection, said, numbers = op.get_bind(), _findings_said(), dict[str, int]()
    stored = [dict(one) for one in connection.execute(sa.text("SELECT * FROM decisions ORDER BY time")).mappings()]
    revised, heirs = _revised(), _move_twins(stored)
    own = connection.scalars(sa.text("SELECT own_findings FROM requirements")).all()
    messages = {finding["basis"] for findings in own for finding in json.loads(findings)}
    heirs |= {one["key"]: None for one in stored if one["family"] == "analyst" and one["basis"] not in messages}

    def convert(decision: Record) -> Record:
        key, remarks, time = decision["key"], decision["remarks"], decision["time"]
        replies = {kind: remarks.pop(kind, "") for kind in ("response", "answer")}
        thread = [{"kind": kind, "time": time, "text": text} for kind, text in replies.items() if text]
        thread += [event for event in revised.get(key, ()) if event["time"] > time]
        if (key := heirs.get(key, key)) and (thread or decision["state"] == "confirmed" or remarks.get("send")):
            numbers.setdefault(key, len(numbers) + 1)
        place = tuple(decision[name] for name in ("family", "part", "partner", "basis"))
        words = decision["seen_text"][decision["seen_start"] : decision["seen_end"]]
        finding = said.get((*place, words, decision["seen_start"])) or said.get((*place, words))  # a merge shifts it
        return decision | {"said": finding, "thread": thread, "number": numbers.get(key)}

    update = (
        "UPDATE decisions SET remarks = :remarks, said = :said, thread = :thread, number = :number WHERE key = :key"
    )
    for old in stored:
        new = convert(old | {"remarks": json.loads(old["remarks"])})
        connection.execute(
            sa.text(update), new | {name: json.dumps(new[name]) for name in ("remarks", "said", "thread")}
        )
    logged = sa.text("SELECT id, before, after FROM changes WHERE kind = 'decision' ORDER BY id")
    for number, *sides in connection.execute(logged).all():
        before, after = (json.dumps((old := json.loads(side)) and convert(old)) for side in sides)
        values = {"id": number, "before": before, "after": after}
        connection.execute(sa.text("UPDATE changes SET before = :before, after = :after WHERE id = :id"), values)
    connection.execute(sa.text("INSERT INTO properties VALUES ('last_number', :last)"), {"last": str(len(numbers))})


def _move_twins(stored: list[Record]) -> dict[str, str | None]:
    """A split or a merge left a decision's twin behind. Log it as a move, so that Undo takes the number back.

    Gives, for each twin without its words, the key of the decision that took its place, if one did.
    """
    execute = op.get_bind().execute
    rows = execute(sa.text("SELECT key, text || ' ' || rationale FROM requirements WHERE NOT removed"))
    texts = {key: " ".join(text.casefold().split()) for key, text in rows}
    query = """SELECT changes.* FROM changes JOIN actions ON actions.id = action
        WHERE state = 'done' AND kind = 'decision' AND after != 'null' ORDER BY changes.id"""
    logged, alike, heirs = defaultdict(list), defaultdict(list), dict[str, str | None]()
    for change in execute(sa.text(query)).mappings().all():
        logged[json.loads(change["after"])["key"]].append(change)
    for one in sorted(stored, key=lambda one: [change["id"] for change in logged[one["key"]]]):
        alike[one["time"], one["family"], one["phrase"], one["seen_text"][one["seen_start"] :]].append(one)
    log = sa.table("changes", *map(sa.column, ("id", "action", "kind", "requirement", "before", "after")))
    for twins in alike.values():
        holding = [one for one in twins if one["phrase"] in texts.get(one["requirement"], "")]
        if not holding or all(one["requirement"] == holding[0]["requirement"] for one in twins):
            continue
        heirs |= {one["key"]: None for one in twins if one not in holding}
        for old, new in pairwise(one["key"] for one in twins[: twins.index(holding[0]) + 1]):
            if logged[old] and (last := logged[old][-1])["action"] < (copied := logged[new][0])["action"]:
                heirs[old] = holding[0]["key"]
                leaving = {"requirement": last["requirement"], "before": last["after"], "after": "null"}
                execute(log.update().where(log.c.id == copied["id"]).values(leaving))
                execute(log.insert().values({**copied, "id": None}))
                execute(sa.text("DELETE FROM decisions WHERE key = :key"), {"key": old})
    return heirs


def _findings_said() -> dict[tuple[Any, ...], Record]:
    """Format 1 kept a finding's message only in the cache, which newer rules will replace."""
    connection, found = op.get_bind(), list[Record]()
    for result in connection.scalars(sa.text("SELECT result FROM results WHERE origin = 'rule'")).all():
        findings = json.loads(result).get("findings", ())  # those across rows are listed by row
        found += chain.from_iterable(findings.values()) if isinstance(findings, dict) else findings
    for own in connection.scalars(sa.text("SELECT own_findings FROM requirements")).all():
        found += json.loads(own)
    said: dict[tuple[Any, ...], Record] = {}
    for one in found:
        family = "wording" if one["rule"] in _WORDING else one["rule"]
        place = (family, *(one[name] for name in ("part", "partner", "basis", "text")))
        message = one["message"].replace("may be vague here. Would two testers read it alike?", "is too vague to test.")
        said[place] = said[*place, one["start"]] = one | {"fixes": [], "message": message}
    return said


def _revised() -> dict[str, list[Record]]:
    """What each revision did to the findings that were confirmed then, by the decision's key."""
    query = """SELECT action, time, kind, after FROM changes JOIN actions ON actions.id = action
        WHERE state = 'done' AND (kind = 'document' OR after LIKE '%"confirmed": ["%') ORDER BY changes.id"""
    events, documents = defaultdict(list), {}
    for action, time, kind, after in op.get_bind().execute(sa.text(query)).all():
        record = json.loads(after)
        if kind == "document":
            documents[action] = record
        elif (document := documents.get(action)) and (last := record["last_revision"])["old_text"]:
            text = "" if "removed" in last["changes"] else record["imported"]["text"]
            event = {"kind": "changed", "time": time, "text": text, "before": last["old_text"]}
            for key in last["confirmed"]:
                events[key].append(event | {"file": document["name"], "revision": document["revision"]})
    return events
