import shutil
from dataclasses import replace
from pathlib import Path

import docx
import pytest

from reviewer.cli.pragmatic import read_context
from reviewer.detectors.pragmatic import domain
from reviewer.detectors.pragmatic.detector import PragmaticCheck
from reviewer.detectors.pragmatic.job import contents_of
from reviewer.detectors.pragmatic.knowledge.library import Expertise
from reviewer.detectors.pragmatic.results import Verdict
from reviewer.detectors.pragmatic.settings import PragmaticSettings
from reviewer.extraction import read_file
from reviewer.model.decision import State
from reviewer.model.errors import ReviewerError
from reviewer.model.finding import Origin
from reviewer.model.profile import BlacklistEntry
from reviewer.review import triage
from reviewer.review.checking import Checker, context_of
from reviewer.review.editing import edit_text, reject_rewrite, set_cells
from reviewer.review.importing import add_document, unsaved_review
from reviewer.review.opening import open_project
from tests.detectors.pragmatic.fixtures import (
    ANSWERED,
    DEFINITION,
    DIVERGES,
    NAMED,
    PLAIN,
    flag,
    write_folders,
    write_rows,
)

pytestmark = pytest.mark.usefixtures("models")


class Checked:
    """A review with the real scheduler behind it."""

    def __init__(self, review):
        self.review, self.checker = review, Checker(review)
        self.check = self.checker.scheduler.detector(PragmaticCheck)
        self.queue = self.checker.scheduler.queue_of(PragmaticCheck)
        self.verdict, self.offered = self.check.verdict, self.check.offered

    def plan(self):
        return self.check.plan(self.review.state.order, PragmaticSettings())

    def start(self):
        self.queue.request(self.check.begin(self.plan()))

    def run(self):
        self.start()
        return self.settled()

    def settled(self):
        for origin in self.checker.scheduler.origins:
            self.checker.wait(origin)
        return self

    def questions(self):
        found = self.settled().review.findings.everywhere(less_likely=True)
        return [judged for judged in found if judged.finding.origin is Origin.PRAGMATIC]


@pytest.fixture
def checking():
    made = []
    yield lambda review: made.append(Checked(review)) or made[-1]
    for each in made:
        each.checker.close()


@pytest.fixture
def checked(new_review, checking):
    return checking(new_review(NAMED, ANSWERED, DEFINITION, PLAIN, DIVERGES)).run()


def test_findings_and_decisions_survive_reopening_edits_and_a_failed_attempt(checked, checking):
    triage.decide(checked.review, checked.questions(), State.DISMISSED)
    key = checked.review.state.order[0]
    checked.queue.give_up([key], "It timed out.")
    checked.settled()
    assert checked.verdict(key) is Verdict.NOT_CHECKED
    edit_text(checked.review, key, f"At night: {NAMED}")
    checked.review.close()
    with open_project(checked.review.file.path) as review:
        checked = checking(review)
        assert checked.check.of(key) is None
        (judged,) = checked.questions()
        assert (judged.finding.tier, judged.finding.is_light, judged.state) == (3, False, State.DISMISSED)
        assert review.state.rows[key].text[judged.finding.start : judged.finding.end] == "fault severity"


def test_a_rules_question_that_the_document_answers_is_light_while_the_answer_stands(checked):
    review, (_, asking, answering, *_) = checked.review, checked.review.state.order

    def question():
        return next(
            judged.finding
            for judged in checked.settled().review.findings.of(asking)
            if judged.finding.rule == "vague-time"
        )

    assert question().is_light
    assert f"(R-3): “{DEFINITION}”" in question().message
    edit_text(review, answering, "Reserved.")
    assert not question().is_light
    assert (checked.verdict(asking), checked.offered(asking)) == (Verdict.AMBIGUOUS, None)
    review.undo()
    assert question().is_light


