"""Shows what a merge would do, and lets the analyst settle its clashes and doubtful pairs."""

from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QTabWidget, QWidget

from reviewer.gui.merging.versions import compared, details_pane, paragraph
from reviewer.gui.messages import reporting_errors
from reviewer.gui.tables import LinesTable
from reviewer.gui.tasks import run_task
from reviewer.gui.text import label, shortened, tooltip
from reviewer.gui.widgets import Dialog, button, column, holding, named, row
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


class MergePreview(Dialog):
    def __init__(self, parent: QWidget, planner: Planner, merge: Merge) -> None:
        is_revision = merge.revision is not None
        is_idle = not (merge.changes or merge.questions)
        title = f"Bring in {merge.name} as a revision" if is_revision else f"Merge {merge.name}"
        super().__init__(parent, title, None if is_idle else "Bring in" if is_revision else "Merge")
        self.merge = merge
        self._planner = planner
        self._answers: dict[str, Resolution] = {}
        self.summary, self.details = label(role="strong"), details_pane()
        self.questions = LinesTable("To settle", {"ID": 130, "Choice": 100, "About": 230, "Ours": 0, "Theirs": 0})
        self.changes = LinesTable("Changes", {"ID": 130, "What": 230, "Before": 0, "After": 0}, "Nothing differs.")
        self.problems = LinesTable("Not taken", {"Where": 260, "Value": 0, "Why": 0})
        self.choices = {answer: button(text, partial(self.answer, answer)) for answer, text in _BUTTONS.items()}
        hint = label("Select several lines to settle them at once.", "muted", wrap=False)
        copy = button("&Copy this list", self._copy_problems)
        self.tabs = named(QTabWidget(), "Parts of the merge")
        self._tables = (self.questions, self.changes, self.problems)
        for page in (
            column(self.questions, row(*self.choices.values(), None, hint, margin=6), spacing=0),
            column(self.changes),
            column(self.problems, row(copy, None, margin=6), spacing=0),
        ):
            self.tabs.addTab(holding(page), "")
        shown = [shortened(note, 240) for note in merge.notes[-_NOTES_SHOWN:]]
        notes = label("\n".join([*shown, *["Undo takes all of this back in one step."] * (not is_idle)]), "muted")
        notes.setToolTip(tooltip("\n".join(merge.notes)))
        self.lay_out(self.summary, notes, self.tabs, self.details)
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
        answers = self._answers | {question.key: answer for question in chosen if answer in question.options}
        with reporting_errors(self):
            self.merge = run_task(self, "Updating the preview", lambda _: self._planner(answers))
            self._answers = answers
            self._show()
            self.questions.selectRow(min(max(lines, default=0) + 1, len(self.merge.questions) - 1))
            self._show_details()

    def _show(self) -> None:
        merge = self.merge
        self.summary.setText(f"{merge.name}: {merge.summary()}")
        self.questions.show_lines(
            [
                (_ids(one), _CHOICES.get(one.answer, one.answer.capitalize()), one.what, one.ours, one.theirs)
                for one in merge.questions
            ]
        )
        self.changes.show_lines([(one.id, ", ".join(one.what), one.before, one.after) for one in merge.entries])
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
            self.details.setHtml("".join(parts) + compared(asked.ours, asked.theirs) * _are_sentences(asked))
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
