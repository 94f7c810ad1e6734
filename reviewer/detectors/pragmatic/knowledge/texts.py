"""What knowledge bases are made of."""

from dataclasses import dataclass
from enum import IntEnum


class Expertise(IntEnum):
    """A reader knows the texts of their own level and of those below."""

    NOVICE = 0
    INTERMEDIATE = 1
    EXPERT = 2


@dataclass(frozen=True, slots=True)
class SourceText:
    """An article or a document, or one chunk of it."""

    level: Expertise
    title: str
    text: str
    address: str = ""  # a web address or a path
