"""The preview's list of passages, with the buttons that say what one is."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QPlainTextEdit, QTabBar, QWidget

from reviewer.extraction import marks_for
from reviewer.gui.tables import Line, LinesTable
from reviewer.gui.text import label
from reviewer.gui.widgets import button, column, named, row
from reviewer.model.specification import Mark, Passage, Requirement, Role, Specification

# Each is asked about a passage, and whether its requirement was kept in doubt.
_TABS: dict[str, Callable[[Passage, bool], bool]] = {
    "Requirements": lambda passage, _: bool(passage.requirement) and not passage.reason,
    "Kept in doubt": lambda passage, in_doubt: in_doubt and not passage.reason,
    "Left out, but may oblige": lambda passage, _: passage.obliges,
    "All left out": lambda passage, _: not passage.requirement,
    "Whole document": lambda *_: True,
}
_BUTTONS = {
    Role.REQUIREMENT: "&Requirement",
    Role.HEADING: "&Heading",
    Role.NOTE: "&Note",
    Role.LEFT_OUT: "&Left out",
}


class _Lines(Sequence[Line]):
    """Made when they are painted, since there may be hundreds of thousands."""

    def __init__(
        self, passages: list[Passage], requirements: dict[str, Requirement], doubts: dict[str, str], whole: bool
    ) -> None:
        self._passages, self._requirements, self._doubts, self._whole = passages, requirements, doubts, whole

    def __len__(self) -> int:
        return len(self._passages)

    def __getitem__(self, at: Any) -> Any:
        passage = self._passages[at]
        requirement = self._requirements.get(passage.requirement or "")
        text = passage.text[:2000].replace("\t", "  |  ")
        if requirement is None:
            is_plain = passage.role is Role.HEADING or passage.reason == "a note"
            verdict = passage.role.capitalize() + ("" if is_plain else f": {passage.reason}")
            return passage.id, text, verdict, passage.location
        if passage.reason:
            return "", text, f"Part of {requirement.id}", passage.location
        lead_in = self._requirements.get(requirement.lead_in or "")
        verdict = f"Item of {lead_in.id}" if lead_in else "Requirement"
        if doubt := self._doubts.get(requirement.key):
            verdict = f"Kept, though {doubt}"
        return requirement.id, requirement.text if self._whole else text, verdict, passage.location


class PassageList(QWidget):
    def __init__(self, mark: Callable[[tuple[Mark, ...]], None]) -> None:
        super().__init__()
        self._mark = mark
        self._passages: Sequence[Passage] = ()
        self._requirements: dict[str, Requirement] = {}
        self._doubts: dict[str, str] = {}
        self._looks: Counter[str] = Counter()
        self._shown: list[int] = []
        self.tabs = named(QTabBar(drawBase=False, expanding=False), "Passages to show")
        for title in _TABS:
            self.tabs.addTab(title)
        self.table = LinesTable("Passages", {"ID": 110, "Text": 0, "Read as": 190, "Where": 110}, "Nothing here.")
        self.alike = QCheckBox()
        self.role_buttons = {role: button(text, partial(self._give, role)) for role, text in _BUTTONS.items()}
        actions = row(label("Read the selection as", wrap=False), *self.role_buttons.values(), self.alike, None)
        self.detail = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), "The selected passage")
        self.detail.setPlaceholderText("Select a passage to read all of it.")
        self.detail.setFixedHeight(4 * self.fontMetrics().lineSpacing() + 14)
        self.detail.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # it would keep Enter from the dialog
        self.setLayout(column(self.tabs, self.table, self.detail, actions))
        self.tabs.currentChanged.connect(self._switch)
        self.table.selectionModel().selectionChanged.connect(self._follow_selection)

    def show_passages(self, specification: Specification) -> None:
        is_first = not self._passages
        self._passages = specification.passages
        self._requirements = {requirement.key: requirement for requirement in specification.requirements}
        self._doubts = dict(specification.layout.kept_in_doubt)
        self._looks = Counter(passage.look for passage in self._passages)
        for at, title in enumerate(_TABS):
            self.tabs.setTabText(at, f"{title} ({len(self._in_tab(at)):,})")
        if is_first and not self._requirements:
            self.tabs.setCurrentIndex(len(_TABS) - 1)
        scrolled = self.table.verticalScrollBar().value()
        self._fill()
        self.table.doItemsLayout()
        self.table.verticalScrollBar().setValue(scrolled)

    def _switch(self) -> None:
        self.table.clearSelection()
        self._fill()
        self.table.scrollToTop()

    def _in_tab(self, tab: int) -> list[int]:
        belongs = list(_TABS.values())[tab]
        return [
            at for at, passage in enumerate(self._passages) if belongs(passage, passage.requirement in self._doubts)
        ]

    def _fill(self) -> None:
        self._shown = self._in_tab(self.tabs.currentIndex())
        passages = [self._passages[at] for at in self._shown]
        self.table.show_lines(_Lines(passages, self._requirements, self._doubts, whole=self.tabs.currentIndex() == 0))
        self._follow_selection()

    def _selected(self) -> list[int]:
        return [self._shown[line] for line in self.table.selected_lines()]

    def _selected_looks(self) -> list[str]:
        return list(dict.fromkeys(self._passages[at].look for at in self._selected()))

    def _follow_selection(self) -> None:
        lines = self.table.selected_lines()
        _, text, verdict, where = self.table.lines.lines[lines[0]] if lines else ("",) * 4
        self.detail.setPlainText(f"{where} · {verdict}\n{text}" if lines else "")
        looks = self._selected_looks()
        count = sum(self._looks[look] for look in looks)
        self.alike.setText(f"&All {count:,} that look like it" if count > 1 else "&All that look like it")
        self.alike.setEnabled(count > 1)
        for each in self.role_buttons.values():
            each.setEnabled(bool(looks))

    def _give(self, role: Role) -> None:
        if self.alike.isChecked() and self.alike.isEnabled():
            self._mark(tuple(Mark(role, look=look) for look in self._selected_looks()))
        else:
            self._mark(marks_for(self._passages, self._selected(), role))
        self.alike.setChecked(False)
        self.table.setFocus()
