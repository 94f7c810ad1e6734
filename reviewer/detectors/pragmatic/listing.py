"""An outcome as `reviewer check` lists it in JSON. Scripts rely on it: add keys freely, but change none."""

from typing import Any

from reviewer.detectors.pragmatic.results import Evidence, Outcome, Question, Rewrite, Verdict

_READERS = ("novice", "intermediate", "expert")


def as_json(outcome: Outcome) -> dict[str, Any]:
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
        "rule": question.rule or None,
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
