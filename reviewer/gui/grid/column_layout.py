"""The order, widths and visibility of the grid's columns, kept with the project's view.

As in Excel, the grid scrolls sideways by whole columns. Those that pass under the frozen ones are hidden from Qt, so
`widths`, and not the table, says which columns the analyst has chosen to see.
"""

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QFontInfo
from PySide6.QtWidgets import QScrollBar, QTableView

from reviewer.gui.grid.model import GridModel
from reviewer.gui.session import Session
from reviewer.gui.widgets import named
from reviewer.review import columns

ALWAYS_SHOWN = (columns.ID, columns.TEXT)
# Widths are in ems.
_WIDTHS = {columns.FINDINGS: 8, columns.STATUS: 8, columns.COMMENT: 14, columns.RATIONALE: 30, columns.GRADE: 5.6}
_OTHER_WIDTH, _COMPUTED_WIDTH = 10, 7.6
_NARROWEST_TEXT, _WIDEST_TEXT = 26, 62
_BESIDE_FROZEN = 8  # what the frozen columns always leave to the others
_IDS_MEASURED = 300


class ColumnLayout(QObject):
    def __init__(self, table: QTableView, model: GridModel, session: Session) -> None:
        super().__init__(table)
        self.widths: dict[int, int] = {}  # of the shown columns by number, from left to right
        self.bar = named(QScrollBar(Qt.Orientation.Horizontal), "Scroll the columns")
        self.bar.setPageStep(1)
        self.applied_to: list[columns.Column] = []
        self._table, self._model, self._session = table, model, session
        self._wanted: dict[int, int] = {}  # the same, before they are fitted to the window
        self._scrolling: list[int] = []
        self._is_applying = False
        table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        table.horizontalScrollBar().valueChanged.connect(lambda: table.horizontalScrollBar().setValue(0))
        table.horizontalHeader().sectionMoved.connect(self._note_order)
        table.horizontalHeader().sectionResized.connect(self._note_width)
        self.bar.valueChanged.connect(self._show)

    def show_column(self, key: str, shown: bool) -> None:
        self._session.change_view(column_shown={**self._session.view.column_shown, key: shown})
        self.apply()

    def move(self, number: int, step: int) -> None:
        shown, header = list(self.widths), self._table.horizontalHeader()
        if 0 <= (place := shown.index(number) + step) < len(shown):
            header.moveSection(header.visualIndex(number), header.visualIndex(shown[place]))

    def reset(self) -> None:
        self._session.change_view(column_order=(), column_widths={}, column_shown={})
        self.apply()

    def scroll_to(self, number: int) -> None:
        if number in self._scrolling:
            place = self._scrolling.index(number)
            self.bar.setValue(min(place, max(self.bar.value(), self._first_that_shows(place))))

    def apply(self) -> None:
        view, header, known = self._session.view, self._table.horizontalHeader(), self._model.columns
        self.applied_to, self._wanted, self._is_applying = known, {}, True
        numbers = {column.key: number for number, column in enumerate(known)}
        order = dict.fromkeys([columns.ID, *(key for key in view.column_order if key in numbers), *numbers])
        for place, key in enumerate(order):
            header.moveSection(header.visualIndex(number := numbers[key]), place)
            if key in ALWAYS_SHOWN or view.column_shown.get(key, self._is_shown_at_first(known[number])):
                self._wanted[number] = view.column_widths.get(key) or self._first_width(key)
        self.fit()

    def fit(self) -> None:
        """Until the analyst sizes it, the requirement takes the room that its id, findings and status leave."""
        view, room, number = self._session.view, self._table.viewport().width(), self._model.column_number
        widths, text = dict(self._wanted), number(columns.TEXT)
        if columns.TEXT not in view.column_widths:
            widths[text] = 0
            beside = sum(widths.get(number(key), 0) for key in (columns.ID, columns.FINDINGS, columns.STATUS))
            readable = min(max(room - beside, self._ems(_NARROWEST_TEXT)), self._ems(_WIDEST_TEXT))
            widths[text] = max(readable, room - sum(widths.values()))
        shown = list(widths)
        frozen = shown[: shown.index(text) + 1 if view.freezes_text and text in shown[:3] else 1]
        free = room - sum(widths[each] for each in frozen)
        if text in frozen and shown != frozen and (lacking := self._ems(_BESIDE_FROZEN) - free) > 0:
            widths[text] = max(widths[text] - lacking, self._ems(_OTHER_WIDTH))
            free += lacking
        self._scrolling = shown[len(frozen) :]
        self.widths = widths | {each: min(widths[each], max(free, 36)) for each in self._scrolling}
        self.bar.setMaximum(self._first_that_shows(len(self._scrolling) - 1))
        self.bar.setVisible(self.bar.maximum() > 0 and self.bar.parent() is not None)
        self._show()

    def _first_that_shows(self, place: int) -> int:
        """How many columns must scroll away for this one of the scrolling columns to be whole."""
        end = sum(self.widths.values()) - sum(self.widths[number] for number in self._scrolling[place + 1 :])
        first = 0
        while first < place and end > self._table.viewport().width():
            end -= self.widths[self._scrolling[first]]
            first += 1
        return first

    def _show(self) -> None:
        header, passed = self._table.horizontalHeader(), self._scrolling[: self.bar.value()]
        self._is_applying = True
        for number in range(header.count()):
            header.setSectionHidden(number, number not in self.widths or number in passed)
            if number in self.widths:
                header.resizeSection(number, self.widths[number])
        self._is_applying = False

    def _is_shown_at_first(self, column: columns.Column) -> bool:
        if column.key in (columns.RATIONALE, columns.SECTION):
            return any(column.value(row) for row in self._session.state.rows.values())
        return column.is_shown_at_first

    def _first_width(self, key: str) -> int:
        metrics, state = self._table.fontMetrics(), self._session.state
        if key == columns.ID:
            sample = state.order[:: len(state.order) // _IDS_MEASURED + 1]
            widest = max((metrics.horizontalAdvance(state.rows[each].id) for each in sample), default=0)
            return min(max(widest + 32, self._ems(4.5)), self._ems(11))
        return self._ems(_COMPUTED_WIDTH if key.startswith(columns.COMPUTED_PREFIX) else _WIDTHS.get(key, _OTHER_WIDTH))

    def _ems(self, count: float) -> int:
        return round(count * QFontInfo(self._table.font()).pixelSize())

    def _note_order(self) -> None:
        if not self._is_applying:
            header = self._table.horizontalHeader()
            keys = (self._model.columns[header.logicalIndex(place)].key for place in range(header.count()))
            self._session.change_view(column_order=tuple(keys))
            self.apply()  # the ids stay first

    def _note_width(self, number: int, old: int, new: int) -> None:
        if not self._is_applying and old and new:
            self.resize(number, new)

    def resize(self, number: int, width: int) -> None:
        self._wanted[number] = width = max(width, 36)
        widths = {**self._session.view.column_widths, self._model.columns[number].key: width}
        self._session.change_view(column_widths=widths)
        self.fit()
