"""The next step is offered where the analyst is, and the window says each thing once."""

import re
from dataclasses import replace

from PySide6.QtCore import QPoint, Qt, QUrl
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from reviewer.gui.dialogs.manual import ManualWindow, manual_folder, page_of
from reviewer.gui.session import Banner
from reviewer.host.settings import change_settings, load_settings
from reviewer.model.action import Change
from reviewer.model.checks import Detections, RowResult
from reviewer.model.finding import Finding, Origin
from reviewer.review.state import Update

LEFT = Qt.MouseButton.LeftButton


def cards(analyst):
    return [card for card in analyst.workbench.findings_panel.cards if card.isVisible()]


def link(analyst, start):
    links = (each for _, each in analyst.workbench.findings_panel.details.links)
    return next(each for each in links if each.isVisible() and each.text().startswith(start))


def flag(analyst, **by_id):
    """Stand in for the rules, so that what is counted does not depend on their weights."""
    results = {}
    for shown_id, flagged in by_id.items():
        row = analyst.row(shown_id.replace("R", "R-"))
        found = [
            replace(Finding(rule, tier, at := row.text.index(words), at + len(words), words, "Doubtful."), **more)
            for rule, tier, words, more in flagged
        ]
        results[row.key] = RowResult(tuple(found), analyst.session.findings.result_of(row.key).facts)
    analyst.workbench.review.announce(Update(rows=analyst.session.findings.take(Origin.RULE, Detections(results))))
    analyst.session.counts_changed.emit()


def point_at(analyst, words):
    grid, start = analyst.grid, analyst.session.row.text.index(words)
    index = grid.rows.index(grid.currentIndex().row(), grid.rows.column_number("text"))
    text, origin = grid.cells.text_in(index.row(), index.column())
    return grid.visualRect(index).topLeft() + origin + next(text.boxes(start, start + len(words))).center().toPoint()


def right_click(widget, point):
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, widget.mapToGlobal(point))
    QApplication.sendEvent(widget, event)


def test_cards_come_by_importance_their_buttons_advance_and_every_count_agrees(analyst):
    analyst.open_rows("The amber pump shall stop the red fan.", "The blue valve shall close.")
    flag(
        analyst,
        R1=[
            ("weak-word", 1, "amber", {"weight": 0.5}),
            ("loophole", 1, "red", {}),
            ("passive-voice", 2, "fan", {"likelihood": 0.0001}),
        ],
        R2=[("weak-word", 1, "blue", {})],
    )
    bar, panel = analyst.workbench.filter_bar, analyst.workbench.findings_panel
    assert [card.judged.finding.text for card in cards(analyst)] == ["red", "amber"]
    assert [each.count for each in bar.toggles] == [2, 1, 0, 0, 0, 1]
    assert not panel.details.why.isVisible()
    panel.details.why_button.click()
    assert panel.details.why.isVisible()
    cards(analyst)[0].confirm_button.click()
    assert analyst.session.finding.finding.text == "blue"
    cards(analyst)[0].dismiss_button.click()
    analyst.session.counts_changed.emit()
    assert [each.count for each in bar.toggles] == [0, 1, 0, 1, 1, 1]
    assert analyst.workbench.status_line.counts.text().endswith("2 of 3 findings settled")
    assert [card.standing.text() for card in cards(analyst)] == ["F-1 · Confirmed", "Advisory"]

    bar.less_likely.click()
    assert cards(analyst)[-1].standing.text() == "Less likely"
    analyst.go_to("R-1")
    analyst.session.go_to(analyst.key_of("R-1"), cards(analyst)[-1].judged)
    analyst.workbench.grid_menus.open_for_finding(QPoint())
    analyst.pick("Show this rule in full")
    bar.less_likely.click()
    analyst.session.counts_changed.emit()
    assert (analyst.finding("R-1", "fan").shown, bar.less_likely.count, bar.tiers[2].count) == (True, 0, 2)


