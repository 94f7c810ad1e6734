"""What the last revision changed, removed rows included, and what became of each confirmed finding."""

from collections import defaultdict
from typing import TYPE_CHECKING

from reviewer.formats.writing.labels import some_of
from reviewer.gui.merging.versions import compared, details_pane, paragraph
from reviewer.gui.panels.panel import Panel
from reviewer.gui.row_history import history_page
from reviewer.gui.session import Session
from reviewer.gui.tables import LinesTable
from reviewer.gui.text import label
from reviewer.gui.widgets import DropDown, button, column, row
from reviewer.model.row import LastRevision, Row, RowChange
from reviewer.model.wording import quoted
from reviewer.review import columns
from reviewer.review.filtering import ColumnFilter
from reviewer.review.revisions.outcomes import Fate, FindingOutcome, outcomes

if TYPE_CHECKING:
    from reviewer.gui.workbench import Workbench

TITLE = "Revision"
_CHANGES, _CONFIRMED = "All changes", "Confirmed findings"
Item = tuple[Row, FindingOutcome | None]


def show_revision(workbench: "Workbench") -> None:
    workbench.reveal(workbench.panels[TITLE])
    workbench.focus_page()


class RevisionPage(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session, session.counts_changed)
        self.items: list[Item] = []
        self.choice = DropDown("Show")
        self.choice.setSizeAdjustPolicy(DropDown.SizeAdjustPolicy.AdjustToContents)
        widths = {"ID": 110, "What happened": 230, "Requirement": 0}
        self.table = LinesTable("The last revision", widths, "No requirement differs from the revision before.")
        self.table.setProperty("role", "flush")
        self.details = details_pane()
        self.to_grid = button("Show in the grid", self._filter_grid)
        self._source = label(role="muted", wrap=False)
        self._source.setMinimumWidth(1)
        tools = row(label("Show", wrap=False), self.choice, self.to_grid, None, self._source, margin=8)
        self.setLayout(column(tools, self.table, self.details, spacing=0))
        self.setFocusProxy(self.table)
        self.choice.currentIndexChanged.connect(self._choose)
        self.table.selectionModel().currentRowChanged.connect(self._select)
        self.table.on_activate(self._open)

    def refresh(self) -> None:
        groups, chosen = self._groups(), self.choice.currentData()
        self.choice.blockSignals(True)
        names = [self.choice.itemData(number) for number in range(self.choice.count())]
        if names != list(groups):  # otherwise the list may stay open while findings arrive
            self.choice.clear()
            for name in groups:
                self.choice.addItem("", name)
            self.choice.setCurrentIndex(max(0, self.choice.findData(chosen)))
        for number, (name, items) in enumerate(groups.items()):
            self.choice.setItemText(number, f"{name} ({len(items):,})")
        self.choice.blockSignals(False)
        self.items = groups[self.choice.currentData()]
        self.table.show_lines([(found.id, _happened(found, outcome), found.text) for found, outcome in self.items])
        self.to_grid.setEnabled(any(not (outcome or found.removed) for found, outcome in self.items))
        revised = [document for document in self.session.state.documents_in_order() if document.revision > 1]
        self._source.setText(some_of([f"{document.name}, revision {document.revision}" for document in revised], 2))
        self._show_details()

    def _groups(self) -> dict[str, list[Item]]:
        touched = (one for one in self.session.state.rows.values() if one.last_revision != LastRevision())
        rows = sorted(touched, key=lambda one: one.position)
        by_name: dict[str, list[Item]] = defaultdict(list)
        for found in rows:
            for mark in found.last_revision.changes:
                by_name[mark].append((found, None))
        for outcome in outcomes(self.session.review, rows):
            by_name[outcome.fate].append((outcome.row, outcome))
        groups: dict[str, list[Item]] = {_CHANGES: [(found, None) for found in rows if found.last_revision.changes]}
        groups |= {mark.capitalize(): by_name[mark] for mark in RowChange if by_name[mark]}
        if confirmed := [item for fate in Fate for item in by_name[fate]]:
            groups[_CONFIRMED] = confirmed
        return groups | {f"Confirmed: {fate}": by_name[fate] for fate in Fate if by_name[fate]}

    def _choose(self) -> None:
        self.refresh()
        self.table.selectRow(0)
        self._show_details()

    def _current(self) -> Item | None:
        number = self.table.currentIndex().row()
        return self.items[number] if 0 <= number < len(self.items) else None

    def _select(self) -> None:
        self._show_details()
        if item := self._current():
            found, outcome = item
            theirs = (judged for judged in self.session.findings.of(found.key) if outcome)
            judged = next((one for one in theirs if outcome and outcome.decision in (one.decision, one.earlier)), None)
            self.session.go_to(found.key, judged)

    def _open(self, number: int) -> None:
        if not self.items[number][0].removed:
            self._select()
            self.session.grid_wanted.emit()

    def _show_details(self) -> None:
        if (item := self._current()) is None:
            self.details.setPlainText("Select a line to see what changed. Enter shows its row in the grid.")
            return
        found, outcome = item
        was = f"Was {found.last_revision.old_id}." if found.last_revision.old_id else ""
        parts = [paragraph(f"{found.id}: {_happened(found, outcome)}.", was)]
        theirs = "" if RowChange.REMOVED in found.last_revision.changes else found.imported.text
        parts.append(compared(found.last_revision.old_text or theirs, theirs))
        parts += [paragraph("Your wording:", found.text)] if found.is_edited else []
        if outcome and outcome.decision.remarks.note:
            parts.append(paragraph("Your note:", outcome.decision.remarks.note))
        # The History panel shows only rows that are in the grid.
        self.details.setHtml("".join(parts) + (history_page(self.session, found) if found.removed else ""))

    def _filter_grid(self) -> None:
        values = sorted({found.last_revision.summary for found, _ in self.items if not found.removed})
        self.session.filter_only(columns={columns.CHANGE: ColumnFilter(values=tuple(values))})


def _happened(found: Row, outcome: FindingOutcome | None) -> str:
    return f"{outcome.fate}: {quoted(outcome.words, 30)}" if outcome else found.last_revision.summary
