"""How the team's files are read."""

from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QFormLayout, QSpinBox

from reviewer.gui.profiles.page import PhrasesBox, ProfilePage
from reviewer.gui.text import label, shortened
from reviewer.gui.widgets import button, column, field, named, row
from reviewer.model.profile import Profile
from reviewer.model.specification import ImportChoices
from reviewer.model.wording import counted

_COLUMNS = {
    "sheet": "Sheet",
    "id_column": "ID column",
    "text_column": "Text column",
    "child_column": "Child rows column",
    "alias_column": "Second ID column",
}
_LISTS = {
    "id_examples": "IDs look like",
    "joined_id_columns": "Join as the ID",
    "joined_text_columns": "Join as the text",
    "tables": "Only these tables",
    "styles": "Only these styles",
}
_LOOKS_LISTED = 6
_NO_COLUMN = "(none)"


class ImportPage(ProfilePage):
    title = "&Import"

    def __init__(self, document_choices: ImportChoices) -> None:
        super().__init__()
        self._choices = ImportChoices()
        self.fields = {name: field(title, placeholder="Guessed") for name, title in _COLUMNS.items()}
        self.header_row = named(QSpinBox(minimum=-1, maximum=1_048_576), "Header row")
        self.header_row.setSpecialValueText("Guessed")
        self.lists = {name: PhrasesBox(title) for name, title in _LISTS.items()}
        self._marks = label(role="muted")
        form = QFormLayout()
        for name, title in _COLUMNS.items():
            form.addRow(title, self.fields[name])
        form.addRow("Header row (0 for none)", self.header_row)
        lists = QFormLayout()
        for name, title in _LISTS.items():
            lists.addRow(title, self.lists[name])
        about = label("New documents are read with these choices, unless you choose otherwise when importing.", "muted")
        take = button(
            "Take this document's choices", lambda: self._show(replace(document_choices, obligation_words=()))
        )
        controls = row(take, button("Guess everything", lambda: self._show(ImportChoices())), None)
        self.setLayout(column(about, row(column(form, None), lists, spacing=18), self._marks, controls, margin=9))

    def show_profile(self, profile: Profile) -> None:
        self._show(profile.import_choices)

    def applied_to(self, profile: Profile) -> Profile:
        typed = {name: entry.text().strip() for name, entry in self.fields.items()}
        columns: dict[str, Any] = {name: "" if text == _NO_COLUMN else text or None for name, text in typed.items()}
        header_row = None if self.header_row.value() < 0 else self.header_row.value()
        lists: dict[str, Any] = {name: box.phrases() for name, box in self.lists.items()}
        return replace(profile, import_choices=replace(self._choices, header_row=header_row, **columns, **lists))

    def _show(self, choices: ImportChoices) -> None:
        self._choices = choices
        for name, entry in self.fields.items():
            chosen = getattr(choices, name)
            entry.setText(_NO_COLUMN if chosen == "" else chosen or "")
        self.header_row.setValue(-1 if choices.header_row is None else min(choices.header_row, 1_048_576))
        for name, box in self.lists.items():
            box.show_phrases(getattr(choices, name))
        looks = [
            f"{mark.role.capitalize()}: all like “{shortened(mark.look, 60)}”." for mark in choices.marks if mark.look
        ]
        others = len(choices.marks) - len(looks[:_LOOKS_LISTED])
        self._marks.setText(
            " ".join([*looks[:_LOOKS_LISTED], f"With {counted(others, 'marked passage')}." * bool(others)])
        )
