"""Walks XLSX and XLSM.

openpyxl's fast mode hides merged cells, hidden rows and struck words, and its full mode holds every cell as an
object, so the sheets are streamed here. The size that a sheet declares is never looked at.
"""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from reviewer.formats.excel.number_formats import shown_number, shown_text
from reviewer.formats.reading import limits
from reviewer.formats.reading.archive import Archive
from reviewer.formats.reading.blocks import Walk
from reviewer.formats.reading.formatting import PICTURE, PLAIN, Font, position_named
from reviewer.formats.reading.limits import Meter
from reviewer.formats.reading.safe_xml import Element, local_name, stream, whole_number
from reviewer.formats.reading.sheet import Sheet, formatted
from reviewer.formats.reading.source import damaged
from reviewer.formats.reading.symbols import symbol_face
from reviewer.formats.reading.text import clean
from reviewer.formats.reading.wording import obliges

_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
_RANGE = re.compile(r"([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})")
_ON = ("1", "true")
_PLAIN = ("General", PLAIN)
_Rich = list[tuple[str, Font | None]]  # a run without a font has that of its cell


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
        if not hidden and _has_obliging_shape(archive, part):
            result.warnings.append(
                f'A text box on the sheet "{name}" says "shall" or "must", and was not read. Copy its text into a cell.'
            )
    if book.uncomputed:
        result.warnings.append(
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


def _has_obliging_shape(archive: Archive, sheet: str) -> bool:
    drawing = archive.part("drawing", sheet)
    paragraphs = stream(archive.chunks(drawing), "{*}p") if drawing and drawing in archive else ()
    return any(obliges("".join(map(str, paragraph.itertext()))) for paragraph in paragraphs)


def _watch(meter: Meter, start: float, share: float) -> Callable[[float], None]:
    return lambda done: meter.walked(start + done * share)


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text) if "_x" in text else text


def _font(properties: Element) -> Font:
    """Of a run or of a cell's style."""
    values = {local_name(item): item.get("val", "1") for item in properties}
    face = symbol_face(values.get("rFont") or values.get("name", ""))
    font = Font(struck=values.get("strike") in _ON, position=position_named(values.get("vertAlign")), face=face)
    return PLAIN if font == PLAIN else font


def _string(item: Element) -> str | _Rich:
    if len(item) == 1 and item[0].tag.endswith("}t"):
        return clean(_unescaped(item[0].text or ""))
    runs: _Rich = []
    for child in item.iterchildren("{*}t", "{*}r"):
        properties = child.find("{*}rPr")
        text = child.text if local_name(child) == "t" else child.findtext("{*}t")
        runs.append((_unescaped(text or ""), None if properties is None else _font(properties)))
    return runs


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
        self._strings: list[str | _Rich] = []
        self.uncomputed: list[str] = []
        if part := archive.part("sharedStrings", main):
            self._load_strings(archive.chunks(part), meter)

    def _load_strings(self, chunks: Iterator[bytes], meter: Meter) -> None:
        characters = 0
        for item in stream(chunks, "{*}si"):
            self._strings.append(text := _string(item))
            # An empty string or run is not free either.
            characters += len(text) + 50 if isinstance(text, str) else sum(len(run) + 50 for run, _ in text) + 50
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
        column = -1
        for cell in row:
            reference = cell.get("r")
            column = _column(reference.rstrip("0123456789")) if reference else column + 1
            if not len(cell):
                continue
            code, font = self._styles.get(cell.get("s"), _PLAIN) if self._styles else _PLAIN
            value = self._value(cell, code)
            if value is None:
                self.uncomputed.append(f"{sheet.name}!{reference or number}")
            if not value:
                continue
            if not isinstance(value, str):
                value = formatted((text, own or font) for text, own in value)
            elif font is not PLAIN:
                value = formatted([(value, font)])
            if column != len(cells):
                cells += [""] * (column + 1 - len(cells))
                cells[column] = value
            else:
                cells.append(value)
        sheet.add(number, cells, row.get("hidden") in _ON)

    def _value(self, cell: Element, code: str) -> str | _Rich | None:
        """None for a formula that was never computed."""
        kind = cell.get("t")
        stored: Element | None = cell[0]
        if len(cell) > 1 or cell[0].tag.endswith("f"):
            stored = cell.find("{*}is" if kind == "inlineStr" else "{*}v")
            if stored is None or (not stored.text and kind not in ("str", "inlineStr")):
                return None if cell.find("{*}f") is not None else ""
        if stored is not None and kind == "inlineStr":
            return _with_format(_string(stored), code)
        text = None if stored is None else stored.text
        if not text:
            return ""
        try:
            if kind == "s":
                return _with_format(self._strings[int(text)], code)
            if kind is None or kind == "n":
                return shown_number(float(text), code, self._from_1904)
        except (ValueError, IndexError) as error:
            raise damaged() from error
        if kind == "e" and cell.get("vm"):  # a picture placed in a cell is stored as an error
            return PICTURE
        return ("TRUE" if text in _ON else "FALSE") if kind == "b" else clean(_unescaped(text))


def _with_format(value: str | _Rich, code: str) -> str | _Rich:
    return shown_text(value, code) if isinstance(value, str) else value


def _styles(root: Element | None) -> dict[str | None, tuple[str, Font]]:
    """The cell styles that matter, by index: the number format and the font."""
    from openpyxl.styles.numbers import BUILTIN_FORMATS  # slow to import, and other formats do without it

    if root is None:
        return {}
    codes = dict(BUILTIN_FORMATS)
    for item in root.iterfind("{*}numFmts/{*}numFmt"):
        codes[whole_number(item.get("numFmtId"))] = item.get("formatCode", "")
    fonts = dict(enumerate(map(_font, root.iterfind("{*}fonts/{*}font"))))
    styles = (
        (codes.get(whole_number(style.get("numFmtId")), "General"), fonts.get(whole_number(style.get("fontId")), PLAIN))
        for style in root.iterfind("{*}cellXfs/{*}xf")
    )
    return {str(index): style for index, style in enumerate(styles) if style != _PLAIN}
