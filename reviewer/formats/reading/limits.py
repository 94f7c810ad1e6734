"""How much a reader takes on. Each limit stands well above what real specifications need."""

import re
from collections.abc import Iterable

from reviewer.formats.reading.source import Unreadable
from reviewer.model.progress import Progress

MAX_UNPACKED_BYTES = 2**30
MAX_REQUIREMENTS = 200_000
MAX_BLOCKS = 500_000  # rows and paragraphs
MAX_TAGS = 100_000_000  # in one part of a file
MAX_CELLS = 10_000_000
MAX_CHARACTERS = 200_000_000
MAX_TEXT_BYTES = 100 * 2**20  # of a CSV, Markdown, HTML or text file, which is held in memory several times over
MAX_DEPTH = 256  # of XML and HTML elements; libxml2 enforces it
MAX_TAGS_IN_BLOCK = 2_000_000  # in what must be held as one tree: a paragraph, a row, a list of styles
MAX_PAGES = 5_000
MAX_PAGE_CHARACTERS = 200_000

_REPORT_EVERY = 500


def too_large(amount: str) -> Unreadable:
    return Unreadable(f"it holds more than {amount}. Split it into smaller files")


def check_requirements(count: int) -> None:
    if count > MAX_REQUIREMENTS:
        raise too_large(f"{MAX_REQUIREMENTS:,} requirements")


def check_cells(count: int) -> None:
    if count > MAX_CELLS:
        raise too_large(f"{MAX_CELLS:,} cells")


def check_lines(count: int) -> None:
    """Before a text is taken apart. A blank line may stand between any two paragraphs."""
    if count > 2 * MAX_BLOCKS:
        raise too_large(f"{MAX_BLOCKS:,} rows and paragraphs")


def check_text(text: str) -> None:
    check_lines(text.count("\n"))
    check_requirements(sum(1 for _ in re.finditer(r"shall.*", text)))


def look_ahead(chunks: Iterable[bytes], block_end: bytes, filled: bytes = b"", within: bytes = b"") -> None:
    """Counts in the raw bytes, which is far quicker than reading them, to refuse a file past a limit at once.

    `block_end` closes a paragraph or row. Those that count end in `filled`, less one for each `within`.
    """
    blocks = obliging = tags = 0
    counted = False  # the block that runs on from the last chunk
    for chunk in chunks:
        tags += chunk.count(b"<")
        blocks += chunk.count(filled + block_end) - (chunk.count(within) if within else 0)
        if b"shall" in chunk:
            first, *others = (b"shall" in block for block in chunk.split(block_end))
            obliging += (first and not counted) + sum(others)
            counted = others[-1] if others else True
        elif block_end in chunk:
            counted = False
        check_requirements(obliging)
        if blocks > MAX_BLOCKS * 1.01:
            raise too_large(f"{MAX_BLOCKS:,} rows and paragraphs")
        if tags > MAX_TAGS:
            raise too_large(f"{MAX_TAGS:,} XML tags")


class Meter:
    """Counts what a walk has read: refuses the file past a limit, and reports progress, which may cancel."""

    _STEPS = 1000
    _WALK_SHARE = 0.7  # the rest is finding the requirements

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._blocks = self._cells = self._characters = self._ticks = self._done = 0

    def count(self, characters: int, cells: int = 0, *, is_block: bool = True) -> None:
        """One more row or paragraph, or else just more cells."""
        self._blocks += is_block
        self._cells += not is_block
        self._cells += cells
        self._characters += characters
        if self._blocks > MAX_BLOCKS:
            raise too_large(f"{MAX_BLOCKS:,} rows and paragraphs")
        check_cells(self._cells)
        if self._characters > MAX_CHARACTERS:
            raise too_large(f"{MAX_CHARACTERS:,} characters")
        self.tick()

    def tick(self) -> None:
        """Gives the caller a chance to cancel, now and then."""
        self._ticks += 1
        if self._ticks % _REPORT_EVERY == 0:
            self._progress(self._done, self._STEPS)

    def walked(self, share: float) -> None:
        self._reach(share * self._WALK_SHARE)

    def sorted(self, share: float) -> None:
        self._reach(self._WALK_SHARE + share * (1 - self._WALK_SHARE))

    def _reach(self, share: float) -> None:
        self._done = max(self._done, min(round(share * self._STEPS), self._STEPS))
        self._progress(self._done, self._STEPS)
