"""Keeps the findings that the analyst confirmed or wrote on, whether or not a rule still raises them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from reviewer.model.action import Change, now
from reviewer.model.checks import WHOLE_DOCUMENT
from reviewer.model.decision import Decision, JudgedFinding, Stage, State
from reviewer.model.finding import WORDING_FAMILY, Finding, Origin, Part
from reviewer.model.row import Document, Row
from reviewer.model.rule_info import RuleInfo
from reviewer.model.thread import Event, EventKind
from reviewer.model.wording import quoted
from reviewer.review.rulebook import OWN_RULE
from reviewer.review.state import ReviewState


def as_recorded(decision: Decision, rules: Mapping[str, RuleInfo], *, is_gone: bool) -> JudgedFinding:
    """The finding as it read when it was decided on."""
    said = decision.said if decision.said and decision.said.message else _from_rule(decision, rules)
    said = replace(said, start=decision.seen_start, end=decision.seen_end, text=decision.words, basis=decision.basis)
    return JudgedFinding(decision.requirement, said, decision.state, decision, is_gone=is_gone)


def _from_rule(decision: Decision, rules: Mapping[str, RuleInfo]) -> Finding:
    """Format 1 did not always keep what a finding said, and neither does a workbook."""
    name = (
        decision.said.rule if decision.said else "weak-word" if decision.family == WORDING_FAMILY else decision.family
    )
    rule, is_own = rules.get(name), name == OWN_RULE.id
    problem = "is too vague to test" if decision.family == WORDING_FAMILY else "needs correcting"
    message = decision.basis if is_own else f"{quoted(decision.words)} {problem}."
    tier = 3 if decision.remarks.send else rule.tier if rule else 2
    question = f"What exactly is meant by {quoted(decision.words)} here?" if tier == 3 else None
    origin = Origin.ANALYST if is_own else Origin.RULE
    return Finding(name, tier, 0, 0, "", message, question, part=decision.part, origin=origin, partner=decision.partner)


def no_longer_raised(
    state: ReviewState, row: Row, judged: Sequence[JudgedFinding], rules: Mapping[str, RuleInfo]
) -> Iterator[JudgedFinding]:
    """Where nothing that a finding rests on has changed, only the rules have, and the analyst's word outranks them."""
    placed = {decision.key for one in judged for decision in (one.decision, one.earlier) if decision}
    taken = {(one.finding.family, one.finding.part, one.finding.start, one.finding.end) for one in judged}
    for decision in state.decisions.get(row.key, {}).values():
        place = decision.family, decision.part, decision.seen_start, decision.seen_end
        is_kept = decision.is_tracked or decision.has_remarks
        if is_kept and decision.key not in placed and place not in taken and _is_undisturbed(state, row, decision):
            taken.add(place)
            yield as_recorded(decision, rules, is_gone=False)


def _is_undisturbed(state: ReviewState, row: Row, decision: Decision) -> bool:
    if decision.family == OWN_RULE.id or decision.basis == WHOLE_DOCUMENT:
        return False
    if decision.stage is Stage.CHANGED or (decision.stage is Stage.CLOSED and decision.state is State.CONFIRMED):
        return False
    is_disturbed = any(one.removed or one.is_edited for one in _related(state, decision))
    return decision.seen_text == row.part(decision.part) and not is_disturbed


def with_revision_events(state: ReviewState, changes: Sequence[Change], revised: Document | None) -> list[Change]:
    """The changes, with what they do to each unclosed finding in its thread. With no `revised`, they are edits."""
    if revised and revised.sha256 == state.documents[revised.key].sha256:  # the same file was only read again
        return list(changes)
    rows = {change.after.key: change.after for change in changes if isinstance(change.after, Row)}
    decided = {change.record.key: change for change in changes if isinstance(change.record, Decision)}
    blank = Event(EventKind.CHANGED, now(), revision=revised.revision if revised else None)

    def wordings(row: Row, part: Part) -> tuple[str, str]:
        """The author's, before and after. The analyst's own edits are not the revision's doing."""
        both = (row, rows.get(row.key, row))
        if revised is None:
            before, after = ("" if one.removed else one.part(part) for one in both)
        else:
            before, after = ("" if one.is_dropped else getattr(one.imported, part.value) for one in both)
        return (before, before) if before.split() == after.split() else (before or row.part(part), after)

    for old in state.numbered.values():
        row = state.rows[old.requirement]
        if not old.is_tracked or old.stage in (Stage.CLOSED, Stage.DISMISSED):
            continue
        before, after = wordings(row, old.part)
        if before != after or (after and any(len(set(wordings(one, Part.TEXT))) > 1 for one in _related(state, old))):
            event = replace(blank, before=before, text=after)
        elif revised and after and row.key in rows:
            event = replace(blank, kind=EventKind.UNCHANGED)
        else:
            continue
        new = decided[old.key].after if old.key in decided else old
        assert isinstance(new, Decision)
        decided[old.key] = Change(old, new.with_event(event))
    return [*(change for change in changes if not isinstance(change.record, Decision)), *decided.values()]


def _related(state: ReviewState, decision: Decision) -> list[Row]:
    """The other rows that its finding rests on."""
    partner = [state.rows[decision.partner]] if decision.partner in state.rows else []
    return state.lead_ins_of(state.rows[decision.requirement]) + partner
