"""What keeps the start quick, and the icons that are drawn without qtawesome."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtGui import QColor, QIcon

import reviewer.gui
from reviewer.gui.icons import icon
from reviewer.gui.theme import DARK, LIGHT, apply_theme
from reviewer.readers import read_pasted
from reviewer.review.opening import create_project

SHOW = """import os, pathlib, sys
from PySide6.QtWidgets import QApplication
from reviewer.gui.main_window import MainWindow
from reviewer.project import keeper
keeper._GET_READY_AFTER_SECONDS = 600
application = QApplication([]); window = MainWindow(); window.open(pathlib.Path(sys.argv[1])); window.grab()
print(len(window.bench.grid.rows.keys), *sys.modules, flush=True); os._exit(0)"""


def test_showing_a_project_imports_no_slow_library(tmp_path):
    create_project(tmp_path / "a.review", read_pasted("The pump shall stop."), None).close()
    shown = subprocess.run([sys.executable, "-c", SHOW, tmp_path / "a.review"], capture_output=True, text=True)
    rows, *modules = shown.stdout.split()
    assert rows == "1"
    assert {"alembic", "numpy", "openpyxl", "qtawesome", "spacy", "sqlalchemy"}.isdisjoint(modules)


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
