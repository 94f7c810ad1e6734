"""Breaks runs into lines and puts them on a PDF's page. Sizes are in points.

fpdf2's own wrapping and tables measure a line anew for each character, which takes minutes on a long report.
"""

import functools
import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from fpdf import FPDF

from reviewer.formats.report import fonts
from reviewer.formats.report.blocks import ON_PAPER, Colour, Run
from reviewer.formats.writing.text import clean

LEADING = 1.32
_FAMILY = "text"
_WORD = re.compile(r"\n|[^ \n]+ *| +")
_BASELINE = 0.96  # below the top of a line, in ems
_OVERHANG = 5  # lets a full stop stay with the marked word before it


class Piece(NamedTuple):
    run: Run
    text: str
    width: float


Line = list[Piece]


class Typesetter:
    def __init__(self, pdf: FPDF, characters: frozenset[str]) -> None:
        self._pdf = pdf
        pdf.add_font(_FAMILY, "", fonts.REGULAR)
        pdf.add_font(_FAMILY, "B", fonts.BOLD)
        others, missing = fonts.fallbacks(characters)
        for number, path in enumerate(others):
            pdf.add_font(f"other{number}", "", path)
        pdf.set_fallback_fonts([f"other{number}" for number in range(len(others))], exact_match=False)
        shipped = fonts.shipped_characters()
        self._simple = frozenset(one for one in shipped if not unicodedata.combining(one))
        self._stand_ins = {ord(one): " " for one in characters - shipped - {"\n"} if one.isspace()}
        self._stand_ins |= {ord(one): "" for one in characters if fonts.is_invisible(one) and one != "\u200c"}
        self._stand_ins |= {ord(one): "\ufffd" for one in missing} | {ord("\t"): " "}
        self._ems = functools.cache(self._measure)

    def wrap(self, runs: Iterable[Run], room: float, size: float) -> list[Line]:
        lines: list[Line] = [[]]
        used = 0.0
        for run in runs:
            for word in self._words(run, room / size):
                if word == "\n":
                    lines.append([])
                    used = 0
                    continue
                width, line = self._ems(word, run.is_bold) * size, lines[-1]
                if line and used + width > room:
                    slack = 0 if line[-1].text.endswith(" ") or line[-1].run is run else _OVERHANG
                    if used + self._ems(word.rstrip(" "), run.is_bold) * size > room + slack:
                        lines.append(line := [])
                        used = 0
                if line and line[-1].run is run:
                    line[-1] = Piece(run, line[-1].text + word, line[-1].width + width)
                else:
                    line.append(Piece(run, word, width))
                used += width
        return lines

    def draw(self, line: Line, x: float, top: float, size: float) -> None:
        pdf, baseline = self._pdf, top + size * _BASELINE
        if any(_has_right_to_left(piece.text) for piece in line):  # only a whole line can be put in order
            line = [Piece(Run(""), "".join(piece.text for piece in line), sum(piece.width for piece in line))]
        for run, text, width in line:
            pdf.set_font(_FAMILY, "B" * run.is_bold, size)
            pdf.set_text_color(*rgb(run.colour))
            if self._simple.issuperset(text):
                pdf.text(x, baseline, text)
            else:
                with pdf.local_context():  # or fpdf2 loses track of the page's font after it has used a fallback
                    pdf.set_text_shaping(True)
                    pdf.set_xy(x, baseline - 0.8 * size)
                    pdf.cell(text=text, h=size)
            if run.is_marked:
                self.fill(run.colour, x, baseline + 1.2, self._ems(text.rstrip(" "), run.is_bold) * size, 0.5)
            x += width

    def fill(self, colour: Colour, x: float, y: float, width: float, height: float, radius: float = 0) -> None:
        self._pdf.set_fill_color(*rgb(colour))
        self._pdf.rect(x, y, width, height, "F", round_corners=bool(radius), corner_radius=radius)

    def _words(self, run: Run, room: float) -> Iterator[str]:
        """A word that no line can hold, such as an address or a Chinese sentence, comes a character at a time."""
        for word in _WORD.findall(clean(run.text).translate(self._stand_ins)):
            if word == "\n" or self._ems(word, run.is_bold) <= room:
                yield word
            else:
                yield from word

    def _measure(self, text: str, is_bold: bool) -> float:
        """In ems."""
        pdf = self._pdf
        pdf.set_font(_FAMILY, "B" * is_bold, 10)
        pdf.set_text_shaping(not self._simple.issuperset(text))
        width = pdf.get_string_width(text) / 10
        pdf.set_text_shaping(False)
        return width


def _has_right_to_left(text: str) -> bool:
    return not text.isascii() and any(unicodedata.bidirectional(one) in ("R", "AL") for one in text)


@functools.cache
def rgb(colour: Colour) -> bytes:
    return bytes.fromhex(ON_PAPER[colour][1:])
