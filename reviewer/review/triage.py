"""Settling findings: decisions, remarks, the blacklist and rule switches. Each function is one undo step."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from reviewer.model.action import Change, now
from reviewer.model.decision import Decision, JudgedFinding, Remarks, Stage, State
from reviewer.model.errors import ReviewerError
from reviewer.model.finding import TIER_NAMES, Finding, Origin, normal_phrase
from reviewer.model.profile import BlacklistEntry, Profile
from reviewer.model.thread import Closure, Event, EventKind
from reviewer.model.wording import counted, quoted
from reviewer.review import rulebook
from reviewer.review.editing import cleaned
from reviewer.review.matching import is_same, place_of, tied
from reviewer.review.review import Review

_VERBS = {State.OPEN: "Reopen", State.CONFIRMED: "Confirm", State.DISMISSED: "Dismiss"}


def decide(review: Review, findings: Iterable[JudgedFinding], state: State, note: str | None = None) -> bool:
    """Confirm, dismiss or reopen. A note, if given, replaces the one that each has."""
    note = note and cleaned(note)
    chosen = [judged for judged in as_they_stand(review, findings) if judged.state is not state or note is not None]

    def revise(old: Decision) -> Decision:
        if state is not State.DISMISSED and old.stage is Stage.CLOSED:
            old = old.with_event(Event(EventKind.REOPENED, now(), review.analyst))
        elif old.state is State.DISMISSED and old.remarks.note:
            old = replace(old, remarks=replace(old.remarks, note=_note_before_dismissal(review, old)))
        return replace(old, state=state, remarks=old.remarks if note is None else replace(old.remarks, note=note))

    what = quoted(chosen[0].finding.text) if len(chosen) == 1 else counted(len(chosen), "finding")
    return review.perform(f"{_VERBS[state]} {what}", decision_changes(review, chosen, revise))


def _note_before_dismissal(review: Review, decision: Decision) -> str:
    """The authors read a confirmed finding's note. A reason for dismissing is private, so it stays in the history."""
    actions = (action for action in review.file.history(decision.requirement) if not action.undone)
    versions = (change.after for action in actions for change in action.changes)
    own = (one for one in versions if isinstance(one, Decision) and one.key == decision.key)
    return ["", *(one.remarks.note for one in own if one.state is not State.DISMISSED)][-1]


def remark(review: Review, findings: Iterable[JudgedFinding], **remarks: Any) -> bool:
    """Set fields of `Remarks`, such as the note or the owner, and leave the state as it is."""
    remarks = {name: cleaned(value) if isinstance(value, str) else value for name, value in remarks.items()}
    chosen = [
        judged for judged in as_they_stand(review, findings) if replace(judged.remarks, **remarks) != judged.remarks
    ]
    changes = decision_changes(review, chosen, lambda old: replace(old, remarks=replace(old.remarks, **remarks)))
    return review.perform(f"Change the {' and '.join(remarks)}", changes)


def as_they_stand(review: Review, findings: Iterable[JudgedFinding]) -> Iterator[JudgedFinding]:
    """A menu or a panel may hold a finding that has since been decided on, or edited away."""
    for held in findings:
        if held.is_gone and held.decision:
            if stored := review.state.numbered.get(held.decision.number or 0):
                yield replace(held, state=stored.state, decision=stored)
        else:
            yield from (one for one in review.findings.of(held.requirement, less_likely=True) if is_same(one, held))


def decision_changes(
    review: Review, findings: Iterable[JudgedFinding], revise: Callable[[Decision], Decision]
) -> list[Change]:
    """Revise each finding's decision, or a fresh open one, and tie it to the text as it reads now."""
    time = now()
    changes = {}
    for judged in findings:
        finding, row, earlier = judged.finding, review.state.rows[judged.requirement], judged.earlier
        stored = judged.decision and review.state.decisions.get(row.key, {}).get(judged.decision.key)
        if judged.decision and judged.decision.number:  # one about the whole document may lie with another row
            stored = review.state.numbered[judged.decision.number]
        new = revise(stored or Decision(row.key, finding.family, finding.phrase, State.OPEN, remarks=judged.remarks))
        if not stored and earlier and earlier.is_tracked and earlier.stage is not Stage.CLOSED and new.is_asked:
            # The new words do not settle the finding, so it goes on under its number.
            stored, new = earlier, revise(earlier)
            if earlier.stage is Stage.CHANGED:
                new = new.with_event(Event(EventKind.REOPENED, time, review.analyst))
        if not judged.is_gone and new.requirement == row.key:
            new = tied(new, finding, row.part(finding.part))
        if not stored or stored.state is not new.state:
            new = replace(new, author=review.analyst, time=time)
        changes[stored.key if stored else (row.key, place_of(finding))] = Change(stored, new)
    return list(changes.values())


