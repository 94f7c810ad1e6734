import pytest

from reviewer.gui.dialogs import export
from reviewer.model.decision import State
from reviewer.review import triage


@pytest.mark.parametrize(
    ("button", "written"), [("Choose another", "new.xlsx"), ("Replace it", "replies.xlsx"), ("Cancel", None)]
)
def test_the_window_asks_before_it_replaces_what_is_no_untouched_export(
    analyst, tmp_path, monkeypatch, button, written
):
    analyst.open_rows("The pump shall stop quickly.")
    (tmp_path / "replies.xlsx").write_text("Somebody's work")
    names = iter(("replies.xlsx", "new.xlsx"))
    monkeypatch.setattr(export, "ask_for_target", lambda *_: tmp_path / next(names))
    analyst.expect_dialog(lambda dialog: dialog.accept_button.click())
    analyst.expect_dialog(lambda box: next(one for one in box.buttons() if button in one.text()).click())
    export.export_review(analyst.workbench, analyst.workbench.session)
    workbooks = [path.name for path in tmp_path.glob("*.xlsx") if path.read_bytes().startswith(b"PK")]
    assert workbooks == ([written] if written else [])
    assert len(analyst.workbench.review.file.exports()) == len(workbooks)


def test_the_dialog_starts_with_the_audience_and_counts_what_will_go(analyst):
    analyst.open_rows("The pump shall stop within TBD s.", "The fan shall stop within TBD s.")
    assert export.ExportDialog(analyst.workbench, analyst.session).chosen_format().name == "xlsx"
    triage.decide(analyst.session.review, [analyst.finding("R-1", "TBD")], State.CONFIRMED)
    total = analyst.session.findings.counts().total()
    dialog = export.ExportDialog(analyst.workbench, analyst.session)
    assert dialog.chosen_format().name == "author-xlsx"
    assert dialog.count.text() == f"1 finding will go; {total - 1} will not."
    assert [dialog.formats.itemData(at) for at in range(dialog.formats.count())] == [
        "author-xlsx",
        "docx",
        "plain-docx",
    ]
    dialog.choose("xlsx")
    assert dialog.count.text() == f"{total} findings will go."
