import subprocess
import sys

import pytest

from reviewer.gui.classifier.feature import controller_of
from reviewer.gui.classifier.learner import LiftSection
from reviewer.model.decision import State
from reviewer.review import triage
from tests.detectors.classifier.material import flag, on_words

ROWS = [f"The {thing} shall park." for thing in ("crane", "ferry", "drone", "robot", "tractor", "lift", "lorry")]


def shown(analyst):
    analyst.qtbot.waitUntil(lambda: not controller_of(analyst.workbench).learner.is_busy, timeout=20_000)
    return [judged.shown for judged in on_words(analyst.workbench.review, "park")[3:]]


@pytest.fixture
def dismiss_three(analyst):
    analyst.open_rows(*ROWS)
    flag(analyst.workbench.review, "park")

    def dismiss():
        for number in (1, 2, 3):
            analyst.go_to(f"R-{number}", "park")
            analyst.press("D")
        analyst.go_to("R-4", "park")

    return dismiss


def test_similar_findings_move_but_not_the_current_one_and_undo_brings_them_back(analyst, dismiss_three):
    dismiss_three()
    assert shown(analyst) == [True, False, False, False]
    assert (analyst.session.row.id, analyst.session.finding.finding.text) == ("R-4", "park")
    assert "3 moved to the less likely" in analyst.workbench.notice_bar.notices[0].text
    analyst.go_to("R-1")
    assert shown(analyst) == [False] * 4
    analyst.act_on_notice()
    analyst.qtbot.waitUntil(lambda: shown(analyst) == [True] * 4)
    assert [judged.state for judged in on_words(analyst.workbench.review, "park")[:3]] == [State.DISMISSED] * 3
    analyst.quit()
    analyst.start()
    analyst.open(analyst.folder / "spec.review")
    flag(analyst.workbench.review, "park")
    assert shown(analyst) == [True] * 4


def test_learning_is_switched_off_and_on(analyst, dismiss_three):
    analyst.run("switch_learning")
    dismiss_three()
    assert shown(analyst) == [True] * 4
    analyst.run("switch_learning")
    assert shown(analyst) == [False] * 4


def test_blocking_findings_are_offered_for_dismissal(analyst, dismiss_three):
    triage.move_rule(analyst.workbench.review, "weak-word", 1)
    dismiss_three()
    assert shown(analyst) == [True] * 4
    assert "3 blocking could be dismissed" in analyst.workbench.notice_bar.notices[0].text
    analyst.go_to("R-5", "park")
    section = analyst.workbench.findChild(LiftSection)
    assert (section.isVisible(), "dismissed" in section.text.text()) == (True, True)
    analyst.expect_dialog(lambda dialog: dialog.accept())
    analyst.run("review_doubted")
    assert [judged.blocks for judged in on_words(analyst.workbench.review, "park")[3:]] == [True, False, False, False]


def test_the_window_starts_without_numpy():
    program = "import sys, reviewer.gui.features; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
