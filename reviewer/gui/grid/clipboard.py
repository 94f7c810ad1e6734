"""Copies cells to the clipboard, and pastes them from it, in the forms that Excel uses."""

import csv
import html
import io
import json

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from reviewer.formats.csv.reader import records
from reviewer.formats.reading.source import Unreadable
from reviewer.gui.grid.view import Grid
from reviewer.model.errors import ReviewerError
from reviewer.model.wording import counted
from reviewer.review import columns
from reviewer.review.editing import Cell

_OWN_FORMAT = "application/x-requirements-reviewer-cells"
_FORMULA_STARTS = ("=", "+", "-", "@")
# These tell Excel and LibreOffice that a cell is text, so that 2.20 keeps its zero and =1+1 stays as typed.
_TEXT_CELL = '<td style="mso-number-format:\'\\@\';white-space:pre-wrap" sdnum="1033;0;@">'
_LINE_BREAK = '<br style="mso-data-placement:same-cell">'


def _selected_columns(grid: Grid) -> list[int]:
    ranges = grid.selectionModel().selection()
    chosen = {
        number for at in range(ranges.size()) for number in range(ranges.at(at).left(), ranges.at(at).right() + 1)
    }
    return [number for number in grid.columns.shown_numbers() if number in chosen]


def selected_cells(grid: Grid, value: str) -> list[Cell]:
    """`value` for each selected cell that can be edited."""
    ranges, model = grid.selectionModel().selection(), grid.rows
    return [
        (model.keys[line], model.columns[number].key, value)
        for at in range(ranges.size())
        for number in range(ranges.at(at).left(), ranges.at(at).right() + 1)
        if model.columns[number].is_editable and not grid.isColumnHidden(number)
        for line in range(ranges.at(at).top(), ranges.at(at).bottom() + 1)
    ]


def copy(grid: Grid) -> None:
    numbers = _selected_columns(grid)
    block = [[grid.rows.text_at(line, number) for number in numbers] for line in grid.selected_lines()]
    if not block:
        return
    plain = io.StringIO()
    guarded = ([f"'{cell}" if cell.lstrip().startswith(_FORMULA_STARTS) else cell for cell in line] for line in block)
    csv.writer(plain, "excel-tab").writerows(guarded)
    marked = (
        "".join(f"{_TEXT_CELL}{html.escape(cell).replace(chr(10), _LINE_BREAK)}</td>" for cell in line)
        for line in block
    )
    data = QMimeData()
    is_one_cell = len(block) == len(numbers) == 1 and not block[0][0].lstrip().startswith(_FORMULA_STARTS)
    data.setText(block[0][0] if is_one_cell else plain.getvalue())
    data.setHtml(f'<meta charset="utf-8"><table>{"".join(f"<tr>{line}</tr>" for line in marked)}</table>')
    data.setData(_OWN_FORMAT, json.dumps(block).encode())
    QGuiApplication.clipboard().setMimeData(data)


def pasted_cells(grid: Grid) -> list[Cell]:
    """What pasting would change. One value fills the selection; a block starts at the selection's corner."""
    block, lines, numbers = _block_on_clipboard(), grid.selected_lines(), _selected_columns(grid)
    if not (block and lines and numbers):
        return []
    model = grid.rows
    if len(block) == len(block[0]) == 1:
        return selected_cells(grid, block[0][0]) or [(model.keys[lines[0]], model.columns[numbers[0]].key, block[0][0])]
    shown = grid.columns.shown_numbers()
    keys, targets = model.keys[lines[0] :], [model.columns[number].key for number in shown[shown.index(numbers[0]) :]]
    if len(block) > len(keys) or max(map(len, block)) > len(targets):
        raise ReviewerError(
            f"The clipboard holds {counted(len(block), 'row')} of {counted(max(map(len, block)), 'cell')}, which "
            "do not fit from here. To add them as requirements, choose File > Paste as a document."
        )
    return [
        (key, column, value)
        for key, line in zip(keys, block, strict=False)
        for column, value in zip(targets, line, strict=False)
        if column != columns.FINDINGS
    ]


def _block_on_clipboard() -> list[list[str]]:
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
