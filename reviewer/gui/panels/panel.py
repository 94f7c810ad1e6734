"""The base of panels and pages: they do their work only while they can be seen."""

from PySide6.QtCore import QEvent, SignalInstance
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from reviewer.gui.session import Session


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
