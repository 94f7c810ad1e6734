"""Undoes what copying from a PDF or a web page does to words, and keeps track of where each character came from."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from reviewer.language.dictionary import is_known

_LIGATURES = "\ufb00-\ufb06\uf001\uf002"
_FONT_LIGATURES = {"\uf001": "fi", "\uf002": "fl"}  # where Apple's fonts keep them
_INVISIBLE = "\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff"
_LETTERS = rf"[A-Za-z{_LIGATURES}]"
_WORD_BEFORE, _WORD_AFTER = re.compile(rf"{_LETTERS}+$"), re.compile(rf"{_LETTERS}+")
_LONGEST_WORD = 30


@dataclass(frozen=True, slots=True)
class CleanText:
    text: str
    # For each of its characters, the stretch of the original that it stands for.
    starts: Sequence[int]
    ends: Sequence[int]

    def original(self, start: int, end: int) -> tuple[int, int]:
        return self.starts[start], self.ends[end - 1]


def clean_text(original: str) -> CleanText:
    pieces: list[str] = []
    starts: list[int] = []
    ends: list[int] = []
    place = 0
    for found in _ARTEFACT.finditer(original):
        replacement = _REPAIRS[found.lastgroup or ""][1](found)
        if replacement != found[0]:
            pieces += original[place : found.start()], replacement
            starts += [*range(place, found.start()), *[found.start()] * len(replacement)]
            ends += [*range(place + 1, found.start() + 1), *[found.end()] * len(replacement)]
            place = found.end()
    rest = range(place, len(original) + 1)
    if not pieces:
        return CleanText(original, rest, rest[1:])
    return CleanText("".join(pieces) + original[place:], [*starts, *rest], [*ends, *rest[1:]])


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", "".join(_FONT_LIGATURES.get(letter, letter) for letter in text))


def _halves(gap: re.Match[str]) -> tuple[str, str]:
    """The letters on each side of it."""
    before = _WORD_BEFORE.search(gap.string, max(0, gap.start() - _LONGEST_WORD), gap.start())
    after = _WORD_AFTER.match(gap.string, gap.end(), gap.end() + _LONGEST_WORD)
    return _plain(before[0]).lower() if before else "", _plain(after[0]).lower() if after else ""


def _is_word(letters: str) -> bool:
    return len(letters) > 1 and is_known(letters, ())


def _invisible(gap: re.Match[str]) -> str:
    before, after = _halves(gap)
    parts_words = _is_word(before) and _is_word(after) and not _is_word(before + after)
    return " " if parts_words else ""


def _broken_word(gap: re.Match[str]) -> str:
    """ "Quick- ly" is one word, "user- friendly" a compound, and "pre- and post-flight" is right as it is."""
    before, after = _halves(gap)
    if after in ("and", "or", "to", "nor", "a", "an", "the"):
        return gap[0]
    return "" if _is_word(before + after) else "-"


def _space_after_ligature(gap: re.Match[str]) -> str:
    before, after = _halves(gap)
    return "" if _is_word(before + after) and not (_is_word(before) and _is_word(after)) else " "


def _missing_space(mark: re.Match[str]) -> str:
    """A name in code, such as "rowdata[3]", stays whole."""
    return f" {mark[0]}" if _is_word(_halves(mark)[0]) else mark[0]


# By name, each artefact's pattern and what replaces it.
_REPAIRS: dict[str, tuple[str, Callable[[re.Match[str]], str]]] = {
    "variant": (rf"[{_LIGATURES}\uff01-\uff5e\U0001d400-\U0001d7ff]", lambda found: _plain(found[0])),
    "broken_word": (rf"[-\xad\u2010](?<={_LETTERS}{{2}}.)(?: ?\r?\n ?| )(?=[a-z{_LIGATURES}])", _broken_word),
    "invisible": (rf"[{_INVISIBLE}]+", _invisible),
    "gap": (rf" (?<=[{_LIGATURES}] )(?=[a-z])", _space_after_ligature),
    "hyphen": (r"[\u2012\u2013\u2212](?<=[a-z].)(?=[a-z])", lambda _: "-"),
    "apostrophe": (r"[`\xb4\u02bc](?<=\w.)(?=\w)", lambda _: "'"),
    "entity": (r"&nbsp;", lambda _: " "),
    "bracket": (r"[(\[](?<=[a-z]{3}.)(?=[a-z]{2,} |\d+[\] ])", _missing_space),
    "semicolon": (r";(?<=[a-z]{3};)(?=[A-Za-z])", lambda _: " ; "),
    "footnote": (r"[¹²³⁰⁴-⁹†‡](?<=[a-z]{4}.)", _missing_space),
}
_ARTEFACT = re.compile("|".join(f"(?P<{name}>{pattern})" for name, (pattern, _) in _REPAIRS.items()))
