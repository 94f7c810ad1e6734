"""Walks the binary XLS of Excel 97 to 2003."""

import io
from functools import lru_cache
from typing import Any

import xlrd

from reviewer.formats.excel.number_formats import shown_number, shown_text
from reviewer.formats.reading.blocks import Walk
from reviewer.formats.reading.formatting import Font, Position
from reviewer.formats.reading.limits import Meter
from reviewer.formats.reading.sheet import Sheet, formatted
from reviewer.formats.reading.source import damaged, protected
from reviewer.formats.reading.symbols import symbol_face
from reviewer.formats.reading.text import clean

_POSITIONS = {1: Position.RAISED, 2: Position.LOWERED}


def walk(data: bytes, meter: Meter) -> Walk:
    try:
        book = xlrd.open_workbook(file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO())
    except Exception as error:  # xlrd fails in many ways on a damaged file
        raise protected() if "encrypted" in str(error) else damaged() from error
    result = Walk([])
    for at, source in enumerate(book.sheets()):
        meter.walked(at / book.nsheets)
        try:
            result.blocks.append(_sheet(book, source, meter))
        except (IndexError, KeyError) as error:  # a cell names a style that is not there
            raise damaged() from error
    return result


def _sheet(book: Any, source: Any, meter: Meter) -> Sheet:
    sheet = Sheet(clean(source.name), meter)
    sheet.hidden = bool(source.visibility)
    for row in range(source.nrows):
        cells = []
        for column, cell in enumerate(source.row(row)):
            style = book.xf_list[cell.xf_index]
            runs = source.rich_text_runlist_map.get((row, column), ())
            cells.append(_rich(book, cell.value if runs else _shown(book, cell, style), [(0, style.font_index), *runs]))
        sheet.add(row + 1, cells, row in source.rowinfo_map and bool(source.rowinfo_map[row].hidden))
    for top, bottom, left, _ in source.merged_cells:
        sheet.merge_down(left, top + 1, bottom)
    return sheet


def _shown(book: Any, cell: Any, style: Any) -> str:
    code = getattr(book.format_map.get(style.format_key), "format_str", None) or "General"
    if cell.ctype in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
        return shown_number(cell.value, code, bool(book.datemode))
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return "TRUE" if cell.value else "FALSE"
    is_error = cell.ctype == xlrd.XL_CELL_ERROR
    return str(xlrd.error_text_from_code[cell.value]) if is_error else shown_text(cell.value, code)


def _rich(book: Any, text: str, runs: list[tuple[int, int]]) -> str:
    ends = [start for start, _ in runs[1:]] + [len(text)]
    parts = ((text[start:end], book.font_list[font]) for (start, font), end in zip(runs, ends, strict=True))
    return formatted((part, _font(font.struck_out, font.escapement, font.name)) for part, font in parts if part)


@lru_cache(maxsize=256)
def _font(struck: int, escapement: int, name: str) -> Font:
    return Font(struck=bool(struck), position=_POSITIONS.get(escapement, Position.ON_LINE), face=symbol_face(name))