def add_finding(
    review: Review, key: str, start: int, end: int, message: str, *, is_question: bool = False, severity: str = ""
) -> bool:
    """The analyst's own finding on `text[start:end]`. It starts out confirmed."""
    row, message = review.state.rows[key], cleaned(message)
    words = row.text[start:end]
    start, words = start + len(words) - len(words.lstrip()), words.strip()
    if not words:
        raise ReviewerError("Select the words that the finding is about first.")
    finding = Finding(
        rule=rulebook.OWN_RULE.id,
        tier=3 if is_question else 2,
        start=start,
        end=start + len(words),
        text=words,
        message=message,
        question=message if is_question else None,
        origin=Origin.ANALYST,
        basis=message,  # tells two findings on the same words apart
    )
    if finding in row.own_findings:
        return False
    confirmation = decision_changes(
        review,
        [JudgedFinding(key, finding)],
        lambda new: replace(new, state=State.CONFIRMED, remarks=Remarks(severity=severity)),
    )
    added = Change(row, replace(row, own_findings=(*row.own_findings, finding)))
    return review.perform(f"Add a finding on {quoted(words)}", [added, *confirmation])


def delete_finding(review: Review, judged: JudgedFinding) -> bool:
    """One that others have seen stays on record, as withdrawn."""
    row = review.state.rows[judged.requirement]
    kept = tuple(finding for finding in row.own_findings if finding != judged.finding)
    changes = [Change(row, replace(row, own_findings=kept))]
    for current in as_they_stand(review, [judged]):
        if old := current.decision or current.earlier:
            withdrawn = old.with_event(Event(EventKind.CLOSED, now(), review.analyst, closure=Closure.WITHDRAWN))
            changes.append(Change(old, replace(withdrawn, state=State.DISMISSED) if old.thread else None))
    return review.perform(f"Delete the finding on {quoted(judged.finding.text)}", changes)


def blacklist(review: Review, phrase: str, family: str | None = None) -> bool:
    """Never flag the phrase again in this project: for one rule family, or with None for every rule."""
    entry, profile = BlacklistEntry(normal_phrase(cleaned(phrase)), family), review.state.profile
    if not entry.phrase or entry in profile.blacklist:
        return False
    title = f"Never flag {quoted(entry.phrase)}"
    return use_profile(review, replace(profile, blacklist=(*profile.blacklist, entry)), title)


def unblacklist(review: Review, entries: Iterable[BlacklistEntry]) -> bool:
    gone, profile = set(entries), review.state.profile
    kept = tuple(entry for entry in profile.blacklist if entry not in gone)
    what = quoted(next(iter(gone)).phrase) if len(gone) == 1 else counted(len(gone), "phrase")
    return use_profile(review, replace(profile, blacklist=kept), f"Flag {what} again")


def switch_rule(review: Review, rule: str, on: bool) -> bool:
    title = f"Turn {'on' if on else 'off'} the rule {quoted(review.findings.rules[rule].title)}"
    return use_profile(review, rulebook.with_switch(review.state.profile, rule, on), title)


def move_rule(review: Review, rule: str, tier: int) -> bool:
    title = f"Make the rule {quoted(review.findings.rules[rule].title)} {TIER_NAMES[tier]}"
    return use_profile(review, rulebook.with_tier(review.state.profile, rule, tier), title)


def use_profile(review: Review, profile: Profile, title: str = "Change the profile") -> bool:
    return review.perform(title, [Change(review.state.profile, profile)])
