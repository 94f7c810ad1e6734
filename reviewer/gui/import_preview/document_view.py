"""The document in its order, with wrapped text and with the requirements and their ids marked."""

import math
import re
from bisect import bisect_left
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QRect, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QResizeEvent, QTextDocument
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTabBar, QWidget

from reviewer.gui.import_preview.reading import REQUIREMENTS, TO_LOOK_AT, PassageLine, Reading, Shade
from reviewer.gui.row_fitter import RowFitter
from reviewer.gui.tables import ROOT, Index, PlainTable
from reviewer.gui.text import escaped, shortened
from reviewer.gui.theme import colours, tinted
from reviewer.gui.widgets import column, field, named, row

_HEADERS = ("ID", "Text", "Read as")
_ID, _TEXT, _READ_AS = range(3)
_LONGEST_TEXT, _MOST_LINES = 1200, 12  # the panel beside the document has all of a passage
_LEFT, _TOP, _BAR = 10, 5, 3  # pixels


class _Passages(QAbstractTableModel):
    def __init__(self, reading: Reading) -> None:
        super().__init__()
        self.reading = reading
        self.shown: list[int] = []
        self.title = ""  # of the list that is shown
        self.sought: re.Pattern[str] | None = None

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.shown)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(_HEADERS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        return _HEADERS[section] if role == Qt.ItemDataRole.DisplayRole else None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid() or role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole):
            return None
        line = self.line(index.row())
        return shortened((line.id, line.text, line.read_as)[index.column()], _LONGEST_TEXT)

    def line(self, number: int) -> PassageLine:
        return self.reading.line(self.shown[number], whole=self.title == REQUIREMENTS)

    def sheet_begun(self, number: int) -> str:
        """The name of the row's sheet, if the row above is of another."""
        above, own = (self.reading.passages[self.shown[at]].table for at in (number - 1, number))
        return own if own in self.reading.sheets and (own != above or not number) else ""


