"""Works out how a requirement would read with the wording that an author proposes."""

import re

from reviewer.model.decision import Decision
from reviewer.model.spans import compare
from reviewer.model.thread import Event

_OBLIGES = re.compile(r"\b(shall|must|should|will)\b", re.IGNORECASE)


def reworded(current: str, decision: Decision, proposal: Event) -> str:
    """Only what the author changed is changed, so proposals for two findings of one requirement add up."""
    theirs = _in_full(decision, proposal)
    return _replayed(proposal.before, theirs, current) or theirs


def is_overtaken(current: str, decision: Decision, proposal: Event) -> bool:
    """Whether a revision, a rewrite or another proposal has since changed the same words."""
    return _replayed(proposal.before, _in_full(decision, proposal), current) is None


def _in_full(decision: Decision, proposal: Event) -> str:
    base, theirs = proposal.before, proposal.text
    start, end = decision.span_in(base)
    return base[:start] + theirs + base[end:] if start < end and _is_phrase(theirs, base, base[start:end]) else theirs


def _is_phrase(proposal: str, whole: str, flagged: str) -> bool:
    """Some write only what should stand in place of the marked words."""
    is_sentence = _OBLIGES.search(proposal) and not (_OBLIGES.search(flagged) and proposal[:1].islower())
    kept = sum(piece.old_end - piece.old_start for piece in compare(whole, proposal) if piece.same)
    return not is_sentence and 2 * len(flagged) < len(whole) and 2 * kept < len(whole) - len(flagged)


def _replayed(base: str, theirs: str, ours: str) -> str | None:
    """None where both changed the same words."""
    if ours in (base, theirs):
        return theirs
    own = {
        (one.old_start, one.old_end): ours[one.new_start : one.new_end] for one in compare(base, ours) if not one.same
    }
    edits = dict(own)
    for one in (piece for piece in compare(base, theirs) if not piece.same):
        span, words = (one.old_start, one.old_end), theirs[one.new_start : one.new_end]
        if own.get(span) != words and any(start <= span[1] and span[0] <= end for start, end in own):
            return None
        edits[span] = words
    for (start, end), words in sorted(edits.items(), reverse=True):
        base = base[:start] + words + base[end:]
    return base
