"""What the last revision did about each finding that the analyst had confirmed."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from reviewer.model.decision import Decision, JudgedFinding, State
from reviewer.model.finding import Part, family_of
from reviewer.model.row import Row, RowChange
from reviewer.model.spans import follow
from reviewer.review.review import Review
from reviewer.review.revisions.revised_rows import still_reads
from reviewer.review.rulebook import OWN_RULE


class Fate(StrEnum):
    LOOK_AGAIN = "needs another look"
    STILL_THERE = "still there"
    GONE = "gone"
    UNCHECKED = "not checked yet"


@dataclass(frozen=True, slots=True)
class FindingOutcome:
    row: Row
    decision: Decision
    fate: Fate

    @property
    def words(self) -> str:
        return self.decision.seen_text[self.decision.seen_start : self.decision.seen_end]


def outcomes(review: Review, rows: Iterable[Row]) -> Iterator[FindingOutcome]:
    """Worked out from the findings as they stand, so it follows the recheck and the analyst's next decisions."""
    for row in rows:
        decisions = review.state.decisions.get(row.key, {})
        confirmed = (decisions[key] for key in row.last_revision.confirmed if key in decisions)
        for decision in sorted(confirmed, key=lambda decision: (decision.seen_start, decision.family)):
            yield FindingOutcome(row, decision, _fate(review, row, decision))


def _fate(review: Review, row: Row, decision: Decision) -> Fate:
    found = row.last_revision.changes
    partner = review.state.rows.get(decision.partner or row.key)
    if row.removed or RowChange.REMOVED in found or partner is None or partner.removed:
        return Fate.GONE
    is_touched = any(RowChange.CHANGED in one.last_revision.changes for one in (row, partner))
    if not is_touched and not (review.state.lead_ins_of(row) or RowChange.MOVED in found):
        return Fate.STILL_THERE
    theirs = row.imported.text if decision.part is Part.TEXT else row.imported.rationale
    if theirs and theirs != row.part(decision.part):
        # The rules read the analyst's wording here, so only the words themselves say what the author did.
        return Fate.STILL_THERE if still_reads(decision, theirs) else Fate.LOOK_AGAIN
    if not _can_be_rechecked(review, decision):
        return Fate.LOOK_AGAIN if is_touched else Fate.STILL_THERE
    if not review.findings.is_checked(row.key):
        return Fate.UNCHECKED
    states = {judged.state for judged in review.findings.of(row.key) if _succeeds(judged, decision, row)}
    return Fate.LOOK_AGAIN if State.OPEN in states else Fate.STILL_THERE if State.CONFIRMED in states else Fate.GONE


def _can_be_rechecked(review: Review, decision: Decision) -> bool:
    """No rule can say whether the analyst's own finding was dealt with, and neither can one that is off."""
    rules = (rule for rule in review.findings.rules if rule not in review.findings.disabled and rule != OWN_RULE.id)
    return decision.family in map(family_of, rules)


def _succeeds(judged: JudgedFinding, decision: Decision, row: Row) -> bool:
    """Whether it is that finding, or one of its kind on the same phrase or on what replaced it."""
    finding = judged.finding
    if judged.decision == decision:
        return True
    if (finding.family, finding.part, finding.partner) != (decision.family, decision.part, decision.partner):
        return False
    start, end = follow(decision.seen_text, row.part(decision.part), decision.seen_start, decision.seen_end)
    return (start < finding.end and finding.start < end) or (finding.phrase == decision.phrase and not judged.decision)
