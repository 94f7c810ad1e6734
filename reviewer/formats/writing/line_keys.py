"""The key at the end of each exported line of a sheet: what the line stands for, and a digest of each of its cells.

The digests are keyed by the project's secret, and the key's body is masked with it, so a key gives away no text and no
two keys can be compared. The bytes are a released format:

    3         the version, whether the sheet is a copy of the analyst's, and the length of the project's key
    ...       the project's key
    8         a keyed BLAKE2b digest of the body
    ...       the body (see `ProjectKeys.seal`), masked with SHAKE-256 of the secret and that digest
    4         a CRC-32
"""

import base64
import functools
import hashlib
import json
import re
import struct
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass

from reviewer.formats.reading.text import clean
from reviewer.formats.writing.layout import FORMAT_VERSION, header_key
from reviewer.model.feedback import FindingPlace
from reviewer.model.finding import Part
from reviewer.model.keys import new_key

_COLUMN_BYTES, _VALUE_BYTES, _NONCE_BYTES = 4, 5, 8
_COUNTS = struct.Struct(">4H")
_CELL = struct.Struct(f"{_COLUMN_BYTES}s{_VALUE_BYTES}s")
# In a workbook each byte is a Braille pattern. Replace All reaches hidden columns too, but nobody replaces those.
_TO_BRAILLE = {byte: 0x2800 + byte for byte in range(256)}
_FROM_BRAILLE = {pattern: byte for byte, pattern in _TO_BRAILLE.items()}
_ASCII_PREFIX = "RR-"  # in a CSV file, whose encoding may have nothing else
LOOKS_LIKE_KEY = re.compile(rf"[\u2800-\u28ff]{{40}}|{_ASCII_PREFIX}[\w-]{{60}}")


@dataclass(frozen=True, slots=True, eq=False)
class ExportedLine:
    """Columns and values are given by their digests."""

    requirements: tuple[str, ...]  # keys; a line of the analyst's own sheet may hold several
    cells: Mapping[bytes, bytes]  # by column; empty cells may be left out
    id_columns: Sequence[bytes]
    subject_columns: Sequence[bytes]  # those that say what the line is about, such as the requirement's text
    review_columns: Sequence[bytes] = ()  # those that a copy adds to the source, in their order
    finding: FindingPlace | None = None


@dataclass(frozen=True, slots=True)
class LineKey:
    """What can be read of a key without the secret."""

    version: int
    is_copy: bool  # of the analyst's own sheet
    project: str
    body: bytes

    @classmethod
    def parse(cls, text: str) -> "LineKey | None":
        """None if it is damaged."""
        try:
            if text.startswith(_ASCII_PREFIX):
                data = base64.urlsafe_b64decode(text.removeprefix(_ASCII_PREFIX) + "==")
            else:
                data = text.translate(_FROM_BRAILLE).encode("latin-1")
            data, checksum = data[:-4], data[-4:]
            version, is_copy, length = data[:3]
        except ValueError:
            return None
        if checksum != zlib.crc32(data).to_bytes(4):
            return None
        return cls(version, bool(is_copy), data[3 : 3 + length].decode("latin-1"), data[3 + length :])

    def as_braille(self) -> str:
        return self._bytes().decode("latin-1").translate(_TO_BRAILLE)

    def as_ascii(self) -> str:
        return _ASCII_PREFIX + base64.urlsafe_b64encode(self._bytes()).decode().rstrip("=")

    def _bytes(self) -> bytes:
        data = bytes((self.version, self.is_copy, len(self.project))) + self.project.encode() + self.body
        return data + zlib.crc32(data).to_bytes(4)


class ProjectKeys:
    """Makes and opens the line keys of one project."""

    def __init__(self, project: str, secret: str) -> None:
        self._project, self._secret = project, (secret or new_key()).encode()  # without a project nothing comes back
        self.column = functools.cache(self._column)
        self.value = functools.lru_cache(maxsize=1024)(self._value)
        self.empty = self.value("")

    def line(
        self,
        requirements: Sequence[str],
        cells: Mapping[str, str],
        ids: Sequence[str],
        subjects: Sequence[str],
        review: Sequence[str] = (),
        finding: FindingPlace | None = None,
    ) -> ExportedLine:
        """From headers and the cells' text."""
        digests = {self.column(header): self.value(text) for header, text in cells.items()}
        id_columns, subject_columns, review_columns = (list(map(self.column, one)) for one in (ids, subjects, review))
        return ExportedLine(tuple(requirements), digests, id_columns, subject_columns, review_columns, finding)

    def seal(self, line: ExportedLine) -> LineKey:
        groups = (line.id_columns, line.subject_columns, line.review_columns)
        columns = [column for group in groups for column in group]
        others = [column for column, value in line.cells.items() if value != self.empty and column not in columns]
        body = _COUNTS.pack(*map(len, (*groups, others)))
        body += b"".join(column + line.cells.get(column, self.empty) for column in columns + others)
        body += json.dumps([line.requirements, line.finding and astuple(line.finding)], separators=(",", ":")).encode()
        nonce = self._digest(body, b"nonce", _NONCE_BYTES)
        return LineKey(FORMAT_VERSION, bool(line.review_columns), self._project, nonce + self._masked(body, nonce))

    def open(self, key: LineKey) -> ExportedLine | None:
        """None if this project did not make it."""
        nonce = key.body[:_NONCE_BYTES]
        body = self._masked(key.body[_NONCE_BYTES:], nonce)
        if nonce != self._digest(body, b"nonce", _NONCE_BYTES):
            return None
        ids, subjects, review, _ = counts = _COUNTS.unpack_from(body)
        end = _COUNTS.size + sum(counts) * _CELL.size
        cells = list(_CELL.iter_unpack(body[_COUNTS.size : end]))
        columns = [column for column, _ in cells]
        requirements, place = json.loads(body[end:])
        return ExportedLine(
            tuple(requirements),
            dict(cells),
            columns[:ids],
            columns[ids:][:subjects],
            columns[ids + subjects :][:review],
            place and FindingPlace(place[0], Part(place[1]), *place[2:]),
        )

    def _column(self, header: str) -> bytes:
        return self._digest(header_key(header).encode(errors="replace"), b"column", _COLUMN_BYTES)

    def _value(self, text: str) -> bytes:
        """Only the words count: a trip through a spreadsheet may change the spaces."""
        return self._digest(" ".join(clean(text).split()).encode(), b"value", _VALUE_BYTES)

    def _digest(self, data: bytes, purpose: bytes, size: int) -> bytes:
        return hashlib.blake2b(data, key=self._secret, person=purpose, digest_size=size).digest()

    def _masked(self, data: bytes, nonce: bytes) -> bytes:
        mask = hashlib.shake_256(self._secret + nonce).digest(len(data))
        return (int.from_bytes(data) ^ int.from_bytes(mask)).to_bytes(len(data))
