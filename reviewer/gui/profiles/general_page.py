"""The profile's name and the form of its sentences."""

from dataclasses import replace

from PySide6.QtWidgets import QCheckBox, QFormLayout

from reviewer.gui.profiles.page import PhrasesBox, ProfilePage
from reviewer.gui.text import label
from reviewer.gui.widgets import DropDown, column, field
from reviewer.model.profile import Profile, Template

_TEMPLATES = {
    Template.FREE: "Free: any sentence with an obligation word",
    Template.EARS: "EARS: When …, the system shall …",
    Template.RUPP: "Rupp: The system shall provide … with the ability to …",
    Template.USER_STORY: "User story: As a …, I want …, so that …",
    Template.CHECKLIST: "Checklist: Verify that …",
}


class GeneralPage(ProfilePage):
    title = "&General"

    def __init__(self) -> None:
        super().__init__()
        self.name = field("Name")
        self.template = DropDown("Template", _TEMPLATES.values())
        self.obligation_words = PhrasesBox("Obligation words")
        self.obligation_words.setFixedHeight(150)
        self.flag_every_row = QCheckBox("Flag every row, even when the whole document follows another convention")
        form = QFormLayout()
        form.addRow("Name", self.name)
        form.addRow("Template", self.template)
        form.addRow("Obligation words", self.obligation_words)
        form.addRow("", label("These make a sentence binding. Fixes offer the first.", "muted"))
        form.addRow("", self.flag_every_row)
        self.setLayout(column(form, None, margin=9))

    def show_profile(self, profile: Profile) -> None:
        self.name.setText(profile.name)
        self.template.setCurrentIndex(list(_TEMPLATES).index(profile.template))
        self.obligation_words.show_phrases(profile.obligation_words)
        self.flag_every_row.setChecked(profile.flag_every_row)

    def applied_to(self, profile: Profile) -> Profile:
        return replace(
            profile,
            name=self.name.text().strip() or profile.name,
            template=list(_TEMPLATES)[self.template.currentIndex()],
            obligation_words=self.obligation_words.phrases(),
            flag_every_row=self.flag_every_row.isChecked(),
        )
