"""Shows the manual, which ships with the program, so that help needs no network."""

import re
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QImage, QPainter
from PySide6.QtWidgets import QTextBrowser, QWidget

from reviewer.gui.theme import colours
from reviewer.gui.widgets import Dialog, button, field, named, row
from reviewer.host.folders import resource

GUIDE = "guide.md"
_PICTURE_WIDTH = 800
_STYLE = "th {{ background: {0.window}; text-align: left }} p, li {{ line-height: 125% }} a {{ color: {0.accent} }}"


def manual_folder() -> Path:
    """Among the resources when installed, and beside them in a checkout."""
    return resource("docs") if resource("docs").is_dir() else resource().parent / "docs"


def page_of(path: Path) -> str:
    """As HTML. Qt's own Markdown gives a heading no anchor to link to."""
    from markdown_it import MarkdownIt  # not needed to start the window

    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = markdown.parse(path.read_text("utf-8"))
    for number, token in enumerate(tokens):
        if token.type == "heading_open":
            token.attrSet("id", re.sub(r"[^\w -]", "", tokens[number + 1].content.lower()).replace(" ", "-"))
        elif token.type == "paragraph_open" and tokens[number + 1].content.startswith("!["):
            token.attrSet("style", "line-height:100%")  # or a quarter of the picture's height stays empty below it
        elif token.type == "table_open":
            token.attrs |= {"border": 1, "cellpadding": 5, "style": "border-collapse:collapse; border-color:gray"}
    return str(markdown.renderer.render(tokens, markdown.options, {}))


class _Pages(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        path = manual_folder() / QUrl(name).path()
        if path.suffix == ".md":
            return page_of(path)
        picture, ratio = QImage(str(path)), self.devicePixelRatioF()
        width = round(min(picture.width(), _PICTURE_WIDTH) * ratio)
        picture = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        with QPainter(picture) as painter:  # without a frame, a pictured dialog looks like a part of this one
            painter.setPen(Qt.GlobalColor.gray)
            painter.drawRect(picture.rect().adjusted(0, 0, -1, -1))
        picture.setDevicePixelRatio(ratio)
        return picture


class ManualWindow(Dialog):
    """It is not modal, so that the analyst can follow it in the main window."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "User guide", None)
        self.pages = named(_Pages(openLinks=False), "User guide")
        self.pages.document().setDocumentMargin(18)
        self.pages.document().setDefaultStyleSheet(_STYLE.format(colours()))
        self.pages.anchorClicked.connect(self.follow)
        self.search = field("Find on this page", placeholder="Find on this page")
        self.search.returnPressed.connect(self._find)
        self.lay_out(
            row(button("&Back", self.pages.backward), button("&Guide", self.pages.home), None, self.search), self.pages
        )
        for each in self.buttons.findChildren(type(self.accept_button)):
            each.setAutoDefault(False)  # Enter finds, and does not close
        self.follow(QUrl(GUIDE))
        self.pages.setFocus()
        self.resize(900, 640)

    def follow(self, link: QUrl) -> None:
        if link.scheme() == "https":
            QDesktopServices.openUrl(link)
        elif (page := link.path() or self.pages.source().path()).endswith(".md") and (manual_folder() / page).is_file():
            link.setPath(page)
            self.pages.setSource(link, self.pages.document().ResourceType.HtmlResource)

    def _find(self) -> None:
        if not self.pages.find(self.search.text()):
            self.pages.moveCursor(self.pages.textCursor().MoveOperation.Start)
            self.pages.find(self.search.text())
