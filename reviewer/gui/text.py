"""Keeps users' text as text in Qt, and converts offsets: ours count code points, Qt's count UTF-16 units."""

from markupsafe import Markup
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QTextCursor, QTextDocument
from PySide6.QtWidgets import QLabel

from reviewer.gui.theme import colours, tinted
from reviewer.model.spans import compare


def to_qt(text: str, offset: int) -> int:
    return offset if text.isascii() else len(text[:offset].encode("utf-16-le", "surrogatepass")) // 2


def from_qt(text: str, position: int) -> int:
    if text.isascii():
        return position
    return len(text.encode("utf-16-le", "surrogatepass")[: 2 * position].decode("utf-16-le", "surrogatepass"))


def text_of(document: QTextDocument) -> str:
    """`toPlainText` would turn no-break spaces into plain ones."""
    return document.toRawText().replace("\u2029", "\n")


def selection_of(cursor: QTextCursor) -> tuple[int, int]:
    text = text_of(cursor.document())
    return from_qt(text, cursor.selectionStart()), from_qt(text, cursor.selectionEnd())


def label(text: str = "", role: str = "", *, wrap: bool = True) -> QLabel:
    """A label that never reads its text as HTML. `role` is one that theme.qss styles."""
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setWordWrap(wrap)
    made.setProperty("role", role)
    return made


def show_text(shown: QLabel, text: str) -> None:
    """A label with nothing to say takes no room."""
    shown.setText(text)
    shown.setVisible(bool(text))


def html(template: str, *values: object) -> Markup:
    """Fill each {} of the template. A text stays text, unless this function made it; a list is joined."""
    return Markup(template).format(*map(escaped, values))


def escaped(value: object) -> Markup:
    if isinstance(value, list):
        return Markup().join(map(escaped, value))
    return value if isinstance(value, Markup) else Markup("<br>").join(str(value).split("\n"))


def muted(value: object) -> Markup:
    return html('<span style="color:{}">{}</span>', colours().muted, value)


def titled(title: str, *lines: object) -> Markup:
    """A paragraph under a bold title."""
    return html("<p><b>{}</b>{}</p>", title, [html("<br>{}", line) for line in lines])


def tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is HTML, so always give it HTML."""
    return html("<p>{}</p>", shortened(text, 1500)) if text else ""


def menu_text(text: str) -> str:
    """In a menu or on a button, & would mark a mnemonic and a tab a shortcut."""
    return " ".join(text.split()).replace("&", "&&")


def shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[:limit].rstrip()}…"


def difference(old: str, new: str) -> Markup:
    """HTML with what went struck through and what came underlined, so that it reads without colour."""
    gone, come = (tinted(colour, 0.2).name(QColor.NameFormat.HexArgb) for colour in (colours().tier1, colours().good))
    parts = []
    for piece in compare(old, new):
        before, after = old[piece.old_start : piece.old_end], new[piece.new_start : piece.new_end]
        if piece.same or not (before + after).strip():
            parts.append(after or before)
        else:
            gap = "\u2009" if before.strip() and after.strip() else ""  # or the two would read as one word
            struck = html('<s style="background:{}">{}</s>', gone, before)
            parts += struck, gap, html('<u style="background:{}">{}</u>', come, after)
    return html('<span style="white-space:pre-wrap">{}</span>', parts)
