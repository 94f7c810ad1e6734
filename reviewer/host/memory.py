"""Keeps Python's cycle collector out of long jobs."""

import atexit
import contextlib
import gc
from collections.abc import Iterator


@contextlib.contextmanager
def without_cycle_collection() -> Iterator[None]:
    """For work that makes millions of small objects and few cycles. Collecting would walk them all, again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.freeze()  # together these make the new objects old ones, or the next collection would walk them all
            gc.unfreeze()
            gc.enable()


def collect_rarely() -> None:
    """For a whole process. By default it walks a large review again and again, finding nothing to free."""
    gc.set_threshold(50_000, 20, 100)
    atexit.register(gc.freeze)  # and it would do so once more on the way out
