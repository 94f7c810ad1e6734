"""The import preview. Each change of a choice reads the file again, so what is shown is what will be imported."""

from dataclasses import replace

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QDialogButtonBox, QWidget

from reviewer.extraction import read_source
from reviewer.gui.import_preview.layout_form import LayoutForm
from reviewer.gui.import_preview.passage_list import PassageList
from reviewer.gui.tasks import run_task
from reviewer.gui.text import label, shortened
from reviewer.gui.widgets import Dialog, button, row
from reviewer.model.errors import Cancelled, ReviewerError
from reviewer.model.specification import ImportChoices, Mark, Specification
from reviewer.model.wording import counted


class ImportPreview(Dialog):
    def __init__(self, parent: QWidget, specification: Specification) -> None:
        super().__init__(parent, "Import preview", "Import")
        self.specification = specification
        self._earlier: list[ImportChoices] = []
        self.summary, self.warning = label(role="strong"), label(role="warning")
        self.passages = PassageList(self._mark)
        self.form = LayoutForm(self._change)
        self.undo_button = button("Undo", self._undo)
        self.reset_button = button("Guess again", lambda: self._change(ImportChoices()))
        self.reset_button.setToolTip("Forget every choice and mark")
        for each in (self.undo_button, self.reset_button):
            self.buttons.addButton(each, QDialogButtonBox.ButtonRole.ResetRole)
        QShortcut(QKeySequence.StandardKey.Undo, self).activated.connect(self._undo)
        middle = row(self.passages, self.form, spacing=14)
        middle.setStretch(0, 1)
        self.lay_out(self.summary, self.warning, middle)
        self.resize(1240, 720)
        self._show()
        self.passages.table.setFocus()

    def _mark(self, marks: tuple[Mark, ...]) -> None:
        choices = self.specification.choices
        overruled = {replace(mark, role=marks[0].role) for mark in marks}
        kept = tuple(mark for mark in choices.marks if replace(mark, role=marks[0].role) not in overruled)
        self._change(replace(choices, marks=kept + marks))

    def _change(self, choices: ImportChoices) -> None:
        before = self.specification.choices
        if choices != before and self._read(choices):
            self._earlier.append(before)
            self.undo_button.setEnabled(True)

    def _undo(self) -> None:
        if self._earlier and self._read(self._earlier[-1]):
            self._earlier.pop()
            self.undo_button.setEnabled(bool(self._earlier))

    def _read(self, choices: ImportChoices) -> bool:
        """If that fails or is cancelled, the last reading and its choices stand."""
        source = self.specification.source
        try:
            found = run_task(self, f"Reading {source.name}", lambda progress: read_source(source, choices, progress))
        except (Cancelled, ReviewerError) as error:
            self._show(str(error))
            return False
        self.specification = found
        self._show()
        return True

    def _show(self, problem: str = "") -> None:
        found = self.specification
        count = len(found.requirements)
        how_many = counted(count, "requirement") if count else "No requirements"
        self.summary.setText(f"{how_many} found in {shortened(found.source.name, 80)}")
        doubts = (
            " ".join(one.message for one in found.layout.doubts)
            if count
            else "Choose a table, column or style, or mark some passages."
        )
        self.warning.setText(shortened(problem or doubts, 500))
        self.warning.setVisible(bool(self.warning.text()))
        self.passages.show_passages(found)
        self.form.show_layout(found)
        self.accept_button.setEnabled(count > 0)
        self.undo_button.setEnabled(bool(self._earlier))
        self.reset_button.setEnabled(found.choices != ImportChoices())
