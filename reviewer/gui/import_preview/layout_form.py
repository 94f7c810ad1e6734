"""The preview's choices of tables, header row, columns and styles, and the reader's notes."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QPlainTextEdit, QWidget

from reviewer.gui.tables import LinesTable
from reviewer.gui.text import label, menu_text, shortened
from reviewer.gui.widgets import DropDown, button, column, holding, named
from reviewer.model.specification import ImportChoices, Layout, Specification, TableLayout

_TITLES = {
    "header_row": "Header row",
    "id_column": "ID",
    "text_column": "Text",
    "child_column": "Child rows",
    "alias_column": "Second ID",
}
# Columns are chosen by name, and another table or header has other names.
_NO_COLUMNS: dict[str, Any] = dict.fromkeys(name for name in _TITLES if name != "header_row")
_HEADER_ROWS_OFFERED = 50


class LayoutForm(QWidget):
    def __init__(self, change: Callable[[ImportChoices], None]) -> None:
        super().__init__()
        self._change = change
        self._choices, self._layout = ImportChoices(), Layout()
        self._is_filling = False
        self.tables = LinesTable("Tables to read", {"Sheet or table": 0, "Rows": 62, "Found": 62})
        self.styles = LinesTable("Styles to read", {"Only paragraphs in the style": 0, "Uses": 62})
        self.boxes = {name: DropDown(title) for name, title in _TITLES.items()}
        self.offer = button("", self._take_offer, "link")
        self.notes = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), "Notes")
        self.notes.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._columns_title = label(role="muted")
        form = QFormLayout()
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for name, box in self.boxes.items():
            box.setSizeAdjustPolicy(DropDown.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            box.activated.connect(partial(self._choose, name))
            form.addRow(_TITLES[name], box)
        self._columns = holding(column(self._columns_title, form, self.offer))
        self.setLayout(column(self.tables, self._columns, self.styles, self.notes, spacing=8))
        self.setFixedWidth(330)
        for part in (self.tables, self.styles, self.notes):
            part.setMinimumHeight(70)
        self.tables.lines.ticks_changed.connect(self._tick_tables)
        self.styles.lines.ticks_changed.connect(self._tick_styles)
        self.tables.selectionModel().currentRowChanged.connect(self._show_columns)

    def show_layout(self, specification: Specification) -> None:
        self._choices, self._layout = choices, layout = specification.choices, specification.layout
        picked = {name.casefold() for name in (choices.sheet or "", *choices.tables)}
        styles = {name.casefold() for name in choices.styles}
        self._is_filling = True
        self.tables.show_lines(
            [(table.name, table.rows, table.requirements) for table in layout.tables],
            [table.requirements > 0 or table.name.casefold() in picked for table in layout.tables],
        )
        self.styles.show_lines(layout.styles, [name.casefold() in styles for name, _ in layout.styles])
        self._is_filling = False
        self.tables.setVisible(len(layout.tables) > 1 or any(not table.is_sheet for table in layout.tables))
        self.styles.setVisible(len(layout.styles) > 1)
        self.notes.setPlainText("\n\n".join(specification.notes) or "The reader has nothing to report.")
        if layout.tables and self.tables.currentIndex().row() < 0:
            best = max(layout.tables, key=lambda table: (table.requirements, table.rows))
            self.tables.selectRow(layout.tables.index(best))
        self._show_columns()

    def _table(self) -> TableLayout | None:
        at = self.tables.currentIndex().row()
        return self._layout.tables[at] if 0 <= at < len(self._layout.tables) else None

    def _show_columns(self) -> None:
        table = self._table()
        self._columns.setVisible(table is not None)
        if table is None:
            return
        self._columns_title.setText(f"Columns of {shortened(table.name, 60)}")
        self._columns_title.setVisible(len(self._layout.tables) > 1)
        rows = range(1, max(_HEADER_ROWS_OFFERED, table.header_row) + 1)
        self._offer_values("header_row", {"None": 0, **{f"Row {number}": number for number in rows}}, table.header_row)
        names = {shortened(name, 70): name for name in table.columns}
        none = {"(none)": ""}
        self._offer_values("id_column", none | names, table.id_column)
        self._offer_values("text_column", names, table.text_column)
        self._offer_values("child_column", none | names, self._choices.child_column or "")
        self._offer_values("alias_column", none | names, next(iter(table.alias_columns), ""))
        offered = table.child_columns[0] if table.requirements and table.child_columns else ""
        self.offer.setText(menu_text(f"Check “{shortened(offered, 24)}” as child rows"))
        self.offer.setVisible(bool(offered) and not self._choices.child_column)

    def _offer_values(self, name: str, values: dict[str, Any], current: object) -> None:
        box = self.boxes[name]
        box.clear()
        for text, value in values.items():
            box.addItem(text, value)
        box.setCurrentIndex(box.findData(current))

    def _choose(self, name: str, at: int) -> None:
        chosen = {**(_NO_COLUMNS if name == "header_row" else {}), name: self.boxes[name].itemData(at)}
        table = self._table()
        if table and not table.requirements and table.name not in self._choices.tables:
            chosen |= {"sheet": None, "tables": (table.name,)}  # to set a table's columns is to want it
        self._change(replace(self._choices, **chosen))

    def _take_offer(self) -> None:
        if table := self._table():
            self._change(replace(self._choices, child_column=table.child_columns[0]))

    def _tick_tables(self) -> None:
        if not self._is_filling:
            names = tuple(self._layout.tables[at].name for at in self.tables.ticked()) or ("",)
            self._change(replace(self._choices, sheet=None, tables=names, header_row=None, **_NO_COLUMNS))

    def _tick_styles(self) -> None:
        if not self._is_filling:
            self._change(
                replace(self._choices, styles=tuple(self._layout.styles[at][0] for at in self.styles.ticked()))
            )
