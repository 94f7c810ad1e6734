"""Lets the analyst say what the selected passages are, and have that hold for all that look like them."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QMenu, QPlainTextEdit, QWidget

from reviewer.extraction import marks_for
from reviewer.gui.icons import set_icon
from reviewer.gui.import_preview.reading import Reading
from reviewer.gui.text import label, menu_text, shortened
from reviewer.gui.widgets import button, column, named
from reviewer.model.specification import ImportChoices, Mark, Role

_ROLES = {
    Role.REQUIREMENT: ("&Requirement", "This is the statement, which is checked"),
    Role.PART: ("&Part of the one above", "This continues the statement above it"),
    Role.NOTE: ("&Note", "This explains, and is not checked"),
    Role.HEADING: ("&Heading", "This begins a section"),
    Role.LEFT_OUT: ("&Left out", "This is no requirement"),
}
_LONGEST_ID = 120
_STYLES_OFFERED = 30


class _PassageText(QPlainTextEdit):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter here would import, which nobody means who has just selected an id."""
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)


class PassageForm(QWidget):
    def __init__(self, reading: Reading, correct: Callable[[ImportChoices], bool]) -> None:
        super().__init__()
        self._reading, self._correct = reading, correct
        self._selected: list[int] = []
        self._alike: tuple[Mark, ...] = ()
        self._id = ""
        self.place = label(role="strong")
        self.text = named(_PassageText(readOnly=True, tabChangesFocus=True), "The selected passage")
        self.text.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByMouse | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        self.text.selectionChanged.connect(self._offer_id)
        self.id_button = button("", self._teach_id)
        self.id_button.setToolTip("Whatever has the same shape is then read as an id too")
        self.role_buttons = {role: button(text, partial(self._give, role)) for role, (text, _) in _ROLES.items()}
        roles = QGridLayout()
        roles.setSpacing(6)
        for at, (role, each) in enumerate(self.role_buttons.items()):
            each.setToolTip(_ROLES[role][1])
            roles.addWidget(each, *((0, 3 * at, 1, 3) if at < 2 else (1, 2 * (at - 2), 1, 2)))
        self.alike = button("", self._give_to_all, "link")
        set_icon(self.alike, "mdi6.auto-fix", "accent")
        self.alike_look = label(role="muted")
        self.styles = button("Read only some &styles", lambda: None, "link")
        self.styles.setMenu(QMenu(self))
        parts = (self.place, self.text, self.id_button, label("Read it as", "muted"), roles)
        self.setLayout(column(*parts, self.alike, self.alike_look, self.styles))

    def show_selection(self, reading: Reading, selected: list[int]) -> None:
        if reading is not self._reading or not self.styles.menu().actions():
            self._list_styles(reading)
        self._reading, self._selected = reading, selected
        first = reading.passages[selected[0]] if selected else None
        where = first.location[:1].upper() + first.location[1:] if first else "No passage is selected"
        where = f"Cell {where}" if re.fullmatch(r"[A-Z]+\d+", where) else where
        self.place.setText(f"{len(selected):,} passages" if len(selected) > 1 else shortened(where, 70))
        self.text.setPlainText(reading.as_written(selected[0])[:20_000] if selected else "")
        lines = 3 if first and first.table else 9  # a table needs the room for its own choices
        self.text.setFixedHeight(lines * self.fontMetrics().lineSpacing() + 16)
        for each in self.role_buttons.values():
            each.setEnabled(bool(selected))
        has_styles = len(reading.specification.layout.styles) > 1
        self.styles.setVisible(has_styles and not (first and first.table))
        self._offer_id()
        self._offer_alike((), 0)

    def _offer_id(self) -> None:
        typed = " ".join(self.text.textCursor().selectedText().split())
        likely = self._reading.likely_id(self._selected[0]) if self._selected else ""
        self._id = typed if 0 < len(typed) <= _LONGEST_ID else likely
        words = f"“{menu_text(shortened(self._id, 24))}” is the &id" if self._id else "To teach an id, select it above"
        self.id_button.setText(words)
        self.id_button.setEnabled(bool(self._id))

    def _teach_id(self) -> None:
        choices = self._reading.specification.choices
        self._correct(replace(choices, id_examples=tuple(dict.fromkeys((*choices.id_examples, self._id)))))

    def _give(self, role: Role) -> None:
        reading = self._reading
        # Whoever selects a whole chapter means its text, and its headings stay headings.
        selected = [at for at in self._selected if reading.passages[at].role is not Role.HEADING] or self._selected
        looks = dict.fromkeys(reading.passages[at].look for at in selected if reading.passages[at].look)
        count = sum(reading.looks[look] for look in looks)
        if self._mark(marks_for(reading.passages, selected, role)) and count > len(selected):
            self._offer_alike(tuple(Mark(role, look=look) for look in looks), count)

    def _offer_alike(self, marks: tuple[Mark, ...], count: int) -> None:
        self._alike = marks
        self.alike.setText(f"Do the same for &all {count:,} like it")
        self.alike_look.setText(shortened("They look like this: " + "; ".join(mark.look for mark in marks), 140))
        for each in (self.alike, self.alike_look):
            each.setVisible(bool(marks))

    def _give_to_all(self) -> None:
        self._mark(self._alike)

    def _mark(self, marks: tuple[Mark, ...]) -> bool:
        """The marks that these overrule go, so that what is stored holds for the next revision too."""
        choices, role = self._reading.specification.choices, marks[0].role
        looks = {mark.look for mark in marks if mark.look}
        alike = [at for at, passage in enumerate(self._reading.passages) if passage.look in looks] if looks else []
        overruled = {*marks, *(marks_for(self._reading.passages, alike, role) if alike else ())}
        kept = tuple(mark for mark in choices.marks if replace(mark, role=role) not in overruled)
        return self._correct(replace(choices, marks=kept + marks))

    def _list_styles(self, reading: Reading) -> None:
        menu, chosen = self.styles.menu(), {name.casefold() for name in reading.specification.choices.styles}
        for action in menu.actions():
            menu.removeAction(action)
            action.deleteLater()  # one of them may be what has just been triggered
        for name, uses in reading.specification.layout.styles[:_STYLES_OFFERED]:
            action = menu.addAction(f"{menu_text(shortened(name, 50))} ({uses:,})")
            action.setCheckable(True)
            action.setChecked(name.casefold() in chosen)
            action.toggled.connect(partial(self._tick_style, name))

    def _tick_style(self, name: str, is_ticked: bool) -> None:
        choices = self._reading.specification.choices
        others = tuple(style for style in choices.styles if style.casefold() != name.casefold())
        if not self._correct(replace(choices, styles=(*others, name) if is_ticked else others)):
            self._list_styles(self._reading)
