"""Each labelled row's tags from a tagger that was not fitted to it. The file holds digests and numbers, and no text."""

import hashlib
from collections.abc import Mapping

import numpy as np

from reviewer.detectors.likelihood.tagger import DEFECT, FIRST_KIND, WORD, Tags, shipped_tags
from reviewer.host.folders import resource

_FILE = ("labels", "out-of-fold.npz")
_STEPS = 8  # to a unit of log-odds
_HARMLESS = -4.0  # below these log-odds, no more is kept of a word than that it is harmless


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()[:12]


def save_tags(tagged: Mapping[str, Tags]) -> None:
    scores = np.array([each for tags in tagged.values() for each in (tags.row, *tags.scores)])
    scores[:, FIRST_KIND:] -= scores[:, FIRST_KIND:].max(axis=1, keepdims=True)
    scores[scores[:, DEFECT] < _HARMLESS, FIRST_KIND:] = 0
    np.savez_compressed(
        resource(*_FILE),
        digests=[_digest(text).encode() for text in tagged],
        ends=np.cumsum([len(tags.scores) + 1 for tags in tagged.values()]),
        scores=(scores.clip(-8, 8).T * _STEPS).round().astype(np.int8, order="C"),
    )


class OutOfFold:
    def __init__(self) -> None:
        with np.load(resource(*_FILE)) as stored:
            rows = np.split(stored["scores"].T, stored["ends"][:-1])
            self._scores = dict(zip(map(bytes.decode, stored["digests"]), rows, strict=True))

    def __contains__(self, text: str) -> bool:
        return _digest(text) in self._scores

    def tags_of(self, text: str) -> Tags:
        """The shipped tagger reads any text that it was not fitted to."""
        if (stored := self._scores.get(_digest(text))) is None:
            return shipped_tags(text)
        row, *words = (stored / _STEPS).tolist()
        return Tags([word.span() for word in WORD.finditer(text)], words, row)
