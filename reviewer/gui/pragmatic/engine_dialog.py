"""Chooses the engine, and tests a server."""

from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit, QRadioButton, QSpinBox, QWidget

from reviewer.analysis.worker import run_apart
from reviewer.detectors.pragmatic import settings as stored
from reviewer.detectors.pragmatic.assembly import try_server
from reviewer.detectors.pragmatic.knowledge.keys import KEY_VARIABLE, keep_key
from reviewer.detectors.pragmatic.knowledge.store import KEPT_DAYS, clear_caches
from reviewer.detectors.pragmatic.settings import EngineKind
from reviewer.gui.messages import reporting_errors
from reviewer.gui.tasks import run_task
from reviewer.gui.text import label
from reviewer.gui.widgets import Dialog, button, field, holding, named, row
from reviewer.model.errors import Cancelled, ReviewerError


class EngineDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Engine of the pragmatic check", "Save")
        self._settings = settings = stored.load_pragmatic_settings()
        self.built_in = QRadioButton("&Built in. It needs no key, and no text leaves this computer.")
        self.server = QRadioButton("An OpenAI-compatible &server, such as Ollama, llama.cpp, vLLM or OpenAI")
        self.address = field("Address", settings.address, "For Ollama: http://localhost:11434/v1")
        self.model = field("Model", settings.model)
        self.embedding_model = field("Embedding model", settings.embedding_model, "None: MiniLM on this computer")
        self.key = field("Key", placeholder="Leave it empty to keep the stored key, or if none is needed")
        self.key.setEchoMode(QLineEdit.EchoMode.Password)
        self.context = _number("Context window", stored.CONTEXT_TOKENS, settings.context_tokens, " tokens")
        self.input = _number("Embedding input", stored.EMBEDDING_TOKENS, settings.embedding_tokens, " tokens")
        self.timeout = _number("Time-out", stored.TIMEOUT_SECONDS, settings.timeout, " seconds")
        self.test_button = button("&Test", self._test)
        self.outcome = label("The test sends one fixed sentence, and none of your text.", "muted")
        self.forget = QCheckBox("As&k again before sending text to the servers that I allowed")
        self._cache = label(f"Replies and vectors stay on this computer for {KEPT_DAYS} days.", "muted")
        self._lay_out()

    def _lay_out(self) -> None:
        form = QFormLayout()
        form.setContentsMargins(24, 0, 0, 0)
        form.addRow("&Address", self.address)
        form.addRow("&Model", self.model)
        form.addRow("&Embedding model", self.embedding_model)
        form.addRow("Ke&y", self.key)
        form.addRow("", label(f"It goes into the system's keyring. {KEY_VARIABLE} overrides it.", "muted"))
        form.addRow("Context &window", self.context)
        form.addRow("Embedding &input", self.input)
        form.addRow("Time-&out", self.timeout)
        form.addRow(self.test_button, self.outcome)
        details = holding(form)
        details.setEnabled(False)
        self.server.toggled.connect(details.setEnabled)
        cache = row(self._cache, button("Delete them now", self._clear, "link"))
        cache.setStretch(0, 1)
        self.lay_out(self.built_in, self.server, details, self.forget, cache)
        self.forget.setVisible(bool(self._settings.trusted))
        (self.server if self._settings.uses_server else self.built_in).setChecked(True)
        self.setMinimumWidth(660)

    def _changes(self) -> dict[str, Any]:
        return {
            "engine": EngineKind.SERVER if self.server.isChecked() else EngineKind.BUILT_IN,
            "address": self.address.text().strip(),
            "model": self.model.text().strip(),
            "embedding_model": self.embedding_model.text().strip(),
            "context_tokens": self.context.value(),
            "embedding_tokens": self.input.value(),
            "timeout": self.timeout.value(),
        } | ({"trusted": ()} if self.forget.isChecked() else {})

    def _test(self) -> None:
        settings, key = replace(self._settings, **self._changes()), self.key.text().strip() or None
        try:
            said = run_task(
                self, "Asking the server", lambda progress: run_apart(try_server, settings, key, progress=progress)
            )
        except Cancelled:
            said = "The test was cancelled."
        except ReviewerError as error:
            said = str(error)
        self.outcome.setText(said)

    def _clear(self) -> None:
        with reporting_errors(self):
            clear_caches()
            self._cache.setText("The stored replies and vectors are deleted.")

    def accept(self) -> None:
        with reporting_errors(self):
            settings = stored.checked_settings(replace(self._settings, **self._changes()))
            if settings.uses_server and (key := self.key.text().strip()):
                keep_key(settings.address, key)
            stored.change_pragmatic_settings(**self._changes())
            super().accept()


def _number(name: str, bounds: tuple[int, int], value: int, unit: str) -> QSpinBox:
    return named(QSpinBox(minimum=bounds[0], maximum=bounds[1], value=value, suffix=unit), name)
