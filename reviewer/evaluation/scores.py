"""Compares findings with labels."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from reviewer.detectors.learning.metrics import Confusion, Share
from reviewer.detectors.likelihood.features import LONGEST_POINTER
from reviewer.detectors.likelihood.model import shipped_model
from reviewer.detectors.rules.measured import figures
from reviewer.evaluation.labelled import LabelledFile, LabelledRow
from reviewer.evaluation.likelihood.cases import outcome_of, single_cases
from reviewer.evaluation.likelihood.data import Sample, Source
from reviewer.evaluation.likelihood.out_of_fold import OutOfFold
from reviewer.language.parser import Parser
from reviewer.model.finding import WORDING_RULES, Finding

BLOCKING_WORDING, ANY_RULE, FLAG_ALL = "Tier 1 wording rules", "any rule", "baseline: flag everything"
CULPRIT, CALM = "defective rows whose culprit is underlined", "clear rows with at most one finding"
SHOWN = "shown findings"


@dataclass(frozen=True, slots=True)
class Scores:
    file: str
    rows: int
    unit: str  # what a label is about: "phrase" or "row"
    method: str  # how the tagger was kept from its own training data
    groups: dict[str, Confusion]
    rules: dict[str, Confusion]
    shares: dict[str, Share]


def score(file: LabelledFile, parser: Parser) -> Scores:
    unseen = OutOfFold()
    cases = single_cases([Sample(Source.WRITTEN, row.text, ()) for row in file.rows], parser, unseen.tags_of)
    outcomes = [outcome_of(case, case.weighed(shipped_model()), figures().thresholds) for case in cases]
    shown = {finding for outcome in outcomes for finding in outcome.shown}
    known = sum(row.text in unseen for row in file.rows)
    method = "as shipped" + (f"; {known:,} rows that the tagger was fitted to are tagged out of fold" if known else "")
    on_phrases = file.judges_phrases
    rows = [(row, outcome.findings) for row, outcome in zip(file.rows, outcomes, strict=True)]
    judged = [(row.label, _pointing(row, findings) if on_phrases else findings) for row, findings in rows]

    def confusion(counts: Callable[[Finding], bool]) -> Confusion:
        return Confusion.of((label, any(map(counts, findings))) for label, findings in judged)

    def of_rule(rule: str) -> Confusion:
        return confusion(lambda finding: finding.rule == rule)

    groups = {
        BLOCKING_WORDING: confusion(lambda finding: finding.tier == 1 and finding.rule in WORDING_RULES),
        SHOWN: confusion(shown.__contains__),
        ANY_RULE: confusion(lambda _: True),
        FLAG_ALL: Confusion.of((row.label, True) for row in file.rows),
    }
    rules = {rule: of_rule(rule) for rule in sorted({finding.rule for _, findings in judged for finding in findings})}
    shares = {
        CULPRIT: Share.of(bool(_pointing(row, findings)) for row, findings in rows if row.label and row.span),
        CALM: Share.of(len(shown.intersection(findings)) < 2 for row, findings in rows if not row.label),
    }
    unit = "phrase" if on_phrases else "row"
    return Scores(file.name, len(rows), unit, method, groups, rules, {} if on_phrases else shares)


def _pointing(row: LabelledRow, findings: Sequence[Finding]) -> list[Finding]:
    return [f for f in findings if row.covers(f.start, f.end) and len(f.text.split()) <= LONGEST_POINTER]
