"""Turns the bytes of a text file into text, whichever usual encoding they are in."""

import codecs
import re

from reviewer.formats.reading import limits
from reviewer.formats.reading.source import Unreadable, unknown_format

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# What Excel's "CSV", "CSV (Macintosh)" and "CSV (MS-DOS)" write in the West. The first wins a tie.
_WESTERN = {"cp1252": "Windows-1252", "mac_roman": "Mac Roman", "cp850": "DOS 850"}
_LIKELY = re.compile(
    r"(?<=[a-z])[àáâäçèéêëíîïñóôöøùúûüßåæ]|[àáâäçèéêíîñóôöøúüåæÄÖÜÉÅ](?=[a-z])|(?<=\w)’|(?<!\w)[“‘«]|[”»…™®](?!\w)"
    r"|(?<![^\W\d])[°±µ§£€×½¼©•\xa0≤≥]|(?<=[\dms])[²³]|(?<=[\d ])[–—]|(?<=\w)[—–\xa0](?=\w)"
)
_SURELY_UTF_8 = re.compile(rb"\xe2\x80[\x90-\xa6]|\xc3[\xa0-\xbc]|^\xef\xbb\xbf")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_SAMPLE = 2**20
DATABASE = b"SQLite format 3"
_DOCUMENTS = (b"PK\3\4", b"\xd0\xcf\x11\xe0", b"%PDF-")


def decode(data: bytes) -> tuple[str, list[str]]:
    """The text, and a note where the encoding was a guess."""
    if data.startswith(_DOCUMENTS):
        raise Unreadable("it is a document or a workbook, and plain text is needed here. Save it as CSV or text")
    if data.startswith(DATABASE):
        raise Unreadable(
            "it is a project or another database, and plain text is needed here. Choose a CSV or text file"
        )
    if len(data) > limits.MAX_TEXT_BYTES:
        raise limits.too_large(f"{limits.MAX_TEXT_BYTES // 2**20} MB of plain text")
    text, notes = _decode(data)
    sample = text[:8192].rstrip("\0")
    if len(_CONTROL.findall(sample)) > 2 + len(sample) // 50 or not sample:
        raise unknown_format()
    return text.lstrip("\ufeff"), notes


def wide_encoding(data: bytes) -> str | None:
    """UTF-16 or UTF-32, by the byte order mark or by where the zero bytes stand."""
    for mark, name in _MARKS:
        if data.startswith(mark):
            return name
    head = data[:4096]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) // 4 and min(even, odd) <= len(head) // 50:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def encoding_of(data: bytes) -> str:
    """The codec that `decode` uses; UTF-8 for a file that mixes it with another."""
    if wide := wide_encoding(data):
        return wide
    try:
        data.decode("utf-8")
    except UnicodeDecodeError as error:
        cut_off = error.reason == "unexpected end of data" and not data[: error.start].isascii()
        if not cut_off and not _SURELY_UTF_8.search(data):
            return _legacy(data[:_SAMPLE])
    return "utf-8"


def _decode(data: bytes) -> tuple[str, list[str]]:
    name = encoding_of(data)
    if not name.startswith("utf"):
        shown = _WESTERN.get(name, name)
        note = f'The file is not UTF-8 and was read as {shown}. If symbols look wrong, save it as "UTF-8".'
        return data.decode(name, "replace"), [note]
    try:
        return data.decode(name), []
    except UnicodeDecodeError as error:
        if name != "utf-8" or error.reason == "unexpected end of data":
            raise Unreadable("it is cut off in the middle of a character. Save or download it again") from error
    return _mixed(data), ["The file mixes UTF-8 and Windows-1252. Check its accents and symbols."]


def _mixed(data: bytes) -> str:
    text = data.decode("utf-8", "surrogateescape")
    return re.sub(
        "[\udc80-\udcff]+", lambda found: found[0].encode("utf-8", "surrogateescape").decode("cp1252", "replace"), text
    )


def _legacy(sample: bytes) -> str:
    if len(re.findall(rb"[\x80-\xff]{4}", sample)) > len(sample) // 100:  # whole words: another script
        from charset_normalizer import from_bytes

        if best := from_bytes(sample).best():
            return best.encoding
    return max(_WESTERN, key=lambda name: len(_LIKELY.findall(sample.decode(name, "replace"))))
