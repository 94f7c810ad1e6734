"""Widens a sheet's filter or table over the added columns, or sorting would part the review from its rows."""

from collections.abc import Sequence

from openpyxl.utils import absolute_coordinate, column_index_from_string, quote_sheetname

from reviewer.formats.excel.copy.sheet_patch import SheetPatch, range_of
from reviewer.formats.reading.safe_xml import Element, whole_number
from reviewer.formats.reading.text import clean
from reviewer.formats.writing.cell_text import escape
from reviewer.formats.writing.copied_sheets import CopiedSheet
from reviewer.formats.writing.package import Package, add


def widen_filters(package: Package, name: str, patch: SheetPatch, lines: CopiedSheet, headers: Sequence[str]) -> bool:
    """False if a table that holds requirements could not take the columns in."""
    for own_filter in patch.root.iterfind("{*}autoFilter"):
        if not patch.tables and _holds_requirements(own_filter, lines) and _widen(own_filter, patch.last):
            _rename_range(package, name, own_filter.get("ref", ""))
    all_widened = True
    for table in patch.tables:
        area, columns = range_of(table), table.find("{*}tableColumns")
        if area is None or columns is None or not _holds_requirements(table, lines):
            continue
        touches = (area.min_row, area.max_col) == (lines.header_row, patch.first - 1)
        # A table fed by a query has fixed columns, and no table may repeat a name.
        is_fixed = table.get("tableType", "worksheet") != "worksheet" or table.get("headerRowCount") == "0"
        repeats = {column.get("name", "").casefold() for column in columns} & set(map(str.casefold, headers))
        if is_fixed or repeats or not touches:
            all_widened = False
            continue
        for number, header in enumerate(headers, max(whole_number(column.get("id")) for column in columns) + 1):
            add(columns, "tableColumn", id=str(number), name=escape(header).replace("\n", "_x000a_"))
        columns.set("count", str(len(columns)))
        for element in (table, *table.iterfind("{*}autoFilter")):
            _widen(element, patch.last)
    return all_widened


def _holds_requirements(element: Element, lines: CopiedSheet) -> bool:
    area = range_of(element)
    return (
        area is not None
        and area.min_col <= column_index_from_string(lines.text_column) <= area.max_col
        # A filter may name its header alone.
        and any(area.min_row <= row <= area.max_row for row in (lines.header_row, *lines.values))
    )


def _widen(element: Element, last: int) -> bool:
    area = range_of(element)
    if area is None or area.max_col >= last:
        return False
    area.max_col = last
    element.set("ref", area.coord)
    return True


def _rename_range(package: Package, name: str, cells: str) -> None:
    """The workbook repeats each filter's range as a hidden name."""
    book = package.patch(package.main)
    index = [clean(sheet.get("name", "")) for sheet in book.iterfind("{*}sheets/{*}sheet")].index(name)
    for defined in book.iterfind("{*}definedNames/{*}definedName"):
        if (defined.get("name"), defined.get("localSheetId")) == ("_xlnm._FilterDatabase", str(index)):
            defined.text = f"{quote_sheetname(name)}!{absolute_coordinate(cells)}"
