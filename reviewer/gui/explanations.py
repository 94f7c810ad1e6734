"""The words in which the window explains a finding and its rule."""

from collections.abc import Sequence
from datetime import datetime

from reviewer.gui.text import escaped, shortened
from reviewer.gui.theme import TIER_GLYPHS, colours
from reviewer.model.decision import Decision, JudgedFinding, State
from reviewer.model.finding import TIER_NAMES
from reviewer.model.rule_info import RuleInfo
from reviewer.model.wording import quoted
from reviewer.review.review import Review
from reviewer.review.rulebook import OWN_RULE

_VERBS = {State.OPEN: "Noted", State.CONFIRMED: "Confirmed", State.DISMISSED: "Dismissed"}


def rule_of(review: Review, judged: JudgedFinding) -> RuleInfo:
    return review.findings.rules.get(judged.finding.rule, OWN_RULE)


def accuracy_of(rule: RuleInfo) -> str:
    parts = []
    if rule.measured:
        sample = f" of {rule.measured.sample:,}" if rule.measured.sample else ""
        parts.append(
            f"We measured it right in {rule.measured.precision:.0%}{sample} findings ({rule.measured.source})."
        )
    if rule.published:
        parts.append(f"Published precision: {rule.published.precision:.0%} ({rule.published.source}).")
    parts += [rule.tier_note] if rule.tier_note else []
    return " ".join(parts) or ("" if rule is OWN_RULE else "Its precision has not been measured.")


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
        finding, rule = judged.finding, rule_of(review, judged)
        state = "" if judged.state is State.OPEN else f", {judged.state}"
        parts.append(
            f'<p><b style="color:{look.of_tier(finding.tier)}">{TIER_GLYPHS[finding.tier]} {escaped(rule.title)}</b> '
            f'<span style="color:{look.muted}">{TIER_NAMES[finding.tier].lower()}{state}</span><br>'
            f"{escaped(shortened(judged.question or finding.message, 500))}<br>"
            f'<span style="color:{look.muted}">{escaped(rule.advice)}</span></p>'
        )
    return "".join(parts)
