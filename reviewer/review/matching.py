"""Finds the decision that belongs to each finding of a row, however the row was edited since."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from reviewer.model.action import Change
from reviewer.model.decision import Decision, JudgedFinding, State
from reviewer.model.feedback import basis_digest
from reviewer.model.finding import Finding, Part, normal_phrase
from reviewer.model.keys import new_key
from reviewer.model.row import Row

Place = tuple[str, Part, str | None, int, int, str]
Neighbours = tuple[str, str]  # the words before and after a phrase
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
    waiting = _Waiting(row, findings)
    unplaced = sorted(decisions, key=lambda decision: (decision.time, decision.key), reverse=True)

    def settle(find: Callable[[Decision], Place | None]) -> dict[Place, Decision]:
        settled, rest = {}, []
        for decision in unplaced:
            if place := find(decision):
                settled[place] = decision
                waiting.remove(place)
            else:
                rest.append(decision)
        unplaced[:] = rest
        return settled

    holding = settle(waiting.stayed)
    holding |= settle(waiting.moved)
    holding |= settle(waiting.redrawn)
    unplaced[:] = [decision for decision in unplaced if decision.state is not State.OPEN or decision.has_remarks]
    return holding, settle(waiting.changed)


def tied(decision: Decision, finding: Finding, text: str) -> Decision:
    """The decision as one about that finding, whose offsets point into `text`."""
    return replace(
        decision,
        phrase=finding.phrase,
        part=finding.part,
        partner=finding.partner,
        basis=finding.basis,
        seen_text=text,
        seen_start=finding.start,
        seen_end=finding.end,
        said=replace(finding, fixes=()) if finding.message or not decision.said else decision.said,
    )


def inherited_decisions(decisions: Iterable[Decision], row: Row, prefix: str = "") -> Iterator[Change]:
    """Copies for `row` of the decisions whose words it has. `prefix` is the text that now stands before theirs."""
    texts = {part: normal_phrase(row.part(part)) for part in Part}
    for decision in decisions:
        if decision.phrase in texts[decision.part]:
            before = prefix if decision.part is Part.TEXT else ""
            moved = replace(
                decision,
                key=new_key(),
                requirement=row.key,
                seen_text=before + decision.seen_text,
                seen_start=len(before) + decision.seen_start,
                seen_end=len(before) + decision.seen_end,
            )
            yield Change(None, moved)


class _Waiting:
    """The findings that have no decision yet, indexed so that a decision is not tried against each of them."""

    def __init__(self, row: Row, findings: Sequence[Finding]) -> None:
        self._row = row
        self._findings = {place_of(finding): finding for finding in findings}
        # A decision that came in a workbook may know its grounds only by their digest.
        self._bases = {basis_digest(finding.basis): finding.basis for finding in findings if finding.basis}
        self._by_phrase: dict[tuple[object, ...], dict[Neighbours, list[Place]]] | None = None
        self._normal: dict[str, str] = {}
        self._surroundings: dict[tuple[str, str], Counter[Neighbours]] = {}

    def remove(self, place: Place) -> None:
        del self._findings[place]

    def stayed(self, decision: Decision) -> Place | None:
        place = (*_kind(decision), *self._follow(decision), self._basis(decision))
        return place if place in self._findings and self._findings[place].phrase == decision.phrase else None

    def moved(self, decision: Decision) -> Place | None:
        """The phrase is the only one of its kind, before and after, or it kept both its neighbours."""
        if not (alike := self._alike(decision)):
            return None
        seen = self._occurrences(decision.seen_text, decision.phrase)
        if seen.total() == 1 and self._occurrences(self._row.part(decision.part), decision.phrase).total() == 1:
            places = list(chain.from_iterable(alike.values()))
        else:
            around = _neighbours(decision.seen_text, decision.seen_start, decision.seen_end)
            places = alike.get(around, []) if seen[around] == 1 else []
        free = [place for place in places if place in self._findings]
        return free[0] if len(free) == 1 else None

    def redrawn(self, decision: Decision) -> Place | None:
        """The text is the same, so a newer rule marks more or fewer of the words that were decided on."""
        place = decision.seen_text == self._row.part(decision.part) and self.changed(decision)
        if not place or self._findings[place].phrase == decision.phrase:
            return None
        return place if decision.is_tracked or self._findings[place].basis == self._basis(decision) else None

    def changed(self, decision: Decision) -> Place | None:
        (start, end), kind = self._follow(decision), _kind(decision)
        touched = (place for place, found in self._findings.items() if start < found.end and found.start < end)
        return next((place for place in touched if place[:3] == kind), None) if start < end else None

    def _basis(self, decision: Decision) -> str:
        return self._bases.get(decision.basis, decision.basis)

    def _follow(self, decision: Decision) -> tuple[int, int]:
        return decision.span_in(self._row.part(decision.part))

    def _alike(self, decision: Decision) -> dict[Neighbours, list[Place]]:
        """The places of the findings on the same phrase and grounds, by their neighbours."""
        if self._by_phrase is None:
            self._by_phrase = defaultdict(lambda: defaultdict(list))
            for place, found in self._findings.items():
                around = _neighbours(self._row.part(found.part), found.start, found.end)
                self._by_phrase[place[:3], found.basis, found.phrase][around].append(place)
        return self._by_phrase[_kind(decision), self._basis(decision), decision.phrase]

    def _occurrences(self, text: str, phrase: str) -> Counter[Neighbours]:
        """How often the phrase stands between each pair of neighbours."""
        if text not in self._normal:
            self._normal[text] = normal_phrase(text)
        if (text, phrase) not in self._surroundings:
            normal, words = self._normal[text], re.escape(phrase)
            found = re.finditer(rf"{words}(?<!\w{words})(?!\w)", normal)  # a search that starts with a literal is quick
            self._surroundings[text, phrase] = Counter(_neighbours(normal, *each.span()) for each in found)
        return self._surroundings[text, phrase]


def _kind(decision: Decision) -> tuple[str, Part, str | None]:
    return decision.family, decision.part, decision.partner


def _neighbours(text: str, start: int, end: int) -> Neighbours:
    before, after = _WORD.findall(text[max(0, start - 60) : start]), _WORD.search(text, end)
    return normal_phrase(before[-1] if before else ""), normal_phrase(after[0] if after else "")
