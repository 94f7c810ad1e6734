"""Says which exported line each returned line is. Its key may mislead: cells get sorted, shifted and copied."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum

from reviewer.formats.writing.line_keys import ExportedLine

_Label = tuple[bytes, ...]
_MOST_ALIKE = 20  # lines that read alike, against which a moved line is compared
_USUAL_SHIFTS = (1, -1, 2, -2, 3, -3)


class LineDoubt(Enum):
    """Why a line's changes are not taken, for people."""

    ADDED = "This line was added or retyped, or lost its hidden cell."
    COPIED = "This line is a copy of another."
    MOVED = "Cells were sorted or shifted apart from the rest of their lines, so nothing tells whose this is."


@dataclass(slots=True)
class Line:
    """A returned line. Columns and values are given by their digests."""

    cells: Mapping[bytes, bytes]
    key: ExportedLine | None  # what its hidden cell says
    origin: ExportedLine | None = None  # what it is, or is most like
    doubt: LineDoubt | None = None
    changed: list[bytes] = field(default_factory=list)  # the columns in which it differs from that


class LineAlignment:
    """Fills in the lines of one sheet."""

    def __init__(self, lines: Sequence[Line], empty: bytes) -> None:
        self._lines, self._empty = lines, empty
        keys = [line.key for line in lines if line.key]
        self._columns = list(lines[0].cells) if lines else []
        self._ids = [column for column in (keys[0].id_columns if keys else ()) if column in self._columns]
        self._subjects = [column for column in (keys[0].subject_columns if keys else ()) if column in self._columns]
        self._identifying = self._ids + self._subjects
        self._by_label = self._index(keys, self._identifying)
        self._by_id, self._by_subject = self._index(keys, self._ids), self._index(keys, self._subjects)
        self._is_disturbed = any(line.key and (self._has_moved(line) or self._is_blank(line)) for line in lines)
        for line in lines:
            line.origin, line.doubt = self._origin(line)
            line.changed = self._differences(line, line.origin)
        self._doubt_partial_moves()
        self._doubt_copies()

    def is_shifted(self, column: bytes, *, is_always_filled: bool) -> bool:
        """Whether the cells of this column alone were shifted up or down."""
        lines = [line for line in self._lines if not (line.key and self._is_blank(line))]
        if not any(column in line.changed for line in lines if line.origin):
            return False
        if not is_always_filled:
            before = [self._exported(line.origin, column) for line in lines]
            return self._values_moved(before, [line.cells[column] for line in lines])
        # It has only a few words, so one that stands in the next line too proves nothing. Its edges do.
        before = [self._exported(line.origin, column) for line in lines if line.origin]
        now = [line.cells[column] for line in lines if line.origin]
        spilled = [line for line in lines if not line.origin and line.cells[column] != self._empty]
        return any(self._is_blank(line) or self._empty in now for line in spilled) or self._ends_short(before, now)

    def _origin(self, line: Line) -> tuple[ExportedLine | None, LineDoubt | None]:
        key = line.key
        alike = self._by_label.get(self._label(line.cells, self._identifying), [])
        namesakes = self._by_id.get(self._label(line.cells, self._ids), [])
        if key and self._agrees(line, self._identifying) and not (self._is_disturbed and len(alike) > 1):
            return key, None
        if self._is_blank(line) or not self._identifying:  # its cells were cleared or shifted away
            return key, LineDoubt.MOVED if key else LineDoubt.ADDED
        if alike:
            closest = min(alike[:_MOST_ALIKE], key=lambda one: len(self._differences(line, one)))
            return closest, LineDoubt.MOVED if len(alike) > 1 else None
        if key is None:
            return None, LineDoubt.ADDED
        if self._subjects and self._agrees(line, self._subjects):  # only the id was changed
            return key, None
        if self._subjects and self._label(line.cells, self._subjects) in self._by_subject:
            return key, LineDoubt.MOVED
        if self._is_disturbed and namesakes:
            return (namesakes[0], None) if len(namesakes) == 1 else (key, LineDoubt.MOVED)
        return (key, None) if self._agrees(line, self._ids) else (None, LineDoubt.ADDED)

    def _doubt_partial_moves(self) -> None:
        """Where some columns moved and others stayed with the keys, a reply may belong to either line."""
        moved = [line for line in self._lines if line.key and line.origin and line.key is not line.origin]
        stayed = {
            column
            for column in self._columns
            if sum(line.cells[column] == self._exported(line.key, column) for line in moved)
            > sum(line.cells[column] == self._exported(line.origin, column) for line in moved)
        }
        blank = [line for line in self._lines if line.key and line.doubt and self._is_blank(line)]
        if stayed or any(value != self._empty for line in blank for value in line.cells.values()):
            for line in self._lines:
                if line.origin and line.origin is not line.key:
                    line.doubt = LineDoubt.MOVED
                    line.changed = [c for c in line.changed if c not in stayed]
                    line.changed += (c for c in self._differences(line, line.key) if c in stayed)
        for line in blank:  # like a deleted line, it empties nothing
            line.changed = [column for column in line.changed if line.cells[column] != self._empty]

    def _doubt_copies(self) -> None:
        """Of several lines with one origin, the original is the one that reads most as it did."""
        claims = defaultdict(list)
        for line in self._lines:
            if line.origin and not line.doubt:
                claims[line.origin].append(line)
        for rivals in (group for group in claims.values() if len(group) > 1):
            rivals.sort(key=self._distance)
            best = rivals[0]
            is_clear = all(self._distance(one) > self._distance(best) or one.cells == best.cells for one in rivals)
            for line in rivals[1:] if is_clear else rivals:
                line.doubt = LineDoubt.COPIED

    def _distance(self, line: Line) -> tuple[int, bool, bool]:
        retyped = sum(column in self._identifying for column in line.changed)
        return retyped, line.key is not line.origin, bool(line.changed)

    def _ends_short(self, before: list[bytes], now: list[bytes]) -> bool:
        """Deleting cells leaves as many empty ones at the end, and lifts the last value."""
        filled = len(now) - now.count(self._empty)
        if not 0 < filled < len(now) or self._empty in now[:filled] or now[:filled] == before[:filled]:
            return False
        return before[-1] in (now[filled - 1], before[filled - 1])

    def _values_moved(self, before: list[bytes], now: list[bytes]) -> bool:
        """Whether, from the first change on, more of the exported values stand at one distance than in their place."""
        places = {value: at for at, value in enumerate(before) if value != self._empty}
        start = next(at for at, value in enumerate(before) if value != now[at])
        seen = Counter(at - places[value] for at, value in enumerate(now) if value in places and places[value] != at)
        filled = [at for at in range(start, len(before)) if before[at] != self._empty]
        for shift in {*_USUAL_SHIFTS, *(shift for shift, _ in seen.most_common(3))}:
            pairs = [
                (now[at + shift] == before[at], now[at] == before[at]) for at in filled if 0 <= at + shift < len(now)
            ]
            if pairs.count((True, False)) > pairs.count((False, True)):
                return True
        return False

    def _has_moved(self, line: Line) -> bool:
        return (
            not self._agrees(line, self._identifying) and self._label(line.cells, self._identifying) in self._by_label
        )

    def _is_blank(self, line: Line) -> bool:
        """Whether nothing says any more what it is about."""
        is_empty = all(line.cells[column] == self._empty for column in self._identifying)
        return is_empty and not (line.key and self._agrees(line, self._identifying))

    def _agrees(self, line: Line, columns: Sequence[bytes]) -> bool:
        return all(line.cells[column] == self._exported(line.key, column) for column in columns)

    def _differences(self, line: Line, origin: ExportedLine | None) -> list[bytes]:
        return [column for column in self._columns if line.cells[column] != self._exported(origin, column)]

    def _exported(self, origin: ExportedLine | None, column: bytes) -> bytes:
        return origin.cells.get(column, self._empty) if origin else self._empty

    def _label(self, cells: Mapping[bytes, bytes], columns: Sequence[bytes]) -> _Label:
        return tuple(cells.get(column, self._empty) for column in columns)

    def _index(self, keys: Sequence[ExportedLine], columns: Sequence[bytes]) -> dict[_Label, list[ExportedLine]]:
        index = defaultdict(list)
        for key in dict.fromkeys(keys):
            index[self._label(key.cells, columns)].append(key)
        return dict(index)
