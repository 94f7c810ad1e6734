from PySide6.QtCore import QEvent, QMimeData, QPoint, Qt
from PySide6.QtGui import QGuiApplication, QHelpEvent, QTextDocumentFragment
from PySide6.QtTest import QAbstractItemModelTester, QTest
from PySide6.QtWidgets import QApplication, QLabel, QTextBrowser, QToolTip

from reviewer.gui.grid.underlines import stacked
from reviewer.gui.text import from_qt, to_qt
from reviewer.model.decision import JudgedFinding
from reviewer.model.errors import ReviewerError
from reviewer.model.finding import Finding
from reviewer.review import editing


def test_offsets_convert_both_ways():
    text = "a😀b😀c"
    assert [to_qt(text, offset) for offset in range(6)] == [0, 1, 3, 4, 6, 7]
    assert [from_qt(text, position) for position in (0, 1, 3, 4, 6, 7)] == list(range(6))


def test_overlapping_findings_get_lanes_of_their_own():
    found = [JudgedFinding("", Finding("rule", 1, *span, "", "")) for span in ((0, 30), (4, 8), (6, 12), (20, 24))]
    assert {judged.finding.start: lane for judged, lane in stacked(found)} == {4: 0, 20: 0, 6: 1, 0: 2}


def test_opening_and_closing_the_editor_changes_nothing(analyst):
    analyst.open_rows("The pump shall stop.")
    odd = "The\u00a0pump 😀\tshall\u2028stop\u2029\n\n now \ufffc. "
    editing.edit_text(analyst.workbench.review, analyst.key_of("R-1"), odd)
    analyst.press("F2", "Return", "F2", "Tab", "Left", "F2")
    analyst.type("x")
    analyst.press("Escape")
    assert analyst.row("R-1").text == odd
    assert len(analyst.workbench.review.file.history(analyst.key_of("R-1"))) == 1
    analyst.press("F2", "Ctrl+Home", "Del", "Alt+Return", "Return")
    assert analyst.row("R-1").text.startswith("\nhe\u00a0pump 😀\tshall")


