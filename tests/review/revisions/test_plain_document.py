import docx
import pytest

from reviewer.extraction import read_file
from reviewer.model.decision import State
from reviewer.review import editing, triage
from reviewer.review.importing import add_document
from tests.review.projects import (
    PUMP,
    arrival_of,
    bring,
    export,
    finding,
    project_of,
    row,
    with_replies,
    write_csv,
)  # fmt: skip


@pytest.fixture
def from_sheet(tmp_path):
    """A review whose rows a Word document would part differently."""
    rows = PUMP | {"R-7": "The lamp shall glow green.\nPriority: it comes before the buzzer."}
    with project_of(write_csv(tmp_path / "sheet.csv", rows)) as made:
        triage.decide(made, [finding(made, "R-1", "quickly")], State.CONFIRMED, "fast")
        yield made


def test_a_new_word_document_is_no_revision_while_it_reads_as_it_went_out(from_sheet, tmp_path):
    sent = export(from_sheet, tmp_path / "sent.docx")
    assert bring(from_sheet, sent).summary() == "0 changes"
    arrival = arrival_of(from_sheet, with_replies(sent, tmp_path / "back.docx", {"Note: fast": "Two seconds."}))
    assert (arrival.feedback({}).summary(), arrival.is_also_revision) == ("1 change", False)


@pytest.mark.parametrize(
    "change",
    [
        lambda copy: copy.paragraphs[-2].add_run(" It shall be quiet."),
        lambda copy: copy.paragraphs[-2].clear(),
        lambda copy: copy.add_paragraph("R-8\tThe buzzer shall sound."),
    ],
)
def test_a_new_word_document_that_the_author_changed_is_a_revision(from_sheet, tmp_path, change):
    copy = docx.Document(export(from_sheet, tmp_path / "sent.docx"))
    change(copy)
    copy.save(tmp_path / "changed.docx")
    back = with_replies(tmp_path / "changed.docx", tmp_path / "back.docx", {"Note: fast": "Two seconds."})
    assert arrival_of(from_sheet, back).is_also_revision


@pytest.fixture
def uncommented(tmp_path):
    """A review with sections and a rationale, whose export has no comment to know it by."""
    rows = [
        ("R-1", "The lamp shall draw 5 mW.\nNote: it is never off.", "Power", "The battery is small."),
        ("R-2", "The pump shall stop within 2 s.", "Power", ""),
        ("R-3", "The buzzer shall sound for 3 s.", "Alarms", ""),
    ]
    with project_of(write_csv(tmp_path / "sheet.csv", rows, ("ID", "Requirement", "Section", "Rationale"))) as made:
        yield made


def test_an_untouched_document_without_comments_is_held_already(uncommented, tmp_path):
    assert arrival_of(uncommented, export(uncommented, tmp_path / "sent.docx")).candidates[0].is_held
    editing.set_cells(uncommented, [(row(uncommented, "R-2").key, "text", "The pump shall stop within 1 s.")])
    assert arrival_of(uncommented, tmp_path / "sent.docx").candidates[0].is_held
    assert arrival_of(uncommented, export(uncommented, tmp_path / "tracked.docx")).candidates[0].is_held


@pytest.mark.parametrize(
    ("old", "new"),
    [("5 mW", "5 MW"), ("is small", "is large"), ("R-2", "R-9"), ("Alarms", "Loud Alarms")],
)
def test_any_change_of_words_makes_it_a_revision(uncommented, tmp_path, old, new):
    copy = docx.Document(export(uncommented, tmp_path / "sent.docx"))
    (run,) = (run for paragraph in copy.paragraphs for run in paragraph.runs if old in run.text)
    run.text = run.text.replace(old, new)
    copy.save(tmp_path / "back.docx")
    best = arrival_of(uncommented, tmp_path / "back.docx").candidates[0]
    assert (best.is_held, best.is_revision) == (False, True)


def test_a_change_of_order_makes_it_a_revision(uncommented, tmp_path):
    copy = docx.Document(export(uncommented, tmp_path / "sent.docx"))
    first, second, _ = (paragraph for paragraph in copy.paragraphs if paragraph.style.name == "Requirement")
    first._p.addprevious(second._p)
    copy.save(tmp_path / "back.docx")
    assert not arrival_of(uncommented, tmp_path / "back.docx").candidates[0].is_held


@pytest.mark.parametrize("deleted", [("R-3",), ("V-2",), ("V-1", "V-2")])
def test_a_deletion_in_any_of_several_documents_is_noticed(uncommented, tmp_path, deleted):
    valves = {"V-1": "The valve shall close within 4 s.", "V-2": "The valve shall open within 6 s."}
    second = write_csv(tmp_path / "valves.csv", valves)
    add_document(uncommented, read_file(second), second)
    alone = export(uncommented, tmp_path / "one.docx", document=row(uncommented, "V-1").document)
    both = export(uncommented, tmp_path / "both.docx")
    assert all(arrival_of(uncommented, sent).candidates[0].is_held for sent in (alone, both))
    copy = docx.Document(both)
    for paragraph in copy.paragraphs:
        if paragraph.text.startswith(deleted):
            paragraph._p.getparent().remove(paragraph._p)
    copy.save(tmp_path / "back.docx")
    assert not any(one.is_held for one in arrival_of(uncommented, tmp_path / "back.docx").candidates)
