"""Uses an installed build as an analyst would. Run it with the build's own Python, so that it needs no other.

PYTHON installers/trial/smoke.py REVIEWER [--window PROGRAM]
"""

import argparse
import contextlib
import json
import os
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

WINDOWS = os.name == "nt"
ACCENTED = "The café gate should open within 5 µs ≤ Ω, if possible."
ROWS = 900  # enough for two workers
WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
PACKAGE = "http://schemas.openxmlformats.org/package/2006"
# These run in the build's Python. The libraries in this one are those that the product imports only when it needs them.
MODULES = """
import importlib, pathlib, sys
import chardet, httpx2, huggingface_hub, keyring, pypdfium2, reviewer, sklearn.ensemble, truststore, xlrd
root = pathlib.Path(reviewer.__file__).parent
for path in root.rglob("*.py"):
    names = path.relative_to(root).with_suffix("").parts
    if not set(names) & set(sys.argv[1:]):
        importlib.import_module(".".join(("reviewer", *names)).removesuffix(".__init__"))
"""
REPORT = """
import sys, pypdfium2
text = "".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(sys.argv[1]))
assert "café gate" in text and "if possible" in text, text
"""
GUIDE = """
import re
from PySide6.QtGui import QImage
from reviewer.gui.dialogs.manual import GUIDE, manual_folder, page_of
pictures = re.findall('<img src="([^"]+)"', page_of(manual_folder() / GUIDE))
assert pictures and not any(QImage(str(manual_folder() / name)).isNull() for name in pictures), pictures
"""


def expect(holds, fault):
    if not holds:
        sys.exit(f"FAILED: {fault}")


def write_specification(path):
    texts = [ACCENTED, *(f"The pump shall deliver {row} litres quickly." for row in range(1, ROWS))]
    body = "".join(f"<w:p><w:r><w:t>R-{row} {text}</w:t></w:r></w:p>" for row, text in enumerate(texts, 1))
    with zipfile.ZipFile(path, "w") as package:
        package.writestr("word/document.xml", f'<w:document xmlns:w="{WORD}"><w:body>{body}</w:body></w:document>')
        package.writestr(
            "[Content_Types].xml",
            f'<Types xmlns="{PACKAGE}/content-types"><Default Extension="rels" '
            'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
            '<Override PartName="/word/document.xml" ContentType="application/'
            'vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/></Types>',
        )
        package.writestr(
            "_rels/.rels",
            f'<Relationships xmlns="{PACKAGE}/relationships"><Relationship Id="r1" Target="word/document.xml" Type='
            '"http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"/></Relationships>',
        )


@contextlib.contextmanager
def held_as_by_word(path):
    """Open for writing; others may only read."""
    import _winapi

    share_read = 1
    access = _winapi.GENERIC_READ | _winapi.GENERIC_WRITE
    handle = _winapi.CreateFile(str(path), access, share_read, 0, _winapi.OPEN_EXISTING, 0, 0)
    try:
        yield
    finally:
        _winapi.CloseHandle(handle)