def test_underlines_follow_the_typing_and_a_failed_save_keeps_the_text(analyst, qtbot, monkeypatch):
    analyst.open_rows("The pump 😀 should stop")
    analyst.press("F2", "Home")
    editor = analyst.grid.editing.editor

    def underlined():
        return [editor.text[judged.finding.start : judged.finding.end] for judged in editor.findings]

    analyst.type("Now ")
    assert "should" in underlined()  # at once, before any recheck
    analyst.press("End")
    analyst.type(" if possible.")
    qtbot.waitUntil(lambda: "if possible" in underlined(), timeout=60_000)

    def full_disk(*_):
        raise ReviewerError("The disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr(analyst.workbench.review.file, "commit", full_disk)
        analyst.press("Return")
    assert analyst.take_message() == "The disk is full."
    assert analyst.row("R-1").text == "The pump 😀 should stop"
    analyst.press("Return")
    assert analyst.row("R-1").text == "Now The pump 😀 should stop if possible."


def test_text_that_looks_like_html_is_shown_as_text_everywhere(analyst):
    markup = "<b>bold</b><img src=x>"
    analyst.open_rows(
        f"The {markup} pump shall stop in TBD s.", f"The {markup} pump shall stop in TBD s.", Section=[markup] * 2
    )
    editing.set_cells(
        analyst.workbench.review, [(analyst.key_of("R-1"), "id", markup), (analyst.key_of("R-2"), "comment", markup)]
    )
    analyst.wait_for_findings()
    analyst.session.go_to(
        analyst.key_of("R-2"), next(j for j in analyst.session.findings.everywhere() if j.finding.partner)
    )
    shown = [each for each in analyst.workbench.findChildren(QLabel) if each.isVisible() and markup in each.text()]
    assert shown
    assert {each.textFormat() for each in shown} == {Qt.TextFormat.PlainText}
    for title in ("History", "Source"):
        analyst.run(f"open_{title.lower()}")
        assert markup in analyst.workbench.panels[title].findChild(QTextBrowser).toPlainText()
    point, viewport = analyst.grid.point_of(analyst.finding("R-2", "TBD")), analyst.grid.viewport()
    QApplication.sendEvent(viewport, QHelpEvent(QEvent.Type.ToolTip, point, viewport.mapToGlobal(point)))
    hover = QTextDocumentFragment.fromHtml(QToolTip.text()).toPlainText()
    assert "Placeholder" in hover
    assert markup in hover
    QToolTip.hideText()


def test_copy_and_paste_speak_excel(analyst):
    analyst.open_rows("The pump shall stop.", "The valve shall close.", "The lamp shall flash.")
    clipboard = QGuiApplication.clipboard()
    analyst.grid.go_to_column("status")
    clipboard.setText('Accepted\t"two\r\nlines"\r\nrejected\t=1+1\r\n')
    analyst.press("Ctrl+V")
    cells = [(row.status, row.comment) for row in analyst.session.state.live_rows()]
    assert cells == [("accepted", "two\nlines"), ("rejected", "=1+1"), ("unreviewed", "")]
    analyst.grid.go_to_column("comment")
    analyst.press("Shift+Down", "Ctrl+C")
    assert clipboard.text() == '"two\nlines"\r\n\'=1+1\r\n'
    analyst.go_to("R-2")
    analyst.press("Ctrl+V")
    assert [analyst.row(name).comment for name in ("R-2", "R-3")] == ["two\nlines", "=1+1"]
    analyst.go_to("R-3")
    analyst.press("Ctrl+V")
    assert "do not fit" in analyst.take_message()
    clipboard.setText('"Quoted" word\r\n')
    analyst.press("Ctrl+V")
    assert analyst.row("R-3").comment == '"Quoted" word'
    clipboard.setMimeData(QMimeData())


def test_sorting_filtering_and_arranging_columns(analyst):
    analyst.open_rows(
        "The pump shall stop.", "The valve shall close.", "The lamp shall flash.", Priority=["10", "", "9"]
    )
    grid, header = analyst.grid, analyst.grid.horizontalHeader()
    QAbstractItemModelTester(grid.rows, QAbstractItemModelTester.FailureReportingMode.Warning, grid)
    grid.go_to_column("source:Priority")
    number = grid.rows.column_number("source:Priority")
    analyst.expect_dialog(lambda dialog: dialog.sorts[0].click())
    QTest.mouseClick(
        header.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(header.sectionViewportPosition(number) + 30, 9)
    )
    assert analyst.ids_in_view() == ["R-3", "R-1", "R-2"]

    def without_blanks(dialog):
        assert dialog.table.lines.lines == [("9", 1), ("10", 1), ("(blank)", 1)]
        dialog.table.lines.tick([2], False)
        dialog.accept()

    analyst.expect_dialog(without_blanks)
    analyst.press("Alt+Down")
    analyst.run("column_left")
    assert analyst.ids_in_view() == ["R-3", "R-1"]
    grid.go_to_column("status")
    analyst.run("hide_column", "zoom_in")
    analyst.expect_dialog(lambda dialog: (QTest.keyClicks(dialog.focusWidget(), "Team"), dialog.accept()))
    analyst.run("add_column")
    analyst.press("F2")
    analyst.type("Blue")
    path = analyst.workbench.review.file.path
    analyst.quit()
    analyst.start()
    analyst.open(path)
    titles = [analyst.grid.rows.columns[number].title for number in analyst.grid.columns.widths]
    assert titles == ["ID", "Requirement", "Findings", "Comment", "Priority", "Grade", "Team"]
    assert (analyst.ids_in_view(), analyst.row("R-3").own_cells, analyst.workbench.zoom) == (
        ["R-3", "R-1"],
        {"Team": "Blue"},
        1,
    )


def test_replacing_splitting_merging_deleting_and_reverting(analyst):
    analyst.open_rows("The pump shall stop. The pump shall cool.", "The pump shall start.")

    def texts():
        return [row.text for row in analyst.session.state.live_rows()]

    def in_the_first_only(dialog):
        dialog.wanted.setText("pump")
        dialog.new.setText("fan")
        dialog.accept()  # only brings the preview up to date
        dialog.table.lines.tick([1], False)
        dialog.accept()

    analyst.expect_dialog(in_the_first_only)
    analyst.press("Ctrl+H")
    analyst.expect_dialog(lambda dialog: dialog.accept())
    analyst.run("split")
    assert texts() == ["The fan shall stop.", "The fan shall cool.", "The pump shall start."]
    analyst.press("Down", "Shift+Down")
    analyst.run("merge")
    analyst.press("Ins")
    analyst.type("The fan shall hum.")
    analyst.press("Return", "Up")
    analyst.run("delete_rows")
    assert (texts(), analyst.session.row.text) == (["The fan shall stop.", "The fan shall hum."], "The fan shall hum.")
    analyst.press("Up")
    analyst.run("revert")
    analyst.expect_dialog(lambda dialog: dialog.accept())
    analyst.run("deleted_rows")
    assert texts()[:2] == ["The pump shall stop. The pump shall cool.", "The fan shall cool. The pump shall start."]


def test_a_far_row_comes_into_sight_whole(analyst):
    analyst.open_rows(*(f"Pump P{n} shall stop{', and then the lamp shall flash red' * (n % 7)}." for n in range(150)))
    grid = analyst.grid
    for name in ("R-100", "R-150", "R-40", "R-1"):
        analyst.go_to(name)
        number = grid.rows.numbers[analyst.key_of(name)]
        assert 0 <= grid.rowViewportPosition(number) <= grid.viewport().height() - grid.rowHeight(number)
        assert all(grid.rowHeight(n) == grid.cells.height_of(n) for n in grid.fitter.rows_in_sight())
