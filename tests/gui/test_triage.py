import os
import signal

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from reviewer.review import triage

ROWS = ("The tank shall hold up to 12 litres.", "The pump should stop.", "The valve should close if possible.")


def current(analyst):
    return analyst.session.row.id, analyst.session.finding.finding.text


def test_one_key_settles_and_moves_on_blocking_findings_first(analyst):
    analyst.open_rows(*ROWS)
    analyst.press("F8")
    assert current(analyst) == ("R-2", "should")
    analyst.press("D")
    assert current(analyst) == ("R-3", "should")
    analyst.expect_dialog(lambda dialog: dialog.accept())
    analyst.press("C", "Ctrl+Shift+B")
    assert current(analyst) == ("R-1", "up to")
    assert [analyst.finding("R-3", words).state for words in ("should", "if possible")] == ["confirmed", "blacklisted"]
    analyst.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert (current(analyst), analyst.session.finding.state) == (("R-2", "should"), "open")
    analyst.press("Ctrl+Y")
    analyst.run("show_dismissed", "reopen")
    assert analyst.finding("R-2", "should").state == "open"


def test_the_panel_dismisses_in_one_click_and_keeps_a_note_that_is_still_being_typed(analyst):
    analyst.open_rows(*ROWS)
    analyst.go_to("R-3", "should")
    analyst.press("Ctrl+Shift+C")
    analyst.type("ask Dana")  # the letters are no commands here
    panel = analyst.workbench.findings_panel
    card = next(card for card in panel.cards if card.isVisible() and card.judged.finding.text == "if possible")
    QTest.mouseClick(card.dismiss_button, Qt.MouseButton.LeftButton)
    assert analyst.finding("R-3", "if possible").state == "dismissed"
    assert (analyst.finding("R-3", "should").state, analyst.finding("R-3", "should").remarks.note) == (
        "confirmed",
        "ask Dana",
    )
    analyst.go_to("R-3", "should")
    panel.details.remarks.fields["owner"].setFocus()
    analyst.type("Hydraulics")
    path = analyst.workbench.review.file.path
    analyst.window.close_review()
    analyst.open(path)
    assert analyst.finding("R-3", "should").remarks.owner == "Hydraulics"


def test_a_note_that_arrives_from_elsewhere_is_shown_and_not_overwritten(analyst):
    analyst.open_rows("The pump should stop.")
    triage.remark(analyst.workbench.review, [analyst.finding("R-1", "should")], note="from the author")
    analyst.run("mark_accepted")
    assert analyst.finding("R-1", "should").remarks.note == "from the author"
    assert analyst.workbench.findings_panel.details.remarks.fields["note"].toPlainText() == "from the author"


def test_a_group_is_offered_and_settled_in_one_undo_step(analyst):
    analyst.open_rows(*(f"Pump P{number} shall start if possible." for number in range(12)))
    assert any("“if possible” is flagged in 12 rows" in notice.text for notice in analyst.workbench.notice_bar.notices)

    def all_but_the_first(dialog):
        assert "Pump P0 shall start «if possible»." in dialog.table.lines.lines[0]
        QTest.keyClick(dialog.table, Qt.Key.Key_Space)
        dialog.note.setText("house style")
        dialog.accept_button.click()

    analyst.go_to("R-5", "if possible")
    analyst.expect_dialog(all_but_the_first)
    analyst.press("Ctrl+Shift+D")
    found = [analyst.finding(f"R-{number}", "if possible") for number in range(1, 13)]
    assert [(j.state, j.remarks.note) for j in found] == [("open", "")] + [("dismissed", "house style")] * 11
    analyst.workbench.notice_bar.refresh()
    assert "You confirmed 0 of 11" in analyst.workbench.notice_bar.lines[0].text.text()
    analyst.act_on_notice()
    assert analyst.session.findings.rules["loophole"].tier == 2
    analyst.press("Ctrl+Z", "Ctrl+Z")
    assert {analyst.finding(f"R-{number}", "if possible").state for number in range(1, 13)} == {"open"}


