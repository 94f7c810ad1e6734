"""How long work reports its progress."""

from collections.abc import Callable

# Called with (done, total); total is 0 when unknown. It may raise `Cancelled`.
Progress = Callable[[int, int], None]


def silent(done: int, total: int) -> None:
    """The progress callback of a caller that does not watch."""
