"""Wraps text and draws findings on it. Qt's own wavy underline is too faint, and cannot stack."""

import functools
from collections.abc import Callable, Iterator, Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen, QTextLayout, QTextOption

from reviewer.gui.text import from_qt, to_qt
from reviewer.gui.theme import Colours, tinted
from reviewer.model.decision import JudgedFinding, State
from reviewer.review.counts import acting_tier

LINE_GAP = 5  # room for the underlines; constant, so that rows keep their height when findings arrive
_LANE_PITCH = 3
_LANES = 3
_HALF_WAVE = 2.5
_PEN_WIDTHS: dict[int | State, float] = {1: 1.3, 2: 1.4, 3: 1.9, State.CONFIRMED: 2.4}

# Gives the boxes, one for each line, that a span of code points covers.
Boxes = Callable[[int, int], Iterator[QRectF]]


class WrappedText:
    def __init__(self, text: str, font: QFont, width: int) -> None:
        self._text = text
        self._layout = QTextLayout(text.replace("\n", "\u2028"), font)  # it does not break at \n
        self._layout.setCacheEnabled(True)
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        option.setTabStopDistance(24)
        self._layout.setTextOption(option)
        self.height = 0
        self._layout.beginLayout()
        while (line := self._layout.createLine()).isValid():
            line.setLineWidth(max(width, 20))
            line.setPosition(QPointF(0, self.height))
            self.height += round(line.height()) + LINE_GAP
        self._layout.endLayout()

    def draw(self, painter: QPainter) -> None:
        self._layout.draw(painter, QPointF(0, 0))

    def boxes(self, start: int, end: int) -> Iterator[QRectF]:
        return boxes_in(self._layout, to_qt(self._text, start), to_qt(self._text, end))

    def offset_at(self, point: QPointF) -> int:
        lines = (self._layout.lineAt(number) for number in range(self._layout.lineCount()))
        line = next((line for line in lines if point.y() < line.y() + line.height() + LINE_GAP), None)
        return from_qt(self._text, line.xToCursor(point.x())) if line else len(self._text)


@functools.lru_cache(maxsize=600)
def wrapped(text: str, font: str, width: int) -> WrappedText:
    """`font` is a `QFont.toString()`."""
    described = QFont()
    described.fromString(font)
    return WrappedText(text, described, width)


def boxes_in(layout: QTextLayout, start: int, end: int) -> Iterator[QRectF]:
    """`start` and `end` are Qt's positions within the layout."""
    first = layout.lineForTextPosition(max(start, 0))
    for number in range(first.lineNumber(), layout.lineCount()) if first.isValid() else ():
        line = layout.lineAt(number)
        if line.textStart() >= end:
            return
        ends = max(start, line.textStart()), min(end, line.textStart() + line.textLength())
        left, right = sorted(line.cursorToX(position)[0] for position in ends)  # type: ignore[index]
        yield QRectF(left, line.y(), right - left, line.height()).translated(layout.position())


def draw_highlights(
    painter: QPainter, boxes: Boxes, findings: Sequence[JudgedFinding], current: JudgedFinding | None, colours: Colours
) -> None:
    """Behind the text: a tint on confirmed findings, and a frame around the current one."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for judged in findings:
        is_current = judged is current
        if is_current or judged.state is State.CONFIRMED:
            colour = colours.of_finding(judged)
            painter.setPen(tinted(colour, 0.75) if is_current else QColor(Qt.GlobalColor.transparent))
            painter.setBrush(tinted(colour, 0.2 if judged.state is State.CONFIRMED else 0.1))
            for box in boxes(judged.finding.start, judged.finding.end):
                painter.drawRoundedRect(box.adjusted(-1.5, -0.5, 1.5, 3.5), 3, 3)
    painter.setBrush(Qt.BrushStyle.NoBrush)


def draw_underlines(painter: QPainter, boxes: Boxes, findings: Sequence[JudgedFinding], colours: Colours) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for judged, lane in stacked(findings):
        finding = judged.finding
        tint = tinted(colours.of_finding(judged), 1.0 if judged.shown and judged.stands else 0.55)
        shape = acting_tier(finding) if judged.state is State.OPEN else judged.state
        for box in boxes(finding.start, finding.end):
            draw_stroke(painter, shape, box.left(), box.right(), round(box.bottom() + lane * _LANE_PITCH) + 0.5, tint)


def stacked(findings: Sequence[JudgedFinding]) -> Iterator[tuple[JudgedFinding, int]]:
    """Gives overlapping findings different lanes; the shorter one lies closer to its words."""
    taken: list[list[tuple[int, int]]] = [[] for _ in range(_LANES)]
    for judged in sorted(findings, key=lambda each: (not each.shown, each.finding.end - each.finding.start)):
        start, end = judged.finding.start, judged.finding.end
        free = (lane for lane in range(_LANES) if not any(start < b and a < end for a, b in taken[lane]))
        lane = next(free, _LANES - 1)
        taken[lane].append((start, end))
        yield judged, lane


def draw_stroke(painter: QPainter, tier: int | State, left: float, right: float, y: float, colour: QColor) -> None:
    """Tiers differ in shape: a zigzag, dashes and dots. A confirmed finding has a bold line, a dismissed one a thin."""
    pen = QPen(colour, _PEN_WIDTHS.get(tier, 1.0))
    pen.setCapStyle(Qt.PenCapStyle.RoundCap if tier == 3 else Qt.PenCapStyle.FlatCap)
    if tier in (2, 3):
        pen.setDashPattern([3.6, 2.1] if tier == 2 else [0.01, 2.1])
    painter.setPen(pen)
    if tier == 1:
        steps = max(3, round((right - left) / _HALF_WAVE))
        painter.drawPolyline([QPointF(left + n * _HALF_WAVE, y + (-1.2 if n % 2 else 1.2)) for n in range(steps + 1)])
    else:
        painter.drawLine(QPointF(left, y), QPointF(right, y))
