"""Shows a rewrite for the analyst to judge. Nothing changes until it is accepted."""

from PySide6.QtWidgets import QPlainTextEdit, QTextBrowser, QWidget

from reviewer.detectors.pragmatic.results import Rewrite
from reviewer.gui.explanations import problem_of
from reviewer.gui.pragmatic.card import quotations
from reviewer.gui.text import difference, html, label, titled
from reviewer.gui.theme import colours
from reviewer.gui.widgets import Dialog, named
from reviewer.model.decision import JudgedFinding
from reviewer.model.row import Row
from reviewer.model.wording import quoted


class RewriteDialog(Dialog):
    def __init__(self, parent: QWidget, row: Row, rewrite: Rewrite, term: str) -> None:
        super().__init__(parent, f"A rewrite of {row.id}", "Use this wording")
        parts = [html("<p>{}</p>", difference(row.text, rewrite.text))]
        if invented := ", ".join(quoted(rewrite.text[start:end]) for start, end in rewrite.invented):
            warning = html("<b>Invented: {}.</b> Neither the requirement nor the evidence says so.", invented)
            parts.append(html('<p style="color:{}">{}</p>', colours().tier1, warning))
        found = [problem_of(JudgedFinding(row.key, one)) for one in rewrite.findings]
        parts.append(titled("The rules find in it", *found or ["Nothing."]))
        self.details = named(QTextBrowser(openLinks=False), "The change and its evidence")
        self.details.document().setDocumentMargin(10)
        self.details.setHtml(html("{}{}", parts, quotations("Evidence", list(rewrite.evidence), term)))
        self.editor = named(QPlainTextEdit(rewrite.text, tabChangesFocus=True), "New wording")
        self.editor.setMaximumHeight(90)
        self.lay_out(self.details, label("You can change it first:", "muted"), self.editor)
        self.resize(680, 480)
