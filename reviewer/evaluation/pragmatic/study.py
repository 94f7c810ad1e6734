"""Scores the pragmatic check on labelled requirements that it was not tuned to."""

import contextlib
import functools
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from reviewer.detectors.learning.folds import digest
from reviewer.detectors.learning.metrics import Confusion
from reviewer.detectors.pragmatic.assembly import cascade_for
from reviewer.detectors.pragmatic.built_in import BuiltInEngine
from reviewer.detectors.pragmatic.doubt import ROW_WEIGHTS, DoubtModel, shipped
from reviewer.detectors.pragmatic.job import Job
from reviewer.detectors.pragmatic.knowledge.web import ServerFault, ServerUnusable
from reviewer.detectors.pragmatic.results import Outcome
from reviewer.evaluation.pragmatic.calibration import (
    FOLDS,
    Macro,
    Sample,
    calibrated,
    lowest_agreement,
    macro_f,
    macro_of,
    split,
)
from reviewer.evaluation.pragmatic.fitting import Example, fit_doubt, own_examples
from reviewer.evaluation.pragmatic.ratings import RatedRewrite
from reviewer.model.errors import ReviewerError
from reviewer.model.progress import Progress, silent

CHECK, LITERAL = "pragmatic check", "with self-agreement"


@dataclass(frozen=True, slots=True)
class Case:
    name: str
    job: Job  # its keys are the labelled rows
    labels: Mapping[str, bool]


@dataclass(frozen=True, slots=True)
class StudyResult:
    title: str
    scores: Mapping[str, Macro]  # by method, the baselines included
    threshold: float | None  # None when no tuning row reached step 5
    not_checked: int


def require_enough(cases: Sequence[Case]) -> None:
    labels = [label for case in cases for label in case.labels.values()]
    ambiguous, clear = labels.count(True), labels.count(False)
    if min(ambiguous, clear) < 2 * FOLDS:
        raise ReviewerError(
            f"The study needs at least {2 * FOLDS} ambiguous and {2 * FOLDS} clear requirements, "
            f"and has {ambiguous:,} and {clear:,}."
        )


class CalibrationStudy:
    def __init__(self, cases: Sequence[Case], progress: Progress = silent, *, refit: bool = False) -> None:
        require_enough(cases)
        self._progress = progress
        self._cascades = {case.name: cascade_for(case.job, progress) for case in cases}
        self._default_threshold = cases[0].job.settings.threshold
        self._subjects = {}
        for case in cases:
            entries = case.job.contents.by_key
            for subject in self._cascades[case.name].subjects([entries[key] for key in case.labels]):
                key = subject.entry.key
                self._subjects[Sample(case.name, key, subject.entry.row.text, case.labels[key])] = subject
        self.samples = list(self._subjects)
        engines = {name: cascade.engine for name, cascade in self._cascades.items()}
        self._built_in = {name: engine for name, engine in engines.items() if isinstance(engine, BuiltInEngine)}
        seen = set(shipped(ROW_WEIGHTS).fitted_to.split()) if self._built_in else set()
        # The shipped weights would be flattered by the rows that they were fitted to.
        self.refits = refit or any(digest(sample.text) in seen for sample in self.samples)
        self._outcomes: dict[Sample, Outcome] = {}

    def trials(self) -> Iterator[StudyResult]:
        """The first is the paper's, and its threshold the one to keep."""
        tuning, held = split(self.samples)
        yield self._trial("Held-back 40%", tuning, held)
        for name in self._cascades if len(self._cascades) > 1 else ():
            yield self._trial(f"Held-back 40% of {name}", tuning, [s for s in held if s.document == name])
        for name in self._cascades if len(self._cascades) > 1 else ():
            own, others = ([s for s in self.samples if (s.document == name) is side] for side in (True, False))
            yield self._trial(f"All of {name}, tuned on the rest", others, own)

    def candidates(self) -> Iterator[RatedRewrite]:
        """As in the paper, for every row that is labelled ambiguous, whatever the verdict."""
        ambiguous = [sample for sample in self.samples if sample.label]
        self._use(shipped(ROW_WEIGHTS))
        for sample, outcome in self._examined(ambiguous).items():
            subject, asked = self._subjects[sample], outcome.questions
            with contextlib.suppress(ServerFault):
                if asked and (rewrite := self._cascades[sample.document].rewrite(subject, asked)):
                    yield RatedRewrite(sample.document, subject.entry.id, sample.text, asked, rewrite.text)

    def fitted(self, samples: Sequence[Sample]) -> DoubtModel:
        if not self._built_in:
            raise ReviewerError("Only the built-in engine has weights.")
        examples = [(self._built_in[s.document].row_features(self._subjects[s]), s.label) for s in samples]
        fitted_to = " ".join(sorted({digest(sample.text) for sample in samples}))
        return replace(fit_doubt(examples, self._own_examples), fitted_to=fitted_to)

    @functools.cached_property
    def _own_examples(self) -> list[Example]:
        return own_examples()

    def _trial(self, title: str, tuning: Sequence[Sample], tested: Sequence[Sample]) -> StudyResult:
        self._use(self.fitted(tuning) if self.refits else shipped(ROW_WEIGHTS))
        outcomes = {s: outcome for s, outcome in self._examined([*tuning, *tested]).items() if not outcome.fault}
        checked = [sample for sample in tested if sample in outcomes]
        if not checked:
            fault = next((self._outcomes[sample].fault for sample in tested), "There are too few rows.")
            raise ReviewerError(f"{title}: no row could be checked. {fault}")
        scores, thresholds = {}, {}
        has_bases = any(question.comparison for outcome in outcomes.values() for question in outcome.questions)
        for method in (CHECK, LITERAL) if has_bases else (CHECK,):
            lowest = {s: lowest_agreement(outcome, literal=method == LITERAL) for s, outcome in outcomes.items()}
            rows = [(sample.label, lowest[sample]) for sample in tuning if sample in lowest]
            if any(math.isfinite(agreement) for _, agreement in rows):
                thresholds[method] = calibrated(rows)
            threshold = thresholds.get(method, self._default_threshold)
            scores[method] = macro_of([(sample.label, lowest[sample] <= threshold) for sample in checked])
        words = max(range(5, 40), key=lambda words: macro_f(Confusion.of(_shorter(tuning, words)), 2))
        scores[f"shorter than {words} words"] = macro_of(_shorter(checked, words))
        scores["flag all"] = macro_of(_shorter(checked, math.inf))
        scores["flag none"] = macro_of(_shorter(checked, 0))
        return StudyResult(title, scores, thresholds.get(CHECK), len(tested) - len(checked))

    def _use(self, model: DoubtModel) -> None:
        for engine in self._built_in.values():
            if engine.row_model != model:
                engine.row_model = model
                self._outcomes.clear()

    def _examined(self, samples: Sequence[Sample]) -> dict[Sample, Outcome]:
        for done, sample in enumerate(samples):
            self._progress(done, len(samples))
            try:
                if sample not in self._outcomes:
                    self._outcomes[sample] = self._cascades[sample.document].examine(self._subjects[sample])
            except ServerUnusable:
                raise
            except ServerFault as fault:
                self._outcomes[sample] = Outcome(fault=str(fault))
        return {sample: self._outcomes[sample] for sample in samples}


def _shorter(samples: Sequence[Sample], words: float) -> list[tuple[bool, bool]]:
    return [(sample.label, len(sample.text.split()) < words) for sample in samples]
