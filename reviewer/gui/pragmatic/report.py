"""One requirement's outcome as rich text. Every text in it is escaped, and it holds no link."""

from collections.abc import Sequence

from reviewer.detectors.pragmatic.knowledge.library import Expertise
from reviewer.detectors.pragmatic.results import Evidence, Outcome, Question, Rewrite
from reviewer.detectors.pragmatic.wording import around
from reviewer.gui.text import difference, escaped
from reviewer.gui.theme import colours
from reviewer.model.finding import TIER_NAMES

_EXCERPT = 450  # characters


def questions_html(outcome: Outcome) -> str:
    parts = [_question(question, outcome.threshold) for question in outcome.questions]
    if not parts and not outcome.fault:
        parts.append(_muted("No term was found that readers would understand differently."))
    for question in outcome.rule_questions:
        if question.answer and not any(own.overlaps(question) for own in outcome.questions):
            parts.append(f"<p><b>{escaped(question.question)}</b> A rule asked this, and the document answers it:</p>")
            parts.append(_quotation(question.answer, question.term))
    return "".join(parts)


def rewrite_html(text: str, rewrite: Rewrite, term: str) -> str:
    parts = [f"<p>{difference(text, rewrite.text)}</p>"]
    if rewrite.invented:
        invented = ", ".join(f"“{escaped(rewrite.text[start:end])}”" for start, end in rewrite.invented)
        parts.append(
            f'<p style="color:{colours().tier1}"><b>Invented: {invented}.</b> '
            "Neither the requirement nor the evidence says so.</p>"
        )
    found = [f"{TIER_NAMES[finding.tier]}: {escaped(finding.message)}" for finding in rewrite.findings]
    parts.append(f"<p><b>The rules find in it:</b><br>{'<br>'.join(found) or 'Nothing.'}</p>")
    if rewrite.evidence:
        parts += ["<p><b>Evidence</b></p>", *(_quotation(each, term) for each in rewrite.evidence)]
    return "".join(parts)


def _question(question: Question, threshold: float) -> str:
    heading = f"<p><b>{escaped(question.question)}</b><br>"
    if question.answer:
        return f"{heading}The document answers this:</p>{_quotation(question.answer, question.term)}"
    compared = question.comparison
    said = escaped(question.why_open) if question.is_open(threshold) else "All three readers understand it alike."
    if compared and compared.agreement is not None:
        said += f" Their agreement is {compared.agreement:.2f}; clear needs more than {threshold:.2f}."
    return f"{heading}{said}</p>" + (_readings(compared.readings, question.term) if compared else "")


def _readings(readings: Sequence[Evidence | None], term: str) -> str:
    heads = "".join(f'<th align="left" width="33%">{level.name.capitalize()}</th>' for level in Expertise)
    cells = "".join(f"<td>{_cited(each, term) if each else _muted('Nothing on this term.')}</td>" for each in readings)
    style = f"border-collapse:collapse; border-color:{colours().line}; border-style:solid"
    return f'<table width="100%" border="1" cellpadding="6" style="{style}"><tr>{heads}</tr><tr>{cells}</tr></table>'


def _quotation(evidence: Evidence, term: str) -> str:
    return f'<p style="margin-left:16px">{_cited(evidence, term)}</p>'


def _cited(evidence: Evidence, term: str) -> str:
    whole = " ".join(evidence.text.split())
    part = around(term, whole, _EXCERPT)
    text = "…" * (not whole.startswith(part)) + part + "…" * (not whole.endswith(part))
    return f"{escaped(text)}<br>{_muted(chr(10).join(filter(None, [evidence.source, evidence.address])))}"


def _muted(text: str) -> str:
    return f'<span style="color:{colours().muted}">{escaped(text)}</span>'
