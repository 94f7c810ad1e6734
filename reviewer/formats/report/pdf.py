"""Draws the report on A4 pages. It needs no display, no Qt and no installed font. Sizes are in points."""

from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from fpdf import FPDF

from reviewer.formats.report.blocks import Badge, Bar, Cell, Colour, Content, Figure, Listing, Run, Tile
from reviewer.formats.report.content import content_of
from reviewer.formats.report.fonts import fallbacks
from reviewer.formats.report.typesetting import LEADING, Line, Typesetter
from reviewer.formats.writing.labels import PRODUCT, some_of
from reviewer.formats.writing.steps import watched
from reviewer.formats.writing.summary import export_time
from reviewer.formats.writing.text import clean
from reviewer.model.progress import Progress, silent
from reviewer.model.report import Report

_LEFT, _WIDTH, _TOP, _BOTTOM = 40, 515, 42, 796
_SIZE, _SMALL, _HEADING = 8.5, 7.5, 11
_LINE = _SIZE * LEADING
_PADDING, _GUTTER, _GAP = 3, 8, 14  # within a row, between columns, between blocks
_TITLES = 36  # the height of a listing's title and headings
_MOST_KEPT_TOGETHER, _FEW_ROWS = 300, 12  # a listing with fewer rows stays on one page


def warnings(report: Report) -> tuple[str, ...]:
    _, missing = fallbacks(_characters(content_of(report)))
    note = (
        f"No font on this computer has {some_of([f'{one} (U+{ord(one):04X})' for one in sorted(missing)])}, "
        "so the PDF shows � there. Install a font that has them, or export the report as HTML."
    )
    return (note,) if missing else ()


def write(report: Report, path: Path, progress: Progress) -> None:
    pdf = FPDF(unit="pt", format="A4")
    pdf.set_title(clean(f"Review of {report.title}"))
    pdf.set_author(clean(report.analyst))
    pdf.set_creator(PRODUCT)
    pdf.set_creation_date(export_time(report))
    pdf.set_lang("en")
    pdf.set_auto_page_break(False)
    pdf.c_margin, pdf.render_color_fonts = 0, False
    pdf.alias_nb_pages("")  # or "{nb}" in a requirement would become a number
    _Pages(pdf, content_of(report)).draw(progress)
    path.write_bytes(pdf.output())


def _characters(content: Content) -> frozenset[str]:
    listings = (*(listing for band in content.bands for listing in band), *content.details)
    cells = (cell for listing in listings for row in listing.rows for cell in row if isinstance(cell, list))
    texts = (content.title, content.subtitle, content.warning, *(run.text for cell in cells for run in cell))
    return frozenset(clean("".join(texts)))


class _Row(NamedTuple):
    cells: list[tuple[float, float, list[Line] | Bar | Badge | Figure]]  # the left edge, the width and the content
    lines: int

    @property
    def height(self) -> float:
        return self.lines * _LINE + 2 * _PADDING


