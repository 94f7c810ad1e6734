"""Runs the classifier behind an open review, and shows its column, its panel and its progress."""

from PySide6.QtCore import QObject, Signal

from reviewer.gui.classifier.panel import ClassifierPanel
from reviewer.gui.classifier.teaching import Teaching
from reviewer.gui.messages import choose
from reviewer.gui.session import Notice
from reviewer.gui.tasks import run_task
from reviewer.gui.text import label
from reviewer.gui.waker import Waker
from reviewer.gui.widgets import button
from reviewer.gui.workbench import Workbench
from reviewer.language.models import MINILM, ensure_model, find_model
from reviewer.model.errors import Cancelled, ReviewerError
from reviewer.model.row import Row
from reviewer.review.classifying import labels
from reviewer.review.classifying.learning import Judged, lessons
from reviewer.review.classifying.running import Background
from reviewer.review.classifying.scores import Scores
from reviewer.review.state import Update

PROBABILITY_COLUMN, LABEL_COLUMN = "Ambiguity", "Label"
_MEGABYTES = f"{MINILM.size / 1e6:.0f} MB"


class Controller(QObject):
    changed = Signal()  # the model, or whether one is being trained

    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self._waker = Waker(self)
        self.session = session = workbench.session
        self.scores = Scores(session.review)
        self.background = Background(self.scores, self._waker.wake)
        self.teaching = Teaching(workbench, self.scores, self._model_changed)
        self.panel: ClassifierPanel | None = None
        self.activity, self.link = label(wrap=False), button("", lambda: session.do(self._follow_link), "link")
        self._workbench = workbench
        self._is_closed = False
        self._offered: set[str] = set()  # the rows that were suggested, so that one can be skipped
        workbench.status_line.add(self.activity)
        workbench.status_line.add(self.link)
        self._waker.woken.connect(self._poll)
        session.updated.connect(self._follow)
        session.progress_changed.connect(self._waker.wake)
        session.closing.connect(self._close)
        if self.scores.problem:
            session.noticed.emit(Notice(self.scores.problem, (("Take that model back", self.teaching.take_back),)))
        self._show_labels(session.state.order)
        self._waker.wake()

    def show_panel(self) -> None:
        self._need_model()
        self._workbench.reveal(self._shown_panel())

    def label(self, is_ambiguous: bool | None) -> None:
        row = self.session.row
        labels.mark(
            self.session.review, self._workbench.grid.selected_keys() or ([row.key] if row else []), is_ambiguous
        )

    def go_to_suggestion(self) -> None:
        self.show_panel()
        judged = Judged(self.scores)
        if not (rows := judged.suggestions(1, self._offered)):
            self._offered.clear()
            rows = judged.suggestions(1)
        if not rows:
            is_early = self.scores.unread or self.session.checker.unchecked
            self.session.status_message.emit(
                "The classifier has not finished yet." if is_early else "Every row has a label."
            )
            return
        self._offered.add(rows[0].key)
        self.session.go_to(rows[0].key)
        self._workbench.show_grid()

    def train(self) -> None:
        lessons(self.scores)  # too few labels are explained before anything is fetched
        self._need_model()
        self.background.start_training()
        self._show_progress()
        self.changed.emit()

    def _need_model(self) -> None:
        if self.background.model_folder:
            return
        if find_model(MINILM) is None:
            question = (
                f"The classifier rates how likely each requirement is to be ambiguous. It needs the model "
                f"{MINILM.name}, which is not on this computer. The rules work without it.\n\n"
                f"Fetch it now from Hugging Face ({_MEGABYTES}, once)? None of your text is sent."
            )
            if choose(self._workbench, question, "Fetch the model") is None:
                raise Cancelled
        title = f"Fetching {MINILM.name} ({_MEGABYTES})"
        self.background.model_folder = run_task(self._workbench, title, lambda report: ensure_model(MINILM, report))
        self._waker.wake()

    def _poll(self) -> None:
        if self._is_closed:
            return
        try:
            self.background.poll(rules_are_busy=self.session.checker.is_busy)
        except ReviewerError as error:
            self.session.noticed.emit(Notice(f"The classifier stopped. {error}", (("Try again", self._resume),)))
        if self.scores.has_any or (self.background.model_folder and self.scores.unread):
            self._shown_panel()
        was_training = self.background.is_training
        try:
            if trial := self.background.finished_trial():
                self.teaching.offer(trial)
        except ReviewerError as error:
            self.session.noticed.emit(Notice(str(error)))
        if was_training and not self.background.is_training:
            self.changed.emit()
        self._show_progress()

    def _shown_panel(self) -> ClassifierPanel:
        if self.panel is None:
            self.panel = ClassifierPanel(self)
            self._workbench.add_panel(self._workbench.right, "Classifier", self.panel)
            self.session.review.computed_columns[PROBABILITY_COLUMN] = self._probability
            self.session.review.announce(Update(columns=True))
        return self.panel

    def _probability(self, row: Row) -> str:
        score = self.scores.of(row)
        return f"{score.probability:.0%}" if score and score.evidence else ""

    def _follow(self, update: Update) -> None:
        if update.by_analyst:
            self._show_labels(list(update.rows))
        if self.scores.stale or update.rows or update.profile:
            self._waker.wake()

    def _show_labels(self, keys: list[str]) -> None:
        review, rows = self.session.review, self.session.state.rows

        def shown(row: Row) -> str:
            label = labels.current_label(review, row)
            return labels.NAMES[label.is_ambiguous] if label else ""

        marked = (labels.label_of(review, rows[key]) for key in keys if key in rows)
        if LABEL_COLUMN not in review.computed_columns and any(each and each.is_marked for each in marked):
            review.computed_columns[LABEL_COLUMN] = shown
            review.announce(Update(columns=True))

    def _show_progress(self) -> None:
        background, left = self.background, len(self.scores.unread)
        activity, link = "", ""
        if background.is_training:
            activity, link = "Training", "Cancel"
        elif left and background.model_folder is None:
            link = "The classifier needs its model…"
        elif left and background.is_paused:
            activity, link = f"{left:,} not classified", "Resume"
        elif left and not self.session.checker.is_busy:
            activity, link = f"Classifying: {left:,} to go", "Pause"
        for widget, text in ((self.activity, activity), (self.link, link)):
            widget.setText(text)
            widget.setVisible(bool(text))

    def _follow_link(self) -> None:
        if self.background.is_training:
            self.background.cancel_training()
            self.changed.emit()
        elif self.background.model_folder is None:
            self._need_model()
        else:
            self.background.is_paused = not self.background.is_paused
        self._waker.wake()

    def _resume(self) -> None:
        self.background.is_paused = False
        self._waker.wake()

    def _model_changed(self) -> None:
        self.background.cancel_training()  # it was being tested against the model that has just gone
        self.changed.emit()
        self._waker.wake()

    def _close(self) -> None:
        self._is_closed = True
        self.background.close()
