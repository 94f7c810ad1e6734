"""What the reader of an export wrote in it."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class NotTaken:
    """Something that the file holds and the merge cannot take. It quotes the value, so that nothing is lost."""

    where: str
    value: str
    reason: str
