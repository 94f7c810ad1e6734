"""The detectors' results, each under a digest of all that went into it."""

import contextlib
from collections.abc import Collection

from reviewer.model.errors import ReviewerError
from reviewer.model.finding import Origin
from reviewer.project.file import ProjectFile


class ResultCache:
    """Held in memory, and in the project when there is one that can be written."""

    def __init__(self, origin: Origin, project: ProjectFile | None) -> None:
        self.results = project.results(origin) if project else {}
        self._origin = origin
        self._project = project
        self._stored = set(self.results)
        self._unsaved: set[str] = set()

    def put(self, digest: str, result: bytes) -> None:
        if self.results.get(digest) != result:
            self.results[digest] = result
            self._unsaved.add(digest)

    def save(self, keep_only: Collection[str] | None = None) -> None:
        kept = self.results if keep_only is None else keep_only
        added = {digest: self.results[digest] for digest in self._unsaved if digest in kept and digest in self.results}
        dropped = self._stored.difference(kept)
        if self._project and (added or dropped):
            with contextlib.suppress(ReviewerError):  # results can be computed again, so a full disk need not stop us
                self._project.store_results(self._origin, added, dropped)
                self._stored = self._stored.difference(dropped).union(added)
                self._unsaved.clear()
