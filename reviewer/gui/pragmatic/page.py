"""The Readings page: each checked requirement, how it is read, and the rewrite to accept, edit or reject."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPlainTextEdit, QSplitter, QTextBrowser

from reviewer.detectors.pragmatic.results import Verdict
from reviewer.detectors.pragmatic.settings import load_pragmatic_settings
from reviewer.gui.panels.panel import Panel
from reviewer.gui.pragmatic.controller import PragmaticController
from reviewer.gui.pragmatic.report import questions_html, rewrite_html
from reviewer.gui.tables import LinesTable
from reviewer.gui.text import escaped, label, text_of
from reviewer.gui.widgets import Dialog, DropDown, button, column, holding, named, row
from reviewer.model.errors import ReviewerError
from reviewer.model.row import Row

_SHOWN = {"All rows": None, **{verdict.capitalize(): verdict for verdict in Verdict}}


class ReadingsPage(Panel):
    def __init__(self, controller: PragmaticController) -> None:
        session = controller.session
        super().__init__(session, session.counts_changed, session.current_changed, controller.changed)
        self._controller, self._check = controller, controller.check
        self._keys: list[str] = []
        self._is_refreshing = False
        self._html = ""
        self.method = label(role="muted")
        self.shown = DropDown("Which rows to list", _SHOWN)
        widths = {"ID": 90, "Result": 100, "Terms": 170, "Requirement": 0}
        self.rows = LinesTable("Results of the pragmatic check", widths, "No row has this result.")
        self.details = named(QTextBrowser(openLinks=False), "Readings and rewrite")
        self.accept_button = button("&Accept the rewrite", lambda: session.do(self._accept), "primary")
        self.edit_button = button("E&dit it…", lambda: session.do(self._edit))
        self.reject_button = button("Re&ject it", lambda: session.do(lambda: controller.reject_rewrite(self._row.key)))
        self.check_button = button("Chec&k this row", lambda: session.do(controller.start, [self._row.key]))
        self._lay_out()
        self.shown.currentIndexChanged.connect(self.refresh)
        self.rows.selectionModel().currentRowChanged.connect(lambda index: self._choose(index.row()))
        self.rows.on_activate(lambda _: session.grid_wanted.emit())

    def _lay_out(self) -> None:
        bases = button("Bases…", lambda: self.session.do(self._controller.choose_bases), "link")
        engine = button("Engine…", lambda: self.session.do(self._controller.choose_engine), "link")
        top = row(self.shown, self.method, bases, engine, spacing=8)
        top.setStretch(1, 1)
        buttons = row(self.accept_button, self.edit_button, self.reject_button, None, self.check_button)
        parts = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        parts.addWidget(self.rows)
        parts.addWidget(holding(column(self.details, buttons)))
        parts.setSizes([170, 450])
        layout = column(top, parts, margin=8)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.details.document().setDocumentMargin(10)
        self.setFocusProxy(self.rows)

    @property
    def _row(self) -> Row:
        assert self.session.row
        return self.session.row

    def refresh(self) -> None:
        try:
            self.method.setText(load_pragmatic_settings().method)
        except ReviewerError as error:
            self.method.setText(str(error))
        state, wanted, current = self.session.state, _SHOWN[self.shown.currentText()], self.session.row
        self._keys = [key for key in state.order if wanted in (None, self._check.verdict(key))]
        self._is_refreshing = True
        self.rows.show_lines([self._line(state.rows[key]) for key in self._keys])
        if current and current.key in self._keys:
            if self.rows.currentIndex().row() != (number := self._keys.index(current.key)):
                self.rows.selectRow(number)
        else:
            self.rows.selectionModel().clear()
        self._is_refreshing = False
        if (html := self._details_of(current) if current else "") != self._html:  # or it would scroll to the top
            self._html = html
            self.details.setHtml(html)
        for each in (self.accept_button, self.edit_button, self.reject_button):
            each.setEnabled(bool(current and self._check.offered(current.key)))
        self.check_button.setEnabled(current is not None and not self._controller.is_running)

    def _line(self, shown: Row) -> tuple[str, ...]:
        outcome = self._check.of(shown.key)
        terms = ", ".join(question.term for question in outcome.open_questions) if outcome else ""
        return shown.id, self._check.verdict(shown.key).capitalize(), terms, shown.text

    def _details_of(self, shown: Row) -> str:
        heading, outcome = f"<p><b>{escaped(shown.id)}</b> {escaped(shown.text)}</p>", self._check.of(shown.key)
        if outcome is None:
            why = (
                "It, a row that answered it, or a definition of one of its terms has changed since."
                if self._check.latest(shown.key)
                else ""
            )
            return f"{heading}<p><b>Not checked.</b> {why}</p>"
        parts = [heading, f"<p><b>Not checked.</b> {escaped(outcome.fault)}</p>" * bool(outcome.fault)]
        parts.append(questions_html(outcome))
        if rewrite := self._check.offered(shown.key):
            term = (outcome.open_questions or outcome.questions)[0].term
            parts.append(f"<h4>Rewrite</h4>{rewrite_html(shown.text, rewrite, term)}")
        elif outcome.rewrite:
            parts.append("<p>You rejected the rewrite.</p>")
        elif outcome.rewrite_fault:
            parts.append(f"<p>There is no rewrite. {escaped(outcome.rewrite_fault)}</p>")
        if outcome.method and outcome.method != self.method.text():
            parts.append(f"<p><i>This result is from other settings: {escaped(outcome.method)}</i></p>")
        return "".join(parts)

    def _choose(self, number: int) -> None:
        if number >= 0 and not self._is_refreshing:
            self.session.go_to(self._keys[number])

    def _accept(self) -> None:
        if rewrite := self._check.offered(self._row.key):
            self._controller.use_rewrite(self._row.key, rewrite.text)

    def _edit(self) -> None:
        key = self._row.key
        if rewrite := self._check.offered(key):
            dialog, editor = Dialog(self, "Edit the rewrite", "Accept"), named(QPlainTextEdit(rewrite.text), "Rewrite")
            editor.setTabChangesFocus(True)
            dialog.lay_out(label(self._row.text, "muted"), editor)
            dialog.resize(620, 280)
            editor.setFocus()
            if dialog.run():
                self._controller.use_rewrite(key, text_of(editor.document()))
