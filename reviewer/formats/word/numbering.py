"""Computes the automatic numbers that Word shows, which the document's text does not hold."""

import re
from dataclasses import dataclass, replace

from reviewer.formats.reading.blocks import BULLET
from reviewer.formats.reading.safe_xml import Element, whole_number
from reviewer.formats.reading.text import clean
from reviewer.formats.word.elements import attribute, is_on, setting
from reviewer.formats.word.styles import Style, Styles

_ROMAN = tuple(
    zip(
        (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1),
        re.findall(r"\w+", "m cm d cd c xc l xl x ix v iv i"),
        strict=True,
    )
)


@dataclass(frozen=True, slots=True)
class _Level:
    start: int = 1
    format: str = "decimal"
    pattern: str = ""
    style: str | None = None
    legal: bool = False  # shows every level's number in digits
    restart_after: int = 9  # only a level above this one, counted from 1, restarts it


@dataclass(slots=True)
class _List:
    definition: str  # lists that share a definition count on from each other
    levels: dict[int, _Level]
    restarts: set[int]  # the levels that this list starts afresh when it first uses them


class Numbering:
    def __init__(self, root: Element | None, styles: Styles) -> None:
        self._lists: dict[str | None, _List] = {}
        self._counts: dict[str, dict[int, int]] = {}
        if root is None:
            return
        definitions = {attribute(item, "abstractNumId"): item for item in root.iterfind("{*}abstractNum")}
        used = {attribute(item, "numId"): setting(item, "abstractNumId") for item in root.iterfind("{*}num")}
        levels = {key: dict(map(_level, item.iterfind("{*}lvl"))) for key, item in definitions.items()}
        for item in root.iterfind("{*}num"):
            key = setting(item, "abstractNumId")
            if link := setting(definitions.get(key), "numStyleLink"):
                key = used.get(styles.paragraph(link).list_id, key)
            self._lists[attribute(item, "numId")] = _overridden(
                _List(key or "", dict(levels.get(key, {})), set()), item
            )

    def next(self, style: Style, style_key: str | None) -> tuple[str, int]:
        """The number of the next paragraph, and its level."""
        numbered = self._lists.get(style.list_id) if style.list_id else None
        if numbered is None:
            return "", 0
        depth = style.list_level
        if depth is None:
            depth = next((at for at, level in numbered.levels.items() if style_key and level.style == style_key), 0)
        level = numbered.levels.get(depth)
        if level is None:
            return "", 0
        counts = self._count(numbered, depth)
        if level.format == "bullet":
            return BULLET, depth

        def shown(found: re.Match[str]) -> str:
            at = int(found[1]) - 1
            other = numbered.levels.get(at, _Level())
            digits = level.legal and not other.format.startswith("decimal")
            return _formatted(counts.get(at, other.start), "decimal" if digits else other.format)

        return clean(re.sub("%([1-9])", shown, level.pattern)).strip(), depth

    def _count(self, numbered: _List, depth: int) -> dict[int, int]:
        counts = self._counts.setdefault(numbered.definition, {})
        if depth in numbered.restarts:
            numbered.restarts.remove(depth)
            counts.pop(depth, None)
        for at, level in numbered.levels.items():
            if at < depth:  # a skipped level shows its first number, and uses it up
                counts.setdefault(at, level.start)
            elif at == depth:
                counts[at] = counts.get(at, level.start - 1) + 1
            elif depth < level.restart_after:
                counts.pop(at, None)
        return counts


def _level(element: Element) -> tuple[int, _Level]:
    custom = next(
        (attribute(item, "format") for item in element.iter("{*}numFmt") if attribute(item) == "custom"), None
    )
    return whole_number(attribute(element, "ilvl")), _Level(
        whole_number(setting(element, "start")),
        custom or setting(element, "numFmt") or "decimal",
        (setting(element, "lvlText") or "")[:100],
        setting(element, "pStyle"),
        is_on(element.find("{*}isLgl")),
        whole_number(setting(element, "lvlRestart"), 9),
    )


def _overridden(numbered: _List, element: Element) -> _List:
    for override in element.iterfind("{*}lvlOverride"):
        depth = whole_number(attribute(override, "ilvl"))
        numbered.levels.update(map(_level, override.iterfind("{*}lvl")))
        if (start := setting(override, "startOverride")) is not None and depth in numbered.levels:
            numbered.levels[depth] = replace(numbered.levels[depth], start=whole_number(start))
            numbered.restarts.add(depth)
    return numbered


def _formatted(number: int, form: str) -> str:
    if form == "none" or form == "bullet":
        return ""
    if form == "decimalZero":
        return f"{number:02}"
    if padded := re.match(r"0+1(?=,)", form):  # Word's custom formats: "001, 002, 003, ..."
        return str(number).zfill(len(padded[0]))
    if not form.endswith(("Letter", "Roman")) or not 0 < number < 4000:
        return str(number)
    text = ""
    if form.endswith("Letter"):
        text = chr(ord("a") + (number - 1) % 26) * ((number - 1) // 26 + 1)
    else:
        for value, letters in _ROMAN:
            times, number = divmod(number, value)
            text += letters * times
    return text.upper() if form.startswith("upper") else text
