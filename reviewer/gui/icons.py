"""Material Design icons from qtawesome, in the theme's colours."""

import functools
from pathlib import Path

import qtawesome
from PySide6.QtGui import QAction, QIcon
from PySide6.QtWidgets import QAbstractButton, QApplication

from reviewer.gui.theme import colours
from reviewer.model.decision import JudgedFinding, State
from reviewer.review.counts import acting_tier

# The name, the colour's role and the scale.
TIER_ICONS = {1: ("mdi6.circle", "tier1", 0.75), 2: ("mdi6.triangle", "tier2", 0.75), 3: ("mdi6.help", "tier3", 0.95)}
_PROPERTY = "themedIcon"


def icon(name: str, role: str = "text", scale: float = 1.0) -> QIcon:
    """In the present theme. `name` is qtawesome's, and `role` a field of `Colours`."""
    made: QIcon = _font().icon(name, color=getattr(colours(), role), scale_factor=scale)
    return made


def tier_icon(tier: int) -> QIcon:
    return icon(*TIER_ICONS[tier])


def finding_icon(judged: JudgedFinding) -> QIcon:
    if judged.state is State.OPEN:
        return tier_icon(acting_tier(judged.finding))
    return icon("mdi6.flag", "confirmed") if judged.stands else icon("mdi6.close", "muted")


def set_icon(target: QAction | QAbstractButton, name: str, role: str = "text", scale: float = 1.0) -> None:
    """Give an action or a button an icon that `recolour_icons` keeps in step with the theme."""
    target.setIcon(icon(name, role, scale))
    target.setProperty(_PROPERTY, [name, role, scale])


def recolour_icons() -> None:
    for widget in QApplication.allWidgets():
        for target in (widget, *widget.actions()):
            if isinstance(target, QAction | QAbstractButton) and (look := target.property(_PROPERTY)):
                target.setIcon(icon(*look))


@functools.cache
def _font() -> qtawesome.IconicFont:
    """Not `qtawesome.icon`: on Windows that installs twelve fonts in the user's account, and leaves them there."""
    folder = Path(qtawesome.get_fonts_info()[0])
    (font,), (names,) = (folder.glob(f"materialdesignicons6-*.{suffix}") for suffix in ("ttf", "json"))
    return qtawesome.IconicFont(("mdi6", font.name, names.name, str(folder)))
