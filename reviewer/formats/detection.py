"""Tells a file's format from its content, since a suffix may be wrong."""

import io
import pkgutil
import re
from collections.abc import Callable
from enum import Enum
from pathlib import PurePath
from typing import Any

import olefile

from reviewer.formats.reading import signatures
from reviewer.formats.reading.archive import Archive
from reviewer.formats.reading.blocks import Walk
from reviewer.formats.reading.encoding import encoding_of
from reviewer.formats.reading.limits import Meter
from reviewer.formats.reading.source import Unreadable, damaged, protected, unknown_format
from reviewer.model.specification import Source


class Format(Enum):
    """The value names the reader. It is imported on use, as all of them together would delay every start."""

    DOCX = "word.reader:walk"
    XLSX = "excel.xlsx:walk"
    XLS = "excel.xls:walk"
    ODS = "excel.ods:walk"
    CSV = "csv.reader:walk"
    REQIF = "reqif.objects:walk"
    PDF = "pdf.pages:walk"
    HTML = "markup.html:walk"
    WEB_ARCHIVE = "markup.html:walk_archive"
    MARKDOWN = "markup.markdown:walk"
    TEXT = "markup.plain:walk"
    OTHER_DOCUMENT = "libreoffice:walk_document"
    OTHER_WORKBOOK = "libreoffice:walk_workbook"

    def walk(self, data: bytes, meter: Meter) -> Walk:
        reader: Callable[[bytes, Meter], Walk] = pkgutil.resolve_name(f"{__package__}.{self.value}")
        return reader(data, meter)


_BINARY_SUFFIXES = (".docx", ".docm", ".xlsx", ".xlsm", ".ods", ".odt", ".pdf", ".reqifz", ".reqif")
_MARKUP = (
    (r"<(?:\w+:)?REQ-IF[\s>]", Format.REQIF),
    (r"<(?:\w+:)?Workbook[\s>]|opendocument\.spreadsheet", Format.OTHER_WORKBOOK),
    (r"<w:wordDocument|<pkg:package|opendocument\.text", Format.OTHER_DOCUMENT),
    (r"(?i)<!doctype html|<html[\s>]", Format.HTML),
)
_MIME_HEADERS = re.compile(r"(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?(?:MIME-Version: *1|Content-Type: *multipart/)", re.I)


def format_of(source: Source) -> Format:
    data, path = source.data, PurePath(source.name)
    if not data.strip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"):
        raise Unreadable("it is empty. Save or download it again")
    if path.name.startswith("~$") and len(data) < 1000:
        raise Unreadable('it is only the marker that Office keeps beside an open file. Choose the file without "~$"')
    if data.startswith(signatures.ZIP):
        return _zipped(Archive(data))
    if data.startswith(signatures.COMPOUND_FILE):
        return _compound(data)
    if re.match(rb"(?s).{0,1024}?(?<![ \w])%b\d" % signatures.PDF, data[:1100]):  # other bytes may come first
        return Format.PDF
    if data.startswith(signatures.RTF):
        return Format.OTHER_DOCUMENT
    if data.startswith(signatures.PICTURES):
        raise Unreadable("it is a picture. Open the document that it shows, or run text recognition (OCR) on it")
    if data.startswith(signatures.SQLITE):
        raise Unreadable("it is a project or another database, not a specification. Open the document itself")
    return _textual(data, path.suffix.lower())


def _zipped(archive: Archive) -> Format:
    if any(name.lower().endswith(".reqif") for name in archive.names):
        return Format.REQIF
    if "content.xml" in archive and "mimetype" in archive:
        if b"encryption-data" in next(archive.chunks("META-INF/manifest.xml"), b""):
            raise protected()
        kind = next(archive.chunks("mimetype"), b"")
        if b"spreadsheet" in kind or b"opendocument.text" in kind:
            return Format.ODS if b"spreadsheet" in kind else Format.OTHER_DOCUMENT
    if "encrypted-package" in archive:
        raise protected()
    main = (archive.main_part() or "").lower()
    if main.endswith(".bin"):
        return Format.OTHER_WORKBOOK
    if "workbook" in main or main.startswith("xl/"):
        return Format.XLSX
    if "document" in main or main.startswith("word/"):
        return Format.DOCX
    if main:
        raise unknown_format()
    raise Unreadable("it is a ZIP archive, not a document. Unpack it and open the document inside")


def _compound(data: bytes) -> Format:
    """Old Office files, and new ones under a password, are containers of named streams."""
    try:
        container: Any  # its stubs want bytes for the names, which fail
        with olefile.OleFileIO(io.BytesIO(data)) as container:
            if container.exists("EncryptedPackage"):
                raise protected()
            if container.exists("WordDocument"):
                if container.openstream("WordDocument").read(12)[11] & 1:  # the header's flag for encryption
                    raise protected()
                return Format.OTHER_DOCUMENT
            if container.exists("Workbook") or container.exists("Book"):
                return Format.XLS
    except Unreadable:
        raise
    except Exception as error:  # olefile fails in many ways on a damaged file
        raise damaged() from error
    raise unknown_format()


def _textual(data: bytes, suffix: str) -> Format:
    head = data[:16384].decode(encoding_of(data[:16384]), "ignore").lstrip("\ufeff \t\r\n")
    if head.startswith("<"):
        for pattern, found in _MARKUP:
            if re.search(pattern, head):
                return found
        if head.startswith("<?xml"):
            raise damaged() if suffix == ".reqif" else unknown_format()
    if _MIME_HEADERS.match(head.replace("\r\n", "\n").replace("\r", "\n")):
        return Format.WEB_ARCHIVE
    if suffix in (".md", ".markdown"):
        return Format.MARKDOWN
    if suffix in (".html", ".htm", ".xhtml") or head.lower().startswith("<table"):
        return Format.HTML
    if suffix in (".csv", ".tsv", ".tab"):
        return Format.CSV
    if suffix in _BINARY_SUFFIXES and (len(head.split()) < 4 or "\0" in head):
        raise damaged()
    return Format.TEXT
