"""The dialogs and notices for labels from a file, and for the project's model."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from reviewer.detectors.classifier.model import ClassifierModel
from reviewer.detectors.classifier.model_file import SUFFIX
from reviewer.detectors.classifier.trial import Trial
from reviewer.gui.file_dialogs import ask_for_source, ask_for_target
from reviewer.gui.messages import choose, inform
from reviewer.gui.session import Notice
from reviewer.gui.tasks import run_task
from reviewer.gui.workbench import Workbench
from reviewer.model.errors import ReviewerError
from reviewer.review.classifying import learning, models
from reviewer.review.classifying.scores import Scores


class Teaching:
    def __init__(self, workbench: Workbench, scores: Scores, model_changed: Callable[[], None]) -> None:
        self._workbench = workbench
        self._review = workbench.review
        self._scores = scores
        self._model_changed = model_changed

    def offer(self, trial: Trial) -> None:
        if trial.is_better:
            accept = ("Use the new model", partial(self._accept, trial.model, self._scores.model))
            self._workbench.session.noticed.emit(Notice(trial.summary, (accept,)))
        else:
            self._workbench.session.noticed.emit(
                Notice(f"{trial.summary} The current model stays; more labels may help.")
            )

    def import_labels(self) -> None:
        from reviewer.review.classifying.label_file import read_labels, take_labels

        if path := self._ask_for_file(
            "Import labels", "Spreadsheets", ".xlsx", ".xlsm", ".xls", ".ods", ".csv", ".tsv"
        ):
            entries = run_task(self._workbench, f"Reading {path.name}", partial(read_labels, path))
            inform(self._workbench, self._workbench.session.store(take_labels, self._review, entries, path.name))

    def take_back(self) -> None:
        title = "the model that cannot be read" if self._scores.problem else self._scores.model.title
        question = f"Take back {title}? The project returns to the model before it. Your labels stay."
        if not models.stored_models(self._review) or choose(self._workbench, question, "Take it back") is not None:
            self._workbench.session.store(models.take_back, self._review)
            self._use_stored()

    def export_model(self) -> None:
        models.shareable_model(self._review)
        proposal = self._review.file.path.with_suffix(SUFFIX)
        if target := ask_for_target(self._workbench, "Export the model", proposal, "Classifier models"):
            inform(self._workbench, models.export_model(self._review, target))

    def import_model(self) -> None:
        if path := self._ask_for_file("Import a model", "Classifier models", SUFFIX):
            self._workbench.session.store(models.take_up, self._review, models.read_model(path))
            self._use_stored()

    def _accept(self, model: ClassifierModel, rival: ClassifierModel) -> None:
        if self._scores.model != rival:
            raise ReviewerError("The project's model has changed since this one was tested against it. Train again.")
        learning.accept(self._review, model)
        self._use_stored()

    def _use_stored(self) -> None:
        self._scores.reload_model()
        self._model_changed()
        self._workbench.session.status_message.emit(
            self._scores.problem or f"The project now uses {self._scores.model.title}."
        )

    def _ask_for_file(self, title: str, kind: str, *suffixes: str) -> Path | None:
        return ask_for_source(self._workbench, title, self._review.file.path.parent, kind, suffixes)
