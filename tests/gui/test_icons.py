"""Icons."""

import re
from pathlib import Path

import pytest
from PySide6.QtGui import QColor, QIcon

import reviewer.gui
from reviewer.gui.icons import icon
from reviewer.gui.theme import DARK, LIGHT, apply_theme


def test_every_icon_that_the_code_names_is_drawn_within_its_square(qapp):
    sources = Path(reviewer.gui.__file__).parent.rglob("*.py")
    names = {name for path in sources for name in re.findall(r'"(mdi6\.[\w-]+)"', path.read_text("utf-8"))}
    assert len(names) > 30
    for name in names:
        image = icon(name).pixmap(32, 32).toImage()
        inked = [(x, y) for x in range(32) for y in range(32) if image.pixelColor(x, y).alpha()]
        assert len(inked) > 20, name
        assert all(0 < x < 31 and 0 < y < 31 for x, y in inked), name


@pytest.mark.parametrize(("theme", "colours"), [("dark", DARK), ("light", LIGHT)])
def test_an_icon_follows_the_theme_and_greys_out(qapp, theme, colours):
    apply_theme("light" if theme == "dark" else "dark")
    made = icon("mdi6.circle", "tier1")
    apply_theme(theme)
    assert made.pixmap(32, 32).toImage().pixelColor(16, 16) == QColor(colours.tier1)
    assert made.pixmap(32, 32, QIcon.Mode.Disabled).toImage().pixelColor(16, 16).hsvSaturation() < 40
