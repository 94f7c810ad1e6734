"""Icons."""

import re
from pathlib import Path

import pytest
from PySide6.QtGui import QColor, QIcon
from PySide6.QtWidgets import QApplication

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
def test_the_icons_of_an_open_window_follow_the_theme_and_grey_out(analyst, theme, colours):
    apply_theme("light" if theme == "dark" else "dark")
    analyst.open_rows("The pump shall stop in TBD seconds.")
    analyst.run("open_rules")
    apply_theme(theme)
    QApplication.processEvents()
    toggle, heading = analyst.workbench.filter_bar.tiers[1], analyst.workbench.panels["Rules"].items["placeholder"]
    assert inks(toggle.icon()) == inks(heading.icon()) == {QColor(colours.tier1).name()}
    assert inks(analyst.window.commands.actions["open_file"].icon()) == {QColor(colours.text).name()}
    assert inks(toggle.icon(), QIcon.Mode.Disabled).isdisjoint(inks(toggle.icon()))


def inks(drawn, mode=QIcon.Mode.Normal):
    image = drawn.pixmap(32, 32, mode).toImage()
    return {colour.name() for x in range(32) for y in range(32) if (colour := image.pixelColor(x, y)).alpha() == 255}
