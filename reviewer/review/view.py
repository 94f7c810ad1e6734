"""Where the analyst was in a project. It is kept in the project, but is no part of the review or of Undo."""

import contextlib
from collections.abc import Mapping
from dataclasses import dataclass, field

from reviewer.model.errors import ReviewerError
from reviewer.review.filtering import RowFilter
from reviewer.review.review import Review

_NAME = "view"


@dataclass(frozen=True, slots=True)
class View:
    """Stored as JSON, so every field needs a default. Columns are named by their keys."""

    row: str | None = None  # a key
    filter: RowFilter = field(default_factory=RowFilter)
    sort_column: str | None = None
    descending: bool = False
    column_order: tuple[str, ...] = ()
    column_widths: Mapping[str, int] = field(default_factory=dict)
    column_shown: Mapping[str, bool] = field(default_factory=dict)  # where the analyst chose
    freezes_text: bool = True  # whether the requirement stays in sight while the other columns scroll
    visits_all_tiers: bool = False  # whether "next finding" goes beyond Tier 1
    said: tuple[str, ...] = ()  # notices and offers that the analyst has closed


def recall_view(review: Review) -> View:
    with contextlib.suppress(ReviewerError):
        return review.file.recall(_NAME, View) or View()
    return View()


def remember_view(review: Review, view: View) -> None:
    with contextlib.suppress(ReviewerError):  # a read-only project just opens at the top next time
        review.file.remember(_NAME, view)
