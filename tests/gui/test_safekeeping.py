import os
import shutil
import subprocess
import sys

from PySide6.QtWidgets import QFileDialog

from reviewer.review.opening import open_project

# Python imports this at every start, so it also watches the workers.
WATCH = """
import os, sys
def watch(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname", "socket.sendto"):
        with open(os.environ["SEEN"], "a") as seen:
            seen.write(f"{event} in {sys.argv[0]}\\n")
        raise OSError("no network in this test")
sys.addaudithook(watch)
with open(os.environ["SEEN"], "a") as seen:
    seen.write("started\\n")
"""
DEFAULT_REVIEW = """
import sys
from pathlib import Path
from PySide6.QtWidgets import QApplication
from reviewer.__main__ import main
from reviewer.gui import main_window, opening
import psutil

if __name__ == "__main__":
    application = QApplication([])
    window = main_window.MainWindow()
    window.show()
    opening.open_sample(window)
    while window.bench.session.checker.is_busy:
        application.processEvents()
    window.commands.actions["next_finding"].trigger()
    window.commands.actions["dismiss"].trigger()
    project = window.bench.review.file.path
    family = [psutil.Process(), *psutil.Process().children(recursive=True)]
    assert not [each for process in family for each in process.net_connections("inet")]
    window.close()
    assert main(["export", str(project), sys.argv[1]]) == 0
"""


def accept_first(box):
    box.defaultButton().click()


def test_a_default_review_opens_no_network_connection(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(WATCH)
    (tmp_path / "review.py").write_text(DEFAULT_REVIEW)
    variables = os.environ | {"PYTHONPATH": str(tmp_path), "SEEN": str(tmp_path / "seen.txt")}
    subprocess.run([sys.executable, tmp_path / "review.py", tmp_path / "out.xlsx"], env=variables, check=True)
    seen = (tmp_path / "seen.txt").read_text().splitlines()
    assert set(seen) == {"started"}
    assert len(seen) >= 3  # the window and its two workers


def test_a_vanished_folder_offers_a_copy_and_the_action_is_then_done(analyst, tmp_path, monkeypatch):
    analyst.folder = tmp_path / "stick"
    analyst.folder.mkdir()
    analyst.open_rows("The pump should stop.")
    analyst.press("W")
    shutil.rmtree(analyst.folder)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "rescued"), ""))
    analyst.expect_dialog(accept_first)
    analyst.press("D")
    assert analyst.window.windowTitle().startswith("rescued")
    assert analyst.finding("R-1", "should").state == "dismissed"
    with open_project(tmp_path / "rescued.review", read_only=True) as review:
        assert (review.state.live_rows()[0].status, len(review.state.decisions)) == ("needs work", 1)


def test_backups_are_restored_from_the_menu_and_offered_for_a_damaged_project(analyst, tmp_path):
    analyst.open_rows("The pump shall stop.")
    analyst.press("A")
    analyst.expect_dialog(lambda dialog: dialog.accept())
    analyst.press("Ctrl+F5")
    assert (analyst.row("R-1").status, "as of" in analyst.window.windowTitle()) == ("unreviewed", True)
    (tmp_path / "spec.review").write_bytes(b"SQLite format 3\0" + b"\xff" * 5000)
    analyst.expect_dialog(accept_first)
    analyst.open(tmp_path / "spec.csv")
    assert analyst.row("R-1").status == "accepted"


def test_a_project_in_use_opens_read_only(analyst, tmp_path):
    analyst.open_rows("The pump shall stop.")
    analyst.press("Ctrl+W")
    with open_project(tmp_path / "spec.review"):
        analyst.open(tmp_path / "spec.review")
    assert "read-only: you have it open in another window" in analyst.bench.notice_bar.text.text()
    analyst.press("A")
    assert "Cannot change spec.review" in analyst.take_message()
    assert analyst.row("R-1").status == "unreviewed"
