"""The user's own preferences."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QFormLayout, QWidget

from reviewer.gui.messages import reporting_errors
from reviewer.gui.text import label
from reviewer.gui.theme import apply_theme
from reviewer.gui.widgets import Dialog, DropDown, button, field, row
from reviewer.host.settings import analyst_name, change_settings, load_settings
from reviewer.language.models import ENGLISH, find_model
from reviewer.model.errors import ReviewerError

_THEMES = {"system": "Follow the system", "light": "Light", "dark": "Dark"}


class SettingsDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Settings", "Save")
        settings = load_settings()
        self.analyst = field("Your name", settings.analyst, analyst_name())
        self.theme = DropDown("Theme")
        for choice, name in _THEMES.items():
            self.theme.addItem(name, choice)
        self.theme.setCurrentIndex(max(0, self.theme.findData(settings.theme)))
        self.models = field("Models folder", settings.models_folder, "Download them once")
        form = QFormLayout()
        form.addRow("Your &name", self.analyst)
        form.addRow("", label("It stands on your decisions and on comments in exported documents.", "muted"))
        form.addRow("&Theme", self.theme)
        form.addRow("Models folder", row(self.models, button("&Browse…", self._browse)))
        form.addRow("", label("For a computer with no network: a copy of another computer's models folder.", "muted"))
        self.lay_out(form)
        self.setMinimumWidth(600)

    def _browse(self) -> None:
        self.models.setText(QFileDialog.getExistingDirectory(self, "Models folder") or self.models.text())

    def accept(self) -> None:
        with reporting_errors(self):
            folder = self.models.text().strip()
            if folder and find_model(ENGLISH, Path(folder)) is None:
                raise ReviewerError(
                    f"The folder {folder} does not hold {ENGLISH.folder_name}. Copy that into it first."
                )
            change_settings(analyst=self.analyst.text().strip(), theme=self.theme.currentData(), models_folder=folder)
            apply_theme(self.theme.currentData())
            super().accept()
