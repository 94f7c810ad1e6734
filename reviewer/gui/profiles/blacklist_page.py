"""The phrases that are never flagged."""

from dataclasses import replace

from reviewer.gui.explanations import family_names
from reviewer.gui.profiles.page import ProfilePage
from reviewer.gui.tables import LinesTable
from reviewer.gui.widgets import DropDown, button, column, field, row
from reviewer.model.finding import normal_phrase
from reviewer.model.profile import BlacklistEntry, Profile
from reviewer.review.rulebook import rules_in


class BlacklistPage(ProfilePage):
    title = "&Blacklist"

    def __init__(self) -> None:
        super().__init__()
        self._entries: list[BlacklistEntry] = []
        self._titles: dict[str | None, str] = {}
        self.table = LinesTable("Blacklist", {"Phrase": 0, "Never flagged by": 280}, "No phrase is on the blacklist.")
        self.phrase = field("Phrase", placeholder="A phrase that is never to be flagged")
        self.family = DropDown("Never flagged by")
        self.phrase.returnPressed.connect(self.add)
        controls = row(self.phrase, self.family, button("Add", self.add), button("Remove selected", self.remove))
        self.setLayout(column(self.table, controls, margin=9))

    def show_profile(self, profile: Profile) -> None:
        self._entries = list(profile.blacklist)
        self._titles = family_names(rules_in(profile).values())
        self.family.clear()
        self.family.addItems(list(self._titles.values()))
        self._show()

    def applied_to(self, profile: Profile) -> Profile:
        self.add()  # what is typed and not yet added
        return replace(profile, blacklist=tuple(self._entries))

    def add(self) -> None:
        entry = BlacklistEntry(normal_phrase(self.phrase.text()), list(self._titles)[self.family.currentIndex()])
        self.phrase.clear()
        if entry.phrase and entry not in self._entries:
            self._entries.append(entry)
            self._show()
            self.table.scrollToBottom()

    def remove(self) -> None:
        gone = set(self.table.selected_lines())
        self._entries = [entry for number, entry in enumerate(self._entries) if number not in gone]
        self._show()

    def _show(self) -> None:
        self.table.show_lines(
            [(each.phrase, self._titles.get(each.family, each.family or "")) for each in self._entries]
        )
