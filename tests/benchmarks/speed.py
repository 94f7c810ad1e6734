"""Each speed target beside its reference, measured in the same run: `python -m tests.benchmarks.speed [NAME ...]`.

The names are cold, unchanged, changed, start, underlines, growth and workers. Times are of whole processes on the
clock, the best of three. Vale must be on the path for `unchanged`.
"""

import csv
import functools
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from reviewer.analysis.queue import WORKERS_VARIABLE
from reviewer.detectors.rules.vocabulary import shipped_words
from reviewer.language.models import ENGLISH, FOLDER_VARIABLE, ensure_model
from reviewer.review import editing
from reviewer.review.opening import open_project
from tests.benchmarks.memory import MemoryWatch
from tests.benchmarks.sentences import write_specification

ROWS = 5000
REVIEWER = [sys.executable, "-m", "reviewer"]
VALE_LISTS = ("subjective-language", "ambiguous-modifier", "loophole", "non-verifiable-term", "weak-word", "weak-modal")
LOAD_SPACY = f"import os, spacy; nlp = spacy.load(os.environ['{FOLDER_VARIABLE}'], exclude=['ner'])"
PARSE = f"""{LOAD_SPACY}
import csv, sys
for _ in nlp.pipe(line["Requirement"] for line in csv.DictReader(open(sys.argv[1], encoding="utf-8"))): pass"""
EMPTY_WINDOW = """import os
from PySide6.QtWidgets import QApplication, QMainWindow
class Window(QMainWindow):
    def paintEvent(self, event): os._exit(0)
application = QApplication([]); window = Window(); window.show(); application.exec()"""
# The real program, ended as soon as its grid has painted an underline. The import preview is skipped.
UNTIL_UNDERLINED = """import os, sys
from reviewer import __main__ as program
if not sys.argv[1].endswith(".review"):  # as the program does, before it loads Qt
    program.start_early(program.find_model(program.ENGLISH))
from reviewer.gui import import_preview
from reviewer.gui.grid import underlines
underlines.draw_underlines = lambda *_: os._exit(0)
import_preview.preview_import = lambda parent, source: import_preview.SourceReader(source).read()
program.main(sys.argv[1:])"""


def run(command, **variables):
    start = time.perf_counter()
    with tempfile.TemporaryFile() as out:
        status = subprocess.call(command, stdout=out, stderr=subprocess.DEVNULL, env=os.environ | variables)
        seconds = time.perf_counter() - start
        assert status in (0, 1), (command, status)
        out.seek(0)
        return seconds, out.read()


def compare(title, ours, reference, target, prepare=lambda: None):
    pairs = []
    for _ in range(3):
        prepare()
        pairs.append((run(ours)[0], run(reference)[0]))
        time.sleep(0.3)  # for the workers of an ended program to go
    mine, theirs = map(min, zip(*pairs, strict=True))
    report(title, mine, theirs, target)


def report(title, ours, reference, target, unit="s"):
    verdict = "met" if ours <= target * reference else "MISSED"
    print(
        f"{title:58}{ours:8.2f} {unit:2}{reference:8.2f} {unit:2}{ours / reference:7.2f}{target:7} {verdict}",
        flush=True,
    )


class Benchmarks:
    def __init__(self, folder):
        self.folder = folder
        self.spec = write_specification(folder / "spec.csv", ROWS)

    @functools.cached_property
    def project(self):
        project = self.folder / "analysed.review"
        run([*REVIEWER, "import", self.spec, "--project", project])
        run([*REVIEWER, "check", project])
        return project

    def cold(self):
        compare(
            "Cold check / spaCy parsing", [*REVIEWER, "check", self.spec], [sys.executable, "-c", PARSE, self.spec], 2.0
        )

    def unchanged(self):
        check = [*REVIEWER, "check", self.project]
        imports = subprocess.run(
            [sys.executable, "-X", "importtime", *check[1:]], capture_output=True, text=True
        ).stderr
        assert " spacy" not in imports
        if not shutil.which("vale"):
            print("Unchanged project: Vale is not on the path.")
            return
        (style := self.folder / "styles" / "Ours").mkdir(parents=True)
        for name in VALE_LISTS:
            tokens = [word for word in shipped_words(name) if word.replace(" ", "").isalpha()]
            rule = {"extends": "existence", "message": "%s", "ignorecase": True, "tokens": tokens}
            (style / f"{name.title().replace('-', '')}.yml").write_text(json.dumps(rule))
        (self.folder / "vale.ini").write_text("StylesPath = styles\n[*]\nBasedOnStyles = Ours\n")
        with self.spec.open(encoding="utf-8") as file:
            (self.folder / "spec.md").write_text(
                "\n\n".join(line["Requirement"] for line in csv.DictReader(file)), "utf-8"
            )
        vale = ["vale", "--config", self.folder / "vale.ini", "--output=line", self.folder / "spec.md"]
        assert run(vale)[1].count(b"\n") > ROWS // 10
        compare("Unchanged project / Vale", check, vale, 1.0)

    def changed(self):
        copy = self.folder / "changed.review"

        def edit():
            shutil.copy(self.project, copy)
            with open_project(copy) as review:
                rows = review.state.live_rows()[::100]
                editing.set_cells(review, [(row.key, "text", f"At night, {row.text}") for row in rows])

        compare("1% changed / cold check", [*REVIEWER, "check", copy], [*REVIEWER, "check", self.spec], 0.25, edit)

    def start(self):
        ours = [sys.executable, "-c", UNTIL_UNDERLINED, self.project]
        compare("Start on an analysed project / empty window", ours, [sys.executable, "-c", EMPTY_WINDOW], 10)

    def underlines(self):
        (fresh := self.folder / "fresh").mkdir()
        small = write_specification(fresh / "small.csv", 500)

        def forget():
            for stale in (*fresh.glob("*.review*"), self.folder / "home" / "settings.json"):
                stale.unlink(missing_ok=True)

        ours, reference = (
            [sys.executable, "-c", UNTIL_UNDERLINED, small],
            [sys.executable, "-c", f"{LOAD_SPACY}; os._exit(0)"],
        )
        compare("First underlines on 500 new rows / loading spaCy", ours, reference, 1.5, forget)

    def growth(self):
        figures = []
        for spec in (write_specification(self.folder / "large.csv", 10 * ROWS), self.spec):
            start = time.perf_counter()
            child = subprocess.Popen([*REVIEWER, "check", spec], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            with MemoryWatch(child.pid) as memory:
                assert child.wait() in (0, 1)
            figures.append((time.perf_counter() - start, memory.peak_megabytes))
        report("50,000 rows / 5,000: time", figures[0][0], figures[1][0], 11)
        report("50,000 rows / 5,000: peak memory, with workers", figures[0][1], figures[1][1], 3, "MB")

    def workers(self):
        outputs = {run([*REVIEWER, "check", self.spec, "--format", "json"], **{WORKERS_VARIABLE: n})[1] for n in "13"}
        print(f"Findings with one worker and with three: {'identical' if len(outputs) == 1 else 'DIFFERENT'}")


def main(names):
    with tempfile.TemporaryDirectory() as folder:
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        os.environ |= {FOLDER_VARIABLE: str(ensure_model(ENGLISH)), "REVIEWER_HOME": str(Path(folder, "home"))}
        print(f"{'':58}{'ours':>8}   {'reference':>9}  {'ratio':>7} target")
        benchmarks = Benchmarks(Path(folder))
        for name in names or ("cold", "unchanged", "changed", "start", "underlines", "growth", "workers"):
            getattr(benchmarks, name)()


if __name__ == "__main__":
    main(sys.argv[1:])
