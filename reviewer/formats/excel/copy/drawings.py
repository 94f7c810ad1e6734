"""Finds how far a sheet's charts, pictures and shapes reach, so that the added columns do not lie under them."""

from collections.abc import Callable

from reviewer.formats.reading.archive import Archive
from reviewer.formats.reading.safe_xml import Element, whole_number

# In EMU, and on the small side, so that a drawing is rather taken to cover a cell too many.
_CHARACTER, _POINT = 7 * 9525, 12_700
_USUAL_WIDTH, _USUAL_HEIGHT = 8, 12
_MOST_CELLS = 16_384


def last_covered_column(archive: Archive, part: str, sheet: Element, top: int, bottom: int) -> int:
    """Counted from 1, among the drawings that reach into the rows `top` to `bottom`; 0 if there is none."""
    drawing = archive.tree(archive.part("drawing", part))
    if drawing is None:
        return 0
    usual = sheet.find("{*}sheetFormatPr")
    usual_width = _number(usual, "defaultColWidth", _USUAL_WIDTH)
    spans = [(_number(span, "min"), _number(span, "max"), span) for span in sheet.iterfind("{*}cols/{*}col")]
    rows = {_number(row, "r"): row for row in sheet.iterfind("{*}sheetData/{*}row")}

    def width(column: int) -> int:
        span = next((span for low, high, span in spans if low <= column <= high), None)
        return 0 if _is_hidden(span) else _number(span, "width", usual_width) * _CHARACTER

    def height(row: int) -> int:
        return 0 if _is_hidden(rows.get(row)) else _number(rows.get(row), "ht", _USUAL_HEIGHT) * _POINT

    last = 0
    for anchor in drawing.iter("{*}twoCellAnchor", "{*}oneCellAnchor", "{*}absoluteAnchor"):
        first_row, last_row = _extent(anchor, "row", "y", height)
        if first_row <= bottom and top <= last_row:
            last = max(last, _extent(anchor, "col", "x", width)[1])
    return last


def _extent(anchor: Element, name: str, axis: str, size_of: Callable[[int], int]) -> tuple[int, int]:
    """The first and last row, or column. An anchor gives two cells, a cell and a size, or a position and a size."""
    first = whole_number(anchor.findtext(f"{{*}}from/{{*}}{name}")) + 1
    if (end := anchor.findtext(f"{{*}}to/{{*}}{name}")) is not None:
        return first, whole_number(end) + 1
    length = whole_number(anchor.findtext(f"{{*}}from/{{*}}{name}Off")) + _number(anchor.find("{*}pos"), axis)
    length += _number(anchor.find("{*}ext"), f"c{axis}")
    last = first
    while (length := length - size_of(last)) > 0 and last < first + _MOST_CELLS:
        last += 1
    return first, last


def _number(element: Element | None, name: str, default: int = 0) -> int:
    return default if element is None else whole_number(element.get(name, "").partition(".")[0], default)


def _is_hidden(element: Element | None) -> bool:
    return element is not None and element.get("hidden") in ("1", "true")
