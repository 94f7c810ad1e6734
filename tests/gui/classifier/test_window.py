import os
import signal

import pytest
from PySide6.QtWidgets import QFileDialog

from reviewer.detectors.classifier.detector import Classifier
from reviewer.gui.classifier.feature import controller_of
from reviewer.model.decision import State
from reviewer.model.finding import Origin
from reviewer.review import editing
from tests.detectors.classifier.material import EXACT, HOUSE, UNSEEN, VAGUE, silence_rules, write_labels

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


def test_rows_are_rated_explained_and_labelled(analyst, embedding_model):
    analyst.open_rows(EXACT, VAGUE, "The <b>screen</b> shall be pleasant.")
    settled(analyst)
    panel = analyst.workbench.panels["Classifier"]
    low, high, _ = (int(cell.removesuffix("%")) for cell in cells(analyst, "Ambiguity"))
    assert low < 40 < high
    analyst.go_to("R-2")
    analyst.run("label_ambiguous", "show_classifier")
    assert "“user-friendly”" in panel.words.text()
    assert cells(analyst, "Label") == ["", "ambiguous", ""]
    analyst.go_to("R-3")
    assert "&lt;b&gt;" in panel.marked.text()
    assert panel.similar[0][0].text().startswith("R-2: ambiguous")
    visited = set()
    for _ in range(3):
        analyst.run("next_to_label")
        visited.add(analyst.session.row.id)
    assert visited == {"R-1", "R-3"}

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


def test_a_better_model_is_offered_used_and_taken_back(analyst, embedding_model, monkeypatch):
    analyst.open_rows(*HOUSE, UNSEEN)
    controller, key = settled(analyst), analyst.key_of("R-31")
    analyst.run("train_classifier")
    assert "too few labels" in analyst.take_message()
    path = write_labels(analyst.folder / "labels.csv", HOUSE)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
    analyst.go_to("R-31")
    analyst.run("import_labels")
    assert "Labelled 30" in analyst.take_message()
    analyst.run("train_classifier")
    assert controller.activity.isVisible()
    assert notice(analyst, "did better").text.count("F1") == 2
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
def test_without_the_model_the_window_says_so_and_asks_before_fetching(analyst, agrees):
    analyst.open_rows(VAGUE)
    settled(analyst)
    link = analyst.workbench.status_line.progress[Origin.CLASSIFIER].link
    assert link.isVisible()
    assert analyst.session.findings.of(analyst.key_of("R-1"))
    assert "Classifier" not in analyst.workbench.panels
    assert link.text() == "The classifier needs its model…"
    analyst.expect_dialog(lambda box: agrees and box.defaultButton().click())
    link.click()
    if agrees:  # the tests name a models folder, and then nothing is ever downloaded
        assert "does not hold all-MiniLM-L6-v2" in analyst.take_message()
