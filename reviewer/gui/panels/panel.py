"""The bases of views, panels and the parts of a card. They do their work only while they can be seen."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from PySide6.QtCore import QEvent, SignalInstance
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from reviewer.gui.session import Session
from reviewer.gui.widgets import column
from reviewer.model.decision import JudgedFinding


class Panel(QWidget):
    def __init__(self, session: Session, *refreshed_by: SignalInstance) -> None:
        super().__init__()
        self.session = session
        self._is_stale = True
        for signal in refreshed_by:
            signal.connect(self.mark_stale)

    def refresh(self) -> None:
        raise NotImplementedError

    def mark_stale(self) -> None:
        self._is_stale = not self.isVisible()
        if not self._is_stale:
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        if self._is_stale:
            self._is_stale = False
            self.refresh()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() is QEvent.Type.PaletteChange and not self._is_stale:
            self.mark_stale()


class LazyTab(QWidget):
    """Builds its content when that is first shown or asked for, so that a review opens without it."""

    def __init__(self, make: Callable[[], QWidget]) -> None:
        super().__init__()
        self._make = make
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)  # no tab may widen the window
        self.setLayout(column())

    @cached_property
    def content(self) -> QWidget:
        made, layout = self._make(), self.layout()
        assert layout is not None
        layout.addWidget(made)
        self.setFocusProxy(made)
        made.show()
        return made

    def showEvent(self, event: QShowEvent) -> None:
        self.content.update()


class CardSection(QWidget):
    """A feature's part of the current finding's card. It hides itself where it has nothing to say."""

    def show_finding(self, judged: JudgedFinding) -> None:
        raise NotImplementedError


@dataclass(frozen=True, slots=True)
class CardAction:
    """A link on the current finding's card. `text` gives "" for a finding that it does not apply to."""

    text: Callable[[JudgedFinding], str]
    run: Callable[[JudgedFinding], object]
    icon: str
