"""Copies cells to the clipboard, and pastes them from it, in the forms that Excel uses."""

import csv
import io
import json

from markupsafe import Markup
from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from reviewer.formats.reading.source import Unreadable
from reviewer.gui.grid.view import Grid
from reviewer.gui.text import html
from reviewer.model.errors import ReviewerError
from reviewer.model.wording import counted
from reviewer.review import columns
from reviewer.review.editing import Cell

_OWN_FORMAT = "application/x-requirements-reviewer-cells"
_FORMULA_STARTS = ("=", "+", "-", "@")
# These tell Excel and LibreOffice that a cell is text, so that 2.20 keeps its zero and =1+1 stays as typed.
_TEXT_CELL = Markup("""<td style="mso-number-format:'\\@';white-space:pre-wrap" sdnum="1033;0;@">{}</td>""")
_LINE_BREAK = Markup('<br style="mso-data-placement:same-cell">')


def copy(grid: Grid) -> None:
    numbers = grid.cell_cursor.selected_numbers()
    block = [[grid.rows.text_at(line, number) for number in numbers] for line in grid.selected_lines()]
    if not block:
        return
    plain = io.StringIO()
    guarded = ([f"'{cell}" if cell.lstrip().startswith(_FORMULA_STARTS) else cell for cell in line] for line in block)
    csv.writer(plain, "excel-tab").writerows(guarded)
    marked = ([_TEXT_CELL.format(_LINE_BREAK.join(cell.split("\n"))) for cell in line] for line in block)
    data = QMimeData()
    is_one_cell = len(block) == len(numbers) == 1 and not block[0][0].lstrip().startswith(_FORMULA_STARTS)
    data.setText(block[0][0] if is_one_cell else plain.getvalue())
    data.setHtml(html('<meta charset="utf-8"><table>{}</table>', [html("<tr>{}</tr>", cells) for cells in marked]))
    data.setData(_OWN_FORMAT, json.dumps(block).encode())
    QGuiApplication.clipboard().setMimeData(data)


def pasted_cells(grid: Grid) -> list[Cell]:
    """What pasting would change. A block repeats to fill the selected rows, or else starts at their corner."""
    block, lines, numbers = _block_on_clipboard(), grid.selected_lines(), grid.cell_cursor.selected_numbers()
    if not (block and lines and numbers):
        return []
    model = grid.rows
    if len(block) == len(block[0]) == 1:
        return grid.selected_cells(block[0][0]) or [(model.keys[lines[0]], model.columns[numbers[0]].key, block[0][0])]
    shown = list(grid.columns.widths)
    if len(lines) % len(block) == 0:
        block *= len(lines) // len(block)
    keys, targets = (
        [model.keys[n] for n in lines] if len(block) == len(lines) else model.keys[lines[0] :],
        [model.columns[number].key for number in shown[shown.index(numbers[0]) :]],
    )
    if len(block) > len(keys) or max(map(len, block)) > len(targets):
        raise ReviewerError(
            f"The clipboard holds {counted(len(block), 'row')} of {counted(max(map(len, block)), 'cell')}, which "
            "do not fit from here. To add them as requirements, choose File > Paste as a document."
        )
    return [
        (key, column, value)
        for key, line in zip(keys, block, strict=False)
        for column, value in zip(targets, line, strict=False)
        if column not in (columns.FINDINGS, columns.GRADE)
    ]


def filled_cells(grid: Grid) -> list[Cell]:
    """What Fill down would change: the selection takes its first row, and a single row takes the one above it."""
    lines, model = grid.selected_lines(), grid.rows
    source = lines[0] - (len(lines) == 1) if lines else -1
    if source < 0:
        return []
    values = {column.key: column.value(model.row_at(source)) for column in model.columns if column.is_editable}
    return [(key, column, values[column]) for key, column, _ in grid.selected_cells("")]


def _block_on_clipboard() -> list[list[str]]:
    from reviewer.formats.csv.reader import records  # a review opens sooner without the readers

    data = QGuiApplication.clipboard().mimeData()
    if data is not None and data.hasFormat(_OWN_FORMAT):
        block: list[list[str]] = json.loads(bytes(data.data(_OWN_FORMAT).data()))
        return block
    text = data.text() if data is not None else ""
    try:
        quoted = [record.cells for record in records(text, "\t")]
    except Unreadable:
        quoted = []
    # Excel quotes a cell only when it holds a line break or a tab; any other quotation mark belongs to the text.
    if any("\n" in cell or "\t" in cell for line in quoted for cell in line):
        return [line or [""] for line in quoted]
    lines = text.replace("\r\n", "\n").removesuffix("\n").split("\n") if text else []
    return [line.split("\t") for line in lines]
