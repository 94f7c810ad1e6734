"""Why the classifier rates the current row as it does, and the ways to teach it."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QLabel

from reviewer.detectors.classifier.labels import NAMES, Label, label_of
from reviewer.detectors.classifier.trial import LEAST_LABELS, LEAST_OF_A_KIND
from reviewer.detectors.classifier.verdict import THRESHOLD
from reviewer.gui.classifier.controller import ClassifierController
from reviewer.gui.panels.panel import Panel
from reviewer.gui.text import escaped, label, menu_text, shortened
from reviewer.gui.theme import colours, tinted
from reviewer.gui.widgets import button, column, row, scrolling
from reviewer.model.row import Row
from reviewer.model.wording import quoted

_MOST_SIMILAR = 3
_LONGEST_TEXT = 600


class ClassifierPanel(Panel):
    def __init__(self, controller: ClassifierController) -> None:
        session = controller.session
        super().__init__(session, session.counts_changed, controller.changed)
        self._controller, self._classifier = controller, controller.classifier
        self._similar: list[Label] = []
        session.current_changed.connect(self.mark_stale)
        self.heading, self.words, self.own_label = label(role="strong"), label(), label(role="muted")
        self.marked = QLabel(wordWrap=True, textFormat=Qt.TextFormat.RichText)
        self.ambiguous_button = button("Ambiguous (L)", partial(session.do, controller.label, True))
        self.clear_button = button("Clear (K)", partial(session.do, controller.label, False))
        self._no_similar = label(role="muted")
        self.similar = [
            (button("", partial(self._go_to, n), "link"), label(role="muted")) for n in range(_MOST_SIMILAR)
        ]
        self.counts, self.model = label(), label(role="muted")
        self.train_button = button("Train on my labels", partial(session.do, controller.train), "link")
        self.back_button = button("Take this model back", partial(session.do, controller.take_back), "link")
        suggest = button(
            "Go to the next row worth labelling (Y)", partial(session.do, controller.go_to_suggestion), "link"
        )
        similar = column(*(widget for pair in self.similar for widget in pair), self._no_similar, spacing=2)
        scroller = scrolling(
            column(
                column(
                    self.heading, self.marked, self.words, row(self.ambiguous_button, self.clear_button), self.own_label
                ),
                column(label("Similar rows that you judged", "strong"), similar),
                column(label("Teaching it", "strong"), self.counts, column(suggest, self.train_button, spacing=0)),
                column(self.model, self.back_button, spacing=0),
                None,
                margin=8,
                spacing=14,
            )
        )
        self.setLayout(column(scroller))

    def refresh(self) -> None:
        current = self.session.row
        self._show_score(current)
        self._show_label(current)
        self._show_similar(self._classifier.most_like(current, _MOST_SIMILAR) if current else [])
        given = [each.is_ambiguous for each in self._classifier.labels]
        ambiguous, clear = given.count(True), given.count(False)
        is_short = len(given) < LEAST_LABELS or min(ambiguous, clear) < LEAST_OF_A_KIND
        needs = f" Training takes {LEAST_LABELS}, and {LEAST_OF_A_KIND} of each kind." * is_short
        self.counts.setText(f"Labels: {ambiguous:,} ambiguous, {clear:,} clear.{needs}")
        self.train_button.setEnabled(not self._controller.training)
        self.model.setText(self._classifier.problem or f"In use: {shortened(self._classifier.model.title, 200)}.")
        self.back_button.setVisible(bool(self._classifier.model.labels or self._classifier.problem))

    def _show_score(self, current: Row | None) -> None:
        score = self._classifier.score_of(current) if current else None
        drivers = self._classifier.model.drivers(score.evidence) if score else []
        heading, words = "Select a requirement to see its rating.", ""
        if current:
            rating = f"{score.probability:.0%} likely to be ambiguous" if score else "not rated"
            heading = f"{shortened(current.id, 60)}: {rating}"
        if score:
            named = ", ".join(quoted(score.evidence.text[slice(*span)]) for span in drivers)
            words = f"Raised most by {named}. " if named else "No word raises it. "
            words += "" if score.is_ambiguous else f"A row is flagged from {THRESHOLD:.0%}."
        self.heading.setText(heading)
        self.marked.setText(_highlighted(current.text, drivers) if current else "")
        self.words.setText(words.strip())
        self.words.setVisible(bool(words))

    def _show_label(self, current: Row | None) -> None:
        own = label_of(self.session.state, current) if current else None
        text = ""
        if current and own:
            what = "it" if own.text == current.text else "an earlier wording"
            how = "" if own.is_marked else ", by your decision on the finding"
            text = f"You labelled {what} {NAMES[own.is_ambiguous]}{how}."
        self.own_label.setText(text)
        self.own_label.setVisible(bool(text))
        for each in (self.ambiguous_button, self.clear_button):
            each.setEnabled(current is not None)

    def _show_similar(self, found: list[tuple[Label, float]]) -> None:
        self._similar = [each for each, _ in found]
        for number, (link, text) in enumerate(self.similar):
            link.setVisible(number < len(found))
            text.setVisible(number < len(found))
            if number < len(found):
                other, similarity = found[number]
                name = shortened(self.session.state.rows[other.key].id, 16)
                link.setText(menu_text(f"{name}: {NAMES[other.is_ambiguous]}, {similarity:.0%} alike"))
                text.setText(shortened(other.text, 140))
        self._no_similar.setText("None is like this one." if self._classifier.labels else "None yet.")
        self._no_similar.setVisible(not found)

    def _go_to(self, number: int) -> None:
        self.session.go_to(self._similar[number].key)


def _highlighted(text: str, spans: list[tuple[int, int]]) -> str:
    tint = tinted(colours().tier2, 0.25).name(QColor.NameFormat.HexArgb)
    text, parts, place = shortened(text, _LONGEST_TEXT), [], 0
    for start, end in sorted(span for span in spans if span[1] <= _LONGEST_TEXT):
        parts += [escaped(text[place:start]), f'<b style="background:{tint}">{escaped(text[start:end])}</b>']
        place = end
    return "".join([*parts, escaped(text[place:])])
