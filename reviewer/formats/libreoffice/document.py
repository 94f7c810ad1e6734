"""Walks DOC, RTF and ODT as the DOCX that LibreOffice makes of them."""

from reviewer.formats.libreoffice import convert
from reviewer.formats.reading.blocks import Walk
from reviewer.formats.reading.limits import Meter
from reviewer.formats.reading.source import damaged
from reviewer.formats.word import docx


def walk(data: bytes, meter: Meter) -> Walk:
    if data.startswith(b"{\\rtf") and not data.rstrip(b"\0 \t\r\n").endswith(b"}"):
        raise damaged()
    return docx.walk(convert(data, "docx", meter), meter)
