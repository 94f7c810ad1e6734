"""What the analyst needs stays in sight, on a small screen too."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox

from reviewer.gui import theme
from reviewer.gui.widgets import Dialog
from reviewer.review.state import Update


def test_the_filters_stay_in_the_toolbar_of_a_narrow_window(analyst, qtbot):
    analyst.open_rows("The pump should stop.")
    bar = analyst.workbench.filter_bar
    for width, blocking in ((1600, "1 blocking"), (1093, None), (760, "1"), (1600, "1 blocking")):
        analyst.window.resize(width, 600)
        qtbot.wait(30)
        assert analyst.window.width() == width
        for part in (bar.search, *bar.tiers.values()):
            assert part.isVisible()
            assert part.visibleRegion().boundingRect().width() >= part.minimumSizeHint().width()
        assert blocking in (None, bar.tiers[1].text())
        assert bar.tiers[1].accessibleName() == "1 blocking"


def test_a_dialog_is_no_larger_than_the_screen(analyst):
    dialog = Dialog(analyst.window, "Large")
    dialog.lay_out()
    dialog.resize(5000, 5000)
    dialog.run()
    room = dialog.screen().availableSize()
    assert (analyst.take_message(), dialog.width() < room.width(), dialog.height() < room.height()) == (
        "Large",
        True,
        True,
    )


def test_going_to_a_finding_brings_its_words_into_sight(analyst):
    long = "The pump shall log " + "the date, the hour, " * 150 + "and it should stop."
    analyst.open_rows("The valve should close.", long, Rationale=["It is user-friendly.", ""])
    grid = analyst.grid
    for shown_id, words in (("R-1", "user-friendly"), ("R-2", "should"), ("R-1", "should")):
        analyst.go_to(shown_id, words)
        QApplication.processEvents()
        assert grid.viewport().rect().contains(grid.point_of(analyst.finding(shown_id, words))), words
    analyst.press("Ctrl+J")
    assert analyst.session.finding.finding.text == "user-friendly"
    assert grid.viewport().rect().contains(grid.point_of(analyst.session.finding))


def test_the_outline_leads_to_the_grid_from_another_page(analyst):
    analyst.open_rows("The pump shall stop.")
    analyst.run("open_report", "open_outline")
    QTest.mouseClick(analyst.workbench.panels["Outline"].list.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(20, 8))
    assert analyst.grid.hasFocus()


def test_the_wheel_changes_no_choice_that_it_passes(analyst):
    analyst.open_rows("The pump should stop.")
    analyst.press("C")
    for box in analyst.window.findChildren(QComboBox):
        before, at, none = box.currentIndex(), QPointF(5, 5), (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)
        wheel = QWheelEvent(at, at, QPoint(), QPoint(0, -120), *none, Qt.ScrollPhase.NoScrollPhase, False)
        QApplication.sendEvent(box, wheel)
        assert box.currentIndex() == before, box.accessibleName()
    assert analyst.finding("R-1", "should").remarks.severity == ""


@pytest.mark.parametrize("choice", ["light", "dark"])
def test_a_highlighted_menu_entry_keeps_a_ground_on_which_its_icon_shows(analyst, choice):
    theme.apply_theme(choice)
    menu, entry = analyst.window.commands.menus["&File",], analyst.window.commands.actions["open_file"]
    menu.popup(QPoint())
    menu.setActiveAction(entry)
    place = menu.actionGeometry(entry)
    ground = menu.grab().toImage().pixelColor(place.center())
    menu.close()
    assert ground == QColor(theme.colours().selection)


def test_the_place_outlasts_a_search_that_finds_nothing_and_a_restored_row_is_shown(analyst):
    analyst.open_rows("The pump shall stop.", "The valve shall close.", "The lamp shall flash.")
    analyst.go_to("R-2")
    analyst.session.change_filter(search="pmup")
    analyst.press("Ctrl+Shift+L")
    assert analyst.session.row.id == "R-2"
    analyst.expect_dialog(lambda dialog: dialog.accept())
    analyst.run("delete_rows", "deleted_rows")
    assert analyst.session.row.id == "R-2"


def test_the_selection_outlasts_new_columns_from_a_background_check(analyst):
    analyst.open_rows("The pump shall stop.", "The fan shall run.", "The lamp shall glow.")
    analyst.go_to("R-1")
    analyst.press("Shift+Down")
    analyst.workbench.review.announce(Update(columns=True))
    assert analyst.grid.selected_lines() == [0, 1]
    analyst.press("Shift+Down")
    assert analyst.grid.selected_lines() == [0, 1, 2]
