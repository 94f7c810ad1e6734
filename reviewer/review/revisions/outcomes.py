"""What a new wording did about a finding. It is advice: only the analyst closes one."""

import re
from enum import StrEnum

from reviewer.language.numbers import numbers_in
from reviewer.model.decision import Decision, JudgedFinding, State
from reviewer.model.finding import WORDING_FAMILY, Origin, family_of
from reviewer.model.row import Row
from reviewer.model.spans import compare
from reviewer.model.thread import EventKind
from reviewer.review.review import Review

# These ask for a value, so other words alone seldom settle them.
_WANT_A_FIGURE = frozenset(
    {WORDING_FAMILY, "placeholder", "comparative", "superlative", "vague-time", "unmeasured-performance", "absolute"}
    | {"unclear-phrase", "likely-ambiguous", "pragmatic-ambiguity"}
)
_CONJUNCTION = re.compile(r"\b(and|or)\b")  # a list that loses its "etc." gains one, which is no new wording


class Outcome(StrEnum):
    FIXED = "fixed"
    DELETED = "requirement deleted"
    REWORDED = "reworded, perhaps still vague"
    STILL_THERE = "still there"
    ONLY_HERE = "changed only in the review"
    UNCHECKED = "not checked yet"


def latest_wording(review: Review, judged: JudgedFinding) -> str:
    """The author's, where the analyst kept another against the revision that is to be verified."""
    last = next((event for event in reversed(judged.thread) if not event.is_reply), None)
    row = review.state.rows[judged.requirement]
    if last and last.kind is EventKind.CHANGED:
        return last.text
    return "" if row.removed else row.part(judged.finding.part)


def outcome_of(review: Review, judged: JudgedFinding) -> Outcome:
    """Worked out from the findings as they stand, so it follows the recheck."""
    decision, row, text = judged.decision, review.state.rows[judged.requirement], latest_wording(review, judged)
    assert decision
    if judged.is_gone and _author_keeps_the_words(decision, row, text):
        return Outcome.ONLY_HERE
    if not text:
        return Outcome.DELETED
    if text.split() != row.part(decision.part).split():  # the rules read another wording, so only the words can tell
        return Outcome.STILL_THERE if decision.still_reads(text) else Outcome.REWORDED
    if judged.finding.origin is Origin.ANALYST or not _can_be_rechecked(review, decision):
        return Outcome.STILL_THERE if text == decision.seen_text else Outcome.REWORDED
    if not review.findings.is_checked(row.key):
        return Outcome.UNCHECKED
    if not judged.is_gone:
        return Outcome.STILL_THERE
    start, end = decision.span_in(text)
    families = _WANT_A_FIGURE if decision.family in _WANT_A_FIGURE else {decision.family}
    others = [one for one in review.findings.of(row.key, less_likely=True) if one.finding.part is decision.part]
    there = [
        one for one in others if one.finding.family in families and start < one.finding.end and one.finding.start < end
    ]
    if any(one.stands and (one.shown or one.finding.family == decision.family) for one in there):
        return Outcome.REWORDED
    is_cleared = any(one.state is State.DISMISSED for one in there)
    return Outcome.REWORDED if not is_cleared and _lacks_figure(decision, text) else Outcome.FIXED


def _author_keeps_the_words(decision: Decision, row: Row, text: str) -> bool:
    """Once a finding is sent, the analyst's own rewrite is a suggestion, which the author may refuse."""
    theirs = "" if row.is_dropped else getattr(row.imported, decision.part.value)
    is_sent = any(event.kind is EventKind.SENT for event in decision.thread)
    is_theirs = any(event.kind is EventKind.CHANGED and event.text == text for event in decision.thread)
    return is_sent and not is_theirs and theirs != text and decision.still_reads(theirs)


def _can_be_rechecked(review: Review, decision: Decision) -> bool:
    return decision.family in (
        family_of(rule) for rule in review.findings.rules if rule not in review.findings.disabled
    )


def _lacks_figure(decision: Decision, text: str) -> bool:
    """As when "reasonable" becomes "agreeable to the team", which no word list has."""
    if decision.family not in _WANT_A_FIGURE:
        return False
    added = " ".join(text[one.new_start : one.new_end] for one in compare(decision.seen_text, text) if not one.same)
    is_kept, instead = decision.still_reads(text), text[slice(*decision.span_in(text))]
    words = _CONJUNCTION.sub("", added if is_kept or not any(map(str.isalnum, instead)) else instead)
    return (is_kept or any(map(str.isalpha, words))) and not (numbers_in(words) or any(map(str.isdigit, words)))
