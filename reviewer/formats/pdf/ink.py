"""What is printed on each page: words and ruled lines, turned so that the text is upright and y runs downward."""

import ctypes
import math
import re
import threading
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from reviewer.formats.reading import limits
from reviewer.formats.reading.formatting import PICTURE
from reviewer.formats.reading.source import Unreadable, damaged, protected
from reviewer.formats.reading.symbols import with_symbols
from reviewer.formats.reading.text import clean

_LOCK = threading.Lock()  # PDFium is not thread-safe
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})
_BOLD = re.compile(rb"bold|black|cmbx|-medi", re.I)
_DESCENT = 0.2  # the share of a line that lies below the baseline
_THIN = 3.0  # points
_MAX_RULES = 4000  # a page with more is a drawing
_MAX_PICTURES = 100  # likewise
LINE_END_HYPHEN = "\x02"  # what PDFium makes of one
Box = tuple[float, float, float, float]  # left, top, right, bottom


class PrintedWord(NamedTuple):
    text: str
    left: float
    top: float
    right: float
    bottom: float
    bold: bool
    attached: bool  # no space stands before it

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def baseline(self) -> float:
        return self.bottom - _DESCENT * self.height

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2


@dataclass(slots=True)
class Page:
    number: int
    top: float
    bottom: float
    words: list[PrintedWord]  # in the order of the file, which is mostly the order of reading
    rules: list[Box]
    slanted: str  # watermarks and labels that run another way
    has_pictures: bool


def read_pages(data: bytes, meter: limits.Meter) -> list[Page]:
    with _LOCK:
        try:
            with pypdfium2.PdfDocument(data) as document:
                if len(document) > limits.MAX_PAGES:
                    raise limits.too_large(f"{limits.MAX_PAGES:,} pages")
                pages = []
                for index in range(len(document)):
                    meter.walked(0.8 * index / len(document))
                    page = document[index]
                    pages.append(_page(page, index + 1, meter))
                    page.close()
                return pages
        except pypdfium2.PdfiumError as error:
            raise _explained(error) from error


def _explained(error: Exception) -> Unreadable:
    return protected() if "password" in str(error).lower() or "security" in str(error).lower() else damaged()


def _turned(box: Box, turn: int) -> Box:
    """From PDF's (left, bottom, right, top), for text that is turned clockwise by so many quarters."""
    left, bottom, right, top = box
    if turn == 0:
        return left, -top, right, -bottom
    if turn == 1:
        return -top, -right, -bottom, -left
    return (-right, bottom, -left, top) if turn == 2 else (bottom, left, top, right)


def _page(page: Any, number: int, meter: limits.Meter) -> Page:
    text = page.get_textpage()
    if text.count_chars() > limits.MAX_PAGE_CHARACTERS:
        raise limits.too_large(f"{limits.MAX_PAGE_CHARACTERS:,} characters on one page")
    found = list(_words(text.raw))
    meter.count(text.count_chars(), 3 * len(found))  # a word takes the memory of three cells
    text.close()
    turn = max(Counter(turn for turn, _ in found if turn >= 0).most_common(1) or [(0, 0)])[0]
    objects = list(page.get_objects(filter=(pdfium.FPDF_PAGEOBJ_PATH, pdfium.FPDF_PAGEOBJ_IMAGE)))
    paths = [item for item in objects if item.type == pdfium.FPDF_PAGEOBJ_PATH]
    rules = [_turned(rule, turn) for path in paths[: 2 * _MAX_RULES] for rule in _rules(path)]
    _, top, _, bottom = _turned(page.get_bbox(), turn)
    words = [word for at, word in found if at == turn]
    pictures = [item for item in objects if item.type == pdfium.FPDF_PAGEOBJ_IMAGE]
    for picture in pictures[:_MAX_PICTURES]:
        _mark_picture(words, _turned(_placed(picture).on_rect(0, 0, 1, 1), turn))
    slanted = " ".join(word.text for at, word in found if at != turn)
    return Page(number, top, bottom, words, rules if len(rules) <= _MAX_RULES else [], slanted, bool(pictures))


def _mark_picture(words: list[PrintedWord], box: Box) -> None:
    """Where it follows a word in its line. One that opens a line may be a bullet, and one under words their paper."""
    left, top, right, bottom = box
    beside = [at for at, word in enumerate(words) if top < word.middle < bottom < top + 4 * word.height]
    if right - left > _THIN and not any(words[at].left < right - 1 and left + 1 < words[at].right for at in beside):
        for at in [at for at in beside if -1 <= left - words[at].right < words[at].height][-1:]:
            words.insert(at + 1, words[at]._replace(text=PICTURE, left=left, right=right, attached=False))


def _placed(item: Any) -> Any:
    """The matrix from an object's own space to the page's."""
    matrix, container = item.get_matrix(), item.container
    while container is not None:
        matrix, container = matrix.multiply(container.get_matrix()), container.container
    return matrix


