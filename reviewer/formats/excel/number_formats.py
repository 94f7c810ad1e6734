"""A stored number as its cell shows it, so that the ids 2.20, 007 and REQ-012 stay what they are."""

import math
import operator
import re
from datetime import datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache

_TOKEN = re.compile(r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].|(General)|(.)', re.I | re.S)
_DIGITS = re.compile(r"([#?0,]*)(?:\.([#?0]*))?")
_ELAPSED = re.compile(r"(?:\[[^\]]*\])*?\[(?:h+|m+|s+)\]", re.I)
_SECTION = re.compile(r'(?:^|;)((?:"[^"]*"?|[\\_*].?|[^;])*)', re.S)
_CONDITION = re.compile(r"(?:\[[^\]]*\])*?\[(<=|>=|<>|<|>|=) *(-?\d+(?:\.\d+)?)\]")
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
    if not places or re.search("[eE/]", pattern):
        return _general(value)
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


def _section_for(value: float, code: str) -> str:
    """The part of a format such as [>999]0,"k";0 that applies. Without conditions the first serves for every sign."""
    for section in _SECTION.findall(code):
        condition = _CONDITION.match(section)
        if not condition or _COMPARISONS[condition[1]](value, float(condition[2])):
            return str(section)
    return "General"


def _general(value: float) -> str:
    return str(int(value)) if value == int(value) and abs(value) < 1e16 else f"{value:.15g}"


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
