"""Reads numbers with their units, so that amounts can be compared."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass
from enum import StrEnum

from reviewer.language.numbers import numbers_in


class System(StrEnum):
    METRIC = "metric"
    CUSTOMARY = "US or imperial"


# For each quantity and system: a unit's spellings, then its size in the quantity's first unit.
_SIZES = {
    ("length", System.METRIC): "m meter metre 1; km kilometer kilometre 1e3; cm centimeter centimetre .01; "
    "mm millimeter millimetre .001; µm μm 1e-6",
    ("length", System.CUSTOMARY): "ft foot feet .3048; inch inches .0254; yd yard .9144; mi mile 1609.344",
    ("mass", System.METRIC): "kg kilogram 1; g gram .001; mg milligram 1e-6; tonne 1e3",
    ("mass", System.CUSTOMARY): "lb pound .45359237; oz ounce .028349523",
    ("volume", System.METRIC): "l liter litre 1; ml milliliter millilitre .001",
    ("volume", System.CUSTOMARY): "gal gallon 3.785411784",
    ("speed", System.METRIC): "m/s 1; km/h kph kmh .277777778",
    ("speed", System.CUSTOMARY): "mph .44704; ft/s .3048",
    ("pressure", System.METRIC): "pa 1; hpa mbar 100; kpa 1e3; bar 1e5; mpa 1e6",
    ("pressure", System.CUSTOMARY): "psi 6894.757",
    ("temperature", System.METRIC): "°c ℃ celsius centigrade 1",
    ("temperature", System.CUSTOMARY): "°f ℉ fahrenheit 1",
    ("time", None): "s sec second 1; ms msec millisecond .001; µs μs microsecond 1e-6; min minute 60; h hr hour 3600; "
    "day 86400; week 604800; month 2629800; year 31557600",
    ("frequency", None): "hz hertz 1; khz 1e3; mhz 1e6; ghz 1e9",
    ("share", None): "% percent 1",
}
_UNIT = re.compile(
    r"\)?[\s-]?((?:[°º]\s?|deg(?:rees?)?\.?\s)(?:C|F|Celsius|Fahrenheit)\b|[%°℃℉]|[^\W\d_]+(?:/[^\W\d_]+)?(?!\w))", re.I
)
_DEGREES = re.compile(r"(?:[°º] ?|deg(?:rees?)?\.? )([cf])\w*")
_BITS_OR_BYTES = re.compile(r"((?:[kmgt]i?)?)(b)((?:ps|/s)?)", re.I)
_MILLI_BEFORE_CAPITAL = re.compile(r"m[A-ZΩΩ]")
_ALSO_WORDS = frozenset({"am", "pm", "us", "times", "x"})


@dataclass(frozen=True, slots=True)
class Unit:
    quantity: str
    system: System | None = None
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
        if self.unit == Unit("temperature", System.CUSTOMARY):
            return (self.value - 32) / 1.8
        return self.value * self.unit.size if self.unit else self.value


_UNITS = {
    spelling: Unit(quantity, system, float(unit.split()[-1]))
    for (quantity, system), units in _SIZES.items()
    for unit in units.split(";")
    for spelling in unit.split()[:-1]
}
# In any other case, as in "mhz" and "MPA", these are mega.
_MILLI = {"mHz": Unit("frequency", None, 1e-3), "mPa": Unit("pressure", System.METRIC, 1e-3)}


def known_unit(written: str) -> Unit | None:
    if written in ("M", "G", "S", "H", "Mm", "Mg", "Ms"):  # 5M users, a 5G modem, or mega where milli is usual
        return None
    if written in _MILLI:
        return _MILLI[written]
    name = _DEGREES.sub(r"°\1", written.lower())
    return _UNITS.get(name) or (_UNITS.get(name.removesuffix("s")) if len(name) > 2 else None)


def unit_key(written: str) -> str:
    """Equal for two spellings of a unit. Case counts only where it can change the amount: mW and MW, Mb and MB."""
    if len(written) == 1:
        return written
    if data := _BITS_OR_BYTES.fullmatch(written):
        return data[1].lower() + data[2] + data[3].lower()
    is_milli_or_mega = _MILLI_BEFORE_CAPITAL.match(written) or written in ("Mm", "Mg", "Ms")
    return written if is_milli_or_mega else written.casefold()


def amounts_in(text: str, listed: Container[str]) -> Iterator[Amount]:
    """Every number, with its unit if it has one. `listed` holds further units, in small letters."""
    for start, end, value in numbers_in(text):
        found = _UNIT.match(text, end)
        if found and (unit := known_unit(found[1]) or _listed_unit(found[1], listed)):
            yield Amount(start, found.end(), value, unit, found[1])
        elif not text[end : end + 1].isalpha():
            yield Amount(start, end, value)


def _listed_unit(written: str, listed: Container[str]) -> Unit | None:
    """It has no known size, so it compares only with itself."""
    name = written.lower()
    stem = name if name in listed else name.removesuffix("s")
    is_listed = name not in _ALSO_WORDS and (stem in listed or name.partition("/")[0] in listed)
    if not is_listed and written != "A":
        return None
    key = unit_key(written)
    return Unit(key if len(written) > 1 and key != name else stem)
