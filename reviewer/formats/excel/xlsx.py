"""Walks XLSX and XLSM.

openpyxl's fast mode hides merged cells, hidden rows and struck words, and its full mode holds every cell as an
object, so the sheets are streamed here. The size that a sheet declares is never looked at.
"""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from reviewer.formats.excel.number_formats import shown_number
from reviewer.formats.reading import limits
from reviewer.formats.reading.archive import Archive
from reviewer.formats.reading.blocks import Walk
from reviewer.formats.reading.limits import Meter
from reviewer.formats.reading.safe_xml import Element, local_name, stream, whole_number
from reviewer.formats.reading.sheet import Sheet, formatted
from reviewer.formats.reading.source import damaged
from reviewer.formats.reading.text import clean

_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
_RANGE = re.compile(r"([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})")
_ON = ("1", "true")
_PLAIN = ("General", False)


def walk(data: bytes, meter: Meter) -> Walk:
    archive = Archive(data)
    parts = list(sheet_parts(archive))
    limits.look_ahead((chunk for _, part, _ in parts for chunk in archive.chunks(part)), b"</row>", filled=b"</c>")
    book = _Workbook(archive, meter)
    total = sum(archive.size(part) for _, part, _ in parts) or 1
    result = Walk([])
    done = 0
    for name, part, hidden in parts:
        sheet = Sheet(name, meter)
        sheet.hidden = hidden
        book.fill(sheet, archive.chunks(part, _watch(meter, done / total, archive.size(part) / total)))
        done += archive.size(part)
        result.blocks.append(sheet)
    if book.uncomputed:
        result.notes.append(
            f"Formulas with no stored value were read as empty: {len(book.uncomputed):,}, the first in "
            f"{book.uncomputed[0]}. Open the workbook in Excel and save it to compute them."
        )
    return result


def sheet_parts(archive: Archive) -> Iterator[tuple[str, str, bool]]:
    """Each worksheet's name, its member of the archive, and whether it is hidden."""
    main = archive.main_part()
    root = archive.tree(main)
    if root is None or main is None:
        raise damaged()
    related = archive.related(main)
    seen = set()
    for sheet in root.iterfind("{*}sheets/{*}sheet"):
        link = next((str(value) for key, value in sheet.items() if str(key).endswith("}id")), "")
        kind, part = related.get(link, ("", ""))
        if kind == "worksheet" and part not in seen:
            seen.add(part)
            yield clean(sheet.get("name", "")), part, sheet.get("state", "visible") != "visible"


def string_runs(item: Element) -> list[tuple[str, Element | None]]:
    """The runs of a shared or inline string, each with its properties. Anchors count in their cleaned text."""
    return [
        (_unescaped(child.text or ""), None)
        if local_name(child) == "t"
        else (_unescaped(child.findtext("{*}t") or ""), child.find("{*}rPr"))
        for child in item
        if local_name(child) in ("t", "r")
    ]


def _watch(meter: Meter, start: float, share: float) -> Callable[[float], None]:
    return lambda done: meter.walked(start + done * share)


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text) if "_x" in text else text


def _is_struck(font: Element | None) -> bool:
    strike = None if font is None else font.find("{*}strike")
    return strike is not None and strike.get("val", "1") in _ON


def _string(item: Element) -> str:
    if len(item) == 1 and item[0].tag.endswith("}t"):
        return clean(_unescaped(item[0].text or ""))
    runs = []
    for text, font in string_runs(item):
        position = None if font is None else font.find("{*}vertAlign")
        runs.append((text, _is_struck(font), "" if position is None else position.get("val", "")))
    return formatted(runs)


@lru_cache(maxsize=1024)
def _column(letters: str) -> int:
    if not re.fullmatch("[A-Za-z]{1,3}", letters):
        raise damaged()
    column = 0
    for letter in letters.upper():
        column = column * 26 + ord(letter) - ord("A") + 1
    return column - 1


