"""Scores findings against an inspection. A second finding on one defect is one more click, so it is not right."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from reviewer.detectors.learning.metrics import Share
from reviewer.detectors.likelihood.features import KIND_IN_ROW, KIND_ON_PHRASE, LONGEST_POINTER
from reviewer.evaluation.likelihood.data import Defect
from reviewer.model.finding import Finding

BLOCKING_RIGHT, MAJOR_BLOCKING = "Blocking findings that are right", "Major defects that block"
SHOWN_RIGHT, MAJOR_SHOWN, ALL_SHOWN = "Shown findings that are right", "Major defects shown", "All defects shown"
MAJOR_FOUND, ALL_RIGHT = "Major defects found, hidden findings included", "All findings that are right"
CLEAN = "Sound rows with no underline"
MEASURES = (BLOCKING_RIGHT, MAJOR_BLOCKING, SHOWN_RIGHT, MAJOR_SHOWN, ALL_SHOWN, MAJOR_FOUND, ALL_RIGHT, CLEAN)


@dataclass(frozen=True, slots=True)
class Outcome:
    """What an analyst is given on one row."""

    defects: Sequence[Defect]
    findings: Sequence[Finding]
    shown: Sequence[Finding]

    @property
    def blocking(self) -> list[Finding]:
        return [finding for finding in self.shown if finding.tier == 1 and not finding.is_light]

    def is_right(self, finding: Finding) -> bool:
        return any(hits(finding, defect) for defect in self.defects)


def hits(finding: Finding, defect: Defect) -> bool:
    if finding.rule in KIND_IN_ROW:
        return defect.kind == KIND_IN_ROW[finding.rule]
    if not (finding.start < defect.end and defect.start < finding.end):
        return False
    if finding.rule in KIND_ON_PHRASE:
        return defect.kind == KIND_ON_PHRASE[finding.rule]
    return len(finding.text.split()) <= LONGEST_POINTER


def table(outcomes: Iterable[Outcome]) -> dict[str, Share]:
    verdicts = defaultdict(list)
    for outcome in outcomes:
        for measure, holds in _verdicts(outcome):
            verdicts[measure].append(holds)
    return {measure: Share.of(verdicts[measure]) for measure in MEASURES}


def _verdicts(outcome: Outcome) -> Iterator[tuple[str, bool]]:
    unclaimed, blocking = list(outcome.defects), outcome.blocking
    for finding in sorted(outcome.shown, key=lambda finding: (finding.tier, finding.is_light)):
        if claimed := next((defect for defect in unclaimed if hits(finding, defect)), None):
            unclaimed.remove(claimed)
        yield SHOWN_RIGHT, claimed is not None
    yield from ((ALL_RIGHT, outcome.is_right(finding)) for finding in outcome.findings)
    yield from ((BLOCKING_RIGHT, outcome.is_right(finding)) for finding in blocking)
    for defect in (defect for defect in outcome.defects if defect.blind):
        yield ALL_SHOWN, any(hits(finding, defect) for finding in outcome.shown)
        if defect.severity == "major":
            for name, some in (
                (MAJOR_BLOCKING, blocking),
                (MAJOR_SHOWN, outcome.shown),
                (MAJOR_FOUND, outcome.findings),
            ):
                yield name, any(hits(finding, defect) for finding in some)
    if not outcome.defects:
        yield CLEAN, not outcome.shown
