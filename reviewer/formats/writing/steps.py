"""Reports progress while a writer goes through the rows."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from reviewer.model.progress import Progress

_STEP = 200
Item = TypeVar("Item")


def watched(items: Sequence[Item], progress: Progress) -> Iterator[Item]:
    for done, item in enumerate(items):
        if done % _STEP == 0:
            progress(done, len(items))
        yield item
    progress(len(items), len(items))
