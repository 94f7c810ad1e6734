"""Writes an equation of Word or MathML on one line, with the brackets that keep its meaning."""

import re
from collections.abc import Callable, Sequence

from reviewer.formats.reading.formatting import Position, shifted
from reviewer.formats.reading.safe_xml import Element, local_name
from reviewer.formats.reading.text import NO_TEXT, Text, join, lowered

_LEAVES = ("r", "mi", "mn", "mo", "ms", "mtext")
_FRACTIONS = ("f", "mfrac")
_UNSEEN = ("del", "moveFrom", "annotation", "annotation-xml", "mphantom")
_ONE_TERM = re.compile(r"[\d.]+|[^\W\d](?:_\w+|[⁰¹²³⁴-⁹₀-₉]*)|\([^()]*\)")
_SEPARATORS = {"mr": ", ", "mtr": ", ", "m": "; ", "mtable": "; ", "eqArr": "; ", "oMathPara": "; "}


def linear(element: Element, characters: Callable[[Element], Text]) -> Text:
    """`characters` reads the elements that hold the letters, digits and operators."""
    name = local_name(element)
    if name in _LEAVES:
        return characters(element)
    children = [child for child in element if not local_name(child).endswith("Pr") and local_name(child) not in _UNSEEN]
    parts = [linear(child, characters) for child in children]
    if not any(part.value for part in parts):
        return NO_TEXT
    if name in _SEPARATORS:
        return join(parts, _SEPARATORS[name])
    pieces = _structure(element, parts) or _side_by_side(list(map(local_name, children)), parts)
    whole = join(Text(piece) if isinstance(piece, str) else piece for piece in pieces)
    return join((Text("√"), _grouped(whole))) if name == "msqrt" else whole


def _structure(element: Element, parts: list[Text]) -> Sequence[Text | str]:
    match local_name(element), parts:
        case "f" | "mfrac", [above, below]:
            return _grouped(above), "/", _grouped(below)
        case "sSup" | "limUpp" | "msup" | "mover", [base, upper]:
            return base, _upper(upper)
        case "sSub" | "limLow" | "msub" | "munder", [base, lower]:
            return base, _lower(lower)
        case "sSubSup" | "msubsup" | "munderover", [base, lower, upper]:
            return base, _lower(lower), _upper(upper)
        case "sPre", [lower, upper, base]:
            return _lower(lower), _upper(upper), base
        case ("rad", [*degree, base]) | ("mroot", [base, *degree]):
            return _upper(join(degree)), "√", _grouped(base)
        case "nary", [*limits, base]:
            signs = [script(limit) for script, limit in zip((_lower, _upper), limits, strict=False) if limit.value]
            return _setting(element, "chr", "∫"), *signs, " " * bool(signs), base
        case "func", [function, argument]:
            return (function, argument) if argument.value.startswith(("(", "[")) else (function, "(", argument, ")")
        case "acc" | "bar" as name, [base]:
            return _grouped(base), _setting(element, "chr", "\u0302" if name == "acc" else "\u0305")
        case "d", _:
            inner = join(parts, _setting(element, "sepChr", "|"))
            return _setting(element, "begChr", "("), inner, _setting(element, "endChr", ")")
        case "mfenced", _:
            return element.get("open", "("), join(parts, ","), element.get("close", ")")
    return ()


def _side_by_side(names: list[str], parts: list[Text]) -> list[Text]:
    """Keeps neighbours apart: 2 and a half must not become 21/2, nor x_a times b become x_ab."""
    shown = [(name, part) for name, part in zip(names, parts, strict=True) if part.value]
    pieces: list[Text] = []
    for at, (name, part) in enumerate(shown):
        before = shown[at - 1][1].value[-1] if at else ""
        after = shown[at + 1][1].value[0] if at + 1 < len(shown) else ""
        if name in _FRACTIONS and (re.match(r"[\w)/]", before) or re.match(r"[\w(√/]", after)):
            pieces += [Text("("), part, Text(")")]
        else:
            pieces += [part, Text(" " * (name not in _LEAVES and (part.value[-1] + after).isalnum() and bool(after)))]
    return pieces


def _setting(element: Element, name: str, default: str) -> str:
    found = element.find(f"{{*}}{local_name(element)}Pr/{{*}}{name}")
    return default if found is None else "".join(map(str, found.values()))


def _grouped(text: Text) -> Text:
    return text if _ONE_TERM.fullmatch(text.value) else join((Text("("), text, Text(")")))


def _upper(text: Text) -> Text:
    return Text("^∞") if text.value == "∞" else shifted(text, Position.RAISED)


def _lower(text: Text) -> Text:
    if not text.value or lowered(text.value) != text.value:
        return shifted(text, Position.LOWERED)
    return join((Text("_"), text if text.value.isalnum() else _grouped(text)))
