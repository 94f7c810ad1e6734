"""The grid's keys: Excel's ways of moving and typing."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from reviewer.review import columns

Key, Modifier = Qt.Key, Qt.KeyboardModifier
COMMAND_COLUMNS = (columns.ID, columns.TEXT, columns.FINDINGS)  # in the others, a letter starts an edit
ARROWS: dict[int, tuple[int, int]] = {
    Key.Key_Up: (-1, 0),
    Key.Key_Down: (1, 0),
    Key.Key_Left: (0, -1),
    Key.Key_Right: (0, 1),
}


def typed_text(event: QKeyEvent) -> str:
    """Ctrl and Alt together are AltGr, which types."""
    held = event.modifiers()
    is_shortcut = bool(held & Modifier.ControlModifier) != bool(held & Modifier.AltModifier)
    return event.text() if event.text().isprintable() and not is_shortcut else ""


def step_of(event: QKeyEvent) -> tuple[int, int] | None:
    """The rows and columns by which Enter or Tab moves on."""
    back = -1 if event.modifiers() & Modifier.ShiftModifier else 1
    steps: dict[int, tuple[int, int]] = {
        Key.Key_Return: (back, 0),
        Key.Key_Enter: (back, 0),
        Key.Key_Tab: (0, back),
        Key.Key_Backtab: (0, -1),
    }
    return steps.get(event.key())


def edge_of_data(filled: Sequence[bool]) -> int:
    """How far Ctrl and an arrow go along cells, of which the first is the cursor's."""
    if filled[0] and filled[1:2] == [True]:
        return next((at - 1 for at, is_filled in enumerate(filled) if not is_filled), len(filled) - 1)
    return next((at for at, is_filled in enumerate(filled) if at and is_filled), len(filled) - 1)
