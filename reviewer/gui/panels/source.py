"""The current row amid the text of its source document."""

from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QTextBrowser

from reviewer.gui.panels.panel import Panel
from reviewer.gui.session import Session
from reviewer.gui.text import html, label, shortened
from reviewer.gui.theme import colours
from reviewer.gui.widgets import column, named
from reviewer.model.row import Document, Row
from reviewer.model.specification import Passage, Role
from reviewer.review import importing

_BEFORE, _AFTER = 10, 14


class SourcePanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session, session.current_changed)
        self._places: dict[str, dict[str | None, int]] = {}  # of each row's first passage, by revision
        self._where = label(role="muted")
        self.page = named(QTextBrowser(openLinks=False), "Source text")
        self.page.setProperty("role", "flush")
        self.page.document().setDocumentMargin(10)
        self.page.anchorClicked.connect(self._pull_in)
        self.setLayout(column(column(self._where, margin=8), self.page, spacing=0))
        self.setFocusProxy(self.page)

    def refresh(self) -> None:
        row = self.session.row
        if row is None:
            self._where.setText("Select a requirement to see it in its source.")
            self.page.clear()
            return
        document = self.session.state.documents[row.document]
        passages, place = self.session.review.passages(document), self._place_of(row, document)
        self._where.setText(
            f"{document.name}, {row.imported.location}" if row.imported.text else "Added in this review"
        )
        if place is None:
            self.page.setPlainText(row.imported.text)
            return
        taken = importing.pulled_in(self.session.review, document)
        around = range(max(0, place - _BEFORE), min(len(passages), place + _AFTER))
        self.page.setHtml("".join(self._paragraph(passages[number], number, place, taken) for number in around))
        self.page.scrollToAnchor(f"p{max(0, place - 2)}")

    def _place_of(self, row: Row, document: Document) -> int | None:
        passages = self.session.review.passages(document)
        if document.revision_key not in self._places:
            backwards = reversed(list(enumerate(passages)))
            self._places[document.revision_key] = {passage.requirement: number for number, passage in backwards}
        places = self._places[document.revision_key]
        known = next((places[key] for key in (row.key, *row.derived_from) if key in places), None)
        if known is None and row.imported.text:
            same = (row.imported.location, row.imported.text)
            return next((number for number, one in enumerate(passages) if (one.location, one.text) == same), None)
        return known

    def _paragraph(self, passage: Passage, number: int, place: int, taken: set[tuple[str, str]]) -> str:
        look, row = colours(), self.session.row
        text = shortened(f"{passage.id}  {passage.text}".strip(), 3000)
        style = f"color:{look.text if passage.requirement or passage.role is Role.HEADING else look.muted}"
        if number == place or (row and passage.requirement == row.key):
            style = f"background:{look.selection}"
        if passage.obliges and (passage.location, passage.text) not in taken:
            text = html('{} <a href="{}">Pull in</a>', text, number)
        text = html("<b>{}</b>", text) if passage.role is Role.HEADING else text
        return html('<p style="{}"><a name="p{}"></a>{}</p>', style, number, text)

    def _pull_in(self, link: QUrl) -> None:
        if row := self.session.row:
            review, document = self.session.review, self.session.state.documents[row.document]
            self.session.do(importing.pull_in, review, document, [int(link.toString())])
            self.refresh()
