"""`reviewer check --with pragmatic`. Every `check` imports this for its options, so the rest is imported late."""

import argparse
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Any

from reviewer.cli import output
from reviewer.detectors.pragmatic.results import Evidence, Outcome, Question, Rewrite, Verdict
from reviewer.model.errors import ReviewerError
from reviewer.review.review import Review
from reviewer.review.wording import counted

if TYPE_CHECKING:
    from reviewer.review.pragmatics.results import Results

_READERS = ("novice", "intermediate", "expert")


def add_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("the pragmatic check")
    group.add_argument("--context", metavar="DOCUMENT", type=Path, help="the document that the requirements came from")
    group.add_argument("--bases", metavar="NAME", help='the domain bases; "" for none (default: as in the settings)')
    add_consent_option(group)


def add_consent_option(parser: argparse._ActionsContainer) -> None:
    parser.add_argument("--allow-sending", action="store_true", help="agree that text or keywords go to the server")


def run(review: Review, arguments: argparse.Namespace) -> dict[str, dict[str, Any]]:
    from reviewer.cli.pragmatic_options import chosen_settings, fetch_models, obtain_consent
    from reviewer.detectors.pragmatic.consent import disclosure_of
    from reviewer.detectors.pragmatic.job import Job
    from reviewer.extraction import read_file
    from reviewer.review.pragmatics.contents import contents_of
    from reviewer.review.pragmatics.results import Results
    from reviewer.review.pragmatics.running import Run

    settings, keys, results = chosen_settings(arguments), tuple(review.state.order), Results(review)
    contents = contents_of(review, read_file(arguments.context) if arguments.context else None)
    # The job gets no further than `obtain_consent` unless the user agrees.
    work = Run(results, Job(contents, keys, review.state.profile, settings, may_send=True))
    if work.left:
        obtain_consent([disclosure_of(work.job)], arguments)
        fetch_models(settings)
    try:
        with output.progress("Embedding the specification") as reading, output.progress("Asking") as asking:
            work.wait(reading, asking)
    except ReviewerError as error:
        if len(work.left) + len(work.failed) == len(keys):
            raise
        work.take([(key, Outcome(fault=str(error))) for key in work.left])
    if len(work.failed) == len(keys) and (last := results.of(work.failed[-1])):
        raise ReviewerError(f"The pragmatic check failed on every requirement of {review.title}. {last.fault}")
    _summarise(results, keys, settings.method)
    return {key: _as_json(results.of(key) or Outcome(fault="It was not reached.")) for key in keys}


def _summarise(results: "Results", keys: tuple[str, ...], method: str) -> None:
    counts = Counter(map(results.verdict, keys))
    output.note(f"Pragmatic check: {', '.join(f'{counts[verdict]:,} {verdict}' for verdict in Verdict)}. {method}")
    faults = Counter(outcome.fault for key in keys if (outcome := results.of(key)) and outcome.fault)
    for fault, count in faults.items():
        output.note(f"{counted(count, 'requirement')} not checked: {fault}")


def _as_json(outcome: Outcome) -> dict[str, Any]:
    settled = [question for question in outcome.questions if not question.is_open(outcome.threshold)]
    return {
        "ambiguous": None if outcome.fault else outcome.verdict is Verdict.AMBIGUOUS,
        "questions": [_question(question) for question in outcome.open_questions],
        "settled": [_question(question) for question in settled],
        "rewrite": outcome.rewrite and _rewrite(outcome.rewrite),
        "error": outcome.fault or outcome.rewrite_fault or None,
    }


def _question(question: Question) -> dict[str, Any]:
    compared = question.comparison
    return {
        "term": question.term,
        "start": question.start,
        "end": question.end,
        "question": question.question,
        "answer": _evidence(question.answer),
        "readings": compared and dict(zip(_READERS, map(_evidence, compared.readings), strict=True)),
        "agreement": compared and compared.agreement,
    }


def _rewrite(rewrite: Rewrite) -> dict[str, Any]:
    return {
        "text": rewrite.text,
        "evidence": [_evidence(each) for each in rewrite.evidence],
        "invented": [rewrite.text[start:end] for start, end in rewrite.invented],
        "findings": [{"rule": found.rule, "text": found.text} for found in rewrite.findings],
    }


def _evidence(evidence: Evidence | None) -> dict[str, Any] | None:
    return {"text": evidence.text, "source": evidence.source, "address": evidence.address or None} if evidence else None