def test_accepting_and_rejecting_a_rewrite_can_be_undone(checked):
    review, key = checked.review, checked.review.state.order[1]
    offered = checked.offered(key)
    reject_rewrite(review, key, offered.text)
    assert checked.offered(key) is None
    review.undo()
    edit_text(review, key, offered.text)
    assert (checked.verdict(key), checked.offered(key)) == (Verdict.NOT_CHECKED, None)
    review.undo()
    assert checked.offered(key) == offered


def test_a_term_is_asked_about_once_and_a_dismissal_holds_for_all_its_rows(new_review, checking):
    checked = checking(review := new_review(NAMED, NAMED.replace("monitor", "gateway"), DIVERGES)).run()
    (first,) = checked.questions()
    (other,) = set(review.state.order[:2]) - {first.requirement}
    assert f"1 other requirement ({review.state.rows[other].id})" in first.finding.message
    edit_text(review, first.requirement, PLAIN)
    assert [judged.requirement for judged in checked.questions()] == [other]
    review.undo()
    triage.decide(review, checked.questions(), State.DISMISSED)
    edit_text(review, first.requirement, PLAIN)
    assert (checked.questions(), checked.verdict(other)) == ([], Verdict.CLEAR)


@pytest.mark.parametrize("settle", ["dismiss", "blacklist"])
def test_a_term_that_was_put_away_on_a_rules_card_is_asked_about_in_no_row(new_review, checking, settle):
    checked = checking(review := new_review(NAMED, NAMED.replace("monitor", "gateway"))).run()
    (other,) = set(review.state.order) - {checked.questions()[0].requirement}
    judged = flag(review, other, "fault severity")
    if settle == "dismiss":
        triage.decide(review, [judged], State.DISMISSED)
    else:
        blacklist = (BlacklistEntry("fault severity", judged.finding.family),)
        triage.use_profile(review, replace(review.state.profile, blacklist=blacklist))
    assert checked.questions() == []
    review.undo()
    assert len(checked.questions()) == 1


def test_a_question_is_not_repeated_by_the_classifier_and_repeats_no_rule(checked):
    review, key = checked.review, checked.review.state.order[0]
    assert not flag(review, key, "monitor", Origin.CLASSIFIER, "likely-ambiguous").shown
    flag(review, key, "severity")
    assert checked.questions() == []
    summary = checked.check.summary(review.findings.everywhere(less_likely=True))
    assert summary.startswith("It read 5 requirements and asked no question.")


def test_a_rules_word_gets_no_second_finding_and_its_dismissal_counts(checked):
    key = checked.review.state.order[-1]
    (judged,) = [one for one in checked.review.findings.of(key, less_likely=True) if "real time" in one.finding.text]
    assert (judged.finding.origin, checked.verdict(key)) == (Origin.RULE, Verdict.AMBIGUOUS)
    triage.decide(checked.review, [judged], State.DISMISSED)
    assert checked.verdict(key) is Verdict.CLEAR


def test_a_cancelled_run_resumes_and_a_changed_document_is_checked_again(new_review, checking):
    def cancel(done, total):
        if len(checked.queue.pending) == 1:
            checked.checker.scheduler.cancel(Origin.PRAGMATIC)

    checked = checking(review := new_review(DIVERGES, PLAIN))
    checked.start()
    checked.checker.wait(Origin.PRAGMATIC, cancel)
    assert list(checked.plan().keys) == review.state.order[1:]
    edit_text(review, review.state.order[1], "Real time means within 2 seconds.")
    checked.run()
    assert (checked.verdict(review.state.order[0]), checked.questions()) == (Verdict.CLEAR, [])


