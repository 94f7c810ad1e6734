"""What the editor's pages share."""

from collections.abc import Iterable

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from reviewer.gui.widgets import DropDown
from reviewer.model.finding import TIER_NAMES
from reviewer.model.profile import Profile


class ProfilePage(QWidget):
    """Edits one part of a profile. Only the page in sight holds changes, so pages need not know of each other."""

    title = ""

    def show_profile(self, profile: Profile) -> None:
        raise NotImplementedError

    def applied_to(self, profile: Profile) -> Profile:
        raise NotImplementedError


class PhrasesBox(QPlainTextEdit):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText("One to a line")
        self.setTabChangesFocus(True)
        self.setMinimumHeight(40)  # so that the editor fits a small screen

    def show_phrases(self, phrases: Iterable[str]) -> None:
        self.setPlainText("\n".join(phrases))

    def phrases(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(line.strip() for line in self.toPlainText().splitlines() if line.strip()))


def tier_box() -> DropDown:
    """Its index is the tier less one."""
    return DropDown("Tier", TIER_NAMES.values())
