"""Shows what a merge would do, and lets the analyst tick its changes, settle its clashes and name its sender."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QTabWidget, QWidget

from reviewer.gui.messages import reporting_errors
from reviewer.gui.rich_cells import HTML_ROLE, RichCells
from reviewer.gui.tables import Index, LinesModel, LinesTable, Role
from reviewer.gui.tasks import run_task
from reviewer.gui.text import escaped, label, shortened, tooltip
from reviewer.gui.versions import compared, details_pane, paragraph, where_they_differ
from reviewer.gui.widgets import Dialog, button, column, field, holding, named, row, tick_links
from reviewer.review.editing import cleaned
from reviewer.review.merge_plan import Merge, MergeQuestion, Planner, Resolution

_BUTTONS = {
    Resolution.OURS: "Keep &ours",
    Resolution.THEIRS: "Take &theirs",
    Resolution.BOTH: "Keep &both",
    Resolution.SAME: "The &same requirement",
    Resolution.DIFFERENT: "&Different requirements",
}
_CHOICES = {Resolution.OURS: "Keep ours", Resolution.THEIRS: "Take theirs", Resolution.BOTH: "Keep both"}
_NOTES_SHOWN = 3


class _Differences(LinesModel):
    """Each line ends with two values, of which the last column shows the difference."""

    fixed: frozenset[int] = frozenset()  # the lines that cannot be left out

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags & ~Qt.ItemFlag.ItemIsUserCheckable if index.row() in self.fixed else flags

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == HTML_ROLE and index.column() > 0:
            value, *rest = map(str, self.lines[index.row()][index.column() :])
            if index.column() < self.columnCount() - 1:
                return escaped(value)
            return where_they_differ(value, *rest) if value else escaped(shortened(rest[0], 1000))
        if role == Role.CheckStateRole and index.row() in self.fixed:
            return None
        return None if role == Role.ToolTipRole else super().data(index, role)


def _differences_table(name: str, widths: dict[str, int], when_empty: str = "") -> LinesTable:
    table = LinesTable(name, widths, when_empty, model=_Differences)
    table.setShowGrid(True)
    table.lines.dataChanged.connect(RichCells(table).fitter.invalidate)
    return table


class MergePreview(Dialog):
    def __init__(self, parent: QWidget, planner: Planner, merge: Merge) -> None:
        is_revision = merge.revision is not None
        is_idle = not (merge.is_change or merge.entries or merge.questions)
        title = f"Bring in {merge.name} as a revision" if is_revision else f"Merge {merge.name}"
        super().__init__(parent, title, None if is_idle else "Bring in" if is_revision else "Merge")
        self.merge = merge
        self._planner = planner
        self._answers: dict[str, Resolution] = {}
        self.summary, self.details = label(role="strong"), details_pane()
        self.sender_name = field("From", merge.suggested_sender, "Who sent it?")
        self.sender_name.setFixedWidth(220)
        self.sender_name.setToolTip("Every change is recorded under this name")
        self.questions = _differences_table("To settle", {"ID": 130, "Choice": 100, "About": 230, "Ours to theirs": 0})
        widths = {"ID": 130, "What": 160 if is_revision else 250, "Change": 0}
        self.changes = _differences_table("Changes", widths, "Nothing differs.")
        self.problems = LinesTable("Not taken", {"Where": 260, "Value": 0, "Why": 0})
        self.choices = {answer: button(text, partial(self.answer, answer)) for answer, text in _BUTTONS.items()}
        hint = label("Select several lines to settle them at once.", "muted", wrap=False)
        self._hint = label(role="muted", wrap=False)
        copy = button("&Copy this list", self._copy_problems)
        self.tabs = named(QTabWidget(), "Parts of the merge")
        self._tables = (self.questions, self.changes, self.problems)
        for page in (
            column(self.questions, row(*self.choices.values(), None, hint, margin=6), spacing=0),
            column(self.changes, row(tick_links(self._tick_all), self._hint, margin=6), spacing=0),
            column(self.problems, row(copy, None, margin=6), spacing=0),
        ):
            self.tabs.addTab(holding(page), "")
        shown = [shortened(note, 240) for note in merge.notes[-_NOTES_SHOWN:]]
        notes = label("\n".join([*shown, *["Undo takes all of this back in one step."] * (not is_idle)]), "muted")
        notes.setToolTip(tooltip("\n".join(merge.notes)))
        sender = holding(row(label("From", wrap=False), self.sender_name))
        heading = row(self.summary, sender)
        heading.setStretch(0, 1)
        self.lay_out(heading, notes, self.tabs, self.details)
        sender.setHidden(is_idle)
        self.changes.lines.ticks_changed.connect(self._follow_ticks)
        self.resize(1000, 640)
        self._show()
        for table in self._tables:
            table.selectionModel().selectionChanged.connect(self._show_details)
            table.selectRow(0)
        self.tabs.currentChanged.connect(self._show_details)
        # What would otherwise be missed comes first.
        self.tabs.setCurrentIndex(0 if merge.questions else 2 if merge.problems else 1)
        self._tables[self.tabs.currentIndex()].setFocus()
        self._show_details()

    def answer(self, answer: Resolution) -> None:
        """For each selected question that allows it. Pairing two rows may raise a clash, so the plan is made anew."""
        lines = self.questions.selected_lines()
        chosen = (self.merge.questions[line] for line in lines)
        answers = self._with_ticks() | {question.key: answer for question in chosen if answer in question.options}
        with reporting_errors(self):
            self._plan(answers)
            self.questions.selectRow(min(max(lines, default=0) + 1, len(self.merge.questions) - 1))
            self._show_details()

    def accept(self) -> None:
        with reporting_errors(self):
            if (answers := self._with_ticks()) != self._answers:
                asked = {question.key for question in self.merge.questions}
                self._plan(answers)
                if any(question.key not in asked for question in self.merge.questions):  # two ticks for the same words
                    self.tabs.setCurrentIndex(0)
                    self.questions.selectRow(0)
                    return
            self.merge.sender = " ".join(cleaned(self.sender_name.text()).split())
            super().accept()

    def _plan(self, answers: dict[str, Resolution]) -> None:
        self.merge = run_task(self, "Updating the preview", lambda _: self._planner(answers))
        self._answers = answers
        self._show()

    def _with_ticks(self) -> dict[str, Resolution]:
        pairs = zip(self.merge.entries, self.changes.lines.ticks or (), strict=True)
        changed = ((entry.key, is_ticked) for entry, is_ticked in pairs if entry.key and is_ticked != entry.is_taken)
        return self._answers | {key: Resolution.THEIRS if is_ticked else Resolution.OURS for key, is_ticked in changed}

    def _tick_all(self, is_ticked: bool) -> None:
        self.changes.lines.tick(range(len(self.merge.entries)), is_ticked)

    def _follow_ticks(self) -> None:
        pairs = zip(self.merge.entries, self.changes.lines.ticks or (), strict=True)
        entries = [replace(entry, is_taken=is_ticked or not entry.key) for entry, is_ticked in pairs]
        self.summary.setText(f"{self.merge.name}: {replace(self.merge, entries=entries).summary()}")

    def _show(self) -> None:
        merge = self.merge
        self.questions.show_lines(
            [
                (_ids(one), _CHOICES.get(one.answer, one.answer.capitalize()), one.what, one.ours, one.theirs)
                for one in merge.questions
            ]
        )
        assert isinstance(self.changes.lines, _Differences)
        self.changes.lines.fixed = frozenset(number for number, entry in enumerate(merge.entries) if not entry.key)
        lines = [(one.id, ", ".join(one.what), one.before, one.after) for one in merge.entries]
        self.changes.show_lines(lines, [entry.is_taken for entry in merge.entries])
        is_waiting = any(not entry.is_taken and entry.key not in self._answers for entry in merge.entries)
        self._hint.setText("An author's wording is taken only if you tick it." * is_waiting)
        self.problems.show_lines([(one.where, one.value, one.reason) for one in merge.problems])
        for number, table in enumerate(self._tables):
            count = len(table.lines.lines)
            self.tabs.setTabText(number, f"{table.accessibleName()} ({count:,})")
            self.tabs.setTabVisible(number, bool(count) or table is self.changes)

    def _show_details(self) -> None:
        table, merge = self._tables[self.tabs.currentIndex()], self.merge
        lines = table.selected_lines()
        offered = {answer for line in self.questions.selected_lines() for answer in merge.questions[line].options}
        for answer, choice in self.choices.items():
            choice.setVisible(answer in offered)
        if not lines:
            self.details.clear()
        elif table is self.questions:
            asked = merge.questions[lines[0]]
            ours, theirs = ("Ours:", "Theirs:") if asked.is_clash else ("Old:", "New:")
            parts = [paragraph(_ids(asked), asked.what), paragraph(ours, asked.ours), paragraph(theirs, asked.theirs)]
            self.details.setHtml(escaped([*parts, compared(asked.ours, asked.theirs) * _are_sentences(asked)]))
        elif table is self.changes:
            entry = merge.entries[lines[0]]
            heading = paragraph(f"{entry.id}: {', '.join(entry.what)}.", entry.remark)
            self.details.setHtml(heading + compared(entry.before, entry.after))
        else:
            problem = merge.problems[lines[0]]
            self.details.setHtml(paragraph(f"{problem.where}:", problem.reason) + paragraph("", problem.value))

    def _copy_problems(self) -> None:
        lines = (f"{one.where}: “{' '.join(one.value.split())}”. {one.reason}" for one in self.merge.problems)
        QGuiApplication.clipboard().setText("\n".join(lines))


def _are_sentences(question: MergeQuestion) -> bool:
    return min(len(question.ours.split()), len(question.theirs.split())) > 3


def _ids(question: MergeQuestion) -> str:
    return question.id if question.their_id in ("", question.id) else f"{question.id} → {question.their_id}"
