"""The team's changes to the word lists, of which the units are one."""

from dataclasses import replace

from PySide6.QtWidgets import QPlainTextEdit

from reviewer.detectors.rules.vocabulary import purpose_of, shipped_words, word_list_names
from reviewer.gui.profiles.page import PhrasesBox, ProfilePage
from reviewer.gui.text import label
from reviewer.gui.widgets import column, named, plain_list, row
from reviewer.model.profile import Profile

# Where a list's own name is a grammarian's.
_TITLES = {
    "ambiguous-modifier": "Vague adverb or adjective",
    "combinator": "Joining word",
    "deictic-reference": "Reference by position",
    "duty-verb": "Action that needs an actor",
    "gradable-word": "Word of degree",
    "known-word": "Spelled right",
    "like-verb": "Verbs that mean the same",
    "non-verifiable-term": "Open end",
    "superfluous-infinitive": "Padding after “shall”",
    "term-modifier": "Start of a technical term",
    "verb-preposition": "Verb with its preposition",
}


def _title(name: str) -> str:
    return _TITLES.get(name) or name.replace("-", " ").capitalize()


class WordsPage(ProfilePage):
    title = "&Words and units"

    def __init__(self) -> None:
        super().__init__()
        self.names = sorted(word_list_names(), key=lambda name: (name != "units", _title(name)))
        self._added: dict[str, tuple[str, ...]] = {}
        self._removed: dict[str, tuple[str, ...]] = {}
        self._shown: str | None = None
        self.lists = plain_list("Word lists")
        self.lists.addItems([_title(name) for name in self.names])
        self.lists.setFixedWidth(self.lists.sizeHintForColumn(0) + 36)
        self.lists.setCurrentRow(0)
        self._purpose = label()
        self._shipped = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), "Shipped words")
        self.add, self.remove = PhrasesBox("Words to add"), PhrasesBox("Words to remove")
        changes = row(column(label("Add"), self.add), column(label("Remove"), self.remove))
        self.setLayout(row(self.lists, column(self._purpose, self._shipped, changes), margin=9, spacing=10))
        self.lists.currentRowChanged.connect(self._turn)

    def show_profile(self, profile: Profile) -> None:
        self._added, self._removed, self._shown = dict(profile.added_words), dict(profile.removed_words), None
        self._turn()

    def applied_to(self, profile: Profile) -> Profile:
        self._keep()
        return replace(profile, added_words=dict(self._added), removed_words=dict(self._removed))

    def _turn(self) -> None:
        self._keep()
        self._shown = name = self.names[self.lists.currentRow()]
        self._purpose.setText(purpose_of(name))
        self._shipped.setPlainText(", ".join(shipped_words(name)))
        self.add.show_phrases(self._added.get(name, ()))
        self.remove.show_phrases(self._removed.get(name, ()))

    def _keep(self) -> None:
        for changes, box in ((self._added, self.add), (self._removed, self.remove)):
            if self._shown and box.phrases():
                changes[self._shown] = box.phrases()
            elif self._shown:
                changes.pop(self._shown, None)
