"""The grid's headers, each with an arrow that also shows whether its column is filtered or sorted."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QHeaderView

from reviewer.gui.grid.model import GridModel
from reviewer.gui.icons import icon
from reviewer.gui.session import Session

_SIDE = 16


class FilterHeader(QHeaderView):
    def __init__(self, model: GridModel, session: Session) -> None:
        super().__init__(Qt.Orientation.Horizontal, sectionsClickable=True, sectionsMovable=True, minimumSectionSize=36)
        self._model, self._session = model, session
        self.setObjectName("filterHeader")
        self.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        self.setTextElideMode(Qt.TextElideMode.ElideRight)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)

    def paintSection(self, painter: QPainter, rect: QRect, number: int) -> None:
        painter.save()
        super().paintSection(painter, rect, number)
        painter.restore()
        key, view = self._model.columns[number].key, self._session.view
        if key in view.filter.columns:
            arrow = icon("mdi6.filter", "accent")
        elif key == view.sort_column:
            arrow = icon("mdi6.sort-descending" if view.descending else "mdi6.sort-ascending", "accent")
        else:
            arrow = icon("mdi6.menu-down", "muted")
        arrow.paint(painter, QRect(rect.right() - _SIDE - 1, rect.center().y() - _SIDE // 2 + 1, _SIDE, _SIDE))
