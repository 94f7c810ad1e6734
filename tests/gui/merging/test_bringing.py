import docx
import pytest
from PySide6.QtWidgets import QApplication

from reviewer.extraction import load_source
from reviewer.gui.merging.bringing import bring_in, related_project
from reviewer.gui.merging.source_watch import SourceWatch
from reviewer.model.decision import State
from reviewer.model.row import Status
from reviewer.review import editing, triage
from reviewer.review.merge_plan import Resolution
from tests.review.projects import PUMP, Book, export, with_replies, write_csv

LAMP = "The lamp shall glow <b>green</b> while the heater runs."


@pytest.fixture
def review(analyst):
    analyst.open_rows(*PUMP.values())
    return analyst.workbench.review


def click(text):
    return lambda box: next(one for one in box.buttons() if one.text().startswith(text)).click()


def accept(dialog):
    dialog.accept_button.click()


def test_a_workbook_is_previewed_settled_and_undone(analyst, review, tmp_path):
    book = Book(export(review, tmp_path / "out.xlsx"))
    book.cell("Findings", "Decision", "R-1", "quickly").value = "dismissed"
    book.cell("Findings", "Decision", "R-4", "TBD").value = "<i>soon</i>"
    book.cell("Requirements", "Revised text", "R-6").value = "Theirs."
    back = book.save(tmp_path / "back.xlsx")
    editing.edit_text(review, analyst.key_of("R-6"), "Ours.")

    def settle(preview):
        assert preview.summary.text() == "back.xlsx: 1 change, 1 clash, 1 not taken"
        assert [answer for answer, one in preview.choices.items() if one.isVisible()] == [
            Resolution.OURS,
            Resolution.THEIRS,
        ]
        preview.choices[Resolution.THEIRS].click()
        preview.tabs.setCurrentIndex(2)
        assert "<i>soon</i>" in preview.details.toPlainText()
        accept(preview)

    analyst.expect_dialog(lambda preview: preview.reject())
    bring_in(analyst.workbench, back)
    assert analyst.finding("R-1", "quickly").state is State.OPEN
    analyst.expect_dialog(settle)
    bring_in(analyst.workbench, back)
    assert (analyst.finding("R-1", "quickly").state, analyst.row("R-6").text) == (State.DISMISSED, "Theirs.")
    analyst.press("Ctrl+Z")
    assert (analyst.finding("R-1", "quickly").state, analyst.row("R-6").text) == (State.OPEN, "Ours.")


def test_a_changed_source_is_offered_and_the_revision_stays_in_view(analyst, review, tmp_path):
    triage.decide(review, [analyst.finding("R-4", "TBD"), analyst.finding("R-1", "quickly")], State.CONFIRMED, "Say")
    editing.set_status(review, [analyst.key_of("R-6")], Status.NEEDS_WORK)
    changes = {"R-1": None, "R-4": PUMP["R-4"].replace("TBD", "5"), "R-6": None, "R-7": LAMP}
    rows = PUMP | changes | {"R-8": PUMP["R-6"].replace("8", "9")}
    write_csv(tmp_path / "spec.csv", {name: text for name, text in rows.items() if text})
    bar = analyst.workbench.notice_bar
    analyst.qtbot.waitUntil(
        lambda: (
            analyst.workbench.findChild(SourceWatch).look() or any("has changed" in each.text for each in bar.notices)
        )
    )

    def settle(preview):
        preview.choices[Resolution.SAME].click()
        accept(preview)

    analyst.expect_dialog(settle)
    analyst.act_on_notice()
    analyst.qtbot.waitUntil(lambda: "R-8" in analyst.ids_in_view() and not QApplication.activeModalWidget())
    analyst.wait_for_findings()
    view = analyst.workbench.panels["Findings"]
    assert (view.isVisible(), analyst.row("R-8").status) == (True, Status.NEEDS_WORK)
    assert [(line.row.id, line.outcome) for line in view.model.lines] == [
        ("R-4", "fixed"),
        ("R-1", "requirement deleted"),
    ]
    analyst.run("show_last_revision")
    assert analyst.ids_in_view() == ["R-4", "R-7", "R-8"]
    analyst.run("clear_filter", "undo")
    assert analyst.ids_in_view() == list(PUMP)


def test_the_analyst_says_what_an_unlike_file_is(analyst, review, tmp_path, monkeypatch):
    other = write_csv(tmp_path / "lamp.csv", {"L-1": LAMP})
    analyst.expect_dialog(click("A revision of spec.csv"))
    analyst.expect_dialog(accept)
    bring_in(analyst.workbench, other)
    assert analyst.ids_in_view() == ["L-1"]
    review.undo()
    analyst.expect_dialog(click("A further document"))
    analyst.expect_dialog(accept)
    bring_in(analyst.workbench, other)
    bring_in(analyst.workbench, other)
    assert analyst.ids_in_view() == [*PUMP, "L-1"]


