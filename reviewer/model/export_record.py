"""What the project remembers of a file that it exported."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class ExportRecord:
    """Stored as JSON, so every new field needs a default."""

    key: str
    sha256: str  # of the file as it was written
