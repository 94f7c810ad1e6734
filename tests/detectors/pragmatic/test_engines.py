import json
from dataclasses import replace

import pytest

from reviewer.detectors.pragmatic import consent
from reviewer.detectors.pragmatic.assembly import MOST_FAULTS_IN_A_ROW, JobRunner, suggest_rewrite
from reviewer.detectors.pragmatic.job import Contents, Job, JobRow
from reviewer.detectors.pragmatic.knowledge.bases import build_bases
from reviewer.detectors.pragmatic.knowledge.web import ServerUnusable
from reviewer.detectors.pragmatic.results import Evidence, Verdict
from reviewer.detectors.pragmatic.settings import EngineKind, PragmaticSettings
from reviewer.model.checks import RowInput
from reviewer.model.errors import ReviewerError
from reviewer.model.profile import BlacklistEntry, Profile
from tests.detectors.pragmatic.fixtures import (
    AGREES,
    ANSWERED,
    DEFINITION,
    DIVERGES,
    NAMED,
    PLAIN,
    TEXTS,
    completion,
    model,
)

pytestmark = pytest.mark.usefixtures("models")


def job_of(texts, prose=(), glossary=None, **settings):
    entries = tuple(JobRow(f"k{n}", f"R-{n}", RowInput(text)) for n, text in enumerate(texts, 1))
    contents = Contents(entries, tuple(Evidence(text, f"page {n}") for n, text in enumerate(prose, 1)))
    return Job(contents, tuple(e.key for e in entries), Profile(glossary=glossary or {}), PragmaticSettings(**settings))


def outcomes_of(job):
    found = []
    found.extend(map(JobRunner(job).check, job.keys))
    return found


@pytest.fixture
def served(server):
    return {"engine": EngineKind.SERVER, "address": server.address, "model": "m"}


def test_the_built_in_engine_goes_through_the_whole_cascade(embedder):
    build_bases("Plant", TEXTS, embedder, "a test")
    job = job_of([DIVERGES, AGREES, ANSWERED, PLAIN, "Deleted."], ["An introduction.", DEFINITION], bases="Plant")
    diverges, agrees, answered, plain, retired = outcomes_of(job)
    assert [each.verdict for each in (diverges, agrees, answered)] == ["ambiguous", "clear", "clear"]
    assert plain.questions == retired.questions == ()
    assert agrees.questions[0].comparison.agrees(agrees.threshold)
    assert answered.questions[0].answer == Evidence(DEFINITION, "page 2")
    assert answered.rewrite.text == "The monitor shall poll each sensor every 30 seconds."
    assert (answered.rewrite.invented, answered.rewrite.findings) == ((), ())
    assert (diverges.questions[0].rule, diverges.rewrite) == ("vague-time", None)
    assert diverges.questions[0].comparison.readings[2].source == "Interrupt deadline"


def test_a_term_comes_with_its_other_rows_and_mentions_unless_it_is_settled_or_blacklisted():
    rows, mention = [NAMED, PLAIN, "The lamp shall turn red at fault severity 3."], "Fault severity worries the crew."
    job = job_of(rows, [mention])
    (asked,) = outcomes_of(job)[0].open_questions
    assert (asked.term, asked.rule, asked.rows) == ("fault severity", "", ("k3",))
    assert [said.text for said in asked.mentions] == [mention]
    assert outcomes_of(job_of(rows, ["Fault severity is one of low and high."]))[0].verdict is Verdict.CLEAR
    for profile in (
        Profile(glossary={"Fault severity": ""}),
        Profile(blacklist=(BlacklistEntry("fault severity", "x"),)),
    ):
        assert outcomes_of(replace(job, profile=profile))[0].questions == ()


def test_what_counts_as_the_documents_answer():
    twins = [f"The monitor shall report the load of server {n} in real time." for n in range(12)]
    cases = {
        "The gate shall close slowly.": None,  # the figure is about something else
        "The bell shall ring immediately.": None,  # the definition is as vague
        NAMED: "Fault severity includes: wind speeds; rain totals.",
        twins[0]: "Real time means within 200 ms.",  # though eleven near-twins are nearer
    }
    prose = [
        "Paint that dries slowly needs 3 days.",
        "Real time means within 200 ms.",
        "Immediately means without delay.",
        *("Fault severity includes:", "wind speeds", "rain totals."),
    ]
    outcomes = outcomes_of(job_of([*cases, *twins[1:]], prose))
    for (text, answer), outcome in zip(cases.items(), outcomes, strict=False):
        (question,) = outcome.questions
        assert (text, question.answer and question.answer.text) == (text, answer)
        assert (outcome.verdict is Verdict.CLEAR) == bool(answer)


def test_names_and_standards_are_not_asked_about():
    texts = ["The gateway shall support Modbus TCP.", "The gateway shall meet IEC 61850.", "🙂 \x00", "x" * 30_000]
    assert [outcome.questions for outcome in outcomes_of(job_of(texts))][:3] == [(), (), ()]


def test_a_short_item_is_judged_with_its_lead_in():
    lead_in = ("The printed boarding pass shall show the following fields in the top left corner of its front page:",)
    entries = (JobRow("k", "R-1", RowInput("Gate", lead_ins=lead_in)),)
    assert outcomes_of(Job(Contents(entries), ("k",), Profile(), PragmaticSettings()))[0].questions == ()


