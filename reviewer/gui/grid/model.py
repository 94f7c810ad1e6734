"""The rows in view and their columns, as a Qt model. The delegate paints from the review itself."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt

from reviewer.gui.session import Session
from reviewer.gui.tables import ROOT, Index, Role
from reviewer.gui.text import tooltip
from reviewer.model.row import Row, Status
from reviewer.review import columns
from reviewer.review.counts import counts_in
from reviewer.review.filtering import RowIndex
from reviewer.review.state import Update


class GridModel(QAbstractTableModel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.keys: list[str] = []
        self.numbers: dict[str, int] = {}
        self.columns = columns.columns_of(session.review)
        self._session = session
        self._index = RowIndex(session.review)
        self._may_be_new: set[str] = set()  # rows out of view that changed, and may now pass the filter
        self.refilter()
        session.filter_changed.connect(self.refilter)
        session.updated.connect(self._follow)
        session.counts_changed.connect(self._admit_newcomers)

    def row_at(self, number: int) -> Row:
        return self._session.state.rows[self.keys[number]]

    def column_number(self, key: str) -> int:
        return next((number for number, column in enumerate(self.columns) if column.key == key), -1)

    def refilter(self) -> None:
        self._may_be_new.clear()
        self._show(self._index.admitted(self._session.filter))

    def sort_by(self, column: str | None, descending: bool) -> None:
        self._session.change_view(sort_column=column, descending=descending)
        self.refilter()
        if column and self.keys:
            self._session.go_to(self.keys[0])

    def admit(self, keys: set[str]) -> None:
        """Show these rows too. A row that no longer passes the filter stays, so that nothing jumps under the hand."""
        self._show([key for key in self._session.state.order if key in keys or key in self.numbers])

    def _follow(self, update: Update) -> None:
        if update.columns:
            self.beginResetModel()
            self.columns = columns.columns_of(self._session.review)
            self._use([key for key in self.keys if key in self._session.state.index])
            self.endResetModel()
        outside = {key for key in update.rows if key not in self.numbers and key in self._session.state.index}
        if update.order:
            rows = self._session.state.rows
            parts = {key for key in outside if not self.numbers.keys().isdisjoint(rows[key].derived_from)}  # of a split
            self.admit(parts.union(self._index.admitted(self._session.filter, outside)))
        else:
            self._may_be_new |= outside
        if update.profile and self._session.filter.needs_findings:
            self._may_be_new.update(self._session.state.order)

    def _admit_newcomers(self) -> None:
        candidates = [key for key in self._may_be_new if key in self._session.state.index and key not in self.numbers]
        self._may_be_new.clear()
        if newcomers := self._index.admitted(self._session.filter, candidates):
            self.admit(set(newcomers))

    def _show(self, keys: list[str]) -> None:
        view = self._session.view
        if (number := self.column_number(view.sort_column or "")) >= 0:
            keys = self._index.in_order(keys, self.columns[number], descending=view.descending)
        if keys != self.keys:
            self.beginResetModel()
            self._use(keys)
            self.endResetModel()
        self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(self.columns) - 1)

    def _use(self, keys: list[str]) -> None:
        self.keys, self.numbers = keys, {key: number for number, key in enumerate(keys)}

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.keys)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation is not Qt.Orientation.Horizontal or section >= len(self.columns):
            return None
        column = self.columns[section]
        if role in (Role.DisplayRole, Role.AccessibleTextRole):
            return " ".join(column.title.split())
        if role == Role.ToolTipRole:
            return tooltip(f"{column.about or column.title}\nClick to sort or filter. Right-click for more.")
        return None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        """What a screen reader and the clipboard get."""
        if role not in (Role.DisplayRole, Role.AccessibleTextRole) or not index.isValid():
            return None
        return self.text_at(index.row(), index.column())

    def text_at(self, number: int, column_number: int) -> str:
        row, column = self.row_at(number), self.columns[column_number]
        if column.key != columns.FINDINGS:
            return column.value(row)
        standing = counts_in(self._session.findings.of(row.key)).standing
        return ", ".join(f"{name}: {count}" for name, count in standing.items())

    def is_filled(self, number: int, column_number: int) -> bool:
        row, column = self.row_at(number), self.columns[column_number]
        return row.status is not Status.UNREVIEWED if column.key == columns.STATUS else bool(column.value(row))
