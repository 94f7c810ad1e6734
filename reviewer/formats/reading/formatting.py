"""What formatting does to the meaning of text, in any format: symbols, exponents, struck words and pictures."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby

from reviewer.formats.reading.symbols import with_symbols
from reviewer.formats.reading.text import NO_TEXT, Text, join, lowered, raised

# What stands in the text for something that cannot be read as text.
PICTURE, EQUATION, OBJECT, EMPTY_FIELD = "[picture]", "[equation]", "[object]", "[empty field]"
PICTURE_SIGN = "\ufffc"  # put in by a reader; `as_shown` decides whether the picture is part of a sentence
CHECK_BOXES = "☐☒"

_PICTURE_SIGNS = re.compile(rf"{PICTURE_SIGN}(?:\s*{PICTURE_SIGN})*")
_SENTENCE_START = re.compile(r"(?:^|[.!?][\"”’)]?|[^:\s] *\n)\s*$")
_EXPONENT = re.compile(r"[-+−–]?\d{1,3}")


class Position(StrEnum):
    ON_LINE = ""
    RAISED = "superscript"
    LOWERED = "subscript"
    LIFTED = "lifted"  # moved up by hand or by a converter, which may be mere typesetting


@dataclass(frozen=True, slots=True)
class Font:
    bold: bool = False
    hidden: bool = False
    struck: bool = False
    position: Position = Position.ON_LINE
    face: str = ""  # only a font of symbols


PLAIN = Font()
Run = tuple[Text, Font]


def position_named(name: str | None) -> Position:
    return Position(name) if name in ("superscript", "subscript") else Position.ON_LINE


def by_visibility(runs: Sequence[Run]) -> tuple[Text, Text, Text]:
    """A paragraph's shown, hidden and struck text."""
    if not any(font.hidden or font.struck for _, font in runs):
        return as_shown(runs), NO_TEXT, NO_TEXT
    return (
        as_shown(run for run in runs if not (run[1].hidden or run[1].struck)),
        as_shown(run for run in runs if run[1].hidden).stripped(),
        as_shown(run for run in runs if run[1].struck and not run[1].hidden).stripped(),
    )


def is_bold(runs: Sequence[Run]) -> bool:
    return all(
        font.bold or font.hidden or font.struck or not text.value.replace(PICTURE_SIGN, "").strip()
        for text, font in runs
    )


def as_shown(runs: Iterable[Run]) -> Text:
    parts: list[Text] = []
    runs = [run for run in runs if run[0].value]
    has_base = not all(font.position or text.value.isspace() for text, font in runs)  # else it is just small print
    # Programs cut text into runs anywhere, so an exponent is put together first.
    for position, group in groupby(runs, lambda run: run[1].position):
        texts = [Text(with_symbols(text.value, font.face), text.anchors) for text, font in group]
        parts += [shifted(join(texts), position)] if position and has_base else texts
    whole = join(parts)
    return whole.rewritten(_PICTURE_SIGNS, _picture) if PICTURE_SIGN in whole.value else whole


def shifted(text: Text, position: Position) -> Text:
    """A superscript or subscript as plain text, with each character still anchored."""
    core = text.stripped()
    if not core.value or (position is Position.LIFTED and not _EXPONENT.fullmatch(core.value)):
        return text
    shown = lowered(core.value) if position is Position.LOWERED else raised(core.value)
    start, length = text.value.index(core.value), len(core.value)
    lead = min(len(shown) - length, len("^("))
    middle = Text(shown[lead : lead + length], core.anchors)
    return join(
        (text.cut(0, start), Text(shown[:lead]), middle, Text(shown[lead + length :]), text.cut(start + length))
    )


def _picture(found: re.Match[str]) -> Text:
    """A picture between sentences is a figure or a logo, and leaves no gap."""
    before, after = (
        found.string[max(found.start() - 40, 0) : found.start()],
        found.string[found.end() : found.end() + 9],
    )
    return NO_TEXT if _SENTENCE_START.search(before) and not after.lstrip(" ")[:1].islower() else Text(PICTURE)
