"""The words in which the window explains a finding and its rule."""

import re
from collections.abc import Iterable, Sequence
from datetime import datetime

from reviewer.gui.text import html, muted, shortened
from reviewer.gui.theme import colours
from reviewer.model.decision import Decision, JudgedFinding, State
from reviewer.model.finding import TIER_NAMES, WORDING_FAMILY, Origin, Part, Sign, family_of
from reviewer.model.rule_info import RuleInfo
from reviewer.model.wording import naming, quoted
from reviewer.review.counts import acting_tier
from reviewer.review.review import Review
from reviewer.review.rulebook import OWN_RULE

_NO_PART_OF_A_TERM = "(?:an?|the|of|for|to|in|on|at|by|with|from|as|and|or|that|is|are|be|shall|must|should|will)"
_WORD_AFTER = re.compile(rf"[ -](?!{_NO_PART_OF_A_TERM}\b)\w[\w-]*", re.I)
_WORD_BEFORE = re.compile(rf"(?<![\w-])(?!{_NO_PART_OF_A_TERM} )\w[\w-]{{0,40}}[ -]\Z", re.I)
_BEFORE, _AFTER = 130, 200  # characters of a sentence around the flagged words
_VERBS = {State.OPEN: "Noted", State.CONFIRMED: "Confirmed", State.DISMISSED: "Dismissed"}


def rule_of(review: Review, judged: JudgedFinding) -> RuleInfo:
    return review.findings.rules.get(judged.finding.rule, OWN_RULE)


def standing_of(judged: JudgedFinding) -> str:
    """The analyst's severity heads a confirmed finding, and the rule's tier an open one."""
    if judged.state is State.CONFIRMED:
        return " · ".join(filter(None, (judged.number, (judged.remarks.severity or judged.stage).capitalize())))
    if judged.state is not State.OPEN:
        return judged.stage.capitalize() if judged.state is State.DISMISSED else "Never flagged"
    if judged.finding.part is Part.RATIONALE:
        return "In the rationale"
    return TIER_NAMES[acting_tier(judged.finding)] if judged.shown else "Less likely"


def problem_of(judged: JudgedFinding) -> str:
    return naming(judged.finding.text, shortened(judged.finding.message, 600))


def what_to_write(judged: JudgedFinding, rule: RuleInfo) -> str:
    """A question says it already, unless the finding has advice of its own."""
    question = judged.question if judged.question != judged.finding.message else None
    parts = (question, judged.finding.advice) if question else (judged.finding.advice or rule.advice,)
    return shortened(" ".join(filter(None, parts)), 600)


def in_its_sentence(review: Review, judged: JudgedFinding) -> tuple[str, str]:
    finding, found_in = judged.finding, review.state.rows[judged.requirement]
    text, start = found_in.part(finding.part), max(0, finding.start - _BEFORE)
    before = text[: finding.start] if start == 0 else "…" + text[start : finding.start].partition(" ")[2]
    return found_in.id, f"{before}«{finding.text}»{text[finding.end : finding.end + _AFTER]}"


def longer_phrases(review: Review, judged: JudgedFinding) -> list[str]:
    """The flagged words with the one after them, and with the one before."""
    finding, text = judged.finding, review.state.rows[judged.requirement].part(judged.finding.part)
    after, before = _WORD_AFTER.match(text, finding.end), _WORD_BEFORE.search(text, 0, finding.start)
    return [*([finding.text + after[0]] if after else []), *([before[0] + finding.text] if before else [])]


def glossary_term(review: Review, judged: JudgedFinding) -> str:
    """The term to offer, where the advice is to use the glossary or the words look like the start of a term of art."""
    finding = judged.finding
    if judged.stands and Sign.TERM in finding.signs:
        return next(iter(longer_phrases(review, judged)), finding.text)
    return finding.text if judged.stands and "glossary" in (finding.advice or rule_of(review, judged).advice) else ""


def why_flagged(judged: JudgedFinding, rule: RuleInfo) -> str:
    finding, parts = judged.finding, [rule.explanation]
    if finding.origin is Origin.RULE and finding.likelihood < 1:
        times = min(max(round(10 * finding.likelihood), 1), 9)
        parts.append(f"We estimate that about {times} in 10 findings like this one are worth acting on.")
    if rule is not OWN_RULE:
        parts.append(f"{accuracy_of(rule)} Help > The rules has the details.")
    return "\n\n".join(parts)


def accuracy_of(rule: RuleInfo) -> str:
    if rule.measured is None:
        return "How often this rule is right has not been measured."
    return f"In our tests, {rule.measured.precision:.0%} of this rule's findings were right."


def family_names(rules: Iterable[RuleInfo]) -> dict[str | None, str]:
    """What a blacklist entry can be for."""
    own = sorted((rule.title, rule.id) for rule in rules if family_of(rule.id) == rule.id)
    return {None: "Every rule", WORDING_FAMILY: "Wording rules"} | {rule: title for title, rule in own}


def local_time(time: str) -> str:
    return f"{datetime.fromisoformat(time).astimezone():%d %b %Y, %H:%M}" if time else ""


def who_decided(decision: Decision) -> str:
    return f"{_VERBS[decision.state]} by {decision.author}, {local_time(decision.time)}"


def earlier_decision(judged: JudgedFinding) -> str:
    earlier = judged.earlier
    if earlier is None:
        return ""
    words = earlier.seen_text[earlier.seen_start : earlier.seen_end]
    return f"Reopened, because the text changed. {who_decided(earlier)}, as {quoted(words)}."


def hover_text(review: Review, findings: Sequence[JudgedFinding]) -> str:
    look, parts = colours(), []
    for judged in findings:
        rule = rule_of(review, judged)
        heading = html('<b style="color:{}">{}</b> ({})', look.of_finding(judged), rule.title, standing_of(judged))
        advice = muted(what_to_write(judged, rule))
        parts.append(html("<p>{}<br>{}<br>{}</p>", heading, problem_of(judged), advice))
    return "".join(parts)
