"""Reads numbers with their units, so that amounts can be compared across requirements."""

import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass

from reviewer.detectors.rules.vocabulary import Vocabulary
from reviewer.language.syntax import Statement

METRIC, CUSTOMARY = "metric", "US or imperial"

# For each quantity and system: a unit's spellings, then its size in the quantity's first unit.
_SIZES = {
    ("length", METRIC): "m meter metre 1; km kilometer kilometre 1e3; cm centimeter centimetre .01; "
    "mm millimeter millimetre .001; µm μm 1e-6",
    ("length", CUSTOMARY): "ft foot feet .3048; inch inches .0254; yd yard .9144; mi mile 1609.344",
    ("mass", METRIC): "kg kilogram 1; g gram .001; mg milligram 1e-6; tonne 1e3",
    ("mass", CUSTOMARY): "lb pound .45359237; oz ounce .028349523",
    ("volume", METRIC): "l liter litre 1; ml milliliter millilitre .001",
    ("volume", CUSTOMARY): "gal gallon 3.785411784",
    ("speed", METRIC): "m/s 1; km/h kph kmh .277777778",
    ("speed", CUSTOMARY): "mph .44704; ft/s .3048",
    ("pressure", METRIC): "pa 1; hpa mbar 100; kpa 1e3; bar 1e5; mpa 1e6",
    ("pressure", CUSTOMARY): "psi 6894.757",
    ("temperature", METRIC): "°c ℃ celsius centigrade 1",
    ("temperature", CUSTOMARY): "°f ℉ fahrenheit 1",
    ("time", ""): "s sec second 1; ms msec millisecond .001; µs μs microsecond 1e-6; min minute 60; h hr hour 3600; "
    "day 86400; week 604800; month 2629800; year 31557600",
    ("frequency", ""): "hz hertz 1; khz 1e3; mhz 1e6; ghz 1e9",
    ("share", ""): "% percent 1",
}
NUMBER_WORDS = {
    **{
        word: value
        for value, word in enumerate(
            ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
        )
    },
    "eleven": 11,
    "twelve": 12,
    "fifteen": 15,
    "twenty": 20,
    "thirty": 30,
    "forty": 40,
    "fifty": 50,
    "sixty": 60,
    "ninety": 90,
    "hundred": 100,
    "thousand": 1000,
}
_QUANTITY = re.compile(
    r"(?<![\w.])(?P<number>(?:(?<![^\s(])[-−])?(?:\d{1,3}(?:,\d{3}){1,5}|\d{1,15})(?:\.\d{1,15})?(?!\d|\.\d)"
    rf"|(?:{'|'.join(NUMBER_WORDS)})\b)(?:\)?[\s-]?"
    r"(?P<unit>(?:[°º]\s?|deg(?:rees?)?\.?\s)(?:C|F|Celsius|Fahrenheit)\b|[%°℃℉]|[^\W\d_]+(?:/[^\W\d_]+)?(?!\w)))?",
    re.I,
)
_DEGREES = re.compile(r"(?:[°º] ?|deg(?:rees?)?\.? )([cf])\w*")
_ALSO_WORDS = frozenset({"am", "pm", "us", "times", "x"})


@dataclass(frozen=True, slots=True)
class Unit:
    quantity: str
    system: str = ""
    size: float = 1.0


@dataclass(frozen=True, slots=True)
class Amount:
    start: int
    end: int
    value: float
    unit: Unit | None = None
    written_unit: str = ""

    @property
    def size(self) -> float:
        """In the first unit of its quantity."""
        if self.unit == Unit("temperature", CUSTOMARY):
            return (self.value - 32) / 1.8
        return self.value * self.unit.size if self.unit else self.value


_UNITS = {
    spelling: Unit(quantity, system, float(unit.split()[-1]))
    for (quantity, system), units in _SIZES.items()
    for unit in units.split(";")
    for spelling in unit.split()[:-1]
}


def known_unit(written: str) -> Unit | None:
    if written in ("M", "G", "S", "H", "Mm"):  # 5M users, a 5G modem
        return None
    name = _DEGREES.sub(r"°\1", written.lower())
    return _UNITS.get(name) or (_UNITS.get(name.removesuffix("s")) if len(name) > 2 else None)


@functools.lru_cache(maxsize=2)
def amounts(statement: Statement, vocabulary: Vocabulary) -> list[Amount]:
    """Every number outside quotes and code, with its unit if it has one."""
    prose = {place for word in statement.words for place in range(word.start, word.end)}
    return [amount for amount in amounts_in(statement.text, vocabulary) if amount.start in prose]


def amounts_in(text: str, vocabulary: Vocabulary) -> Iterator[Amount]:
    units = vocabulary["units"]
    place = 0
    while found := _QUANTITY.search(text, place):
        number, written = found["number"].casefold(), found["unit"] or ""
        place = found.end("number")
        if number[-1].isalpha() and number not in NUMBER_WORDS:  # matched through a look-alike letter
            continue
        value = NUMBER_WORDS[number] if number in NUMBER_WORDS else float(number.replace(",", "").replace("−", "-"))
        name = written.lower()
        stem = name if name in units else name.removesuffix("s")
        is_listed = written == "A" or (name not in _ALSO_WORDS and (stem in units or name.partition("/")[0] in units))
        if unit := known_unit(written) or (Unit(stem) if is_listed else None):
            place = found.end()
            yield Amount(found.start(), place, value, unit, written)
        elif not text[place : place + 1].isalpha():
            yield Amount(found.start(), place, value)
