"""Teaches the classifier from the window: labels, training in the background, and the project's models."""

from concurrent.futures import Future
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from reviewer.analysis.worker import Worker
from reviewer.detectors.classifier.detector import Classifier
from reviewer.detectors.classifier.model import ClassifierModel
from reviewer.detectors.classifier.model_file import SUFFIX
from reviewer.detectors.classifier.trial import Trial
from reviewer.detectors.detector import Changes
from reviewer.gui.dialogs.export import ask_for_export_target
from reviewer.gui.file_dialogs import ask_for_source
from reviewer.gui.messages import choose, inform
from reviewer.gui.session import Banner
from reviewer.gui.tasks import run_task
from reviewer.gui.text import label
from reviewer.gui.waker import Waker
from reviewer.gui.widgets import button, holding, row
from reviewer.gui.workbench import Workbench
from reviewer.model.errors import ReviewerError
from reviewer.review import teaching
from reviewer.review.label_file import read_labels, take_labels

_SPREADSHEETS = (".xlsx", ".xlsm", ".xls", ".ods", ".csv", ".tsv")


class ClassifierController(QObject):
    changed = Signal()  # the model, or whether one is being trained

    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self.session = session = workbench.session
        self.classifier = session.checker.scheduler.detector(Classifier)
        self.training: tuple[Worker, Future[Trial]] | None = None
        self.activity = holding(row(label("Training", wrap=False), button("Cancel", self._end_training, "link")))
        self._workbench, self._review = workbench, workbench.review
        self._suggested: set[str] = set()  # so that a suggestion can be skipped
        self._waker = Waker(self)
        self._waker.woken.connect(self._offer_model)
        workbench.status_line.add(self.activity)
        self.activity.hide()
        session.closing.connect(self._end_training)
        if self.classifier.problem:
            session.noticed.emit(Banner(self.classifier.problem, (("Take that model back", self.take_back),)))

    def need_model(self) -> None:
        self.session.fetch_models(self.classifier.title, self.classifier.models())

    def label(self, is_ambiguous: bool | None) -> None:
        current = self.session.row
        teaching.mark(
            self._review, self._workbench.grid.selected_keys() or ([current.key] if current else []), is_ambiguous
        )

    def go_to_suggestion(self) -> None:
        if not (rows := self.classifier.suggestions(1, self._suggested)):
            self._suggested.clear()
            rows = self.classifier.suggestions(1)
        if rows:
            self._suggested.add(rows[0].key)
            self.session.go_to(rows[0].key)
            self._workbench.show_grid()
        elif self.session.checker.scheduler.status(Classifier.origin).left:
            self.session.status_message.emit("The classifier has not finished yet.")
        else:
            self.session.status_message.emit("Every row has a label.")

    def import_labels(self) -> None:
        if path := self._ask_for_file("Import labels", "Spreadsheets", *_SPREADSHEETS):
            lines = run_task(self._workbench, f"Reading {path.name}", partial(read_labels, path))
            inform(self._workbench, self.session.store(take_labels, self._review, lines, path.name))

    def train(self) -> None:
        training = self.classifier.training()  # too few labels are explained before anything is fetched
        self.need_model()
        self._end_training()
        worker = Worker()
        self.training = worker, worker.submit(training)
        self.training[1].add_done_callback(lambda _: self._waker.wake())
        self.activity.show()
        self.changed.emit()

    def take_back(self) -> None:
        title = "the model that cannot be read" if self.classifier.problem else self.classifier.model.title
        question = f"Take back {title}? The project returns to the model before it. Your labels stay."
        if not teaching.stored_models(self._review) or choose(self._workbench, question, "Take it back") is not None:
            self.session.store(teaching.take_back, self._review)
            self._use_stored_model()

    def export_model(self) -> None:
        teaching.shareable_model(self._review)
        proposal = self._review.file.path.with_suffix(SUFFIX)
        if target := ask_for_export_target(
            self._workbench, self._review, "Export the model", proposal, "Classifier models"
        ):
            inform(self._workbench, teaching.export_model(self._review, target, force=True))

    def import_model(self) -> None:
        if path := self._ask_for_file("Import a model", "Classifier models", SUFFIX):
            self.session.store(teaching.take_up, self._review, teaching.read_model(path))
            self._use_stored_model()

    def _offer_model(self) -> None:
        if not (self.training and (finished := self.training[1]).done()):
            return
        self._end_training()
        try:
            trial = finished.result()
        except ReviewerError as error:
            self.session.noticed.emit(Banner(f"The training stopped. {error}"))
            return
        if trial.is_better:
            accept = ("Use the new model", partial(self._accept, trial.model, self.classifier.model))
            self.session.noticed.emit(Banner(trial.summary, (accept,)))
        else:
            self.session.noticed.emit(Banner(f"{trial.summary} The current model stays; more labels may help."))

    def _end_training(self) -> None:
        if self.training:
            self.training[0].close()
            self.training = None
            self.activity.hide()
            self.changed.emit()

    def _accept(self, model: ClassifierModel, rival: ClassifierModel) -> None:
        if self.classifier.model != rival:
            raise ReviewerError("The project's model has changed since this one was tested against it. Train again.")
        teaching.accept(self._review, model)
        self._use_stored_model()

    def _use_stored_model(self) -> None:
        self._end_training()  # it was being tested against the model that has just gone
        self.classifier.load_model()
        self.session.checker.scheduler.follow(Changes())
        self.changed.emit()
        said = self.classifier.problem or f"The project now uses {self.classifier.model.title}."
        self.session.status_message.emit(said)

    def _ask_for_file(self, title: str, kind: str, *suffixes: str) -> Path | None:
        return ask_for_source(self._workbench, title, self._review.file.path.parent, kind, suffixes)
