"""The order, widths and visibility of the grid's columns, kept with the project's view."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QFontInfo
from PySide6.QtWidgets import QTableView

from reviewer.gui.grid.model import GridModel
from reviewer.gui.session import Session
from reviewer.review import columns

ALWAYS_SHOWN = (columns.ID, columns.TEXT)
_WIDTHS = {columns.FINDINGS: 7.5, columns.STATUS: 8, columns.COMMENT: 13, columns.RATIONALE: 36}  # in ems
_OTHER_WIDTH, _COMPUTED_WIDTH = 10, 6.2
_BESIDE = (columns.ID, columns.FINDINGS, columns.STATUS)
_NARROWEST_TEXT = 18
_IDS_MEASURED = 300


def _is_computed(key: str) -> bool:
    return key.startswith(columns.COMPUTED_PREFIX)


class ColumnLayout(QObject):
    def __init__(self, table: QTableView, model: GridModel, session: Session) -> None:
        super().__init__(table)
        self._table = table
        self._model = model
        self._session = session
        self.applied_to: list[columns.Column] = []
        self._is_applying = False
        header = table.horizontalHeader()
        header.setSectionsMovable(True)
        header.setMinimumSectionSize(36)
        header.sectionMoved.connect(self._note_order)
        header.sectionResized.connect(self._note_width)

    def shown_numbers(self) -> list[int]:
        """From left to right."""
        header = self._table.horizontalHeader()
        numbers = (header.logicalIndex(place) for place in range(header.count()))
        return [number for number in numbers if not header.isSectionHidden(number)]

    def show_column(self, key: str, shown: bool) -> None:
        self._session.change_view(column_shown={**self._session.view.column_shown, key: shown})
        self.apply()

    def move(self, number: int, step: int) -> None:
        shown, header = self.shown_numbers(), self._table.horizontalHeader()
        if 0 <= (place := shown.index(number) + step) < len(shown):
            header.moveSection(header.visualIndex(number), header.visualIndex(shown[place]))

    def reset(self) -> None:
        self._session.change_view(column_order=(), column_widths={}, column_shown={})
        self.apply()

    def apply(self) -> None:
        view, header, known = self._session.view, self._table.horizontalHeader(), self._model.columns
        self.applied_to = known
        self._is_applying = True
        keys = [column.key for column in known]
        order = dict.fromkeys([columns.ID, *(key for key in view.column_order if key in keys), *keys])
        for place, key in enumerate(order):
            header.moveSection(header.visualIndex(keys.index(key)), place)
        for number, column in enumerate(known):
            shown = column.key in ALWAYS_SHOWN or view.column_shown.get(column.key, self._is_shown_at_first(column))
            header.setSectionHidden(number, not shown)
            header.resizeSection(number, view.column_widths.get(column.key) or self._first_width(column))
        self._is_applying = False
        self.fill_width()

    def fill_width(self) -> None:
        """Until the analyst sizes it, the statement takes the room that the narrow columns beside it leave."""
        if columns.TEXT in self._session.view.column_widths:
            return
        table, number = self._table, self._model.column_number
        beside = [key for column in self._model.columns if (key := column.key) in _BESIDE or _is_computed(key)]
        others = sum(table.columnWidth(number(key)) for key in beside)
        self._is_applying = True
        narrowest = _NARROWEST_TEXT * table.fontMetrics().height()
        table.setColumnWidth(number(columns.TEXT), max(narrowest, table.viewport().width() - others))
        self._is_applying = False

    def _is_shown_at_first(self, column: columns.Column) -> bool:
        if column.key in (columns.RATIONALE, columns.SECTION):
            return any(column.value(row) for row in self._session.state.rows.values())
        return column.is_shown_at_first

    def _first_width(self, column: columns.Column) -> int:
        metrics, state = self._table.fontMetrics(), self._session.state
        if column.key == columns.ID:
            sample = state.order[:: len(state.order) // _IDS_MEASURED + 1]
            widest = max((metrics.horizontalAdvance(state.rows[key].id) for key in sample), default=0)
            return min(max(widest + 24, 4 * metrics.height()), 10 * metrics.height())
        ems = _COMPUTED_WIDTH if _is_computed(column.key) else _WIDTHS.get(column.key, _OTHER_WIDTH)
        return round(ems * QFontInfo(self._table.font()).pixelSize())

    def _note_order(self) -> None:
        if not self._is_applying:
            header = self._table.horizontalHeader()
            keys = (self._model.columns[header.logicalIndex(place)].key for place in range(header.count()))
            self._session.change_view(column_order=tuple(keys))
            self.apply()  # the ids stay first

    def _note_width(self, number: int, old: int, new: int) -> None:
        if not self._is_applying and old and new:
            widths = {**self._session.view.column_widths, self._model.columns[number].key: new}
            self._session.change_view(column_widths=widths)
