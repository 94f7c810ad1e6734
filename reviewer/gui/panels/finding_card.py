"""One finding in the side panel. Cards are reused, since building widgets would slow every key press."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QLabel, QWidget

from reviewer.gui.explanations import earlier_decision, problem_of, rule_of, standing_of, what_to_write
from reviewer.gui.finding_menu import finding_menu, reopen
from reviewer.gui.icons import finding_icon
from reviewer.gui.session import Session
from reviewer.gui.text import label, show_text
from reviewer.gui.theme import colours, tinted
from reviewer.gui.widgets import button, column, icon_button, row
from reviewer.model.decision import JudgedFinding, State


class FindingCard(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.judged: JudgedFinding | None = None
        self._session = session
        self._is_current = False
        self._symbol = QLabel()
        self.title, self.standing = label(role="strong"), label(role="muted", wrap=False)
        self.message, self.advice, self.earlier = label(), label(role="muted"), label(role="warning")
        self.dismiss_button = button("Dismiss", lambda: self._decide(State.DISMISSED))
        self.confirm_button = button("Confirm", lambda: self._decide(State.CONFIRMED))
        self.reopen_button = button("Back to open", lambda: self.judged and session.do(reopen, session, self.judged))
        self.dismiss_button.setToolTip("It is fine as it is. Go on to the next finding (D)")
        self.confirm_button.setToolTip("It is a real problem. Go on to the next finding (C)")
        self._more = icon_button("mdi6.dots-horizontal", "More actions", self._open_menu)
        heading = row(self._symbol, self.title, self.standing, spacing=4)
        heading.setStretch(1, 1)
        buttons = row(self.dismiss_button, self.confirm_button, self.reopen_button, None, self._more)
        self.body = column(heading, self.message, self.advice, self.earlier, buttons, margin=10, spacing=5)
        self.setLayout(self.body)

    def show_finding(self, judged: JudgedFinding, is_current: bool) -> None:
        self.judged, self._is_current = judged, is_current
        rule = rule_of(self._session.review, judged)
        self._symbol.setPixmap(finding_icon(judged).pixmap(14, 14))
        self.title.setText(rule.title)
        self.standing.setText(standing_of(judged))
        self.message.setText(problem_of(judged))
        show_text(self.advice, what_to_write(judged, rule) if judged.stands else "")
        show_text(self.earlier, earlier_decision(judged))
        self.dismiss_button.setVisible(judged.stands)
        self.confirm_button.setVisible(judged.state is State.OPEN)
        self.reopen_button.setVisible(judged.state is not State.OPEN)
        self.setAccessibleName(f"{rule.title}: {self.message.text()}")
        self.update()

    def _decide(self, state: State) -> None:
        if judged := self.judged:
            if self._session.do(self._session.decide, [judged], state):
                self._session.next_wanted.emit(judged)
            self._session.grid_wanted.emit()

    def _open_menu(self) -> None:
        if self.judged:
            menu = finding_menu(self.window(), self._session, self.judged)
            menu.open_at(self._more.mapToGlobal(self._more.rect().bottomLeft()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.judged:
            self._session.go_to(self.judged.requirement, self.judged)

    def paintEvent(self, event: QPaintEvent) -> None:
        look, judged, shape = colours(), self.judged, QRectF(self.rect()).adjusted(1, 1, -1, -1)
        edge = look.of_finding(judged) if judged and self._is_current else look.line
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(edge), 1.6 if self._is_current else 1, Qt.PenStyle.SolidLine))
            painter.setBrush(QColor(look.base))
            painter.drawRoundedRect(shape, 7, 7)
            if judged and judged.state is State.CONFIRMED:
                painter.setBrush(tinted(look.confirmed, 0.07))
                painter.drawRoundedRect(shape, 7, 7)
