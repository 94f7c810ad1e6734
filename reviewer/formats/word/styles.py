"""Word's styles, each with what it inherits."""

import re
from dataclasses import dataclass, replace

from reviewer.formats.reading.safe_xml import Element, local_name, whole_number
from reviewer.formats.word.elements import attribute, is_on, setting


@dataclass(frozen=True, slots=True)
class Font:
    bold: bool = False
    hidden: bool = False
    struck: bool = False
    position: str = ""  # "superscript" or "subscript"
    face: str = ""

    def changed_by(self, properties: Element | None) -> "Font":
        font = self
        for item in () if properties is None else properties:
            match local_name(item):
                case "b":
                    font = replace(font, bold=is_on(item))
                case "vanish":
                    font = replace(font, hidden=is_on(item))
                case "strike" | "dstrike" as name if is_on(item) or name == "strike":
                    font = replace(font, struck=is_on(item))
                case "vertAlign":
                    font = replace(font, position=attribute(item) or "")
                case "rFonts" if (face := attribute(item, "ascii")) and "Symbol" in (face, font.face):
                    font = replace(font, face=face)
        return font


@dataclass(frozen=True, slots=True)
class Style:
    name: str = "Normal"
    heading: int = 0
    like_heading: bool = False  # it only inherits an outline level, as numbered requirement styles often do
    list_id: str | None = None
    list_level: int | None = None
    font: Font = Font()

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
                font = style.font.changed_by(element.find("{*}rPr"))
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
                base = base.changed_by(element.find("{*}rPr"))
        return base.changed_by(properties)

    def _ancestry(self, key: str | None) -> list[Element]:
        """The style's ancestors and then itself."""
        ancestry: list[Element] = []
        while (
            key and (element := self._elements.get(key)) is not None and element not in ancestry and len(ancestry) < 50
        ):
            ancestry.append(element)
            key = setting(element, "basedOn")
        return ancestry[::-1]
