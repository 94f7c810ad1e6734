"""The detectors' results, under a digest of all that went into them."""

import hashlib
from collections.abc import Collection
from typing import TYPE_CHECKING

from reviewer.model.finding import Origin

if TYPE_CHECKING:
    from reviewer.project.file import ProjectFile


def digest_of(fingerprint: str, *parts: bytes) -> str:
    digest = hashlib.blake2b(fingerprint.encode() + b"\0", digest_size=16)
    for part in parts:  # each is whole JSON, so they cannot run into each other
        digest.update(part)
    return digest.hexdigest()


class ResultCache:
    """Held in memory, and in the project when there is one that can be written."""

    def __init__(self, origin: Origin, project: "ProjectFile | None" = None) -> None:
        self._origin = origin
        self._results = project.results(origin) if project else {}
        self._project = project if project and not project.read_only_because else None
        self._stored = set(self._results)
        self._unsaved: dict[str, bytes] = {}

    def get(self, digest: str) -> bytes | None:
        return self._results.get(digest)

    def put(self, digest: str, result: bytes) -> None:
        self._results[digest] = self._unsaved[digest] = result

    def forget(self, digest: str) -> None:
        self._results.pop(digest, None)
        self._unsaved.pop(digest, None)

    def save(self, keep_only: Collection[str] | None = None) -> None:
        dropped = set() if keep_only is None else self._stored.difference(keep_only)
        added = {key: value for key, value in self._unsaved.items() if keep_only is None or key in keep_only}
        if self._project and (added or dropped):
            self._project.store_results(self._origin, added, dropped)
        self._stored -= dropped
        self._stored.update(added)
        self._unsaved.clear()
