"""A stored number as its cell shows it, so that the ids 2.20, 007 and REQ-012 stay what they are."""

import math
import operator
import re
from datetime import datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache

_TOKEN = re.compile(r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].|(General)|(.)', re.I | re.S)
_DIGITS = re.compile(r"([#?0,]*)(?:\.([#?0]*))?")
_ELAPSED = re.compile(r"(?:\[[^\]]*\])*?\[(?:h+|m+|s+)\]", re.I)
_SECTION = re.compile(r'(?:^|;)((?:"[^"]*"?|[\\_*].?|[^;])*)', re.S)
_CONDITION = re.compile(r"(?:\[[^\]]*\])*?\[(<=|>=|<>|<|>|=) *(-?\d+(?:\.\d+)?)\]")
_SCIENTIFIC = re.compile(r"([#?0,]*)(?:\.([#?0]*))?([Ee])([+-])([#?0]+)")
_FRACTION = re.compile(r"([#?0,]+ +)?[#?0]+ */ *([#?0]+|\d+)")
_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}
_EXACT = Context(prec=700, rounding=ROUND_HALF_UP)


def shown_number(value: float, code: str, from_1904: bool = False) -> str:
    if not math.isfinite(value):
        return str(value)
    if code in ("General", "@", ""):
        return _general(value)
    code = _section_for(value, code[:255])
    if _ELAPSED.match(code) and abs(value) < 1e9:
        return _duration(value)
    tokens = _tokens(code)
    pattern = "".join(text for text, literal in tokens if not literal)
    if pattern.lower() == "general":
        return "".join(text if literal else _general(value) for text, literal in tokens)
    if re.search("[dmyhs]", pattern, re.I):
        return _moment(value, from_1904, pattern)
    places = [at for at, (text, literal) in enumerate(tokens) if not literal and text in "#?0"]
    if not places:
        return _general(value)
    if re.search("[eE/]", pattern):
        return _scientific_or_fraction(value, tokens)
    before, inner, after = tokens[: places[0]], tokens[places[0] : places[-1] + 1], tokens[places[-1] + 1 :]
    digits = _DIGITS.fullmatch("".join("'" if literal else text for text, literal in inner))
    number = Decimal(_general(abs(value))) * (100 if "%" in pattern else 1)
    while after[:1] == [(",", False)]:  # each comma after the digits stands for a thousand
        number, after = number / 1000, after[1:]
    whole, fraction = (digits[1], digits[2] or "") if digits else ("", "")
    number /= 1000 ** (len(whole) - len(whole.rstrip(",")))
    body = _decimal(number, whole.rstrip(","), fraction) if digits else _masked(number, inner)
    text = "".join(text for text, _ in before) + body + "".join(text for text, _ in after)
    return ("-" if value < 0 else "") + text.strip()


def shown_text(text: str, code: str) -> str:
    """A format such as "REQ-"@ puts its own words around a text."""
    if "@" not in code or code == "@" or not text:
        return text
    tokens = _tokens(next((part for part in _SECTION.findall(code[:255])[::-1] if "@" in part), "@"))
    before, sign, after = "".join("\0" if token == ("@", False) else token[0] for token in tokens).partition("\0")
    return before + text + after.replace("\0", "") if sign else text


def _scientific_or_fraction(value: float, tokens: list[tuple[str, bool]]) -> str:
    # Words are blanked, so that positions in the pattern are those of the tokens.
    pattern = "".join(text[0] if not literal or text == " " else "'" for text, literal in tokens)
    number = Decimal(_general(abs(value)))
    if found := _SCIENTIFIC.search(pattern):
        body = _scientific(number, *found.groups(""))
    elif found := _FRACTION.search(pattern):
        body = _fraction(Fraction(number), bool(found[1]), found[2])
    else:
        return _general(value)
    before, after = ("".join(text for text, _ in part) for part in (tokens[: found.start()], tokens[found.end() :]))
    return ("-" if value < 0 else "") + (before + body + after).strip()


def _scientific(number: Decimal, whole: str, fraction: str, letter: str, sign: str, places: str) -> str:
    step = max(len(whole), 1)  # ##0.0E+0 has exponents in threes
    exponent = number.adjusted() // step * step if number else 0
    if Decimal(_decimal(number.scaleb(-exponent), "0", fraction)) >= 10**step:  # as 9.999 is rounded to 10.00
        exponent += step
    shown_sign = "-" if exponent < 0 else sign.strip("-")
    digits = str(abs(exponent)).zfill(places.count("0"))
    return f"{_decimal(number.scaleb(-exponent), whole, fraction)}{letter}{shown_sign}{digits}"


def _fraction(number: Fraction, is_mixed: bool, below: str) -> str:
    is_fixed = below[0] in "123456789"
    denominator = int(below) if is_fixed else number.limit_denominator(10 ** len(below) - 1).denominator
    numerator = math.floor(number * denominator + Fraction(1, 2))
    whole, rest = divmod(numerator, denominator) if is_mixed else (0, numerator)
    return f"{whole or ''} {rest}/{denominator}".lstrip() if rest else str(whole)


def _section_for(value: float, code: str) -> str:
    """The part of a format such as [>999]0,"k";0 that applies. Without conditions the first serves for every sign."""
    for section in _SECTION.findall(code):
        condition = _CONDITION.match(section)
        if not condition or _COMPARISONS[condition[1]](value, float(condition[2])):
            return str(section)
    return "General"


def _general(value: float) -> str:
    if value == int(value) and abs(value) < 1e16:
        return str(int(value))
    return format(Decimal(f"{value:.15g}"), "f") if 1e-9 <= abs(value) < 1e-4 else f"{value:.15g}"


@lru_cache(maxsize=256)
def _tokens(code: str) -> list[tuple[str, bool]]:
    """One section of a format, as (text, is literal)."""
    tokens = []
    for quoted, escaped, currency, general, other in _TOKEN.findall(code):
        if text := quoted or escaped or currency or general or other:
            tokens.append((text, not (general or other)))
    return tokens


def _decimal(number: Decimal, whole: str, fraction: str) -> str:
    rounded = number.quantize(Decimal(1).scaleb(-len(fraction)), context=_EXACT)
    left, _, right = format(rounded, ",f" if "," in whole else "f").partition(".")
    right = right.rstrip("0").ljust(fraction.count("0"), "0")
    return left.zfill(whole.count("0")) + (f".{right}" if right else "")


def _masked(number: Decimal, mask: list[tuple[str, bool]]) -> str:
    """Digits poured from the right into a mask such as 00-000."""
    digits = list(str(round(number)))
    shown = ""
    for text, literal in reversed(mask):
        is_place = not literal and text in "#?0"
        shown = (text if not is_place else digits.pop() if digits else "0" if text == "0" else "") + shown
    return "".join(digits) + shown


def _duration(days: float) -> str:
    """Hours that go on past 24, as the format [h]:mm has them."""
    minutes, seconds = divmod(round(abs(days) * 86400), 60)
    return f"{'-' * (days < 0)}{minutes // 60:02}:{minutes % 60:02}:{seconds:02}"


def _moment(value: float, from_1904: bool, pattern: str) -> str:
    """Dates are written the ISO way, since the cell's own look depends on the computer that shows it."""
    epoch = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30 if value >= 60 else 31)
    try:
        moment = epoch + timedelta(seconds=round(value * 86400))
    except OverflowError:
        return _general(value)
    if 0 <= value < 1 and not re.search("[dy]", pattern, re.I):
        return moment.time().isoformat()
    return moment.date().isoformat() if moment.time() == time() else moment.isoformat(" ")
