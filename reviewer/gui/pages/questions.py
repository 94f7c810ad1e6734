"""The Tier 3 questions, by section or owner: reworded, chosen for sending, and answered."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QRect, Qt
from PySide6.QtGui import QColor, QFocusEvent, QFont, QKeyEvent
from PySide6.QtWidgets import QCheckBox, QHeaderView

from reviewer.formats.writing.labels import is_asked
from reviewer.gui.panels.outline import section_title
from reviewer.gui.panels.panel import Panel
from reviewer.gui.row_fitter import RowFitter
from reviewer.gui.session import Session
from reviewer.gui.tables import ROOT, Index, PlainTable, Role
from reviewer.gui.text import label, tooltip
from reviewer.gui.theme import colours
from reviewer.gui.widgets import DropDown, button, column, row
from reviewer.model.decision import JudgedFinding
from reviewer.model.wording import counted
from reviewer.review import triage
from reviewer.review.editing import cleaned
from reviewer.review.matching import is_same

GROUP, SEND, ID, QUESTION, OWNER, ANSWER = range(6)
_HEADERS = {SEND: "Send", ID: "ID", QUESTION: "Question", OWNER: "Owner", ANSWER: "Answer"}
_REMARKS = {QUESTION: "question", OWNER: "owner"}
_WHEN_EMPTY = "There are no open questions here.\nTo ask your own, select a requirement and press Ctrl+M."


class QuestionsModel(QAbstractTableModel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.questions: list[tuple[str, JudgedFinding]] = []
        self.grouping = "Section"
        self._session = session

    def reload(self, grouping: str, only_chosen: bool) -> None:
        session, groups = self._session, dict[str, list[JudgedFinding]]()
        for judged in session.findings.everywhere():
            if judged.finding.tier == 3 and is_asked(judged) and (judged.remarks.send or not only_chosen):
                asked_of = session.state.rows[judged.requirement]
                section = (asked_of.document, asked_of.imported.section)
                name = section_title(session, section) if grouping == "Section" else judged.remarks.owner
                groups.setdefault(name, []).append(judged)
        names = list(groups) if grouping == "Section" else sorted(groups, key=lambda name: (not name, name.casefold()))
        questions = [(name or "No owner", judged) for name in names for judged in groups[name]]
        is_alike = len(questions) == len(self.questions) and grouping == self.grouping
        if is_alike and all(is_same(new[1], old[1]) for new, old in zip(questions, self.questions, strict=True)):
            self.questions = questions  # the view repaints; a reset would close its editor
            return
        self.beginResetModel()
        self.questions, self.grouping = questions, grouping
        self.endResetModel()

    def text_at(self, number: int, place: int) -> str:
        group, judged = self.questions[number]
        if place == GROUP:
            return group if number == 0 or self.questions[number - 1][0] != group else ""
        asked_of = self._session.state.rows.get(judged.requirement)
        texts = {ID: asked_of.id if asked_of else "", QUESTION: judged.question or "", ANSWER: judged.answer}
        return texts.get(place, getattr(judged.remarks, _REMARKS[place]) if place in _REMARKS else "")

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.questions)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(_HEADERS) + 1

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        is_wanted = role == Role.DisplayRole and orientation is Qt.Orientation.Horizontal
        return _HEADERS.get(section, self.grouping) if is_wanted else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        extra = {SEND: Qt.ItemFlag.ItemIsUserCheckable} | dict.fromkeys(_REMARKS, Qt.ItemFlag.ItemIsEditable)
        return super().flags(index) | extra.get(index.column(), Qt.ItemFlag.NoItemFlags)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        judged, place = self.questions[index.row()][1], index.column()
        if role in (Role.DisplayRole, Role.EditRole):
            return self.text_at(index.row(), place)
        if role == Role.CheckStateRole and place == SEND:
            return Qt.CheckState.Checked if judged.remarks.send else Qt.CheckState.Unchecked
        if role == Role.ToolTipRole and judged.requirement in self._session.state.rows:
            return tooltip(self._session.state.rows[judged.requirement].text)
        if role == Role.ForegroundRole and place == ID:
            return QColor(colours().muted)
        if role == Role.FontRole and place == GROUP:
            font = QFont()
            font.setWeight(QFont.Weight.DemiBold)
            return font
        return None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if role == Role.CheckStateRole:
            return self.change([index.row()], send=Qt.CheckState(value) is Qt.CheckState.Checked)
        if value == self.text_at(index.row(), index.column()):
            return True
        return self.change([index.row()], **{_REMARKS[index.column()]: cleaned(value).strip()})

    def change(self, numbers: list[int], **remarks: object) -> bool:
        session = self._session
        saved = session.attempt(triage.remark, session.review, [self.questions[n][1] for n in numbers], **remarks)
        for number in numbers:
            group, old = self.questions[number]
            self.questions[number] = (
                group,
                next((j for j in session.findings.of(old.requirement) if is_same(j, old)), old),
            )
        if numbers:
            self.dataChanged.emit(self.index(min(numbers), 0), self.index(max(numbers), ANSWER))
        return saved


class _QuestionsTable(PlainTable):
    def __init__(self, questions: QuestionsModel) -> None:
        super().__init__("Questions", _WHEN_EMPTY)
        self._questions = questions
        self.setModel(questions)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        current = self.currentIndex()
        if event.key() == Qt.Key.Key_Space and current.isValid():
            is_chosen = self._questions.questions[current.row()][1].remarks.send
            self._questions.change(self.selected_lines() or [current.row()], send=not is_chosen)
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Qt would make the first question current, and the grid would lose its place."""
        self.viewport().update()

    def finish_typing(self) -> None:
        if self.state() is PlainTable.State.EditingState:
            self.setFocus()  # an editor commits when it loses the focus


