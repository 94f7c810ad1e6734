"""What the analyst does about a confirmed finding: send it, note a response, close or reopen it."""

from collections.abc import Iterable
from dataclasses import replace

from reviewer.model.action import Change, now
from reviewer.model.decision import Decision, JudgedFinding, State
from reviewer.model.finding import Finding, Origin
from reviewer.model.row import Row
from reviewer.model.thread import Closure, Event, EventKind
from reviewer.model.wording import counted, quoted
from reviewer.review.editing import cleaned, with_value
from reviewer.review.matching import tied
from reviewer.review.proposals import reworded
from reviewer.review.review import Review
from reviewer.review.revisions.outcomes import Outcome, outcome_of
from reviewer.review.revisions.revised_rows import not_accepted
from reviewer.review.triage import as_they_stand, decision_changes


def mark_sent(review: Review, findings: Iterable[JudgedFinding], file_name: str) -> bool:
    """After an export for the authors. Sending a finding again does not hide that it was answered."""
    numbers = (judged.decision.number for judged in findings if judged.decision and judged.stage.is_unsent)
    stored = [review.state.numbered[number] for number in dict.fromkeys(numbers) if number in review.state.numbered]
    event = Event(EventKind.SENT, now(), review.analyst, file=file_name)
    title = f"Mark {counted(len(stored), 'finding')} as sent"
    return review.perform(title, [Change(old, old.with_event(event)) for old in stored])


def add_response(review: Review, judged: JudgedFinding, text: str, sender: str = "") -> bool:
    """One that the analyst heard or read elsewhere."""
    kind = EventKind.ANSWER if judged.finding.tier == 3 else EventKind.RESPONSE
    event = Event(kind, now(), " ".join(cleaned(sender).split()), cleaned(text).strip())
    chosen = as_they_stand(review, [judged] if event.text else [])
    changes = decision_changes(review, chosen, lambda old: old.with_event(event))
    return review.perform(f"Add a response to {_named([judged])}", changes)


def mark_read(review: Review, findings: Iterable[JudgedFinding]) -> bool:
    chosen = [judged for judged in as_they_stand(review, findings) if judged.has_new_response]
    return review.perform(f"Mark the response to {_named(chosen)} as read", decision_changes(review, chosen, _read))


def proposed_wording(review: Review, judged: JudgedFinding) -> str | None:
    """How the requirement would read with the author's latest proposal, unless it does or a revision followed."""
    events = [event for event in judged.thread if event.kind in (EventKind.PROPOSAL, EventKind.CHANGED)]
    row = review.state.rows[judged.requirement]
    if not (judged.decision and judged.stands and events and events[-1].kind is EventKind.PROPOSAL) or row.removed:
        return None
    current = row.part(judged.finding.part)
    return new if (new := reworded(current, judged.decision, events[-1])).split() != current.split() else None


def accept_wording(review: Review, judged: JudgedFinding) -> bool:
    row = review.state.rows[judged.requirement]
    if (text := proposed_wording(review, judged)) is None:
        return False
    changes = decision_changes(review, as_they_stand(review, [judged]), _read)
    changes.append(Change(row, not_accepted(with_value(row, judged.finding.part.value, text))))
    return review.perform(f"Accept the wording proposed for {row.id}", changes)


def can_close(judged: JudgedFinding) -> bool:
    return judged.decision is not None and judged.decision.is_tracked and judged.stands


def can_reopen(judged: JudgedFinding) -> bool:
    is_tracked = judged.decision is not None and judged.decision.is_tracked
    return is_tracked and (judged.is_gone or not judged.stage.is_unsent)


def close(review: Review, findings: Iterable[JudgedFinding], closure: Closure | None = None) -> bool:
    """With no `closure`, each is closed for the reason that its words suggest."""
    chosen = [judged for judged in as_they_stand(review, findings) if can_close(judged)]
    changes, rows = [], dict[str, Row]()
    for judged in chosen:
        assert judged.decision
        row = rows.get(judged.requirement) or review.state.rows[judged.requirement]
        why = closure or usual_closure(review, judged)
        event = Event(EventKind.CLOSED, now(), review.analyst, closure=why)
        # Words that stay must stop blocking. Words that are gone count again if they come back.
        is_mended = why in (Closure.FIXED, Closure.DELETED) and judged.is_gone
        new = _read(judged.decision).with_event(event)
        changes.append(Change(judged.decision, replace(new, state=State.CONFIRMED if is_mended else State.DISMISSED)))
        if judged.finding.origin is Origin.ANALYST and (moved_on := successor(review, judged)):
            rows[row.key] = replace(row, own_findings=tuple(own for own in row.own_findings if own != moved_on))
    changes += (Change(review.state.rows[key], row) for key, row in rows.items())
    return review.perform(f"Close {_named(chosen)}", changes)


def usual_closure(review: Review, judged: JudgedFinding) -> Closure:
    """A change elsewhere in the requirement fixes nothing."""
    outcome = outcome_of(review, judged)
    if outcome is Outcome.DELETED or review.state.rows[judged.requirement].removed:
        return Closure.DELETED
    return Closure.FIXED if judged.is_gone or outcome is Outcome.REWORDED else Closure.ACCEPTED


def reopen(review: Review, findings: Iterable[JudgedFinding], reason: str = "") -> bool:
    """The response or the revision does not settle it. It moves on to the words that replaced its own."""
    chosen = [judged for judged in as_they_stand(review, findings) if can_reopen(judged)]
    event = Event(EventKind.REOPENED, now(), review.analyst, cleaned(reason).strip())
    changes, rows = [], dict[str, Row]()
    for judged in chosen:
        assert judged.decision
        row = rows.get(judged.requirement) or review.state.rows[judged.requirement]
        new = replace(_read(judged.decision), state=State.CONFIRMED, author=review.analyst, time=event.time)
        if judged.is_gone and not row.removed and row.part(new.part):
            finding = successor(review, judged) or _on_new_words(judged.finding, new, row.part(new.part))
            new = tied(new, finding, row.part(new.part))
            if finding.origin is Origin.ANALYST and finding not in row.own_findings:
                rows[row.key] = replace(row, own_findings=(*row.own_findings, finding))
        changes.append(Change(judged.decision, new.with_event(event)))
    changes += (Change(review.state.rows[key], row) for key, row in rows.items())
    return review.perform(f"Reopen {_named(chosen)}", changes)


def successor(review: Review, judged: JudgedFinding) -> Finding | None:
    """The finding of the same kind, still undecided, on what replaced its words."""
    others = review.findings.of(judged.requirement)
    return next((one.finding for one in others if one.earlier and one.earlier == judged.decision), None)


def _on_new_words(old: Finding, decision: Decision, text: str) -> Finding:
    start, end = decision.span_in(text)
    if start >= end:
        start, end = 0, len(text)
    message = old.message
    if old.origin is not Origin.ANALYST and not decision.still_reads(text):
        message = f"{quoted(text[start:end])} replaces {quoted(old.text)}, but does not settle the finding."
    return replace(old, start=start, end=end, text=text[start:end], message=message)


def _read(decision: Decision) -> Decision:
    return replace(decision, thread=tuple(replace(event, is_new=False) for event in decision.thread))


def _named(findings: list[JudgedFinding]) -> str:
    if len(findings) == 1:
        return findings[0].number or quoted(findings[0].finding.text)
    return counted(len(findings), "finding")
