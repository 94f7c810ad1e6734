"""What an HTML tag does to the text in it, whether it stands in a page, in Markdown, in ReqIF or in a cell."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from reviewer.formats.reading.formatting import OBJECT, PICTURE_SIGN, Font, Position
from reviewer.formats.reading.symbols import symbol_face

_DEFAULT_STYLES = {
    **dict.fromkeys(("del", "s", "strike"), "text-decoration:line-through"),
    **dict.fromkeys(("b", "strong"), "font-weight:bold"),
    "sup": "vertical-align:super",
    "sub": "vertical-align:sub",
}
_STAND_INS = {"br": "\n", "img": PICTURE_SIGN, "svg": PICTURE_SIGN, "object": PICTURE_SIGN, "embed": OBJECT}
# As LibreOffice and Word export raised or lowered text. A smaller shift only aligns it.
_SHIFT = re.compile(r"(-?)(?:[2-9]\d(?:\.\d+)?%|[3-9](?:\.\d+)?pt|0?\.[3-9]\d*em)")
_ATTRIBUTE = re.compile(r"""\s([\w-]+)=(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")


def attributes_of(tag: str) -> dict[str, str]:
    """Of a tag as it was typed."""
    return {name.lower(): "".join(value) for name, *value in _ATTRIBUTE.findall(tag)}


def stand_in(tag: str, attributes: Mapping[str, str]) -> str:
    """The characters that stand for an element which has none of its own."""
    if tag == "object" and not attributes.get("type", "image").startswith("image"):
        return OBJECT
    return _STAND_INS.get(tag, "")


def styled(font: Font, tag: str, attributes: Mapping[str, str], rules: str = "") -> Font:
    """The font within the tag. `rules` are the declarations of the page's style sheet for it."""
    face = f"font-family:{attributes['face']}" if "face" in attributes else ""
    hidden = "display:none" * ("hidden" in attributes)
    css = ";".join((_DEFAULT_STYLES.get(tag, ""), face, hidden, rules, attributes.get("style", "")))
    return _declared(font, css, tag in ("span", "font")) if css.strip(";") else font


@lru_cache(maxsize=256)
def _declared(font: Font, css: str, tag_is_inline: bool) -> Font:
    for declaration in css.lower().split(";"):
        name, _, value = map(str.strip, declaration.removesuffix("!important").partition(":"))
        match name, value:
            case "text-decoration" | "text-decoration-line", _ if "line-through" in value:
                font = replace(font, struck=True)
            case "vertical-align", "super" | "sub":
                font = replace(font, position=Position.RAISED if value == "super" else Position.LOWERED)
            case "vertical-align", _ if tag_is_inline and (shift := _SHIFT.fullmatch(value)):
                font = replace(font, position=Position.LOWERED if shift[1] else Position.RAISED)
            case "top", _ if tag_is_inline and "relative" in css.lower() and (shift := _SHIFT.fullmatch(value)):
                font = replace(font, position=Position.RAISED if shift[1] else Position.LOWERED)
            case "font-family", _:
                font = replace(font, face=symbol_face(value.partition(",")[0].strip("\"' ")))
            case "font-weight", _:
                font = replace(font, bold=value in ("bold", "bolder", "600", "700", "800", "900"))
            case ("display", "none") | ("visibility", "hidden"):
                font = replace(font, hidden=True)
    return font