def test_selected_words_become_a_finding_or_a_glossary_term(analyst):
    analyst.open_rows("The pump shall log the dark frame count.")
    place = analyst.grid.viewport()
    QTest.mousePress(place, LEFT, pos=point_at(analyst, "dark"))
    QTest.mouseMove(place, point_at(analyst, "frame"))
    QTest.mouseRelease(place, LEFT, pos=point_at(analyst, "frame"))

    def describe(dialog):
        dialog.message.setText("Which frame?")
        dialog.severity.setCurrentText("Major")
        dialog.accept()

    analyst.expect_dialog(describe)
    right_click(place, point_at(analyst, "frame"))
    analyst.pick("Add a finding")
    assert analyst.finding("R-1", "dark frame").remarks.severity == "major"
    analyst.press("F2", "Home", "Ctrl+Right", "Ctrl+Shift+Right")
    analyst.expect_dialog(lambda dialog: (dialog.definition.setText("The bilge pump"), dialog.accept()))
    right_click(analyst.grid.editing.editor.viewport(), QPoint(5, 5))
    analyst.pick("Add to the glossary")
    assert analyst.session.state.profile.glossary == {"pump": "The bilge pump"}


def test_a_card_that_advises_the_glossary_has_the_button(analyst):
    analyst.open_rows("The pump shall log the ZQX.")
    flag(analyst, R1=[("undefined-acronym", 2, "ZQX", {})])
    analyst.expect_dialog(lambda dialog: dialog.accept())
    link(analyst, "Add “ZQX” to the glossary").click()
    assert list(analyst.session.state.profile.glossary) == ["ZQX"]


def test_blacklisting_shows_its_reach_and_offers_the_longer_phrase(analyst):
    analyst.open_rows("The log shall hold proper motion.", "The log shall have proper names.")
    flag(analyst, R1=[("weak-word", 2, "proper", {})], R2=[("weak-word", 2, "proper", {})])

    def take_the_longer(dialog):
        assert ("2 open findings" in dialog.effect.text(), dialog.longer[0].text()) == (True, "“proper motion” (1)")
        dialog.longer[0].click()
        assert dialog.table.lines.lines == [("R-1", "The log shall hold «proper» motion.")]
        dialog.accept()

    analyst.expect_dialog(take_the_longer)
    analyst.press("Ctrl+Shift+B")
    assert [analyst.finding(row, "proper").state for row in ("R-1", "R-2")] == ["blacklisted", "open"]


def test_the_first_decision_asks_for_the_name_once(analyst):
    change_settings(analyst="")
    analyst.open_rows("The pump should stop.", "The valve should close.")
    analyst.type("done")  # or "one" would be taken for the name
    analyst.qtbot.waitUntil(lambda: not analyst.grid.letters.pause.isActive())
    assert analyst.dialogs == []
    analyst.expect_dialog(lambda dialog: (dialog.findChild(QLineEdit).setText("Dana"), dialog.accept()))
    analyst.press("D")
    analyst.qtbot.waitUntil(lambda: analyst.finding("R-1", "should").state == "dismissed")
    analyst.press("C")
    assert {analyst.finding(row, "should").decision.author for row in ("R-1", "R-2")} == {"Dana"}
    assert (analyst.dialogs, load_settings().analyst) == (["Your name"], "Dana")


def test_a_confirmed_finding_still_counts_in_the_outline_and_the_rules(analyst):
    analyst.open_rows("The pump should stop.", "The valve should close.")
    rule = analyst.finding("R-1", "should").finding.rule
    analyst.press("C")
    analyst.wait_for_findings()
    assert "Confirmed: 1" in analyst.workbench.show_view("Outline").sections.index(0).data(Qt.ItemDataRole.ToolTipRole)
    assert analyst.workbench.show_view("Rules").items[rule].text().split()[-4:] == ["1", "open,", "1", "confirmed"]


def test_every_notice_can_be_reached_and_a_passing_one_goes_by_itself(analyst):
    analyst.open_rows("The pump shall stop.")
    bar, done = analyst.workbench.notice_bar, []
    for notice in (
        Banner("Act.", (("Do it", lambda: done.append(1)),)),
        Banner("Stay.", (("Do", print),)),
        Banner("News."),
    ):
        analyst.session.noticed.emit(notice)
    bar.passing.timeout.emit()
    assert [notice.text for notice in bar.notices] == ["Stay.", "Act."]
    bar.lines[0].more.click()
    bar.lines[1].buttons[0].click()
    analyst.qtbot.waitUntil(lambda: done == [1])
    assert [notice.text for notice in bar.notices] == ["Stay."]


