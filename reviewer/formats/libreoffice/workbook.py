"""Walks XLSB and Excel's old XML as the XLSX that LibreOffice makes of them."""

from reviewer.formats.excel import xlsx
from reviewer.formats.libreoffice import convert
from reviewer.formats.reading.blocks import Walk
from reviewer.formats.reading.limits import Meter


def walk(data: bytes, meter: Meter) -> Walk:
    return xlsx.walk(convert(data, "xlsx", meter), meter)
