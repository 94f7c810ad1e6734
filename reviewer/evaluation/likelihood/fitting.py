"""Fits the likelihood model and its thresholds, and applies them as the product does."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from reviewer.detectors.learning.metrics import Share
from reviewer.detectors.likelihood.features import Features, pattern_of
from reviewer.detectors.likelihood.model import LikelihoodModel
from reviewer.detectors.likelihood.weighing import Thresholds, can_block
from reviewer.detectors.rules.measured import BLOCKING_PRECISION
from reviewer.evaluation.likelihood.cases import Case, Proposal, outcome_of
from reviewer.evaluation.likelihood.data import Source
from reviewer.evaluation.likelihood.table import BLOCKING_RIGHT, CLEAN, SHOWN_RIGHT, hits, table
from reviewer.model.checks import WHOLE_DOCUMENT
from reviewer.model.finding import WORDING_FAMILY, Finding

Weighed = tuple[Case, list[Finding]]

_STRENGTH = 0.04  # the inverse of the L2 penalty
_PUBLIC_WEIGHT = 0.5
_SMALLEST_WEIGHT = 0.01
_STEPS = [step / 100 for step in range(30, 96)]
# Cross-validation reads high, as the word lists have seen every fold. So 0.60, 0.80 and 0.85 each get a margin.
# The gate's is smaller: beyond it, fewer defects block and precision hardly rises.
_AIMS = {SHOWN_RIGHT: 0.68, CLEAN: 0.88, BLOCKING_RIGHT: 0.90}
_PUBLIC_AIM = 0.87
_FEWEST_TO_TRUST = 5


def _examples(cases: Sequence[Case]) -> Iterator[tuple[Proposal, Features, bool, float]]:
    for case in cases:
        sample = case.sample
        for proposal in case.proposals:
            finding = proposal.finding
            is_right = any(hits(finding, defect) for defect in sample.defects)
            if sample.source is Source.INSPECTED:
                in_document = sum(map(Counter, proposal.in_document.values()), Counter[str]())
                yield proposal, proposal.in_row | in_document, is_right, 1.0
            elif finding.family == WORDING_FAMILY and not sample.is_copy:
                # QuRE judges one phrase, and FR-NFR names one culprit of a row that may have more.
                is_judged = sample.phrase and finding.start < sample.phrase[1] and sample.phrase[0] < finding.end
                if is_right or is_judged or not (sample.phrase or sample.defects):
                    yield proposal, proposal.in_row | {f"from {sample.source}": 1.0}, is_right, _PUBLIC_WEIGHT


def fit(cases: Sequence[Case], about: str = "") -> LikelihoodModel:
    proposals, described, labels, weights = zip(*_examples(cases), strict=True)
    columns = DictVectorizer()
    matrix = columns.fit_transform(described)
    matrix.indices, matrix.indptr = matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)  # for liblinear
    fitted = LogisticRegression(C=_STRENGTH, solver="liblinear", fit_intercept=False).fit(matrix, labels, weights)
    patterns = {pattern_of(proposal.finding) for proposal in proposals}
    named = zip(columns.feature_names_, fitted.coef_[0].round(3).tolist(), strict=True)
    kept = {name: weight for name, weight in named if abs(weight) >= _SMALLEST_WEIGHT or name in patterns}
    return LikelihoodModel(about, {name: weight for name, weight in kept.items() if not name.startswith("from ")})


def out_of_fold(cases: Sequence[Case]) -> list[Weighed]:
    weighed = []
    for fold in {case.sample.fold for case in cases}:
        model = fit([case for case in cases if case.sample.fold != fold])
        weighed += [(case, case.weighed(model)) for case in cases if case.sample.fold == fold]
    return weighed


def thresholds_for(weighed: Sequence[Weighed]) -> Thresholds:
    """The lowest at which the inspected rows meet the aims. The gate must also be as precise on FR-NFR's rows."""
    public = [(case, findings) for case, findings in weighed if case.sample.source is Source.FR_NFR]
    inspected = [(case, findings) for case, findings in weighed if case.sample.source is Source.INSPECTED]

    def meets(thresholds: Thresholds, *measures: str) -> bool:
        figures = table(outcome_of(case, findings, thresholds) for case, findings in inspected)
        return all(figures[measure].value >= _AIMS[measure] for measure in measures)

    def blocking_from(step: float) -> Thresholds:
        trusted = (rule for rule, share in blocking_precision(inspected, step).items() if _earns_trust(share))
        return Thresholds(1.0, step, tuple(sorted(trusted)))

    def is_precise(step: float) -> bool:
        gate = blocking_from(step)
        blocked = Share.of(bool(pair[0].sample.defects) for pair in public if outcome_of(*pair, gate).blocking)
        return meets(gate, BLOCKING_RIGHT) and (not public or blocked.value >= _PUBLIC_AIM)

    blocking = blocking_from(_lowest(is_precise))
    return replace(blocking, shown=_lowest(lambda step: meets(replace(blocking, shown=step), SHOWN_RIGHT, CLEAN)))


def _lowest(holds: Callable[[float], bool]) -> float:
    return _STEPS[bisect_left(_STEPS, True, hi=len(_STEPS) - 1, key=holds)]


def _earns_trust(share: Share) -> bool:
    return share.whole >= _FEWEST_TO_TRUST and share.value >= BLOCKING_PRECISION


def blocking_precision(weighed: Sequence[Weighed], least: float) -> dict[str, Share]:
    """Of each Tier 1 rule's findings that are likely enough. Labels on rows cannot judge one about a document."""
    verdicts = defaultdict(list)
    for case, findings in weighed:
        for one in findings:
            if one.tier == 1 and can_block(one, least) and not one.is_light and one.basis != WHOLE_DOCUMENT:
                verdicts[one.rule].append(any(hits(one, defect) for defect in case.sample.defects))
    return {rule: Share.of(each) for rule, each in verdicts.items()}
