"""The status bar of an open review: counts, the last thing done, and the progress of the check."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QWidget

from reviewer.gui.session import Session
from reviewer.gui.text import label
from reviewer.gui.widgets import button, named, row
from reviewer.model.decision import State
from reviewer.review.wording import counted

_REMARK_MS = 8000


class StatusLine(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.counts, self.remark, self.activity = label(wrap=False), label(role="muted", wrap=False), label(wrap=False)
        self.remark.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.bar = named(QProgressBar(textVisible=False), "Progress of the check")
        self.bar.setMaximumWidth(140)
        self.cancel_button = button("Cancel", session.cancel_checking, "link")
        self.resume_button = button("Resume", session.resume_checking, "link")
        self._line = row(
            self.counts, self.remark, self.activity, self.bar, self.cancel_button, self.resume_button, spacing=12
        )
        self._line.setContentsMargins(8, 0, 0, 0)
        self._line.setStretch(1, 1)
        self.setLayout(self._line)
        self.setMinimumHeight(self.cancel_button.sizeHint().height())
        self._fading = QTimer(self, singleShot=True, interval=_REMARK_MS)
        self._fading.timeout.connect(self.remark.clear)
        session.status_message.connect(self._tell)
        session.counts_changed.connect(self._show_counts)
        session.progress_changed.connect(self._show_progress)
        self._show_counts()
        self._show_progress()

    def add(self, widget: QWidget) -> None:
        """For the progress of another detector."""
        self._line.addWidget(widget)

    def _tell(self, text: str) -> None:
        self.remark.setText(text)
        self._fading.start()

    def _show_counts(self) -> None:
        counts = self._session.findings.counts()
        blocking = sum(
            n for k, n in counts.items() if k.tier == 1 and not k.is_light and k.state in ("open", "confirmed")
        )
        settled = sum(count for kind, count in counts.items() if kind.state is not State.OPEN)
        parts = [counted(len(self._session.state.order), "requirement"), f"{blocking:,} blocking"]
        parts += (
            [f"{100 * settled // counts.total()}% of {counted(counts.total(), 'finding')} reviewed"] if counts else []
        )
        self.counts.setText("  ·  ".join(parts))

    def _show_progress(self) -> None:
        checker, total = self._session.checker, len(self._session.state.order)
        is_stopped = checker.is_cancelled and not checker.is_busy
        self.activity.setText(f"{checker.unchecked:,} not checked" if is_stopped else "Analysing" * checker.is_busy)
        self.bar.setUpdatesEnabled(False)  # or a new value would repaint the window at once, layout unfinished
        self.bar.setRange(0, total + 1)  # the last step is the check across requirements
        self.bar.setValue(total - checker.unchecked)
        self.bar.setUpdatesEnabled(True)
        self.bar.setVisible(checker.is_busy)
        self.cancel_button.setVisible(checker.is_busy)
        self.resume_button.setVisible(is_stopped)
