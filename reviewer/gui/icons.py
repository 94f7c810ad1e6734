"""Icons in the theme's colours, drawn from qtawesome's Material Design font.

qtawesome itself is not imported: it sets up every Qt class and nine fonts, which doubles the time to an empty window.
"""

import functools
import importlib.util
from pathlib import Path

import msgspec
from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QIconEngine, QPainter, QPainterPath, QPixmap, QRawFont

from reviewer.gui.theme import colours

_TIER_ICONS = {1: "mdi6.circle", 2: "mdi6.triangle", 3: "mdi6.help"}
_DISABLED = "#8A9099"
_EM = 240  # the size at which the outlines are taken
_FILLED = 0.875  # the share of an icon's square that the glyph's square takes


def icon(name: str, role: str = "text", scale: float = 1.0) -> QIcon:
    """`name` is qtawesome's, and `role` a field of `Colours`."""
    return QIcon(_Engine(_font()[1][name.removeprefix("mdi6.")], role, scale))


def tier_icon(tier: int) -> QIcon:
    return icon(_TIER_ICONS[tier], f"tier{tier}", 0.95 if tier == 3 else 0.75)


class _Engine(QIconEngine):
    """Reads its colour each time that it paints, so a change of theme needs no new icons."""

    def __init__(self, code: str, role: str, scale: float) -> None:
        super().__init__()
        self._code, self._role, self._scale = code, role, scale

    def clone(self) -> QIconEngine:
        return _Engine(self._code, self._role, self._scale)

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, _state: QIcon.State) -> None:
        colour = _DISABLED if mode is QIcon.Mode.Disabled else getattr(colours(), self._role)
        factor = _FILLED * self._scale * rect.height() / _EM
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(rect.toRectF().center())
        painter.scale(factor, factor)
        painter.fillPath(_outline(self._code), QColor(colour))
        painter.restore()

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        pixmap = QPixmap(size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            self.paint(painter, QRect(QPoint(), size), mode, state)
        return pixmap


@functools.cache
def _font() -> tuple[Path, dict[str, str]]:
    """The font's file, and each icon's code point in hexadecimal."""
    package = importlib.util.find_spec("qtawesome")
    assert package
    folder = Path(str(package.origin)).with_name("fonts")
    (font,), (codes,) = (folder.glob(f"materialdesignicons6-*.{suffix}") for suffix in ("ttf", "json"))
    return font, msgspec.json.decode(codes.read_bytes(), type=dict[str, str])


@functools.cache
def _outline(code: str) -> QPainterPath:
    """Centred on the origin."""
    font = QRawFont(str(_font()[0]), _EM)
    outline = font.pathForGlyph(font.glyphIndexesForString(chr(int(code, 16)))[0])
    outline.setFillRule(Qt.FillRule.WindingFill)
    return outline.translated(-_EM / 2, (font.ascent() - font.descent()) / 2)
