"""Every rule with its switch and its numbers of findings. Those that found something come first."""

from collections import Counter
from functools import partial

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyledItemDelegate, QStyleOptionViewItem

from reviewer.gui.dialogs.settle_many import settle_rule
from reviewer.gui.explanations import accuracy_of
from reviewer.gui.finding_menu import ActionMenu, offer_in_full
from reviewer.gui.icons import tier_icon
from reviewer.gui.panels.panel import Panel
from reviewer.gui.session import Session
from reviewer.gui.tables import Index
from reviewer.gui.text import label, tooltip
from reviewer.gui.theme import colours
from reviewer.gui.widgets import column, plain_list
from reviewer.model.decision import State
from reviewer.model.finding import TIER_NAMES
from reviewer.review import triage
from reviewer.review.rulebook import track_record

_RULE = Qt.ItemDataRole.UserRole
_WRAP = Qt.TextFlag.TextWordWrap
_TICK_AND_ICON, _BESIDE_TEXT = 46, 68  # pixels; the second with the scroll bar
_TICKS = {True: Qt.CheckState.Checked, False: Qt.CheckState.Unchecked}


class _TitleAndCounts(QStyledItemDelegate):
    """Qt measures a wrapped entry without its tick and icon, and so cuts it short. The counts stand muted below."""

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        option.text = ""

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        width = option.widget.width() - _BESIDE_TEXT
        return QSize(width, option.fontMetrics.boundingRect(0, 0, width, 0, _WRAP, index.data()).height())

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        title, _, counts = index.data().partition("\n")
        room = option.rect.adjusted(_TICK_AND_ICON, 0, 0, 0)
        room.setWidth(option.widget.width() - _BESIDE_TEXT)
        painter.setPen(index.data(Qt.ItemDataRole.ForegroundRole).color())
        room.setTop(painter.drawText(room, _WRAP, title).bottom() + 1)
        painter.setPen(QColor(colours().muted))
        painter.drawText(room, _WRAP, counts)


class RulesPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session, session.counts_changed)
        self.items: dict[str, QListWidgetItem] = {}
        self._was_switched = False
        self.list = plain_list("Rules")
        self.list.setWordWrap(True)
        self.list.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.list.setProperty("role", "side")
        self.list.setItemDelegate(_TitleAndCounts(self.list))
        self.list.setIconSize(QSize(12, 12))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.customContextMenuRequested.connect(self._open_menu)
        self.list.itemChanged.connect(self._switch)
        self.list.itemPressed.connect(lambda: setattr(self, "_was_switched", False))
        self.list.itemClicked.connect(lambda item: None if self._was_switched else self._filter(item.data(_RULE)))
        self.list.itemActivated.connect(lambda item: self._filter(item.data(_RULE)))
        hint = label("Click a rule to see its findings. Right-click for more.", "muted")
        self.setLayout(column(self.list, column(hint, margin=8), spacing=0))
        self.setFocusProxy(self.list)

    def refresh(self) -> None:
        findings, look = self.session.findings, colours()
        counts = findings.counts(disabled_too=True, less_likely=True)
        shown, hidden, confirmed = Counter[str](), Counter[str](), Counter[str]()
        for kind, count in counts.items():
            (shown if kind.shown else hidden)[kind.rule] += count if kind.state is State.OPEN else 0
            confirmed[kind.rule] += count if kind.state is State.CONFIRMED else 0
        record = track_record(counts)
        self.list.blockSignals(True)
        self._list_rules(sorted(findings.rules, key=lambda rule: (rule not in shown, rule not in hidden)))
        for rule, item in self.items.items():
            info, is_on = findings.rules[rule], rule not in findings.disabled
            tally = {"open": shown[rule], "confirmed": confirmed[rule], "less likely": hidden[rule]}
            numbers = [f"{count:,} {name}".replace(" ", "\xa0") for name, count in tally.items() if count][:2]
            item.setText(f"{info.title}\n{', '.join(numbers)}" if is_on and numbers else info.title)
            item.setIcon(tier_icon(info.tier))
            item.setCheckState(_TICKS[is_on])
            item.setForeground(QColor(look.text if is_on and (shown[rule] or confirmed[rule]) else look.muted))
            here = "In this project: {:,} confirmed, {:,} dismissed.".format(*record[rule]) if rule in record else ""
            item.setToolTip(tooltip("\n".join(filter(None, (info.explanation, accuracy_of(info), here)))))
        self.list.blockSignals(False)

    def _list_rules(self, rules: list[str]) -> None:
        if rules != list(self.items):
            self.list.clear()
            self.items = {rule: QListWidgetItem(self.list) for rule in rules}
            for rule, item in self.items.items():
                item.setData(_RULE, rule)

    def _switch(self, item: QListWidgetItem) -> None:
        self._was_switched = True
        is_on = item.checkState() is Qt.CheckState.Checked
        if not self.session.do(triage.switch_rule, self.session.review, item.data(_RULE), is_on):
            self.refresh()

    def _filter(self, rule: str) -> None:
        """A rule with nothing but less likely findings would show an empty grid."""
        session = self.session
        kinds = {kind.shown for kind in session.findings.counts(less_likely=True) if kind.rule == rule}
        session.filter_only(rule=rule, show_less_likely=session.filter.show_less_likely or kinds == {False})

    def _open_menu(self, point: QPoint) -> None:
        item, session = self.list.itemAt(point) or self.list.currentItem(), self.session
        if item is None:
            return
        rule, menu = item.data(_RULE), ActionMenu(self, session)
        is_on = rule not in session.findings.disabled
        menu.offer("Show its findings", partial(self._filter, rule))
        menu.offer("Settle all its findings…", lambda: settle_rule(self.window(), session, rule))
        menu.addSeparator()
        offer_in_full(menu, session, rule)
        switch = partial(triage.switch_rule, session.review, rule, not is_on)
        menu.offer(f"Turn it {'off' if is_on else 'on'} in this project", switch)
        for tier, name in TIER_NAMES.items():
            if tier != session.findings.rules[rule].tier:
                menu.offer(f"Move it to {name}", partial(triage.move_rule, session.review, rule, tier))
        menu.open_at(self.list.viewport().mapToGlobal(point))
