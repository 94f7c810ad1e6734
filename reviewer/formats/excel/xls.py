"""Walks the binary XLS of Excel 97 to 2003."""

import io
from typing import Any

import xlrd

from reviewer.formats.excel.number_formats import shown_number
from reviewer.formats.reading.blocks import Walk
from reviewer.formats.reading.limits import Meter
from reviewer.formats.reading.sheet import Sheet, formatted
from reviewer.formats.reading.source import damaged, protected
from reviewer.formats.reading.text import clean

_POSITIONS = {1: "superscript", 2: "subscript"}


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
        cells, struck = [], []
        for column, cell in enumerate(source.row(row)):
            style = book.xf_list[cell.xf_index]
            if runs := source.rich_text_runlist_map.get((row, column)):
                cells.append(_rich(book, cell.value, [(0, style.font_index), *runs]))
                continue
            cells.append(_shown(book, cell, style))
            if book.font_list[style.font_index].struck_out:
                struck.append(column)
        sheet.add(row + 1, cells, struck, row in source.rowinfo_map and bool(source.rowinfo_map[row].hidden))
    for top, bottom, left, _ in source.merged_cells:
        sheet.merge_down(left, top + 1, bottom)
    return sheet


def _shown(book: Any, cell: Any, style: Any) -> str:
    if cell.ctype in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
        code = book.format_map[style.format_key].format_str or "General"
        return shown_number(cell.value, code, bool(book.datemode))
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return "TRUE" if cell.value else "FALSE"
    return str(xlrd.error_text_from_code[cell.value]) if cell.ctype == xlrd.XL_CELL_ERROR else clean(cell.value)


def _rich(book: Any, text: str, runs: list[tuple[int, int]]) -> str:
    ends = [start for start, _ in runs[1:]] + [len(text)]
    fonts = ((text[start:end], book.font_list[font]) for (start, font), end in zip(runs, ends, strict=True))
    return formatted((part, bool(font.struck_out), _POSITIONS.get(font.escapement, "")) for part, font in fonts if part)