def _words(text: Any) -> Iterator[tuple[int, PrintedWord]]:
    """Each word with its quarter turns, or -1 for a slant. A change of baseline, as at a superscript, ends a word."""
    rectangle = pdfium.FS_RECTF()
    letters: list[str] = []
    word = PrintedWord("", 0, 0, 0, 0, False, False)
    turn, right, level = 0, 0.0, 0.0
    for index in range(pdfium.FPDFText_CountChars(text) + 1):
        code = pdfium.FPDFText_GetUnicode(text, index)
        letter = chr(code) if 0 < code < 0x110000 else " "
        if not (blank := letter.isspace()):
            pdfium.FPDFText_GetLooseCharBox(text, index, rectangle)
            box = (rectangle.left, rectangle.bottom, rectangle.right, rectangle.top)
            x0, _, x1, y1 = _turned(box, turn)
            if letters and (
                turn < 0
                or (
                    -word.height < x0 - right < 0.4 * word.height
                    and (y1 == level or abs(_baseline(text, index, turn) - word.baseline) < 0.08 * word.height)
                )
            ):
                letters.append(letter)
                right = max(right, x1)
                continue
        if letters and (value := _spelled(letters)) and math.isfinite(word.left + word.top + right + word.bottom):
            yield turn, word._replace(text=value, right=right)
        attached, letters = bool(letters), []
        if not blank:
            turn, size, bold = _type_of(text, index)
            left, _, right, level = _turned(box, turn)
            baseline = _baseline(text, index, turn)
            word = PrintedWord(
                "", left, baseline - (1 - _DESCENT) * size, right, baseline + _DESCENT * size, bold, attached
            )
            letters = [letter]


def _baseline(text: Any, index: int, turn: int) -> float:
    x, y = ctypes.c_double(), ctypes.c_double()
    pdfium.FPDFText_GetCharOrigin(text, index, x, y)
    return _turned((x.value, y.value, x.value, y.value), turn)[3]


def _type_of(text: Any, index: int) -> tuple[int, float, bool]:
    """A character's quarter turns, the height of a line in its type, and whether it is bold."""
    matrix, name = pdfium.FS_MATRIX(), ctypes.create_string_buffer(128)
    pdfium.FPDFText_GetMatrix(text, index, matrix)
    pdfium.FPDFText_GetFontInfo(text, index, name, len(name), None)
    quarters = -math.atan2(matrix.b, matrix.a) / (math.pi / 2)
    turn = round(quarters) % 4 if math.isfinite(quarters) and abs(quarters - round(quarters)) < 0.05 else -1
    size = abs(pdfium.FPDFText_GetFontSize(text, index)) * math.hypot(matrix.c, matrix.d)
    if not size > 2:  # a font that carries its own scale
        rectangle = pdfium.FS_RECTF()
        pdfium.FPDFText_GetLooseCharBox(text, index, rectangle)
        size = max(rectangle.top - rectangle.bottom, 8)
    return turn, 1.15 * size, bool(_BOLD.search(name.value))


def _spelled(letters: list[str]) -> str:
    value = "".join(letters)
    if value.isascii() and value.isprintable():
        return value
    value = value.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    broken = LINE_END_HYPHEN if value.endswith((LINE_END_HYPHEN, "\ufffe", "\xad")) else ""
    inner = value.rstrip(LINE_END_HYPHEN).replace(LINE_END_HYPHEN, "-")
    return clean(with_symbols(inner).translate(_LIGATURES)) + broken


def _rules(path: Any) -> Iterator[Box]:
    """The straight lines of a path. Word draws them as thin filled boxes, and others as strokes."""
    fill, stroke = ctypes.c_int(), ctypes.c_int()
    pdfium.FPDFPath_GetDrawMode(path.raw, fill, stroke)
    matrix = _placed(path)
    x, y = ctypes.c_float(), ctypes.c_float()
    figures: list[list[tuple[float, float]]] = []
    for index in range(min(pdfium.FPDFPath_CountSegments(path.raw), 5 * _MAX_RULES)):
        segment = pdfium.FPDFPath_GetPathSegment(path.raw, index)
        pdfium.FPDFPathSegment_GetPoint(segment, x, y)
        if not figures or pdfium.FPDFPathSegment_GetType(segment) != pdfium.FPDF_SEGMENT_LINETO:
            figures.append([])
        figures[-1].append(matrix.on_point(x.value, y.value))
    for points in figures:
        for part in pairwise(points) if stroke.value else [points]:
            xs, ys = [point[0] for point in part], [point[1] for point in part]
            width, height = max(xs) - min(xs), max(ys) - min(ys)
            if min(width, height) <= _THIN < max(width, height) < math.inf:
                yield min(xs), min(ys), max(xs), max(ys)
