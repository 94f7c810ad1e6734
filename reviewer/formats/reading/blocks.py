"""What every format's walk gives: paragraphs and tables in reading order, with no guess about requirements."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum

from reviewer.formats.reading.text import Text, join

BULLET = "•"


class Aside(Enum):
    """What the format itself shows to be no running text. The value says so to people."""

    CONTENTS = "table of contents"
    CAPTION = "caption"
    CODE = "code"
    FOOTNOTE = "footnote"
    GUIDANCE = "a template's instructions"
    HIDDEN = "hidden text"
    STRUCK = "struck through"
    SLANTED = "a watermark or a turned label"
    RUNNING = "page header or footer"


@dataclass(slots=True)
class Paragraph:
    text: Text
    location: str
    style: str = ""
    number: str = ""  # an automatic number as shown, or BULLET
    level: int = 0  # of nesting in a list
    heading: int = 0  # its level, where the format says that it is a heading
    bold: bool = False  # or in another way dressed like a heading
    aside: Aside | None = None


class Table(ABC):
    """Rows of stripped cells. A row may be short; a merged cell's text stands once, at its top left."""

    is_sheet = False

    def __init__(self, name: str) -> None:
        self.name = name
        self.rows: list[list[str]] = []
        self.numbers: list[int] = []  # what the source calls each row, since empty rows are skipped
        self.merged_up: dict[tuple[int, int], int] = {}  # (row, column) to the row that holds the text
        self.struck: set[tuple[int, int]] = set()
        self.hidden_rows: set[int] = set()
        self.hidden = False
        self.names: list[str] | None = None  # the columns' names, where the format states them
        self.depths: list[int] | None = None  # each row's depth, where the format states a hierarchy

    def cell(self, row: int, column: int | None) -> str:
        cells = self.rows[row]
        return cells[column] if column is not None and column < len(cells) else ""

    def shown(self, row: int, column: int | None) -> str:
        """The cell, or the merged cell that reaches down over it."""
        if column is None:
            return ""
        return self.cell(self.merged_up.get((row, column), row) if self.merged_up else row, column)

    def is_counted(self, row: int, column: int | None) -> bool:
        """Whether the cell shows an automatic number, which changes when a row is inserted."""
        return False

    def whole_row(self, row: int) -> Text:
        return join((self.text(row, column) for column, cell in enumerate(self.rows[row]) if cell), "\t")

    @abstractmethod
    def text(self, row: int, column: int) -> Text: ...

    @abstractmethod
    def location(self, row: int, column: int) -> str: ...


Block = Paragraph | Table


class PageTable(Table):
    """A table in a document, whose cells hold paragraphs and other tables."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.contents: list[list[list[Block]]] = []
        self._locations: list[str] = []

    def add(self, cells: list[list[Block]], location: str = "") -> None:
        row = len(self.rows)
        self.contents.append(cells)
        self.numbers.append(row + 1)
        self._locations.append(location or f"{self.name}, row {row + 1}")
        self.rows.append([self.text(row, column).value for column in range(len(cells))])
        for column, blocks in enumerate(cells):
            if blocks and all(isinstance(block, Paragraph) and block.aside is Aside.STRUCK for block in blocks):
                self.struck.add((row, column))

    def text(self, row: int, column: int) -> Text:
        cells = self.contents[row]
        blocks = cells[column] if column < len(cells) else []
        return join(_lines(blocks, ()), "\n") if _all_struck(blocks) else join(_lines(blocks, _UNSEEN), "\n")

    def location(self, row: int, column: int) -> str:
        return self._locations[row]

    def is_counted(self, row: int, column: int | None) -> bool:
        blocks = self.contents[row][column] if column is not None and self.cell(row, column) else []
        return any(isinstance(block, Paragraph) and block.number for block in blocks)

    def unseen(self) -> Iterator[Paragraph]:
        """The hidden and struck paragraphs that the cells' text leaves out."""
        for cells in self.contents:
            for blocks in cells:
                if not _all_struck(blocks):
                    yield from (block for block in blocks if isinstance(block, Paragraph) and block.aside in _UNSEEN)


_UNSEEN = (Aside.HIDDEN, Aside.STRUCK)


def _all_struck(blocks: list[Block]) -> bool:
    return all(isinstance(block, Paragraph) and block.aside is Aside.STRUCK for block in blocks)


def _lines(blocks: list[Block], without: tuple[Aside, ...]) -> Iterator[Text]:
    for block in blocks:
        if isinstance(block, Table):
            yield from map(block.whole_row, range(len(block.rows)))
        elif block.aside not in without:
            yield join((Text(block.number), block.text), " ")


@dataclass(slots=True)
class Walk:
    blocks: list[Block]
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)  # about text that may be lost, so that the analyst must act


def column_letter(column: int) -> str:
    return (column_letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
