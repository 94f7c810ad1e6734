"""Short ways to build the widgets and layouts that every panel needs."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QHBoxLayout,
    QLayout,
    QLineEdit,
    QListWidget,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QStyledItemDelegate,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from reviewer.gui.icons import set_icon

Box = TypeVar("Box", bound=QBoxLayout)
Widget = TypeVar("Widget", bound=QWidget)
Item = QWidget | QLayout | None  # None is a stretch
_FRAME = QSize(40, 70)  # what a dialog leaves free of the screen, for its title bar and borders


def row(*items: Item, margin: int = 0, spacing: int = 6) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items, margin, spacing)


def column(*items: Item, margin: int = 0, spacing: int = 6) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, margin, spacing)


def _filled(box: Box, items: tuple[Item, ...], margin: int, spacing: int) -> Box:
    box.setContentsMargins(margin, margin, margin, margin)
    box.setSpacing(spacing)
    for item in items:
        if item is None:
            box.addStretch(1)
        elif isinstance(item, QWidget):
            box.addWidget(item)
        else:
            box.addLayout(item)
    return box


def named(widget: Widget, name: str) -> Widget:
    """Give a widget the name that a screen reader says."""
    widget.setAccessibleName(name)
    return widget


def holding(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def scrolling(layout: QLayout) -> QScrollArea:
    """A side panel's content, which wraps to the panel's width."""
    content, scroller = holding(layout), QScrollArea(widgetResizable=True)
    content.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    scroller.setProperty("role", "side")
    scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    scroller.setWidget(content)
    return scroller


def button(text: str, action: Callable[[], object], role: str = "") -> QPushButton:
    """A click leaves the focus where it is, so the grid's keys go on working."""
    made = QPushButton(text)
    made.setProperty("role", role)
    made.setAutoDefault(False)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.clicked.connect(lambda: action())
    return made


def icon_button(name: str, title: str, action: Callable[[], object]) -> QToolButton:
    made = QToolButton()
    set_icon(made, name, "muted")
    made.setMinimumSize(26, 24)
    made.setToolTip(title)
    made.setAccessibleName(title)
    made.clicked.connect(lambda: action())
    return made


def plain_list(name: str) -> QListWidget:
    made = named(QListWidget(), name)
    made.setSpacing(4)
    return made


def tick_links(tick_all: Callable[[bool], None]) -> QHBoxLayout:
    return row(
        button("Tick &all", lambda: tick_all(True), "link"), button("Tick n&one", lambda: tick_all(False), "link"), None
    )


def field(name: str, text: str = "", placeholder: str = "") -> QLineEdit:
    made = QLineEdit(text)
    made.setAccessibleName(name)
    made.setPlaceholderText(placeholder)
    return made


class DropDown(QComboBox):
    """The wheel scrolls what lies around it. Qt's own box would take a passing wheel for a choice."""

    def __init__(self, name: str, texts: Iterable[str] = ()) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setItemDelegate(QStyledItemDelegate(self))  # Qt's own for a box ignores the theme's spacing
        self.addItems(list(texts))

    def showPopup(self) -> None:
        """The list is as wide as its longest entry, however narrow the box."""
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 24)
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str, accept_text: str | None = "OK") -> None:
        """With no `accept_text` the only button is Close."""
        super().__init__(parent)
        self.setWindowTitle(title)
        standard = QDialogButtonBox.StandardButton
        self.buttons = QDialogButtonBox(standard.Cancel if accept_text else standard.Close)
        self.accept_button = QPushButton(accept_text or "")
        if accept_text:
            self.buttons.addButton(self.accept_button, QDialogButtonBox.ButtonRole.AcceptRole)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)

    def lay_out(self, *items: Item) -> None:
        self.setLayout(column(*items, self.buttons, margin=14, spacing=10))
        if cancel := self.buttons.button(QDialogButtonBox.StandardButton.Cancel):
            cancel.setAutoDefault(False)
            self.accept_button.setDefault(True)  # only now that it is in the dialog does this hold

    def fit_screen(self) -> None:
        if self.testAttribute(Qt.WidgetAttribute.WA_Resized):
            self.resize(self.size().boundedTo(self.screen().availableSize() - _FRAME))

    def run(self) -> bool:
        """Whether it was accepted."""
        self.fit_screen()
        accepted = self.exec() == QDialog.DialogCode.Accepted
        self.setParent(None)  # Python now owns it, and frees it with the last reference
        return accepted
