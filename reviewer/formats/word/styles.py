"""Word's styles, each with what it inherits."""

import re
from dataclasses import dataclass, replace

from reviewer.formats.reading.formatting import PLAIN, Font, Position, position_named
from reviewer.formats.reading.safe_xml import Element, local_name, whole_number
from reviewer.formats.reading.symbols import symbol_face
from reviewer.formats.word.elements import attribute, is_on, setting

_LIFT = 5  # half points above the line, from which digits read as an exponent


def _changed_font(font: Font, properties: Element | None) -> Font:
    for item in () if properties is None else properties:
        match local_name(item):
            case "b":
                font = replace(font, bold=is_on(item))
            case "vanish":
                font = replace(font, hidden=is_on(item))
            case "strike" | "dstrike" as name if is_on(item) or name == "strike":
                font = replace(font, struck=is_on(item))
            case "position" if whole_number(attribute(item)) >= _LIFT and not font.position:
                font = replace(font, position=Position.LIFTED)
            case "vertAlign":
                font = replace(font, position=position_named(attribute(item)))
            case "rFonts" if (face := attribute(item, "ascii")) and symbol_face(face) != font.face:
                font = replace(font, face=symbol_face(face))
    return font


@dataclass(frozen=True, slots=True)
class Style:
    name: str = "Normal"
    heading: int = 0
    like_heading: bool = False  # it only inherits an outline level, as numbered requirement styles often do
    list_id: str | None = None
    list_level: int | None = None
    font: Font = PLAIN

    def changed_by(self, properties: Element | None) -> "Style":
        """With a paragraph's or a derived style's own properties."""
        style = self
        for item in () if properties is None else properties:
            name = local_name(item)
            if name == "numPr":
                level = setting(item, "ilvl")
                style = replace(
                    style,
                    list_id=setting(item, "numId") or style.list_id,
                    list_level=style.list_level if level is None else min(max(whole_number(level), 0), 8),
                )
            elif name == "outlineLvl" and not style.heading:
                style = replace(style, like_heading=whole_number(attribute(item), 9) < 9)
        return style


class Styles:
    def __init__(self, root: Element | None) -> None:
        found = () if root is None else root.iterfind("{*}style")
        self._elements = {attribute(element, "styleId"): element for element in found}
        self._resolved: dict[str | None, Style] = {}

    def paragraph(self, key: str | None) -> Style:
        if key not in self._resolved:
            style = Style()
            for element in self._ancestry(key):
                name = setting(element, "name") or attribute(element, "styleId") or ""
                style = replace(style, like_heading=style.like_heading or style.heading > 0, heading=0)
                style = style.changed_by(element.find("{*}pPr"))
                level = re.fullmatch(r"(?:heading|appendix|annex) ?([1-9])", name, re.I)
                font = _changed_font(style.font, element.find("{*}rPr"))
                style = replace(
                    style, name=name[:1].upper() + name[1:], heading=int(level[1]) if level else 0, font=font
                )
            if key not in self._elements and (level := re.fullmatch(r"Heading([1-9])", key or "")):
                style = Style(f"Heading {level[1]}", int(level[1]))
            self._resolved[key] = style
        return self._resolved[key]

    def font(self, base: Font, properties: Element | None) -> Font:
        if properties is None:
            return base
        if len(properties) and local_name(properties[0]) == "rStyle":
            for element in self._ancestry(attribute(properties[0])):
                base = _changed_font(base, element.find("{*}rPr"))
        return _changed_font(base, properties)

    def _ancestry(self, key: str | None) -> list[Element]:
        """The style's ancestors and then itself."""
        ancestry: list[Element] = []
        while (
            key and (element := self._elements.get(key)) is not None and element not in ancestry and len(ancestry) < 50
        ):
            ancestry.append(element)
            key = setting(element, "basedOn")
        return ancestry[::-1]
