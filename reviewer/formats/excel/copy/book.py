"""Writes the analyst's workbook back with columns added.

The package is patched, because loading and saving it with a library would lose shapes, cached results and macros.
"""

from pathlib import Path

from reviewer.formats.excel.copy.cell_styles import CellStyles
from reviewer.formats.excel.copy.filters import widen_filters
from reviewer.formats.excel.copy.sheet_patch import SheetPatch
from reviewer.formats.excel.xlsx import sheet_parts, walk
from reviewer.formats.reading.archive import Archive
from reviewer.formats.reading.limits import Meter
from reviewer.formats.writing import layout
from reviewer.formats.writing.cell_text import cell_text, cut_warning, fits
from reviewer.formats.writing.copied_sheets import CopiedSheet, copied_sheets
from reviewer.formats.writing.labels import some_of
from reviewer.formats.writing.package import Package, signature_warning
from reviewer.formats.writing.placing import placed_rows, placing_warning
from reviewer.formats.writing.review_columns import ReviewColumns
from reviewer.formats.writing.selection import source_of
from reviewer.formats.writing.steps import watched
from reviewer.formats.writing.text import plain
from reviewer.model.progress import Progress, silent
from reviewer.model.report import Report


def warnings(report: Report) -> tuple[str, ...]:
    review = ReviewColumns(report)
    cut = [
        placed.entry.row.id
        for placed in placed_rows(report)
        if not all(fits(plain(value)) for value in review.values([placed]).values())
    ]
    archive = Archive(source_of(report))
    notes = [*signature_warning(archive), *placing_warning(report), *cut_warning(cut)]
    has_tables = any(archive.part("table", part) for _, part, _ in sheet_parts(archive))
    if has_tables and (apart := _patch(Package(source_of(report)), report, silent)):
        notes.append(
            f"The table on {some_of(apart)} cannot take in the added columns. Sorting it would not move them along."
        )
    return tuple(notes)


def write(report: Report, path: Path, progress: Progress) -> None:
    progress(0, 0)
    package = Package(source_of(report))
    _patch(package, report, progress)
    package.save(path)


def _patch(package: Package, report: Report, progress: Progress) -> list[str]:
    """Returns the sheets on which our columns stand outside a table."""
    styles = CellStyles(package)
    sheets = copied_sheets(report, walk(source_of(report), Meter(silent)), cell_text)
    apart = []
    for name, part, _ in sheet_parts(package.archive):
        if lines := sheets.get(name):
            patch = SheetPatch(package, part, styles, lines.columns, {lines.header_row, *lines.values})
            if not widen_filters(package, name, patch, lines, _fill(patch, lines, progress)):
                apart.append(name)
    return apart


def _fill(patch: SheetPatch, lines: CopiedSheet, progress: Progress) -> list[str]:
    """Write the cells, and return the headers."""
    headers = [*(column.header for column in lines.columns), layout.KEY_HEADER]
    patch.lay_out(len(headers), min(lines.values), max(lines.values))
    if lines.header_row:
        patch.fill(lines.header_row, headers, is_header=True)
    for number, line in watched(list(lines.values.items()), progress):
        patch.fill(number, [*(line[column] for column in lines.columns), lines.keys[number].as_braille()])
    return headers
