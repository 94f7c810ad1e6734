"""Walks a PDF's text layer, joining the paragraphs and tables that run over a page's end."""

from dataclasses import dataclass, field
from itertools import groupby
from statistics import median

from reviewer.formats.pdf.flow import column_by_column, remove_footnotes
from reviewer.formats.pdf.grids import RuledTable, aligned_grids, ruled_grids, same_columns
from reviewer.formats.pdf.ink import Page, PrintedWord, read_pages
from reviewer.formats.pdf.lines import PrintedLine, lines_of, paragraphs_of
from reviewer.formats.pdf.running import remove_running_lines, remove_struck_words
from reviewer.formats.reading.blocks import Aside, Block, PageTable, Paragraph, Walk
from reviewer.formats.reading.limits import Meter
from reviewer.formats.reading.source import Unreadable
from reviewer.formats.reading.text import Text

_FEW_WORDS = 5


@dataclass(slots=True)
class _Rows:
    xs: list[float]
    rows: list[list[list[PrintedLine]]] = field(default_factory=list)
    pages: list[int] = field(default_factory=list)
    merged_up: dict[tuple[int, int], int] = field(default_factory=dict)


def walk(data: bytes, meter: Meter) -> Walk:
    pages = read_pages(data, meter)
    running = remove_running_lines(pages)
    struck = [(text, page.number) for page in pages for text in remove_struck_words(page)]
    notes, is_grave = _check_text_layer(pages)
    usual_height = median([word.height for page in pages for word in page.words[::7]] or [0])
    footnotes = [(text, page.number) for page in pages for text in remove_footnotes(page)]
    vocabulary = {word.text.lower().strip(".,;:()") for page in pages for word in page.words}
    flow: list[PrintedLine | _Rows] = []
    carried: list[float] = []
    for page in pages:
        meter.walked(0.8 + 0.2 * page.number / len(pages))
        carried = _add_page(flow, page, carried)
    blocks: list[Block] = []
    tables = 0
    for is_text, group in groupby(flow, lambda item: isinstance(item, PrintedLine)):
        items = list(group)
        if is_text:
            blocks += paragraphs_of([item for item in items if isinstance(item, PrintedLine)], usual_height, vocabulary)
        for rows in (item for item in items if isinstance(item, _Rows)):
            tables += 1
            blocks.append(table := PageTable(f"Table {tables}"))
            table.merged_up = rows.merged_up
            for cells, number in zip(rows.rows, rows.pages, strict=True):
                meter.tick()
                table.add([list(paragraphs_of(lines, usual_height, vocabulary)) for lines in cells], f"page {number}")
    slanted = {page.slanted: page.number for page in reversed(pages) if page.slanted}.items()
    asides = {Aside.FOOTNOTE: footnotes, Aside.RUNNING: running, Aside.STRUCK: struck, Aside.SLANTED: list(slanted)}
    blocks += (Paragraph(Text(text), f"page {at}", aside=aside) for aside in asides for text, at in asides[aside])
    return Walk(blocks, warnings=notes) if is_grave else Walk(blocks, notes)


def _check_text_layer(pages: list[Page]) -> tuple[list[str], bool]:
    """A note on the pages without text, and whether they are too many to be mere figures."""
    scanned = [page.number for page in pages if page.has_pictures and len(page.words) < _FEW_WORDS]
    if not any(page.words for page in pages) or len(scanned) == len(pages):
        raise Unreadable(
            "it is a scan with no text layer. Open the original document, or run text recognition (OCR) on it"
        )
    letters = "".join(word.text for page in pages[:50] for word in page.words)
    if sum(map(str.isalnum, letters)) < 0.3 * len(letters.replace(".", "")):
        raise Unreadable(
            "its fonts hide what the letters are. Open the original document, or run text recognition (OCR) on it"
        )
    listed = ", ".join(map(str, scanned[:20])) + (", …" if len(scanned) > 20 else "")
    return [f"Pages that are only pictures were not read: {listed}."] * bool(scanned), 10 * len(scanned) >= len(pages)


def _add_page(flow: list[PrintedLine | _Rows], page: Page, carried: list[float]) -> list[float]:
    ruled = ruled_grids(page.rules)
    homes = [next((grid for grid in ruled if grid.take(word)), None) for word in page.words]
    aligned, carried = aligned_grids(
        page, [word for word, home in zip(page.words, homes, strict=True) if not home], carried
    )
    if aligned:
        homes = [
            home or next((g for g in aligned if g.take(word)), None)
            for word, home in zip(page.words, homes, strict=True)
        ]
    placed: set[RuledTable] = set()
    lines: list[PrintedLine] = []
    start = len(flow)
    for grid, group in groupby(zip(page.words, homes, strict=True), lambda pair: pair[1]):
        if grid is None:
            lines += (found := lines_of(column_by_column([word for word, _ in group], page.number), page.number))
            flow += found
        elif grid not in placed:
            placed.add(grid)
            before = flow[-1] if flow and len(flow) == start else None
            goes_on = isinstance(before, _Rows) and same_columns(before.xs, grid.xs)
            rows = before if isinstance(before, _Rows) and goes_on else _Rows(grid.xs)
            _add_rows(rows, grid, page.number)
            if not goes_on:
                flow.append(rows)
    _set_margins(lines)
    return carried


def _set_margins(lines: list[PrintedLine]) -> None:
    """The right edge of the page's text, or of the line's column where there are two."""
    if not lines:
        return
    left, right = min(line.words[0].left for line in lines), max(line.words[-1].right for line in lines)
    middle = (left + right) / 2
    firsts = [line.words[-1].right for line in lines if line.words[-1].right < middle]
    seconds = sum(line.words[0].left > middle for line in lines)
    two_columns = min(len(firsts), seconds) > len(lines) / 4
    for line in lines:
        line.margin = max(firsts) if two_columns and line.words[-1].right < middle else right
        if not two_columns:  # on a page of short lines, none of them shows where the margin is
            line.margin = max(line.margin, left + 380)


def _add_rows(table: _Rows, grid: RuledTable, page: int) -> None:
    continued = bool(table.rows)
    for row in range(len(grid.ys) - 1):
        cells = [
            _cell(grid.cells.get((row, column), []), grid, row, column, page) for column in range(len(grid.xs) - 1)
        ]
        if not any(cells):
            continue
        if continued and _wording(cells) == _wording(table.rows[0]):
            continue
        if continued and _is_rest_of(cells, table.rows[-1]):
            for lines, more in zip(table.rows[-1], cells, strict=True):
                lines += more
        else:
            at = len(table.rows)
            for column in range(len(cells)):
                if at and grid.is_open_above(row, column):
                    table.merged_up[at, column] = table.merged_up.get((at - 1, column), at - 1)
            table.rows.append(cells)
            table.pages.append(page)
        continued = False


def _cell(words: list[PrintedWord], grid: RuledTable, row: int, column: int, page: int) -> list[PrintedLine]:
    lines = lines_of(words, page)
    right = max((word.right for word in words), default=0)
    for line in lines:
        line.margin, line.in_cell = min(grid.margin(row, column) - 6, right + 40), True
    return lines


def _wording(cells: list[list[PrintedLine]]) -> list[str]:
    return [" ".join(line.text for line in lines) for lines in cells]


def _is_rest_of(cells: list[list[PrintedLine]], previous: list[list[PrintedLine]]) -> bool:
    """A row that the page's end cut in two has nothing in its first cell, or goes on in mid-sentence."""
    return not cells[0] and (bool(previous[0]) or any(lines and lines[0].text[0].islower() for lines in cells))
