"""The Report view: the exported report without its list of requirements, and with links into the grid."""

from dataclasses import asdict, replace

from PySide6.QtCore import QTimer, QUrl
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QTextBrowser

from reviewer.formats.report.blocks import ON_PAPER, Colour, Link, Listing, Run
from reviewer.formats.report.content import content_of
from reviewer.formats.report.html import page
from reviewer.gui.dialogs.export import export_report
from reviewer.gui.panels.panel import Panel
from reviewer.gui.session import Session
from reviewer.gui.text import label
from reviewer.gui.theme import DARK, colours
from reviewer.gui.widgets import button, column, named, row
from reviewer.review.exporting import report_of

_MOST_ROWS = 100  # of a listing; Qt lays out long tables slowly
_WIDEST = 1180  # pixels; longer lines are hard to follow
_PAUSE_WHILE_CHECKING_MS = 3000


class ReportPage(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._links: list[Link] = []
        self._pause = QTimer(self, singleShot=True)
        self._pause.timeout.connect(self.mark_stale)
        session.counts_changed.connect(self._follow_counts)
        self.browser = named(QTextBrowser(openLinks=False), "Report")
        self.browser.setStyleSheet("QTextBrowser { border: none; background: palette(base); }")
        self.browser.document().setDocumentMargin(18)
        self.browser.anchorClicked.connect(self._open)
        tools = row(
            label("Click a section, a requirement or a problem to see it in the grid.", "muted", wrap=False),
            None,
            button("Save as a web page…", lambda: session.do(export_report, self, session, "html")),
            button("Save as PDF…", lambda: session.do(export_report, self, session, "pdf"), "primary"),
        )
        tools.setContentsMargins(18, 6, 18, 6)
        self.setLayout(column(tools, self.browser, spacing=0))
        self.setFocusProxy(self.browser)

    def refresh(self) -> None:
        content = content_of(report_of(self.session.review), with_requirements=False)
        content = replace(content, details=list(map(_beginning, content.details)))
        self._links.clear()
        scrolled = self.browser.verticalScrollBar().value()
        theme = asdict(colours()) | {Colour.CRITICAL: "#FF9BD2" if colours() is DARK else ON_PAPER[Colour.CRITICAL]}
        self.browser.setHtml(page(content, {name: theme[name] for name in Colour}, self._address))
        self.browser.verticalScrollBar().setValue(scrolled)

    def resizeEvent(self, event: QResizeEvent) -> None:
        margin = max(0, self.width() - _WIDEST) // 2
        self.browser.setViewportMargins(margin, 0, margin, 0)

    def _follow_counts(self) -> None:
        if not (self.isVisible() and self.session.checker.is_busy):
            self.mark_stale()
        elif not self._pause.isActive():
            self._pause.start(_PAUSE_WHILE_CHECKING_MS)

    def _address(self, link: Link) -> str:
        self._links.append(link)
        return f"#{len(self._links) - 1}"

    def _open(self, address: QUrl) -> None:
        link = self._links[int(address.fragment())]
        self.session.filter_only(rule=link.rule, section=link.section)
        if link.row:
            self.session.go_to(link.row)


def _beginning(listing: Listing) -> Listing:
    if (more := len(listing.rows) - _MOST_ROWS) <= 0:
        return listing
    return replace(listing, rows=[*listing.rows[:_MOST_ROWS], [[Run(f"The saved report has {more:,} more.")]]])
