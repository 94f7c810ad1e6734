"""Shows two versions of a value, and where they differ."""

from PySide6.QtWidgets import QTextBrowser

from reviewer.gui.text import difference, html
from reviewer.gui.widgets import named
from reviewer.model.spans import compare

_CONTEXT = 5  # words on either side of a change


def details_pane() -> QTextBrowser:
    pane = named(QTextBrowser(openLinks=False), "Details of the selected line")
    pane.document().setDocumentMargin(8)
    pane.setFixedHeight(pane.fontMetrics().lineSpacing() * 8)
    return pane


def paragraph(title: str, text: str = "") -> str:
    return html("<p><b>{}</b> {}</p>", title, text)


def compared(before: str, after: str) -> str:
    return html("<p>{}</p>", difference(before, after) if before else after)


def where_they_differ(before: str, after: str) -> str:
    """The difference, without the long stretches that are the same."""
    runs: list[tuple[bool, str, str]] = []
    for piece in compare(before, after):
        old, new = before[piece.old_start : piece.old_end], after[piece.new_start : piece.new_end]
        is_same = piece.same or not (old + new).strip()
        if runs and runs[-1][0] == is_same:
            _, earlier_old, earlier_new = runs.pop()
            old, new = earlier_old + old, earlier_new + new
        runs.append((is_same, old, new))
    parts = []
    for number, (is_same, old, new) in enumerate(runs):
        words = new.split(" ")
        if is_same and len(runs) > 1 and len(words) > 3 * _CONTEXT:
            head, tail = words[:_CONTEXT] * (number > 0), words[-_CONTEXT - 1 :] * (number < len(runs) - 1)
            old = new = " ".join([*head, "…", *tail])
        parts.append(difference(old, new))
    return html("{}", parts)
