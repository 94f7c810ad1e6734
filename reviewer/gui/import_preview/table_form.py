"""The choices for the table or sheet of the selected row: whether it is read, its header and its columns."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QGridLayout, QMenu, QToolButton, QWidget

from reviewer.gui.tables import LinesTable
from reviewer.gui.text import label, menu_text, shortened
from reviewer.gui.widgets import DropDown, button, column, icon_button
from reviewer.model.specification import ImportChoices, Specification, TableLayout

_TITLES = {
    "header_row": "Header ro&w",
    "id_column": "I&D",
    "text_column": "&Text",
    "child_column": "&Child rows",
    "alias_column": "S&econd ID",
}
_JOINED = {"id_column": "joined_id_columns", "text_column": "joined_text_columns"}
# Columns are chosen by name, and another header has other names.
_NO_COLUMNS: dict[str, Any] = dict.fromkeys(_TITLES.keys() - {"header_row"}) | dict.fromkeys(_JOINED.values(), ())
_HEADER_ROWS_OFFERED = 50
_TABLES_IN_SIGHT = 4


class TableForm(QWidget):
    def __init__(
        self, specification: Specification, correct: Callable[[ImportChoices], bool], go_to: Callable[[str], None]
    ) -> None:
        super().__init__()
        self._specification, self._correct = specification, correct
        self._table: TableLayout | None = None
        self._is_filling = False
        self.title = label(role="strong")
        self.tables = LinesTable("Sheets and tables to read", {"Read from": 0, "Rows": 58, "Found": 62})
        self.tables.lines.ticks_changed.connect(self._tick_tables)
        self.tables.selectionModel().currentRowChanged.connect(
            lambda index: None if self._is_filling else go_to(self._specification.layout.tables[index.row()].name)
        )
        self.boxes = {name: DropDown(title.replace("&", "")) for name, title in _TITLES.items()}
        self.join_buttons: dict[str, QToolButton] = {}
        form = QGridLayout()
        form.setSpacing(4)
        form.setColumnStretch(1, 1)
        for at, (name, box) in enumerate(self.boxes.items()):
            box.setSizeAdjustPolicy(DropDown.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            box.setPlaceholderText("(none)")
            box.activated.connect(partial(self._choose, name))
            form.addWidget(title := label(_TITLES[name], wrap=False), at, 0)
            title.setBuddy(box)
            form.addWidget(box, at, 1, 1, 1 if name in _JOINED else 2)
            if name in _JOINED:
                form.addWidget(self._join_button(name), at, 2)
        self.offer = button("", self._take_offer, "link")
        self.setLayout(column(self.tables, self.title, form, self.offer))

    def _join_button(self, name: str) -> QToolButton:
        title = f"Join another column to the {self.boxes[name].accessibleName()} column"
        self.join_buttons[name] = made = icon_button("mdi6.plus", title, lambda: None)
        made.setMenu(menu := QMenu(made))
        made.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        menu.aboutToShow.connect(partial(self._offer_to_join, name, menu))
        return made

    def show_table(self, specification: Specification, name: str) -> None:
        tables = specification.layout.tables
        table = next((table for table in tables if table.name == name), None)
        self.setVisible(table is not None)
        self._is_filling = True
        if specification is not self._specification or self._table is None:
            picked = {name.casefold() for name in (specification.choices.sheet or "", *specification.choices.tables)}
            self.tables.show_lines(
                [(each.name, each.rows, each.requirements) for each in tables],
                [each.requirements > 0 or each.name.casefold() in picked for each in tables],
            )
            rows = min(len(tables), _TABLES_IN_SIGHT) * self.tables.verticalHeader().defaultSectionSize()
            self.tables.setFixedHeight(rows + self.tables.horizontalHeader().sizeHint().height() + 2)
            # A document's tables go by number, which the next revision changes; their rows are better marked.
            sheets = sum(each.is_sheet for each in tables)
            self.tables.setVisible(sheets > 1 or bool(specification.choices.tables))
        self._specification, self._table = specification, table
        if table:
            if self.tables.currentIndex().row() != tables.index(table):
                self.tables.go_to_cell(tables.index(table))
            self._show_columns(table)
        self._is_filling = False

    def _show_columns(self, table: TableLayout) -> None:
        choices = self._specification.choices
        is_only = len(self._specification.layout.tables) == 1
        self.title.setText("Columns" if is_only else f"Columns of “{shortened(table.name, 40)}”")
        rows = range(1, max(_HEADER_ROWS_OFFERED, table.header_row) + 1)
        self._offer_values("header_row", {"None": 0, **{f"Row {number}": number for number in rows}}, table.header_row)
        names = {shortened(" ".join(name.split()), 70): name for name in table.columns}
        none = {"(none)": ""}
        self._offer_values("id_column", none | names, table.id_column, table.joined_id_columns)
        self._offer_values("text_column", names, table.text_column, table.joined_text_columns)
        self._offer_values("child_column", none | names, choices.child_column or "")
        self._offer_values("alias_column", none | names, next(iter(table.alias_columns), ""))
        offered = table.child_columns[0] if table.requirements and table.child_columns else ""
        self.offer.setText(menu_text(f"Check “{shortened(offered, 24)}” as child rows"))
        self.offer.setVisible(bool(offered) and not choices.child_column)

    def _offer_values(self, name: str, values: dict[str, Any], current: object, joined: tuple[str, ...] = ()) -> None:
        box = self.boxes[name]
        box.clear()
        if len(joined) > 1:
            box.addItem(" + ".join(joined))
        for text, value in values.items():
            box.addItem(text, value)
        box.setCurrentIndex(0 if len(joined) > 1 else box.findData(current))

    def _choose(self, name: str, at: int) -> None:
        if (value := self.boxes[name].itemData(at)) is not None:  # else it is the columns that are joined already
            others = _NO_COLUMNS if name == "header_row" else {_JOINED[name]: ()} if name in _JOINED else {}
            self._set_columns({**others, name: value})

    def _offer_to_join(self, name: str, menu: QMenu) -> None:
        assert self._table is not None
        taken = {getattr(self._table, name), *getattr(self._table, _JOINED[name])}
        menu.clear()
        for offered in (each for each in self._table.columns if each not in taken):
            joined = tuple(each for each in self._table.columns if each in taken or each == offered)
            chosen = {name: None, _JOINED[name]: joined}
            menu.addAction(menu_text(shortened(offered, 70)), partial(self._set_columns, chosen))

    def _take_offer(self) -> None:
        assert self._table is not None
        self._set_columns({"child_column": self._table.child_columns[0]})

    def _set_columns(self, chosen: dict[str, Any]) -> None:
        table, choices = self._table, self._specification.choices
        if table and table.is_sheet and not table.requirements and table.name not in choices.tables:
            chosen = chosen | {"sheet": None, "tables": (table.name,)}  # to set a sheet's columns is to want it
        self._correct(replace(choices, **chosen))

    def _tick_tables(self) -> None:
        if self._is_filling:
            return
        tables, ticked = self._specification.layout.tables, self.tables.ticked()
        choices = replace(
            self._specification.choices, sheet=None, tables=tuple(tables[at].name for at in ticked) or ("",)
        )
        named = {choices.id_column, choices.text_column, choices.child_column, choices.alias_column}
        named |= {*choices.joined_id_columns, *choices.joined_text_columns}
        left = {None, "", *(name for at in ticked for name in tables[at].columns)}
        if not named <= left or any(not tables[at].requirements for at in ticked):  # a new one has its own columns
            choices = replace(choices, header_row=None, **_NO_COLUMNS)
        self._table = None  # so that the ticks are set again, also if the reading fails
        self._correct(choices)