def test_a_released_project_keeps_its_questions_but_offers_no_rewrite_with_a_gap(tmp_path, checking):
    path = shutil.copy(Path(__file__).parents[2] / "fixtures" / "format-1" / "revised.review", tmp_path)
    with open_project(Path(path)) as review:
        check = checking(review).check
        outcomes = list(map(check.carried, review.state.order))
    asked = [each.question for outcome in outcomes for each in outcome.questions]
    offered = " ".join(outcome.rewrite.text for outcome in outcomes if outcome.rewrite)
    assert ("How bright is it?" in asked, "100,000 lux" in offered, "[TBD" in offered) == (True, True, False)


def use_glossary(review, glossary):
    triage.use_profile(review, replace(review.state.profile, glossary=glossary))


def add_prose(review, text):
    path = review.file.path.with_name("terms.md")
    path.write_text(f"{text}\n\n{ANSWERED}\n", "utf-8")
    add_document(review, read_file(path), path)


@pytest.mark.parametrize(
    "define",
    [
        lambda review: edit_text(review, review.state.order[3], f"{PLAIN} Fault severity means the hours lost."),
        lambda review: set_cells(review, [(review.state.order[3], "rationale", "Fault severity is the hours lost.")]),
        lambda review: use_glossary(review, {"Fault-severity": "hours"}),
        lambda review: add_prose(review, "Fault severity means the hours lost."),
    ],
    ids=["row", "rationale", "glossary", "document"],
)
def test_a_question_goes_as_soon_as_its_term_is_defined(checked, define):
    review, key = checked.review, checked.review.state.order[0]
    define(review)
    assert (checked.questions(), checked.verdict(key)) == ([], Verdict.CLEAR)
    assert "hours" in checked.check.of(key).questions[0].answer.text
    review.undo()
    assert (len(checked.questions()), checked.verdict(key)) == (1, Verdict.AMBIGUOUS)


def test_a_confirmed_question_stays_on_record_when_its_term_is_defined(checked):
    triage.decide(checked.review, checked.questions(), State.CONFIRMED, "Ask Ana.")
    use_glossary(checked.review, {"fault severity": "hours"})
    assert [(judged.state, judged.remarks.note) for judged in checked.questions()] == [(State.CONFIRMED, "Ask Ana.")]


def test_a_cover_page_and_a_history_are_no_evidence(tmp_path):
    lines = ["# Monitor", "Fault severity: Acme report 7", "May 2020", "## Scope", "The crew reads it on the bridge."]
    lines += ["## Revision history", "Fault severity: added in the spring.", "## Requirements", NAMED]
    (tmp_path / "spec.md").write_text("\n\n".join(lines))
    prose = [said.text for said in contents_of(read_context(tmp_path / "spec.md")).prose]
    assert ("The crew reads it on the bridge." in prose, "severity" in " ".join(prose)) == (True, False)


def test_a_context_document_lends_its_notes_and_prose_and_no_second_copy(tmp_path):
    listed = write_rows(tmp_path / "list.csv", [ANSWERED])
    review = unsaved_review(read_file(listed), listed)
    context = read_context(write_rows(tmp_path / "whole.csv", [ANSWERED, PLAIN], Comment=[DEFINITION, ""], Owner="AB"))
    contents = contents_of(context_of(review), context)
    assert [(entry.row.text, entry.notes) for entry in contents.entries] == [(ANSWERED, (DEFINITION,)), (PLAIN, ())]
    (tmp_path / "terms.md").write_text("# 3 Definitions\n\n## 3.1 Real time\n\nWithin two seconds of the event.\n")
    prose = contents_of(context_of(review), read_context(tmp_path / "terms.md")).prose
    assert prose[-1].text == "Real time: Within two seconds of the event."


def test_a_definition_that_is_struck_through_is_not_part_of_the_document(tmp_path):
    document = docx.Document()
    document.add_paragraph(DIVERGES)
    document.add_paragraph().add_run("Real time means within 2 seconds.").font.strike = True
    document.add_paragraph("This paragraph stands.")
    document.save(path := tmp_path / "spec.docx")
    assert [said.text for said in contents_of(read_context(path)).prose] == ["This paragraph stands."]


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
