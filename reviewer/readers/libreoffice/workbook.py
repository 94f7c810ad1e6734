"""Walks XLSB and Excel's old XML as the XLSX that LibreOffice makes of them."""

from reviewer.readers.blocks import Walk
from reviewer.readers.libreoffice import convert
from reviewer.readers.limits import Meter
from reviewer.readers.sheets import xlsx


def walk(data: bytes, meter: Meter) -> Walk:
    return xlsx.walk(convert(data, "xlsx", meter), meter)
