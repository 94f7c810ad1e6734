"""Scores the built-in engine on the inspected specifications, split by document.

python -m reviewer.evaluation.pragmatic.inspected CORPUS
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from reviewer.detectors.learning.metrics import Share
from reviewer.detectors.pragmatic.assembly import cascade_for
from reviewer.detectors.pragmatic.built_in import BuiltInEngine
from reviewer.detectors.pragmatic.doubt import TERM_WEIGHTS, DoubtModel, shipped
from reviewer.detectors.pragmatic.job import Job, contents_of
from reviewer.detectors.pragmatic.reporting import Reporter
from reviewer.detectors.pragmatic.results import Question
from reviewer.detectors.pragmatic.settings import PragmaticSettings
from reviewer.evaluation.likelihood.data import FOLDS, Defect, InspectedFile, inspected_files
from reviewer.evaluation.pragmatic.fitting import fit_terms, write_weights
from reviewer.extraction import read_file
from reviewer.model.checks import Detections
from reviewer.model.finding import Finding, Origin
from reviewer.review.checking import check_fully, context_of
from reviewer.review.importing import unsaved_review

Span = TypeVar("Span", Finding, Defect)
_AIM = "underspecified"
_OTHER_DEFECT = 0.3  # how far a defect of another kind counts in the fit
_LONGEST_POINTER = 8  # words; a longer highlight points at nothing


class InspectedDocument:
    """Its inspected rows, as far as the product still reads them word for word."""

    def __init__(self, corpus: Path, inspected: InspectedFile, *, with_rules: bool) -> None:
        path = next(path for path in corpus.glob("*/*") if path.name == inspected.file)
        self._review = unsaved_review(read_file(path), path)
        if with_rules:
            check_fully(self._review)
        contents, labels = contents_of(context_of(self._review)), {row.text: row.defects for row in inspected.rows}
        self._cascade = cascade_for(Job(contents, (), self._review.state.profile, PragmaticSettings()))
        assert isinstance(self._cascade.engine, BuiltInEngine)
        self._engine = self._cascade.engine
        subjects = self._cascade.subjects([entry for entry in contents.entries if entry.row.text in labels])
        self._rows = [(subject, labels[subject.entry.row.text]) for subject in subjects]
        self.examples = [
            (features, max((1 if one.kind == _AIM else _OTHER_DEFECT for one in _under(asked, defects)), default=0.0))
            for subject, defects in self._rows
            for asked, features in self._engine.candidates(subject)
        ]

    def verdicts(self, model: DoubtModel) -> Iterator[tuple[str, bool]]:
        """On what the analyst would see, as (measure, whether it holds)."""
        self._engine.term_model, findings = model, self._review.findings
        outcomes = {subject.entry.key: self._cascade.examine(subject) for subject, _ in self._rows}
        findings.take(Origin.PRAGMATIC, Detections(Reporter(self._review.state).results(outcomes)))
        for subject, defects in self._rows:
            judged = findings.of(subject.entry.key, less_likely=True)
            pointing = [one for one in judged if len(one.finding.text.split()) <= _LONGEST_POINTER]
            rules = [one.finding for one in pointing if one.shown and one.finding.origin is Origin.RULE]
            for one in (one for one in judged if one.finding.origin is Origin.PRAGMATIC):
                yield (
                    f"{'Shown' if one.shown else 'Less likely'} questions on a defect",
                    any(_under(one.finding, defects)),
                )
                if one.shown:
                    yield "Shown questions that repeat a rule", any(_under(one.finding, rules))
            if free := [asked for asked, _ in self._engine.candidates(subject)]:
                longest = max(free, key=lambda asked: len(asked.term))
                yield "Baseline: each row's longest term on a defect", any(_under(longest, defects))
            for defect in (defect for defect in defects if defect.kind == _AIM):
                yield "Underspecified, shown by the rules", any(_under(defect, rules))
                yield (
                    "Underspecified, shown by the rules or the check",
                    any(_under(defect, [j.finding for j in pointing if j.shown])),
                )
                yield "Underspecified, found at all", any(_under(defect, [j.finding for j in pointing]))


def _under(span: Question | Finding | Defect, others: Sequence[Span]) -> list[Span]:
    return [other for other in others if other.start < span.end and span.start < other.end]


def _fitted(documents: Sequence[InspectedDocument]) -> DoubtModel:
    return fit_terms([example for document in documents for example in document.examples])


def _print(title: str, trials: Iterator[tuple[InspectedDocument, DoubtModel]]) -> None:
    verdicts = defaultdict(list)
    for measure, holds in (verdict for document, model in trials for verdict in document.verdicts(model)):
        verdicts[measure].append(holds)
    print(title, *(f"  {measure}: {Share.of(verdicts[measure])}" for measure in sorted(verdicts)), sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--refit", metavar="FILE.json", type=Path, help="write the term weights")
    parser.add_argument("--set-aside", action="store_true", help="score the shipped weights on unseen documents")
    arguments = parser.parse_args()
    fitted, aside = inspected_files(arguments.corpus)
    if arguments.set_aside:
        unseen = (InspectedDocument(arguments.corpus, each, with_rules=True) for each in aside)
        _print("Set aside", ((each, shipped(TERM_WEIGHTS)) for each in unseen))
        return
    # Without the rules, whose own models have learnt these very defects.
    documents = [InspectedDocument(arguments.corpus, each, with_rules=False) for each in fitted]
    models = [_fitted([each for n, each in enumerate(documents) if n % FOLDS != fold]) for fold in range(FOLDS)]
    _print("Out of fold", ((each, models[n % FOLDS]) for n, each in enumerate(documents)))
    if arguments.refit:
        write_weights(_fitted(documents), "the model-labelled inspected specifications", arguments.refit)


if __name__ == "__main__":
    main()
