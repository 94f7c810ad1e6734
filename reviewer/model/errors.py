"""The errors that a user is meant to see."""

from pathlib import Path


class ReviewerError(Exception):
    """A fault of the input or the environment. The message names the cause and says what to do."""


class Cancelled(Exception):
    """Raised by a progress callback to stop the work that called it."""


class CannotStore(ReviewerError):
    """The project cannot take a change where it is. A copy elsewhere could."""


class Damaged(ReviewerError):
    def __init__(self, message: str, project: Path | None = None) -> None:
        super().__init__(message)
        self.project = project
