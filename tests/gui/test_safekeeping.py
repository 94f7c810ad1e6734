import os
import subprocess
import sys

import pytest
from PySide6.QtWidgets import QFileDialog, QLineEdit

from reviewer.gui.dialogs import backups as backups_dialog
from reviewer.project.places import local_folders
from reviewer.review.opening import open_project
from tests.project.mishaps import lose_folder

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
from reviewer.gui import features
from reviewer.host.settings import change_settings
import psutil

if __name__ == "__main__":
    change_settings(analyst="Analyst")
    application = QApplication([])
    window = features.new_window()
    window.show()
    window.commands.actions["sample"].trigger()
    while window.workbench.session.checker.is_busy:
        application.processEvents()
    window.commands.actions["next_finding"].trigger()
    window.commands.actions["dismiss"].trigger()
    project = window.workbench.review.file.path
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
    analyst.run("mark_needs_work")
    lose_folder(analyst.session.review)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "rescued"), ""))
    analyst.expect_dialog(accept_first)
    analyst.press("D")
    assert analyst.window.windowTitle().startswith("rescued")
    assert analyst.finding("R-1", "should").state == "dismissed"
    with open_project(tmp_path / "rescued.review", read_only=True) as review:
        assert (review.state.live_rows()[0].status, len(review.state.decisions)) == ("needs work", 1)


def test_backups_are_restored_from_the_menu_and_offered_for_a_damaged_project(analyst, tmp_path):
    analyst.open_rows("The pump shall stop.")
    analyst.run("mark_accepted")
    analyst.expect_dialog(lambda dialog: dialog.accept())
    analyst.run("restore_backup")
    assert (analyst.row("R-1").status, "as of" in analyst.window.windowTitle()) == ("unreviewed", True)
    (tmp_path / "spec.review").write_bytes(b"SQLite format 3\0" + b"\xff" * 5000)
    analyst.expect_dialog(accept_first)
    analyst.open(tmp_path / "spec.csv")
    assert analyst.row("R-1").status == "accepted"


def test_the_backups_of_a_deleted_project_are_shown_apart_and_can_be_restored_and_deleted(
    analyst, tmp_path, monkeypatch
):
    def restore_the_old_one(dialog):
        ((name, _, state, size, count),) = dialog.projects.lines.lines
        assert (name, state, count, size[-2:]) == ("spec.review", "Gone; backups expire in 30 days", 2, "kB")
        assert not dialog.accept_button.isEnabled()
        dialog.projects.go_to_cell(0)
        dialog.accept()

    def delete_all(dialog):
        while dialog.projects.lines.lines:
            dialog.projects.go_to_cell(0)
            dialog.delete_all.click()
        dialog.reject()

    analyst.open_rows("The pump shall stop.")
    analyst.run("mark_accepted")
    analyst.press("Ctrl+W")
    (tmp_path / "spec.review").unlink()
    analyst.open_rows("The fan shall hum.")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "old"), ""))
    analyst.expect_dialog(restore_the_old_one)
    analyst.run("restore_backup")
    assert (analyst.row("R-1").text, analyst.row("R-1").status) == ("The pump shall stop.", "accepted")
    analyst.press("Ctrl+W")
    monkeypatch.setattr(backups_dialog, "choose", lambda *_: 0)
    analyst.expect_dialog(delete_all)
    analyst.run("restore_backup")
    assert not list(local_folders().rglob("*.review"))


def open_read_only(analyst, text):
    analyst.open_rows(text)
    analyst.press("Ctrl+W")
    with open_project(analyst.folder / "spec.review"):
        analyst.open(analyst.folder / "spec.review")


def test_a_project_in_use_opens_read_only(analyst):
    open_read_only(analyst, "The pump shall stop.")
    assert "read-only: you have it open in another window" in analyst.workbench.notice_bar.lines[0].text.text()
    analyst.run("mark_accepted")
    assert "Cannot change spec.review" in analyst.take_message()
    assert analyst.row("R-1").status == "unreviewed"


def test_a_read_only_project_takes_no_note_and_claims_no_saving_until_it_is_copied(analyst, tmp_path, monkeypatch):
    open_read_only(analyst, "The pump should stop.")
    remark, note = analyst.workbench.status_line.remark, analyst.workbench.findings_panel.details.remarks.fields["note"]
    analyst.press("Ctrl+S")
    assert "read-only" in remark.text()
    analyst.press("Ctrl+Shift+N")
    assert ("cannot be changed" in remark.text(), note.isReadOnly(), note.hasFocus()) == (True, True, False)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "copy"), ""))
    analyst.press("Ctrl+Shift+S", "Ctrl+Shift+N")
    analyst.type("Ask Kim")
    analyst.press("Return")
    assert analyst.finding("R-1", "should").remarks.note == "Ask Kim"


@pytest.mark.parametrize(
    ("command", "stored"),
    [
        ("dismiss_with_reason", lambda analyst: analyst.finding("R-1", "should").remarks.note),
        ("add_column", lambda analyst: analyst.session.state.own_columns.names[0]),
        ("edit_glossary", lambda analyst: next(iter(analyst.session.state.profile.glossary))),
    ],
)
def test_what_was_typed_in_a_dialog_goes_into_the_copy(analyst, tmp_path, monkeypatch, command, stored):
    def fill_in(dialog):
        (dialog.glossary.term if command == "edit_glossary" else dialog.findChild(QLineEdit)).setText("Typed once")
        dialog.accept()

    open_read_only(analyst, "The pump should stop.")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "copy"), ""))
    analyst.expect_dialog(fill_in)
    analyst.expect_dialog(accept_first)
    analyst.run(command)
    analyst.wait_for_findings()
    assert stored(analyst) == "Typed once"


def test_closing_asks_before_it_drops_a_note_that_could_not_be_saved(analyst, tmp_path):
    analyst.folder = tmp_path / "stick"
    analyst.folder.mkdir()
    analyst.open_rows("The pump should stop.")
    analyst.run("mark_needs_work")
    analyst.press("Ctrl+Shift+N")
    analyst.type("Ask Kim")
    lose_folder(analyst.session.review)
    assert not analyst.window.close_review()
    assert "The text that you typed is not saved." in analyst.messages
    remarks = analyst.workbench.findings_panel.details.remarks
    assert remarks.fields["note"].toPlainText() == "Ask Kim"
    remarks.discard()
    analyst.window.close_review()
    analyst.messages.clear()
