"""What goes to the authors, and what must not."""

import io
from dataclasses import replace

import openpyxl
import pytest

from reviewer.formats.exports import format_for, write_report
from reviewer.formats.writing.layout import AUTHOR_COLUMNS
from reviewer.model.decision import Decision, Remarks, State
from tests.formats.builders import entry, export, flag, members, pump_review, report, review_of, row
from tests.formats.test_workbook import records
from tests.formats.word_files import document, run

FORMATS = [("author-xlsx", ".xlsx"), ("docx", ".docx"), ("plain-docx", ".docx")]


def with_secrets():
    def treat(made):
        made = replace(made, comment="SECRET-comment", own_cells={"SECRET-column": "SECRET-cell"})
        dismissed = flag(made, "as needed", state=State.DISMISSED, note="SECRET-reason", response="SECRET-reply")
        dismissed = replace(dismissed, finding=replace(dismissed.finding, message="SECRET-message"))
        once_dismissed = Decision(made.key, "wording", "soon", State.DISMISSED, remarks=Remarks("SECRET-earlier"))
        confirmed = flag(made, "if practical", state=State.CONFIRMED, note="Who decides?", owner="SECRET-owner")
        return entry(made, dismissed, confirmed, replace(flag(made, "soon"), earlier=once_dismissed))

    source = document(run("P-1 The pump shall stop soon if practical, and restart as needed."))
    review = review_of("pump.docx", source, treat, own_columns=("SECRET-column",), notes=("SECRET-note",))
    return replace(review, scope="SECRET-column is “SECRET-cell”")


def everything_in(path):
    return b"".join(name.encode() + data for name, data in members(path).items()).decode(errors="replace")


@pytest.mark.parametrize("all_findings", [False, True])
@pytest.mark.parametrize(("name", "suffix"), FORMATS)
def test_nothing_private_is_in_any_part_of_the_file(tmp_path, name, suffix, all_findings):
    text = everything_in(export(with_secrets(), tmp_path / f"a{suffix}", name, all_findings=all_findings))
    assert "Who decides?" in text
    assert "SECRET" not in text
    assert ("Look at “soon”" in text) == (all_findings and suffix == ".docx")


def test_a_colleague_gets_it_all(tmp_path):
    text = everything_in(export(with_secrets(), tmp_path / "a.xlsx"))
    assert all(f"SECRET-{what}" in text for what in ("comment", "column", "cell", "reason", "message", "owner"))


@pytest.mark.parametrize(("name", "suffix"), FORMATS)
def test_a_comment_goes_on_request_and_is_never_dropped_unsaid(tmp_path, name, suffix):
    path = tmp_path / f"a{suffix}"
    assert "Your 1 comment stayed private (#1)." in write_report(with_secrets(), path, format_for(path, name))
    text = everything_in(export(with_secrets(), path, name, with_comments=True))
    assert text.count("SECRET") == text.count("SECRET-comment") == 1


def test_the_sheet_states_the_problem_and_invites_two_replies(tmp_path):
    path = export(pump_review(), tmp_path / "a.xlsx", "author-xlsx")
    question, defect = records(path, "Findings")
    assert (
        "|".join(defect) == "No.|ID|Requirement|Problem|What is asked|Severity|Response|Proposed wording|reviewer:key"
    )
    assert defect["Problem"] == "Note: Who decides?\nLoophole: Look at “if practical”."
    assert (defect["What is asked"], defect["Severity"]) == ("State the condition.", "major")
    assert question["What is asked"] == "Is the limit in “up to” itself allowed? Say which."
    sheet = openpyxl.load_workbook(io.BytesIO(path.read_bytes()), rich_text=True).active
    assert [run.text for run in sheet["C3"].value if run.font.u] == ["if practical"]
    tinted = [header.value for header, cell in zip(sheet[1], sheet[3], strict=True) if cell.fill.fill_type]
    assert tinted == [column.header for column in AUTHOR_COLUMNS if column.editable] == ["Response", "Proposed wording"]


def test_the_replies_stay_in_sight_beside_long_ids(tmp_path):
    made = row("Stop if practical.", "SYSTEM-REQUIREMENT-000001")
    path = export(report(entry(made, flag(made, "if", state=State.CONFIRMED))), tmp_path / "a.xlsx", "author-xlsx")
    sheet = openpyxl.load_workbook(path).active
    characters = sum(column.width for column in sheet.column_dimensions.values() if not column.hidden)
    assert 7 * characters * sheet.sheet_view.zoomScale / 100 < 1230  # pixels


def test_the_author_sees_their_own_words_and_the_analysts_rewrite_as_a_suggestion(tmp_path):
    before = row("The pump shall stop if practical.")
    gone = entry(before, replace(flag(before, "if practical", state=State.CONFIRMED), is_gone=True))
    review = report(entry(replace(before, text="The pump shall stop within 2 s.")), gone=(gone,))
    (line,) = records(export(review, tmp_path / "a.xlsx", "author-xlsx"), "Findings")
    assert line["Requirement"] == before.text
    assert line["What is asked"].endswith("Suggested: The pump shall stop within 2 s.")
    assert "Loophole: “if practical”" in everything_in(export(review, tmp_path / "a.docx"))
    review = report(entry(replace(before, text="The pump shall stop.")), gone=(gone,))
    (line,) = records(export(review, tmp_path / "a.xlsx", "author-xlsx"), "Findings")
    assert line["What is asked"].endswith("Suggested: Delete “if practical”.")
