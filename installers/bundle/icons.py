"""Draws the icon in the containers that Windows and macOS want. Both hold plain PNG images."""

import struct

from installers.bundle.product import ROOT

ICON = ROOT / "resources" / "icon.svg"
_WINDOWS_SIZES = (16, 20, 24, 32, 40, 48, 64, 256)
_MACOS_SIZES = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}


def png(size: int) -> bytes:
    from PySide6.QtCore import QBuffer, QSize
    from PySide6.QtGui import QImageReader

    reader, buffer = QImageReader(str(ICON)), QBuffer()
    reader.setScaledSize(QSize(size, size))
    if not reader.read().save(buffer, "PNG"):
        raise OSError(f"Cannot draw {ICON}: {reader.errorString()}")
    return bytes(buffer.data().data())


def windows_icon() -> bytes:
    header, images = struct.pack("<3H", 0, 1, len(_WINDOWS_SIZES)), b""
    start = len(header) + 16 * len(_WINDOWS_SIZES)
    for size in _WINDOWS_SIZES:
        image = png(size)
        header += struct.pack("<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, len(image), start + len(images))
        images += image
    return header + images


def macos_icon() -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return kind + struct.pack(">I", 8 + len(data)) + data

    return chunk(b"icns", b"".join(chunk(kind, png(size)) for kind, size in _MACOS_SIZES.items()))
