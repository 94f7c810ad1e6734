"""The errors that a user is meant to see."""


class ReviewerError(Exception):
    """A fault of the input or the environment. The message names the cause and says what to do."""


class Cancelled(Exception):
    """Raised by a progress callback to stop the work that called it."""
