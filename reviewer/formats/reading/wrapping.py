"""Tells a line that only wraps from one that starts a paragraph, for formats that keep nothing but lines."""

import re

from reviewer.formats.reading.labels import LabelKind, split_label
from reviewer.formats.reading.names import split_field
from reviewer.formats.reading.text import Text
from reviewer.formats.reading.wording import is_note

_DANGLING = re.compile(r" (?:in|of|to|see|and|by|with|per|from|[Ss]ection|than|the)$")
_ENDED = re.compile(r"[.:;!?][\"”’)\]]?$|[\])]$|[;,] (?:and|or)$")


def opens_paragraph(line: str) -> bool:
    """It begins with an id, a number, a bullet or a field's name."""
    text = Text(line[:200])
    return bool(split_label(text)[0].kind or split_field(text)[1] or is_note(line))


def wraps(previous: str, line: str, previous_is_full: bool, outdented: bool = False) -> bool:
    """Whether the line goes on from the previous one, which is full if the line's first word would not have fitted."""
    ended = bool(_ENDED.search(previous[-8:]))
    dangling = not ended and bool(_DANGLING.search(previous[-12:]))
    if opens_paragraph(line):
        # "... as stated in" may be followed by "3.2.1 of the contract".
        label, rest = split_label(Text(line[:200]))
        cited = label.kind >= LabelKind.NUMBER and (previous_is_full or not rest.value[:1].isupper())
        return dangling and cited and not outdented
    if line[:1].islower():
        return previous_is_full or not ended
    return dangling or (previous_is_full and not (ended and outdented))
