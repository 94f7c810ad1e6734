"""Filters one column by its values, as a spreadsheet does."""

from collections import Counter
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from reviewer.gui.session import Session
from reviewer.gui.tables import LinesTable
from reviewer.gui.text import label
from reviewer.gui.widgets import Dialog, button, field, row
from reviewer.review.columns import Column
from reviewer.review.filtering import ColumnFilter, RowIndex


def filter_column(parent: QWidget, session: Session, column: Column) -> None:
    dialog = ColumnFilterDialog(parent, session, column)
    if dialog.run():
        filters = {**session.filter.columns, column.key: dialog.chosen()}
        session.change_filter(columns={name: each for name, each in filters.items() if each != ColumnFilter()})


class ColumnFilterDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, column: Column) -> None:
        super().__init__(parent, "Filter", "Filter")
        old = session.filter.columns.get(column.key, ColumnFilter())
        others = replace(session.filter, columns={k: v for k, v in session.filter.columns.items() if k != column.key})
        index = RowIndex(session.review)
        keys = index.in_order(index.admitted(others), column, descending=False)
        self._counts = Counter(column.value(session.state.rows[key]) for key in keys)
        self._unticked = set() if old.values is None else set(self._counts).difference(old.values)
        self._listed: list[str] = []
        self.contains = field("Contains", old.contains, "Contains…")
        self.table = LinesTable("Values", {"Value": 0, "Rows": 60}, "No value contains that.")
        ticks = row(
            button("Tick &all", lambda: self.table.lines.tick(range(len(self._listed)), True), "link"),
            button("Tick &none", lambda: self.table.lines.tick(range(len(self._listed)), False), "link"),
            None,
        )
        self.lay_out(label(column.title, "strong"), self.contains, self.table, ticks)
        self.contains.textChanged.connect(self._list)
        self._list()
        self.resize(440, 480)

    def _note_ticks(self) -> None:
        self._unticked.update(self._listed)
        self._unticked.difference_update(self._listed[number] for number in self.table.ticked())

    def _list(self) -> None:
        self._note_ticks()
        passes = ColumnFilter(self.contains.text()).test()
        self._listed = list(filter(passes, self._counts))
        lines = [(value or "(blank)", self._counts[value]) for value in self._listed]
        self.table.show_lines(lines, [value not in self._unticked for value in self._listed])

    def chosen(self) -> ColumnFilter:
        ticked = tuple(self._listed[number] for number in self.table.ticked())
        return ColumnFilter(self.contains.text().strip(), None if len(ticked) == len(self._listed) else ticked)