def test_replies_lead_to_their_project_and_wait_for_its_findings(analyst, review, tmp_path):
    sent = export(review, tmp_path / "sent.docx", all_findings=True)
    back = with_replies(sent, tmp_path / "back.docx", {analyst.finding("R-4", "TBD").finding.message: "Five."})
    triage.decide(review, [analyst.finding("R-1", "quickly")], State.CONFIRMED)
    for choice, expected in (("Start a new review", None), ("Merge the replies", review.file.path)):
        analyst.expect_dialog(click(choice))
        assert related_project(analyst.window, back, load_source(back)) == expected
    editing.edit_text(review, analyst.key_of("R-4"), f"{PUMP['R-4']} Always.")
    analyst.expect_dialog(accept)
    bring_in(analyst.workbench, back)
    assert analyst.finding("R-4", "TBD").response == "Bo: Five."
    bring_in(analyst.workbench, back)
    assert "Nothing was changed" in analyst.take_message()


def test_opening_a_like_file_offers_it_as_a_revision(analyst, review, tmp_path):
    project = review.file.path
    triage.decide(review, [analyst.finding("R-1", "quickly")], State.DISMISSED)
    analyst.window.close_review()
    analyst.expect_dialog(click("Bring it in as a revision"))
    analyst.expect_dialog(accept)
    analyst.window.open(write_csv(tmp_path / "final v2.csv", PUMP | {"R-7": LAMP}))
    analyst.wait_for_findings()
    assert (analyst.workbench.review.file.path, len(analyst.ids_in_view())) == (project, 7)
    assert analyst.finding("R-1", "quickly").state is State.DISMISSED


def test_opening_an_unrelated_file_under_the_sources_name_replaces_nothing_by_default(analyst, review, tmp_path):
    analyst.window.close_review()
    analyst.expect_dialog(lambda box: box.defaultButton().click())
    analyst.expect_dialog(accept)
    analyst.window.open(write_csv(tmp_path / "spec.csv", {"L-1": LAMP}))
    assert analyst.ids_in_view() == [*PUMP, "L-1"]


def test_an_edited_export_is_merged_as_edits(analyst, review, tmp_path):
    back = export(review, tmp_path / "out.reqif")
    back.write_text(back.read_text("utf-8").replace("8 hours", "9 hours"), "utf-8")

    def look(preview):
        assert (preview.windowTitle(), preview.summary.text()) == ("Merge out.reqif", "out.reqif: 1 changed")
        accept(preview)

    analyst.expect_dialog(look)
    bring_in(analyst.workbench, back)
    assert analyst.row("R-6").text == PUMP["R-6"].replace("8", "9")


def test_two_ticked_wordings_for_the_same_words_are_asked_about(analyst, review, tmp_path):
    triage.decide(review, [analyst.finding("R-4", "TBD"), analyst.finding("R-4", "if possible")], State.CONFIRMED)
    book = Book(export(review, tmp_path / "out.xlsx", "author-xlsx"))
    wordings = [PUMP["R-4"].replace("TBD", figure) for figure in "57"]
    for number, wording in enumerate(wordings):
        book.cell("Findings", "Proposed wording", "R-4", number=number).value = wording

    def tick_both(preview):
        preview.changes.lines.tick(range(2), True)
        accept(preview)
        assert (preview.isVisible(), preview.questions.isVisible()) == (True, True)
        accept(preview)

    analyst.expect_dialog(tick_both)
    bring_in(analyst.workbench, book.save(tmp_path / "back.xlsx"))
    assert analyst.row("R-4").text == wordings[0]


def test_a_word_copy_with_edits_and_no_reply_is_offered_as_a_revision(analyst, tmp_path):
    source = docx.Document()
    for shown_id, text in PUMP.items():
        source.add_paragraph(f"{shown_id}\t{text}")
    source.save(tmp_path / "pump.docx")
    analyst.open(tmp_path / "pump.docx")
    triage.decide(analyst.workbench.review, [analyst.finding("R-4", "TBD")], State.CONFIRMED)
    copy = docx.Document(export(analyst.workbench.review, tmp_path / "sent.docx"))
    copy.paragraphs[-1].add_run(" It shall be sealed.")
    copy.save(tmp_path / "back.docx")
    analyst.expect_dialog(click("Bring them in as a revision"))
    analyst.expect_dialog(accept)
    bring_in(analyst.workbench, tmp_path / "back.docx")
    assert analyst.row("R-6").imported.text.endswith("sealed.")
