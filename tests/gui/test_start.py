"""What the window's process loads to show an analysed project."""

import os
import subprocess
import sys

SLOW = {"spacy", "numpy", "onnxruntime", "openpyxl", "fpdf", "httpx", "jinja2", "lxml", "reviewer.extraction"}
UNTIL_UNDERLINED = """import os, sys
from reviewer import __main__ as program
from reviewer.gui.grid import underlines
underlines.draw_underlines = lambda *_: (print(*sys.modules, flush=True), os._exit(0))
program.main(sys.argv[1:])"""


def test_an_analysed_project_is_underlined_without_the_slow_libraries(analyst):
    analyst.open_rows("The pump should stop quickly.", "The valve should close if possible.")
    analyst.press("F8", "C")
    project = analyst.workbench.review.file.path
    analyst.window.close_review()
    variables = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    command = [sys.executable, "-c", UNTIL_UNDERLINED, project]
    loaded = set(subprocess.run(command, env=variables, capture_output=True, text=True, timeout=120).stdout.split())
    assert "reviewer.gui.grid.view" in loaded
    assert not SLOW & loaded
