"""The status bar of an open review: counts, the last thing done, and each detector's progress."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QWidget

from reviewer.analysis.scheduler import RunStatus
from reviewer.gui.session import Session
from reviewer.gui.text import label
from reviewer.gui.widgets import button, named, row
from reviewer.model.finding import Origin
from reviewer.model.wording import counted
from reviewer.review.counts import counts_of

_REMARK_MS = 8000


class DetectorProgress(QWidget):
    """In sight while the detector has rows left. Its link cancels, resumes or fetches the model, whichever applies."""

    def __init__(self, session: Session, origin: Origin) -> None:
        super().__init__(visible=False)
        self._session, self._origin = session, origin
        self.resume: Callable[[], object] = partial(session.resume_checking, origin)
        self.activity = label(wrap=False)
        self.bar = named(QProgressBar(textVisible=False), f"Progress: {self._status.title}")
        self.bar.setMaximumWidth(140)
        self.link = button("Cancel", lambda: session.do(self._follow_link), "link")
        self.setLayout(row(self.activity, self.bar, self.link, spacing=12))
        session.progress_changed.connect(self._show)

    @property
    def _status(self) -> RunStatus:
        return self._session.checker.scheduler.status(self._origin)

    def _show(self) -> None:
        status = self._status
        done = status.total - status.left
        if status.is_running:
            activity, link = f"{status.title}: {done:,} of {status.total:,}", "Cancel"
        elif status.missing_models:
            activity, link = "", f"The {status.title.lower()} needs its model…"
        else:
            activity, link = f"{status.title}: {status.left:,} not checked", "Resume"
        self.activity.setText(activity)
        self.link.setText(link)
        far, end = status.step if status.step[1] and not done else (done, status.total + 1)
        self.bar.setUpdatesEnabled(False)  # or a new value would repaint the window at once, layout unfinished
        self.bar.setRange(0, end)
        self.bar.setValue(far)
        self.bar.setUpdatesEnabled(True)
        self.bar.setVisible(status.is_running)
        is_missed = bool(status.missing_models) and self._origin is not Origin.CLASSIFIER  # ordering by risk fetches it
        self.setVisible(status.is_running or status.is_cancelled or is_missed)

    def _follow_link(self) -> None:
        if (status := self._status).is_running:
            self._session.cancel_checking(self._origin)
        elif status.missing_models:
            self._session.fetch_models(status.title, status.missing_models)
        else:
            self.resume()


class StatusLine(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.counts, self.remark = label(wrap=False), label(role="muted", wrap=False)
        self.remark.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.progress = {origin: DetectorProgress(session, origin) for origin in session.checker.scheduler.origins}
        self._line = row(self.counts, self.remark, *self.progress.values(), spacing=12)
        self._line.setContentsMargins(8, 0, 0, 0)
        self._line.setStretch(1, 1)
        self.setLayout(self._line)
        self.setMinimumHeight(self.progress[Origin.RULE].link.sizeHint().height())
        self._fading = QTimer(self, singleShot=True, interval=_REMARK_MS)
        self._fading.timeout.connect(self.remark.clear)
        session.status_message.connect(self._tell)
        session.counts_changed.connect(self._show_counts)
        self._show_counts()

    def add(self, widget: QWidget) -> None:
        """For the progress of other work in the background."""
        self._line.addWidget(widget)

    def _tell(self, text: str) -> None:
        self.remark.setText(text)
        self._fading.start()

    def _show_counts(self) -> None:
        counts, rows = (
            counts_of(self._session.findings.counts()),
            counted(len(self._session.state.order), "requirement"),
        )
        self.counts.setText(f"{rows}  ·  {counts.progress}" if counts.total else rows)
