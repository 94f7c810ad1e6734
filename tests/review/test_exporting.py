from dataclasses import replace

import pytest

from reviewer.formats.exports import format_for
from reviewer.formats.writing.selection import ExportOptions
from reviewer.model.decision import Stage, State
from reviewer.review import editing, follow_up, trend, triage
from reviewer.review.exporting import export, note_as_sent, report_of
from tests.formats.test_workbook import records


def exported(review, path, name=None):
    chosen, report = format_for(path, name), report_of(review, with_sources=True)
    export(review, report, path, chosen, ExportOptions())
    note_as_sent(review, report, path, chosen, ExportOptions())
    return path


@pytest.fixture
def review(new_review):
    made = new_review("The pump shall stop within TBD s.", "The fan shall stop within 2 s.")
    triage.decide(made, [j for j in made.findings.everywhere() if j.finding.text == "TBD"], State.CONFIRMED)
    return made


def test_only_an_export_for_the_authors_marks_findings_as_sent(review, tmp_path):
    exported(review, tmp_path / "all.xlsx")
    assert [judged.stage for judged in review.findings.on_record()] == [Stage.CONFIRMED]
    (line,) = records(exported(review, tmp_path / "out.xlsx", "author-xlsx"), "Findings")
    assert [(judged.number, judged.stage) for judged in review.findings.on_record()] == [(line["No."], Stage.SENT)]


def test_a_fixed_finding_stays_in_the_exports_with_its_response(review, recheck, tmp_path):
    follow_up.add_response(review, review.findings.on_record()[0], "We will say 3.", "Bo")
    editing.edit_text(review, review.state.order[0], "The pump shall stop within 3 s.")
    recheck(review)
    follow_up.close(review, review.findings.on_record())
    (line,) = (line for line in records(exported(review, tmp_path / "a.xlsx"), "Findings") if line["No."])
    assert (line["Text"], line["Stage"], line["Author's response"]) == ("TBD", "closed: fixed", "Bo: We will say 3.")
    assert "Response from Bo" in line["History"]
    for name in ("a.csv", "a.html"):
        assert "Bo: We will say 3." in exported(review, tmp_path / name).read_text("utf-8")
    assert records(exported(review, tmp_path / "out.xlsx", "author-xlsx"), "Findings") == []


def test_the_trend_has_the_revisions_that_were_replaced_and_follows_undo(review):
    (document,) = review.state.documents.values()
    trend.keep_figures(review, document.key)
    (figures,) = trend.earlier_figures(review, replace(document, revision=2))
    assert (figures.revision, figures.flagged, figures.requirements) == (1, 1, 2)
    assert trend.earlier_figures(review, document) == ()
