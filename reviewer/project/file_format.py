"""The numbers and names that are part of the file format. `schema.py` has its tables."""

from collections.abc import Mapping

from reviewer.model.action import OwnColumns
from reviewer.model.decision import Decision
from reviewer.model.profile import Profile
from reviewer.model.row import Document, Row

APPLICATION_ID = 0x52715276  # "RqRv"
VERSION = 2  # kept in PRAGMA user_version; the Alembic revision is this number in four digits

KINDS: Mapping[type, str] = {
    Document: "document",
    Row: "row",
    Decision: "decision",
    Profile: "profile",
    OwnColumns: "own_columns",
}

# The states of an action in the log.
DONE = "done"
UNDONE = "undone"
ABANDONED = "abandoned"  # undone, and out of Redo's reach because other work followed
