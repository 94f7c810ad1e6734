"""What a report is made of, whichever way it is drawn. Users' text is only ever the text of a run."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple


class Colour(StrEnum):
    """Named as in the window's themes."""

    TEXT = "text"
    MUTED = "muted"
    ACCENT = "accent"
    GOOD = "good"
    TIER1 = "tier1"
    TIER2 = "tier2"
    TIER3 = "tier3"
    CRITICAL = "critical"  # no theme has it
    LINE = "line"
    PANEL = "window"
    PAPER = "base"


ON_PAPER = {
    Colour.TEXT: "#1F2328",
    Colour.MUTED: "#5D6670",
    Colour.ACCENT: "#1F3864",
    Colour.GOOD: "#1A7437",
    Colour.TIER1: "#C00000",
    Colour.TIER2: "#A85A00",
    Colour.TIER3: "#1F5FBF",
    Colour.CRITICAL: "#6E0B2B",
    Colour.LINE: "#DADEE4",
    Colour.PANEL: "#F3F5F8",
    Colour.PAPER: "#FFFFFF",
}


class Link(NamedTuple):
    """What the window shows when a run is clicked. One of the fields is set."""

    row: str | None = None
    rule: str | None = None
    section: tuple[str, str] | None = None


class Run(NamedTuple):
    text: str
    colour: Colour = Colour.TEXT
    is_bold: bool = False
    is_marked: bool = False  # underlined, as flagged words are
    link: Link | None = None


class Bar(NamedTuple):
    parts: Sequence[tuple[float, Colour]]  # shares of its whole length


class Badge(NamedTuple):
    letter: str
    colour: Colour


class Figure(NamedTuple):
    text: str  # set flush right


Cell = list[Run] | Bar | Badge | Figure


@dataclass(frozen=True, slots=True)
class Listing:
    title: str
    headings: Sequence[str]
    shares: Sequence[int]  # of its width, in percent
    rows: Sequence[Sequence[Cell]]  # a row with one cell spans the table, as a subheading
    if_empty: str = ""

    def has_figures(self, column: int) -> bool:
        return any(isinstance(cell, Figure) for cell in self.rows[0][column : column + 1])


class Tile(NamedTuple):
    title: str
    figure: str
    detail: str
    colour: Colour = Colour.ACCENT


@dataclass(frozen=True, slots=True)
class Content:
    title: str
    subtitle: str
    warning: str  # that the figures do not cover the whole review
    tiles: Sequence[Tile]
    grades: Bar
    legend: list[Run]
    bands: Sequence[Sequence[Listing]]  # the rest of the first page; those of a band stand side by side
    footnote: str
    details: Sequence[Listing]
