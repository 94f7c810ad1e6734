"""Sets up and tests a model server, and chooses the engine that asks the questions."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit, QSpinBox, QWidget

from reviewer.analysis.worker import run_apart
from reviewer.detectors.pragmatic import settings as stored
from reviewer.detectors.pragmatic.assembly import try_server
from reviewer.detectors.pragmatic.knowledge.keys import KEY_VARIABLE, keep_key
from reviewer.detectors.pragmatic.knowledge.model_server import find_ollama
from reviewer.detectors.pragmatic.knowledge.store import clear_caches
from reviewer.detectors.pragmatic.settings import EngineKind
from reviewer.gui.messages import reporting_errors
from reviewer.gui.tasks import run_task
from reviewer.gui.text import label
from reviewer.gui.widgets import Dialog, DropDown, button, field, named, row
from reviewer.host.leftovers import KEPT_DAYS
from reviewer.model.errors import Cancelled, ReviewerError
from reviewer.model.wording import counted

_ABOUT = (
    "With a language model, such as one in Ollama, every confirmed finding offers “Suggest a rewrite”. Any "
    "OpenAI-compatible server will do. Without one, everything else works, and no text leaves this computer."
)


class EngineDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Model server", "Save")
        self._settings = settings = stored.load_pragmatic_settings()
        self.address = field("Address", settings.address, "None")
        self.find_button = button("&Find Ollama on this computer", lambda: self._try(self._find))
        self.model = DropDown("Model")
        self.model.setEditable(True)
        self.model.setCurrentText(settings.model)
        self.server = QCheckBox("Let it also ask the &questions of the pragmatic check")
        self.server.setChecked(settings.uses_server)
        self.embedding_model = field("Embedding model", settings.embedding_model, "None: MiniLM on this computer")
        self.key = field("Key", placeholder="Leave it empty to keep the stored key, or if none is needed")
        self.key.setEchoMode(QLineEdit.EchoMode.Password)
        self.context = _number("Context window", stored.CONTEXT_TOKENS, settings.context_tokens, " tokens")
        self.input = _number("Embedding input", stored.EMBEDDING_TOKENS, settings.embedding_tokens, " tokens")
        self.timeout = _number("Time-out", stored.TIMEOUT_SECONDS, settings.timeout, " seconds")
        self.test_button = button("&Test", lambda: self._try(self._test))
        self.outcome = label("The test sends one fixed sentence, and none of your text.", "muted")
        self.forget = QCheckBox("As&k again before sending text to the servers that I allowed")
        self._cache = label(f"Replies and vectors stay on this computer for {KEPT_DAYS} days.", "muted")
        self._lay_out()

    def _lay_out(self) -> None:
        form = QFormLayout()
        form.addRow("Address", row(self.address, self.find_button))
        form.addRow("&Model", self.model)
        form.addRow("Ke&y", self.key)
        form.addRow("", label(f"It goes into the system's keyring. {KEY_VARIABLE} overrides it.", "muted"))
        form.addRow("Context &window", self.context)
        form.addRow("Time-&out", self.timeout)
        form.addRow(self.server)
        form.addRow("&Embedding model", self.embedding_model)
        form.addRow("Embedding &input", self.input)
        form.addRow(self.test_button, self.outcome)
        for each in (self.embedding_model, self.input):
            each.setEnabled(self.server.isChecked())
            self.server.toggled.connect(each.setEnabled)
        cache = row(self._cache, button("Delete them now", self._clear, "link"))
        cache.setStretch(0, 1)
        self.lay_out(label(_ABOUT), form, self.forget, cache)
        self.forget.setVisible(bool(self._settings.trusted))
        self.setMinimumWidth(660)

    def _changes(self) -> dict[str, Any]:
        return {
            "engine": EngineKind.SERVER if self.server.isChecked() else EngineKind.BUILT_IN,
            "address": self.address.text().strip(),
            "model": self.model.currentText().strip(),
            "embedding_model": self.embedding_model.text().strip(),
            "context_tokens": self.context.value(),
            "embedding_tokens": self.input.value(),
            "timeout": self.timeout.value(),
        } | ({"trusted": ()} if self.forget.isChecked() else {})

    def _try(self, attempt: Callable[[], str]) -> None:
        try:
            self.outcome.setText(attempt())
        except (ReviewerError, Cancelled) as error:
            self.outcome.setText(str(error) or "Cancelled.")

    def _find(self) -> str:
        address, models = run_task(self, "Looking for Ollama", lambda _: find_ollama())
        self.address.setText(address)
        self.model.clear()
        self.model.addItems(models)
        return f"Ollama is running, with {counted(len(models), 'model')}."

    def _test(self) -> str:
        settings, key = replace(self._settings, **self._changes()).for_rewrites, self.key.text().strip() or None
        return run_task(self, "Asking the server", lambda step: run_apart(try_server, settings, key, progress=step))

    def _clear(self) -> None:
        with reporting_errors(self):
            clear_caches()
            self._cache.setText("The stored replies and vectors are deleted.")

    def accept(self) -> None:
        with reporting_errors(self):
            settings = stored.checked_settings(replace(self._settings, **self._changes()))
            if settings.has_server and (key := self.key.text().strip()):
                keep_key(settings.address, key)
            stored.change_pragmatic_settings(**self._changes())
            super().accept()


def _number(name: str, bounds: tuple[int, int], value: int, unit: str) -> QSpinBox:
    return named(QSpinBox(minimum=bounds[0], maximum=bounds[1], value=value, suffix=unit), name)
