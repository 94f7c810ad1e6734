"""Says how many requirements were found, and whether anything needs a look."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from reviewer.gui.text import label, shortened, tooltip
from reviewer.gui.widgets import button, column, holding, row
from reviewer.model.specification import Doubt, Specification
from reviewer.model.wording import counted

_DOUBTS_SHOWN = 3


class Verdict(QWidget):
    def __init__(self, show_doubt: Callable[[Doubt], None]) -> None:
        super().__init__()
        self._show_doubt = show_doubt
        self._doubts: tuple[Doubt, ...] = ()
        self.summary, self.advice = label(role="strong"), label(role="muted")
        font = self.summary.font()
        font.setPointSizeF(font.pointSizeF() * 1.3)
        self.summary.setFont(font)
        self.messages = [label() for _ in range(_DOUBTS_SHOWN)]
        self.links = [button("", partial(self._show, at), "link") for at in range(_DOUBTS_SHOWN)]
        self._lines = []
        for message, link in zip(self.messages, self.links, strict=True):
            line = row(message, link)
            line.setStretch(0, 1)
            self._lines.append(holding(line))
        self._box = holding(column(*self._lines, margin=8, spacing=2))
        self._box.setObjectName("notice")
        self.setLayout(column(self.summary, self.advice, self._box, spacing=4))

    def show_verdict(self, specification: Specification) -> None:
        count, name = len(specification.requirements), shortened(specification.source.name, 70)
        self._doubts = doubts = specification.layout.doubts
        found = f"{counted(count, 'requirement') if count else 'No requirements'} in {name}"
        self.summary.setText(f"{found}, with {counted(len(doubts), 'thing')} to look at" if count and doubts else found)
        if not count:
            self.advice.setText("Select a passage that is a requirement and say so, or choose a table's columns.")
        elif len(doubts) > _DOUBTS_SHOWN:
            self.advice.setText("These matter most. The others are in the notes.")
        else:
            self.advice.setText("" if doubts else "Nothing looks doubtful. Press Enter to import.")
        self.advice.setVisible(bool(self.advice.text()))
        self._box.setVisible(bool(doubts))
        for at, line in enumerate(self._lines):
            line.setVisible(at < len(doubts))
        for doubt, message, link in zip(doubts, self.messages, self.links, strict=False):
            message.setText(f"▲ {shortened(doubt.message, 320)}")
            message.setToolTip(tooltip(doubt.message) * (len(doubt.message) > 320))
            link.setText(f"Show next of {len(doubt.passages):,}" if len(doubt.passages) > 1 else "Show")
            link.setAccessibleName(f"Show: {doubt.message}")
            link.setVisible(bool(doubt.passages or doubt.table))

    def _show(self, at: int) -> None:
        self._show_doubt(self._doubts[at])
