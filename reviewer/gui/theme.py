"""The light and dark themes."""

from dataclasses import asdict, dataclass
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from reviewer.host.folders import resource
from reviewer.model.decision import JudgedFinding, State
from reviewer.review.counts import acting_tier

TIER_GLYPHS = {1: "●", 2: "▲", 3: "?"}


@dataclass(frozen=True, slots=True)
class Colours:
    window: str
    base: str
    text: str
    muted: str
    line: str
    hover: str
    accent: str
    on_accent: str
    selection: str
    current_row: str
    notice: str
    good: str
    tier1: str
    tier2: str
    tier3: str
    confirmed: str

    def of_tier(self, tier: int) -> str:
        return (self.tier1, self.tier2, self.tier3)[tier - 1]

    def of_finding(self, judged: JudgedFinding) -> str:
        if judged.state is State.OPEN:
            return self.of_tier(acting_tier(judged.finding))
        return self.confirmed if judged.stands else self.muted


LIGHT = Colours(
    window="#F3F4F6", base="#FFFFFF", text="#1F2328", muted="#5D6670", line="#DADEE4", hover="#E5E8ED",
    accent="#1F5FC4", on_accent="#FFFFFF", selection="#DFEBFC", current_row="#F3F7FE", notice="#FFF7DC",
    good="#1A7437", tier1="#C8202C", tier2="#955800", tier3="#1B63C2", confirmed="#8E1B86",
)  # fmt: skip
DARK = Colours(
    window="#24272C", base="#1A1C20", text="#E6E8EB", muted="#A0A8B3", line="#3A3F47", hover="#333840",
    accent="#78AEFF", on_accent="#10141A", selection="#263A55", current_row="#20262F", notice="#3A3320",
    good="#62C97E", tier1="#FF8078", tier2="#E3B341", tier3="#79B8FF", confirmed="#F09BE8",
)  # fmt: skip


def colours() -> Colours:
    return DARK if QGuiApplication.palette().window().color().lightness() < 128 else LIGHT


def tinted(colour: str, alpha: float) -> QColor:
    tint = QColor(colour)
    tint.setAlphaF(alpha)
    return tint


def apply_theme(choice: str) -> None:
    """`choice` is "light", "dark" or "system"."""
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    hints = application.styleHints()
    hints.setColorScheme(
        {"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}.get(choice, Qt.ColorScheme.Unknown)
    )
    is_dark = choice == "dark" or (choice != "light" and hints.colorScheme() is Qt.ColorScheme.Dark)
    chosen = DARK if is_dark else LIGHT
    sheet = Template(resource("theme", "theme.qss").read_text("utf-8")).substitute(
        asdict(chosen), pictures=resource("theme").as_posix()
    )
    if sheet == application.styleSheet():
        return
    if not application.styleSheet():
        application.setStyle("Fusion")  # the one style that obeys a palette on every system
    application.setPalette(_palette(chosen))
    application.setStyleSheet(sheet)


def _palette(chosen: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(chosen.window))
    for colour, roles in (
        (chosen.window, (role.Window, role.Button, role.AlternateBase)),
        (chosen.base, (role.Base, role.ToolTipBase)),
        (chosen.text, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (chosen.muted, (role.PlaceholderText,)),
        (chosen.accent, (role.Highlight, role.Link, role.LinkVisited, role.Accent)),
        (chosen.on_accent, (role.HighlightedText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, tinted(chosen.muted, 0.7))
    return palette
