"""Text that remembers where each of its characters stands in the source."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from typing import NamedTuple

from reviewer.model.specification import Anchor

INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u2060\ufeff\ufffe\uffff\ud800-\udfff]+"
)
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")  # in text copied from a terminal
_STAND_INS = str.maketrans("\r\v\f\x85\u2028\u2029\xa0\u2007\u202f\u2011", "\n\n\n\n\n\n   -")
_RAISED = ("0123456789+-−–=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿ")
_LOWERED = ("0123456789+-−=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎")
_RAISED_ANYWAY = re.compile(r"\s*(?:st|nd|rd|th|TM|[^\w]*)\s*")
_SEVERAL_TERMS = re.compile(r"(?![(\[]).*\w ?[-+−*/·× ] ?\w", re.S)


class Text(NamedTuple):
    value: str
    anchors: tuple[Anchor, ...] = ()

    @classmethod
    def at(cls, value: str, place: str, offset: int = 0) -> "Text":
        return cls(value, (Anchor(0, len(value), place, None, offset),) if value else ())

    def cut(self, start: int, end: int | None = None) -> "Text":
        end = len(self.value) if end is None else end
        if start == 0 and end == len(self.value):
            return self
        first = bisect_right(self.anchors, start, key=lambda anchor: anchor.end)
        last = bisect_left(self.anchors, end, key=lambda anchor: anchor.start) if start < end else 0
        anchors = tuple(
            Anchor(max(a.start - start, 0), min(a.end, end) - start, a.place, a.run, a.offset + max(start - a.start, 0))
            for a in self.anchors[first:last]
        )
        return Text(self.value[start:end], anchors)

    def stripped(self) -> "Text":
        end = len(self.value.rstrip())
        return self.cut(end - len(self.value[:end].lstrip()), end)

    def rewritten(self, pattern: re.Pattern[str], replacement: "Callable[[re.Match[str]], Text]") -> "Text":
        """As `re.sub`, but the rest of the text keeps its anchors."""
        parts, done = [], 0
        for found in pattern.finditer(self.value):
            parts += [self.cut(done, found.start()), replacement(found)]
            done = found.end()
        return join([*parts, self.cut(done)]) if parts else self


NO_TEXT = Text("")


def join(parts: Iterable[Text], separator: str = "") -> Text:
    kept = [part for part in parts if part.value]
    if len(kept) == 1:
        return kept[0]
    anchors: list[Anchor] = []
    at = 0
    for part in kept:
        anchors += (Anchor(a.start + at, a.end + at, a.place, a.run, a.offset) for a in part.anchors)
        at += len(part.value) + len(separator)
    return Text(separator.join(part.value for part in kept), tuple(anchors))


def plain_characters(value: str) -> str:
    """One kind of space, hyphen and line end. Each character keeps its position."""
    return value if value.isascii() and value.isprintable() else value.translate(_STAND_INS)


def clean(value: str) -> str:
    """Text as it is stored: plain line ends and spaces, and no control characters."""
    if value.isascii() and value.isprintable():
        return value
    if "\x1b" in value:
        value = _COLOUR_CODE.sub("", value)
    return INVISIBLE.sub("", value.replace("\r\r\n", "\n").replace("\r\n", "\n").translate(_STAND_INS))


def raised(value: str) -> str:
    """A superscript in plain text, so that 10³ does not become 103. What cannot be raised gets "^" or "^(…)"."""
    if _RAISED_ANYWAY.fullmatch(value) and value.strip() not in "+-−–":
        return value
    if all(character in _RAISED[0] for character in value.strip()):
        return value.translate(str.maketrans(*_RAISED))
    return f"^({value})" if _SEVERAL_TERMS.match(value) else "^" + value


def lowered(value: str) -> str:
    fits = all(character in _LOWERED[0] for character in value.strip())
    return value.translate(str.maketrans(*_LOWERED)) if fits else value
