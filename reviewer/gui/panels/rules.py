"""Every rule with its switch and its number of open findings."""

from collections import Counter
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from reviewer.gui.dialogs.settle_many import settle_rule
from reviewer.gui.explanations import accuracy_of
from reviewer.gui.finding_menu import ActionMenu
from reviewer.gui.icons import tier_icon
from reviewer.gui.panels.panel import Panel
from reviewer.gui.session import Session
from reviewer.gui.text import label, tooltip
from reviewer.gui.theme import colours
from reviewer.gui.widgets import column
from reviewer.model.decision import State
from reviewer.model.finding import TIER_NAMES
from reviewer.review import triage
from reviewer.review.rulebook import track_record

_RULE = Qt.ItemDataRole.UserRole
_TICKS = {True: Qt.CheckState.Checked, False: Qt.CheckState.Unchecked}


class RulesPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session, session.counts_changed)
        self.items: dict[str, QTreeWidgetItem] = {}
        self._listed: list[tuple[str, int]] = []
        self._was_switched = False
        self.tree = QTreeWidget(columnCount=2)
        self.tree.setHeaderHidden(True)
        self.tree.setRootIsDecorated(False)
        self.tree.setIndentation(4)
        self.tree.setAccessibleName("Rules")
        self.tree.setProperty("role", "side")
        self.tree.setItemsExpandable(False)
        self.tree.header().setStretchLastSection(False)
        self.tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.tree.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.tree.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.tree.customContextMenuRequested.connect(self._open_menu)
        self.tree.itemChanged.connect(self._switch)
        self.tree.itemPressed.connect(lambda: setattr(self, "_was_switched", False))
        self.tree.itemClicked.connect(lambda item: None if self._was_switched else self._filter(item))
        self.tree.itemActivated.connect(self._filter)
        hint = label("Click a rule to see its findings; untick it to turn it off.", "muted")
        self.setLayout(column(self.tree, column(hint, margin=8), spacing=0))
        self.setFocusProxy(self.tree)

    def refresh(self) -> None:
        findings, look = self.session.findings, colours()
        counts, open_counts = findings.counts(disabled_too=True), Counter[str]()
        for kind, count in counts.items():
            open_counts[kind.rule] += count if kind.state is State.OPEN else 0
        record = track_record(counts)
        self.tree.blockSignals(True)
        self._list_rules()
        for number, tier in enumerate(TIER_NAMES):
            if heading := self.tree.topLevelItem(number):
                heading.setIcon(0, tier_icon(tier))
        for rule, item in self.items.items():
            info, is_on = findings.rules[rule], rule not in findings.disabled
            item.setCheckState(0, _TICKS[is_on])
            item.setText(1, f"{open_counts[rule]:,} " if open_counts[rule] else "")
            for number in (0, 1):
                item.setForeground(number, QColor(look.text if is_on and open_counts[rule] else look.muted))
            here = "In this project: {:,} confirmed, {:,} dismissed.".format(*record[rule]) if rule in record else ""
            item.setToolTip(
                0, tooltip("\n".join(filter(None, (info.title, info.explanation, accuracy_of(info), here))))
            )
        self.tree.blockSignals(False)

    def _list_rules(self) -> None:
        rules = list(self.session.findings.rules.values())
        if (listed := [(rule.id, rule.tier) for rule in rules]) == self._listed:
            return
        self._listed, self.items = listed, {}
        self.tree.clear()
        bold = self.tree.font()
        bold.setBold(True)
        for tier, name in TIER_NAMES.items():
            heading = QTreeWidgetItem(self.tree, [name])
            heading.setFont(0, bold)
            heading.setFlags(Qt.ItemFlag.ItemIsEnabled)
            for rule in (rule for rule in rules if rule.tier == tier):
                item = self.items[rule.id] = QTreeWidgetItem(heading, [rule.title])
                item.setData(0, _RULE, rule.id)
                item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.tree.expandAll()

    def _switch(self, item: QTreeWidgetItem) -> None:
        self._was_switched = True
        is_on = item.checkState(0) is Qt.CheckState.Checked
        if not self.session.do(triage.switch_rule, self.session.review, item.data(0, _RULE), is_on):
            self.refresh()

    def _filter(self, item: QTreeWidgetItem) -> None:
        if rule := item.data(0, _RULE):
            self.session.filter_only(rule=rule)

    def _open_menu(self, point: QPoint) -> None:
        item, session = self.tree.itemAt(point) or self.tree.currentItem(), self.session
        if not (rule := item.data(0, _RULE) if item else None):
            return
        menu, is_on = ActionMenu(self, session), rule not in session.findings.disabled
        menu.offer("Show its findings", lambda: session.filter_only(rule=rule))
        menu.offer("Settle all its findings…", lambda: settle_rule(self.window(), session, rule))
        menu.addSeparator()
        switch = partial(triage.switch_rule, session.review, rule, not is_on)
        menu.offer(f"Turn it {'off' if is_on else 'on'} in this project", switch)
        for tier, name in TIER_NAMES.items():
            if tier != session.findings.rules[rule].tier:
                menu.offer(f"Move it to {name}", partial(triage.move_rule, session.review, rule, tier))
        menu.open_at(self.tree.viewport().mapToGlobal(point))
