"""The whole job, in the real window."""

import docx
import openpyxl
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

SPECIFICATION = (
    "REQ-1 The pump should stop when the tank is full.",
    "REQ-2 The valve shall close within 2 s if possible.",
    "REQ-3 The lamp shall flash if possible.",
    "REQ-4 The tank shall hold up to 12 litres.",
    "REQ-5 The alarm shall sound for TBD seconds.",
)


def click_on(analyst, shown_id, words):
    point = analyst.grid.point_of(analyst.finding(shown_id, words))
    QTest.mouseClick(analyst.grid.viewport(), Qt.MouseButton.LeftButton, pos=point)


def test_open_triage_close_reopen_and_export(analyst, tmp_path, monkeypatch):
    document, source, target = docx.Document(), tmp_path / "pumps.docx", tmp_path / "out.xlsx"
    document.add_heading("1 Pumps")
    for paragraph in SPECIFICATION:
        document.add_paragraph(paragraph)
    document.save(source)
    untouched = source.read_bytes()
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(source), ""))
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(target), ""))

    analyst.expect_dialog(lambda preview: QTest.keyClick(preview, Qt.Key.Key_Return))
    analyst.window.start.open_button.click()
    analyst.wait_for_findings()
    assert analyst.grid.hasFocus()
    analyst.press("F8", "D")
    click_on(analyst, "REQ-2", "if possible")
    analyst.expect_dialog(lambda dialog: dialog.accept())
    analyst.pick("Never flag this phrase")
    click_on(analyst, "REQ-4", "up to")
    analyst.pick("Turn this rule off")
    analyst.go_to("REQ-5", "TBD")
    analyst.press("F2", "Backspace", "Backspace", "Backspace")
    analyst.type("30")
    analyst.press("Return")
    analyst.quit()

    analyst.start()
    analyst.window.start.open_button.click()
    analyst.wait_for_findings()
    assert analyst.finding("REQ-1", "should").state == "dismissed"
    assert [analyst.finding(row, "if possible").state for row in ("REQ-2", "REQ-3")] == ["blacklisted"] * 2
    analyst.run("open_rules")
    assert analyst.workbench.panels["Rules"].items["boundary-word"].checkState() is Qt.CheckState.Unchecked
    assert analyst.session.row.text == "The alarm shall sound for 30 seconds."
    assert not [judged for judged in analyst.session.findings.everywhere() if judged.blocks]

    analyst.expect_dialog(lambda dialog: dialog.accept_button.click())
    analyst.press("Ctrl+Shift+E")
    book = openpyxl.load_workbook(target)
    assert {"Requirements", "Findings", "Questions", "Summary"} <= set(book.sheetnames)
    header, *lines = book["Findings"].values
    decisions = {tuple(line[header.index(name)] for name in ("ID", "Rule", "Decision")) for line in lines}
    assert {("REQ-1", "weak-modal", "dismissed"), ("REQ-3", "loophole", "dismissed")} <= decisions
    assert not {"boundary-word", "placeholder"} & {rule for _, rule, _ in decisions}
    assert "The alarm shall sound for 30 seconds." in list(book["Requirements"].values)[-1]
    assert source.read_bytes() == untouched
    assert sorted(path.name for path in tmp_path.glob("*.review")) == ["pumps.review"]
