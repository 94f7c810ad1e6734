"""Which findings the view lists, what their cells say, and in which order they stand."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from reviewer.model.decision import SEVERITIES, JudgedFinding, Stage
from reviewer.model.row import Row
from reviewer.model.thread import EventKind
from reviewer.review.matching import place_of
from reviewer.review.review import Review
from reviewer.review.revisions.outcomes import Outcome, outcome_of
from reviewer.review.rulebook import OWN_RULE


class Scope(StrEnum):
    TRACKED = "Confirmed and closed"
    UNSENT = "Not sent yet"
    WAITING = "Waiting for a response"
    NEW_RESPONSES = "New responses"
    TO_VERIFY = "To verify"
    CLOSED = "Closed"
    QUESTIONS = "Questions"
    ALL = "All findings"

    def holds(self, judged: JudgedFinding) -> bool:
        if self in _STAGES:
            return judged.stage in _STAGES[self]
        if self is Scope.QUESTIONS:
            return judged.finding.tier == 3 and (judged.stands or bool(judged.thread))
        if self is Scope.TRACKED:
            return judged.decision is not None and judged.decision.is_tracked
        return self is Scope.ALL or judged.has_new_response


_STAGES = {
    Scope.UNSENT: (Stage.CONFIRMED, Stage.REOPENED),
    Scope.WAITING: (Stage.SENT,),
    Scope.TO_VERIFY: (Stage.CHANGED,),
    Scope.CLOSED: (Stage.CLOSED,),
}


class Heading(StrEnum):
    NUMBER = "No."
    ID = "ID"
    TEXT = "Requirement"
    RULE = "Rule"
    SEVERITY = "Severity"
    OWNER = "Owner"
    STAGE = "Stage"
    RESPONSE = "Response"
    SECTION = "Section"  # only to group by


@dataclass(frozen=True, slots=True)
class FindingLine:
    judged: JudgedFinding
    row: Row
    cells: Mapping[Heading, str]
    outcome: Outcome | None  # where a new wording waits to be verified

    @property
    def identity(self) -> object:
        """It stays the same when the finding is confirmed."""
        judged = self.judged
        return judged.number if judged.is_gone else (judged.requirement, judged.finding.rule, place_of(judged.finding))

    def rank(self, heading: Heading) -> tuple[bool, float, str]:
        """Empty cells go last, and the gravest severity first."""
        judged, text = self.judged, self.cells[heading]
        places = {
            Heading.NUMBER: (judged.decision and judged.decision.number) or 0,
            Heading.SEVERITY: -SEVERITIES.index(judged.remarks.severity) if judged.remarks.severity else 0,
            Heading.STAGE: list(Stage).index(judged.stage),
        } | dict.fromkeys((Heading.ID, Heading.SECTION), self.row.position)
        return not text, places.get(heading, 0), text.casefold()


@dataclass(slots=True)
class Arrangement:
    scope: Scope = Scope.TRACKED
    search: str = ""
    hidden: dict[Heading, set[str]] = field(default_factory=lambda: defaultdict(set))  # values that are filtered out
    sort_by: Heading = Heading.NUMBER
    is_descending: bool = False
    group_by: Heading | None = None

    def admits(self, line: FindingLine) -> bool:
        if any(line.cells[heading] in values for heading, values in self.hidden.items()):
            return False
        said = (*line.cells.values(), line.judged.finding.message, line.judged.remarks.note)
        return not self.search or all(word in " ".join(said).casefold() for word in self.search.casefold().split())

    def arranged(self, lines: Collection[FindingLine]) -> list[FindingLine | str]:
        """A string heads a group."""
        shown = sorted(filter(self.admits, lines), key=lambda line: line.rank(self.sort_by), reverse=self.is_descending)
        if (heading := self.group_by) is None:
            return list(shown)
        groups = defaultdict(list)
        for line in shown:
            groups[line.cells[heading]].append(line)
        arranged: list[FindingLine | str] = []
        for name, group in sorted(groups.items(), key=lambda pair: min(line.rank(heading) for line in pair[1])):
            arranged += f"{name or f'No {heading.lower()}'} ({len(group):,})", *group
        return arranged


def all_findings(review: Review) -> list[JudgedFinding]:
    return [*review.findings.everywhere(), *review.findings.gone()]


def _latest_reply(judged: JudgedFinding) -> str:
    """A response says more than the wording that came with it."""
    replies = [event for event in judged.thread if event.is_reply]
    for event in replies:
        if (event.time, event.file) == (replies[-1].time, replies[-1].file):
            proposed = replace(event, text=f"proposes “{event.text}”")
            return (proposed if event.kind is EventKind.PROPOSAL else event).signed
    return ""


def line_of(review: Review, judged: JudgedFinding) -> FindingLine:
    row = review.state.rows[judged.requirement]
    cells = {
        Heading.NUMBER: judged.number or "",
        Heading.ID: row.id,
        Heading.TEXT: row.part(judged.finding.part),
        Heading.RULE: review.findings.rules.get(judged.finding.rule, OWN_RULE).title,
        Heading.SEVERITY: judged.remarks.severity.capitalize(),
        Heading.OWNER: judged.remarks.owner,
        Heading.STAGE: judged.stage.capitalize(),
        Heading.RESPONSE: _latest_reply(judged),
        Heading.SECTION: row.imported.section,
    }
    is_waiting = judged.stands and (judged.is_gone or judged.stage is Stage.CHANGED)
    return FindingLine(judged, row, cells, outcome_of(review, judged) if is_waiting else None)
