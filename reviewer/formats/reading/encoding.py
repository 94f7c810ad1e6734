"""Turns the bytes of a text file into text."""

import contextlib
import re

from reviewer.formats.reading import limits, signatures
from reviewer.formats.reading.source import Unreadable, unknown_format

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# What Excel's "CSV" writes on Windows and on a Mac. Other Latin code pages are left out: English text with a few
# symbols gives too little to tell them from Windows-1252, so "m²" would be misread.
_CODE_PAGES = {
    "cp1252": "Windows-1252",
    "mac-roman": "Mac Roman",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Chinese (GB 18030)",
    "cp949": "Korean (Windows-949)",
}
_STATED_CODE_PAGE = re.compile(r"windows-|iso-8859-|koi8|shift|euc-|gb|big5|mac", re.I)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")


def encoding_of(data: bytes) -> str:
    """The name of the codec that `decode` uses."""
    import chardet  # slow to import, and a project opens without it

    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=[*_UNICODE, *_CODE_PAGES], compat_names=False
    )
    return (found["encoding"] or "utf-8").replace("ascii", "utf-8")


def decode(data: bytes, stated: str | None = None) -> tuple[str, list[str]]:
    """The text, and a note where the encoding was a guess. A code page that the file states settles the guess."""
    if data.startswith((*signatures.ZIP, signatures.COMPOUND_FILE, signatures.PDF)):
        raise Unreadable("it is a document or a workbook, and plain text is needed here. Save it as CSV or text")
    if data.startswith(signatures.SQLITE):
        raise Unreadable(
            "it is a project or another database, and plain text is needed here. Choose a CSV or text file"
        )
    if len(data) > limits.MAX_TEXT_BYTES:
        raise limits.too_large(f"{limits.MAX_TEXT_BYTES // 2**20} MB of plain text")
    encoding = encoding_of(data)
    if encoding in _CODE_PAGES and stated and _STATED_CODE_PAGE.match(stated):
        with contextlib.suppress(LookupError, UnicodeError):
            return data.decode("cp1252" if stated.lower() == "iso-8859-1" else stated), []  # as browsers do
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        if error.end < len(data):
            raise unknown_format() from error
        raise Unreadable("it is cut off in the middle of a character. Save or download it again") from error
    sample = text[:8192].rstrip("\0")
    if len(_CONTROL.findall(sample)) > 2 + len(sample) // 50 or not sample:
        raise unknown_format()
    guess = _CODE_PAGES.get(encoding)
    notes = [f'The file is not UTF-8 and was read as {guess}. If symbols look wrong, save it as "UTF-8".']
    return text.lstrip("\ufeff"), notes if guess else []
