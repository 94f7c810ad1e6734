"""What the analyst is asked before anything is sent."""

from PySide6.QtWidgets import QCheckBox, QWidget

from reviewer.detectors.pragmatic.consent import Disclosure, trust
from reviewer.gui.text import label
from reviewer.gui.widgets import Dialog
from reviewer.model.errors import Cancelled


class ConsentDialog(Dialog):
    """Enter means Cancel, so that nothing is sent out of habit."""

    def __init__(self, parent: QWidget, text: str, *, can_remember: bool) -> None:
        super().__init__(parent, "Send this?", "Send")
        self.text = label(text)
        self.remember = QCheckBox("&Do not ask again for this server, in any project")
        self.lay_out(self.text, self.remember)
        self.remember.setVisible(can_remember)
        self.setMinimumWidth(520)
        self.accept_button.setDefault(False)
        cancel = self.buttons.button(self.buttons.StandardButton.Cancel)
        cancel.setDefault(True)
        cancel.setFocus()


def obtain_consent(parent: QWidget, disclosure: Disclosure | None) -> None:
    """Return only if the analyst agrees."""
    if disclosure:
        dialog = ConsentDialog(parent, disclosure.message, can_remember=True)
        if not dialog.run():
            raise Cancelled
        if dialog.remember.isChecked():
            trust(disclosure.recipient)
