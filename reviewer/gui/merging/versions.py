"""The pane that shows two versions of a value, and how they differ."""

from PySide6.QtWidgets import QTextBrowser

from reviewer.gui.text import difference, escaped
from reviewer.gui.widgets import named


def details_pane() -> QTextBrowser:
    pane = named(QTextBrowser(openLinks=False), "Details of the selected line")
    pane.document().setDocumentMargin(8)
    pane.setFixedHeight(pane.fontMetrics().lineSpacing() * 10)
    return pane


def paragraph(title: str, text: str = "") -> str:
    return f"<p><b>{escaped(title)}</b> {escaped(text)}</p>"


def compared(before: str, after: str) -> str:
    return f"<p>{difference(before, after)}</p>"