class Trial:
    def __init__(self, options, folder):
        self.options, self.folder = options, folder
        self.source, self.project = folder / "Spécification 要求.docx", folder / "Revue été.review"
        self.short = folder / "Liste.csv"
        self.export = folder / "Résultat 1.docx"
        os.environ["REVIEWER_HOME"] = str(folder / "Données")
        os.environ.pop("REVIEWER_MODELS", None)
        write_specification(self.source)
        rows = ("ID,Text", "R-1,The system shall infer incident severity quickly.", f'R-2,"{ACCENTED}"')
        self.short.write_text("\n".join((*rows, "R-3,The door shall open within 5 s.")), "utf-8")

    def reviewer(self, *arguments, statuses=(0,)):
        command = [self.options.reviewer, *arguments]
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=900, check=False)
        expect(done.returncode in statuses, f"{arguments[0]} ended with {done.returncode}: {done.stderr!r}")
        return (done.stderr if done.returncode == 2 else done.stdout).decode("utf-8")

    def python(self, code, *arguments):
        return subprocess.call([sys.executable, "-I", "-B", "-c", code, *arguments]) == 0

    def finds_its_own_models(self):
        listed = json.loads(self.reviewer("models", "--format", "json"))
        expect(not listed["notes"], listed["notes"])
        for model in listed["models"]:
            expect(Path(model["path"]).resolve().is_relative_to(Path(sys.prefix).resolve()), f"{model} is not bundled")

    def checks_a_document(self):
        report = self.reviewer("check", self.source, "--format", "json", statuses=(0, 1))
        expect(ACCENTED in report, "the text did not come through")
        expect(f"R-{ROWS}" in report and report.count('"quickly"') >= ROWS - 1, "findings are missing")

    def exports_a_project(self):
        self.reviewer("import", self.source, "--project", self.project)
        self.reviewer("export", self.project, self.export, "--all-findings")
        with zipfile.ZipFile(self.export) as package:
            expect("if possible" in package.read("word/comments.xml").decode(), "the export lacks a comment")
        self.reviewer("export", self.project, self.export.with_suffix(".xlsx"))
        self.reviewer("import", self.export.with_suffix(".xlsx"), "--project", self.project)

    def copes_with_files_that_word_holds(self):
        with held_as_by_word(self.source):
            expect(ACCENTED in self.reviewer("extract", self.source), "the open document was misread")
        before = self.export.read_bytes()
        with held_as_by_word(self.export):
            message = self.reviewer("export", self.project, self.export, statuses=(2,))
        expect("open in another program" in message, message)
        expect(self.export.read_bytes() == before, "the open export was changed")

    def writes_a_pdf_report(self):
        project, report = self.short.with_suffix(".review"), self.folder / "Rapport été.pdf"
        self.reviewer("import", self.short, "--project", project)
        self.reviewer("export", project, report)
        expect(self.python(REPORT, report), "the report lacks a requirement")

    def check_with(self, detector):
        report = self.reviewer("check", self.short, "--with", detector, "--format", "json", statuses=(0, 1))
        return [requirement[detector] for requirement in json.loads(report)["requirements"]]

    def runs_the_classifier(self):
        vague, _, clear = self.check_with("classifier")
        expect(vague["ambiguous"] and clear["ambiguous"] is False, f"it rates them {vague} and {clear}")

    def runs_the_pragmatic_check(self):
        vague, _, clear = self.check_with("pragmatic")
        expect(vague["questions"] and clear["ambiguous"] is False, f"it asks {vague} and {clear}")

    def imports_every_module(self):
        # The studies need libraries that no build holds, the window the system's, and Alembic's env.py a migration.
        left_out = ["evaluation", "env", "_resources", *([] if self.options.window else ["gui"])]
        expect(self.python(MODULES, *left_out), "a module needs something that the build lacks")

    def holds_the_user_guide(self):
        expect(self.python(GUIDE), "the guide or one of its pictures is missing")

    def opens_the_project_in_the_window(self):
        before = set(self.folder.iterdir())
        with subprocess.Popen([self.options.window, self.project]) as window:
            try:
                deadline = time.monotonic() + 120
                while not any(path.suffix == ".lock" for path in set(self.folder.iterdir()) - before):
                    expect(window.poll() is None and time.monotonic() < deadline, "the window did not open the project")
                    time.sleep(0.2)
                time.sleep(10)  # it paints, and starts a worker
                expect(window.poll() is None, "the window closed")
            finally:
                window.kill()

    def logged_no_error(self):
        log = Path(os.environ["REVIEWER_HOME"], "errors.log")
        expect(not log.exists(), log.exists() and log.read_text("utf-8"))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reviewer", help="the console command")
    parser.add_argument("--window", help="the program behind the menu entry; without it the window is not tried")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="Équipe Ω ", ignore_cleanup_errors=True) as folder:
        trial = Trial(options, Path(folder))
        for step, applies in (
            (trial.finds_its_own_models, True),
            (trial.checks_a_document, True),
            (trial.exports_a_project, True),
            (trial.copes_with_files_that_word_holds, WINDOWS),
            (trial.writes_a_pdf_report, True),
            (trial.runs_the_classifier, True),
            (trial.runs_the_pragmatic_check, True),
            (trial.imports_every_module, True),
            (trial.holds_the_user_guide, options.window),
            (trial.opens_the_project_in_the_window, options.window),
            (trial.logged_no_error, True),
        ):
            if applies:
                step()
            print("ok     " if applies else "skipped", step.__name__.replace("_", " "), flush=True)


if __name__ == "__main__":
    main()