def test_bases_of_another_embedder_are_refused(embedder, served):
    build_bases("Plant", TEXTS[:1], embedder, "a test")
    with pytest.raises(ReviewerError, match="Build them again"):
        outcomes_of(job_of([DIVERGES], bases="Plant", embedding_model="e", **served))


def test_a_models_terms_and_rewrite_are_checked(server, served, embedder):
    build_bases("Plant", TEXTS, embedder, "a test")
    rewrite = "The monitor should report server load to Grafana within 50 microseconds, 7 times."
    server.respond = model(["Real-Time", "latency", "SNMP", "port", ""], "It is 5 ms long.", rewrite)
    job = job_of([f"{DIVERGES[:-1]} over SNMP."], ["Loads vary."], bases="Plant", **served)
    (outcome,) = outcomes_of(job)
    suggested = suggest_rewrite(job, outcome.questions)
    assert [(question.term, question.answer) for question in outcome.questions] == [("in real time", None)]
    assert [rewrite[start:end] for start, end in suggested.invented] == ["Grafana", "7"]
    assert "weak-modal" in {finding.rule for finding in suggested.findings}


@pytest.mark.parametrize(
    ("words", "is_offered"),
    [
        ("report server load within 2 seconds", True),
        ("report server load within 2 seconds [TBD]", False),
        ("report server load within 2 seconds. Alarms shall arrive", False),
        ("report load within 2 seconds", False),
        ("report server load within 3 fortnights", False),
        ("report server load and ring the bell", False),
    ],
)
def test_a_models_rewrite_is_offered_only_if_it_is_whole_and_founded(server, served, words, is_offered):
    server.respond = model(rewrite=f"The monitor shall {words}.")
    rows = [DIVERGES, "The monitor shall ring the bell.", "Real time alarms shall arrive within 2 seconds."]
    outcome = JobRunner(job_of(rows, **served)).check("k1")
    assert (outcome.verdict, bool(outcome.rewrite), outcome.rewrite_fault) == ("ambiguous", is_offered, "")


def test_a_models_answer_counts_when_the_document_has_its_quote(server, served):
    server.respond = model(["periodically"], "means every 30 seconds")
    (outcome,) = outcomes_of(job_of([ANSWERED], [DEFINITION], **served))
    assert (outcome.verdict, outcome.questions[0].answer.source, outcome.rewrite) == ("clear", "page 1", None)


def test_five_long_chunks_are_fitted_into_a_small_context_window(server, served):
    server.respond = model()
    prose = [f"Room {n} has thoroughly documented ventilation arrangements." for n in range(250)]
    (outcome,) = outcomes_of(job_of([DIVERGES], prose, context_tokens=2048, **served))
    assert (outcome.fault, outcome.rewrite_fault) == ("", "")
    assert len(json.loads(server.requests[1].body["messages"][1]["content"])["passages"]) == 5


def test_a_failed_row_is_not_checked_and_a_failed_rewrite_keeps_the_verdict(server, served):
    asked, unanswered = {"questions": [{"term": "backup", "question": "Which?"}]}, {"answered": False, "quote": ""}
    server.replies = [completion(None, refusal="No."), completion(asked), completion(unanswered), (500, "")]
    failed, ambiguous = outcomes_of(job_of([PLAIN, AGREES], **served))
    assert (failed.verdict, ambiguous.verdict) == (Verdict.NOT_CHECKED, Verdict.AMBIGUOUS)
    assert "HTTP 500" in ambiguous.rewrite_fault
    server.respond = model(["backup"], rewrite="{2.1}")
    assert "nothing in common" in outcomes_of(job_of([AGREES], **served))[0].rewrite_fault


def test_a_server_that_fails_every_row_ends_the_run(server, served):
    with pytest.raises(ServerUnusable, match="in a row"):
        outcomes_of(job_of([f"Lamp {n} shall glow." for n in range(30)], **served))
    assert len(server.requests) == MOST_FAULTS_IN_A_ROW


def test_nothing_goes_to_another_computer_without_consent(server, served, monkeypatch):
    monkeypatch.setattr(consent, "is_local", lambda address: False)
    server.respond = model()
    job = job_of([PLAIN], **served)
    with pytest.raises(ReviewerError, match=rf"1 of the requirements \(about 13 words\).* to {server.address}"):
        outcomes_of(job)
    assert server.requests == []
    assert "whole specification" in consent.disclosure_of(job_of([PLAIN], embedding_model="e", **served)).message
    assert consent.disclosure_of(job_of([PLAIN], trusted=(server.address,), **served)) is None
    assert outcomes_of(replace(job, may_send=True))[0].verdict is Verdict.CLEAR


def test_a_threshold_belongs_to_one_embedder_and_one_model(served):
    plain = PragmaticSettings(bases="Plant", **served)
    calibrated = replace(plain, thresholds={plain.pairing: 0.42})
    assert "0.42, is calibrated" in calibrated.method
    for other in ({"model": "n"}, {"embedding_model": "e"}, {"engine": EngineKind.BUILT_IN}):
        assert "not calibrated" in replace(calibrated, **other).method
