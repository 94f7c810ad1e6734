"""Every command, in every state of the window. An exception in any of them fails the test."""

import re
from collections import Counter

import pytest
from PySide6.QtWidgets import QAbstractItemView, QApplication, QFileDialog

from reviewer.review.opening import open_project


@pytest.fixture(autouse=True)
def no_file_is_chosen(monkeypatch):
    for name in ("getOpenFileName", "getSaveFileName"):
        monkeypatch.setattr(QFileDialog, name, lambda *_, **__: ("", ""))


def run_every_command(analyst, prepare=lambda: None, but=("leave", "close_review", "sample")):
    """Return the names of those that were enabled. Each dialog is cancelled."""
    ran = set()
    for name, action in analyst.window.commands.actions.items():
        prepare()
        if name not in but and action.isEnabled():
            action.trigger()
            ran.add(name)
            QApplication.processEvents()
            while popup := QApplication.activePopupWidget():
                popup.close()
    analyst.messages.clear()
    return ran


def test_no_two_commands_share_a_key_and_each_key_is_on_the_help_page(analyst):
    actions = analyst.window.commands.actions
    keys = Counter(key.toString() for action in actions.values() for key in action.shortcuts())
    assert [key for key, count in keys.items() if count > 1 or "Ctrl+Alt" in key] == []  # Ctrl+Alt is AltGr
    listed = []
    analyst.expect_dialog(lambda dialog: listed.extend(dialog.findChild(QAbstractItemView).model().lines))
    analyst.run("keys")
    assert len(listed) - 4 == sum(bool(action.shortcuts()) for action in actions.values())


def test_no_two_entries_of_a_menu_share_a_letter(analyst):
    for path, menu in analyst.window.commands.menus.items():
        letters = re.findall("&(.)", " ".join(entry.text() for entry in menu.actions()).lower())
        assert len(letters) == len(set(letters)), path


def test_every_command_runs_on_the_sample_and_on_an_empty_view(analyst):
    analyst.window.start.sample_button.click()
    analyst.wait_for_findings()
    assert {kind.tier for kind in analyst.session.findings.counts()} == {1, 2, 3}
    ran = set()
    for search in ("", "matches nothing"):

        def prepare(search=search):
            analyst.session.filter_only(search=search)
            analyst.press("F8")

        ran |= run_every_command(analyst, prepare, but=("leave", "close_review"))
    assert len(ran) > 70


def test_with_nothing_open_only_the_commands_that_need_no_review_are_offered(analyst):
    assert run_every_command(analyst) == {
        "open_file",
        "paste_document",
        "settings",
        "guide",
        "keys",
        "rules",
        "about",
        "restore_backup",
    }


def test_every_command_runs_once_every_row_is_deleted(analyst):
    analyst.open_rows("The pump should stop.")
    analyst.run("delete_rows")
    ran = run_every_command(analyst, but=("leave", "close_review", "sample", "undo", "add_row"))
    assert (len(ran) > 50, analyst.ids_in_view()) == (True, [])


def test_no_command_changes_a_read_only_project(analyst, tmp_path):
    analyst.open_rows("The pump should stop quickly.", "The valve should close.")
    analyst.run("mark_accepted")
    analyst.press("Ctrl+W")
    with open_project(tmp_path / "spec.review") as first:
        analyst.open(tmp_path / "spec.review")

    def prepare():
        analyst.session.filter_only()
        analyst.go_to("R-1", "should")

    assert len(run_every_command(analyst, prepare)) > 70
    state = analyst.session.state
    assert (state.rows, state.decisions, state.profile) == (
        first.state.rows,
        first.state.decisions,
        first.state.profile,
    )
