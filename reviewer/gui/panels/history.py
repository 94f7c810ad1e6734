"""The side panel with the current row's history."""

from PySide6.QtWidgets import QTextBrowser

from reviewer.gui.panels.panel import Panel
from reviewer.gui.row_history import history_page
from reviewer.gui.session import Session
from reviewer.gui.widgets import button, column, named, row
from reviewer.review import editing


class HistoryPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session, session.current_changed)
        self.page = named(QTextBrowser(openLinks=False), "History of this requirement")
        self.page.setProperty("role", "side")
        self.page.document().setDocumentMargin(10)
        self.revert_button = button("Revert to the imported text", self._revert)
        self.setLayout(column(self.page, row(self.revert_button, None, margin=8), spacing=0))
        self.setFocusProxy(self.page)

    def refresh(self) -> None:
        current = self.session.row
        self.revert_button.setEnabled(bool(current and current.imported.text and current.is_edited))
        self.page.setHtml(
            history_page(self.session, current) if current else "Select a requirement to see its history."
        )

    def _revert(self) -> None:
        if self.session.row:
            self.session.do(editing.revert, self.session.review, [self.session.row.key])
