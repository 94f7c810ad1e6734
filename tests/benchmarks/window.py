"""How fast the window answers while the analysis runs: `python -m tests.benchmarks.window [ROWS ...]`.

Each size runs in a process of its own. Times are 95th percentiles in milliseconds, each up to the finished repaint.
"""

import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.memory import MemoryWatch
from tests.benchmarks.sentences import write_specification

TARGETS = {"scroll a page": 16, "key to next finding": 50, "filter": 200, "sort": 200, "keystroke to underline": 300}
TYPED = (" if possible", " as appropriate", " and so on", " for TBD seconds")


def measure(count, folder):
    from PySide6.QtCore import QEventLoop, Qt, QTimer
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from reviewer.gui import opening
    from reviewer.gui.features import new_window
    from reviewer.gui.theme import apply_theme
    from reviewer.host.memory import collect_rarely
    from reviewer.host.settings import change_settings

    collect_rarely()
    change_settings(analyst="Analyst")
    application, chance = QApplication([]), random.Random(1)
    apply_theme("light")
    window = new_window()
    window.showNormal()
    window.resize(1366, 768)
    opening.open_path(window, write_specification(folder / "spec.csv", count), preview=False)
    session, grid = window.workbench.session, window.workbench.grid
    times = {name: [] for name in TARGETS}

    def wait(milliseconds):
        loop = QEventLoop()
        QTimer.singleShot(milliseconds, loop.quit)
        loop.exec()

    def timed(name, action, is_done=lambda: True):
        wait(30)
        start = time.perf_counter()
        action()
        while not is_done():
            wait(1)
        application.processEvents()
        times[name].append(1000 * (time.perf_counter() - start))

    def sort(column, descending):
        session.change_view(sort_column=column, descending=descending)
        grid.rows.refilter()

    def type_a_fault(words):
        QTest.keyClick(grid, Qt.Key.Key_F2)
        editor, checked = grid.editing.editor, []
        QTest.keySequence(editor, "Ctrl+End")
        QTest.keyClicks(editor, words[:-1])
        editor.rechecked.connect(lambda: checked.append(True))
        timed("keystroke to underline", lambda: QTest.keyClicks(editor, words[-1]), lambda: checked)
        QTest.keyClick(editor, Qt.Key.Key_Escape)

    while session.checker.unchecked > count - 600:
        wait(50)
    window.activateWindow()
    was_busy = []
    for _ in range(2):  # one round as the analysis begins, and one near its end
        session.go_to(session.state.order[0])
        bar = grid.verticalScrollBar()
        for number in range(30):
            timed("scroll a page", lambda bar=bar: bar.setValue(bar.value() + bar.pageStep()))
            if number % 2:
                timed(
                    "key to next finding",
                    lambda: QTest.keyClick(grid, Qt.Key.Key_D if session.finding else Qt.Key.Key_F8),
                )
        for words in TYPED * 2:
            session.go_to(chance.choice(session.state.order))
            type_a_fault(words)
        for chosen in ({"search": "user"}, {"tiers": (1,)}, {"search": "the s"}, {"rule": "vague-pronoun"}):
            timed("filter", lambda chosen=chosen: session.filter_only(**chosen))
            timed("filter", session.filter_only)
        for column, descending in (("id", True), ("text", False), ("findings", True), ("status", False), (None, False)):
            timed("sort", lambda column=column, descending=descending: sort(column, descending))
        was_busy.append(session.checker.is_busy)
        while session.checker.unchecked > 3000:
            wait(100)
    while session.checker.is_busy:
        wait(100)
    window.close()
    figures = {name: statistics.quantiles(values, n=20, method="inclusive")[-1] for name, values in times.items()}
    print(json.dumps(figures | {"rounds during analysis": sum(was_busy)}))


def main(sizes):
    results = []
    for count in sizes:
        with tempfile.TemporaryDirectory() as folder:
            from reviewer.language.models import ENGLISH, FOLDER_VARIABLE, ensure_model

            variables = {"QT_QPA_PLATFORM": "offscreen", **os.environ, "REVIEWER_HOME": folder}
            variables[FOLDER_VARIABLE] = str(ensure_model(ENGLISH))
            command = [sys.executable, "-m", __spec__.name, "--measure", str(count), folder]
            child = subprocess.Popen(command, env=variables, stdout=subprocess.PIPE)
            with MemoryWatch(child.pid) as memory:
                results.append(json.loads(child.communicate()[0]))
            results[-1]["peak MB, with workers"] = memory.peak_megabytes
    print(f"{'':26}{''.join(f'{count:>10,}' for count in sizes)}     ratio    target")
    for name in results[0]:
        values = [result[name] for result in results]
        ratio = values[-1] / values[0] if values[0] else 0
        print(f"{name:26}{''.join(f'{value:10.0f}' for value in values)}{ratio:10.2f}{TARGETS.get(name, ''):>10}")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--measure"]:
        measure(int(sys.argv[2]), Path(sys.argv[3]))
    else:
        main([int(size) for size in sys.argv[1:]] or [5000, 50_000])
