"""One finding in the side panel. Cards are reused, since building widgets would slow every key press."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QLabel, QWidget

from reviewer.gui.explanations import earlier_decision, rule_of
from reviewer.gui.finding_menu import finding_menu, reopen
from reviewer.gui.icons import tier_icon
from reviewer.gui.session import Session
from reviewer.gui.text import label, shortened
from reviewer.gui.theme import colours
from reviewer.gui.widgets import button, column, icon_button, row
from reviewer.model.decision import JudgedFinding, State
from reviewer.model.finding import TIER_NAMES, Part
from reviewer.model.wording import quoted
from reviewer.review import triage


class FindingCard(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.judged: JudgedFinding | None = None
        self._session = session
        self._is_current = False
        self._symbol = QLabel()
        self.title = label(role="strong")
        self._state = label(role="muted", wrap=False)
        self.message = label()
        self.earlier = label(role="warning")
        self.dismiss_button = button("Dismiss", lambda: self._decide(State.DISMISSED))
        self.confirm_button = button("Confirm", lambda: self._decide(State.CONFIRMED))
        self.reopen_button = button("Reopen", lambda: self.judged and session.do(reopen, session, self.judged))
        self.dismiss_button.setToolTip("This finding only (D)")
        self.confirm_button.setToolTip("This finding is a real problem (C)")
        self._more = icon_button("mdi6.dots-horizontal", "More actions", self._open_menu)
        heading = row(self._symbol, self.title, self._state, spacing=4)
        heading.setStretch(1, 1)
        buttons = row(self.dismiss_button, self.confirm_button, self.reopen_button, None, self._more)
        self.body = column(heading, self.message, self.earlier, buttons, margin=10)
        self.setLayout(self.body)

    def show_finding(self, judged: JudgedFinding, is_current: bool) -> None:
        self.judged, self._is_current = judged, is_current
        finding, rule = judged.finding, rule_of(self._session.review, judged)
        self._symbol.setPixmap(tier_icon(finding.tier).pixmap(14, 14))
        self.title.setText(rule.title)
        light = "in the rationale" if finding.part is Part.RATIONALE else "light"
        light = "out of date" if finding.is_out_of_date else light
        kind = light if finding.is_light else TIER_NAMES[finding.tier].lower()
        self._state.setText(kind if judged.state is State.OPEN else judged.state.value)
        self._state.setToolTip("A light finding is less likely to matter, and fails no gate." * finding.is_light)
        said = shortened(judged.question or finding.message, 600)
        is_named = "“" in said or finding.text.casefold() in said.casefold() or len(finding.text) > 40
        self.message.setText(said if is_named else f"{quoted(finding.text)}: {said}")
        self.earlier.setText(earlier_decision(judged))
        self.earlier.setVisible(judged.earlier is not None)
        self.dismiss_button.setVisible(judged.stands)
        self.confirm_button.setVisible(judged.state is State.OPEN)
        self.reopen_button.setVisible(judged.state is not State.OPEN)
        self.setAccessibleName(f"{rule.title}: {self.message.text()}")
        self.update()

    def _decide(self, state: State) -> None:
        if judged := self.judged:
            self._session.do(triage.decide, self._session.review, [judged], state)
            self._session.set_current(judged.requirement, judged)

    def _open_menu(self) -> None:
        if self.judged:
            menu = finding_menu(self.window(), self._session, self.judged)
            menu.open_at(self._more.mapToGlobal(self._more.rect().bottomLeft()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.judged:
            self._session.go_to(self.judged.requirement, self.judged)

    def paintEvent(self, event: QPaintEvent) -> None:
        look = colours()
        is_marked = self._is_current and self.judged is not None
        edge = look.of_tier(self.judged.finding.tier) if is_marked and self.judged else look.line
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(edge), 1.6 if is_marked else 1, Qt.PenStyle.SolidLine))
            painter.setBrush(QColor(look.base))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 7, 7)
