"""A small language model, fine-tuned to mark the words that an inspector would mark."""

import functools
import math
import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from reviewer.host.folders import resource
from reviewer.model.checks import Tagged

MODEL_FILE = ("weights", "tagger.onnx")
KINDS = (
    *("vague", "quality", "optional", "open", "missing-value", "reference"),
    *("underspecified", "structure", "non-atomic", "boundary", "grammar"),
)
# The model gives each word these log-odds, and then one score for each kind. "Wording" is learnt from the public sets.
DEFECT, MAJOR, WORDING, FIRST_KIND = range(4)

WORD = re.compile(r"[^\W_]+|\S")
_MOST_PIECES = 160  # a longer row is read in parts, so that time grows no faster than the text
_LONGEST_WORD = 30


class Window(NamedTuple):
    """A part of a row as the model takes it."""

    pieces: list[int]
    capitals: list[int]  # for each piece; the vocabulary itself has no capitals
    firsts: list[int]  # where each word starts among the pieces
    spans: list[tuple[int, int]]  # and where it stands in the text


@dataclass(frozen=True, slots=True)
class Tags:
    spans: Sequence[tuple[int, int]]  # of the words and signs
    scores: Sequence[Sequence[float]]  # for each of them
    row: Sequence[float]  # for the row as a whole

    def within(self, start: int, end: int) -> range:
        """The words that reach into that part of the text."""
        first = bisect_right(self.spans, start, key=itemgetter(1))
        return range(first, bisect_left(self.spans, end, key=itemgetter(0)))

    def peak(self, start: int, end: int) -> int | None:
        """The most suspect of them."""
        return max(self.within(start, end), key=lambda word: self.scores[word][DEFECT], default=None)

    def chance(self, word: int) -> float:
        return (1 + math.tanh(self.scores[word][DEFECT] / 2)) / 2

    @property
    def summary(self) -> Tagged:
        if not self.scores:
            return Tagged()
        tops = (max(word[kind] for word in self.scores) for kind in (DEFECT, WORDING))
        return Tagged(*(round(score, 2) for score in (self.row[DEFECT], self.row[WORDING], *tops)))

    def kinds(self, word: int) -> dict[str, float]:
        """If the word is at fault, the chance of each kind of fault."""
        odds = [math.exp(score) for score in self.scores[word][FIRST_KIND:]]
        total = sum(odds)
        return {kind: each / total for kind, each in zip(KINDS, odds, strict=True)}


class WordPieces:
    def __init__(self, vocabulary: Sequence[str]) -> None:
        self._numbers = {piece: number for number, piece in enumerate(vocabulary)}
        self._pieces = functools.lru_cache(maxsize=20_000)(self._split)

    def windows(self, text: str) -> Iterator[Window]:
        start, end = self._numbers["[CLS]"], self._numbers["[SEP]"]
        window = Window([start], [0], [], [])
        for word in WORD.finditer(text):
            pieces = self._pieces(word[0][:_LONGEST_WORD])
            if len(window.pieces) + len(pieces) > _MOST_PIECES:
                yield window._replace(pieces=[*window.pieces, end], capitals=[*window.capitals, 0])
                window = Window([start], [0], [], [])
            window.firsts.append(len(window.pieces))
            window.spans.append(word.span())
            window.pieces.extend(pieces)
            window.capitals.extend([int(word[0][0].isupper())] * len(pieces))
        yield window._replace(pieces=[*window.pieces, end], capitals=[*window.capitals, 0])

    def _split(self, word: str) -> list[int]:
        """The longest known piece first, as BERT does it."""
        rest = "".join(sign for sign in unicodedata.normalize("NFKD", word.lower()) if not unicodedata.combining(sign))
        pieces: list[int] = []
        while rest:
            mark = "##" if pieces else ""
            length = next((size for size in range(len(rest), 0, -1) if mark + rest[:size] in self._numbers), 0)
            if not length:
                break
            pieces.append(self._numbers[mark + rest[:length]])
            rest = rest[length:]
        return pieces or [self._numbers["[UNK]"]]


def tags_of(windows: Sequence[Window], outputs: Sequence[Sequence[Sequence[float]]]) -> Tags:
    """From the model's scores for each piece of each window."""
    scores = [output[first] for window, output in zip(windows, outputs, strict=True) for first in window.firsts]
    row = [max(each) for each in zip(*(output[0] for output in outputs), strict=True)]
    return Tags([span for window in windows for span in window.spans], scores, row)


class Tagger:
    def __init__(self, path: Path) -> None:
        from reviewer.language.embeddings import open_session  # only a worker needs numpy and ONNX Runtime

        self._session = open_session(path, 1, f"{path} is damaged or missing. Install the program again.")
        self._pieces = WordPieces(self._session.get_modelmeta().custom_metadata_map["vocabulary"].split("\n"))

    def tag(self, text: str) -> Tags:
        """One row at a time, so that its scores cannot depend on the other rows of a batch."""
        windows = list(self._pieces.windows(text))
        given = ({"pieces": [window.pieces], "capitals": [window.capitals]} for window in windows)
        return tags_of(windows, [self._session.run(None, each)[0][0].tolist() for each in given])


@functools.cache
def shipped_tagger() -> Tagger:
    return Tagger(resource(*MODEL_FILE))


@functools.lru_cache(maxsize=2)  # a rule asks, and then the weighing
def shipped_tags(text: str) -> Tags:
    return shipped_tagger().tag(text)