def test_fixes_selections_statuses_and_own_findings(analyst):
    analyst.open_rows(*ROWS)
    analyst.go_to("R-1", "up to")
    analyst.press("Ctrl+Shift+X")
    assert analyst.row("R-1").text == "The tank shall hold up to and including 12 litres."
    analyst.go_to("R-2")
    analyst.press("Shift+Down")
    analyst.run("dismiss_rows", "mark_needs_work")
    assert {analyst.finding(row, "should").state for row in ("R-2", "R-3")} == {"dismissed"}
    assert [row.status for row in analyst.session.state.live_rows()] == ["unreviewed", "needs work", "needs work"]

    def ask(dialog):
        dialog.message.setText("Which pump?")
        dialog.is_question.setChecked(True)
        dialog.accept_button.click()

    analyst.go_to("R-2")
    analyst.press("F2", "Home", "Ctrl+Right", "Ctrl+Shift+Right")
    analyst.expect_dialog(ask)
    analyst.press("Ctrl+M")
    assert (analyst.finding("R-2", "pump").question, analyst.finding("R-2", "pump").state) == (
        "Which pump?",
        "confirmed",
    )


def test_a_filter_narrows_the_grid_and_the_view_is_remembered(analyst):
    analyst.open_rows(*ROWS)
    analyst.session.filter_only(tiers=(1,))
    assert (analyst.ids_in_view(), analyst.grid.hasFocus()) == (["R-2", "R-3"], True)
    analyst.press("D")
    assert analyst.ids_in_view() == ["R-2", "R-3"]  # a settled row does not jump away
    analyst.press("Ctrl+Z", "Down")
    path = analyst.workbench.review.file.path
    analyst.quit()
    analyst.start()
    analyst.open(path)
    assert (analyst.ids_in_view(), analyst.session.row.id) == (["R-2", "R-3"], "R-3")
    analyst.press("Ctrl+Shift+L", "Ctrl+F")
    analyst.type("TANK")
    analyst.press("Return")
    assert analyst.ids_in_view() == ["R-1"]

    def look(terms):
        terms.kind.setCurrentText("Units")
        terms.names.selectRow(0)
        assert (terms.names.lines.lines, terms.uses.lines.lines) == ([("litres", 1)], [("R-1", ROWS[0])])

    analyst.expect_dialog(look)
    analyst.run("show_terms")


def test_the_blacklist_panel_adds_and_removes(analyst):
    analyst.open_rows(*ROWS)
    analyst.run("open_blacklist")
    panel = analyst.workbench.panels["Blacklist"]
    analyst.expect_dialog(lambda dialog: (dialog.phrase.setText("Should"), dialog.accept()))
    panel.add_button.click()
    assert analyst.finding("R-2", "should").state == "blacklisted"
    panel.refresh()
    panel.table.selectRow(0)
    panel.remove_button.click()
    assert analyst.finding("R-2", "should").state == "open"


def test_the_analyst_is_told_when_a_worker_was_restarted(analyst):
    analyst.open_rows(*ROWS)
    os.kill(analyst.session.checker.scheduler.queues[0].workers[0].pid, signal.SIGTERM)
    analyst.go_to("R-1")
    analyst.press("F2", "End")
    analyst.type(" It should be red.")
    analyst.press("Return")
    analyst.wait_for_findings()
    assert analyst.finding("R-1", "should").state == "open"
    assert "restarted" in analyst.workbench.notice_bar.lines[0].text.text()


def test_next_says_why_it_stays_on_the_last_blocking_finding(analyst):
    analyst.open_rows("The pump should stop.", "The valve shall be closed.")
    analyst.press("F8", "F8")
    assert analyst.session.finding.finding.text == "should"
    assert "Settle this finding to go on" in analyst.workbench.status_line.remark.text()