class QuestionsPage(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session, session.counts_changed)
        self.model = QuestionsModel(session)
        self.table = _QuestionsTable(self.model)
        self.table.setProperty("role", "flush")
        for place, width in {GROUP: 120, SEND: 48, ID: 90, OWNER: 84, ANSWER: 150}.items():
            self.table.setColumnWidth(place, width)
        self.table.horizontalHeader().setSectionResizeMode(QUESTION, QHeaderView.ResizeMode.Stretch)
        self._fitter = RowFitter(self.table, self._height_of)
        self.grouping = DropDown("Group by", ["Section", "Owner"])
        self._only_chosen = QCheckBox("Chosen only")
        self._count = label(role="muted", wrap=False)
        choose = button("Choose selected", lambda: self.model.change(self.table.selected_lines(), send=True))
        choose.setToolTip("Chosen questions become comments in the Word copy (Space)")
        tools = row(
            label("Group by", wrap=False), self.grouping, self._only_chosen, choose, None, self._count, margin=8
        )
        self.setLayout(column(tools, self.table, spacing=0))
        self.setFocusProxy(self.table)
        self.grouping.currentIndexChanged.connect(self.mark_stale)
        self._only_chosen.toggled.connect(self.mark_stale)
        self.table.selectionModel().currentRowChanged.connect(self._make_current)
        session.finish_typing.connect(self.table.finish_typing)

    def refresh(self) -> None:
        if self.table.state() is PlainTable.State.EditingState:
            return  # saving the edit brings another refresh
        place, position = self.table.currentIndex(), self.table.verticalScrollBar().value()
        number, column_number = place.row(), place.column()
        self.model.reload(self.grouping.currentText(), self._only_chosen.isChecked())
        if not self.table.currentIndex().isValid() and number >= 0:
            self.table.verticalScrollBar().setValue(position)
            self.table.setCurrentIndex(self.model.index(min(number, len(self.model.questions) - 1), column_number))
        remarks = [judged.remarks for _, judged in self.model.questions]
        chosen, answered = sum(each.send for each in remarks), sum(bool(j.answer) for _, j in self.model.questions)
        self._count.setText(f"{counted(len(remarks), 'question')}, {chosen:,} chosen, {answered:,} answered")
        self._fitter.invalidate()
        self.table.viewport().update()

    def _height_of(self, number: int) -> int:
        def height(place: int) -> int:
            room = QRect(0, 0, self.table.columnWidth(place) - 14, 0)
            return (
                self.table.fontMetrics()
                .boundingRect(room, Qt.TextFlag.TextWordWrap, self.model.text_at(number, place))
                .height()
            )

        return max(map(height, (GROUP, QUESTION, ANSWER))) + 14

    def _make_current(self, index: Index) -> None:
        if index.isValid():
            judged = self.model.questions[index.row()][1]
            self.session.go_to(judged.requirement, judged)
