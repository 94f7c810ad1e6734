import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPlainTextEdit

from reviewer.detectors.pragmatic.knowledge.bases import build_bases
from reviewer.detectors.pragmatic.settings import EngineKind, change_pragmatic_settings, load_pragmatic_settings
from reviewer.gui.pragmatic.feature import controller_of
from reviewer.model.finding import Origin
from tests.detectors.pragmatic.fixtures import (
    ANSWERED,
    DEFINITION,
    DIVERGES,
    PLAIN,
    TEXTS,
    completion,
    model,
    write_folders,
)
from tests.gui.conftest import PATIENCE_MS

pytestmark = pytest.mark.usefixtures("models")


def wait_for_the_check(analyst):
    controller = controller_of(analyst.workbench)
    analyst.qtbot.waitUntil(lambda: not controller.is_running, timeout=PATIENCE_MS)
    analyst.wait_for_findings()
    return controller


def readings_of(analyst, shown_id):
    analyst.go_to(shown_id)
    analyst.run("pragmatic_readings")
    return analyst.workbench.panels["Readings"]


def test_a_check_shows_readings_survives_reopening_and_offers_rewrites(analyst, embedder):
    build_bases("Plant", TEXTS, embedder, "a test")
    change_pragmatic_settings(bases="Plant")
    analyst.open_rows(f"<b>{DIVERGES}", ANSWERED, PLAIN, Comment=["", DEFINITION, ""])
    assert "Readings" not in analyst.workbench.panels
    analyst.run("pragmatic_check_all")
    wait_for_the_check(analyst)
    analyst.act_on_notice()
    analyst.qtbot.waitUntil(analyst.workbench.panels["Readings"].rows.hasFocus)
    analyst.quit()
    analyst.start()
    analyst.open(analyst.folder / "spec.review")
    analyst.wait_for_findings()
    assert Origin.PRAGMATIC in [judged.finding.origin for judged in analyst.session.findings.of(analyst.key_of("R-1"))]
    page = readings_of(analyst, "R-1")
    assert [line[1] for line in page.rows.lines.lines] == ["Ambiguous", "Clear", "Clear"]
    assert "not calibrated" in page.method.text()
    for shown in ("<b>The", "Novice", "football", "Sales dashboard", "Interrupt deadline", "[TBD", "Blocking"):
        assert shown in page.details.toPlainText()
    page.reject_button.click()
    assert not page.accept_button.isEnabled()
    page.rows.selectRow(1)
    assert "Note on R-2" in page.details.toPlainText()
    page.accept_button.click()
    assert analyst.row("R-2").text.endswith("periodically (every 30 seconds).")
    assert wait_for_the_check(analyst).check.verdict(analyst.key_of("R-2")) == "clear"


def test_a_server_is_asked_about_cancelled_resumed_and_its_rewrite_edited(analyst, server):
    change_pragmatic_settings(engine=EngineKind.SERVER, address=server.address, model="large:cloud")
    analyst.open_rows(PLAIN, DIVERGES)
    analyst.expect_dialog(
        lambda ask: (analyst.messages.append(ask.text.text()), QTest.keyClick(ask, Qt.Key.Key_Return))
    )
    analyst.run("pragmatic_check_selection")
    assert not controller_of(analyst.workbench).is_running
    assert "1 of the requirements" in analyst.take_message()
    assert server.requests == []

    server.replies = [completion({"questions": []}), server.hang]
    server.respond = model(["real time"], rewrite="The monitor shall report server load within 7 seconds.")
    analyst.expect_dialog(lambda dialog: (dialog.remember.setChecked(True), dialog.accept()))
    analyst.run("pragmatic_check_all")
    progress = analyst.workbench.status_line.progress[Origin.PRAGMATIC]
    analyst.qtbot.waitUntil(lambda: "1 of 2" in progress.activity.text() and not server.replies, timeout=PATIENCE_MS)
    progress.link.click()
    assert progress.activity.text() == "Pragmatic check: 1 not checked"
    progress.link.click()
    wait_for_the_check(analyst)
    page = readings_of(analyst, "R-2")
    assert "Invented: “7”" in page.details.toPlainText()
    assert "the specification alone decides" in page.method.text()
    edited = "The monitor shall report server load within 2 seconds."
    analyst.expect_dialog(lambda dialog: (dialog.findChild(QPlainTextEdit).setPlainText(edited), dialog.accept()))
    page.edit_button.click()
    assert analyst.row("R-2").text == edited
    assert page.rows.lines.lines[1][1] == "Not checked"


def test_the_engine_is_tested_and_bases_are_built_in_their_dialogs(analyst, server, tmp_path):
    def choose_server(dialog):
        dialog.server.setChecked(True)
        dialog.address.setText(server.address)
        dialog.model.setText("m")
        dialog.test_button.click()
        assert "in the right form" in dialog.outcome.text()
        dialog.accept()

    def fill_in_folders(dialog):
        dialog.name.setText("Plant")
        for level, folder in write_folders(tmp_path).items():
            dialog.folders[level].setText(str(folder))
        dialog.accept()

    def edit_keywords(dialog):
        assert "server load" in dialog.keywords.toPlainText().splitlines()
        dialog.keywords.setPlainText("backup")
        dialog.wiki.setText(server.address)
        analyst.expect_dialog(lambda consent: analyst.messages.append(consent.text.text()))
        dialog.accept()

    def build(dialog):
        analyst.expect_dialog(fill_in_folders)
        dialog.folders_button.click()
        analyst.expect_dialog(edit_keywords)
        dialog.wiki_button.click()

    server.respond = model()
    analyst.open_rows(DIVERGES, PLAIN)
    analyst.expect_dialog(choose_server)
    analyst.run("pragmatic_engine")
    analyst.expect_dialog(build)
    analyst.run("pragmatic_bases")
    asked = analyst.take_message()
    assert "1 keyword" in asked
    assert "Embedding them takes about" in asked
    assert len(server.requests) == 1
    assert (load_pragmatic_settings().model, load_pragmatic_settings().bases) == ("m", "Plant")
