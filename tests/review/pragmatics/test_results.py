from dataclasses import replace

import docx
import pytest

from reviewer.detectors.pragmatic.job import Job
from reviewer.detectors.pragmatic.knowledge.texts import Expertise
from reviewer.detectors.pragmatic.results import Outcome, Verdict
from reviewer.detectors.pragmatic.settings import PragmaticSettings
from reviewer.extraction import read_file
from reviewer.model.decision import State
from reviewer.model.errors import Cancelled, ReviewerError
from reviewer.model.finding import Origin
from reviewer.model.progress import silent
from reviewer.review import triage
from reviewer.review.editing import edit_text, set_cells
from reviewer.review.importing import add_document, unsaved_review
from reviewer.review.opening import open_project
from reviewer.review.pragmatics import domain
from reviewer.review.pragmatics.contents import contents_of
from reviewer.review.pragmatics.results import Results, restore
from reviewer.review.pragmatics.running import Run
from reviewer.review.state import Update
from tests.detectors.pragmatic.fixtures import ANSWERED, DEFINITION, DIVERGES, PLAIN, write_folders, write_rows

pytestmark = pytest.mark.usefixtures("models")


def run_of(results):
    review = results.review
    return Run(results, Job(contents_of(review), tuple(review.state.order), review.state.profile, PragmaticSettings()))


@pytest.fixture
def checked(new_review):
    results = Results(new_review(DIVERGES, ANSWERED, DEFINITION, PLAIN))
    run_of(results).wait(silent, silent)
    return results


def pragmatic(review, number=0):
    return [j for j in review.findings.of(review.state.order[number]) if j.finding.origin is Origin.PRAGMATIC]


def test_findings_and_decisions_survive_reopening_edits_and_a_failed_attempt(checked):
    triage.decide(checked.review, pragmatic(checked.review), State.DISMISSED)
    key = checked.review.state.order[0]
    checked.take([(key, DIVERGES, Outcome(fault="It timed out."))])
    assert checked.verdict(key) is Verdict.NOT_CHECKED
    edit_text(checked.review, key, f"At night: {DIVERGES}")
    checked.review.close()
    with open_project(checked.review.file.path) as review:
        assert Results(review).of(key) is None
        (judged,) = pragmatic(review)
        assert (judged.finding.tier, judged.finding.is_light, judged.state) == (3, True, State.DISMISSED)
        assert review.state.rows[key].text[judged.finding.start : judged.finding.end] == "in real time"


def test_a_rules_question_that_the_document_answers_is_light_while_the_answer_stands(checked):
    review, (_, asking, answering, _) = checked.review, checked.review.state.order

    def question():
        return next(judged.finding for judged in review.findings.of(asking) if judged.finding.rule == "vague-time")

    assert question().is_light
    assert f"(R-3): “{DEFINITION}”" in question().message
    edit_text(review, answering, "Reserved.")
    assert not question().is_light
    assert checked.verdict(asking) is Verdict.NOT_CHECKED
    review.undo()
    assert question().is_light


def test_accepting_and_rejecting_a_rewrite_can_be_undone(checked):
    review, key = checked.review, checked.review.state.order[0]
    offered = checked.offered(key)
    checked.reject(key)
    assert checked.offered(key) is None
    review.undo()
    checked.accept(key, offered.text)
    assert (review.state.rows[key].text, pragmatic(review)) == (offered.text, [])
    assert checked.verdict(key) is Verdict.NOT_CHECKED
    review.undo()
    assert (checked.offered(key), len(pragmatic(review))) == (offered, 1)


def test_a_cancelled_run_resumes_and_a_changed_document_is_checked_again(new_review):
    def cancel(done, total):
        raise Cancelled

    results = Results(review := new_review(DIVERGES, PLAIN))
    with pytest.raises(Cancelled):
        run_of(results).wait(silent, cancel)
    assert list(run_of(results).left) == review.state.order[1:]
    edit_text(review, review.state.order[1], "Real time means within 2 seconds.")
    run_of(results).wait(silent, silent)
    assert (results.verdict(review.state.order[0]), pragmatic(review)) == (Verdict.CLEAR, [])


def test_a_question_that_the_analyst_took_up_stays_when_the_engine_no_longer_asks_it(checked):
    review, key = checked.review, checked.review.state.order[0]
    triage.decide(review, pragmatic(review), State.CONFIRMED, "Ask Ana.")
    checked.take([(key, DIVERGES, Outcome())])
    assert [(judged.state, judged.remarks.note) for judged in pragmatic(review)] == [(State.CONFIRMED, "Ask Ana.")]
    review.undo()
    checked.take([(key, DIVERGES, Outcome())])
    assert pragmatic(review) == []


def use_glossary(review, glossary):
    triage.use_profile(review, replace(review.state.profile, glossary=glossary))


def add_prose(review, text):
    path = review.file.path.with_name("terms.md")
    path.write_text(f"{text}\n\n{ANSWERED}\n", "utf-8")
    add_document(review, read_file(path), path)