class _Workbook:
    def __init__(self, archive: Archive, meter: Meter) -> None:
        main = archive.main_part() or ""
        root = archive.tree(main)
        settings = None if root is None else root.find("{*}workbookPr")
        self._from_1904 = settings is not None and settings.get("date1904") in _ON
        self._styles = _styles(archive.tree(archive.part("styles", main)))
        self._strings: list[str] = []
        self._partly_plain: set[int] = set()  # strings whose own runs overrule a struck cell style
        self.uncomputed: list[str] = []
        if part := archive.part("sharedStrings", main):
            self._load_strings(archive.chunks(part), meter)

    def _load_strings(self, chunks: Iterator[bytes], meter: Meter) -> None:
        characters = 0
        for item in stream(chunks, "{*}si"):
            if len(item) > 1 and any(font is not None and not _is_struck(font) for _, font in string_runs(item)):
                self._partly_plain.add(len(self._strings))
            self._strings.append(text := _string(item))
            characters += len(text) + 50  # an empty string is not free either
            if characters > limits.MAX_CHARACTERS:
                raise limits.too_large(f"{limits.MAX_CHARACTERS:,} characters")
            meter.tick()

    def fill(self, sheet: Sheet, chunks: Iterator[bytes]) -> None:
        number = 0
        for element in stream(chunks, "{*}row", "{*}mergeCell"):
            if element.tag.endswith("row"):
                number = whole_number(element.get("r"), number + 1)
                self._add_row(sheet, number, element)
            elif found := _RANGE.fullmatch(element.get("ref", "")):
                sheet.merge_down(_column(found[1]), int(found[2]), int(found[3]))

    def _add_row(self, sheet: Sheet, number: int, row: Element) -> None:
        cells: list[str] = []
        struck = []
        column = -1
        for cell in row:
            reference = cell.get("r")
            column = _column(reference.rstrip("0123456789")) if reference else column + 1
            if not len(cell):
                continue
            code, is_struck = self._styles.get(cell.get("s"), _PLAIN) if self._styles else _PLAIN
            value = self._value(cell, code)
            if value is None:
                self.uncomputed.append(f"{sheet.name}!{reference or number}")
            if not value:
                continue
            if column != len(cells):
                cells += [""] * (column + 1 - len(cells))
                cells[column] = value
            else:
                cells.append(value)
            if is_struck and not (cell.get("t") == "s" and whole_number(cell[-1].text) in self._partly_plain):
                struck.append(column)
        sheet.add(number, cells, struck, row.get("hidden") in _ON)

    def _value(self, cell: Element, code: str) -> str | None:
        """None for a formula that was never computed."""
        kind = cell.get("t")
        stored: Element | None = cell[0]
        if len(cell) > 1 or cell[0].tag.endswith("f"):
            stored = cell.find("{*}is" if kind == "inlineStr" else "{*}v")
            if stored is None or (not stored.text and kind not in ("str", "inlineStr")):
                return None if cell.find("{*}f") is not None else ""
        if stored is not None and kind == "inlineStr":
            return _string(stored)
        text = None if stored is None else stored.text
        if not text:
            return ""
        try:
            if kind == "s":
                return self._strings[int(text)]
            if kind is None or kind == "n":
                return shown_number(float(text), code, self._from_1904)
        except (ValueError, IndexError) as error:
            raise damaged() from error
        return ("TRUE" if text in _ON else "FALSE") if kind == "b" else clean(_unescaped(text))


def _styles(root: Element | None) -> dict[str | None, tuple[str, bool]]:
    """The cell styles that matter, by index: the number format, and whether the font is struck through."""
    from openpyxl.styles.numbers import BUILTIN_FORMATS  # slow to import, and other formats do without it

    if root is None:
        return {}
    codes = dict(BUILTIN_FORMATS)
    for item in root.iterfind("{*}numFmts/{*}numFmt"):
        codes[whole_number(item.get("numFmtId"))] = item.get("formatCode", "")
    struck = {index for index, font in enumerate(root.iterfind("{*}fonts/{*}font")) if _is_struck(font)}
    styles = (
        (codes.get(whole_number(style.get("numFmtId")), "General"), whole_number(style.get("fontId")) in struck)
        for style in root.iterfind("{*}cellXfs/{*}xf")
    )
    return {str(index): style for index, style in enumerate(styles) if style != _PLAIN}
