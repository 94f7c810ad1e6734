"""Where to underline, for the rules that see a row's text and no parse."""

import re

_OPENING = re.compile(r"\S+(?:[ \t]+\S+){0,3}")


def place_of(phrase: str, text: str) -> tuple[int, int]:
    """The phrase's first use on its own, or else within a longer word."""
    alone = re.search(rf"(?<!\w){re.escape(phrase)}(?=s?(?!\w))", text)
    start = alone.start() if alone else text.find(phrase)
    return (start, start + len(phrase)) if start >= 0 else opening_of(text)


def opening_of(text: str) -> tuple[int, int]:
    """The first few words, for a finding about the row itself."""
    found = _OPENING.search(text)
    return found.span() if found else (0, 0)


def whole_of(text: str) -> tuple[int, int]:
    return len(text) - len(text.lstrip()), len(text.rstrip())
