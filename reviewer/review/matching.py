"""Finds the decision that belongs to each finding of a row, however the row was edited since."""

import re
from collections.abc import Callable, Iterable, Sequence

from reviewer.model.decision import Decision, JudgedFinding, State
from reviewer.model.finding import Finding, Part, normal_phrase
from reviewer.model.row import Row
from reviewer.model.spans import follow

Place = tuple[str, Part, str | None, int, int, str]
_WORD = re.compile(r"\w+")


def place_of(finding: Finding) -> Place:
    """Findings of one family on the same words share one decision."""
    return finding.family, finding.part, finding.partner, finding.start, finding.end, finding.basis


def is_same(one: JudgedFinding, other: JudgedFinding) -> bool:
    """Whether they are one finding, whatever was decided about it."""
    first, second = one.finding, other.finding
    return (one.requirement, first.rule, first.text) == (other.requirement, second.rule, second.text) and (
        place_of(first) == place_of(second)
    )


def match(
    row: Row, findings: Sequence[Finding], decisions: Iterable[Decision]
) -> tuple[dict[Place, Decision], dict[Place, Decision]]:
    """The decisions that hold, and those made before the flagged words or their grounds changed."""
    waiting = {place_of(finding): finding for finding in findings}
    unplaced = sorted(decisions, key=lambda decision: (decision.time, decision.key), reverse=True)

    def settle(fits: Callable[[Decision, Finding, str], bool], *, only_if_alone: bool) -> dict[Place, Decision]:
        settled = {}
        for decision in list(unplaced):
            text = row.part(decision.part)
            kind = decision.family, decision.part, decision.partner
            places = [place for place, found in waiting.items() if place[:3] == kind and fits(decision, found, text)]
            if len(places) == 1 or (places and not only_if_alone):
                settled[places[0]] = decision
                del waiting[places[0]]
                unplaced.remove(decision)
        return settled

    holding = settle(_stayed, only_if_alone=True)
    holding |= settle(_moved, only_if_alone=True)
    unplaced[:] = [decision for decision in unplaced if decision.state is not State.OPEN or decision.has_remarks]
    return holding, settle(_changed, only_if_alone=False)


def _agrees(decision: Decision, finding: Finding) -> bool:
    return decision.basis == finding.basis and decision.phrase == finding.phrase


def _stayed(decision: Decision, finding: Finding, text: str) -> bool:
    place = follow(decision.seen_text, text, decision.seen_start, decision.seen_end)
    return place == (finding.start, finding.end) and _agrees(decision, finding)


def _moved(decision: Decision, finding: Finding, text: str) -> bool:
    """The phrase is the only one of its kind, before and after, or it kept both its neighbours."""
    if not _agrees(decision, finding):
        return False
    seen = _surroundings(decision.seen_text, decision.phrase)
    if len(seen) == 1 and len(_surroundings(text, decision.phrase)) == 1:
        return True
    around = _neighbours(decision.seen_text, decision.seen_start, decision.seen_end)
    return seen.count(around) == 1 and around == _neighbours(text, finding.start, finding.end)


def _changed(decision: Decision, finding: Finding, text: str) -> bool:
    start, end = follow(decision.seen_text, text, decision.seen_start, decision.seen_end)
    return start < finding.end and finding.start < end and start < end


def _surroundings(text: str, phrase: str) -> list[tuple[str, str]]:
    """The neighbours of each occurrence of the phrase."""
    text = normal_phrase(text)
    return [_neighbours(text, *found.span()) for found in re.finditer(rf"(?<!\w){re.escape(phrase)}(?!\w)", text)]


def _neighbours(text: str, start: int, end: int) -> tuple[str, str]:
    before, after = _WORD.findall(text[max(0, start - 60) : start]), _WORD.search(text, end)
    return normal_phrase(before[-1] if before else ""), normal_phrase(after[0] if after else "")
