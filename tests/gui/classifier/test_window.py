import os
import signal

import pytest

from reviewer.detectors.classifier.detector import Classifier
from reviewer.gui.classifier.feature import controller_of
from reviewer.model.decision import State
from reviewer.model.finding import Origin
from reviewer.review import editing
from tests.detectors.classifier.material import EXACT, HOUSE, UNSEEN, VAGUE, label, silence_rules

PATIENCE_MS = 120_000


def settled(analyst):
    controller = controller_of(analyst.workbench)
    analyst.wait_for_findings()
    analyst.qtbot.waitUntil(
        lambda: not analyst.session.checker.scheduler.status(Origin.CLASSIFIER).is_busy, timeout=PATIENCE_MS
    )
    analyst.session.counts_changed.emit()
    return controller


def cells(analyst, title):
    (column,) = (column for column in analyst.grid.rows.columns if column.title == title)
    return [column.value(row) for row in analyst.session.state.live_rows()]


def notice(analyst, words):
    bar = analyst.workbench.notice_bar
    analyst.qtbot.waitUntil(lambda: bool(bar.notices) and words in bar.notices[0].text, timeout=PATIENCE_MS)
    return bar.notices[0]


def test_rows_are_rated_and_ordered_by_risk_when_asked(analyst, embedding_model):
    analyst.open_rows(EXACT, VAGUE)
    settled(analyst)
    low, high = (int(cell.removesuffix("%")) for cell in cells(analyst, "Risk"))
    assert low < 50 < high
    number = analyst.grid.rows.column_number("computed:Risk")
    assert (number in analyst.grid.columns.widths, analyst.ids_in_view()) == (False, ["R-1", "R-2"])
    analyst.run("order_by_risk")
    assert (number in analyst.grid.columns.widths, analyst.ids_in_view()) == (True, ["R-2", "R-1"])

    silence_rules(analyst.workbench.review, analyst.key_of("R-2"))
    settled(analyst)
    analyst.go_to("R-2")
    analyst.press("D")
    (judged,) = analyst.session.findings.of(analyst.key_of("R-2"))
    assert (judged.finding.rule, judged.state) == ("likely-ambiguous", State.DISMISSED)
    editing.edit_text(analyst.workbench.review, analyst.key_of("R-1"), "The pump shall be fast and reliable.")
    assert cells(analyst, "Ambiguity")[0] == ""
    settled(analyst)
    assert int(cells(analyst, "Ambiguity")[0].removesuffix("%")) > 40


def test_a_better_model_is_offered_used_and_taken_back(analyst, embedding_model):
    analyst.open_rows(*HOUSE, UNSEEN)
    controller, key = settled(analyst), analyst.key_of("R-31")
    analyst.run("train_classifier")
    assert "Too few rows" in analyst.take_message()
    label(analyst.workbench.review, HOUSE)
    analyst.go_to("R-31")
    analyst.run("train_classifier")
    assert controller.activity.isVisible()
    assert notice(analyst, "did better").text.count("was wrong about") == 2
    assert analyst.session.findings.of(key) == ()
    analyst.act_on_notice()
    analyst.qtbot.waitUntil(lambda: bool(analyst.session.findings.of(key)))
    analyst.expect_dialog(lambda box: box.defaultButton().click())
    analyst.run("take_model_back")
    analyst.qtbot.waitUntil(lambda: not analyst.session.findings.of(key))


def test_a_process_that_dies_is_reported_and_restarted(analyst, embedding_model):
    analyst.open_rows(EXACT)
    settled(analyst)
    os.kill(
        analyst.session.checker.scheduler.queue_of(Classifier).workers[0].pid,
        getattr(signal, "SIGKILL", signal.SIGTERM),
    )
    editing.edit_text(analyst.workbench.review, analyst.key_of("R-1"), VAGUE)
    notice(analyst, "was restarted")
    analyst.qtbot.waitUntil(lambda: cells(analyst, "Ambiguity") != [""], timeout=PATIENCE_MS)


@pytest.mark.parametrize("agrees", [False, True])
def test_without_the_model_the_window_is_quiet_and_asks_before_fetching(analyst, agrees):
    analyst.open_rows(VAGUE)
    settled(analyst)
    assert not analyst.workbench.status_line.progress[Origin.CLASSIFIER].isVisible()
    assert analyst.session.findings.of(analyst.key_of("R-1"))
    analyst.expect_dialog(lambda box: agrees and box.defaultButton().click())
    analyst.run("order_by_risk")
    if agrees:  # the tests name a models folder, and then nothing is ever downloaded
        assert "does not hold all-MiniLM-L6-v2" in analyst.take_message()
