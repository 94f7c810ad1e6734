"""D and C settle a finding at once. When one turns out to have begun a word, such as "done", it leaves no trace."""

from collections.abc import Mapping
from dataclasses import dataclass

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QObject, QTimer
from PySide6.QtGui import QAction, QKeyEvent

from reviewer.gui.grid.keys import Key
from reviewer.gui.grid.model import GridModel
from reviewer.gui.row_fitter import RowFitter
from reviewer.gui.session import Session
from reviewer.gui.tables import PlainTable
from reviewer.model.decision import JudgedFinding
from reviewer.project.file import Savepoint
from reviewer.review.state import Update

_PAUSE_MS = 1000  # letters that follow each other more closely belong together
_MOST_IN_A_WORD = 2  # as in "dc power"; more commands in a row are triage
_NO_TYPING = "Typing changes nothing in this column. F2 rewords the requirement, and D and C work after a pause."


@dataclass(frozen=True, slots=True)
class _Before:
    """How things stood before a letter."""

    savepoint: Savepoint
    finding: JudgedFinding
    is_finding_chosen: bool
    column: int
    selection: QItemSelection
    top: int  # of the row on the screen


class Letters(QObject):
    def __init__(
        self, table: PlainTable, model: GridModel, fitter: RowFitter, session: Session, actions: Mapping[str, QAction]
    ) -> None:
        super().__init__(table)
        self._table, self._model, self._fitter, self._session = table, model, fitter, session
        self._commands: dict[int, QAction] = {Key.Key_D: actions["dismiss"], Key.Key_C: actions["confirm"]}
        self._run: list[_Before] = []  # the commands since the last pause
        self._held: QAction | None = None
        self._is_in_word = False
        self._is_acting = False
        self.pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self.pause.timeout.connect(self._end)
        session.updated.connect(self._follow)

    def reset(self) -> None:
        self._run, self._held, self._is_in_word = [], None, False

    def take(self, event: QKeyEvent) -> None:
        session, command = self._session, None if event.modifiers() else self._commands.get(event.key())
        if command is None or self._is_in_word:
            if event.text().isalnum() and command is None and self._run:  # a stray space alone makes no word
                self._take_back(self._run[0 if len(self._run) <= _MOST_IN_A_WORD else -1])
            self._is_in_word, self._held = True, None
            session.status_message.emit(_NO_TYPING)
        elif session.finding is None:
            session.status_message.emit("This row has no finding to settle. F8 goes to the next.")
        elif session.needs_name:  # the dialog that asks for it would take the rest of a word for the answer
            self._held = self._held or command
        elif not event.isAutoRepeat():  # a key held down must not settle a page of findings
            self._run.append(self._before(session.finding))
            self._is_acting = True
            command.trigger()
            self._is_acting = False
        self.pause.start()

    def _follow(self, update: Update) -> None:
        if update.by_analyst and not self._is_acting:  # other work, as with a card's button, is never taken back
            self._run = []

    def _end(self) -> None:
        held = self._held
        self.reset()
        if held and self._table.hasFocus():
            held.trigger()

    def _before(self, finding: JudgedFinding) -> _Before:
        session, table, index = self._session, self._table, self._table.currentIndex()
        place = index.column(), table.selectionModel().selection(), table.rowViewportPosition(index.row())
        return _Before(session.review.file.savepoint(), finding, session.is_finding_chosen, *place)

    def _take_back(self, before: _Before) -> None:
        session, table = self._session, self._table
        self._run = []
        if before.savepoint != session.review.file.savepoint():
            session.attempt(session.review.roll_back, before.savepoint)
        session.go_to(key := before.finding.requirement, before.finding)
        session.is_finding_chosen = before.is_finding_chosen
        table.go_to_cell(self._model.numbers[key], before.column)
        table.selectionModel().select(before.selection, QItemSelectionModel.SelectionFlag.Select)
        self._fitter.scroll_to(self._model.numbers[key], before.top)
