from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton

from reviewer.gui.dialogs import export
from reviewer.model.decision import State
from reviewer.review import triage


def test_the_report_follows_the_review_leads_into_the_grid_and_saves_itself(analyst, tmp_path, monkeypatch):
    analyst.open_rows("The fan shall stop within 2 s.", "The <b>pump</b> shall stop within TBD s.")
    page = analyst.workbench.show_view("Report")
    assert all(text in page.browser.toPlainText() for text in ("Fails", "<b>pump</b>"))

    cursor = page.browser.document().find("R-2")
    cursor.setPosition(cursor.selectionStart() + 1)
    QTest.mouseClick(page.browser.viewport(), Qt.MouseButton.LeftButton, pos=page.browser.cursorRect(cursor).center())
    assert (analyst.grid.isVisible(), analyst.session.row.id) == (True, "R-2")

    analyst.workbench.show_view("Report")
    triage.decide(analyst.session.review, analyst.session.findings.everywhere(), State.DISMISSED)
    analyst.qtbot.waitUntil(lambda: "Passes" in page.browser.toPlainText())

    monkeypatch.setattr(export, "ask_for_target", lambda *_: tmp_path / "report.pdf")
    next(one for one in page.findChildren(QPushButton) if "PDF" in one.text()).click()
    assert (tmp_path / "report.pdf").read_bytes().startswith(b"%PDF")
