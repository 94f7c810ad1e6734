"""How much a reader takes on. Each limit stands well above what real specifications need."""

from reviewer.model.progress import Progress
from reviewer.readers.source import Unreadable

MAX_UNPACKED_BYTES = 2**30
MAX_REQUIREMENTS = 200_000
MAX_BLOCKS = 500_000  # rows and paragraphs
MAX_CELLS = 10_000_000
MAX_CHARACTERS = 200_000_000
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


def check_lines(count: int) -> None:
    """Before a text is taken apart. A blank line may stand between any two paragraphs."""
    if count > 2 * MAX_BLOCKS:
        raise too_large(f"{MAX_BLOCKS:,} rows and paragraphs")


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
        if self._cells > MAX_CELLS:
            raise too_large(f"{MAX_CELLS:,} cells")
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
