"""The action log: who changed what, and when. An entry that is undone is marked, and stays."""

from itertools import groupby
from typing import Any

import msgspec
from sqlalchemy import Connection, delete, func, insert, select, update

from reviewer.model.action import Action, Change
from reviewer.project.schema import KINDS, actions, changes, to_json

DONE = "done"
UNDONE = "undone"
ABANDONED = "abandoned"  # undone, and out of Redo's reach because other work followed

_DECODERS: dict[str, msgspec.json.Decoder[Any]] = {
    name: msgspec.json.Decoder(kind | None) for kind, name in KINDS.items()
}


def append(connection: Connection, action: Action) -> None:
    connection.execute(update(actions).where(actions.c.state == UNDONE).values(state=ABANDONED))
    entry = insert(actions).values(title=action.title, author=action.author, time=action.time, state=DONE)
    number = connection.execute(entry).lastrowid
    connection.execute(
        insert(changes),
        [
            {
                "action": number,
                "kind": KINDS[type(change.record)],
                "requirement": change.requirement,
                "before": to_json(change.before),
                "after": to_json(change.after),
            }
            for change in action.changes
        ],
    )


def next_action(connection: Connection, state: str) -> tuple[int, str] | None:
    """The number and title of the action that Undo (for DONE) or Redo (for UNDONE) would take."""
    order = actions.c.id.desc() if state == DONE else actions.c.id
    found = connection.execute(
        select(actions.c.id, actions.c.title).where(actions.c.state == state).order_by(order).limit(1)
    ).first()
    return (found.id, found.title) if found else None


def mark(connection: Connection, number: int, state: str) -> None:
    connection.execute(update(actions).where(actions.c.id == number).values(state=state))


def position(connection: Connection) -> tuple[int, tuple[int, ...]]:
    """The last action's number, and those that Redo can reach."""
    undone = connection.scalars(select(actions.c.id).where(actions.c.state == UNDONE))
    return connection.scalar(select(func.max(actions.c.id))) or 0, tuple(undone)


def erase_after(connection: Connection, last: int, undone: tuple[int, ...]) -> tuple[Change, ...]:
    """Return to a `position`. Gives the changes of the erased actions, which must all be done ones."""
    erased = tuple(
        map(_change, connection.execute(select(changes).where(changes.c.action > last).order_by(changes.c.id)))
    )
    connection.execute(delete(changes).where(changes.c.action > last))
    connection.execute(delete(actions).where(actions.c.id > last))
    connection.execute(update(actions).where(actions.c.id.in_(undone)).values(state=UNDONE))
    return erased


def changes_of(connection: Connection, number: int) -> tuple[Change, ...]:
    found = connection.execute(select(changes).where(changes.c.action == number).order_by(changes.c.id))
    return tuple(map(_change, found))


def history_of(connection: Connection, requirement: str) -> list[Action]:
    """The actions on one row, oldest first, each with only the changes to that row."""
    query = select(changes, actions.c.title, actions.c.author, actions.c.time, actions.c.state).join(actions)
    found = connection.execute(query.where(changes.c.requirement == requirement).order_by(changes.c.id))
    history = []
    for _, run in groupby(found, lambda entry: entry.action):
        first, *_ = entries = list(run)
        history.append(Action(first.title, first.author, first.time, tuple(map(_change, entries)), first.state != DONE))
    return history


def _change(entry: Any) -> Change:
    decode = _DECODERS[entry.kind].decode
    return Change(decode(entry.before), decode(entry.after))
