"""The classifier in the window: ordering by risk, training in the background, and the project's models."""

from concurrent.futures import Future
from functools import partial

from PySide6.QtCore import QObject

from reviewer.analysis.worker import Worker
from reviewer.detectors.classifier.detector import RISK_COLUMN, Classifier
from reviewer.detectors.classifier.model import ClassifierModel
from reviewer.detectors.classifier.model_file import SUFFIX
from reviewer.detectors.classifier.trial import Trial
from reviewer.detectors.detector import Changes
from reviewer.gui.classifier.learner import Learner
from reviewer.gui.file_dialogs import ask_for_source
from reviewer.gui.messages import choose, inform
from reviewer.gui.session import Banner
from reviewer.gui.text import label
from reviewer.gui.waker import Waker
from reviewer.gui.widgets import button, holding, row
from reviewer.gui.workbench import Workbench
from reviewer.model.errors import ReviewerError
from reviewer.review import teaching
from reviewer.review.columns import COMPUTED_PREFIX

_RISK = COMPUTED_PREFIX + RISK_COLUMN


class ClassifierController(QObject):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self.session = session = workbench.session
        self.classifier = session.checker.scheduler.detector(Classifier)
        self.training: tuple[Worker, Future[Trial]] | None = None
        self.activity = holding(row(label("Training", wrap=False), button("Cancel", self._end_training, "link")))
        self._workbench, self._review = workbench, workbench.review
        self.learner = Learner(workbench)
        self._waker = Waker(self)
        self._waker.woken.connect(self._offer_model)
        workbench.status_line.add(self.activity)
        self.activity.hide()
        self._is_order_wanted = False
        session.progress_changed.connect(self._offer_order)
        session.closing.connect(self._end_training)
        if self.classifier.problem:
            session.noticed.emit(Banner(self.classifier.problem, (("Take that model back", self.take_back),)))

    def need_model(self) -> None:
        self.session.fetch_models(self.classifier.title, self.classifier.models())

    def order_by_risk(self) -> None:
        """If some rows have no rating yet, it is offered again once they have: nothing moves by itself."""
        self.need_model()
        grid, status = self._workbench.grid, self.session.checker.scheduler.status(Classifier.origin)
        self._is_order_wanted = bool(status.left or status.is_busy or self.session.checker.is_busy)
        if self._is_order_wanted:
            self.session.resume_checking(Classifier.origin)
            self.session.status_message.emit("The rows are still being rated. You will be told when they are ready.")
        else:
            self._workbench.show_grid()
            grid.columns.show_column(_RISK, True)
            grid.rows.sort_by(_RISK, descending=True)
            grid.columns.scroll_to(grid.rows.column_number(_RISK))

    def train(self) -> None:
        training = self.classifier.training()  # too few labels are explained before anything is fetched
        self.need_model()
        self._end_training()
        worker = Worker()
        self.training = worker, worker.submit(training)
        self.training[1].add_done_callback(lambda _: self._waker.wake())
        self.activity.show()

    def take_back(self) -> None:
        title = "the model that cannot be read" if self.classifier.problem else self.classifier.model.title
        question = f"Take back {title}? The project returns to the model before it. Your decisions stay."
        if not teaching.stored_models(self._review) or choose(self._workbench, question, "Take it back") is not None:
            self.session.store(teaching.take_back, self._review)
            self._use_stored_model()

    def export_model(self) -> None:
        from reviewer.gui.dialogs.export import ask_for_export_target  # a review opens sooner without the writers

        teaching.shareable_model(self._review)
        proposal = self._review.file.path.with_suffix(SUFFIX)
        if target := ask_for_export_target(
            self._workbench, self._review, "Export the model", proposal, "Classifier models"
        ):
            inform(self._workbench, teaching.export_model(self._review, target, force=True))

    def import_model(self) -> None:
        folder = self._review.file.path.parent
        if path := ask_for_source(self._workbench, "Import a model", folder, "Classifier models", (SUFFIX,)):
            self.session.store(teaching.take_up, self._review, teaching.read_model(path))
            self._use_stored_model()

    def _offer_order(self) -> None:
        if self._is_order_wanted:
            status = self.session.checker.scheduler.status(Classifier.origin)
            if not (status.left or status.is_busy or self.session.checker.is_busy):
                self._is_order_wanted = False
                self.session.noticed.emit(Banner("Every row is rated.", (("Order by risk", self.order_by_risk),)))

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
            self.session.noticed.emit(Banner(f"{trial.summary} The current model stays; settling more rows may help."))

    def _end_training(self) -> None:
        if self.training:
            self.training[0].close()
            self.training = None
            self.activity.hide()

    def _accept(self, model: ClassifierModel, rival: ClassifierModel) -> None:
        if self.classifier.model != rival:
            raise ReviewerError("The project's model has changed since this one was tested against it. Train again.")
        teaching.accept(self._review, model)
        self._use_stored_model()

    def _use_stored_model(self) -> None:
        self._end_training()  # it was being tested against the model that has just gone
        self.classifier.load_model()
        self.session.checker.scheduler.follow(Changes())
        self.learner.use_stored_model()
        said = self.classifier.problem or f"The project now uses {self.classifier.model.title}."
        self.session.status_message.emit(said)
