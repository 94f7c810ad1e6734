"""The Findings view: a table to sort, filter, group and edit in bulk, beside the current finding in full."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import product
from typing import Any

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QPoint, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QSplitter

from reviewer.gui.findings_view.details import FindingDetails
from reviewer.gui.findings_view.lines import Arrangement, FindingLine, Heading, Scope, all_findings, line_of
from reviewer.gui.findings_view.model import HEADINGS, FindingsModel
from reviewer.gui.messages import ask_text
from reviewer.gui.panels.panel import Panel
from reviewer.gui.rich_cells import RichCells
from reviewer.gui.session import Session
from reviewer.gui.tables import PlainTable
from reviewer.gui.text import label, menu_text, shortened
from reviewer.gui.widgets import DropDown, button, column, field, holding, row, scrolling
from reviewer.model.decision import SEVERITIES, JudgedFinding, Stage, State
from reviewer.model.thread import Closure
from reviewer.model.wording import counted
from reviewer.review import follow_up, triage
from reviewer.review.matching import is_same

_WIDTHS = (54, 84, 260, 124, 70, 76, 130, 180)
_GROUPS = (Heading.ID, Heading.SECTION, Heading.RULE, Heading.SEVERITY, Heading.OWNER, Heading.STAGE)
_MOST_VALUES = 30  # in a filter's menu; the search box finds the rest
_NONE_YET = "No finding is confirmed yet.\nConfirm findings in the Requirements view, or show all findings here."


class FindingsView(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session, session.counts_changed)
        self.arrangement, self.model = Arrangement(), FindingsModel()
        self._lines: list[FindingLine] = []
        self.table, self.details = PlainTable("Findings"), FindingDetails(session)
        self.scope, self.grouping = DropDown("Show", Scope), DropDown("Group by", ["No groups"])
        self.search = field("Search the findings", placeholder="Search the findings")
        self._count = label(role="muted", wrap=False)
        self.buttons = {
            "close": button("Close", self.close_selected, "primary"),
            "reopen": button("Reopen", self.reopen_selected),
            "confirm": button("Confirm", partial(self._apply, triage.decide, State.CONFIRMED)),
            "edit": button("Edit selected", lambda: None),
        }
        self.edit_menu = self._menu()
        self.buttons["edit"].setMenu(self.edit_menu)
        self._set_up_table()
        self._lay_out()

    def _set_up_table(self) -> None:
        table, header = self.table, self.table.horizontalHeader()
        table.setModel(self.model)
        table.setProperty("role", "flush")
        table.setSelectionBehavior(PlainTable.SelectionBehavior.SelectRows)
        self._cells = RichCells(table)
        for number, width in enumerate(_WIDTHS):
            table.setColumnWidth(number, width)
        longest = max((one.id for one in self.session.state.rows.values()), key=len, default="")
        table.setColumnWidth(1, min(max(table.fontMetrics().horizontalAdvance(longest) + 20, 60), 180))
        header.geometriesChanged.connect(self._fit_requirements)
        header.setSortIndicator(0, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorShown(True)
        header.sortIndicatorChanged.connect(
            lambda at, order: self._arrange(sort_by=HEADINGS[at], is_descending=order is Qt.SortOrder.DescendingOrder)
        )
        for widget in (table, header):
            widget.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        header.customContextMenuRequested.connect(self._open_filter)
        table.customContextMenuRequested.connect(lambda at: self.edit_menu.popup(table.viewport().mapToGlobal(at)))
        table.selectionModel().selectionChanged.connect(self._show_selection)
        table.doubleClicked.connect(self._show_in_grid)
        keys = {"Ctrl+": self.close_selected, "Ctrl+Shift+": self.reopen_selected, "": self._show_in_grid}
        for (held, action), key in product(keys.items(), ("Return", "Enter")):
            QShortcut(QKeySequence(held + key), table, action, context=Qt.ShortcutContext.WidgetShortcut)

    def _fit_requirements(self) -> None:
        """They get the room that is left. In a narrow window the last columns scroll instead."""
        table, place = self.table, HEADINGS.index(Heading.TEXT)
        others = table.horizontalHeader().length() - table.columnWidth(place)
        table.setColumnWidth(place, max(table.viewport().width() - others, _WIDTHS[place]))

    def _lay_out(self) -> None:
        for heading in _GROUPS:
            self.grouping.addItem(f"By {'requirement' if heading is Heading.ID else heading.lower()}")
        self.scope.setSizeAdjustPolicy(DropDown.SizeAdjustPolicy.AdjustToContents)
        self.search.setClearButtonEnabled(True)
        self.buttons["close"].setToolTip("Ctrl+Enter")
        self.buttons["reopen"].setToolTip("The response or the revision does not settle it (Ctrl+Shift+Enter)")
        self.scope.activated.connect(lambda at: self.show_only(list(Scope)[at]))
        self.grouping.currentIndexChanged.connect(lambda at: self._arrange(group_by=(None, *_GROUPS)[at]))
        self.search.textChanged.connect(lambda text: self._arrange(search=text))
        self.details.remarks.done.connect(self.table.setFocus)
        tools = row(self.scope, self.grouping, self.search, None, self._count, *self.buttons.values(), margin=8)
        splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        splitter.addWidget(self.table)
        splitter.addWidget(pane := scrolling(column(self.details)))
        pane.setMinimumWidth(270)
        splitter.setStretchFactor(0, 1)
        splitter.setSizes([1000, 360])
        self.setLayout(layout := column(holding(tools), splitter, spacing=0))
        layout.setStretch(1, 1)
        self.setFocusProxy(self.table)

    def _menu(self) -> QMenu:
        menu = QMenu(self)
        severities, closures = menu.addMenu("&Severity"), menu.addMenu("&Close as")
        for severity in (*reversed(SEVERITIES), ""):
            severities.addAction(
                severity.capitalize() or "Not set", partial(self._apply, triage.remark, severity=severity)
            )
        for closure in Closure:
            closures.addAction(closure.capitalize(), partial(self._apply, follow_up.close, closure))
        menu.insertAction(closures.menuAction(), menu.addAction("&Owner…", self._ask_owner))
        menu.addAction("&Reopen with a reason…", self._ask_reason)
        menu.addAction("Mark the response as r&ead", partial(self._apply, follow_up.mark_read))
        menu.addSeparator()
        menu.addAction("Con&firm", partial(self._apply, triage.decide, State.CONFIRMED))
        menu.addAction("&Dismiss", partial(self._apply, triage.decide, State.DISMISSED))
        menu.addSeparator()
        menu.addAction("Show the re&quirement", self._show_in_grid)
        return menu

    def show_only(self, scope: Scope, current: JudgedFinding | None = None) -> None:
        self.arrangement.scope = scope
        self.arrangement.hidden.clear()
        self.search.clear()
        self.scope.setCurrentIndex(list(Scope).index(scope))
        self.table.clearSelection()
        self.refresh()
        lines = enumerate(self.model.lines)
        found = (at for at, line in lines if current and not isinstance(line, str) and is_same(line.judged, current))
        self._go_to(next(found, 0))

    def refresh(self) -> None:
        review = self.session.review
        findings = all_findings(review)
        for number, scope in enumerate(Scope):
            self.scope.setItemText(number, f"{scope} ({sum(map(scope.holds, findings)):,})")
        self._lines = [line_of(review, judged) for judged in findings if self.arrangement.scope.holds(judged)]
        self._arrange()

    def _arrange(self, **changes: Any) -> None:
        """The selection stays with its findings. Where they have left the list, the next one takes their place."""
        for name, value in changes.items():
            setattr(self.arrangement, name, value)
        table, lines = self.table, self.arrangement.arranged(self._lines)
        self.model.filtered = {heading for heading, values in self.arrangement.hidden.items() if values}
        is_new = self.arrangement.scope is Scope.TRACKED and not self._lines
        table.when_empty = _NONE_YET if is_new else "No finding is left here."
        if lines != self.model.lines:
            chosen, place = {line.identity for line in self.selected()}, min(table.selected_lines(), default=0)
            top = table.rowViewportPosition(place)
            self.model.show_lines(lines)
            table.clearSpans()
            selection = QItemSelection()
            for number, line in enumerate(lines):
                if isinstance(line, str):
                    table.setSpan(number, 0, 1, len(HEADINGS))
                elif line.identity in chosen:
                    selection.select(self.model.index(number, 0), self.model.index(number, len(HEADINGS) - 1))
            self._go_to(place if selection.isEmpty() else selection.at(0).top(), top)
            table.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.Select)
        self._show_selection()

    def _go_to(self, number: int, top: int | None = None) -> None:
        findings = [at for at, line in enumerate(self.model.lines) if not isinstance(line, str)]
        if findings:
            number = next((at for at in findings if at >= number), findings[-1])
            self.table.go_to_cell(number)
            self._cells.fitter.scroll_to(number, top)

    def selected(self) -> list[FindingLine]:
        return [line for at in self.table.selected_lines() if not isinstance(line := self.model.lines[at], str)]

    def _show_selection(self) -> None:
        selected, shown = self.selected(), sum(not isinstance(line, str) for line in self.model.lines)
        findings = [line.judged for line in selected]
        self.details.remarks.commit()
        self.details.show_line(selected[0] if selected else None)
        hidden = f"{shown:,} of {len(self._lines):,}" * (shown < len(self._lines))
        self._count.setText(f"{len(selected):,} selected" if len(selected) > 1 else hidden)
        closable = list(filter(follow_up.can_close, findings))
        why = f": {follow_up.usual_closure(self.session.review, *closable)}" if len(closable) == 1 else ""
        self.buttons["close"].setText(f"Close{why}")
        self.buttons["close"].setEnabled(bool(closable))
        self.buttons["reopen"].setEnabled(any(map(follow_up.can_reopen, findings)))
        self.buttons["confirm"].setVisible(any(judged.stage is Stage.OPEN for judged in findings))
        self.buttons["edit"].setEnabled(bool(findings))

    def filter_menu(self, heading: Heading) -> QMenu:
        menu, hidden = QMenu(self), self.arrangement.hidden[heading]
        counts = Counter(line.cells[heading] for line in sorted(self._lines, key=lambda line: line.rank(heading)))

        def keep(values: set[str]) -> None:
            self.arrangement.hidden[heading] = set(counts) - values
            self._arrange()

        menu.addAction("Show all", partial(keep, set(counts)))
        menu.addSeparator()
        for value, count in list(counts.items())[:_MOST_VALUES]:
            wanted = (set(counts) - hidden) ^ {value} if hidden else {value}
            action = menu.addAction(
                f"{menu_text(shortened(value, 50)) or '(empty)'} ({count:,})", partial(keep, wanted)
            )
            action.setCheckable(True)
            action.setChecked(bool(hidden) and value not in hidden)
        return menu

    def _open_filter(self, point: QPoint) -> None:
        header = self.table.horizontalHeader()
        menu = self.filter_menu(HEADINGS[header.logicalIndexAt(point)])
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.popup(header.mapToGlobal(point))

    def close_selected(self) -> None:
        self._settle(follow_up.close)

    def reopen_selected(self) -> None:
        self._settle(follow_up.reopen)

    def _settle(self, action: Callable[..., bool]) -> None:
        """And go on to the next, so that one key after another works through the list."""
        later = self.model.lines[max(self.table.selected_lines(), default=0) + 1 :]
        following = next((line.identity for line in later if not isinstance(line, str)), None)
        self._apply(action)
        for number, line in enumerate(self.model.lines):
            if not isinstance(line, str) and line.identity == following:
                self._go_to(number)

    def _apply(self, action: Callable[..., bool], *arguments: Any, **options: Any) -> None:
        self.session.finish_typing.emit()
        self.session.ask_name()
        self.session.do(action, self.session.review, [line.judged for line in self.selected()], *arguments, **options)
        self.refresh()

    def _ask_owner(self) -> None:
        selected = self.selected()
        owner = selected[0].judged.remarks.owner if selected else ""
        if (name := ask_text(self, "Owner", f"Who deals with {counted(len(selected), 'finding')}?", owner)) is not None:
            self._apply(triage.remark, owner=name)

    def _ask_reason(self) -> None:
        if (
            reason := ask_text(self, "Reopen", "What is still wrong? The authors will read this.", accept_text="Reopen")
        ) is not None:
            self._apply(follow_up.reopen, reason)

    def _show_in_grid(self) -> None:
        for line in self.selected()[:1]:
            if line.row.removed:
                self.session.status_message.emit(f"{line.row.id} has been deleted.")
            else:
                self.session.grid_wanted.emit()
                self.session.go_to(line.row.key, None if line.judged.is_gone else line.judged)
