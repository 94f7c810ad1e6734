"""What the last revision did to a row. It is kept in the row's tags, so Undo takes it back with the revision."""

from dataclasses import replace
from enum import StrEnum

from reviewer.model.row import Row
from reviewer.review import columns

# The names and the values are part of the project file.
CHANGE = columns.CHANGE  # the marks, joined by commas
OLD_TEXT = "change.text"
OLD_ID = "change.id"
CONFIRMED = "change.confirmed"  # the keys of the decisions that confirmed a finding when the revision came
DROPPED = "change.dropped"  # the number of the revision that removed the row; later revisions leave it


class RowChange(StrEnum):
    NEW = "new"
    CHANGED = "changed"
    MOVED = "moved"
    REMOVED = "removed"
    RESTORED = "restored"  # an earlier revision had removed it
    RENUMBERED = "renumbered"
    OTHER_CELLS = "other cells"  # only the source's other columns differ
    KEPT = "yours kept"  # the analyst's version stands against the author's change


def marks_of(row: Row) -> list[str]:
    return row.tags[CHANGE].split(", ") if CHANGE in row.tags else []


def is_dropped(row: Row) -> bool:
    return row.removed and DROPPED in row.tags


def marked(row: Row, tags: dict[str, str]) -> Row:
    """The row with these tags of a revision in place of the last one's."""
    kept = {name: value for name, value in row.tags.items() if name.partition(".")[0] != CHANGE}
    return replace(row, tags=kept | {name: value for name, value in tags.items() if value})