class _Pages:
    def __init__(self, pdf: FPDF, content: Content) -> None:
        self._pdf, self._content = pdf, content
        self._type = Typesetter(pdf, _characters(content))
        self._y = 0.0

    def draw(self, progress: Progress) -> None:
        content = self._content
        self._new_page()
        self._pdf.start_section("Summary")
        self._head()
        self._tiles(content.tiles)
        self._bar(content.grades, _LEFT, self._y, _WIDTH, 7)
        self._y = self._text(content.legend, _LEFT, self._y + 11, _WIDTH, _SMALL) + _GAP
        for band in content.bands:
            self._band(band)
        self._make_room(34)
        self._text([Run(content.footnote, Colour.MUTED)], _LEFT, max(self._y - 4, _BOTTOM - 38), _WIDTH, 7)
        self._new_page()
        for listing in content.details:
            heights = [self._row(listing, cells, _LEFT, _WIDTH).height for cells in listing.rows[:_FEW_ROWS]]
            self._make_room(_TITLES + min(sum(heights), _MOST_KEPT_TOGETHER if len(heights) < _FEW_ROWS else 60))
            self._pdf.set_y(self._y)
            self._pdf.start_section(listing.title)
            self._listing(listing, _LEFT, _WIDTH, progress)

    def _new_page(self) -> None:
        self._pdf.add_page()
        self._y = _TOP
        self._type.fill(Colour.LINE, _LEFT, _BOTTOM + 10, _WIDTH, 0.5)
        name = self._type.wrap([Run(f"{PRODUCT}  ·  {self._content.title}", Colour.MUTED)], _WIDTH - 60, 7)[0]
        self._type.draw(name, _LEFT, _BOTTOM + 15, 7)
        self._text([Run(f"Page {self._pdf.page}", Colour.MUTED)], _LEFT, _BOTTOM + 15, _WIDTH, 7, at=1)

    def _make_room(self, height: float) -> bool:
        """Whether that took a new page."""
        if is_full := self._y + height > _BOTTOM:
            self._new_page()
        return is_full

    def _text(self, runs: list[Run], x: float, y: float, width: float, size: float, at: float = 0) -> float:
        """`at` is 0 for the left, 0.5 for the middle and 1 for the right. Returns where the text ends."""
        for line in self._type.wrap(runs, width, size):
            self._type.draw(line, x + at * (width - sum(piece.width for piece in line)), y, size)
            y += size * LEADING
        return y

    def _head(self) -> None:
        content = self._content
        self._type.fill(Colour.ACCENT, 0, 0, self._pdf.w, 10)
        y = self._text([Run("REQUIREMENTS REVIEW", Colour.MUTED, True)], _LEFT, 32, _WIDTH, _SMALL)
        y = self._text([Run(content.title, Colour.ACCENT, True)], _LEFT, y, _WIDTH, 20)
        y = self._text([Run(content.subtitle, Colour.MUTED)], _LEFT, y, _WIDTH, _SIZE)
        if content.warning:
            y = self._text([Run(content.warning, Colour.TIER1, True)], _LEFT, y + 2, _WIDTH, _SIZE)
        self._y = y + 11

    def _tiles(self, tiles: Sequence[Tile]) -> None:
        width = (_WIDTH + _GUTTER) / len(tiles) - _GUTTER
        room = width - 18
        height = 58 + _SMALL * LEADING * max(len(self._type.wrap([Run(t.detail)], room, _SMALL)) for t in tiles)
        for number, tile in enumerate(tiles):
            x = _LEFT + number * (width + _GUTTER)
            self._type.fill(Colour.PANEL, x, self._y, width, height, radius=4)
            self._text([Run(tile.title, Colour.TEXT, True)], x + 9, self._y + 8, room, _SIZE)
            self._text([Run(tile.figure, tile.colour, True)], x + 9, self._y + 20, room, 22)
            self._text([Run(tile.detail, Colour.MUTED)], x + 9, self._y + 50, room, _SMALL)
        self._y += height + 11

    def _band(self, listings: Sequence[Listing]) -> None:
        width = (_WIDTH + 2 * _GUTTER) / len(listings) - 2 * _GUTTER
        self._make_room(_TITLES + max(sum(self._row(one, r, 0, width).height for r in one.rows) for one in listings))
        top, ends = self._y, []
        for number, listing in enumerate(listings):
            self._y = top
            self._listing(listing, _LEFT + number * (width + 2 * _GUTTER), width)
            ends.append(self._y)
        self._y = max(ends)

    def _listing(self, listing: Listing, x: float, width: float, progress: Progress = silent) -> None:
        self._y = self._text([Run(listing.title, Colour.ACCENT, True)], x, self._y, width, _HEADING) + 2
        if not listing.rows:
            self._type.fill(Colour.MUTED, x, self._y, width, 0.6)
            self._y = self._text([Run(listing.if_empty, Colour.MUTED)], x, self._y + 5, width, _SIZE) + _GAP
            return
        self._headings(listing, x, width)
        for cells in watched(listing.rows, progress):
            row, is_subheading = self._row(listing, cells, x, width), len(cells) == 1
            if self._make_room(min(row.height + 70 * is_subheading, _MOST_KEPT_TOGETHER)):
                self._headings(listing, x, width)
            if is_subheading:
                self._type.fill(Colour.PANEL, x, self._y, width, min(row.height, _BOTTOM - self._y))
            self._y += _PADDING
            for number in range(row.lines):
                if self._make_room(_LINE):
                    self._headings(listing, x, width)
                self._line(row, number)
            self._y += _PADDING
            self._type.fill(Colour.LINE, x, self._y, width, 0.4)
        self._y += _GAP

    def _headings(self, listing: Listing, x: float, width: float) -> None:
        for at, (left, room) in enumerate(_columns(listing, x, width)):
            self._text([Run(listing.headings[at], Colour.MUTED)], left, self._y, room, _SMALL, listing.has_figures(at))
        self._y += (_SMALL * LEADING + 2) * any(listing.headings)
        self._type.fill(Colour.MUTED, x, self._y - 0.6, width, 0.6)

    def _row(self, listing: Listing, cells: Sequence[Cell], x: float, width: float) -> _Row:
        columns = _columns(listing, x, width) if len(cells) > 1 else [(x + _PADDING, width - _GUTTER)]
        laid_out = [
            (left, room, self._type.wrap(cell, room, _SIZE) if isinstance(cell, list) else cell)
            for cell, (left, room) in zip(cells, columns, strict=True)
        ]
        return _Row(laid_out, max((len(cell) for *_, cell in laid_out if isinstance(cell, list)), default=1))

    def _line(self, row: _Row, number: int) -> None:
        for x, room, cell in row.cells:
            if isinstance(cell, list) and number < len(cell):
                self._type.draw(cell[number], x, self._y, _SIZE)
            elif isinstance(cell, Figure) and not number:  # a long one grows to the left, and never wraps
                self._text([Run(cell.text)], x + room - _WIDTH, self._y, _WIDTH, _SIZE, at=1)
            elif isinstance(cell, Bar) and not number:
                self._bar(cell, x, self._y + 2.5, room, 6)
            elif isinstance(cell, Badge) and not number:
                self._type.fill(cell.colour, x, self._y - 0.3, 13, _LINE)
                self._text([Run(cell.letter, Colour.PAPER, True)], x, self._y, 13, _SIZE, at=0.5)
        self._y += _LINE

    def _bar(self, bar: Bar, x: float, y: float, width: float, height: float) -> None:
        for share, colour in (part for part in bar.parts if part[0]):
            self._type.fill(colour, x, y, max(share * width - 0.7, 0.7), height)
            x += share * width


def _columns(listing: Listing, x: float, width: float) -> list[tuple[float, float]]:
    """The left edge and the width of each."""
    widths = [share / 100 * (width + _GUTTER) for share in listing.shares]
    return [(left, room - _GUTTER) for left, room in zip(accumulate(widths, initial=x), widths, strict=False)]
