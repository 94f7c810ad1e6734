"""The document's sections with their confirmed and open findings. Choosing one jumps to it."""

import re
from typing import Any

from PySide6.QtCore import QAbstractListModel, QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from reviewer.gui.icons import icon
from reviewer.gui.panels.panel import Panel
from reviewer.gui.session import Session
from reviewer.gui.tables import ROOT, Index, Role
from reviewer.gui.text import tooltip
from reviewer.gui.theme import TIER_GLYPHS, colours
from reviewer.gui.widgets import column, named
from reviewer.model.wording import counted
from reviewer.review.counts import Counts, counts_of
from reviewer.review.state import Update
from reviewer.review.tally import SectionKey

_FLAG = 14  # pixels
_NUMBER = re.compile(r"\d+(?:\.\d+)*")


def section_title(session: Session, section: SectionKey) -> str:
    document, heading = section
    name = session.state.documents[document].name
    if not heading:
        return name
    return " ".join(f"{heading} ({name})".split() if len(session.state.documents) > 1 else heading.split())


class _Sections(QAbstractListModel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.rows: dict[SectionKey, list[str]] = {}
        self.sections: list[SectionKey] = []
        self.depths: list[int] = []
        self._session = session

    def reload(self) -> None:
        self.beginResetModel()
        self.rows = {}
        for row in self._session.state.live_rows():
            self.rows.setdefault((row.document, row.imported.section), []).append(row.key)
        self.sections = list(self.rows)
        dots = [found[0].count(".") if (found := _NUMBER.match(heading)) else 0 for _, heading in self.sections]
        levels = sorted(set(dots))
        self.depths = [levels.index(count) for count in dots]
        self.endResetModel()

    def counts(self, number: int) -> Counts:
        return counts_of(self._session.findings.counts(self.sections[number]))

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.sections)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role not in (Role.DisplayRole, Role.ToolTipRole, Role.AccessibleTextRole) or not index.isValid():
            return None
        section = self.sections[index.row()]
        title = section_title(self._session, section)
        if role == Role.DisplayRole:
            return title
        standing = (f"{name}: {count:,}" for name, count in self.counts(index.row()).standing.items())
        said = "\n".join((title, counted(len(self.rows[section]), "requirement"), *standing))
        return tooltip(said) if role == Role.ToolTipRole else said


class _SectionDelegate(QStyledItemDelegate):
    def __init__(self, sections: _Sections) -> None:
        super().__init__(sections)
        self._sections = sections

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(60, option.fontMetrics.height() + 9)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        look, metrics = colours(), option.fontMetrics
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, QColor(look.selection))
        counts = self._sections.counts(index.row())
        blocking, others = counts.open[1], counts.open.total() - counts.open[1]
        room = QRect(option.rect).adjusted(8 + 8 * min(self._sections.depths[index.row()], 4), 0, -6, 0)
        right, middle = Qt.AlignmentFlag.AlignRight, Qt.AlignmentFlag.AlignVCenter
        for count, text, colour in (
            (others, f"+{others}" if blocking or counts.confirmed else f"{others}", look.muted),
            (blocking, f"{TIER_GLYPHS[1]}{blocking}", look.tier1),
            (counts.confirmed, f"{counts.confirmed}", look.confirmed),
        ):
            if count:
                painter.setPen(QColor(colour))
                painter.drawText(room, right | middle, text)
                room.setRight(room.right() - metrics.horizontalAdvance(text) - 4)
        if counts.confirmed:
            room.setRight(room.right() - _FLAG + 4)
            icon("mdi6.flag", "confirmed").paint(
                painter, room.right(), room.center().y() - _FLAG // 2 + 1, _FLAG, _FLAG
            )
        painter.setPen(QColor(look.text))
        painter.drawText(room, middle, metrics.elidedText(index.data(), Qt.TextElideMode.ElideRight, room.width()))


class OutlinePanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session, session.counts_changed)
        self.sections = _Sections(session)
        self._is_reordered = True
        self.list = named(QListView(uniformItemSizes=True), "Outline")
        self.list.setProperty("role", "side")
        self.list.setModel(self.sections)
        self.list.setItemDelegate(_SectionDelegate(self.sections))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.clicked.connect(self._jump)
        self.list.activated.connect(self._jump)
        self.setLayout(column(self.list))
        self.setFocusProxy(self.list)
        session.updated.connect(self._follow)
        session.current_changed.connect(self._mark_current)

    def refresh(self) -> None:
        if self._is_reordered:
            self._is_reordered = False
            self.sections.reload()
            self._mark_current()
        self.list.viewport().update()

    def _follow(self, update: Update) -> None:
        if update.order or update.documents:
            self._is_reordered = True
            self.mark_stale()

    def _mark_current(self) -> None:
        row = self.session.row
        if row and (section := (row.document, row.imported.section)) in self.sections.rows:
            self.list.setCurrentIndex(self.sections.index(self.sections.sections.index(section)))

    def _jump(self, index: Index) -> None:
        self.session.go_to(self.sections.rows[self.sections.sections[index.row()]][0])
        self.session.grid_wanted.emit()