def test_only_a_doubt_about_the_import_is_a_banner(analyst):
    analyst.open_rows("The pump shall stop.")
    review, bar = analyst.workbench.review, analyst.workbench.notice_bar
    (document,) = review.state.documents.values()
    for changes, count in (({"notes": ("A picture was skipped.",)}, 0), ({"doubts": ("Some ids repeat.",)}, 1)):
        review.assume([Change(document, replace(document, **changes))])
        bar.refresh()
        assert len(bar.notices) == count
    analyst.act_on_notice()
    assert analyst.take_message() == "Import preview"


def test_the_menu_key_opens_the_menu_of_the_finding_or_else_of_the_row(analyst):
    analyst.open_rows("The pump should stop.", "The valve shall close.")
    for entry in ("Confirm this finding", "Mark as accepted"):
        QApplication.sendEvent(analyst.grid, QContextMenuEvent(QContextMenuEvent.Reason.Keyboard, QPoint(), QPoint()))
        analyst.pick(entry)
        analyst.press("Down")
    assert (analyst.finding("R-1", "should").state, analyst.row("R-2").status) == ("confirmed", "accepted")


def test_the_sample_teaches_three_steps(analyst):
    analyst.window.start.sample_button.click()
    analyst.wait_for_findings()
    for step, key in enumerate(("F8", "C", "F8"), 1):
        assert analyst.workbench.notice_bar.notices[0].text.startswith(f"Step {step} of 3")
        analyst.press(key)


def test_help_opens_the_guide_and_the_manuals_links_lead_somewhere(analyst):
    analyst.press("F1")
    manual = analyst.window.findChild(ManualWindow)
    assert "Open a specification" in manual.pages.toPlainText()
    manual.follow(QUrl("profiles.md#the-glossary"))
    assert manual.pages.toPlainText().startswith("Profiles")
    assert manual.pages.verticalScrollBar().value() > 0
    for source in (*manual_folder().glob("*.md"), *manual_folder().parent.glob("*.md")):
        for page, anchor in re.findall(r'(?:href|src)="(?!https:)([^"#]*)#?([^"]*)"', page_of(source)):
            target = source.parent / (page or source.name)
            assert target.exists(), (source.name, page)
            assert not anchor or f'id="{anchor}"' in page_of(target), (source.name, page, anchor)


def test_the_guides_text_follows_each_picture_without_a_gap(analyst):
    analyst.press("F1")
    document = analyst.window.findChild(ManualWindow).pages.document()
    blocks = map(document.findBlockByNumber, range(document.blockCount()))
    pictures = [block for block in blocks if block.text() == "\N{OBJECT REPLACEMENT CHARACTER}"]
    assert pictures
    for block in pictures:
        top, following = (document.documentLayout().blockBoundingRect(one).top() for one in (block, block.next()))
        assert following - top - block.layout().lineAt(0).height() < 30


def test_twelve_requirements_of_twenty_words_are_in_sight_beside_the_cards(analyst):
    text = (
        "When the operator presses the button, controller P{} should record "
        "the current water level in the log of daily events."
    )
    assert len(text.split()) == 20
    analyst.open_rows(*map(text.format, range(30)), Rationale=[text * 2] * 30)
    while analyst.workbench.notice_bar.notices:
        analyst.workbench.notice_bar.close_notice(0)
    grid, heights = analyst.grid, []
    for _ in range(2):
        analyst.qtbot.wait(20)
        heights.append(sum(map(grid.rowHeight, range(12))))
        analyst.run("compact_rows")
    assert heights[1] < heights[0] <= grid.viewport().height()
    assert analyst.workbench.findings_panel.isVisible()
    analyst.run("open_report")
    assert not any(side.isVisible() for side in (analyst.workbench.left, analyst.workbench.right))


def test_f6_reaches_every_pane_and_comes_back(analyst):
    analyst.open_rows("The pump should stop.")
    analyst.session.noticed.emit(Banner("Look."))
    bench = analyst.workbench
    for pane in (bench.right, bench.notice_bar, bench.filter_bar, bench.left, bench.middle):
        analyst.press("F6")
        assert pane.isAncestorOf(QApplication.focusWidget())
    assert analyst.grid.hasFocus()
