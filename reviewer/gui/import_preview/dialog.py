"""The import preview. Each correction reads the document again, so what is shown is what will be imported."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractButton, QBoxLayout, QWidget

from reviewer.extraction import SourceReader
from reviewer.gui import messages
from reviewer.gui.import_preview.document_view import DocumentView
from reviewer.gui.import_preview.passage_form import PassageForm
from reviewer.gui.import_preview.reading import REQUIREMENTS, Reading, what_changed
from reviewer.gui.import_preview.table_form import TableForm
from reviewer.gui.import_preview.verdict import Verdict
from reviewer.gui.tasks import run_task
from reviewer.gui.text import label, shortened
from reviewer.gui.widgets import Dialog, button, column, row, scrolling
from reviewer.model.specification import Doubt, ImportChoices, Specification
from reviewer.model.wording import counted


class ImportPreview(Dialog):
    def __init__(self, parent: QWidget, specification: Specification, reader: SourceReader) -> None:
        super().__init__(parent, "Import preview", "Import")
        self._reader = reader
        self._reading = Reading(specification)
        self._first = specification.choices
        self._earlier: list[ImportChoices] = []
        self.verdict = Verdict(self._show_doubt)
        self.document = DocumentView(self._reading)
        self.passage_form = PassageForm(self._reading, self._correct)
        self.table_form = TableForm(specification, self._correct, self._go_to_table)
        self.effect = label(role="strong", wrap=False)
        self.undo_button = button("&Undo", self._undo)
        self.reset_button = button("&Guess again", lambda: self._correct(self._guess()))
        self.reset_button.setToolTip("Forget every correction")
        self.notes_button = button("", self._show_notes, "link")
        side = scrolling(column(self.passage_form, self.table_form, None, spacing=14))
        side.setFixedWidth(self.fontMetrics().horizontalAdvance("n" * 44))
        self.lay_out(self.verdict, row(self.document, side, spacing=14))
        self._add_to_buttons(self.undo_button, self.reset_button, self.notes_button, self.effect)
        QShortcut(QKeySequence.StandardKey.Undo, self).activated.connect(self._undo)
        QShortcut(QKeySequence.StandardKey.Find, self).activated.connect(self.document.search.setFocus)
        self.document.selection_changed.connect(self._follow_selection)
        self.setWindowFlag(Qt.WindowType.WindowMaximizeButtonHint)
        self.resize(1280, 800)
        self._show()
        self.document.table.setFocus()
        # Past the front matter, once the rows have their width.
        QTimer.singleShot(0, self, lambda: self.document.go_to(next(iter(self._reading.lists[REQUIREMENTS]), 0)))

    @property
    def specification(self) -> Specification:
        return self._reading.specification

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter on a button presses that button, and does not import."""
        focused = self.focusWidget()
        if isinstance(focused, QAbstractButton) and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            focused.click()
        else:
            super().keyPressEvent(event)

    def reject(self) -> None:
        """Esc and Cancel ask before they discard corrections."""
        if self.specification.choices == self._first:
            super().reject()
            return
        answers = {"Import with them": self.accept, "Discard them": super().reject}
        offered = list(answers)[not self.specification.requirements :]
        if (
            chosen := messages.choose(self, "You have made corrections, and nothing is imported yet.", *offered)
        ) is not None:
            answers[offered[chosen]]()

    def _add_to_buttons(self, *widgets: QWidget) -> None:
        layout = self.layout()
        assert isinstance(layout, QBoxLayout)
        layout.removeWidget(self.buttons)
        layout.addLayout(row(*widgets, None, self.buttons))
        layout.setStretch(1, 1)

    def _guess(self) -> ImportChoices:
        return ImportChoices(obligation_words=self._first.obligation_words)

    def _correct(self, choices: ImportChoices) -> bool:
        before = self.specification.choices
        if choices != before and self._read(choices):
            self._earlier.append(before)
        self._show()
        return self.specification.choices == choices

    def _undo(self) -> None:
        if self._earlier and self._read(self._earlier[-1]):
            self._earlier.pop()
            self._show()

    def _read(self, choices: ImportChoices) -> bool:
        """If that fails or is cancelled, the last reading and its choices stand."""
        before = self.specification
        with messages.reporting_errors(self):
            title = f"Reading {before.source.name}"
            self._reading = Reading(run_task(self, title, lambda progress: self._reader.read(choices, progress)))
            self.effect.setText(what_changed(before, self.specification))
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, self.effect.text()))
        return self.specification is not before

    def _show(self) -> None:
        found, focused = self.specification, self.focusWidget()
        self.verdict.show_verdict(found)
        self.document.show_reading(self._reading)
        self.accept_button.setEnabled(bool(found.requirements))
        self.undo_button.setEnabled(bool(self._earlier))
        self.reset_button.setEnabled(found.choices != self._guess())
        self.notes_button.setText(f"{counted(len(self._notes()), 'note')} &on the reading")
        self.notes_button.setVisible(bool(self._notes()))
        if focused and not (focused.isEnabled() and focused.isVisibleTo(self)):
            self.document.table.setFocus()

    def _follow_selection(self) -> None:
        at = self.document.current()
        self.passage_form.show_selection(self._reading, self.document.selected())
        self.table_form.show_table(self.specification, "" if at is None else self._reading.passages[at].table)

    def _show_doubt(self, doubt: Doubt) -> None:
        """Each click goes on to the next passage that it is about."""
        if doubt.passages:
            current = self.document.current() or 0
            self.document.go_to(min((at for at in doubt.passages if at > current), default=min(doubt.passages)))
        else:
            self._go_to_table(doubt.table)

    def _go_to_table(self, name: str) -> None:
        rows = [at for at, passage in enumerate(self._reading.passages) if passage.table == name]
        if rows:
            self.document.go_to(next((at for at in rows if self._reading.passages[at].requirement), rows[0]))
        self.table_form.show_table(self.specification, name)

    def _notes(self) -> list[str]:
        doubts = self.specification.layout.doubts[len(self.verdict.messages) :]
        return [*(doubt.message for doubt in doubts), *self.specification.notes]

    def _show_notes(self) -> None:
        messages.inform(self, shortened("\n\n".join(self._notes()), 2500))