class _PassagePainter(QStyledItemDelegate):
    def __init__(self, table: PlainTable, passages: _Passages) -> None:
        super().__init__(table)
        self._table, self._passages = table, passages

    def height(self, number: int) -> int:
        cells = (self._cell(number, at) for at in range(len(_HEADERS)))
        band = self._band() if self._passages.sheet_begun(number) else 0
        return band + math.ceil(max(cell.size().height() for cell in cells)) + 2 * _TOP

    def _band(self) -> int:
        return self._table.fontMetrics().height() + 2 * _TOP

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        number, theme, area = index.row(), colours(), option.rect
        shade = self._passages.line(number).shade
        is_doubted = self._passages.shown[number] in self._passages.reading.doubted
        painter.save()
        if sheet := self._passages.sheet_begun(number):
            band = QRect(0, area.top(), self._table.viewport().width(), self._band())
            painter.setClipRect(area)
            painter.fillRect(band, QColor(theme.hover))
            painter.setPen(QColor(theme.text))
            painter.drawText(band.adjusted(_LEFT, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, f"Sheet “{sheet}”")
            area = area.adjusted(0, band.height(), 0, 0)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(area, QColor(theme.selection))
        elif is_doubted and self._passages.title != TO_LOOK_AT:
            painter.fillRect(area, QColor(theme.notice))
        if shade in (Shade.REQUIREMENT, Shade.HEADING):
            painter.fillRect(QRect(area.left(), area.top(), area.width(), 1), tinted(theme.line, 0.6))
        if index.column() == _ID and shade in (Shade.REQUIREMENT, Shade.PART, Shade.ATTACHED):
            bar = tinted(theme.accent, 0.3 if shade is Shade.ATTACHED else 1)
            painter.fillRect(QRect(area.left(), area.top() + (shade is Shade.REQUIREMENT), _BAR, area.height()), bar)
        if self._table.hasFocus() and number == self._table.currentIndex().row():
            for edge in (area.top(), area.bottom()):
                painter.fillRect(QRect(area.left(), edge, area.width(), 1), QColor(theme.accent))
        painter.setClipRect(area)
        painter.translate(area.left() + _LEFT, area.top() + _TOP)
        self._cell(number, index.column()).drawContents(painter)
        painter.restore()

    def _cell(self, number: int, at: int) -> QTextDocument:
        line, theme = self._passages.line(number), colours()
        width = self._table.columnWidth(at) - 2 * _LEFT
        is_own_id = line.shade is Shade.REQUIREMENT and not line.is_id_made_up
        if at == _ID:
            content = self._words(shortened(line.id, 60), theme.accent if is_own_id else theme.muted, is_own_id)
        elif at == _READ_AS:
            is_doubted = self._passages.shown[number] in self._passages.reading.doubted
            read_as = shortened(line.read_as, 90)
            if number and self._passages.line(number - 1).read_as == line.read_as:
                read_as = re.split("[:,]", read_as)[0]  # the reason stands above
            content = self._words("▲ " * is_doubted + read_as, theme.tier2 if is_doubted else theme.muted)
        else:
            lines = list(filter(str.strip, shortened(line.text, _LONGEST_TEXT).split("\n")))
            text = "\n".join(lines[:_MOST_LINES]) + " …" * (len(lines) > _MOST_LINES)
            is_quiet = line.shade in (Shade.CONTEXT, Shade.ATTACHED)
            content = self._words(text, theme.muted if is_quiet else theme.text, line.shade is Shade.HEADING)
            if cells := " ".join(line.other_cells.splitlines()):
                cells = self._table.fontMetrics().elidedText(cells, Qt.TextElideMode.ElideRight, width - _LEFT)
                content += "<br>" + self._words(cells, theme.muted)
        cell = QTextDocument()
        cell.setDefaultFont(self._table.font())
        cell.setDocumentMargin(0)
        cell.setHtml(content)
        cell.setTextWidth(width)
        return cell

    def _words(self, text: str, colour: str, is_bold: bool = False) -> str:
        sought, found = self._passages.sought, tinted(colours().tier2, 0.35).name(QColor.NameFormat.HexArgb)
        pieces = map(escaped, sought.split(text) if sought else [text])
        marked = (
            f'<span style="background:{found}">{each}</span>' if at % 2 else each for at, each in enumerate(pieces)
        )
        return f'<span style="color:{colour};font-weight:{600 if is_bold else 400}">{"".join(marked)}</span>'


class DocumentView(QWidget):
    selection_changed = Signal()

    def __init__(self, reading: Reading) -> None:
        super().__init__()
        self._passages = _Passages(reading)
        self._titles = list(reading.lists)
        self.tabs = named(
            QTabBar(drawBase=False, expanding=False, usesScrollButtons=False, elideMode=Qt.TextElideMode.ElideRight),
            "Passages to show",
        )
        for title in self._titles:
            self.tabs.addTab(title)
        self.search = field("Search the document", placeholder="Search")
        self.search.setClearButtonEnabled(True)
        self.search.setFixedWidth(self.fontMetrics().horizontalAdvance("n" * 22))
        self.table = PlainTable("The document", "No passage matches.")
        self.table.setModel(self._passages)
        self.table.setShowGrid(False)
        self.table.setSelectionBehavior(PlainTable.SelectionBehavior.SelectRows)
        self.table.setItemDelegate(painter := _PassagePainter(self.table, self._passages))
        self.table.horizontalHeader().setSectionResizeMode(_TEXT, QHeaderView.ResizeMode.Stretch)
        self.table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 2 * _TOP)
        self._fitter = RowFitter(self.table, painter.height)
        self.setLayout(column(row(self.tabs, None, self.search), self.table, spacing=4))
        self.tabs.currentChanged.connect(self._narrow)
        self.search.textChanged.connect(self._narrow)
        self.table.selectionModel().selectionChanged.connect(self.selection_changed)

    def current(self) -> int | None:
        """As an index into the reading's passages, like all the places here."""
        number = self.table.currentIndex().row()
        return self._passages.shown[number] if number >= 0 else None

    def selected(self) -> list[int]:
        return [self._passages.shown[number] for number in self.table.selected_lines()]

    def show_reading(self, reading: Reading) -> None:
        """The current passage stays where it is on the screen."""
        at, top = self.current(), self.table.rowViewportPosition(self.table.currentIndex().row())
        if at is not None:
            at = reading.same_passage(self._passages.reading.passages[at], at)
        self._passages.reading = reading
        self.tabs.blockSignals(True)  # hiding the current tab would fill the table for the old reading's place
        for number, (title, listed) in enumerate(reading.lists.items()):
            self.tabs.setTabVisible(number, bool(listed) or not number)
            self.tabs.setTabText(number, f"{title} ({len(listed):,})" if number else title)  # last: it lays them out
        if not reading.lists[self._titles[self.tabs.currentIndex()]]:
            self.tabs.setCurrentIndex(0)
        self.tabs.blockSignals(False)
        ids = sorted(len(requirement.id) for requirement in reading.specification.requirements[:2000]) or [0]
        letters = min(max(ids[len(ids) * 9 // 10], 6), 22)
        self.table.setColumnWidth(_ID, self.fontMetrics().horizontalAdvance("N" * letters) + 2 * _LEFT)
        self._fill(at, top if 0 <= top < self.table.viewport().height() else None)

    def go_to(self, at: int) -> None:
        """In the whole document, since what stands around a passage often explains it."""
        self.search.clear()
        self.tabs.setCurrentIndex(0)
        self._select(at, self.table.viewport().height() // 3)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.table.setColumnWidth(
            _READ_AS, min(self.fontMetrics().horizontalAdvance("n" * 28), self.width() * 23 // 100)
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """In the search box, Enter and Esc are about the search and not about the dialog."""
        if self.search.hasFocus() and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Down):
            self.table.setFocus()
        elif event.key() == Qt.Key.Key_Escape and self.search.text():
            self.search.clear()
        else:
            super().keyPressEvent(event)

    def _narrow(self) -> None:
        self._fill(self.current())

    def _fill(self, at: int | None, top: int | None = None) -> None:
        passages, words = self._passages, self.search.text().strip().lower()
        passages.beginResetModel()
        listed = passages.reading.lists[title := self._titles[self.tabs.currentIndex()]]
        passages.shown = [each for each in listed if words in passages.reading.searchable[each]] if words else listed
        passages.title = title
        passages.sought = re.compile(f"({re.escape(words)})", re.I) if words else None
        passages.endResetModel()
        self._select(at or 0, top)

    def _select(self, at: int, top: int | None) -> None:
        """That passage, or the next one that is listed."""
        if shown := self._passages.shown:
            number = min(bisect_left(shown, at), len(shown) - 1)
            self.table.go_to_cell(number, _TEXT)
            self._fitter.scroll_to(number, top)
        self.selection_changed.emit()
