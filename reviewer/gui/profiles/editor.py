"""The dialog that edits a draft of the profile. Nothing reaches the project until it is accepted."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from reviewer.gui.messages import choose, reporting_errors
from reviewer.gui.profiles.blacklist_page import BlacklistPage
from reviewer.gui.profiles.files import ProfileFiles
from reviewer.gui.profiles.general_page import GeneralPage
from reviewer.gui.profiles.glossary_page import GlossaryPage
from reviewer.gui.profiles.import_page import ImportPage
from reviewer.gui.profiles.page import ProfilePage
from reviewer.gui.profiles.rules_page import RulesPage
from reviewer.gui.profiles.team_page import TeamPage
from reviewer.gui.profiles.words_page import WordsPage
from reviewer.gui.text import label, tooltip
from reviewer.gui.widgets import Dialog, DropDown, button, column, named, row
from reviewer.model.profile import Profile
from reviewer.model.row import Document
from reviewer.model.specification import ImportChoices, Source
from reviewer.profiles.shipped import NAMES, shipped_profile, summary, with_shipped
from reviewer.profiles.writing import checked
from reviewer.review.review import Review

_KEPT = "Your blacklist, glossary, word lists and team rules are kept."


class ProfileEditor(Dialog):
    def __init__(self, parent: QWidget, review: Review, document: Document | None) -> None:
        """`document` is the one in sight, whose import choices are on offer."""
        super().__init__(parent, "Profile", "Use this profile")
        self._draft = self._original = review.state.profile
        self._files = ProfileFiles(review)

        def sources() -> list[Source]:
            return [Source(each.name, review.source(each)) for each in review.state.documents.values()]

        self.general, self.rules, self.words = GeneralPage(), RulesPage(), WordsPage()
        self.blacklist, self.glossary = BlacklistPage(), GlossaryPage(sources, self._files.folder)
        self.team, self.reading = TeamPage(), ImportPage(document.choices if document else ImportChoices())
        self._pages = (self.general, self.rules, self.words, self.blacklist, self.glossary, self.team, self.reading)
        self._page: ProfilePage = self.general
        self._page.show_profile(self._draft)
        self.tabs = named(QTabWidget(), "Parts of the profile")
        for page in self._pages:
            self.tabs.addTab(page, page.title)
        self.tabs.currentChanged.connect(self._turn)

        self.shipped = DropDown("Shipped profiles")
        self.shipped.setPlaceholderText("Choose a convention…")
        self.shipped.setMinimumWidth(200)
        for number, name in enumerate(NAMES):
            self.shipped.addItem(shipped_profile(name).name)
            self.shipped.setItemData(number, tooltip(summary(name)), Qt.ItemDataRole.ToolTipRole)
        self.shipped.activated.connect(self._follow_shipped)
        self.status = label(role="muted")
        self._show_convention()
        files = (button("L&oad…", self.load), button("&Save as…", self.save))
        self.lay_out(column(row(label("Start from", wrap=False), self.shipped, None, *files), self.status), self.tabs)
        self.resize(820, 560)

    def profile(self) -> Profile:
        self._draft = self._page.applied_to(self._draft)
        return self._draft

    def load(self) -> None:
        with reporting_errors(self):
            if loaded := self._files.load(self, self.profile()):
                self._use(loaded)
                self.status.setText(f"Loaded “{loaded.name}”. The project's blacklist and glossary were added to it.")

    def save(self) -> None:
        with reporting_errors(self):
            if target := self._files.save(self, self.profile()):
                self.status.setText(f"Saved as {target}.")

    def accept(self) -> None:
        with reporting_errors(self):
            checked(self.profile())
            super().accept()

    def reject(self) -> None:
        if self.profile() == self._original or choose(self, "The profile has changed.", "Discard the changes") == 0:
            super().reject()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter in a field that adds to a list must not also close the dialog."""
        adds = self.focusWidget() in (self.blacklist.phrase, self.glossary.term, self.glossary.definition)
        if not (adds and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)):
            super().keyPressEvent(event)

    def _follow_shipped(self, number: int) -> None:
        self._use(with_shipped(self.profile(), NAMES[number]))
        self.status.setText(f"{summary(NAMES[number])} {_KEPT}")

    def _use(self, profile: Profile) -> None:
        self._draft = profile
        self._page.show_profile(profile)
        self._show_convention()

    def _show_convention(self) -> None:
        number = self.shipped.findText(self._draft.name)
        self.shipped.setCurrentIndex(number)
        self.status.setText(summary(NAMES[number]) if number >= 0 else "")

    def _turn(self, number: int) -> None:
        profile, self._page = self.profile(), self._pages[number]
        self._page.show_profile(profile)
