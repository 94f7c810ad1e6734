"""Sorts by one column, or filters it by its values, as a spreadsheet does."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QWidget

from reviewer.gui.icons import set_icon
from reviewer.gui.session import Session
from reviewer.gui.tables import LinesTable
from reviewer.gui.widgets import Dialog, button, field, row, tick_links
from reviewer.review.columns import STATUS, Column
from reviewer.review.filtering import ColumnFilter, RowIndex


def filter_column(
    parent: QWidget, session: Session, column: Column, corner: QPoint, sort: Callable[[str, bool], None]
) -> None:
    dialog, room = ColumnFilterDialog(parent, session, column), parent.screen().availableGeometry()
    dialog.move(min(corner.x(), room.right() - dialog.width()), min(corner.y(), room.bottom() - dialog.height()))
    is_accepted = dialog.run()
    if dialog.descending is not None:
        sort(column.key, dialog.descending)
    elif is_accepted:
        filters = {**session.filter.columns, column.key: dialog.chosen()}
        session.change_filter(columns={name: each for name, each in filters.items() if each != ColumnFilter()})


class ColumnFilterDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, column: Column) -> None:
        super().__init__(parent, "Filter", "Filter")
        self.setWindowFlags(Qt.WindowType.Popup)
        self.setObjectName("popup")
        self.descending: bool | None = None  # set when a sort is chosen instead
        self.sorts = [button("Sort a&scending", lambda: self._sort(False), "link")]
        self.sorts.append(button("Sort &descending", lambda: self._sort(True), "link"))
        for each, name in zip(self.sorts, ("ascending", "descending"), strict=True):
            set_icon(each, f"mdi6.sort-{name}", "accent")
        old = session.filter.columns.get(column.key, ColumnFilter())
        others = replace(session.filter, columns={k: v for k, v in session.filter.columns.items() if k != column.key})
        index = RowIndex(session.review)
        keys = index.in_order(index.admitted(others), column, descending=False)
        self._counts = Counter(column.value(session.state.rows[key]) for key in keys)
        self._unticked = set() if old.values is None else set(self._counts).difference(old.values)
        self._listed: list[str] = []
        self._spelled = str.capitalize if column.key == STATUS else str  # as the grid shows it
        self.contains = field("Contains", old.contains, "Search")
        self.table = LinesTable("Values", {"Value": 0, "Rows": 60}, "No value contains that.")
        self.lay_out(row(*self.sorts, None), self.contains, self.table, tick_links(self.table.tick_all))
        self.contains.textChanged.connect(self._list)
        self._list()
        self.contains.setFocus()
        self.resize(380, 420)

    def _sort(self, descending: bool) -> None:
        self.descending = descending
        self.reject()

    def _note_ticks(self) -> None:
        self._unticked.update(self._listed)
        self._unticked.difference_update(self._listed[number] for number in self.table.ticked())

    def _list(self) -> None:
        self._note_ticks()
        passes = ColumnFilter(self.contains.text()).test()
        self._listed = list(filter(passes, self._counts))
        lines = [(self._spelled(value) or "(blank)", self._counts[value]) for value in self._listed]
        self.table.show_lines(lines, [value not in self._unticked for value in self._listed])

    def chosen(self) -> ColumnFilter:
        ticked = tuple(self._listed[number] for number in self.table.ticked())
        return ColumnFilter(self.contains.text().strip(), None if len(ticked) == len(self._listed) else ticked)
