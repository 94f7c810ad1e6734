"""Walks DOC, RTF and ODT as the DOCX that LibreOffice makes of them."""

from reviewer.readers.blocks import Walk
from reviewer.readers.libreoffice import convert
from reviewer.readers.limits import Meter
from reviewer.readers.source import damaged
from reviewer.readers.word import docx


def walk(data: bytes, meter: Meter) -> Walk:
    if data.startswith(b"{\\rtf") and not data.rstrip(b"\0 \t\r\n").endswith(b"}"):
        raise damaged()
    return docx.walk(convert(data, "docx", meter), meter)
