"""Gives each tracked finding its number, and keeps one number to one finding."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count

from reviewer.model.action import Change
from reviewer.model.decision import Decision
from reviewer.model.row import Row
from reviewer.review.state import ReviewState


def numbered(state: ReviewState, changes: Sequence[Change], last_number: Callable[[], int]) -> tuple[Change, ...]:
    """The changes of one action, with numbers above the highest that was ever given."""
    changes = _without_twins(state, changes)
    if not any(map(_needs_number, changes)):
        return tuple(changes)
    numbers = count(last_number() + 1)
    return tuple(
        Change(change.before, replace(new, number=next(numbers))) if (new := _needs_number(change)) else change
        for change in changes
    )


def _needs_number(change: Change) -> Decision | None:
    new = change.after
    return new if isinstance(new, Decision) and new.is_tracked and new.number is None else None


def _without_twins(state: ReviewState, changes: Sequence[Change]) -> Sequence[Change]:
    """A split or a merge copies decisions. The number and the thread go where the words went."""
    copies, kept = defaultdict(list), []
    for change in changes:
        if change.before is None and isinstance(change.after, Decision) and change.after.number:
            copies[change.after.number].append(change.after)
        else:
            kept.append(change)
    rows = {change.after.key: change.after for change in kept if isinstance(change.after, Row)}

    def is_at_home(decision: Decision) -> bool:
        row = rows.get(decision.requirement) or state.rows[decision.requirement]
        return not row.removed and decision.still_reads(row.part(decision.part))

    for number, twins in copies.items():
        original = state.numbered[number]
        homes = [one for one in (original, *twins) if is_at_home(one)] or twins[:1]
        if homes[0] is not original:
            kept += Change(original, None), Change(None, homes[0])
        kept += (Change(None, replace(twin, number=None, thread=())) for twin in homes[1:])
    return kept
