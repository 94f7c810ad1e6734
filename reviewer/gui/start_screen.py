"""What the window shows while no review is open."""

from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QPalette
from PySide6.QtWidgets import QLabel, QWidget

from reviewer.gui.icons import set_icon
from reviewer.gui.messages import PRODUCT
from reviewer.gui.tables import LinesTable
from reviewer.gui.text import label
from reviewer.gui.widgets import button, column, holding, row
from reviewer.host.folders import resource

_PITCH = (
    "Open a specification to see its ambiguous wording underlined. "
    "Your file is never changed, and no text leaves this computer unless you ask."
)
_FORMATS = "Or drop a file here: Word, Excel, CSV, ReqIF, PDF, Markdown or a project."


class StartScreen(QWidget):
    def __init__(
        self, open_file: Callable[[], None], open_sample: Callable[[], None], open_path: Callable[[Path], None]
    ) -> None:
        super().__init__(autoFillBackground=True)
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self._projects: list[Path] = []
        logo = QLabel(pixmap=QIcon(str(resource("icon.svg"))).pixmap(56, 56))
        self.open_button = button("  Open a specification…", open_file, "primary")
        set_icon(self.open_button, "mdi6.folder-open-outline", "on_accent")
        self.sample_button = button("Try the sample", open_sample)
        for each in (self.open_button, self.sample_button):
            each.setMinimumHeight(36)
            each.setAutoDefault(each is self.open_button)
        self.recent = LinesTable(
            "Recent projects",
            {"Project": 190, "Progress": 210, "Last opened": 104, "Folder": 0},
            "Reviews that you open will be listed here.",
            headers=False,
        )
        self.recent.setMaximumHeight(8 * self.recent.verticalHeader().defaultSectionSize() + 4)
        self.recent.setMinimumHeight(60)
        self.recent.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.recent.on_activate(lambda number: open_path(self._projects[number]), single_click=True)
        top = column(row(logo, label(PRODUCT, "title", wrap=False), None, spacing=14), label(_PITCH), spacing=12)
        buttons = column(
            row(self.open_button, self.sample_button, None, spacing=10), label(_FORMATS, "muted"), spacing=10
        )
        card = holding(column(top, buttons, column(label("Recent projects", "strong"), self.recent), spacing=26))
        card.setFixedWidth(720)
        self.setLayout(row(None, column(None, card, None, None), None, margin=12))
        self.setFocusProxy(self.open_button)

    def show_recent(self, projects: tuple[str, ...], visits: Mapping[str, tuple[str, str]]) -> None:
        """`visits` has the progress and the date of each project when it was last closed here."""
        self._projects = [Path(project) for project in projects]
        self.recent.show_lines(
            [(path.stem, *visits.get(str(path), ("", "")), str(path.parent)) for path in self._projects]
        )