@pytest.mark.parametrize(
    "define",
    [
        lambda review: edit_text(review, review.state.order[3], f"{PLAIN} Real time means within 2 seconds."),
        lambda review: set_cells(review, [(review.state.order[3], "rationale", "Real time is 2 seconds or less.")]),
        lambda review: use_glossary(review, {"Real-time": "within 2 seconds"}),
        lambda review: add_prose(review, "Real time means within 2 seconds."),
    ],
    ids=["row", "rationale", "glossary", "document"],
)
def test_a_question_is_out_of_date_once_its_term_is_defined_and_keeps_its_decision(checked, define):
    review, (key, other, *_) = checked.review, checked.review.state.order
    triage.decide(review, pragmatic(review), State.CONFIRMED, "Ask Ana.")
    define(review)
    (judged,) = pragmatic(review)
    assert (judged.state, judged.remarks.note, judged.finding.is_light) == (State.CONFIRMED, "Ask Ana.", True)
    assert judged.finding.message.startswith("Out of date")
    assert judged.finding.is_out_of_date
    assert "2 seconds" in judged.finding.message
    assert (checked.verdict(key), checked.offered(key)) == (Verdict.NOT_CHECKED, None)
    assert checked.verdict(other) is Verdict.CLEAR
    review.undo()
    assert checked.verdict(key) is Verdict.AMBIGUOUS
    assert "Out of date" not in pragmatic(review)[0].finding.message
    review.redo()
    run_of(checked).wait(silent, silent)
    assert (checked.verdict(key), pragmatic(review)) == (Verdict.CLEAR, [])


def test_a_definition_that_came_while_the_project_was_closed_is_noticed_once_it_is_open(checked):
    checked.review.close()
    with open_project(path := checked.review.file.path) as review:
        use_glossary(review, {"real time": "within 2 seconds"})
    with open_project(path) as review:
        Results(review)
        assert "Out of date" not in pragmatic(review)[0].finding.message  # opening reads no definitions
        review.announce(Update())
        assert "Out of date" in pragmatic(review)[0].finding.message
    with open_project(path) as review:
        assert restore(review) == 1
        assert "Out of date" in pragmatic(review)[0].finding.message


def test_a_definition_counts_as_new_unless_the_check_saw_it_and_an_answer_goes_with_it(new_review):
    results = Results(review := new_review(DIVERGES, "Real time means without any delay."))
    key, run = review.state.order[0], run_of(results)
    use_glossary(review, {"real time": "within 2 seconds"})
    run.wait(silent, silent)
    assert results.verdict(key) is Verdict.NOT_CHECKED
    review.undo()
    assert results.verdict(key) is Verdict.AMBIGUOUS
    review.redo()
    run_of(results).wait(silent, silent)
    assert results.verdict(key) is Verdict.CLEAR
    review.undo()
    assert results.verdict(key) is Verdict.NOT_CHECKED


def test_a_context_document_lends_its_notes_and_prose_and_no_second_copy(tmp_path):
    listed = write_rows(tmp_path / "list.csv", [ANSWERED])
    review = unsaved_review(read_file(listed), listed)
    context = read_file(write_rows(tmp_path / "whole.csv", [ANSWERED, PLAIN], Comment=[DEFINITION, ""], Owner="AB"))
    contents = contents_of(review, context)
    assert [(entry.row.text, entry.notes) for entry in contents.entries] == [(ANSWERED, (DEFINITION,)), (PLAIN, ())]
    (tmp_path / "terms.md").write_text("# 3 Definitions\n\n## 3.1 Real time\n\nWithin two seconds of the event.\n")
    prose = contents_of(review, read_file(tmp_path / "terms.md")).prose
    assert prose[-1].text == "Real time: Within two seconds of the event."


def test_a_definition_that_is_struck_through_is_not_part_of_the_document(tmp_path):
    document = docx.Document()
    document.add_paragraph(DIVERGES)
    document.add_paragraph().add_run("Real time means within 2 seconds.").font.strike = True
    document.add_paragraph("This paragraph stands.")
    document.save(path := tmp_path / "spec.docx")
    assert [said.text for said in contents_of(unsaved_review(read_file(path), path)).prose] == [
        "This paragraph stands."
    ]


def test_team_folders_become_bases_and_a_bad_file_is_named(tmp_path):
    folders = write_folders(tmp_path)
    (folders[Expertise.EXPERT] / "broken.docx").write_bytes(b"PK\x03\x04 cut")
    (folders[Expertise.EXPERT] / "~$open.docx").write_bytes(b"lock")
    nested = folders | {Expertise.NOVICE: tmp_path}
    info, notes = domain.build(domain.plan_folders("Plant", nested), PragmaticSettings(), may_send=False)
    assert info.texts == (4, 4, 4)
    assert ["broken.docx" in note for note in notes] == [True]
    with pytest.raises(ReviewerError, match="no documents of its own"):
        domain.plan_folders("Plant", dict.fromkeys(Expertise, tmp_path))


def test_a_level_with_no_readable_document_is_refused_with_the_cause(tmp_path):
    folders = write_folders(tmp_path) | {Expertise.NOVICE: tmp_path / "broken"}
    folders[Expertise.NOVICE].mkdir()
    (folders[Expertise.NOVICE] / "intro.docx").write_bytes(b"PK\x03\x04 cut")
    with pytest.raises(ReviewerError, match=r"novice level can be read\. Cannot read intro\.docx"):
        domain.build(domain.plan_folders("Plant", folders), PragmaticSettings(), may_send=False)


def test_a_requirement_is_never_sent_as_a_keyword(server):
    with pytest.raises(ReviewerError, match="too long for a keyword"):
        domain.plan_crawl("Plant", server.address, "", ["backup", DIVERGES], 600)


def test_a_crawl_sends_nothing_before_consent_and_says_its_cost(server):
    plan = domain.plan_crawl("Plant", server.address, "", ["backup", " backup ", ""], 600)
    with pytest.raises(ReviewerError, match=f"1 keyword, .* to {server.address}"):
        domain.build(plan, PragmaticSettings(), may_send=False)
    assert "Embedding them takes about" in domain.estimate_of(replace(plan, most_pages=10), PragmaticSettings())
    assert server.requests == []
