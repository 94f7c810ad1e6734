"""All that the classifier draws from a text alone."""

import functools
import hashlib
import re
import struct
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

import msgspec

from reviewer.host.folders import resource
from reviewer.language.models import MINILM

READER_FILE = ("classifier", "reader.json")
DIMENSIONS = 384
_METHOD = 2  # raise it when the code reads a text differently, so that cached readings lapse
_VECTOR = struct.Struct(f"<{DIMENSIONS}e")
_WORD = re.compile(r"[^\W_]+|\S")


class Question(StrEnum):
    AMBIGUITY = "ambiguity"  # is its wording vague?
    RISK = "risk"  # would an inspector mark any defect in it?


@dataclass(frozen=True, slots=True)
class Reading:
    packed_vector: bytes  # the sentence embedding, as 16-bit floats
    ambiguity: float  # the hybrid model's log-odds for each question
    risk: float

    @property
    def vector(self) -> Sequence[float]:
        return _VECTOR.unpack(self.packed_vector)


encode_reading = msgspec.msgpack.Encoder().encode
decode_reading = msgspec.msgpack.Decoder(Reading).decode


def words_of(text: str) -> list[tuple[int, int, str]]:
    """Each word or sign with its place, in small letters, and with every number as 0."""
    return [(*found.span(), "0" if found[0][0].isdigit() else found[0].lower()) for found in _WORD.finditer(text)]


@functools.cache
def fingerprint() -> str:
    """A cache key for all that a reading depends on, besides its text."""
    return f"{_METHOD} {MINILM.folder_name} {hashlib.sha256(resource(*READER_FILE).read_bytes()).hexdigest()}"
