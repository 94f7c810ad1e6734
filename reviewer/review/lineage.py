"""Where a row's words went when the analyst split or merged it."""

from collections import defaultdict
from operator import attrgetter

from reviewer.model.row import Row
from reviewer.review.state import ReviewState


class Lineage:
    def __init__(self, state: ReviewState) -> None:
        self._heirs: dict[str, list[Row]] = defaultdict(list)
        for row in state.rows.values():
            for key in row.derived_from:
                self._heirs[key].append(row)

    def heirs(self, row: Row) -> list[Row]:
        """The rows in the review that took over some of its words, however many steps later."""
        found = {row.key: row}
        pending = [row]
        while pending:
            fresh = [heir for heir in self._heirs.get(pending.pop().key, ()) if heir.key not in found]
            found |= {heir.key: heir for heir in fresh}
            pending += fresh
        return sorted(
            (heir for heir in found.values() if heir is not row and not heir.removed), key=attrgetter("position")
        )

    def home(self, row: Row) -> Row:
        """The row itself or, when it was merged away, the one that it is now part of."""
        return next(iter(self.heirs(row)), row) if row.removed else row
