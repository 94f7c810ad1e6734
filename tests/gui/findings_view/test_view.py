import pytest
from PySide6.QtCore import Qt

from reviewer.gui.findings_view.lines import Heading, Scope
from reviewer.gui.findings_view.model import HEADINGS
from reviewer.gui.versions import where_they_differ
from reviewer.model.decision import State
from reviewer.review import triage
from tests.review.projects import PUMP


@pytest.fixture
def view(analyst):
    analyst.open_rows(*PUMP.values())
    found = [analyst.finding(*place) for place in (("R-4", "TBD"), ("R-1", "quickly"), ("R-4", "if possible"))]
    triage.decide(analyst.workbench.review, found, State.CONFIRMED)
    analyst.run("open_findings")
    return analyst.workbench.panels["Findings"]


def listed(view):
    return [line if isinstance(line, str) else line.judged.number for line in view.model.lines]


def choose(menu, *texts):
    for text in texts:
        action = next(one for one in menu.actions() if one.text().replace("&", "").startswith(text))
        menu = action.menu()
    action.trigger()


def test_findings_are_edited_in_bulk_sorted_grouped_and_filtered(analyst, view, qtmodeltester):
    qtmodeltester.check(view.model)
    analyst.press("Down", "Shift+Down")
    choose(view.edit_menu, "Severity", "Critical")
    analyst.expect_dialog(lambda dialog: (analyst.qtbot.keyClicks(dialog.focusWidget(), "<i>Bo"), dialog.accept()))
    choose(view.edit_menu, "Owner")
    view.table.horizontalHeader().setSortIndicator(HEADINGS.index(Heading.SEVERITY), Qt.SortOrder.AscendingOrder)
    assert (listed(view), len(view.selected())) == (["F-2", "F-3", "F-1"], 2)
    view.grouping.setCurrentText("By owner")
    assert listed(view) == ["<i>Bo (2)", "F-2", "F-3", "No owner (1)", "F-1"]
    choose(view.filter_menu(Heading.ID), "R-4")
    assert listed(view) == ["<i>Bo (1)", "F-3", "No owner (1)", "F-1"]
    view.search.setText("f-1 VALVE")
    assert listed(view) == ["No owner (1)", "F-1"]
    view.table.setFocus()
    analyst.press("Return")
    assert (analyst.grid.isVisible(), analyst.session.finding.number) == (True, "F-1")


def test_a_question_is_chosen_reworded_and_answered(analyst, view):
    view.show_only(Scope.QUESTIONS, analyst.finding("R-3", "up to"))
    view.buttons["confirm"].click()
    view.details.remarks.fields["question"].setFocus()
    analyst.press("Ctrl+A")
    analyst.type("May it be 12?")
    analyst.press("Return")

    def answer(dialog):
        analyst.qtbot.keyClicks(dialog.focusWidget(), "Bo\t")
        analyst.qtbot.keyClicks(dialog.focusWidget(), "Yes.")
        dialog.accept()

    analyst.expect_dialog(answer)
    view.details.remarks.thread_view.add_response.click()
    judged = analyst.finding("R-3", "up to")
    assert (judged.number, judged.question, judged.answer) == ("F-4", "May it be 12?", "Bo: Yes.")


def test_a_difference_far_into_a_text_is_shown_without_its_beginning(qapp):
    start = "The pump shall " + "go on and " * 30
    shown = where_they_differ(f"{start}stop soon.", f"{start}stop in 2 s.")
    assert ("pump" in shown, "soon" in shown, "in 2 s" in shown) == (False, True, True)
