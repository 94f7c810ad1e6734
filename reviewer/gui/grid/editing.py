"""Opens, places and commits the cell editor. Qt's own editing would close it even when saving fails."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, QPoint, Signal
from PySide6.QtWidgets import QTableView

from reviewer.gui.grid.delegate import CellDelegate, Words
from reviewer.gui.grid.editor import CellEditor
from reviewer.gui.grid.model import GridModel
from reviewer.gui.row_fitter import RowFitter
from reviewer.gui.session import Session
from reviewer.gui.text import selection_of
from reviewer.review import columns, editing


class CellEditing(QObject):
    menu_wanted = Signal(QPoint)  # for the words selected in a requirement's editor

    def __init__(
        self, table: QTableView, model: GridModel, cells: CellDelegate, fitter: RowFitter, session: Session
    ) -> None:
        super().__init__(table)
        self.editor: CellEditor | None = None
        self._table = table
        self._model = model
        self._cells = cells
        self._fitter = fitter
        self._session = session
        self._is_finishing = False
        fitter.fitted.connect(self._place)
        session.finish_typing.connect(self.finish)

    def begin(self, number: int, column_number: int, cursor_at: int | None, typed: str | None) -> CellEditor | None:
        key = self._model.keys[number]
        if not self.finish() or self._session.refuses_typing():
            return None
        row, column = self._session.state.rows[key], self._model.columns[column_number]
        self.editor = editor = CellEditor(self._table.viewport(), self._session, row, column, self.finish)
        editor.setFont(self._table.font())
        editor.start(self._cells.padding, cursor_at, typed)
        editor.menu_wanted.connect(self.menu_wanted)
        editor.document().documentLayout().documentSizeChanged.connect(self._fitter.invalidate)
        self._place()
        editor.show()
        editor.setFocus()
        self._session.status_message.emit("Enter keeps the text, Esc discards it, and Alt+Enter starts a new line.")
        return editor

    def finish(self, keep: bool = True, others: Sequence[editing.Cell] = ()) -> bool:
        """Return False if the text could not be saved. The editor then stays open, so that it is not lost."""
        editor = self.editor
        if editor is None or self._is_finishing:
            return True
        self._is_finishing = True
        try:
            cells = [(editor.key, editor.column.key, editor.text)] * editor.is_changed + list(others)
            if keep and cells and not self._session.attempt(editing.set_cells, self._session.review, cells):
                return False
            if editor.column.key == columns.TEXT:
                self._cells.words = Words(editor.key, editor.text, *selection_of(editor.textCursor()))
            self.editor = None
            editor.stop_checking()
            if editor.hasFocus():
                self._table.setFocus()
            editor.hide()
            editor.closed.emit()
            editor.deleteLater()
            self._fitter.invalidate()
            return True
        finally:
            self._is_finishing = False

    def height_in(self, number: int) -> int:
        return self.editor.wanted_height() if self.editor and self.editor.key == self._model.keys[number] else 0

    def _place(self) -> None:
        if self.editor and self.editor.key in self._model.numbers:
            number, column = self._model.numbers[self.editor.key], self.editor.column.key
            cell = self._table.visualRect(self._model.index(number, self._model.column_number(column)))
            self.editor.setGeometry(cell.adjusted(self._cells.indent_of(self._model.row_at(number), column), 0, 1, 1))
