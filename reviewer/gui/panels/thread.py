"""A finding's thread, and the ways to add to it."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QPlainTextEdit, QWidget

from reviewer.gui.explanations import local_time
from reviewer.gui.session import Session
from reviewer.gui.text import html, label, muted, shortened, text_of
from reviewer.gui.theme import colours
from reviewer.gui.versions import where_they_differ
from reviewer.gui.widgets import Dialog, button, column, field, named, row
from reviewer.model.decision import Decision, JudgedFinding
from reviewer.model.thread import Event, EventKind
from reviewer.review import follow_up
from reviewer.review.proposals import reworded


class ThreadView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._judged: JudgedFinding | None = None
        self.events = label()
        self.events.setTextFormat(Qt.TextFormat.RichText)
        self.events.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.accept_wording = button("Accept the wording", lambda: self._run(follow_up.accept_wording), "link")
        self.mark_read = button("Mark as read", lambda: self._run(lambda r, one: follow_up.mark_read(r, [one])), "link")
        self.add_response = button("Add a response…", self._ask_response, "link")
        links = column(row(self.accept_wording, self.mark_read, None), row(self.add_response, None), spacing=0)
        self.setLayout(column(self.events, links, spacing=4))

    def show_finding(self, judged: JudgedFinding) -> None:
        self._judged, decision = judged, judged.decision
        self.setVisible(decision is not None and decision.is_tracked)
        if decision:
            self.events.setText("".join(_event(decision, event) for event in decision.thread))
            self.events.setVisible(bool(decision.thread))
            self.accept_wording.setVisible(follow_up.proposed_wording(self._session.review, judged) is not None)
            self.mark_read.setVisible(judged.has_new_response)

    def _run(self, action: Callable[..., bool], *arguments: str) -> None:
        self._session.do(action, self._session.review, self._judged, *arguments)

    def _ask_response(self) -> None:
        dialog, form = Dialog(self, "Add a response", "Add"), QFormLayout()
        form.addRow("From", sender := field("From", self._judged.remarks.owner if self._judged else ""))
        form.addRow("Response", text := named(QPlainTextEdit(tabChangesFocus=True), "Response"))
        dialog.lay_out(form)
        dialog.resize(480, 220)
        if dialog.run():
            self._run(follow_up.add_response, text_of(text.document()), sender.text())


def _event(decision: Decision, event: Event) -> str:
    text = shortened(event.text, 3000)
    if event.kind is EventKind.PROPOSAL:
        text = where_they_differ(event.before, reworded(event.before, decision, event))
    elif event.kind is EventKind.CHANGED:
        text = where_they_differ(event.before, event.text) if event.text not in ("", event.before) else ""
    new = html('<b style="color:{}">New</b> ', colours().accent) if event.is_new else ""
    heading = muted(f"{event.title}, {local_time(event.time)}")
    return html('<p style="margin:5px 0">{}{}{}</p>', new, heading, html("<br>{}", text) if text else "")
