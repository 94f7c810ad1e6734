"""Find and replace, with every change shown before it is made."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QCheckBox, QFormLayout, QTextBrowser, QWidget

from reviewer.gui.session import Session
from reviewer.gui.tables import LinesTable
from reviewer.gui.text import difference
from reviewer.gui.widgets import Dialog, DropDown, field, named, row
from reviewer.model.wording import counted, quoted
from reviewer.review import columns, editing


class ReplaceDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, keys: list[str]) -> None:
        """`keys` are the rows in view."""
        super().__init__(parent, "Find and replace", "Replace")
        self._session = session
        self._keys = keys
        self._found: list[editing.Replacement] = []
        self._columns = [c for c in columns.columns_of(session.review) if c.is_editable and c.key != columns.STATUS]
        self.wanted, self.new = field("Find", session.filter.search), field("Replace with")
        self._column = DropDown("Column", [each.title for each in self._columns])
        self._column.setCurrentIndex(1)
        self._match_case, self._whole_words = QCheckBox("Match &case"), QCheckBox("&Whole words")
        self._whole_words.setChecked(True)
        self.table = LinesTable("Changes", {"ID": 150, "Times": 56, "Would become": 0})
        self._preview = named(QTextBrowser(openLinks=False), "The selected change")
        self._preview.setMaximumHeight(110)
        form = QFormLayout()
        form.addRow("&Find", self.wanted)
        form.addRow("&Replace with", self.new)
        form.addRow("In", row(self._column, self._match_case, self._whole_words, None, spacing=14))
        self.lay_out(form, self.table, self._preview)
        self._pause = QTimer(self, singleShot=True, interval=120)
        self._pause.timeout.connect(self._search)
        for entry in (self.wanted, self.new):
            entry.textChanged.connect(lambda: self._pause.start())
        for changed in (self._column.currentIndexChanged, self._match_case.toggled, self._whole_words.toggled):
            changed.connect(self._search)
        self.table.lines.ticks_changed.connect(self._count)
        self.table.selectionModel().currentRowChanged.connect(self._show_change)
        self._search()
        self.resize(860, 560)

    def _search(self) -> None:
        self._pause.stop()
        rows = self._session.state.rows
        self._found = editing.find_replacements(
            (rows[key] for key in self._keys),
            self._columns[self._column.currentIndex()],
            self.wanted.text(),
            self.new.text(),
            match_case=self._match_case.isChecked(),
            whole_words=self._whole_words.isChecked(),
        )
        lines = [(rows[found.key].id, found.count, found.after) for found in self._found]
        self.table.when_empty = "Nothing in view matches." if self.wanted.text() else "Type what to find."
        self.table.show_lines(lines, [True] * len(lines))
        self.table.go_to_cell(0)
        self._show_change()

    def _show_change(self) -> None:
        found = self._found[self.table.currentIndex().row()] if self._found else None
        self._preview.setHtml(difference(found.before, found.after) if found else "")

    def _count(self) -> None:
        self.accept_button.setText(f"Replace in {counted(len(self.table.ticked()), 'row')}")
        self.accept_button.setEnabled(bool(self.table.ticked()))

    def accept(self) -> None:
        if self._pause.isActive():  # the preview is not yet that of what was typed
            self._search()
            return
        cells = [(found.key, found.column, found.after) for found in map(self._found.__getitem__, self.table.ticked())]
        if self._session.do(editing.set_cells, self._session.review, cells, f"Replace {quoted(self.wanted.text())}"):
            super().accept()
