"""A review with a supplier, from the first finding to the report, in the real window."""

import openpyxl
import pypdfium2

from reviewer.gui.dialogs import export as export_dialog
from reviewer.gui.findings_view.lines import Heading, Scope
from reviewer.gui.merging.bringing import bring_in
from tests.formats.builders import libreoffice
from tests.review.projects import Book, write_csv

CLOSE, REOPEN = "Ctrl+Return", "Ctrl+Shift+Return"
SPEC = {
    "R-1": "The pump shall stop quickly when the door opens.",
    "R-2": "The noise level shall be reasonable.",
    "R-3": "The valve shall close within TBD seconds.",
    "R-4": "The display shall be user-friendly.",
    "R-5": "The logger shall keep 12 records, if possible.",
}
WORDS = dict(zip(SPEC, ("quickly", "reasonable", "TBD", "user-friendly", "if possible"), strict=True))
REPLIES = {
    "R-1": ("Agreed.", "The pump shall stop within 2 s when the door opens."),
    "R-2": ("We will reword it.", "The noise level shall be low enough."),
    "R-3": ("It is 5 s.", None),
    "R-4": ("We drop this one.", None),
    "R-5": ("<b>The contract</b> says so.", None),
}


def export(analyst, monkeypatch, name, target):
    monkeypatch.setattr(export_dialog, "ask_for_target", lambda *_: target)
    analyst.expect_dialog(lambda dialog: (dialog.choose(name), dialog.accept_button.click()))
    analyst.run("export")
    return target


def test_a_whole_review(analyst, tmp_path, monkeypatch):
    analyst.open_rows(*SPEC.values())
    for name, words in WORDS.items():
        analyst.go_to(name, words)
        analyst.run("confirm")
    analyst.run("open_findings")
    view = analyst.workbench.panels["Findings"]

    def column(heading):
        analyst.wait_for_findings()
        return [line.cells[heading] for line in view.model.lines]

    assert column(Heading.NUMBER) == ["F-1", "F-2", "F-3", "F-4", "F-5"]

    book = Book(export(analyst, monkeypatch, "author-xlsx", tmp_path / "to the supplier.xlsx"))
    assert column(Heading.STAGE) == ["Sent"] * 5
    for name, (response, wording) in REPLIES.items():
        book.cell("Findings", "Response", name).value = response
        book.cell("Findings", "Proposed wording", name).value = wording
    (back,) = libreoffice([book.save(tmp_path / "reply.xlsx")], "xlsx", tmp_path / "saved")

    def accept_one_wording(preview):
        assert preview.summary.text() == "reply.xlsx: 5 changes, 2 not accepted"
        preview.changes.go_to_cell(preview.changes.lines.ticks.index(False))
        analyst.qtbot.keyClick(preview.changes, " ")
        preview.sender_name.setText("Bo Ek")
        preview.accept_button.click()

    analyst.expect_dialog(accept_one_wording)
    bring_in(analyst.workbench, back)
    assert [analyst.row(name).text for name in ("R-1", "R-2")] == [REPLIES["R-1"][1], SPEC["R-2"]]
    assert column(Heading.RESPONSE) == [f"Bo Ek: {response}" for response, _ in REPLIES.values()]
    assert any(marker.text(analyst.row("R-3")) for marker in analyst.grid.cells.markers)

    revised = SPEC | {"R-1": REPLIES["R-1"][1], "R-2": "The noise level shall be agreeable to the team."}
    revised["R-3"] = SPEC["R-3"].replace("TBD", "5")
    del revised["R-4"]
    analyst.expect_dialog(lambda preview: preview.accept_button.click())
    bring_in(analyst.workbench, write_csv(tmp_path / "spec.csv", revised))
    assert (view.arrangement.scope, column(Heading.ID)) == (Scope.TO_VERIFY, ["R-1", "R-2", "R-3", "R-4"])
    outcomes = ["fixed", "reworded, perhaps still vague", "fixed", "requirement deleted"]
    assert [line.outcome for line in view.model.lines] == outcomes
    assert "Agreed." in view.details.remarks.thread_view.events.text()
    analyst.press(CLOSE, REOPEN, CLOSE, CLOSE)
    assert view.model.lines == []
    view.show_only(Scope.NEW_RESPONSES)
    analyst.press(CLOSE)

    sheet = openpyxl.load_workbook(export(analyst, monkeypatch, "xlsx", tmp_path / "final.xlsx"))["Findings"]
    headers, *lines = sheet.values
    final = {line["No."]: line for line in (dict(zip(headers, cells, strict=True)) for cells in lines) if line["No."]}
    endings = ["fixed", "Reopened", "fixed", "requirement deleted", "accepted as it is"]
    for number, (name, ending) in enumerate(zip(SPEC, endings, strict=True), 1):
        line = final[f"F-{number}"]
        assert (line["ID"], line["Author's response"]) == (name, f"Bo Ek: {REPLIES[name][0]}")
        assert "Response from Bo Ek" in line["History"]
        assert ("Reopened by Analyst" if name == "R-2" else f"Closed by Analyst: {ending}") in line["History"]
    with pypdfium2.PdfDocument(export(analyst, monkeypatch, "pdf", tmp_path / "report.pdf")) as report:
        assert "agreeable to the team" in " ".join(" ".join(p.get_textpage().get_text_range() for p in report).split())
