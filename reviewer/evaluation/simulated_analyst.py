"""What learning from triage gains: `python -m reviewer.evaluation.simulated_analyst CORPUS [--set-aside]`

An analyst settles the first findings of each inspected document as its labels say. The rest are then counted.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from reviewer.detectors.learning.lesson import Lesson, learn, showing_after
from reviewer.detectors.likelihood.model import shipped_model
from reviewer.detectors.likelihood.weighing import Thresholds
from reviewer.detectors.rules.measured import figures
from reviewer.evaluation.hybrid.markdown import table
from reviewer.evaluation.likelihood.cases import outcome_of
from reviewer.evaluation.likelihood.fitting import Weighed, out_of_fold
from reviewer.evaluation.likelihood.refit import labelled_cases, set_aside_cases
from reviewer.evaluation.likelihood.table import Outcome
from reviewer.language.models import ENGLISH, ensure_model
from reviewer.language.parser import load_parser

SETTLED = 30
WAYS = ("No learning", "Repeating dismissals of the same phrase", "Learning")


def shown_afterwards(rows: Sequence[Outcome], thresholds: Thresholds, settled: int) -> Iterator[tuple[str, bool]]:
    """For each way, each finding that it shows in the rest of one document, and whether it is right."""
    in_order = [(row, one) for row in rows for one in sorted(row.shown, key=lambda finding: finding.start)]
    if len(in_order) <= settled:
        return
    verdicts = [(finding, row.is_right(finding)) for row, finding in in_order[:settled]]
    lesson, latest = learn(verdicts, Lesson()), {(one.family, one.phrase): is_right for one, is_right in verdicts}
    last_row = next(number for number, row in enumerate(rows) if row is in_order[settled - 1][0])
    for row in rows[last_row + 1 :]:
        lifts = [lesson.lift(finding) for finding in row.findings]
        before = thresholds.showing(row.findings)
        after = showing_after(lifts, row.findings, before, thresholds.showing)
        for finding, was, is_shown in zip(row.findings, before, after, strict=True):
            is_repeated = finding.tier == 1 or latest.get((finding.family, finding.phrase), True)
            ways = zip(WAYS, (was, was and is_repeated, is_shown), strict=True)
            yield from ((way, row.is_right(finding)) for way, shows in ways if shows)


def report(weighed: Sequence[Weighed], thresholds: Thresholds, settled: int = SETTLED) -> str:
    """The second analyst has a taste that the shipped model does not share, and confirms only major defects."""
    documents = defaultdict(list)
    for case, findings in weighed:
        if case.document:
            documents[case.document].append(outcome_of(case, findings, thresholds))
    columns = []
    for analyst in (documents.values(), (list(map(_major_only, rows)) for rows in documents.values())):
        counted = [Counter(shown_afterwards(rows, thresholds, settled)) for rows in analyst]
        counts = sum(counted, Counter[tuple[str, bool]]())
        for is_right in (False, True):
            shown = [counts[way, is_right] for way in WAYS]
            columns.append([f"{count} ({count / max(shown[0], 1) - 1:+.0%})" for count in shown])
    headers = f"Shown in {sum(map(bool, counted))} documents", "Wrong", "Right", "Major only: wrong", "Right"
    return table(headers, zip(WAYS, *columns, strict=True))


def _major_only(row: Outcome) -> Outcome:
    return replace(row, defects=[defect for defect in row.defects if defect.severity == "major"])


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("corpus", type=Path)
    options.add_argument("--set-aside", action="store_true", help="score the documents that nothing was fitted to")
    arguments, parser = options.parse_args(), load_parser(ensure_model(ENGLISH))
    if arguments.set_aside:
        weighed = [(case, case.weighed(shipped_model())) for case in set_aside_cases(arguments.corpus, parser)]
    else:
        weighed = out_of_fold(labelled_cases(arguments.corpus, parser))
    print(report(weighed, figures().thresholds))


if __name__ == "__main__":
    main()
